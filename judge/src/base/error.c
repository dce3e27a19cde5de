#include "base/error.h"

#include <errno.h>
#include <stdio.h>

#include "base/text.h"

/* Declares `text`, formatted from the enclosing function's variable arguments. */
#define FORMAT_TEXT(format)                                                                        \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    AUTO_FREE char *text = xvasprintf(format, arguments);                                          \
    va_end(arguments)

static bool set(Error *error, ErrorKind kind, const char *first, const char *second) {
    AUTO_FREE char *whole = second ? xasprintf("%s: %s", first, second) : xstrdup(first);
    error->kind = kind;
    snprintf(error->text, sizeof error->text, "%s", whole);
    return false;
}

static bool set_errno(Error *error, ErrorKind kind, const char *text, int number) {
    char room[128];
    set(error, kind, text, strerror_r(number, room, sizeof room));
    errno = number;
    return false;
}

bool fail_user(Error *error, const char *format, ...) {
    FORMAT_TEXT(format);
    return set(error, ERROR_USER, text, NULL);
}

bool fail_at(Error *error, Place place, const char *format, ...) {
    FORMAT_TEXT(format);
    if (!place.file)
        return set(error, ERROR_USER, text, NULL);
    AUTO(buf_free) Buf where = {0};
    buf_puts(&where, place.file);
    if (place.line)
        buf_printf(&where, ":%u", place.line);
    if (place.line && place.column)
        buf_printf(&where, ":%u", place.column);
    return set(error, ERROR_USER, where.data, text);
}

bool fail_judge(Error *error, const char *format, ...) {
    FORMAT_TEXT(format);
    return set(error, ERROR_JUDGE, text, NULL);
}

bool fail_errno(Error *error, const char *format, ...) {
    const int number = errno;
    FORMAT_TEXT(format);
    const bool wrong_path = number == ENOENT || number == EACCES || number == ENOTDIR ||
                            number == EISDIR || number == ELOOP || number == ENAMETOOLONG ||
                            number == EEXIST || number == EROFS || number == EPERM;
    return set_errno(error, wrong_path ? ERROR_USER : ERROR_JUDGE, text, number);
}

bool fail_system(Error *error, const char *format, ...) {
    const int number = errno;
    FORMAT_TEXT(format);
    return set_errno(error, ERROR_JUDGE, text, number);
}

bool fail_within(Error *error, const char *format, ...) {
    FORMAT_TEXT(format);
    return set(error, error->kind, text, error->text);
}

static void print_line(const char *label, const char *text) {
    AUTO(buf_free) Buf line = {0};
    text_add_printable(&line, str_of(text), KEEP_LINES);
    fprintf(stderr, "judge: %s%s\n", label, buf_str(&line).data);
}

void print_diagnostic(const char *format, ...) {
    FORMAT_TEXT(format);
    print_line("", text);
}

void print_warning(const char *format, ...) {
    FORMAT_TEXT(format);
    print_line("warning: ", text);
}
