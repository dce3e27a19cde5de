#include "handins/programs/programs.h"

#include "base/path.h"
#include "handins/programs/provided.h"

enum { MOST_COMPARED = 100, MOST_LISTED = 5 };

typedef struct {
    Arena *arena;
    InspectedFiles files;
    PickPolicy policy;
    bool *only_a_part; /* for each file: another one includes or imports it */
    ProgramPicks picks;
} ProgramSearch;

/* What a student reads leaves out the folders above a hand-in, which may name others. */
typedef enum { IN_DOWNLOAD, IN_HAND_IN } PathKind;

static const char *listed(Arena *arena, FileSelection choice, PathKind kind) {
    AUTO(buf_free) Buf text = {0};
    for (size_t i = 0; i < MIN(choice.count, MOST_LISTED); i++)
        buf_printf(&text, "%s%s", i ? ", " : "",
                   kind == IN_DOWNLOAD ? choice.items[i]->entry->shown
                                       : choice.items[i]->entry->name);
    buf_puts(&text, choice.count > MOST_LISTED ? ", ..." : "");
    return arena_strdup(arena, text.data);
}

static bool is_for(const ProgramSearch *search, const InspectedFile *file, size_t exercise) {
    return search->policy.exercises == 1 || file->exercise == exercise;
}

static bool may_be_for(const ProgramSearch *search, const InspectedFile *file, size_t exercise) {
    return is_for(search, file, exercise) || file->exercise == NO_EXERCISE;
}

/* Higher the likelier a source is the program; 0 for any other file. One without `main` is
 * the last resort: a problem may supply that, and else the compiler says what is wrong. */
static int rank_as_program(const ProgramSearch *search, const InspectedFile *file) {
    if (!file_is_source(file))
        return 0;
    const int by_content = search->only_a_part[file - search->files.items] ? 1
                           : file->outline.has_main                        ? 3
                                                                           : 2;
    return by_content + (file->entry->chosen_for != NO_EXERCISE ? 3 : 0);
}

/* A `main` in one language says nothing against a program in another. */
static void add_other_languages(const ProgramSearch *search, size_t exercise,
                                FileSelection *choice) {
    const InspectedFile *first = choice->items[0];
    for (size_t i = 0; i < search->files.count && first->entry->chosen_for == NO_EXERCISE; i++) {
        const InspectedFile *file = &search->files.items[i];
        if (file_is_source(file) && is_for(search, file, exercise) && !languages_mix(file, first) &&
            rank_as_program(search, file) < rank_as_program(search, first))
            ARENA_PUSH(search->arena, choice, file);
    }
}

static FileSelection strongest(const ProgramSearch *search, size_t exercise) {
    FileSelection choice = {0};
    int best = 1;
    for (size_t i = 0; i < search->files.count; i++) {
        const InspectedFile *file = &search->files.items[i];
        const int strength = is_for(search, file, exercise) ? rank_as_program(search, file) : 0;
        if (strength > best)
            choice.count = 0;
        best = MAX(best, strength);
        if (strength == best)
            ARENA_PUSH(search->arena, &choice, file);
    }
    if (choice.count)
        add_other_languages(search, exercise, &choice);
    return choice;
}

static ProgramPick program_of(const ProgramSearch *search, const InspectedFile *main,
                              size_t exercise) {
    AUTO(arena_free) Arena local = {0};
    Project project = {.one_author = true};
    for (size_t i = 0; i < search->files.count; i++) {
        const InspectedFile *file = &search->files.items[i];
        if (streq(file->hand_in->home, main->hand_in->home) &&
            (file->kind == KIND_HEADER || may_be_for(search, file, exercise)))
            ARENA_PUSH(&local, &project.files, file);
    }
    project_index(&local, &project);
    return (ProgramPick){.exercise = exercise,
                         .status = STATUS_GRADED,
                         .file = main,
                         .parts = project_parts(search->arena, &project, main)};
}

/* Sources with a `main` outrank all others anyway, so only the rest are followed, and Java's,
 * where one may be a part of another. */
static void find_parts(ProgramSearch *search) {
    AUTO(arena_free) Arena local = {0};
    Project project = {.one_author = true};
    for (size_t i = 0; i < search->files.count; i++)
        ARENA_PUSH(&local, &project.files, &search->files.items[i]);
    project_index(&local, &project);
    search->only_a_part = ARENA_NEW(search->arena, bool, search->files.count);
    for (size_t i = 0; i < search->files.count; i++) {
        const InspectedFile *user = &search->files.items[i];
        if (!file_is_source(user) ||
            (user->outline.has_main && user->outline.linking != LINKED_BY_CLASSES))
            continue;
        AUTO(arena_free) Arena scratch = {0};
        const FileSelection others = project_parts(&scratch, &project, user).others;
        for (size_t k = 0; k < others.count; k++)
            search->only_a_part[others.items[k] - search->files.items] |=
                is_only_a_part(others.items[k], user);
    }
}

static Hash content_of(const ProgramPick *pick) {
    Hasher hasher;
    hasher_start(&hasher, "program");
    hasher_text(&hasher, pick->file->language->name);
    hasher_hash(&hasher, pick->file->hash);
    for (size_t i = 0; i < pick->parts.others.count; i++)
        hasher_hash(&hasher, pick->parts.others.items[i]->hash);
    for (size_t i = 0; i < pick->parts.headers.count; i++)
        hasher_hash(&hasher, pick->parts.headers.items[i]->hash);
    return hasher_finish(&hasher);
}

static int compare_copies(const void *left, const void *right) {
    const InspectedFile *a = *(const InspectedFile *const *)left,
                        *b = *(const InspectedFile *const *)right;
    return a->copy != b->copy ? ORDER(a->copy, b->copy) : ORDER(a, b);
}

/* In the order of their copies; of programs that are the same, the last stays. */
static FileSelection distinct(const ProgramSearch *search, FileSelection choice, size_t exercise) {
    if (choice.count < 2 || choice.count > MOST_COMPARED)
        return choice;
    qsort((void *)choice.items, choice.count, sizeof *choice.items, compare_copies);
    Hash contents[MOST_COMPARED];
    for (size_t i = 0; i < choice.count; i++) {
        const ProgramPick program = program_of(search, choice.items[i], exercise);
        contents[i] = content_of(&program);
    }
    FileSelection kept = {0};
    for (size_t i = 0; i < choice.count; i++) {
        size_t twin = i + 1;
        while (twin < choice.count && !hash_equal(contents[i], contents[twin]))
            twin++;
        if (twin == choice.count)
            ARENA_PUSH(search->arena, &kept, choice.items[i]);
    }
    return kept;
}

/* Whether they are numbered copies of one file, or come from numbered copies of one hand-in. */
static bool are_copies(FileSelection choice) {
    for (size_t i = 1; i < choice.count; i++) {
        const InspectedFile *file = choice.items[i], *before = choice.items[i - 1];
        if (file->copy <= before->copy || (streq(file->hand_in->home, before->hand_in->home) &&
                                           !streq(file->plain_name, before->plain_name)))
            return false;
    }
    return true;
}

/* Those that are named after the problem, if there are any. */
static FileSelection named(const ProgramSearch *search, FileSelection choice, size_t exercise) {
    FileSelection by_file = {0}, by_folder = {0};
    for (size_t i = 0; i < choice.count; i++)
        if (choice.items[i]->exercise == exercise)
            ARENA_PUSH(search->arena, choice.items[i]->named_for_it ? &by_file : &by_folder,
                       choice.items[i]);
    return by_file.count ? by_file : by_folder.count ? by_folder : choice;
}

/* Whether some come from another folder or archive than `file` does. */
static bool has_other_home(FileSelection choice, const InspectedFile *file) {
    for (size_t i = 0; i < choice.count; i++)
        if (!streq(choice.items[i]->hand_in->home, file->hand_in->home))
            return true;
    return false;
}

static void add_no_program(ProgramSearch *search, size_t exercise, Status status,
                           const InspectedFile *file, Message reason) {
    ARENA_PUSH(search->arena, &search->picks,
               (ProgramPick){exercise, status, file, .remark = reason});
}

/* Names the sources without a `main` that the program could have been built with, and was not. */
static Message unused_note(const ProgramSearch *search, const ProgramPick *pick) {
    const InspectedFile *main = pick->file;
    FileSelection unused = {0};
    for (size_t i = 0; i < search->files.count && main->outline.has_main; i++) {
        const InspectedFile *file = &search->files.items[i];
        if (!file_is_source(file) || file->outline.has_main || !languages_mix(file, main) ||
            !streq(file->hand_in->home, main->hand_in->home) ||
            !is_for(search, file, pick->exercise))
            continue;
        bool built = false;
        for (size_t k = 0; k < pick->parts.others.count && !built; k++)
            built = hash_equal(pick->parts.others.items[k]->hash, file->hash);
        if (!built)
            ARENA_PUSH(search->arena, &unused, file);
    }
    return unused.count
               ? message_new(search->arena, "Not built, as the program does not use it: %s.",
                             listed(search->arena, unused, IN_HAND_IN))
               : (Message){0};
}

static Message describe_ambiguity(Arena *arena, FileSelection choice) {
    return message_new(arena, "several sources could be the program: %s",
                       listed(arena, choice, IN_DOWNLOAD));
}

static void add_rivals(const ProgramSearch *search, FileSelection all, FileSelection choice,
                       ProgramPick *pick) {
    for (size_t i = 0; i < all.count; i++) {
        bool chosen = false;
        for (size_t k = 0; k < choice.count; k++)
            chosen |= choice.items[k] == all.items[i];
        if (!chosen)
            ARENA_PUSH(search->arena, &pick->rivals,
                       program_of(search, all.items[i], pick->exercise));
    }
    if (pick->rivals.count)
        pick->ambiguity = describe_ambiguity(search->arena, all);
}

static void add_programs(ProgramSearch *search, FileSelection all, size_t exercise) {
    Arena *arena = search->arena;
    all = distinct(search, all, exercise);
    const FileSelection choice = are_copies(all) ? all : named(search, all, exercise);
    if (!are_copies(choice)) {
        add_no_program(search, exercise, STATUS_AMBIGUOUS, choice.items[0],
                       describe_ambiguity(arena, choice));
        return;
    }
    for (size_t i = 0; i < choice.count; i++) {
        ProgramPick pick = program_of(search, choice.items[i], exercise);
        pick.note = unused_note(search, &pick);
        add_rivals(search, all, choice, &pick);
        if (choice.count < all.count)
            pick.note = message_new(
                arena, "Of %zu programs, the one named after the problem was judged.", all.count);
        if (i > 0 && i + 1 == choice.count && !search->policy.counting_chosen)
            pick.remark =
                message_new(arena, "of %s, the last counts; confirm with --attempt last or best",
                            listed(arena, choice, IN_DOWNLOAD));
        if (choice.count < all.count && has_other_home(all, pick.file))
            pick.remark = message_join(
                arena, pick.remark,
                message_new(arena, "of the hand-ins %s, the one named after the problem was judged",
                            listed(arena, all, IN_DOWNLOAD)));
        ARENA_PUSH(arena, &search->picks, pick);
    }
}

static bool hides_code(const InspectedFile *file) {
    return file->flaw &&
           (file->flaw == FLAW_CLIMBS || file->kind <= KIND_ARCHIVE || file->kind == KIND_HEADER);
}

static int precedence(const InspectedFile *file) {
    return file->flaw ? -1 - hides_code(file) : (int)file->kind;
}

/* The file that best explains a missing program. A report beside the programs for other problems
 * explains nothing: that student left this problem out. */
static const InspectedFile *file_at_fault(const ProgramSearch *search, size_t exercise,
                                          bool has_sources) {
    const InspectedFile *best = NULL;
    for (size_t i = 0; i < search->files.count; i++) {
        const InspectedFile *file = &search->files.items[i];
        const bool bears_on = has_sources && !hides_code(file) ? is_for(search, file, exercise)
                                                               : may_be_for(search, file, exercise);
        if (bears_on && !file_is_source(file) && !file->set_aside &&
            (!best || precedence(file) < precedence(best)))
            best = file;
    }
    return best;
}

/* A file from a later copy of the program or of its hand-in, which was not judged; or NULL. */
static const InspectedFile *later_copy(const ProgramSearch *search, const ProgramPick *pick) {
    const InspectedFile *main = pick->file;
    if (pick->status != STATUS_GRADED || main->entry->chosen_for != NO_EXERCISE)
        return NULL;
    for (size_t i = 0; i < search->files.count; i++) {
        const InspectedFile *file = &search->files.items[i];
        if (file->copy > main->copy && is_for(search, file, pick->exercise) &&
            (streq(file->plain_name, main->plain_name) ||
             (!file->hand_in->is_lone_file && file->hand_in->label.copy)))
            return file;
    }
    return NULL;
}

static void pick_for_exercise(ProgramSearch *search, size_t exercise, FileSelection unplaced,
                              bool has_sources) {
    Arena *arena = search->arena;
    const FileSelection choice = strongest(search, exercise);
    const InspectedFile *fault = file_at_fault(search, exercise, has_sources);
    /* Judging a program with a part missing would blame its author. */
    const bool lost_source = fault && hides_code(fault) && fault->kind != KIND_ARCHIVE &&
                             fault->flaw != FLAW_SPECIAL && fault->flaw != FLAW_CLIMBS;
    if (choice.count && !lost_source) {
        add_programs(search, choice, exercise);
        ProgramPick *last = &search->picks.items[search->picks.count - 1];
        const InspectedFile *later = later_copy(search, last);
        if (fault && hides_code(fault))
            last->remark = message_join(arena, last->remark, describe_fault(arena, fault));
        else if (later)
            last->remark = message_join(
                arena, last->remark,
                message_new(arena, "%s was judged, as no program was found in the later %s",
                            last->file->entry->shown, later->entry->shown));
    } else if (unplaced.count && !lost_source) {
        add_no_program(search, exercise, STATUS_AMBIGUOUS, unplaced.items[0],
                       message_new(arena, "no source is named after this problem, but there is %s",
                                   listed(arena, unplaced, IN_DOWNLOAD)));
    } else if (fault) {
        add_no_program(search, exercise, STATUS_UNREADABLE, fault, describe_fault(arena, fault));
    }
}

/* The programs that name no problem; or, if there is no other source, the sources. */
static FileSelection unplaced_programs(const ProgramSearch *search, bool *has_sources) {
    FileSelection mains = {0}, rest = {0};
    bool placed = false;
    for (size_t i = 0; i < search->files.count; i++) {
        const InspectedFile *file = &search->files.items[i];
        if (!file_is_source(file))
            continue;
        *has_sources = true;
        if (file->exercise != NO_EXERCISE || search->policy.exercises == 1)
            placed = true;
        else
            ARENA_PUSH(search->arena, file->outline.has_main ? &mains : &rest, file);
    }
    return mains.count || placed ? mains : rest;
}

/* A script that came with the lab is no rival to a program in a language that the problem takes. */
static void set_other_languages_aside(ProgramSearch *search, size_t exercise) {
    const Words taken = search->policy.problems[exercise]->languages;
    bool has_taken = false;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < search->files.count; i++) {
            InspectedFile *file = &search->files.items[i];
            if (!file_is_source(file) || !is_for(search, file, exercise))
                continue;
            /* C++ may be in a `.C` file, and C in a C++ program. */
            const bool fits = words_contain(taken, file->language->name) ||
                              (file->language->c_family && words_contain(taken, "C++"));
            has_taken |= fits;
            file->set_aside = pass && has_taken && !fits && file->entry->chosen_for == NO_EXERCISE;
        }
    }
}

/* A source that defines what a problem's code declares is for that problem, whatever its name. */
static void apply_provided(ProgramSearch *search, size_t exercise) {
    EditableFiles files = {0};
    for (size_t i = 0; i < search->files.count; i++)
        if (may_be_for(search, &search->files.items[i], exercise))
            ARENA_PUSH(search->arena, &files, &search->files.items[i]);
    const char *name = provided_apply(search->arena, search->policy.problems[exercise]->provided,
                                      files, search->policy.exercises == 1, NULL);
    for (size_t i = 0; name && i < files.count; i++)
        if (files.items[i]->exercise == NO_EXERCISE &&
            index_has(files.items[i]->outline.defined, name))
            files.items[i]->exercise = exercise;
}

ProgramPicks programs_find(Arena *arena, InspectedFiles files, const char *shown,
                           PickPolicy policy) {
    ProgramSearch search = {.arena = arena, .files = files, .policy = policy};
    for (size_t exercise = 0; exercise < policy.exercises; exercise++) {
        apply_provided(&search, exercise);
        set_other_languages_aside(&search, exercise);
    }
    find_parts(&search);
    bool has_sources = false;
    const FileSelection unplaced = unplaced_programs(&search, &has_sources);
    for (size_t exercise = 0; exercise < policy.exercises; exercise++)
        pick_for_exercise(&search, exercise, unplaced, has_sources);
    for (size_t exercise = 0; exercise < policy.exercises && !files.count; exercise++)
        add_no_program(&search, exercise, STATUS_UNREADABLE, NULL,
                       message_new(arena, "%s is empty", shown));
    if (unplaced.count && search.picks.items[0].status == STATUS_GRADED)
        search.picks.items[0].note =
            message_new(arena, "Not judged, as it is named after no problem: %s.",
                        listed(arena, unplaced, IN_HAND_IN));
    return search.picks;
}
