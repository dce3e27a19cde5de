/* Statements: Markdown, TeX and the HTML filter. */
#include <assert.h>

#include "base/text.h"
#include "markup/html_filter.h"
#include "markup/markdown.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* In what the filter writes, every `<` starts a tag and every `"` bounds a value. */
static void check_safe(Str html) {
    static const char *const forbidden[] = {"<script", "<style", "<iframe",
                                            "<svg",    "<!",     "</section"};
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        assert(!str_find(html, forbidden[i]));
    bool in_tag = false, in_value = false;
    for (size_t i = 0; i < html.len; i++) {
        const Str rest = str_slice(html, i, SIZE_MAX);
        if (html.data[i] == '<' || html.data[i] == '>') {
            assert(!in_value && in_tag == (html.data[i] == '>'));
            in_tag = !in_tag;
        }
        in_value ^= html.data[i] == '"';
        if (!in_tag || in_value)
            continue;
        assert(!str_starts(rest, " on") && !str_starts(rest, " style"));
        assert(!str_starts(rest, " src=\"") || (rest.data[6] | 32) == 'd');
        assert(!str_starts(rest, " href=\"") || strchr("hHmM", rest.data[7]));
    }
    assert(!in_tag && !in_value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Str text = {(const char *)data, size};
    AUTO(buf_free) Buf filtered = {0}, statement = {0};
    html_filter(&filtered, text, HTML_FOR_PAGE);
    check_safe(buf_str(&filtered));
    markdown_to_html(&statement, text, HTML_FOR_PAGE);
    check_safe(buf_str(&statement));
    assert(text_is_utf8(buf_str(&statement)));
    return 0;
}
