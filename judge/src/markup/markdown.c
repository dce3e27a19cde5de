#include "markup/markdown.h"

#include <sodium.h>

#include "base/text.h"
#include "markup/commonmark.h"
#include "markup/formula.h"
#include "markup/html_tokens.h"

/* md4c would read a formula's `*`, `\` and `<` as markup, and its own rule for formulas takes
 * prices for them. So each passes through as one word: this mark, its bytes in hex, and an `x`. */
#define HIDDEN "x0formula0x"

static void hide_formulas(Buf *out, Str markdown) {
    for (Str line = markdown; markdown.len;) {
        const char first = markdown.data[0];
        const TexFormula formula = first == '$' ? formula_in_prose(markdown) : (TexFormula){0};
        /* md4c must see each line of indented code or of a quotation, to take its start off. */
        const bool prefixed =
            str_starts(line, "    ") || str_starts(line, "\t") || str_starts(line, ">");
        if (!formula.length || (prefixed && !formula.display && str_find(formula.tex, "\n"))) {
            buf_add(out, str_take(&markdown, first == '\\' ? 2 : 1));
            line = first == '\n' ? markdown : line;
            continue;
        }
        AUTO(buf_free) Buf typed = {0};
        buf_add(&typed, str_take(&markdown, formula.length));
        if (formula.display && str_starts(line, ">")) /* a quotation's marks are not maths */
            buf_replace(&typed, "\n>", "\n");
        buf_puts(out, HIDDEN);
        for (size_t i = 0; i < typed.len; i++)
            buf_printf(out, "%02x", (uint8_t)typed.data[i]);
        buf_putc(out, 'x');
    }
}

/* In code and in attributes, what looked like a formula is plain text. */
static void restore_formulas(Buf *out, Str html, bool plain, HtmlUse use) {
    for (const char *mark; (mark = str_find(html, HIDDEN));) {
        buf_add(out, str_take(&html, (size_t)(mark - html.data)));
        str_take(&html, strlen(HIDDEN));
        AUTO(buf_free) Buf typed = {0}, shown = {0};
        const size_t most = strspn(html.data, "0123456789abcdef") / 2;
        sodium_hex2bin((uint8_t *)buf_reserve(&typed, most), most, html.data, 2 * most, NULL, NULL,
                       NULL);
        buf_commit(&typed, most);
        str_take(&html, 2 * most + str_starts(str_slice(html, 2 * most, 1), "x"));
        (plain ? buf_add : html_add_decoded)(&shown, buf_str(&typed));
        const bool tagged = !plain && use == HTML_FOR_PAGE;
        buf_puts(out, tagged ? FORMULA_TAG : "");
        buf_replace(&shown, "&", "&amp;");
        html_add_escaped(out, buf_str(&shown));
        buf_puts(out, tagged ? "</span>" : "");
    }
    buf_add(out, html);
}

void markdown_to_html(Buf *out, Str markdown, HtmlUse use) {
    AUTO(buf_free) Buf hidden = {0}, rendered = {0}, filtered = {0}, whole = {0};
    hide_formulas(&hidden, markdown);
    markdown_render(&rendered, buf_str(&hidden));
    html_filter(&filtered, buf_str(&rendered), use);
    Str rest = buf_str(&filtered), text;
    HtmlTag tag;
    for (size_t code = 0; html_next(&rest, &text, &tag);) {
        restore_formulas(&whole, text, code > 0, use);
        restore_formulas(&whole, tag.source, true, use);
        if (str_among(str_of(tag.name), "code pre"))
            code = tag.closing ? code - 1 : code + 1;
    }
    restore_formulas(&whole, text, false, use);
    text_add_repaired(out, buf_str(&whole));
}
