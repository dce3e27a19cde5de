#include "markup/html_filter.h"

#include <strings.h>

#include "markup/html_tokens.h"

/* Deeper elements lose their tags, and keep their text. */
enum { MOST_DEPTH = 64, MOST_BYTES_OF_NAMES = 1024 };

/* Any other element loses its tags, and keeps its text. */
static const char kept_elements[] =
    "a b blockquote br caption center code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img kbd li ol"
    " p pre s small strong sub sup table tbody td th thead tr tt u ul var";
static const char empty_elements[] = "br hr img";
static const char unseen_elements[] = "script style title iframe xml";
static const char often_left_open[] =
    "br hr img wbr p li dd dt td th tr table tbody thead center div";

typedef struct {
    Buf *out;
    HtmlUse use;
    HtmlTag open[MOST_DEPTH];
    size_t depth;
} Filter;

static bool starts_in_any_case(Str text, const char *prefix) {
    return text.len >= strlen(prefix) && strncasecmp(text.data, prefix, strlen(prefix)) == 0;
}

static void add_attribute(Buf *out, const HtmlTag *tag, const char *name) {
    const Str value = html_attribute(tag, name);
    if (!value.len)
        return;
    buf_printf(out, " %s=\"", name);
    html_add_escaped(out, value);
    buf_putc(out, '"');
}

static void open_element(Filter *filter, const HtmlTag *tag) {
    static const char *const harmless[] = {"alt", "align", "colspan", "rowspan", "start", "width"};
    Buf *out = filter->out;
    const bool image = streq(tag->name, "img"), link = streq(tag->name, "a");
    const Str target = html_attribute(tag, image ? "src" : "href");
    if (image && filter->use == HTML_FOR_PAGE && !starts_in_any_case(target, "data:image/")) {
        const Str description = html_attribute(tag, "alt");
        buf_puts(out, "<span class=\"lost-image\">");
        html_add_escaped(out, description.len ? description : target);
        buf_puts(out, "</span>");
        return;
    }
    if (!str_among(str_of(tag->name), empty_elements)) {
        if (filter->depth == MOST_DEPTH)
            return;
        filter->open[filter->depth++] = *tag;
    }
    buf_printf(out, "<%s", tag->name);
    if (image)
        add_attribute(out, tag, "src");
    if (link && (starts_in_any_case(target, "http://") || starts_in_any_case(target, "https://") ||
                 starts_in_any_case(target, "mailto:")))
        add_attribute(out, tag, "href");
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        add_attribute(out, tag, harmless[i]);
    buf_puts(out, link ? " rel=\"noreferrer\">" : ">");
}

static void close_down_to(Filter *filter, size_t depth) {
    while (filter->depth > depth)
        buf_printf(filter->out, "</%s>", filter->open[--filter->depth].name);
}

/* An end tag that matches nothing here would close an element of the page around it. */
static void close_element(Filter *filter, const HtmlTag *tag) {
    for (size_t depth = filter->depth; depth-- > 0;)
        if (streq(filter->open[depth].name, tag->name)) {
            close_down_to(filter, depth);
            return;
        }
}

/* A single letter keeps its case, so that `vector<P>` is no paragraph. */
static Str name_of(const HtmlTag *tag) {
    const bool letter = is_letter(tag->name[0]) && !tag->name[1];
    return letter ? str_slice(tag->source, 1U + tag->closing, 1) : str_of(tag->name);
}

/* Appends the names of the end tags, each once, with spaces between. */
static void list_end_tags(Buf *names, Str html) {
    Str text;
    HtmlTag tag;
    while (names->len < MOST_BYTES_OF_NAMES && html_next(&html, &text, &tag))
        if (tag.closing && !str_among(name_of(&tag), buf_str(names).data)) {
            buf_add(names, name_of(&tag));
            buf_putc(names, ' ');
        }
}

/* The `<a> <b>` of an input format is never closed. */
static bool is_placeholder(const HtmlTag *tag, const char *end_tags) {
    return !tag->closing && !tag->attributes.len && !streq(tag->name, "!") &&
           !str_among(name_of(tag), often_left_open) && !str_among(name_of(tag), end_tags);
}

void html_filter(Buf *out, Str html, HtmlUse use) {
    AUTO(buf_free) Buf end_tags = {0};
    list_end_tags(&end_tags, html);
    Filter filter = {.out = out, .use = use};
    Str text;
    HtmlTag tag;
    while (html_next(&html, &text, &tag)) {
        html_add_escaped(out, text);
        if (is_placeholder(&tag, buf_str(&end_tags).data))
            html_add_escaped(out, tag.source);
        else if (tag.closing)
            close_element(&filter, &tag);
        else if (str_among(str_of(tag.name), unseen_elements))
            html_content(&html, &tag);
        else if (str_among(str_of(tag.name), kept_elements))
            open_element(&filter, &tag);
    }
    html_add_escaped(out, text);
    close_down_to(&filter, 0);
}
