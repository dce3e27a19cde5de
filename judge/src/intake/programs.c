#include "intake/programs.h"

#include "base/path.h"

enum { MOST_COMPARED = 100, MOST_LISTED = 5 };

typedef VEC(const Piece *) Choice;

typedef struct {
    Arena *arena;
    Pieces pieces;
    Policy policy;
    Index included; /* base names that some piece includes */
    Picks picks;
} Search;

Phrase phrase_join(Arena *arena, Phrase first, Phrase second) {
    if (!first.en || !second.en)
        return first.en ? first : second;
    return (Phrase){arena_printf(arena, "%s; %s", first.en, second.en),
                    arena_printf(arena, "%s；%s", first.zh, second.zh)};
}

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

static Phrase complaint(Arena *arena, const Piece *piece) {
    const Phrase what = piece->flaw ? flaw_phrase(piece->flaw) : kind_phrase(piece->kind);
    return (Phrase){arena_printf(arena, "%s %s", piece->file->shown, what.en),
                    arena_printf(arena, "%s %s", piece->file->shown, what.zh)};
}

static bool is_for(const Search *search, const Piece *piece, size_t exercise) {
    return search->policy.exercises == 1 || piece->exercise == exercise;
}

static bool may_be_for(const Search *search, const Piece *piece, size_t exercise) {
    return is_for(search, piece, exercise) || piece->exercise == NO_EXERCISE;
}

static bool is_included(const Search *search, const Piece *piece) {
    return index_find(search->included, path_base(piece->plain_name)).count > 0;
}

/* How strong a claim a source has to be the program; 0 for none. One without `main` is the last
 * resort: a problem may supply that, and else the compiler says what is wrong. */
static int claim(const Search *search, const Piece *piece) {
    if (!piece_is_source(piece))
        return 0;
    const int by_content = piece->has_main ? 3 : is_included(search, piece) ? 1 : 2;
    return by_content + (piece->file->chosen_for != NO_EXERCISE ? 3 : 0);
}

static bool are_kin(const Piece *a, const Piece *b) {
    return a->language == b->language || (a->language->c_family && b->language->c_family);
}

/* A `main` in one language says nothing against a program in another. */
static void add_other_languages(const Search *search, size_t exercise, Choice *choice) {
    const Piece *first = choice->items[0];
    for (size_t i = 0; i < search->pieces.count && first->file->chosen_for == NO_EXERCISE; i++) {
        const Piece *piece = &search->pieces.items[i];
        if (piece_is_source(piece) && is_for(search, piece, exercise) && !are_kin(piece, first) &&
            claim(search, piece) < claim(search, first))
            ARENA_PUSH(search->arena, choice, piece);
    }
}

static Choice strongest(const Search *search, size_t exercise) {
    Choice choice = {0};
    int best = 1;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const Piece *piece = &search->pieces.items[i];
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

/* The engine sees to it that a source which is included is not also compiled alone. */
static bool builds_with(const Search *search, const Piece *main, const Piece *piece) {
    return piece_is_source(piece) && !piece->has_main && are_kin(main, piece) &&
           !streq(piece->plain_name, main->plain_name) &&
           (main->has_main || !main->language->c_family || is_included(search, piece));
}

/* Of a source that came twice, only the later copy is built: both would define the same names. */
static void drop_repeated_sources(Pick *pick) {
    size_t kept = 0;
    for (size_t i = 0; i < pick->others.count; i++) {
        const Piece *piece = pick->others.items[i];
        size_t at = 0;
        while (at < MIN(kept, MOST_COMPARED) &&
               !streq(pick->others.items[at]->plain_name, piece->plain_name) &&
               !hash_equal(pick->others.items[at]->hash, piece->hash))
            at++;
        if (at == MIN(kept, MOST_COMPARED))
            pick->others.items[kept++] = piece;
        else if (piece->copy > pick->others.items[at]->copy)
            pick->others.items[at] = piece;
    }
    pick->others.count = kept;
}

static Pick program_of(const Search *search, const Piece *main, size_t exercise) {
    Pick pick = {.exercise = exercise, .status = STATUS_GRADED, .piece = main};
    for (size_t i = 0; i < search->pieces.count; i++) {
        const Piece *piece = &search->pieces.items[i];
        if (piece == main || !streq(piece->hand_in->home, main->hand_in->home))
            continue;
        if (builds_with(search, main, piece) && may_be_for(search, piece, exercise))
            ARENA_PUSH(search->arena, &pick.others, piece);
        else if (piece->kind == KIND_HEADER && !piece->flaw && search->included.count)
            ARENA_PUSH(search->arena, &pick.headers, piece);
    }
    drop_repeated_sources(&pick);
    return pick;
}

static Hash content_of(const Pick *pick) {
    Hasher hasher;
    hasher_start(&hasher, "program");
    hasher_text(&hasher, pick->piece->language->name);
    hasher_hash(&hasher, pick->piece->hash);
    for (size_t i = 0; i < pick->others.count; i++)
        hasher_hash(&hasher, pick->others.items[i]->hash);
    for (size_t i = 0; i < pick->headers.count; i++)
        hasher_hash(&hasher, pick->headers.items[i]->hash);
    return hasher_finish(&hasher);
}

static int compare_copies(const void *left, const void *right) {
    const Piece *a = *(const Piece *const *)left, *b = *(const Piece *const *)right;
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
        const Piece *piece = choice.items[i], *before = choice.items[i - 1];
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
static bool has_other_home(Choice choice, const Piece *piece) {
    for (size_t i = 0; i < choice.count; i++)
        if (!streq(choice.items[i]->hand_in->home, piece->hand_in->home))
            return true;
    return false;
}

static void add(Search *search, Pick pick) {
    ARENA_PUSH(search->arena, &search->picks, pick);
}

static void add_programs(Search *search, Choice all, size_t exercise) {
    Arena *arena = search->arena;
    all = distinct(search, all, exercise);
    const Choice choice = are_copies(all) ? all : named(search, all, exercise);
    if (!are_copies(choice)) {
        add(search, (Pick){.exercise = exercise,
                           .status = STATUS_AMBIGUOUS,
                           .piece = choice.items[0],
                           .remark = PHRASE(arena, "several sources could be the program: %s",
                                            "有多个源文件都可能是所交的程序：%s",
                                            listed(arena, choice, IN_DOWNLOAD))});
        return;
    }
    for (size_t i = 0; i < choice.count; i++) {
        Pick pick = program_of(search, choice.items[i], exercise);
        if (choice.count < all.count)
            pick.note =
                PHRASE(arena, "Of %zu programs, the one named after the problem was judged.",
                       "共有 %zu 个程序，评测的是以题目命名的那一个。", all.count);
        if (i > 0 && i + 1 == choice.count && !search->policy.counting_chosen)
            pick.remark =
                PHRASE(arena, "of %s, the last counts; confirm with --attempt last or best",
                       "%s 之中以最后一个为准；请用 --attempt last 或 best 确认",
                       listed(arena, choice, IN_DOWNLOAD));
        if (choice.count < all.count && has_other_home(all, pick.piece))
            pick.remark = phrase_join(
                arena, pick.remark,
                PHRASE(arena, "of the hand-ins %s, the one named after the problem was judged",
                       "%s 是不同的提交，评测的是以题目命名的那一个",
                       listed(arena, all, IN_DOWNLOAD)));
        add(search, pick);
    }
}

static bool hides_code(const Piece *piece) {
    return piece->flaw && (piece->flaw == FLAW_CLIMBS || piece->kind <= KIND_ARCHIVE ||
                           piece->kind == KIND_HEADER);
}

static int precedence(const Piece *piece) {
    return piece->flaw ? -1 - hides_code(piece) : (int)piece->kind;
}

/* The file that best explains a missing program. A report beside the programs for other problems
 * explains nothing: that student left this problem out. */
static const Piece *culprit(const Search *search, size_t exercise, bool has_sources) {
    const Piece *best = NULL;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const Piece *piece = &search->pieces.items[i];
        const bool bears_on = has_sources && !hides_code(piece)
                                  ? is_for(search, piece, exercise)
                                  : may_be_for(search, piece, exercise);
        if (bears_on && !piece_is_source(piece) && (!best || precedence(piece) < precedence(best)))
            best = piece;
    }
    return best;
}

/* A file from a later copy of the program or of its hand-in, which was not judged; or NULL. */
static const Piece *later_copy(const Search *search, const Pick *pick) {
    const Piece *main = pick->piece;
    if (pick->status != STATUS_GRADED || main->file->chosen_for != NO_EXERCISE)
        return NULL;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const Piece *piece = &search->pieces.items[i];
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
    const Piece *fault = culprit(search, exercise, has_sources);
    /* Judging a program with a part missing would blame its author. */
    const bool lost_source = fault && hides_code(fault) && fault->kind != KIND_ARCHIVE &&
                             fault->flaw != FLAW_SPECIAL && fault->flaw != FLAW_CLIMBS;
    if (choice.count && !lost_source) {
        add_programs(search, choice, exercise);
        Pick *last = &search->picks.items[search->picks.count - 1];
        const Piece *later = later_copy(search, last);
        if (fault && hides_code(fault))
            last->remark = phrase_join(arena, last->remark, complaint(arena, fault));
        else if (later)
            last->remark =
                phrase_join(arena, last->remark,
                            PHRASE(arena, "%s was judged, as no program was found in the later %s",
                                   "评测的是 %s，因为较晚的 %s 中没有找到程序",
                                   last->piece->file->shown, later->file->shown));
    } else if (unplaced.count && !lost_source) {
        add(search,
            (Pick){.exercise = exercise,
                   .status = STATUS_AMBIGUOUS,
                   .piece = unplaced.items[0],
                   .remark = PHRASE(arena, "no source is named after this problem, but there is %s",
                                    "没有以本题命名的源文件，但有 %s",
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
        const Piece *piece = &search->pieces.items[i];
        if (!piece_is_source(piece))
            continue;
        *has_sources = true;
        if (piece->exercise != NO_EXERCISE || search->policy.exercises == 1)
            placed = true;
        else
            ARENA_PUSH(search->arena, piece->has_main ? &mains : &rest, piece);
    }
    return mains.count || placed ? mains : rest;
}

Picks programs_find(Arena *arena, Pieces pieces, const char *shown, Policy policy) {
    Search search = {.arena = arena, .pieces = pieces, .policy = policy};
    for (size_t i = 0; i < pieces.count; i++)
        for (size_t k = 0; k < pieces.items[i].includes.count; k++)
            ARENA_PUSH(arena, &search.included, (Entry){.key = pieces.items[i].includes.items[k]});
    index_sort(&search.included);
    bool has_sources = false;
    const Choice unplaced = unplaced_programs(&search, &has_sources);
    for (size_t exercise = 0; exercise < policy.exercises; exercise++)
        settle(&search, exercise, unplaced, has_sources);
    for (size_t exercise = 0; exercise < policy.exercises && !pieces.count; exercise++)
        add(&search, (Pick){.exercise = exercise,
                            .status = STATUS_UNREADABLE,
                            .remark = PHRASE(arena, "%s is empty", "%s 是空的", shown)});
    if (unplaced.count && search.picks.items[0].status == STATUS_GRADED)
        search.picks.items[0].note =
            PHRASE(arena, "Not judged, as it is named after no problem: %s.",
                   "未以题目命名，因此没有评测：%s。", listed(arena, unplaced, IN_HAND_IN));
    return search.picks;
}
