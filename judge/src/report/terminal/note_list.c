#include "report/terminal/note_list.h"

#include "report/outcome.h"
#include "report/terminal/fix_it.h"

Str typed_folder(const Result *result) {
    const char *source = result->source ?: "";
    const char *name = result->files.count ? result->files.items[0].name : source;
    return (Str){source, ends_with(source, name) ? strlen(source) - strlen(name) : 0};
}

bool has_note(const Result *result, const char *kind) {
    for (size_t i = 0; i < result->notes.count; i++)
        if (streq(result->notes.items[i].kind, kind))
            return true;
    return false;
}

/* A note with no line is left out where another says the same with one. */
static bool is_superseded(const Result *result, const Note *note) {
    if (streq(note->kind, "wraps-32-bits"))
        return has_note(result, "signed-overflow");
    return streq(note->kind, "slow") &&
           (has_note(result, "repeated-work") || has_note(result, "too-slow") ||
            has_note(result, "endless-loop") || has_note(result, "end-of-input"));
}

static bool same_sentence(const Note *a, const Note *b) {
    return (a->after && b->after) || (streq(a->text.packed ?: "", b->text.packed ?: "") &&
                                      streq(a->file ?: "", b->file ?: ""));
}

static void print_sentence(const Terminal *term, const Result *result, const Note *note) {
    AUTO(buf_free) Buf text = {0};
    if (note->line) {
        text_add_printable(&text, note->file ? typed_folder(result) : STR(""), ONE_LINE);
        text_add_printable(&text, str_of(note->file ?: result->source), ONE_LINE);
        buf_printf(&text, ":%u: ", note->line);
    }
    message_add(&text, note->text, term->lang);
    term_print(term, STYLE_WARNING, "  * ");
    term_wrap(term, 4, STYLE_PLAIN, buf_str(&text).data);
}

static void print_source_line(const Terminal *term, const Note *note) {
    if (note->before && note->after) {
        print_fix_it(term, note);
    } else if (note->line && note->code) {
        AUTO(buf_free) Buf code = {0};
        buf_add_replacing(&code, str_trim(str_of(note->code)), "\t", " ");
        term_print(term, STYLE_DIM, "    %4u | ", note->line);
        term_line(term, STYLE_PLAIN, "%s", buf_str(&code).data);
    }
}

/* A cause on a line comes before the fix, which may be long. */
static bool comes_first(const Note *note) {
    return note->line && !note->after;
}

void print_notes(const Terminal *term, const Result *result) {
    const Note *notes = result->notes.items;
    const size_t count = result->notes.count;
    bool titled = false;
    for (size_t turn = 0; turn < 2 * count; turn++) {
        const size_t i = turn < count ? turn : turn - count;
        if (comes_first(&notes[i]) != (turn < count))
            continue;
        bool left_out =
            is_superseded(result, &notes[i]) || (term->brief && is_for_instructor(&notes[i]));
        for (size_t k = 0; k < i; k++)
            left_out |= same_sentence(&notes[k], &notes[i]);
        if (left_out)
            continue;
        if (!titled) {
            term_newline(term);
            term_line(term, STYLE_BOLD, "%s", TR(term, "Notes"));
        }
        titled = true;
        print_sentence(term, result, &notes[i]);
        for (size_t k = i; k < result->notes.count; k++)
            if (same_sentence(&notes[k], &notes[i]))
                print_source_line(term, &notes[k]);
    }
}
