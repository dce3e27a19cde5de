#include "base/error.h"

#include <errno.h>
#include <stdio.h>

#include "base/utf8.h"

/* Declares the message `text`, made from the enclosing function's variable arguments. */
#define FORMAT_TEXT(format)                                                                        \
    AUTO(arena_free) Arena arena = {0};                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const Message text = message_of_list(&arena, format, arguments);                               \
    va_end(arguments)

static bool set(Error *error, ErrorKind kind, Message message) {
    AUTO(arena_free) Arena arena = {0};
    const char *english = message_text(&arena, message, LANG_EN);
    error->kind = kind;
    snprintf(error->text, sizeof error->text, "%s", english);
    if (strlen(message.packed) >= sizeof error->packed)
        message = message_of_text(&arena, error->text);
    snprintf(error->packed, sizeof error->packed, "%s", message.packed);
    return false;
}

static bool set_both(Error *error, ErrorKind kind, Message first, Message second) {
    AUTO(arena_free) Arena arena = {0};
    return set(error, kind, message_new(&arena, "%p: %p", &first, &second));
}

static bool set_errno(Error *error, ErrorKind kind, Message text, int number) {
    char room[128];
    set_both(error, kind, text, (Message){strerror_r(number, room, sizeof room)});
    errno = number;
    return false;
}

bool fail_user(Error *error, const char *format, ...) {
    FORMAT_TEXT(format);
    return set(error, ERROR_USER, text);
}

bool fail_at(Error *error, Place place, const char *format, ...) {
    FORMAT_TEXT(format);
    if (!place.file)
        return set(error, ERROR_USER, text);
    AUTO(buf_free) Buf where = {0};
    buf_puts(&where, place.file);
    if (place.line)
        buf_printf(&where, ":%u", place.line);
    if (place.line && place.column)
        buf_printf(&where, ":%u", place.column);
    return set_both(error, ERROR_USER, message_of_text(&arena, where.data), text);
}

bool fail_judge(Error *error, const char *format, ...) {
    FORMAT_TEXT(format);
    return set(error, ERROR_JUDGE, text);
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
    return set_both(error, error->kind, text, error_message(error));
}

static void print_line(Message message) {
    AUTO_FREE char *text = message_text(NULL, message, lang_of_environment());
    AUTO(buf_free) Buf line = {0};
    text_add_printable(&line, str_of(text), KEEP_LINES);
    fprintf(stderr, "judge: %s\n", buf_str(&line).data);
}

void print_diagnostic(const char *format, ...) {
    FORMAT_TEXT(format);
    print_line(text);
}

void print_warning(const char *format, ...) {
    FORMAT_TEXT(format);
    print_line(message_new(&arena, "warning: %p", &text));
}
