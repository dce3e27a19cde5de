#include "markup/html_tokens.h"

#include <ctype.h>
#include <strings.h>

#include "markup/commonmark.h"

enum { LONGEST_REFERENCE = 40 };

static bool is_html_name(const char *name) {
    static const char names[] =
        "a abbr address annotation article audio b big blockquote body br button caption center "
        "cite code col colgroup dd del details div dl dt em figcaption figure font footer form h1 "
        "h2 h3 h4 h5 h6 head header hr html i iframe img ins kbd label li main mark math mi mn mo "
        "mrow msub msup nobr object ol p path pre q s samp script section semantics small span "
        "strike strong style sub summary sup svg table tbody td textarea tfoot th thead title tr "
        "tt u ul var video wbr xml";
    /* Word writes tags such as <o:p>. */
    return str_among(str_of(name), names) || (strchr(name, ':') && !strstr(name, "::"));
}

/* The index of the `>` that ends a tag, or 0. */
static size_t tag_end(Str text) {
    char quote = 0;
    for (size_t i = 1; i < text.len; i++) {
        const char byte = text.data[i];
        if (quote)
            quote = (char)(byte == quote ? 0 : quote);
        else if (byte == '"' || byte == '\'')
            quote = byte;
        else if (byte == '>' || byte == '<')
            return byte == '>' ? i : 0;
    }
    return 0;
}

/* The length of the tag that `text` starts with, or 0 if its `<` is text. */
static size_t read_tag(Str text, HtmlTag *tag) {
    *tag = (HtmlTag){.name = "!"};
    if (str_starts(text, "<!--")) {
        const char *end = str_find(text, "-->");
        return end ? (size_t)(end - text.data) + 3 : text.len;
    }
    const size_t end = tag_end(text);
    if (!end || text.data[1] == '!' || text.data[1] == '?')
        return end ? end + 1 : 0;
    tag->closing = text.data[1] == '/';
    size_t at = 1U + tag->closing, length = 0;
    for (; length + 1 < sizeof tag->name &&
           (isalnum((uint8_t)text.data[at]) || strchr(":-", text.data[at])) && at < end;
         at++)
        tag->name[length++] = (char)tolower((uint8_t)text.data[at]);
    if (!isalpha((uint8_t)tag->name[0]) || (at < end && !strchr(" \t\r\n/", text.data[at])))
        return 0;
    tag->attributes = str_trim(str_slice(text, at, end - at));
    const bool bare = !tag->attributes.len || str_is(tag->attributes, "/");
    const bool quoted = str_find(tag->attributes, "=\"") || str_find(tag->attributes, "='");
    /* In `a<b and c>d`, b is a variable. */
    const bool known =
        is_html_name(tag->name) && (bare || length > 1 || str_find(tag->attributes, "="));
    return known || quoted || (tag->closing && strchr(tag->name, '-')) ? end + 1 : 0;
}

bool html_next(Str *rest, Str *text, HtmlTag *tag) {
    for (size_t at = 0; at < rest->len; at++) {
        const size_t length =
            rest->data[at] == '<' ? read_tag(str_slice(*rest, at, SIZE_MAX), tag) : 0;
        if (length) {
            *text = str_slice(*rest, 0, at);
            tag->source = str_slice(*rest, at, length);
            *rest = str_slice(*rest, at + length, SIZE_MAX);
            return true;
        }
    }
    *text = *rest;
    *rest = str_slice(*rest, rest->len, 0);
    return false;
}

Str html_content(Str *rest, const HtmlTag *opening) {
    const Str whole = *rest;
    Str text;
    HtmlTag tag;
    for (size_t depth = 1; html_next(rest, &text, &tag);) {
        if (streq(tag.name, opening->name))
            depth = tag.closing ? depth - 1 : depth + 1;
        if (!depth)
            return str_slice(whole, 0, (size_t)(text.data - whole.data) + text.len);
    }
    return whole;
}

/* Takes a word, or the text between quotes, off `rest`. */
static Str take_word(Str *rest, const char *stops) {
    const bool quoted = str_starts(*rest, "\"") || str_starts(*rest, "'");
    size_t end = quoted;
    while (end < rest->len &&
           (quoted ? rest->data[end] != rest->data[0]
                   : !is_space(rest->data[end]) && !strchr(stops, rest->data[end])))
        end++;
    const Str word = str_slice(*rest, quoted, end - quoted);
    *rest = str_trim(str_slice(*rest, MAX(end + quoted, 1), SIZE_MAX));
    return word;
}

Str html_attribute(const HtmlTag *tag, const char *name) {
    for (Str rest = tag->attributes; rest.len;) {
        const Str key = take_word(&rest, "=");
        if (!str_starts(rest, "="))
            continue;
        rest = str_trim(str_slice(rest, 1, SIZE_MAX));
        const Str value = take_word(&rest, "");
        if (key.len == strlen(name) && strncasecmp(key.data, name, key.len) == 0)
            return value;
    }
    return STR("");
}

bool html_has_class(const HtmlTag *tag, const char *name) {
    Str rest = html_attribute(tag, "class"), word;
    while (str_next(&rest, ' ', &word))
        if (str_is(word, name))
            return true;
    return false;
}

/* md4c knows every named reference, and decodes those that it need not escape again. */
static void add_reference(Buf *out, Str reference) {
    static const char *const escapes[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
    AUTO(buf_free) Buf html = {0};
    markdown_render(&html, reference);
    const Str paragraph = str_slice(buf_str(&html), strlen("<p>"), html.len - strlen("<p></p>\n"));
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        if (str_starts(paragraph, escapes[i][0])) {
            buf_add_replacing(out, paragraph, escapes[i][0], escapes[i][1]);
            return;
        }
    buf_add(out, paragraph);
}

/* The length of the `&name;` or `&#123;` that `text` starts with, or 0. */
static size_t reference_length(Str text) {
    size_t at = str_starts(text, "&#") ? 2 : 1;
    while (at < MIN(text.len, LONGEST_REFERENCE) && isalnum((uint8_t)text.data[at]))
        at++;
    return at > 2 && at < text.len && text.data[at] == ';' ? at + 1 : 0;
}

void html_add_decoded(Buf *out, Str text) {
    for (size_t at = 0; at < text.len;) {
        const size_t length =
            text.data[at] == '&' ? reference_length(str_slice(text, at, SIZE_MAX)) : 0;
        if (length)
            add_reference(out, str_slice(text, at, length));
        else
            buf_putc(out, text.data[at]);
        at += MAX(length, 1);
    }
}

void html_add_plain(Buf *out, Str html) {
    Str text;
    HtmlTag tag;
    for (bool more = true; more;) {
        more = html_next(&html, &text, &tag);
        html_add_decoded(out, text);
        const bool ends_line =
            more && (streq(tag.name, "br") || (tag.closing && streq(tag.name, "p")));
        if (ends_line && !str_starts(html, "\n"))
            buf_putc(out, '\n');
    }
}

void html_add_escaped(Buf *out, Str html) {
    for (size_t i = 0; i < html.len; i++) {
        const char byte = html.data[i];
        if (byte == '<' || byte == '>' || byte == '"')
            buf_puts(out, byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : "&quot;");
        else
            buf_putc(out, byte);
    }
}
