#include "report/terminal/fix_it.h"

#include "report/fix_span.h"

/* Gives its width. */
static size_t print_code(const Terminal *term, Style style, Str code) {
    AUTO(buf_free) Buf spaced = {0}, printable = {0};
    buf_add_replacing(&spaced, code, "\t", "    ");
    text_add_printable(&printable, buf_str(&spaced), ONE_LINE);
    if (printable.len)
        term_print(term, style, "%s", printable.data);
    return text_width(buf_str(&printable));
}

void print_fix_it(const Terminal *term, const Note *note) {
    const FixSpan span = fix_span(note);
    term_print(term, STYLE_DIM, "    %4u | ", note->line);
    const size_t column = print_code(term, STYLE_PLAIN, span.start);
    const size_t width = print_code(term, STYLE_BAD, span.removed);
    print_code(term, STYLE_PLAIN, span.rest);
    term_newline(term);

    AUTO(buf_free) Buf mark = {0};
    for (size_t i = 0; i < MAX(width, 1); i++)
        buf_putc(&mark, i ? '~' : '^');
    term_print(term, STYLE_DIM, "         | %*s", (int)column, "");
    term_line(term, STYLE_GOOD, "%s", mark.data);

    term_print(term, STYLE_DIM, "         | ");
    if (str_trim(str_of(note->after)).len) {
        print_code(term, STYLE_PLAIN, span.start);
        print_code(term, STYLE_GOOD, span.added);
        print_code(term, STYLE_PLAIN, span.rest);
    } else {
        term_print(term, STYLE_GOOD, "%s", TR(term, "(remove this line)"));
    }
    term_newline(term);
}
