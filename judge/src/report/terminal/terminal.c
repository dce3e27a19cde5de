#include "report/terminal/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/error.h"

enum { USUAL_WIDTH = 80, NARROWEST_TEXT = 20 };

Terminal terminal_of(FILE *out, Lang lang, bool color) {
    struct winsize size;
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0)
        return (Terminal){out, lang, color, .width = SIZE_MAX};
    return (Terminal){out, lang, color, .width = size.ws_col ? size.ws_col : USUAL_WIDTH};
}

static ssize_t append(void *text, const char *bytes, size_t length) {
    buf_add(text, (Str){bytes, length});
    return (ssize_t)length;
}

Terminal terminal_into(Buf *text, Lang lang) {
    FILE *out = fopencookie(text, "w", (cookie_io_functions_t){.write = append});
    if (!out) /* out of memory */
        exit(ERROR_JUDGE);
    return (Terminal){out, lang, false, SIZE_MAX, .quoted = true};
}

bool terminal_can_redraw(FILE *stream) {
    const char *name = getenv("TERM");
    return isatty(fileno(stream)) && !(name && streq(name, "dumb"));
}

Style verdict_style(Verdict verdict) {
    switch (verdict) {
    case VERDICT_NONE:
        return STYLE_DIM;
    case VERDICT_AC:
        return STYLE_GOOD;
    case VERDICT_CE:
        return STYLE_BLUE;
    case VERDICT_JE:
        return STYLE_WARNING;
    default:
        return STYLE_BAD;
    }
}

static void put_styled(const Terminal *term, Style style, Str safe) {
    static const char *const codes[] = {
        [STYLE_BOLD] = "1", [STYLE_DIM] = "2",      [STYLE_GOOD] = "32",
        [STYLE_BAD] = "31", [STYLE_WARNING] = "33", [STYLE_BLUE] = "34",
    };
    if (!safe.len)
        return;
    if (term->color && codes[style])
        fprintf(term->out, "\033[%sm%.*s\033[0m", codes[style], (int)safe.len, safe.data);
    else
        fwrite(safe.data, 1, safe.len, term->out);
}

static PRINTF(3, 0) void put_formatted(const Terminal *term, Style style, const char *format,
                                       va_list arguments) {
    AUTO_FREE char *text = xvasprintf(format, arguments);
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, str_of(text), ONE_LINE);
    put_styled(term, style, buf_str(&safe));
}

void term_print(const Terminal *term, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_formatted(term, style, format, arguments);
    va_end(arguments);
}

void term_line(const Terminal *term, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_formatted(term, style, format, arguments);
    va_end(arguments);
    term_newline(term);
}

void term_newline(const Terminal *term) {
    fputc('\n', term->out);
}

void term_lines(const Terminal *term, size_t indent, Style style, Str text) {
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, text, KEEP_LINES);
    for (Str rest = buf_str(&safe), line; str_next(&rest, '\n', &line);) {
        fprintf(term->out, "%*s", line.len ? (int)indent : 0, "");
        put_styled(term, style, line);
        term_newline(term);
    }
}

static size_t character_length(Str text, size_t at) {
    size_t length = 1;
    while (at + length < text.len && (text.data[at + length] & 0xC0) == 0x80)
        length++;
    return length;
}

static bool closes_clause(Str character) {
    return memmem("，。；：、）？！", sizeof "，。；：、）？！", character.data, character.len);
}

/* The bytes of `text` that fit `room` columns. A line may break at a space, or before a wide
 * character that is no closing mark; a word longer than the line stays whole. */
static size_t line_length(Str text, size_t room) {
    size_t last_break = 0, columns = 0;
    for (size_t at = 0; at < text.len;) {
        const Str character = str_slice(text, at, character_length(text, at));
        const size_t width = text_width(character);
        if (character.data[0] == ' ' || (width == 2 && !closes_clause(character)))
            last_break = at;
        columns += width;
        if (columns > room && last_break)
            return last_break;
        at += character.len;
    }
    return text.len;
}

void term_wrap(const Terminal *term, size_t indent, Style style, const char *text) {
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, str_trim(str_of(text)), KEEP_LINES);
    const size_t room = term->width > indent + NARROWEST_TEXT ? term->width - indent : SIZE_MAX;
    int margin = 0;
    for (Str rest = buf_str(&safe), line; str_next(&rest, '\n', &line);) {
        while (line.len) {
            const size_t length = line_length(line, room);
            fprintf(term->out, "%s%*s", margin ? "\n" : "", margin ? margin - 1 : 0, "");
            put_styled(term, style, str_slice(line, 0, length));
            line = str_trim(str_slice(line, length, SIZE_MAX));
            margin = (int)indent + 1;
        }
    }
    term_newline(term);
}

void term_paragraph(const Terminal *term, size_t indent, Style style, Message message) {
    AUTO_FREE char *text = message_text(NULL, message, term->lang);
    if (!text)
        return;
    fprintf(term->out, "%*s", (int)indent, "");
    term_wrap(term, indent, style, text);
}
