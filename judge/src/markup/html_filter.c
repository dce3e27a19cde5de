#include "markup/html_filter.h"

#include <strings.h>

/* Deeper elements lose their tags, and keep their text. */
enum { MOST_DEPTH = 64 };

typedef enum {
    ELEMENT_PLAIN,
    ELEMENT_EMPTY,  /* has no end tag */
    ELEMENT_UNSEEN, /* dropped with its content */
} ElementKind;

typedef struct {
    const char *name;
    ElementKind kind;
} Element;

/* Any other element loses its tags, and keeps its text. */
static const Element elements[] = {
    {.name = "a"},
    {.name = "b"},
    {.name = "blockquote"},
    {.name = "caption"},
    {.name = "center"},
    {.name = "code"},
    {.name = "dd"},
    {.name = "del"},
    {.name = "div"},
    {.name = "dl"},
    {.name = "dt"},
    {.name = "em"},
    {.name = "h1"},
    {.name = "h2"},
    {.name = "h3"},
    {.name = "h4"},
    {.name = "h5"},
    {.name = "h6"},
    {.name = "i"},
    {.name = "kbd"},
    {.name = "li"},
    {.name = "ol"},
    {.name = "p"},
    {.name = "pre"},
    {.name = "s"},
    {.name = "small"},
    {.name = "strong"},
    {.name = "sub"},
    {.name = "sup"},
    {.name = "table"},
    {.name = "tbody"},
    {.name = "td"},
    {.name = "th"},
    {.name = "thead"},
    {.name = "tr"},
    {.name = "tt"},
    {.name = "u"},
    {.name = "ul"},
    {.name = "var"},
    {"br", ELEMENT_EMPTY},
    {"hr", ELEMENT_EMPTY},
    {"img", ELEMENT_EMPTY},
    {"script", ELEMENT_UNSEEN},
    {"style", ELEMENT_UNSEEN},
    {"title", ELEMENT_UNSEEN},
    {"iframe", ELEMENT_UNSEEN},
    {"xml", ELEMENT_UNSEEN},
};

typedef enum { HREF, SRC, ALT, ALIGN, COLSPAN, ROWSPAN, START, WIDTH, ATTRIBUTE_COUNT } Attribute;

static const char *const attribute_names[ATTRIBUTE_COUNT] = {
    "href", "src", "alt", "align", "colspan", "rowspan", "start", "width"};

typedef struct {
    Str name;
    bool closes;
    Str values[ATTRIBUTE_COUNT];
} Tag;

typedef struct {
    Buf *out;
    Str rest;
    const Element *open[MOST_DEPTH];
    size_t depth;
} Filter;

static bool starts_in_any_case(Str text, const char *prefix) {
    return text.len >= strlen(prefix) && strncasecmp(text.data, prefix, strlen(prefix)) == 0;
}

static bool is_in_any_case(Str text, const char *word) {
    return text.len == strlen(word) && starts_in_any_case(text, word);
}

/* Takes the bytes before the first of `stops`. */
static Str take_until(Str *rest, const char *stops) {
    size_t length = 0;
    while (length < rest->len && !(rest->data[length] && strchr(stops, rest->data[length])))
        length++;
    return str_take(rest, length);
}

static bool take(Str *rest, const char *prefix) {
    const bool found = str_starts(*rest, prefix);
    str_take(rest, found ? strlen(prefix) : 0);
    return found;
}

static void skip_spaces(Str *rest) {
    while (rest->len && is_space(rest->data[0]))
        str_take(rest, 1);
}

static Str take_value(Str *rest) {
    skip_spaces(rest);
    const char *quote = take(rest, "\"") ? "\"" : take(rest, "'") ? "'" : NULL;
    const Str value = take_until(rest, quote ? quote : " \t\r\n>");
    if (quote)
        take(rest, quote);
    return value;
}

/* `rest` starts after the `<`. */
static Tag take_tag(Str *rest) {
    Tag tag = {.closes = take(rest, "/")};
    tag.name = take_until(rest, " \t\r\n/>");
    while (rest->len && !take(rest, ">")) {
        take(rest, "/");
        const Str name = take_until(rest, " \t\r\n/>=");
        skip_spaces(rest);
        const Str value = take(rest, "=") ? take_value(rest) : STR("");
        for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
            if (is_in_any_case(name, attribute_names[i]))
                tag.values[i] = value;
    }
    return tag;
}

/* Entities stay as they are: they can only stand for text. */
static void add_text(Buf *out, Str text) {
    while (text.len) {
        buf_add(out, take_until(&text, "<>\""));
        if (text.len)
            buf_printf(out, "&#%d;", text.data[0]);
        str_take(&text, 1);
    }
}

static bool is_allowed(const Element *element, Attribute attribute, Str value) {
    if (attribute == HREF)
        return streq(element->name, "a") &&
               (starts_in_any_case(value, "http://") || starts_in_any_case(value, "https://") ||
                starts_in_any_case(value, "mailto:"));
    if (attribute == SRC)
        return streq(element->name, "img") && starts_in_any_case(value, "data:image/");
    return value.len > 0;
}

static void open_element(Filter *filter, const Element *element, const Tag *tag) {
    Buf *out = filter->out;
    if (streq(element->name, "img") && !is_allowed(element, SRC, tag->values[SRC])) {
        buf_puts(out, "<span class=\"lost-image\">");
        add_text(out, tag->values[tag->values[ALT].len ? ALT : SRC]);
        buf_puts(out, "</span>");
        return;
    }
    if (element->kind == ELEMENT_PLAIN) {
        if (filter->depth == MOST_DEPTH)
            return;
        filter->open[filter->depth++] = element;
    }
    buf_printf(out, "<%s", element->name);
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        if (is_allowed(element, attribute, tag->values[attribute])) {
            buf_printf(out, " %s=\"", attribute_names[attribute]);
            add_text(out, tag->values[attribute]);
            buf_putc(out, '"');
        }
    buf_puts(out, streq(element->name, "a") ? " rel=\"noreferrer\">" : ">");
}

static void close_down_to(Filter *filter, size_t depth) {
    while (filter->depth > depth)
        buf_printf(filter->out, "</%s>", filter->open[--filter->depth]->name);
}

/* An end tag that matches nothing here would close an element of the page around it. */
static void close_element(Filter *filter, const Element *element) {
    for (size_t depth = filter->depth; depth-- > 0;)
        if (filter->open[depth] == element) {
            close_down_to(filter, depth);
            return;
        }
}

static void skip_content(Str *rest, const Element *element) {
    while (rest->len && !(take(rest, "</") && starts_in_any_case(*rest, element->name))) {
        take(rest, "<");
        take_until(rest, "<");
    }
    take_until(rest, ">");
    take(rest, ">");
}

static void filter_tag(Filter *filter) {
    const Tag tag = take_tag(&filter->rest);
    const Element *element = elements, *end = elements + COUNT_OF(elements);
    while (element < end && !is_in_any_case(tag.name, element->name))
        element++;
    if (element == end)
        return;
    if (tag.closes)
        close_element(filter, element);
    else if (element->kind == ELEMENT_UNSEEN)
        skip_content(&filter->rest, element);
    else
        open_element(filter, element, &tag);
}

/* As in a browser, the `<` of `1<=n` starts no tag. */
static bool starts_tag(Str rest) {
    const int first = rest.len ? rest.data[0] : 0;
    return first == '/' || first == '!' || first == '?' || is_letter(first);
}

void html_filter(Buf *out, Str html) {
    Filter filter = {.out = out, .rest = html};
    Str *rest = &filter.rest;
    for (add_text(out, take_until(rest, "<")); take(rest, "<");
         add_text(out, take_until(rest, "<")))
        if (take(rest, "!--")) {
            const char *end = str_find(*rest, "-->");
            str_take(rest, end ? (size_t)(end - rest->data) + 3 : SIZE_MAX);
        } else if (starts_tag(*rest)) {
            filter_tag(&filter);
        } else {
            add_text(out, STR("<"));
        }
    close_down_to(&filter, 0);
}
