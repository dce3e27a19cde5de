#include "markup/markdown_writer.h"

#include <ctype.h>

enum { LONGEST_TAG = 200 };

static char last_byte(const Prose *prose) {
    return (char)(prose->out->len ? prose->out->data[prose->out->len - 1] : '\n');
}

static bool is_word_byte(char byte) {
    return isalnum((uint8_t)byte);
}

static void add_emphasis(Prose *prose, unsigned style) {
    buf_puts(prose->out, style & STYLE_BOLD ? "**" : "");
    buf_puts(prose->out, style & STYLE_ITALIC ? "*" : "");
}

/* Markdown reads `*` between punctuation and a letter as plain text, so a space keeps them apart.
 */
static void close_style(Prose *prose, char next) {
    if (prose->opened & STYLE_CODE)
        buf_putc(prose->out, '`');
    if (prose->opened & ~(unsigned)STYLE_CODE && !is_word_byte(last_byte(prose)) &&
        !ispunct((uint8_t)next))
        prose->gap = MAX(prose->gap, GAP_SPACE);
    add_emphasis(prose, prose->opened);
    prose->opened = 0;
}

static void open_style(Prose *prose, char next) {
    const bool on_punctuation = !is_word_byte(next) || prose->style & STYLE_CODE;
    const char before = last_byte(prose);
    if (prose->style & ~(unsigned)STYLE_CODE && !is_space(before) &&
        (on_punctuation || before == '*'))
        buf_putc(prose->out, ' ');
    add_emphasis(prose, prose->style);
    if (prose->style & STYLE_CODE)
        buf_putc(prose->out, '`');
    prose->opened = prose->style;
}

static void pay_gap(Prose *prose) {
    static const char *const gaps[] = {"", " ", "  \n", "\n", "\n\n"};
    const Gap gap = prose->cells ? MIN(prose->gap, GAP_SPACE) : prose->gap;
    if (prose->out->len && (gap > GAP_SPACE || !is_space(last_byte(prose))))
        buf_puts(prose->out, gaps[gap]);
    if (gap > GAP_SPACE) {
        const unsigned depth = MIN(prose->lists, MOST_LIST_DEPTH);
        buf_printf(prose->out, "%*s", (int)(depth - (depth && prose->marker)) * 3, "");
    }
    if (prose->marker && !prose->cells)
        buf_puts(prose->out, prose->marker);
    prose->marker = NULL;
    prose->gap = GAP_NONE;
}

/* Writes all that is owed before a visible byte. True if that byte starts a line. */
static bool settle(Prose *prose, char next) {
    if (prose->opened != prose->style || prose->gap > GAP_SPACE)
        close_style(prose, next);
    const bool starts_line = !prose->cells && (prose->gap > GAP_SPACE || !prose->out->len);
    pay_gap(prose);
    if (prose->opened != prose->style)
        open_style(prose, next);
    return starts_line;
}

static bool needs_escape(const Prose *prose, Str text, bool starts_line) {
    const char byte = text.data[0], next = (char)(text.len > 1 ? text.data[1] : 0);
    if (byte == '|')
        return prose->cells;
    if (prose->opened & STYLE_CODE)
        return false;
    switch (byte) {
    case '*':
    case '`':
    case '~':
        return true;
    case '_':
        return !is_word_byte(last_byte(prose)) || !is_word_byte(next);
    case '\\':
        return !is_word_byte(next);
    case '<':
        return next != '=' && next != ' ' && str_find(str_slice(text, 0, LONGEST_TAG), ">");
    case '&':
        return isalpha((uint8_t)next) || next == '#';
    case ']':
        return next == '(' || next == ':';
    default:
        return starts_line && strchr("#>-+=", byte);
    }
}

void prose_text(Prose *prose, Str text) {
    for (size_t i = 0; i < text.len; i++) {
        const char byte = text.data[i];
        const bool no_break_space = str_is(str_slice(text, i, 2), "\u00A0");
        if ((uint8_t)byte <= ' ' || no_break_space) {
            prose_gap(prose, GAP_SPACE);
            i += no_break_space;
            continue;
        }
        const bool starts_line = settle(prose, byte);
        if (needs_escape(prose, str_slice(text, i, SIZE_MAX), starts_line))
            buf_putc(prose->out, '\\');
        buf_putc(prose->out, (char)(byte == '`' && prose->opened & STYLE_CODE ? '\'' : byte));
    }
}

void prose_markup(Prose *prose, Str markdown) {
    if (!markdown.len)
        return;
    settle(prose, markdown.data[0]);
    buf_add(prose->out, markdown);
}

void prose_block(Prose *prose, Str markdown) {
    const unsigned style = prose->style, lists = prose->lists;
    prose->style = prose->lists = 0;
    prose_gap(prose, GAP_PARAGRAPH);
    prose_markup(prose, str_trim(markdown));
    prose_gap(prose, GAP_PARAGRAPH);
    prose->style = style;
    prose->lists = lists;
}

void prose_math(Prose *prose, Str tex, bool display) {
    tex = str_trim(tex);
    if (!tex.len)
        return;
    const Str fence = display ? STR("$$") : STR("$");
    prose_markup(prose, fence);
    for (size_t i = 0; i < tex.len; i++) {
        if (tex.data[i] == '|' && prose->cells)
            buf_puts(prose->out, "\\vert ");
        else if (!is_space(tex.data[i]))
            buf_putc(prose->out, tex.data[i]);
        else if (last_byte(prose) != ' ')
            buf_putc(prose->out, ' ');
    }
    buf_add(prose->out, fence);
}

void prose_end_link(Prose *prose, Str target) {
    buf_puts(prose->out, "](");
    for (size_t i = 0; i < target.len; i++) {
        const uint8_t byte = (uint8_t)target.data[i];
        if (byte <= ' ' || strchr("()<>\\", byte))
            buf_printf(prose->out, "%%%02X", byte);
        else
            buf_putc(prose->out, (char)byte);
    }
    buf_putc(prose->out, ')');
}

void prose_image(Prose *prose, Str source, Str description) {
    const unsigned style = prose->style;
    prose->style = 0;
    prose_markup(prose, STR("!["));
    for (size_t i = 0; i < description.len; i++)
        if ((uint8_t)description.data[i] >= ' ' && !strchr("[]\\`|", description.data[i]))
            buf_putc(prose->out, description.data[i]);
    prose_end_link(prose, str_trim(source));
    prose->style = style;
}

static size_t longest_backtick_run(Str text) {
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.len; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    return longest;
}

void prose_code_block(Prose *prose, Str code) {
    if (prose->cells) {
        prose_text(prose, code);
        return;
    }
    while (code.len && is_space(code.data[code.len - 1]))
        code.len--;
    while (str_starts(code, "\n") || str_starts(code, "\r"))
        code = str_slice(code, 1, SIZE_MAX);
    const size_t length = MAX(3, longest_backtick_run(code) + 1);
    AUTO(buf_free) Buf fence = {0}, block = {0};
    while (fence.len < length)
        buf_putc(&fence, '`');
    buf_printf(&block, "%s\n", buf_str(&fence).data);
    buf_add_replacing(&block, code, "\r\n", "\n");
    buf_printf(&block, "%s%s", code.len ? "\n" : "", buf_str(&fence).data);
    prose_block(prose, buf_str(&block));
}

void prose_gap(Prose *prose, Gap gap) {
    /* An item that has no text yet stays as tight as its list. */
    if (!prose->marker || !prose->lists)
        prose->gap = MAX(prose->gap, gap);
}

void prose_heading(Prose *prose, bool major) {
    prose_gap(prose, GAP_PARAGRAPH);
    prose->marker = major ? "## " : "### ";
}

void prose_open_list(Prose *prose, bool numbered) {
    prose_gap(prose, prose->lists ? GAP_ITEM : GAP_PARAGRAPH);
    if (prose->lists < MOST_LIST_DEPTH)
        prose->numbered[prose->lists] = numbered;
    prose->lists++;
}

void prose_item(Prose *prose) {
    const unsigned depth = MIN(prose->lists, MOST_LIST_DEPTH);
    prose_gap(prose, GAP_ITEM);
    prose->marker = depth && prose->numbered[depth - 1] ? "1. " : "- ";
}

void prose_close_list(Prose *prose) {
    prose->lists -= prose->lists > 0;
    prose->marker = NULL;
    prose_gap(prose, prose->lists ? GAP_ITEM : GAP_PARAGRAPH);
}

void prose_open_table(Prose *prose) {
    if (!prose->tables++)
        prose->rows = 0;
    prose_gap(prose, GAP_PARAGRAPH);
}

void prose_cell(Prose *prose) {
    if (prose->tables != 1) {
        prose_gap(prose, GAP_SPACE);
        return;
    }
    close_style(prose, '|');
    prose->marker = NULL;
    prose->gap = prose->cells ? GAP_SPACE : prose->rows ? GAP_ITEM : GAP_PARAGRAPH;
    pay_gap(prose);
    buf_puts(prose->out, "| ");
    prose->cells++;
}

void prose_end_row(Prose *prose) {
    if (prose->tables != 1 || !prose->cells)
        return;
    close_style(prose, '|');
    buf_puts(prose->out, last_byte(prose) == ' ' ? "|" : " |");
    for (unsigned i = 0; !prose->rows && i < prose->cells; i++)
        buf_puts(prose->out, i ? "---|" : "\n|---|");
    prose->rows++;
    prose->cells = 0;
    prose->gap = GAP_PARAGRAPH;
}

void prose_close_table(Prose *prose) {
    prose_end_row(prose);
    prose->tables -= prose->tables > 0;
    prose_gap(prose, GAP_PARAGRAPH);
}

void prose_finish(Prose *prose) {
    prose->tables = 1;
    prose_end_row(prose);
    close_style(prose, ' ');
    if (last_byte(prose) != '\n')
        buf_putc(prose->out, '\n');
}
