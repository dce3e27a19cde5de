/* HTML statements to Markdown. */
#include <ctype.h>

#include "markup/formula.h"
#include "markup/html_tokens.h"
#include "markup/markdown_writer.h"

typedef struct {
    MarkdownWriter writer;
    Str rest;
    bool keeps_lines; /* the text has no tags, so its line ends are all the layout there is */
    Buf link;         /* the target of the open link */
} HtmlReader;

static void add_text(HtmlReader *reader, Str html) {
    AUTO(buf_free) Buf decoded = {0};
    html_add_decoded(&decoded, html);
    MarkdownWriter *writer = &reader->writer;
    for (Str text = buf_str(&decoded); text.len;) {
        const TexFormula formula =
            !(writer->style & STYLE_CODE) ? formula_in_prose(text) : (TexFormula){0};
        size_t length = formula.length;
        if (length) {
            writer_math(writer, formula.tex, formula.display);
        } else if (text.data[0] == '\n' && reader->keeps_lines) {
            writer_gap(writer, writer->gap >= SPACING_LINE ? SPACING_PARAGRAPH : SPACING_LINE);
            length = 1;
        } else {
            length = 1 + strcspn(text.data + 1, "$\\\n");
            writer_text(writer, str_slice(text, 0, length));
        }
        text = str_slice(text, length, SIZE_MAX);
    }
}

/* The text of the first element of that name or class. */
static void add_part(Buf *out, Str html, const char *name) {
    Str text;
    HtmlTag tag;
    while (html_next(&html, &text, &tag))
        if (!tag.closing && (streq(tag.name, name) || html_has_class(&tag, name))) {
            html_add_plain(out, html_content(&html, &tag));
            return;
        }
}

/* Whether a visible character starts here. */
static bool shows(const char *at) {
    const bool continues = ((uint8_t)*at & 0xC0) == 0x80;
    return !continues && !is_space(*at) && !starts_with(at, "\u200B") && !starts_with(at, "\u00A0");
}

/* KaTeX writes a formula three times: as MathML, as TeX, and drawn. Editors strip the MathML tags,
 * which joins the first two; the TeX then starts after as many characters as are drawn. */
static void add_katex(MarkdownWriter *writer, Str html) {
    AUTO(buf_free) Buf tex = {0}, drawn = {0};
    add_part(&tex, html, "annotation");
    if (!tex.len) {
        add_part(&tex, html, "katex-mathml");
        add_part(&drawn, html, "katex-html");
    }
    size_t skipped = 0, start = 0;
    for (size_t i = 0; i < drawn.len; i++)
        skipped += shows(drawn.data + i);
    for (; start < tex.len && (skipped || !shows(tex.data + start)); start++)
        skipped -= shows(tex.data + start);
    /* A `<` in the TeX, which an editor took for a tag, leaves only the drawn form whole. */
    if (start < tex.len && !str_find(buf_str(&tex), "=\"\""))
        writer_math(writer, str_slice(buf_str(&tex), start, SIZE_MAX), false);
    else
        writer_text(writer, buf_str(&drawn));
}

static void add_markdown(MarkdownWriter *writer, Str html) {
    AUTO(buf_free) Buf markdown = {0};
    html_add_decoded(&markdown, html);
    writer_block(writer, buf_str(&markdown));
}

typedef void TagHandler(HtmlReader *reader, const HtmlTag *tag, unsigned detail);

static void on_gap(HtmlReader *reader, const HtmlTag *tag, unsigned gap) {
    (void)tag;
    const bool second_break = gap == SPACING_LINE && reader->writer.gap == SPACING_LINE;
    writer_gap(&reader->writer, second_break ? SPACING_PARAGRAPH : (Spacing)gap);
}

static void on_style(HtmlReader *reader, const HtmlTag *tag, unsigned style) {
    reader->writer.style =
        tag->closing ? reader->writer.style & ~style : reader->writer.style | style;
}

static void on_heading(HtmlReader *reader, const HtmlTag *tag, unsigned major) {
    if (tag->closing) {
        reader->writer.marker = NULL;
        writer_gap(&reader->writer, SPACING_PARAGRAPH);
    } else {
        writer_heading(&reader->writer, major);
    }
}

static void on_list(HtmlReader *reader, const HtmlTag *tag, unsigned numbered) {
    if (tag->closing)
        writer_close_list(&reader->writer);
    else
        writer_open_list(&reader->writer, numbered);
}

static void on_link(HtmlReader *reader, const HtmlTag *tag, unsigned detail) {
    (void)detail;
    if (reader->link.len)
        writer_end_link(&reader->writer, buf_str(&reader->link));
    buf_truncate(&reader->link, 0);
    const Str target = html_attribute(tag, "href");
    if (str_starts(target, "http") || str_starts(target, "file:")) {
        html_add_decoded(&reader->link, target);
        writer_markup(&reader->writer, STR("["));
    }
}

static void on_image(HtmlReader *reader, const HtmlTag *tag, unsigned detail) {
    (void)detail;
    AUTO(buf_free) Buf source = {0};
    html_add_decoded(&source, html_attribute(tag, "src"));
    if (source.len)
        writer_image(&reader->writer, buf_str(&source), html_attribute(tag, "alt"));
}

/* `10<sup>9</sup>` reads as 10^9, and `a<sub>i+1</sub>` as a_(i+1). */
static void on_script_position(HtmlReader *reader, const HtmlTag *tag, unsigned sign) {
    if (tag->closing)
        return;
    AUTO(buf_free) Buf plain = {0};
    html_add_plain(&plain, html_content(&reader->rest, tag));
    const Str text = str_trim(buf_str(&plain));
    bool simple = true;
    for (size_t i = text.len && text.data[0] == '-'; i < text.len; i++)
        simple &= isalnum((uint8_t)text.data[i]) != 0;
    AUTO_FREE char *written =
        xasprintf(simple ? "%c%.*s" : "%c(%.*s)", (char)sign, (int)text.len, text.data);
    writer_text(&reader->writer, text.len ? str_of(written) : STR(""));
}

static void on_preformatted(HtmlReader *reader, const HtmlTag *tag, unsigned detail) {
    (void)detail;
    AUTO(buf_free) Buf code = {0};
    if (!tag->closing)
        html_add_plain(&code, html_content(&reader->rest, tag));
    if (str_trim(buf_str(&code)).len)
        writer_code_block(&reader->writer, buf_str(&code));
}

static void on_invisible(HtmlReader *reader, const HtmlTag *tag, unsigned detail) {
    (void)detail;
    const Str content = tag->closing ? STR("") : html_content(&reader->rest, tag);
    /* MathJax keeps its TeX in scripts. */
    if (str_starts(html_attribute(tag, "type"), "math/tex"))
        writer_math(&reader->writer, content, false);
}

static const struct {
    const char *names;
    TagHandler *handle;
    unsigned detail;
} handlers[] = {
    {"p div center blockquote section hr dt", on_gap, SPACING_PARAGRAPH},
    {"dd br", on_gap, SPACING_LINE},
    {"b strong", on_style, STYLE_BOLD},
    {"i em", on_style, STYLE_ITALIC},
    {"code tt", on_style, STYLE_CODE},
    {"h1 h2", on_heading, true},
    {"h3 h4 h5 h6", on_heading, false},
    {"ul", on_list, false},
    {"ol", on_list, true},
    {"a", on_link, 0},
    {"img", on_image, 0},
    {"sup", on_script_position, '^'},
    {"sub", on_script_position, '_'},
    {"pre", on_preformatted, 0},
    {"script style head xml", on_invisible, 0},
};

/* Tags that are one step of the writer each; NULL does nothing. */
static const struct {
    const char *name;
    void (*open)(MarkdownWriter *), (*close)(MarkdownWriter *);
} steps[] = {
    {"li", writer_item, NULL},
    {"table", writer_open_table, writer_close_table},
    {"tr", writer_end_row, writer_end_row},
    {"td", writer_cell, NULL},
    {"th", writer_cell, NULL},
};

static void add_tag(HtmlReader *reader, const HtmlTag *tag) {
    /* HUSTOJ draws the text of an element of class `md` as Markdown. */
    if (html_has_class(tag, "md") || html_has_class(tag, "katex")) {
        const Str content = html_content(&reader->rest, tag);
        (html_has_class(tag, "md") ? add_markdown : add_katex)(&reader->writer, content);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (str_among(str_of(tag->name), handlers[i].names))
            handlers[i].handle(reader, tag, handlers[i].detail);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        void (*step)(MarkdownWriter *) = tag->closing ? steps[i].close : steps[i].open;
        if (step && streq(tag->name, steps[i].name))
            step(&reader->writer);
    }
}

void markdown_from_html(Buf *out, Str html) {
    AUTO(buf_free) Buf whole = {0}, markdown = {0};
    buf_add_replacing(&whole, html, "[md]", "<div class=\"md\">");
    buf_replace(&whole, "[/md]", "</div>");
    HtmlReader reader = {.writer = {.out = &markdown}, .rest = buf_str(&whole)};
    Str text;
    HtmlTag tag;
    while (html_next(&reader.rest, &text, &tag)) {
        add_text(&reader, text);
        add_tag(&reader, &tag);
    }
    reader.keeps_lines = text.len == whole.len;
    add_text(&reader, text);
    on_link(&reader, &(HtmlTag){.closing = true}, 0);
    writer_finish(&reader.writer);
    buf_free(&reader.link);
    buf_add(out, buf_str(&markdown));
}
