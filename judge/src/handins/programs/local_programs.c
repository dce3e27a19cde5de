#include "handins/programs/local_programs.h"

#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "handins/programs/programs.h"
#include "handins/programs/provided.h"

/* A folder may hold one project or a whole class's programs, and the `main`s tell which: see
 * `divide`. Each source that may be a program gets its parts from program_files.h. A source that
 * turns out to be only a part of another is then dropped. */

/* A named source may lie in a home folder, so the search for its parts has an end. */
enum { MOST_SEARCHED_ENTRIES = 2000 };

/* The files under one folder, with those of each subfolder in one run. */
typedef struct {
    Arena *arena;
    const char *folder;
    bool beside_source; /* it is only searched for the parts of named sources */
    bool flat;
    size_t entries_below;
    Members members;
} FolderFiles;

typedef struct {
    const InspectedFile *file;
    Parts parts;
    bool unused;
} LocalSource;

typedef struct {
    Arena *arena;
    ClassContext context;
    HandIn hand_in;
    ProvidedFiles provided;
    VEC(LocalSource) sources;
} LocalSearch;

static Visit add_member(const FolderEntry *entry, void *context, Error *error) {
    FolderFiles *tree = context;
    const bool folder = S_ISDIR(entry->status.st_mode);
    if (!keep_going(error))
        return VISIT_FAILED;
    tree->entries_below += entry->depth > 0;
    if (is_debris(path_base(entry->path)) ||
        (folder && tree->beside_source &&
         (tree->flat || tree->entries_below > MOST_SEARCHED_ENTRIES ||
          access(entry->path, R_OK | X_OK) != 0)))
        return VISIT_SKIP;
    if (!folder && is_file(entry->path))
        ARENA_PUSH(tree->arena, &tree->members,
                   (Member){.name = arena_strdup(tree->arena, entry->name),
                            .path = arena_strdup(tree->arena, entry->path),
                            .flaw = S_ISLNK(entry->status.st_mode) ? FLAW_SPECIAL : FLAW_NONE});
    return VISIT_ENTER;
}

static bool list_tree(FolderFiles *tree, Error *error) {
    if (!folder_visit(tree->folder, add_member, tree, error))
        return false;
    members_mark_debris(tree->members);
    return true;
}

static InspectedFile *inspect(Arena *arena, const ClassContext *context, const HandIn *hand_in,
                              Member member) {
    HandInFile *entry = ARENA_NEW(arena, HandInFile, 1);
    *entry = (HandInFile){member.name, member.name,
                          member.path, kind_of_name(context->languages, member.name),
                          member.flaw, NO_EXERCISE};
    InspectedFile *file = ARENA_NEW(arena, InspectedFile, 1);
    *file = inspect_file(arena, context, hand_in, entry);
    return file;
}

/* A link may be a program. It is never a part, as it may lead to an answer. */
static const InspectedFile *inspect_local(LocalSearch *search, Member member) {
    if (language_of_name(search->context.languages, member.name))
        member.flaw = FLAW_NONE;
    return inspect(search->arena, &search->context, &search->hand_in, member);
}

static bool is_link(const InspectedFile *file) {
    struct stat status;
    return lstat(file->entry->path, &status) == 0 && S_ISLNK(status.st_mode);
}

static size_t count_mains(FileSelection files) {
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++)
        count += files.items[i]->outline.has_main && !files.items[i]->set_aside;
    return count;
}

static bool is_c_main(const InspectedFile *file) {
    return file->outline.has_main && file->outline.linking == LINKED_BY_SYMBOLS;
}

/* Whether `main` heads a project, rather than being one of a class's programs. */
static bool owns_its_folder(const LocalSource *main) {
    return is_c_main(main->file) &&
           (main->parts.others.count ||
            strncasecmp(path_base(main->file->plain_name), "main.", 5) == 0);
}

/* `sources` has an entry for each of `files`, but only those that may be programs are filled in. */
typedef struct {
    LocalSearch *search;
    FileSelection files;
    LocalSource *sources;
} Grouping;

typedef VEC(size_t) FileNumbers;

static void assemble(const Grouping *grouping, FileNumbers places) {
    Arena *arena = grouping->search->arena;
    Project project = {0};
    size_t mains = 0;
    for (size_t i = 0; i < places.count; i++) {
        const InspectedFile *file = grouping->files.items[places.items[i]];
        mains += file->outline.has_main && !file->set_aside;
        if (file->entry->kind == KIND_HEADER || (file->language && !is_link(file)))
            ARENA_PUSH(arena, &project.files, file);
    }
    project.one_author = mains == 1;
    project_index(arena, &project);
    const InspectedFile *owner = NULL;
    for (size_t i = 0; i < places.count; i++) {
        LocalSource *source = &grouping->sources[places.items[i]];
        if (!source->file || !file_is_source(source->file))
            continue;
        source->parts = project_parts(arena, &project, source->file);
        if (mains == 1 && owns_its_folder(source))
            owner = source->file;
    }
    for (size_t i = 0; i < places.count && owner; i++) {
        LocalSource *source = &grouping->sources[places.items[i]];
        const InspectedFile *file = source->file;
        source->unused = file && file != owner && file->language && file->language->c_family &&
                         in_one_folder(owner->entry->name, file->entry->name);
    }
}

/* A folder with one `main` under it is one project. Of one with more, so is each subfolder that has
 * any, and the rest is another. `prefix` is the length of the folder's name with its slash. */
static void divide(const Grouping *grouping, size_t from, size_t to, size_t prefix) {
    const InspectedFile **files = grouping->files.items;
    const bool several = count_mains((FileSelection){files + from, to - from, 0}) > 1;
    FileNumbers rest = {0};
    for (size_t end; from < to; from = end) {
        const char *name = files[from]->entry->name, *slash = strchr(name + prefix, '/');
        const size_t length = slash ? (size_t)(slash + 1 - name) : 0;
        end = from + 1;
        while (slash && end < to && strncmp(files[end]->entry->name, name, length) == 0)
            end++;
        if (slash && several && count_mains((FileSelection){files + from, end - from, 0}))
            divide(grouping, from, end, length);
        else
            for (size_t i = from; i < end; i++)
                ARENA_PUSH(grouping->search->arena, &rest, i);
    }
    assemble(grouping, rest);
}

static void group_files(const Grouping *grouping, const InspectedFile *named) {
    /* The files are this search's own. */
    const EditableFiles files = {(InspectedFile **)grouping->files.items, grouping->files.count, 0};
    provided_apply(grouping->search->arena, grouping->search->provided, files, false, named);
    divide(grouping, 0, grouping->files.count, 0);
}

static bool add_folder(LocalSearch *search, const char *folder, Error *error) {
    Arena *arena = search->arena;
    FolderFiles tree = {.arena = arena, .folder = folder};
    if (!list_tree(&tree, error))
        return false;
    Grouping grouping = {search, {0}, ARENA_NEW(arena, LocalSource, tree.members.count)};
    for (size_t i = 0; i < tree.members.count; i++) {
        if (tree.members.items[i].is_debris)
            continue;
        const InspectedFile *file = inspect_local(search, tree.members.items[i]);
        if (file->entry->kind == KIND_SOURCE && !streq(path_base(file->plain_name), "__init__.py"))
            grouping.sources[grouping.files.count].file = file;
        ARENA_PUSH(arena, &grouping.files, file);
    }
    group_files(&grouping, NULL);
    for (size_t i = 0; i < grouping.files.count; i++)
        if (grouping.sources[i].file && !grouping.sources[i].file->set_aside)
            ARENA_PUSH(arena, &search->sources, grouping.sources[i]);
    return true;
}

/* Whether the source shows that it has parts. Most do not, and then little else need be read. */
static bool asks_for_parts(const InspectedFile *file, const char *folder) {
    const Outline *outline = &file->outline;
    for (size_t i = 0; i < outline->declared.count; i++)
        if (!index_has(outline->defined, outline->declared.items[i].key))
            return true;
    for (size_t i = 0; i < outline->imports.count; i++) {
        const char *module = outline->imports.items[i];
        AUTO_FREE char *package = xasprintf("%s/%.*s", folder, (int)strcspn(module, "/"), module);
        AUTO_FREE char *script = xasprintf("%s.py", package);
        if (outline->linking == LINKED_BY_UNITS || is_folder(package) || is_file(script))
            return true;
    }
    return outline->includes.count || outline->sets_path || outline->linking == LINKED_BY_CLASSES ||
           (outline->linking == LINKED_UNKNOWN && outline->has_main);
}

/* `paths` lie in one folder. The project of a folder `src` is the folder above it. */
static void add_files(LocalSearch *search, Words paths) {
    Arena *arena = search->arena;
    const char *folder = arena_take(arena, path_folder(paths.items[0]));
    const char *real = arena_take(arena, realpath(folder, NULL) ?: xstrdup(folder));
    const bool in_src = strcasecmp(path_base(real), "src") == 0;
    const char *prefix = in_src ? arena_printf(arena, "%s/", path_base(real)) : "";
    Index named = {0};
    LocalSource *found = ARENA_NEW(arena, LocalSource, paths.count);
    bool asks = search->provided.count;
    size_t named_mains = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = arena_printf(arena, "%s%s", prefix, path_base(paths.items[i]));
        const InspectedFile *file =
            inspect_local(search, (Member){.name = name, .path = paths.items[i]});
        found[i].file = file;
        asks = asks || asks_for_parts(file, folder);
        named_mains += is_c_main(file);
        index_add(arena, &named, name, i);
    }
    index_sort(&named);
    FolderFiles tree = {
        .arena = arena, .folder = folder, .beside_source = true, .flat = !asks && !in_src};
    if (in_src)
        tree.folder = streq(path_base(folder), path_base(real))
                          ? arena_take(arena, path_folder(folder))
                          : arena_printf(arena, "%s/..", folder);
    Error ignored; /* a source can be judged in a folder that cannot be listed */
    if (asks || named_mains)
        list_tree(&tree, &ignored);
    Grouping grouping = {search, {0}, ARENA_NEW(arena, LocalSource, tree.members.count)};
    size_t mains = 0;
    /* C lets a function be called undeclared, but that counts only in a folder with one `main`. */
    for (size_t i = 0; i < tree.members.count && (asks || in_src || mains < 2); i++) {
        const Member *member = &tree.members.items[i];
        const Index own = index_find(named, member->name);
        if (member->is_debris && !own.count)
            continue;
        const InspectedFile *file =
            own.count ? found[own.items->value].file : inspect_local(search, *member);
        /* One `main` named with further sources is a project, whatever else lies there. */
        if (!own.count && named_mains == 1 && paths.count > 1 && is_c_main(file) &&
            in_one_folder(found[0].file->entry->name, file->entry->name))
            continue;
        grouping.sources[grouping.files.count].file = own.count ? file : NULL;
        mains += file->outline.has_main;
        ARENA_PUSH(arena, &grouping.files, file);
    }
    group_files(&grouping, paths.count == 1 ? found[0].file : NULL);
    for (size_t i = 0; i < grouping.files.count; i++)
        if (grouping.sources[i].file)
            found[index_find(named, grouping.files.items[i]->entry->name).items->value].parts =
                grouping.sources[i].parts;
    for (size_t i = 0; i < paths.count; i++)
        if (!found[i].file->set_aside || paths.count == 1)
            ARENA_PUSH(arena, &search->sources, found[i]);
}

/* How many of `paths`, from the first on, are files in one folder. */
static size_t count_neighbours(Words paths) {
    size_t count = 0;
    while (count < paths.count && !is_folder(paths.items[count]) &&
           in_one_folder(paths.items[0], paths.items[count]))
        count++;
    return count;
}

/* The same for every way to spell the file's folder. A link is not its target. */
static const char *identity_of(Arena *arena, const InspectedFile *file) {
    AUTO_FREE char *folder = path_folder(file->entry->path), *real = realpath(folder, NULL);
    return arena_take(arena, path_join(real ?: folder, path_base(file->entry->path)));
}

static size_t common_folder(const char *name, size_t length, FileSelection files) {
    for (size_t i = 0; i < files.count; i++)
        while (length &&
               (name[length - 1] != '/' || strncmp(files.items[i]->entry->name, name, length) != 0))
            length--;
    return length;
}

static Words paths_under(Arena *arena, const char *root, size_t skipped, FileSelection files) {
    Words paths = {0};
    for (size_t i = 0; i < files.count; i++)
        ARENA_PUSH(arena, &paths,
                   arena_printf(arena, "%s/%s", root, files.items[i]->entry->name + skipped));
    return paths;
}

/* Its root is the innermost folder that holds all its files. */
static Submission submission_of(Arena *arena, const Languages *languages, const InspectedFile *main,
                                Parts parts) {
    const char *name = main->entry->name, *path = arena_strdup(arena, main->entry->path);
    Submission program = {.language = language_of_file(languages, path), .path = path};
    if (!parts.others.count && !parts.headers.count)
        return program;
    size_t common = (size_t)(path_base(name) - name);
    common = common_folder(name, common_folder(name, common, parts.others), parts.headers);
    AUTO_FREE char *folder = path_folder(path);
    char *root = realpath(folder, NULL) ?: xstrdup(folder);
    for (const char *at = name + common; (at = strchr(at, '/')); at++) {
        AUTO_FREE char *inner = root;
        root = path_folder(inner);
    }
    program.root = arena_take(arena, root);
    program.name = arena_strdup(arena, name + common);
    program.others = paths_under(arena, program.root, common, parts.others);
    program.headers = paths_under(arena, program.root, common, parts.headers);
    return program;
}

/* The files that only serve a source, of those that are not in `passed_over`. */
static Index parts_in_use(LocalSearch *search, Index passed_over) {
    Arena *arena = search->arena;
    Index used = {0};
    for (size_t i = 0; i < search->sources.count; i++) {
        const LocalSource *user = &search->sources.items[i];
        const FileSelection others = user->parts.others;
        if (!others.count || index_has(passed_over, identity_of(arena, user->file)))
            continue;
        for (size_t k = 0; k < others.count; k++)
            if (is_only_a_part(others.items[k], user->file))
                index_add(arena, &used, identity_of(arena, others.items[k]), 0);
    }
    index_sort(&used);
    return used;
}

static HandIn plain_hand_in(const char *home) {
    return (HandIn){.shown = "", .home = home, .label = blank_label(BY_OVERRIDE)};
}

bool local_programs(Arena *arena, const Languages *languages, ProvidedFiles provided, Words paths,
                    Sources *programs, Words *unused, Error *error) {
    AUTO(arena_free) Arena local = {0};
    LocalSearch search = {&local, .context = {.languages = languages}, .hand_in = plain_hand_in(""),
                          .provided = provided};
    for (size_t at = 0, files; at < paths.count; at += MAX(files, 1)) {
        files = count_neighbours((Words){paths.items + at, paths.count - at, 0});
        if (files)
            add_files(&search, (Words){paths.items + at, files, 0});
        else if (!add_folder(&search, paths.items[at], error))
            return false;
    }
    /* Twice, so that sources which only import each other stay. */
    const Index used = parts_in_use(&search, parts_in_use(&search, (Index){0}));
    Index places = {0};
    const char **identities = ARENA_NEW(&local, const char *, search.sources.count);
    for (size_t i = 0; i < search.sources.count; i++) {
        identities[i] = identity_of(&local, search.sources.items[i].file);
        index_add(&local, &places, identities[i], i);
    }
    index_sort(&places);
    for (size_t i = 0; i < search.sources.count; i++) {
        const LocalSource *source = &search.sources.items[i];
        if (index_find(places, identities[i]).items->value != i || index_has(used, identities[i]))
            continue;
        if (source->unused)
            ARENA_PUSH(arena, unused, arena_strdup(arena, source->file->entry->path));
        else
            ARENA_PUSH(arena, programs,
                       submission_of(arena, languages, source->file, source->parts));
    }
    return true;
}

bool local_hand_in(Arena *arena, const Languages *languages, const ProblemRecord *problem,
                   const char *folder, LocalHandIn *found, Error *error) {
    FolderFiles tree = {.arena = arena, .folder = folder};
    if (!list_tree(&tree, error))
        return false;
    AssignmentItem item = {.exercise = {.name = problem->name, .label = "A"}};
    const Assignment assignment = {.items = {&item, 1, 1}};
    const ClassContext context = {.languages = languages,
                                  .problems = problem_index_of(arena, &assignment, &problem)};
    HandIn *hand_in = ARENA_NEW(arena, HandIn, 1);
    *hand_in = plain_hand_in(folder);
    InspectedFiles files = {0};
    for (size_t i = 0; i < tree.members.count; i++)
        if (!tree.members.items[i].is_debris)
            ARENA_PUSH(arena, &files, *inspect(arena, &context, hand_in, tree.members.items[i]));
    const ProgramPicks picks =
        programs_find(arena, files, path_base(folder), (PickPolicy){1, true, .problems = &problem});
    const ProgramPick *pick = &picks.items[picks.count - 1];
    *found = (LocalHandIn){.status = pick->status, .remark = pick->remark, .note = pick->note};
    if (pick->status == STATUS_GRADED)
        found->program = submission_of(arena, languages, pick->file, pick->parts);
    found->program.ambiguity = pick->ambiguity;
    for (size_t i = 0; i < pick->rivals.count; i++)
        ARENA_PUSH(arena, &found->program.rivals,
                   submission_of(arena, languages, pick->rivals.items[i].file,
                                 pick->rivals.items[i].parts));
    return true;
}
