#include "report/html/html.h"

#include <math.h>
#include <sodium.h>

#include "base/embed.h"

EMBED(common_style, "report/html/embedded/common.css")

static bool is_plain(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        const uint8_t byte = (uint8_t)text.data[i];
        if ((byte < ' ' && byte != '\n' && byte != '\t') || byte > '~')
            return false;
    }
    return true;
}

static void add_escaped(Buf *out, Str text) {
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    AUTO(buf_free) Buf printable = {0};
    if (!is_plain(text)) {
        text_add_printable(&printable, text, KEEP_LINES);
        text = buf_str(&printable);
    }
    for (size_t i = 0; i < text.len; i++) {
        const uint8_t byte = (uint8_t)text.data[i];
        if (byte < COUNT_OF(entities) && entities[byte])
            buf_puts(out, entities[byte]);
        else
            buf_putc(out, text.data[i]);
    }
}

/* Appends the next argument. `at` follows a `%`; gives the conversion's last letter. */
static const char *add_argument(Buf *out, const char *at, va_list *arguments) {
    if (*at == 's')
        add_escaped(out, str_of(va_arg(*arguments, const char *)));
    else if (*at == 'g')
        buf_printf(out, "%.12g", round(va_arg(*arguments, double) * 100) / 100);
    else if (*at == 'u')
        buf_printf(out, "%u", va_arg(*arguments, unsigned));
    else if (*at == 'z' && *++at == 'u')
        buf_printf(out, "%zu", va_arg(*arguments, size_t));
    else
        abort(); /* a mistake in the code: translations never come here */
    return at;
}

static void put_and_free(const Html *html, Buf *markup) {
    fwrite_unlocked(buf_str(markup).data, 1, markup->len, html->out);
    buf_free(markup);
}

void html_text(const Html *html, Str text) {
    Buf markup = {0};
    add_escaped(&markup, text);
    put_and_free(html, &markup);
}

void html_format(const Html *html, const char *format, ...) {
    Buf markup = {0};
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at; at++)
        if (*at != '%' || *++at == '%')
            buf_putc(&markup, *at);
        else
            at = add_argument(&markup, at, &arguments);
    va_end(arguments);
    put_and_free(html, &markup);
}

void html_tr(const Html *html, const char *id, ...) {
    AUTO(arena_free) Arena arena = {0};
    VEC(Message) parts = {0};
    Buf markup = {0};
    va_list arguments;
    va_start(arguments, id);
    for (const char *at = id; *at; at++)
        if (*at == '%' && *++at != '%') {
            at = add_argument(&markup, at, &arguments);
            ARENA_PUSH(&arena, &parts, message_of_text(&arena, buf_str(&markup).data));
            buf_truncate(&markup, 0);
        }
    va_end(arguments);
    message_add(&markup, message_of_parts(&arena, id, parts.items, parts.count), html->lang);
    put_and_free(html, &markup);
}

void html_prose(const Html *html, const char *text) {
    Str rest = str_of(text);
    for (Str plain, code; str_next(&rest, '`', &plain);) {
        html_text(html, plain);
        if (!str_next(&rest, '`', &code))
            break;
        html_put(html, "<code>");
        html_text(html, code);
        html_put(html, "</code>");
    }
}

/* The script is allowed by its hash, so none that slipped into the page could run. */
static void put_policy(const Html *html, Str script) {
    html_put(html, "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'");
    if (script.len) {
        uint8_t hash[crypto_hash_sha256_BYTES];
        char encoded[sodium_base64_ENCODED_LEN(sizeof hash, sodium_base64_VARIANT_ORIGINAL)];
        crypto_hash_sha256(hash, (const uint8_t *)script.data, script.len);
        sodium_bin2base64(encoded, sizeof encoded, hash, sizeof hash,
                          sodium_base64_VARIANT_ORIGINAL);
        html_put(html, "; script-src 'sha256-%s'", encoded);
    }
    html_put(html, "\">\n");
}

static void put_asset(const Html *html, const char *tag, Str content) {
    if (content.len)
        fprintf(html->out, "<%s>%.*s</%s>\n", tag, (int)content.len, content.data, tag);
}

void html_begin(const Html *html, const char *title, Str style, Str script) {
    AUTO(buf_free) Buf tag = {0};
    buf_add_replacing(&tag, str_of(html->lang == LANG_ZH ? "zh-CN" : lang_codes[html->lang]), "_",
                      "-");
    html_put(html, "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n",
             tag.data);
    put_policy(html, script);
    html_put(html,
             "<meta http-equiv=\"X-DNS-Prefetch-Control\" content=\"off\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n",
             title);
    put_asset(html, "style", common_style());
    put_asset(html, "style", style);
    put_asset(html, "script", script);
    html_put(html, "</head>\n<body>\n");
}

void html_end(const Html *html) {
    html_put(html, "</body>\n</html>\n");
}

void html_fact(const Html *html, const char *term, const char *value) {
    if (value && *value)
        html_put(html, "<dt>%s<dd>%s", TR(html, term), value);
}

void html_figure(const Html *html, const char *title, double value, const char *unit) {
    html_put(html, "<li><b>%g%s</b>%s", value, unit, TR(html, title));
}

void html_tag(const Html *html, const char *text) {
    html_put(html, " <small class=tag>%s</small>", TR(html, text));
}

void html_score(const Html *html, bool scored, double score) {
    html_put(html, "<td>");
    if (scored)
        html_put(html, "%g", score);
}

void html_headings(const Html *html, const char *const *titles, size_t count) {
    html_put(html, "<thead><tr>");
    for (size_t i = 0; i < count; i++)
        html_put(html, "<th>%s", TR(html, titles[i]));
    html_put(html, "<tbody>");
}

const char *outcome_class(const Result *result) {
    return result->status == STATUS_GRADED ? verdict_code(result->verdict) : "JE";
}

const char *title_of_problem(const Html *html, const ProblemRecord *problem) {
    AUTO(buf_free) Buf title = {0};
    add_problem_title(&title, problem, html->lang);
    return str_copy(html->arena, buf_str(&title)).data;
}
