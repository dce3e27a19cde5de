#include "markup/markdown_writer.h"

#include <ctype.h>

enum { LONGEST_TAG = 200 };

static char last_byte(const MarkdownWriter *writer) {
    return (char)(writer->out->len ? writer->out->data[writer->out->len - 1] : '\n');
}

static bool is_word_byte(char byte) {
    return isalnum((uint8_t)byte);
}

static void add_emphasis(MarkdownWriter *writer, unsigned style) {
    buf_puts(writer->out, style & STYLE_BOLD ? "**" : "");
    buf_puts(writer->out, style & STYLE_ITALIC ? "*" : "");
}

/* Markdown reads `*` between punctuation and a letter as plain text, so a space goes between. */
static void close_style(MarkdownWriter *writer, char next) {
    if (writer->opened & STYLE_CODE)
        buf_putc(writer->out, '`');
    if (writer->opened & ~(unsigned)STYLE_CODE && !is_word_byte(last_byte(writer)) &&
        !ispunct((uint8_t)next))
        writer->gap = MAX(writer->gap, SPACING_SPACE);
    add_emphasis(writer, writer->opened);
    writer->opened = 0;
}

static void open_style(MarkdownWriter *writer, char next) {
    const bool on_punctuation = !is_word_byte(next) || writer->style & STYLE_CODE;
    const char before = last_byte(writer);
    if (writer->style & ~(unsigned)STYLE_CODE && !is_space(before) &&
        (on_punctuation || before == '*'))
        buf_putc(writer->out, ' ');
    add_emphasis(writer, writer->style);
    if (writer->style & STYLE_CODE)
        buf_putc(writer->out, '`');
    writer->opened = writer->style;
}

static void write_gap(MarkdownWriter *writer) {
    static const char *const gaps[] = {"", " ", "  \n", "\n", "\n\n"};
    const Spacing gap = writer->cells ? MIN(writer->gap, SPACING_SPACE) : writer->gap;
    if (writer->out->len && (gap > SPACING_SPACE || !is_space(last_byte(writer))))
        buf_puts(writer->out, gaps[gap]);
    if (gap > SPACING_SPACE) {
        const unsigned depth = MIN(writer->lists, MOST_LIST_DEPTH);
        buf_printf(writer->out, "%*s", (int)(depth - (depth && writer->marker)) * 3, "");
    }
    if (writer->marker && !writer->cells)
        buf_puts(writer->out, writer->marker);
    writer->marker = NULL;
    writer->gap = SPACING_NONE;
}

/* Writes all that is pending before a visible byte. True if that byte starts a line. */
static bool write_pending(MarkdownWriter *writer, char next) {
    if (writer->opened != writer->style || writer->gap > SPACING_SPACE)
        close_style(writer, next);
    const bool starts_line = !writer->cells && (writer->gap > SPACING_SPACE || !writer->out->len);
    write_gap(writer);
    if (writer->opened != writer->style)
        open_style(writer, next);
    return starts_line;
}

static bool needs_escape(const MarkdownWriter *writer, Str text, bool starts_line) {
    const char byte = text.data[0], next = (char)(text.len > 1 ? text.data[1] : 0);
    if (byte == '|')
        return writer->cells;
    if (writer->opened & STYLE_CODE)
        return false;
    switch (byte) {
    case '*':
    case '`':
    case '~':
        return true;
    case '_':
        return !is_word_byte(last_byte(writer)) || !is_word_byte(next);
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

void writer_text(MarkdownWriter *writer, Str text) {
    for (size_t i = 0; i < text.len; i++) {
        const char byte = text.data[i];
        const bool no_break_space = str_is(str_slice(text, i, 2), "\u00A0");
        if ((uint8_t)byte <= ' ' || no_break_space) {
            writer_gap(writer, SPACING_SPACE);
            i += no_break_space;
            continue;
        }
        const bool starts_line = write_pending(writer, byte);
        if (needs_escape(writer, str_slice(text, i, SIZE_MAX), starts_line))
            buf_putc(writer->out, '\\');
        buf_putc(writer->out, (char)(byte == '`' && writer->opened & STYLE_CODE ? '\'' : byte));
    }
}

void writer_markup(MarkdownWriter *writer, Str markdown) {
    if (!markdown.len)
        return;
    write_pending(writer, markdown.data[0]);
    buf_add(writer->out, markdown);
}

void writer_block(MarkdownWriter *writer, Str markdown) {
    const unsigned style = writer->style, lists = writer->lists;
    writer->style = writer->lists = 0;
    writer_gap(writer, SPACING_PARAGRAPH);
    writer_markup(writer, str_trim(markdown));
    writer_gap(writer, SPACING_PARAGRAPH);
    writer->style = style;
    writer->lists = lists;
}

void writer_math(MarkdownWriter *writer, Str tex, bool display) {
    tex = str_trim(tex);
    if (!tex.len)
        return;
    const Str fence = display ? STR("$$") : STR("$");
    writer_markup(writer, fence);
    for (size_t i = 0; i < tex.len; i++) {
        if (tex.data[i] == '|' && writer->cells)
            buf_puts(writer->out, "\\vert ");
        else if (!is_space(tex.data[i]))
            buf_putc(writer->out, tex.data[i]);
        else if (last_byte(writer) != ' ')
            buf_putc(writer->out, ' ');
    }
    buf_add(writer->out, fence);
}

void writer_end_link(MarkdownWriter *writer, Str target) {
    buf_puts(writer->out, "](");
    for (size_t i = 0; i < target.len; i++) {
        const uint8_t byte = (uint8_t)target.data[i];
        if (byte <= ' ' || strchr("()<>\\", byte))
            buf_printf(writer->out, "%%%02X", byte);
        else
            buf_putc(writer->out, (char)byte);
    }
    buf_putc(writer->out, ')');
}

void writer_image(MarkdownWriter *writer, Str source, Str description) {
    const unsigned style = writer->style;
    writer->style = 0;
    writer_markup(writer, STR("!["));
    for (size_t i = 0; i < description.len; i++)
        if ((uint8_t)description.data[i] >= ' ' && !strchr("[]\\`|", description.data[i]))
            buf_putc(writer->out, description.data[i]);
    writer_end_link(writer, str_trim(source));
    writer->style = style;
}

static size_t longest_backtick_run(Str text) {
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.len; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    return longest;
}

void writer_code_block(MarkdownWriter *writer, Str code) {
    if (writer->cells) {
        writer_text(writer, code);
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
    writer_block(writer, buf_str(&block));
}

void writer_gap(MarkdownWriter *writer, Spacing gap) {
    /* An item that has no text yet stays as tight as its list. */
    if (!writer->marker || !writer->lists)
        writer->gap = MAX(writer->gap, gap);
}

void writer_heading(MarkdownWriter *writer, bool major) {
    writer_gap(writer, SPACING_PARAGRAPH);
    writer->marker = major ? "## " : "### ";
}

void writer_open_list(MarkdownWriter *writer, bool numbered) {
    writer_gap(writer, writer->lists ? SPACING_ITEM : SPACING_PARAGRAPH);
    if (writer->lists < MOST_LIST_DEPTH)
        writer->numbered[writer->lists] = numbered;
    writer->lists++;
}

void writer_item(MarkdownWriter *writer) {
    const unsigned depth = MIN(writer->lists, MOST_LIST_DEPTH);
    writer_gap(writer, SPACING_ITEM);
    writer->marker = depth && writer->numbered[depth - 1] ? "1. " : "- ";
}

void writer_close_list(MarkdownWriter *writer) {
    writer->lists -= writer->lists > 0;
    writer->marker = NULL;
    writer_gap(writer, writer->lists ? SPACING_ITEM : SPACING_PARAGRAPH);
}

void writer_open_table(MarkdownWriter *writer) {
    if (!writer->tables++)
        writer->rows = 0;
    writer_gap(writer, SPACING_PARAGRAPH);
}

void writer_cell(MarkdownWriter *writer) {
    if (writer->tables != 1) {
        writer_gap(writer, SPACING_SPACE);
        return;
    }
    close_style(writer, '|');
    writer->marker = NULL;
    writer->gap = writer->cells ? SPACING_SPACE : writer->rows ? SPACING_ITEM : SPACING_PARAGRAPH;
    write_gap(writer);
    buf_puts(writer->out, "| ");
    writer->cells++;
}

void writer_end_row(MarkdownWriter *writer) {
    if (writer->tables != 1 || !writer->cells)
        return;
    close_style(writer, '|');
    buf_puts(writer->out, last_byte(writer) == ' ' ? "|" : " |");
    for (unsigned i = 0; !writer->rows && i < writer->cells; i++)
        buf_puts(writer->out, i ? "---|" : "\n|---|");
    writer->rows++;
    writer->cells = 0;
    writer->gap = SPACING_PARAGRAPH;
}

void writer_close_table(MarkdownWriter *writer) {
    writer_end_row(writer);
    writer->tables -= writer->tables > 0;
    writer_gap(writer, SPACING_PARAGRAPH);
}

void writer_finish(MarkdownWriter *writer) {
    writer->tables = 1;
    writer_end_row(writer);
    close_style(writer, ' ');
    if (last_byte(writer) != '\n')
        buf_putc(writer->out, '\n');
}
