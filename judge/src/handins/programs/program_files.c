#include "handins/programs/program_files.h"

#include <fnmatch.h>
#include <strings.h>

#include "base/path.h"

enum { MOST_PARTS = 1000 }; /* far more than can be built */

/* One program, as it grows. */
typedef struct {
    Arena *arena;
    const Project *project;
    FileSelection taken; /* the main source first */
} Assembly;

bool languages_mix(const InspectedFile *a, const InspectedFile *b) {
    return a->language == b->language || (a->language->c_family && b->language->c_family);
}

bool is_only_a_part(const InspectedFile *part, const InspectedFile *user) {
    const char *name = path_base(user->plain_name);
    const bool tests =
        fnmatch("test*", name, FNM_CASEFOLD) == 0 || fnmatch("*[_-]test*", name, FNM_CASEFOLD) == 0;
    /* A Java class often has a `main` to try it out. The program is the one that uses it. */
    if (part->outline.linking == LINKED_BY_CLASSES && part->outline.has_main)
        return user->outline.has_main && !tests && !ends_with(name, "Test.java") &&
               !ends_with(name, "Tester.java") &&
               !share_a_name(user->outline.defined, part->outline.used);
    return !part->outline.has_main &&
           (user->outline.has_main || (!tests && !part->outline.runs_alone));
}

static const char *module_of(Arena *arena, const InspectedFile *file) {
    const char *name = file->plain_name;
    size_t length = strlen(name) - strlen(path_extension(name));
    if (ends_with(name, "/__init__.py"))
        length = strlen(name) - strlen("/__init__.py");
    const char *module = arena_copy(arena, name, length);
    return file->outline.linking == LINKED_BY_UNITS ? lower_case(arena, module) : module;
}

/* In a class's folder, one student's file may well declare what another left out, so there a file
 * offers only the class that it is named after, as it does to `javac`. */
static void index_classes(Arena *arena, Project *project, size_t number) {
    const InspectedFile *file = project->files.items[number];
    const Index classes = file->outline.defined;
    for (size_t i = 0; i < classes.count; i++)
        if (project->one_author || streq(classes.items[i].key, path_base(module_of(arena, file))))
            index_add(arena, &project->by_module, classes.items[i].key, number);
}

void project_index(Arena *arena, Project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        const InspectedFile *file = project->files.items[i];
        const bool source = file_is_source(file);
        if (!source && (file->kind != KIND_HEADER || file->flaw))
            continue;
        if (source && !file->outline.has_main)
            ARENA_PUSH(arena, &project->without_main, file);
        if (file->outline.linking == LINKED_BY_CLASSES) {
            index_classes(arena, project, i);
        } else if (file->outline.linking != LINKED_BY_SYMBOLS) {
            index_add(arena, &project->by_module, module_of(arena, file), i);
        } else if (!file->outline.has_main) {
            const char *names[] = {file->plain_name, file->entry->name};
            for (size_t k = 0; k < COUNT_OF(names); k++)
                index_add(arena, &project->by_name, lower_case(arena, path_base(names[k])), i);
        }
    }
    index_sort(&project->by_name);
    index_sort(&project->by_module);
}

static bool is_taken(const Assembly *assembly, const InspectedFile *file) {
    for (size_t i = 0; i < assembly->taken.count; i++)
        if (assembly->taken.items[i] == file)
            return true;
    return false;
}

/* Another copy of the main source is another attempt, not a part. */
static void take(Assembly *assembly, const InspectedFile *file) {
    const InspectedFile *main = assembly->taken.items[0];
    if (assembly->taken.count < MOST_PARTS && !is_taken(assembly, file) &&
        !streq(file->plain_name, main->plain_name) &&
        (!file->language || languages_mix(file, main)))
        ARENA_PUSH(assembly->arena, &assembly->taken, file);
}

static void take_all(Assembly *assembly, Index found) {
    for (size_t i = 0; i < found.count; i++)
        take(assembly, assembly->project->files.items[found.items[i].value]);
}

/* Takes `module` as seen from the folder of `from`, and the packages on the way to it. */
static void take_module(Assembly *assembly, const InspectedFile *from, const char *module) {
    const char *name = from->plain_name;
    size_t folder = (size_t)(path_base(name) - name);
    for (; folder && starts_with(module, "../"); module += strlen("../"))
        for (folder--; folder && name[folder - 1] != '/';)
            folder--;
    Arena *arena = assembly->arena;
    const char *path = arena_printf(arena, "%.*s%s", (int)folder, name, module);
    if (from->outline.linking == LINKED_BY_UNITS)
        path = lower_case(arena, path);
    for (size_t end = folder; path[end++];)
        if (!path[end] || path[end] == '/')
            take_all(assembly,
                     index_find(assembly->project->by_module, arena_copy(arena, path, end)));
}

/* With `sys.path` changed, a module may be in any folder. */
static void take_module_anywhere(Assembly *assembly, const char *module) {
    const Index all = assembly->project->by_module;
    const char *ending = arena_printf(assembly->arena, "/%s", module);
    for (size_t i = 0; i < all.count; i++)
        if (streq(all.items[i].key, module) || ends_with(all.items[i].key, ending))
            take_all(assembly, (Index){&all.items[i], 1, 1});
}

bool in_one_folder(const char *a, const char *b) {
    const size_t length = (size_t)(path_base(a) - a);
    return strncmp(a, b, length) == 0 && !strchr(b + length, '/');
}

/* A class beside its user comes before others of its name. Another program is taken only if it is
 * certainly used, and can be built together with this one. */
static void take_class(Assembly *assembly, const InspectedFile *user, const char *name) {
    const Index found = index_find(assembly->project->by_module, name);
    const InspectedFile *const *files = assembly->project->files.items;
    bool beside = false;
    for (size_t i = 0; i < found.count; i++)
        beside |= in_one_folder(user->plain_name, files[found.items[i].value]->plain_name);
    for (size_t i = 0; i < found.count; i++) {
        const InspectedFile *file = files[found.items[i].value];
        if ((!beside || in_one_folder(user->plain_name, file->plain_name)) &&
            (!file->outline.has_main ||
             (index_has(user->outline.used, name) &&
              !share_a_name(file->outline.defined, assembly->taken.items[0]->outline.defined))))
            take(assembly, file);
    }
}

static void take_classes_named_by(Assembly *assembly, const InspectedFile *file) {
    const Outline *outline = &file->outline, *main = &assembly->taken.items[0]->outline;
    for (size_t i = 0; i < outline->mentioned.count; i++) {
        const char *name = outline->mentioned.items[i].key;
        if (!index_has(outline->defined, name) && !index_has(outline->nested, name) &&
            !index_has(main->defined, name))
            take_class(assembly, file, name);
    }
}

static void take_named_by(Assembly *assembly, const InspectedFile *file) {
    const Outline *outline = &file->outline;
    if (outline->linking == LINKED_BY_CLASSES)
        take_classes_named_by(assembly, file);
    const InspectedFile *main = assembly->taken.items[0];
    for (size_t i = 0; i < outline->includes.count; i++)
        take_all(assembly, index_find(assembly->project->by_name,
                                      lower_case(assembly->arena, outline->includes.items[i])));
    for (size_t i = 0; i < outline->imports.count; i++) {
        take_module(assembly, main, outline->imports.items[i]);
        take_module(assembly, file, outline->imports.items[i]);
        if (outline->sets_path || main->outline.sets_path)
            take_module_anywhere(assembly, outline->imports.items[i]);
    }
}

/* Whether the first `count` files declare or, if that is enough, mention a name that none of them
 * defines. */
static bool lacks(const Assembly *assembly, size_t count, const char *name, bool mention_suffices) {
    bool wanted = false;
    for (size_t i = 0; i < count; i++) {
        const Outline *outline = &assembly->taken.items[i]->outline;
        if (index_has(outline->defined, name))
            return false;
        wanted |= index_has(mention_suffices ? outline->mentioned : outline->declared, name);
    }
    return wanted;
}

/* As `add.c` does with `add.h`, even if it does not include it. */
static bool goes_with(const InspectedFile *source, const InspectedFile *header) {
    const char *name = path_base(header->plain_name);
    const size_t stem = strlen(name) - strlen(path_extension(name));
    return words_contain(source->outline.includes, name) ||
           strncasecmp(path_base(source->plain_name), name, stem + 1) == 0;
}

/* Overloads and operators cannot be told by their names, but their file includes their header. */
static bool shares_header(const Assembly *assembly, size_t count, const InspectedFile *file) {
    if (share_a_name(file->outline.defined, assembly->taken.items[0]->outline.defined))
        return false;
    for (size_t i = 0; i < count; i++)
        if (assembly->taken.items[i]->kind == KIND_HEADER &&
            goes_with(file, assembly->taken.items[i]))
            return true;
    return false;
}

static bool is_needed(const Assembly *assembly, size_t count, const InspectedFile *file) {
    const bool one_author = assembly->project->one_author;
    const Outline *outline = &file->outline;
    if (outline->linking != LINKED_BY_SYMBOLS)
        return outline->linking == LINKED_UNKNOWN && one_author;
    /* In a class's folder, one student's file may well define what another left out. */
    if (!one_author && !shares_header(assembly, count, file))
        return false;
    for (size_t i = 0; i < outline->defined.count; i++)
        if (lacks(assembly, count, outline->defined.items[i].key, one_author))
            return true;
    /* A syntax error may hide the definition, and the compiler should say so. */
    for (size_t i = 0; i < outline->mentioned.count && one_author && !outline->defined.count; i++)
        if (lacks(assembly, count, outline->mentioned.items[i].key, false))
            return true;
    return one_author && shares_header(assembly, count, file);
}

/* `part-1.c` and `part-2.c` look like Canvas's copies, but are not if they define other things. */
static bool define_different_names(const InspectedFile *a, const InspectedFile *b) {
    return a->outline.linking == LINKED_BY_SYMBOLS && a->outline.defined.count &&
           b->outline.defined.count && !share_a_name(a->outline.defined, b->outline.defined);
}

/* Of a source that came twice, only the later copy is built: both would define the same names. */
static void add_source(Arena *arena, FileSelection *sources, const InspectedFile *file) {
    for (size_t i = 0; i < sources->count; i++) {
        const InspectedFile *other = sources->items[i];
        if ((streq(other->plain_name, file->plain_name) && !define_different_names(other, file)) ||
            (file->language->c_family && hash_equal(other->hash, file->hash))) {
            if (file->copy > other->copy)
                sources->items[i] = file;
            return;
        }
    }
    ARENA_PUSH(arena, sources, file);
}

Parts project_parts(Arena *arena, const Project *project, const InspectedFile *main) {
    AUTO(arena_free) Arena local = {0};
    Assembly assembly = {&local, .project = project};
    const FileSelection *taken = &assembly.taken, spare = project->without_main;
    ARENA_PUSH(&local, &assembly.taken, main);
    for (size_t done = 0; done < taken->count;) {
        for (; done < taken->count; done++)
            take_named_by(&assembly, taken->items[done]);
        /* All that define a missing name are taken, since choosing one would be a guess. */
        for (size_t i = 0; i < spare.count && main->outline.has_main; i++)
            if (is_needed(&assembly, done, spare.items[i]))
                take(&assembly, spare.items[i]);
    }
    Parts parts = {0};
    for (size_t i = 1; i < taken->count; i++) {
        if (taken->items[i]->kind == KIND_HEADER)
            ARENA_PUSH(arena, &parts.headers, taken->items[i]);
        else
            add_source(arena, &parts.others, taken->items[i]);
    }
    return parts;
}
