#include "handins/layout/inspected_file.h"

#include "archive/archive.h"
#include "base/file.h"
#include "handins/layout/gather.h"

static void read_content(Arena *arena, const Languages *languages, InspectedFile *piece) {
    AUTO(buf_free) Buf raw = {0}, text = {0};
    Error ignored; /* it becomes this student's flaw */
    if (!file_read(piece->file->path, MOST_HAND_IN_CODE_BYTES, &raw, &ignored)) {
        piece->flaw = FLAW_FORBIDDEN;
        return;
    }
    text_decode(&text, buf_str(&raw));
    piece->hash = hash_bytes(buf_str(&raw));
    if (piece->kind == KIND_SOURCE) {
        piece->kind = kind_of_content(buf_str(&raw), buf_str(&text));
        piece->language = language_of_name(languages, piece->file->name);
    }
    if (piece->kind == KIND_SOURCE || piece->kind == KIND_HEADER)
        piece->outline = outline_of(arena, piece->language, piece->plain_name, buf_str(&text));
}

/* In the name that says whose a hand-in is, `A` or `1` may be part of the student's. */
static size_t topic_of_owner(const IntakeContext *knowledge, const char *stem) {
    const ProblemMatch topic = problem_match(&knowledge->problem_index, str_of(stem));
    if (topic.exercise == NO_EXERCISE)
        return NO_EXERCISE;
    AUTO_FREE char *rest = xasprintf("%.*s_%s", (int)topic.start, stem, stem + topic.end);
    return student_index_match_text(&knowledge->student_index, rest).count ? topic.exercise
                                                                           : NO_EXERCISE;
}

/* The innermost folder of `path` that names a problem. `Lab 1` does not, but `1` does. */
static size_t topic_of_folders(const IntakeContext *knowledge, const char *path) {
    size_t exercise = NO_EXERCISE;
    Str rest = str_of(path), part;
    while (str_next(&rest, '/', &part) && rest.len) {
        AUTO_FREE char *name = xstrndup(part.data, part.len);
        part.len -= archive_ending(name);
        ProblemMatch topic = problem_match(&knowledge->problem_index, part);
        if (topic.start > 0)
            topic = problem_match_by_name(&knowledge->problem_index, part);
        if (topic.exercise != NO_EXERCISE)
            exercise = topic.exercise;
    }
    return exercise;
}

static void find_exercise(const IntakeContext *knowledge, InspectedFile *piece, const char *stem) {
    const HandIn *hand_in = piece->hand_in;
    const Label *label = &hand_in->label;
    size_t *exercise = &piece->exercise;
    *exercise = hand_in->is_lone_file && label->naming == BY_HAND
                    ? topic_of_owner(knowledge, stem)
                    : problem_match(&knowledge->problem_index, str_of(stem)).exercise;
    piece->named_for_it = *exercise != NO_EXERCISE;
    if (*exercise == NO_EXERCISE)
        *exercise = topic_of_folders(knowledge, piece->file->name);
    if (*exercise == NO_EXERCISE && label->naming == BY_HAND)
        *exercise = topic_of_owner(knowledge, label->name);
    if (*exercise == NO_EXERCISE && (label->naming == BY_BLACKBOARD || label->naming == BY_PATTERN))
        *exercise =
            problem_match_by_name(&knowledge->problem_index, str_of(path_base(hand_in->home)))
                .exercise;
    if (*exercise == NO_EXERCISE)
        *exercise = topic_of_folders(knowledge, hand_in->shown);
    if (piece->file->chosen_for != NO_EXERCISE)
        *exercise = piece->file->chosen_for;
}

InspectedFile inspect_file(Arena *arena, const IntakeContext *knowledge, const HandIn *hand_in,
                           const HandInFile *file) {
    InspectedFile piece = {
        .hand_in = hand_in, .file = file, .kind = file->kind, .flaw = file->flaw};
    const char *base = path_base(file->name);
    const size_t stem = stem_length(knowledge->languages, base);
    /* Canvas renames an archive, but not the files in it. */
    const bool dashed = hand_in->label.dashed_copies && base == file->name;
    const size_t plain = stem - copy_suffix((Str){base, stem}, dashed, &piece.copy);
    piece.plain_name = arena_printf(arena, "%.*s%s", (int)((size_t)(base - file->name) + plain),
                                    file->name, base + stem);
    if (!hand_in->is_lone_file && hand_in->label.copy)
        piece.copy = hand_in->label.copy;
    find_exercise(knowledge, &piece, arena_copy(arena, base, plain));
    if (!piece.flaw && (piece.kind == KIND_SOURCE || piece.kind == KIND_HEADER))
        read_content(arena, knowledge->languages, &piece);
    return piece;
}
