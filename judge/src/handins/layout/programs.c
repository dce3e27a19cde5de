#include "handins/layout/programs.h"

#include "base/path.h"

enum { MOST_COMPARED = 100, MOST_LISTED = 5 };

typedef PieceList Choice;

typedef struct {
    Arena *arena;
    InspectedFiles pieces;
    Policy policy;
    bool *only_serves; /* for each piece: another one includes or imports it */
    Picks picks;
} Search;

/* What a student reads leaves out the folders above a hand-in, which may name others. */
typedef enum { IN_DOWNLOAD, IN_HAND_IN } PathKind;

static const char *listed(Arena *arena, Choice choice, PathKind kind) {
    AUTO(buf_free) Buf text = {0};
    for (size_t i = 0; i < MIN(choice.count, MOST_LISTED); i++)
        buf_printf(&text, "%s%s", i ? ", " : "",
                   kind == IN_DOWNLOAD ? choice.items[i]->file->shown
                                       : choice.items[i]->file->name);
    buf_puts(&text, choice.count > MOST_LISTED ? ", ..." : "");
    return arena_strdup(arena, text.data);
}

static Message complaint(Arena *arena, const InspectedFile *piece) {
    const Message what = piece->flaw ? flaw_message(piece->flaw) : kind_message(piece->kind);
    return message_new(arena, "%s %p", piece->file->shown, &what);
}

static bool is_for(const Search *search, const InspectedFile *piece, size_t exercise) {
    return search->policy.exercises == 1 || piece->exercise == exercise;
}

static bool may_be_for(const Search *search, const InspectedFile *piece, size_t exercise) {
    return is_for(search, piece, exercise) || piece->exercise == NO_EXERCISE;
}

/* How strong a claim a source has to be the program; 0 for none. One without `main` is the last
 * resort: a problem may supply that, and else the compiler says what is wrong. */
static int claim(const Search *search, const InspectedFile *piece) {
    if (!file_is_source(piece))
        return 0;
    const int by_content = piece->outline.has_main                             ? 3
                           : search->only_serves[piece - search->pieces.items] ? 1
                                                                               : 2;
    return by_content + (piece->file->chosen_for != NO_EXERCISE ? 3 : 0);
}

/* A `main` in one language says nothing against a program in another. */
static void add_other_languages(const Search *search, size_t exercise, Choice *choice) {
    const InspectedFile *first = choice->items[0];
    for (size_t i = 0; i < search->pieces.count && first->file->chosen_for == NO_EXERCISE; i++) {
        const InspectedFile *piece = &search->pieces.items[i];
        if (file_is_source(piece) && is_for(search, piece, exercise) &&
            !pieces_are_kin(piece, first) && claim(search, piece) < claim(search, first))
            ARENA_PUSH(search->arena, choice, piece);
    }
}

static Choice strongest(const Search *search, size_t exercise) {
    Choice choice = {0};
    int best = 1;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const InspectedFile *piece = &search->pieces.items[i];
        const int strength = is_for(search, piece, exercise) ? claim(search, piece) : 0;
        if (strength > best)
            choice.count = 0;
        best = MAX(best, strength);
        if (strength == best)
            ARENA_PUSH(search->arena, &choice, piece);
    }
    if (choice.count)
        add_other_languages(search, exercise, &choice);
    return choice;
}

static Pick program_of(const Search *search, const InspectedFile *main, size_t exercise) {
    AUTO(arena_free) Arena local = {0};
    Project project = {.one_author = true};
    for (size_t i = 0; i < search->pieces.count; i++) {
        const InspectedFile *piece = &search->pieces.items[i];
        if (streq(piece->hand_in->home, main->hand_in->home) &&
            (piece->kind == KIND_HEADER || may_be_for(search, piece, exercise)))
            ARENA_PUSH(&local, &project.pieces, piece);
    }
    project_index(&local, &project);
    return (Pick){.exercise = exercise,
                  .status = STATUS_GRADED,
                  .piece = main,
                  .parts = project_parts(search->arena, &project, main)};
}

/* Sources with a `main` outrank all others anyway, so only the rest are followed. */
static void find_serving(Search *search) {
    AUTO(arena_free) Arena local = {0};
    Project project = {0};
    for (size_t i = 0; i < search->pieces.count; i++)
        ARENA_PUSH(&local, &project.pieces, &search->pieces.items[i]);
    project_index(&local, &project);
    search->only_serves = ARENA_NEW(search->arena, bool, search->pieces.count);
    for (size_t i = 0; i < search->pieces.count; i++) {
        const InspectedFile *user = &search->pieces.items[i];
        if (!file_is_source(user) || user->outline.has_main)
            continue;
        AUTO(arena_free) Arena scratch = {0};
        const PieceList others = project_parts(&scratch, &project, user).others;
        for (size_t k = 0; k < others.count; k++)
            search->only_serves[others.items[k] - search->pieces.items] |=
                piece_only_serves(others.items[k], user);
    }
}

static Hash content_of(const Pick *pick) {
    Hasher hasher;
    hasher_start(&hasher, "program");
    hasher_text(&hasher, pick->piece->language->name);
    hasher_hash(&hasher, pick->piece->hash);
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
static Choice distinct(const Search *search, Choice choice, size_t exercise) {
    if (choice.count < 2 || choice.count > MOST_COMPARED)
        return choice;
    qsort((void *)choice.items, choice.count, sizeof *choice.items, compare_copies);
    Hash contents[MOST_COMPARED];
    for (size_t i = 0; i < choice.count; i++) {
        const Pick program = program_of(search, choice.items[i], exercise);
        contents[i] = content_of(&program);
    }
    Choice kept = {0};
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
static bool are_copies(Choice choice) {
    for (size_t i = 1; i < choice.count; i++) {
        const InspectedFile *piece = choice.items[i], *before = choice.items[i - 1];
        if (piece->copy <= before->copy || (streq(piece->hand_in->home, before->hand_in->home) &&
                                            !streq(piece->plain_name, before->plain_name)))
            return false;
    }
    return true;
}

/* Those that are named after the problem, if there are any. */
static Choice named(const Search *search, Choice choice, size_t exercise) {
    Choice by_file = {0}, by_folder = {0};
    for (size_t i = 0; i < choice.count; i++)
        if (choice.items[i]->exercise == exercise)
            ARENA_PUSH(search->arena, choice.items[i]->named_for_it ? &by_file : &by_folder,
                       choice.items[i]);
    return by_file.count ? by_file : by_folder.count ? by_folder : choice;
}

/* Whether some come from another folder or archive than `piece` does. */
static bool has_other_home(Choice choice, const InspectedFile *piece) {
    for (size_t i = 0; i < choice.count; i++)
        if (!streq(choice.items[i]->hand_in->home, piece->hand_in->home))
            return true;
    return false;
}

static void add(Search *search, Pick pick) {
    ARENA_PUSH(search->arena, &search->picks, pick);
}

/* Names the sources without a `main` that the program could have been built with, and was not. */
static Message unused_note(const Search *search, const Pick *pick) {
    const InspectedFile *main = pick->piece;
    Choice unused = {0};
    for (size_t i = 0; i < search->pieces.count && main->outline.has_main; i++) {
        const InspectedFile *piece = &search->pieces.items[i];
        if (!file_is_source(piece) || piece->outline.has_main || !pieces_are_kin(piece, main) ||
            !streq(piece->hand_in->home, main->hand_in->home) ||
            !is_for(search, piece, pick->exercise))
            continue;
        bool built = false;
        for (size_t k = 0; k < pick->parts.others.count && !built; k++)
            built = hash_equal(pick->parts.others.items[k]->hash, piece->hash);
        if (!built)
            ARENA_PUSH(search->arena, &unused, piece);
    }
    return unused.count
               ? message_new(search->arena, "Not built, as the program does not use it: %s.",
                             listed(search->arena, unused, IN_HAND_IN))
               : (Message){0};
}

static void add_programs(Search *search, Choice all, size_t exercise) {
    Arena *arena = search->arena;
    all = distinct(search, all, exercise);
    const Choice choice = are_copies(all) ? all : named(search, all, exercise);
    if (!are_copies(choice)) {
        add(search, (Pick){.exercise = exercise,
                           .status = STATUS_AMBIGUOUS,
                           .piece = choice.items[0],
                           .remark = message_new(arena, "several sources could be the program: %s",
                                                 listed(arena, choice, IN_DOWNLOAD))});
        return;
    }
    for (size_t i = 0; i < choice.count; i++) {
        Pick pick = program_of(search, choice.items[i], exercise);
        pick.note = unused_note(search, &pick);
        if (choice.count < all.count)
            pick.note = message_new(
                arena, "Of %zu programs, the one named after the problem was judged.", all.count);
        if (i > 0 && i + 1 == choice.count && !search->policy.counting_chosen)
            pick.remark =
                message_new(arena, "of %s, the last counts; confirm with --attempt last or best",
                            listed(arena, choice, IN_DOWNLOAD));
        if (choice.count < all.count && has_other_home(all, pick.piece))
            pick.remark = message_join(
                arena, pick.remark,
                message_new(arena, "of the hand-ins %s, the one named after the problem was judged",
                            listed(arena, all, IN_DOWNLOAD)));
        add(search, pick);
    }
}

static bool hides_code(const InspectedFile *piece) {
    return piece->flaw && (piece->flaw == FLAW_CLIMBS || piece->kind <= KIND_ARCHIVE ||
                           piece->kind == KIND_HEADER);
}

static int precedence(const InspectedFile *piece) {
    return piece->flaw ? -1 - hides_code(piece) : (int)piece->kind;
}

/* The file that best explains a missing program. A report beside the programs for other problems
 * explains nothing: that student left this problem out. */
static const InspectedFile *culprit(const Search *search, size_t exercise, bool has_sources) {
    const InspectedFile *best = NULL;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const InspectedFile *piece = &search->pieces.items[i];
        const bool bears_on = has_sources && !hides_code(piece)
                                  ? is_for(search, piece, exercise)
                                  : may_be_for(search, piece, exercise);
        if (bears_on && !file_is_source(piece) && (!best || precedence(piece) < precedence(best)))
            best = piece;
    }
    return best;
}

/* A file from a later copy of the program or of its hand-in, which was not judged; or NULL. */
static const InspectedFile *later_copy(const Search *search, const Pick *pick) {
    const InspectedFile *main = pick->piece;
    if (pick->status != STATUS_GRADED || main->file->chosen_for != NO_EXERCISE)
        return NULL;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const InspectedFile *piece = &search->pieces.items[i];
        if (piece->copy > main->copy && is_for(search, piece, pick->exercise) &&
            (streq(piece->plain_name, main->plain_name) ||
             (!piece->hand_in->is_lone_file && piece->hand_in->label.copy)))
            return piece;
    }
    return NULL;
}

static void settle(Search *search, size_t exercise, Choice unplaced, bool has_sources) {
    Arena *arena = search->arena;
    const Choice choice = strongest(search, exercise);
    const InspectedFile *fault = culprit(search, exercise, has_sources);
    /* Judging a program with a part missing would blame its author. */
    const bool lost_source = fault && hides_code(fault) && fault->kind != KIND_ARCHIVE &&
                             fault->flaw != FLAW_SPECIAL && fault->flaw != FLAW_CLIMBS;
    if (choice.count && !lost_source) {
        add_programs(search, choice, exercise);
        Pick *last = &search->picks.items[search->picks.count - 1];
        const InspectedFile *later = later_copy(search, last);
        if (fault && hides_code(fault))
            last->remark = message_join(arena, last->remark, complaint(arena, fault));
        else if (later)
            last->remark = message_join(
                arena, last->remark,
                message_new(arena, "%s was judged, as no program was found in the later %s",
                            last->piece->file->shown, later->file->shown));
    } else if (unplaced.count && !lost_source) {
        add(search, (Pick){.exercise = exercise,
                           .status = STATUS_AMBIGUOUS,
                           .piece = unplaced.items[0],
                           .remark = message_new(
                               arena, "no source is named after this problem, but there is %s",
                               listed(arena, unplaced, IN_DOWNLOAD))});
    } else if (fault) {
        add(search, (Pick){.exercise = exercise,
                           .status = STATUS_UNREADABLE,
                           .piece = fault,
                           .remark = complaint(arena, fault)});
    }
}

/* The programs that name no problem; or, if there is no other source, the sources. */
static Choice unplaced_programs(const Search *search, bool *has_sources) {
    Choice mains = {0}, rest = {0};
    bool placed = false;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const InspectedFile *piece = &search->pieces.items[i];
        if (!file_is_source(piece))
            continue;
        *has_sources = true;
        if (piece->exercise != NO_EXERCISE || search->policy.exercises == 1)
            placed = true;
        else
            ARENA_PUSH(search->arena, piece->outline.has_main ? &mains : &rest, piece);
    }
    return mains.count || placed ? mains : rest;
}

Picks programs_find(Arena *arena, InspectedFiles pieces, const char *shown, Policy policy) {
    Search search = {.arena = arena, .pieces = pieces, .policy = policy};
    find_serving(&search);
    bool has_sources = false;
    const Choice unplaced = unplaced_programs(&search, &has_sources);
    for (size_t exercise = 0; exercise < policy.exercises; exercise++)
        settle(&search, exercise, unplaced, has_sources);
    for (size_t exercise = 0; exercise < policy.exercises && !pieces.count; exercise++)
        add(&search, (Pick){.exercise = exercise,
                            .status = STATUS_UNREADABLE,
                            .remark = message_new(arena, "%s is empty", shown)});
    if (unplaced.count && search.picks.items[0].status == STATUS_GRADED)
        search.picks.items[0].note =
            message_new(arena, "Not judged, as it is named after no problem: %s.",
                        listed(arena, unplaced, IN_HAND_IN));
    return search.picks;
}
