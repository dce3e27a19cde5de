#include "fix/fix_notes.h"

#include "fix/c/outline.h"

static Str without_line_end(Str line) {
    return str_slice(line, 0, line.len - (line.len && line.data[line.len - 1] == '\r'));
}

static const char *repaired(Arena *arena, Str text) {
    Buf out = {0};
    text_add_repaired(&out, without_line_end(text));
    return arena_take(arena, buf_take(&out));
}

/* The edit that touches a line of the base, or NULL. */
static const Edit *edit_on(const SourceVariant *variant, Str line) {
    AllEdits all;
    variant_list(variant, &all);
    for (size_t i = 0; i < all.count * EDIT_PARTS; i++) {
        const Edit *edit = all.items[i / EDIT_PARTS];
        const Str old = edit->splices[i % EDIT_PARTS].old;
        if (old.data && old.data <= line.data + line.len && old.data + old.len >= line.data)
            return edit;
    }
    return NULL;
}

static Message change_of(Arena *arena, const Edit *edit, EditKind kind) {
    const char *name = edit_traits(edit ? edit->kind : kind)->name;
    if (!edit || !strstr(name, "%s"))
        return (Message){name};
    Str text = str_of(edit->splices[0].text);
    while (edit->kind == EDIT_JUMP && text.len && !is_letter(text.data[0]))
        str_take(&text, 1);
    if (edit->kind == EDIT_JUMP)
        text.len = strcspn(text.data, " ;");
    const Message parts[] = {message_of_text(arena, str_copy(arena, text).data),
                             message_of_text(arena, str_copy(arena, edit->splices[0].old).data)};
    return message_of_parts(arena, name, parts, edit->kind == EDIT_JUMP ? 1 : 2);
}

static bool starts_loop(const Lexeme *at) {
    return code_matches(at, "for`while (") && at[1].closer;
}

/* Says where a change is, if that is the head of a loop or an `if` in C or C++. */
static Message with_place(Arena *arena, const Code *code, unsigned line, Message change) {
    const Lexeme *end = code->first, *outer_end = code->first;
    while (end->file == code->files)
        end++;
    for (const Lexeme *at = code->first; at < end && at->line <= line; at++) {
        if (at->line == line && str_is(at->text, "if"))
            return message_new(arena, "%p, in an `if`", &change);
        if (!starts_loop(at))
            continue;
        const TokenRange rest = {at + 1, statement_end((TokenRange){at, end})};
        if (at->line == line)
            return at < outer_end ? message_new(arena, "%p, in the inner loop", &change)
                   : range_has(rest, "for while")
                       ? message_new(arena, "%p, in the outer loop", &change)
                       : message_new(arena, "%p, in a loop", &change);
        outer_end = MAX(outer_end, rest.end);
    }
    return change;
}

static Message sentence(Arena *arena, size_t lines, size_t tests) {
    if (tests == 1)
        return lines == 1
                   ? MSG("With this change it passes the test.")
                   : message_new(arena, "With changes to %zu lines it passes the test.", lines);
    return lines == 1 ? message_new(arena, "With this change it passes all %zu tests.", tests)
                      : message_new(arena, "With changes to %zu lines it passes all %zu tests.",
                                    lines, tests);
}

void fix_add_notes(Diagnosis *diagnosis, const Fix *fix) {
    Result *result = diagnosis->result;
    Arena *arena = &result->arena;
    const size_t first = result->notes.count;
    const char *quotes = NULL;
    for (size_t i = 0; i < fix->variant.count; i++)
        quotes = quotes ?: fix->variant.edits[i]->quotes;
    Str own = diagnosis->code.files->text, base = fix->base, changed = fix->text, before, middle;
    for (unsigned line = 1; str_next(&own, '\n', &before); line++) {
        Str after = STR("");
        str_next(&base, '\n', &middle);
        str_next(&changed, '\n', &after);
        if (str_equal(without_line_end(before), without_line_end(after)))
            continue;
        const Edit *edit = edit_on(&fix->variant, middle);
        Message change = change_of(arena, edit, fix->widened);
        if (edit && edit_traits(edit->kind)->tier == TIER_TOKENS && edit->kind != EDIT_MOVE &&
            edit->kind != EDIT_REPEAT)
            change = with_place(arena, &diagnosis->code, line, change);
        ARENA_PUSH(arena, &result->notes,
                   (Note){.kind = "fix",
                          .file = diagnosis->job->submission.others.count
                                      ? diagnosis->code.files->name
                                      : NULL,
                          .line = line,
                          .code = repaired(arena, str_trim(before)),
                          .test = arena_strdup(arena, quotes),
                          .before = repaired(arena, before),
                          .after = repaired(arena, after),
                          .change = change});
    }
    for (size_t i = first; i < result->notes.count; i++)
        result->notes.items[i].text =
            sentence(arena, result->notes.count - first, result->problem->tests.count);
}
