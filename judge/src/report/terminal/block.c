#include "report/terminal/block.h"

#include "base/units.h"

enum { MOST_LINES = 12, CONTEXT_LINES = 3, LONGEST_LINE = 200, BYTES_BEFORE_MARK = 30 };

typedef struct {
    const char *from, *to;
} Substitute;

/* These look like a space or like nothing, and so would hide why two texts differ. */
static const Substitute disguised[] = {
    {"\u00A0", "\\u00A0"}, {"\u200B", "\\u200B"}, {"\u3000", "\\u3000"}, {"\uFEFF", "\\uFEFF"}};
static const Substitute visible[] = {{" ", "·"}, {"\t", "→"}, {"\r", "␍"}};
static const Substitute plain[] = {{"\t", "    "}};

static void substitute(Buf *text, const Substitute *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        buf_replace(text, rows[i].from, rows[i].to);
}

static void print_line(const Terminal *term, const Block *block, Str line, bool ended,
                       bool marked) {
    const bool late = marked && block->marked.offset > LONGEST_LINE - BYTES_BEFORE_MARK;
    if (late)
        str_take(&line, text_prefix(line, block->marked.offset - BYTES_BEFORE_MARK).len);
    const bool cut = line.len > LONGEST_LINE;
    if (block->blanks == BLANKS_PLAIN && line.len && line.data[line.len - 1] == '\r')
        line.len--;
    AUTO(buf_free) Buf text = {0};
    buf_puts(&text, late ? "…" : "");
    buf_add(&text, text_prefix(line, LONGEST_LINE));
    substitute(&text, disguised, COUNT_OF(disguised));
    if (block->blanks == BLANKS_VISIBLE)
        substitute(&text, visible, COUNT_OF(visible));
    else
        substitute(&text, plain, COUNT_OF(plain));
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, buf_str(&text), ONE_LINE);
    buf_puts(&safe, cut ? "…" : ended && block->blanks == BLANKS_VISIBLE ? "↵" : "");
    term_print(term, marked ? block->style : STYLE_DIM, "  %s%s", marked ? ">" : "|",
               safe.len ? " " : "");
    term_line(term, marked ? block->style : STYLE_PLAIN, "%s", buf_str(&safe).data);
}

/* An excerpt may end inside a character. */
static bool read_as_gbk(Str text, bool cut, Buf *out) {
    return !text_is_utf8(text) &&
           (text_convert(out, text, "GBK", "UTF-8") ||
            (cut && text_convert(out, str_slice(text, 0, text.len - 1), "GBK", "UTF-8")));
}

void block_print(const Terminal *term, const char *title, const Block *block) {
    const bool cut = block->total_bytes > block->text.len;
    AUTO(buf_free) Buf decoded = {0};
    const bool gbk = read_as_gbk(block->text, cut, &decoded);
    Str rest = gbk ? buf_str(&decoded) : block->text, line;
    term_line(term, STYLE_PLAIN, "  %s%s", title, gbk ? " (GBK)" : "");
    if (!rest.len && !cut) {
        term_line(term, STYLE_DIM, "  | %s", TR(term, "(nothing)"));
        return;
    }
    const size_t marked = block->marked.line;
    const char *end = rest.data + rest.len;
    const size_t first = marked > MOST_LINES - CONTEXT_LINES ? marked - CONTEXT_LINES : 1;
    const bool windowed = first > 1 || block->starts_inside;
    const size_t last = windowed && marked ? marked + CONTEXT_LINES : MOST_LINES;
    if (windowed)
        term_line(term, STYLE_DIM, "  | …");
    for (size_t n = 1; n <= last && str_next(&rest, '\n', &line); n++)
        if (n >= first)
            print_line(term, block, line, line.data + line.len < end, n == marked);
    if (rest.len || cut)
        term_line(term, STYLE_DIM, TR(term, "  | … (%s bytes in all)"),
                  format_count(MAX(block->total_bytes, block->text.len)).text);
}

void print_block(const Terminal *term, const char *title, Str text, uint64_t total_bytes) {
    block_print(term, title, &(Block){.text = text, .total_bytes = total_bytes});
}

TextPosition first_difference(Str a, Str b, Blanks blanks) {
    for (size_t line = 1; a.len || b.len; line++) {
        Str left = {0}, right = {0};
        const bool both = a.len && b.len;
        str_next(&a, '\n', &left);
        str_next(&b, '\n', &right);
        if (blanks == BLANKS_PLAIN ? str_equal(str_trim(left), str_trim(right))
                                   : both && str_equal(left, right))
            continue;
        size_t offset = 0;
        while (offset < MIN(left.len, right.len) && left.data[offset] == right.data[offset])
            offset++;
        return (TextPosition){line, offset};
    }
    return (TextPosition){0};
}
