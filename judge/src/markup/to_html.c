#include "markup/to_html.h"

#include "base/text.h"
#include "markup/html_filter.h"
#include "markup/markdown.h"

/* The TeX that constraints are written in. Any other command shows as it was typed. */
static const struct {
    const char *command, *text;
} tex_commands[] = {
    {"le", "≤"},       {"leq", "≤"},    {"leqslant", "≤"}, {"ge", "≥"},    {"geq", "≥"},
    {"geqslant", "≥"}, {"lt", "&lt;"},  {"gt", "&gt;"},    {"ne", "≠"},    {"neq", "≠"},
    {"times", "×"},    {"cdot", "·"},   {"div", "÷"},      {"pm", "±"},    {"sim", "∼"},
    {"dots", "…"},     {"ldots", "…"},  {"cdots", "⋯"},    {"sum", "∑"},   {"prod", "∏"},
    {"in", "∈"},       {"to", "→"},     {"infty", "∞"},    {"pi", "π"},    {"oplus", "⊕"},
    {"lfloor", "⌊"},   {"rfloor", "⌋"}, {"lceil", "⌈"},    {"rceil", "⌉"}, {"equiv", "≡"},
    {"max", "max"},    {"min", "min"},  {"log", "log"},    {"gcd", "gcd"}, {"bmod", "mod"},
    {"left", ""},      {"right", ""},   {"text", ""},      {"texttt", ""}, {"mathrm", ""},
    {"%", "%"},        {"{", "{"},      {"}", "}"},        {"_", "_"},     {",", ""},
    {" ", " "},
};

/* Groups nested deeper show as they were typed. */
enum { MOST_TEX_DEPTH = 16 };

static void add_tex_item(Buf *out, Str *rest, unsigned depth);

static void add_tex_items(Buf *out, Str *rest, unsigned depth) {
    while (rest->len && (depth == 0 || rest->data[0] != '}'))
        add_tex_item(out, rest, depth + 1);
    str_take(rest, 1);
}

static void add_tex_argument(Buf *out, Str *rest, unsigned depth, const char *before,
                             const char *after) {
    buf_puts(out, before);
    add_tex_item(out, rest, depth + 1);
    buf_puts(out, after);
}

static void add_tex_command(Buf *out, Str *rest, unsigned depth) {
    size_t length = 0;
    while (length < rest->len && is_letter(rest->data[length]))
        length++;
    const Str name = str_take(rest, MAX(length, 1));
    for (size_t i = 0; i < COUNT_OF(tex_commands); i++)
        if (str_is(name, tex_commands[i].command)) {
            buf_puts(out, tex_commands[i].text);
            return;
        }
    if (str_is(name, "frac") || str_is(name, "dfrac")) {
        add_tex_argument(out, rest, depth, "<sup>", "</sup>⁄");
        add_tex_argument(out, rest, depth, "<sub>", "</sub>");
    } else if (str_is(name, "sqrt")) {
        add_tex_argument(out, rest, depth, "√(", ")");
    } else {
        buf_putc(out, '\\');
        buf_add(out, name);
        if (str_starts(*rest, "{"))
            add_tex_argument(out, rest, depth, "{", "}");
    }
}

/* One byte, command or {group} of TeX that is already escaped as HTML. */
static void add_tex_item(Buf *out, Str *rest, unsigned depth) {
    const Str first = str_take(rest, 1);
    switch (first.len && depth < MOST_TEX_DEPTH ? first.data[0] : 0) {
    case '\\':
        return add_tex_command(out, rest, depth);
    case '{':
        return add_tex_items(out, rest, depth);
    case '^':
        return add_tex_argument(out, rest, depth, "<sup>", "</sup>");
    case '_':
        return add_tex_argument(out, rest, depth, "<sub>", "</sub>");
    default:
        buf_add(out, first);
        while (rest->len && ((uint8_t)rest->data[0] & 0xC0) == 0x80)
            buf_add(out, str_take(rest, 1));
    }
}

/* md4c leaves each formula in an element of its own. */
static void add_with_formulas(Buf *out, Str html) {
    for (const char *start; (start = str_find(html, "<x-equation"));) {
        buf_add(out, str_take(&html, (size_t)(start - html.data)));
        Str tag;
        str_next(&html, '>', &tag);
        const char *end = str_find(html, "</x-equation>");
        Str formula = str_take(&html, end ? (size_t)(end - html.data) : 0);
        buf_puts(out, "<var>");
        add_tex_items(out, &formula, 0);
        buf_puts(out, "</var>");
        if (!end)
            break;
    }
    buf_add(out, html);
}

void statement_to_html(Buf *out, Str markdown) {
    AUTO(buf_free) Buf rendered = {0}, typeset = {0}, filtered = {0};
    markdown_render(&rendered, markdown, MARKDOWN_KEEP_HTML);
    add_with_formulas(&typeset, buf_str(&rendered));
    html_filter(&filtered, buf_str(&typeset));
    text_add_repaired(out, buf_str(&filtered));
}
