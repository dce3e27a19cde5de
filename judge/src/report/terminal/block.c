#include "report/terminal/block.h"

#include "base/units.h"

enum { MOST_LINES = 12, CONTEXT_LINES = 3, LONGEST_LINE = 200, BYTES_BEFORE_MARK = 30 };
enum { BRIEF_LINES = 3, BRIEF_WIDTH = 120 };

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

/* How much of a block is shown, and where. */
typedef struct {
    size_t most_lines, lines_before, lines_after, longest_line;
    size_t margin;     /* the columns that are kept for a title beside the text */
    const char *title; /* until it has been printed there */
} BlockLayout;

static void start_line(const Terminal *term, BlockLayout *layout) {
    const char *title = layout->title ?: "";
    const size_t width = text_width(str_of(title));
    term_print(term, STYLE_PLAIN, "  %s%*s", title,
               (int)(layout->margin - MIN(width, layout->margin)), "");
    layout->title = NULL;
}

static void add_shown(Buf *out, Str part, Blanks blanks) {
    AUTO(buf_free) Buf text = {0};
    buf_add(&text, part);
    substitute(&text, disguised, COUNT_OF(disguised));
    if (blanks == BLANKS_VISIBLE)
        substitute(&text, visible, COUNT_OF(visible));
    else
        substitute(&text, plain, COUNT_OF(plain));
    text_add_printable(out, buf_str(&text), ONE_LINE);
}

static void print_line(const Terminal *term, const Block *block, BlockLayout *layout, Str line,
                       bool ended, bool marked) {
    const size_t longest = layout->longest_line, lead = MIN(BYTES_BEFORE_MARK, longest / 3);
    size_t offset = block->marked.offset;
    const bool late = marked && offset > longest - lead;
    if (late)
        offset -= str_take(&line, text_prefix(line, offset - lead).len).len;
    const bool cut = line.len > longest;
    if (block->blanks == BLANKS_PLAIN && line.len && line.data[line.len - 1] == '\r')
        line.len--;
    line = text_prefix(line, longest);
    AUTO(buf_free) Buf text = {0};
    buf_puts(&text, late ? "…" : "");
    add_shown(&text, str_take(&line, text_prefix(line, offset).len), block->blanks);
    const size_t column = text_width(buf_str(&text));
    add_shown(&text, line, block->blanks);
    buf_puts(&text, cut ? "…" : ended && block->blanks == BLANKS_VISIBLE ? "↵" : "");
    start_line(term, layout);
    term_print(term, marked ? block->style : STYLE_DIM, "%s%s", marked ? ">" : "|",
               text.len ? " " : "");
    term_line(term, marked ? block->style : STYLE_PLAIN, "%s", buf_str(&text).data);
    if (marked && block->caret && term->brief) {
        start_line(term, layout);
        term_line(term, block->style, "  %*s^", (int)column, "");
    }
}

static BlockLayout layout_for(const Terminal *term, const char *title) {
    if (!term->brief)
        return (BlockLayout){MOST_LINES, CONTEXT_LINES, CONTEXT_LINES, LONGEST_LINE, 0, NULL};
    const size_t margin =
        MAX(text_width(str_of(TR(term, "Expected output"))), text_width(str_of(title))) + 1;
    const size_t used = margin + sizeof "  > ..", width = MIN(term->width, BRIEF_WIDTH);
    return (BlockLayout){BRIEF_LINES, 1,    0, MAX(width, used + BYTES_BEFORE_MARK) - used,
                         margin,      title};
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
    AUTO_FREE char *heading = xasprintf("%s%s", title, gbk ? " (GBK)" : "");
    BlockLayout layout = layout_for(term, heading);
    if (!layout.title)
        term_line(term, STYLE_PLAIN, "  %s", heading);
    if (!rest.len && !cut) {
        start_line(term, &layout);
        term_line(term, STYLE_DIM, "| %s", TR(term, "(nothing)"));
        return;
    }
    const size_t marked = block->marked.line;
    const char *end = rest.data + rest.len;
    const size_t first =
        marked > layout.most_lines - layout.lines_after ? marked - layout.lines_before : 1;
    const bool windowed = first > 1 || block->starts_inside;
    const size_t last = windowed && marked ? marked + layout.lines_after : layout.most_lines;
    if (windowed) {
        start_line(term, &layout);
        term_line(term, STYLE_DIM, "| …");
    }
    size_t n = 1;
    for (; n <= last && str_next(&rest, '\n', &line); n++)
        if (n >= first)
            print_line(term, block, &layout, line, line.data + line.len < end, n == marked);
    if (rest.len || cut) {
        start_line(term, &layout);
        term_line(term, STYLE_DIM, TR(term, "| … (%s bytes in all)"),
                  format_count(MAX(block->total_bytes, block->text.len)).text);
    } else if (n == marked && term->brief) {
        start_line(term, &layout);
        term_line(term, block->style, "> %s", TR(term, "(nothing)"));
    }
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
