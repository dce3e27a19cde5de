#include "handins/programs/inspected_file.h"

#include "archive/archive.h"
#include "base/file.h"
#include "handins/layout/gather.h"

static void read_content(Arena *arena, const Languages *languages, InspectedFile *file) {
    AUTO(buf_free) Buf raw = {0}, text = {0};
    Error ignored; /* it becomes this student's flaw */
    if (!file_read(file->entry->path, MOST_HAND_IN_CODE_BYTES, &raw, &ignored)) {
        file->flaw = FLAW_FORBIDDEN;
        return;
    }
    text_decode(&text, buf_str(&raw));
    file->hash = hash_bytes(buf_str(&raw));
    if (file->kind == KIND_SOURCE) {
        file->kind = kind_of_content(buf_str(&raw), buf_str(&text));
        file->language = language_of_name(languages, file->entry->name);
    }
    if (file->kind == KIND_SOURCE || file->kind == KIND_HEADER)
        file->outline = outline_of(arena, file->language, file->plain_name, buf_str(&text));
}

/* In the name that says whose a hand-in is, `A` or `1` may be part of the student's. */
static size_t problem_in_owners_name(const ClassContext *context, const char *stem) {
    const ProblemMatch problem = problem_match(&context->problems, str_of(stem));
    if (problem.exercise == NO_EXERCISE)
        return NO_EXERCISE;
    AUTO_FREE char *rest = xasprintf("%.*s_%s", (int)problem.start, stem, stem + problem.end);
    return student_index_match_text(&context->students, rest).count ? problem.exercise
                                                                    : NO_EXERCISE;
}

/* The innermost folder of `path` that names a problem. `Lab 1` does not, but `1` does. */
static size_t problem_in_folders(const ClassContext *context, const char *path) {
    size_t exercise = NO_EXERCISE;
    Str rest = str_of(path), part;
    while (str_next(&rest, '/', &part) && rest.len) {
        AUTO_FREE char *name = xstrndup(part.data, part.len);
        part.len -= archive_ending(name);
        ProblemMatch problem = problem_match(&context->problems, part);
        if (problem.start > 0)
            problem = problem_match_by_name(&context->problems, part);
        if (problem.exercise != NO_EXERCISE)
            exercise = problem.exercise;
    }
    return exercise;
}

static void find_exercise(const ClassContext *context, InspectedFile *file, const char *stem) {
    const HandIn *hand_in = file->hand_in;
    const Label *label = &hand_in->label;
    size_t *exercise = &file->exercise;
    *exercise = hand_in->is_lone_file && label->naming == BY_HAND
                    ? problem_in_owners_name(context, stem)
                    : problem_match(&context->problems, str_of(stem)).exercise;
    file->named_for_it = *exercise != NO_EXERCISE;
    if (*exercise == NO_EXERCISE)
        *exercise = problem_in_folders(context, file->entry->name);
    if (*exercise == NO_EXERCISE && label->naming == BY_HAND)
        *exercise = problem_in_owners_name(context, label->name);
    if (*exercise == NO_EXERCISE && (label->naming == BY_BLACKBOARD || label->naming == BY_PATTERN))
        *exercise =
            problem_match_by_name(&context->problems, str_of(path_base(hand_in->home))).exercise;
    if (*exercise == NO_EXERCISE)
        *exercise = problem_in_folders(context, hand_in->shown);
    if (file->entry->chosen_for != NO_EXERCISE)
        *exercise = file->entry->chosen_for;
}

InspectedFile inspect_file(Arena *arena, const ClassContext *context, const HandIn *hand_in,
                           const HandInFile *entry) {
    InspectedFile file = {
        .hand_in = hand_in, .entry = entry, .kind = entry->kind, .flaw = entry->flaw};
    const char *base = path_base(entry->name);
    const size_t stem = stem_length(context->languages, base);
    /* Canvas renames an archive, but not the files in it. */
    const bool dashed = hand_in->label.dashed_copies && base == entry->name;
    const size_t plain = stem - copy_suffix((Str){base, stem}, dashed, &file.copy);
    file.plain_name = arena_printf(arena, "%.*s%s", (int)((size_t)(base - entry->name) + plain),
                                   entry->name, base + stem);
    if (!hand_in->is_lone_file && hand_in->label.copy)
        file.copy = hand_in->label.copy;
    find_exercise(context, &file, arena_copy(arena, base, plain));
    if (!file.flaw && (file.kind == KIND_SOURCE || file.kind == KIND_HEADER))
        read_content(arena, context->languages, &file);
    return file;
}

Message describe_fault(Arena *arena, const InspectedFile *file) {
    const Message what = file->flaw ? flaw_message(file->flaw) : kind_message(file->kind);
    return message_new(arena, "%s %p", file->entry->shown, &what);
}
