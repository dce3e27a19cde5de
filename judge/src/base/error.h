/* Failures that are not verdicts. A function that can fail takes `Error *error` last, fills it,
 * and returns false or NULL. Every fail_* returns false, so write `return fail_user(...)`.
 * Each format is the id of a Message, so it is translated, and `%p` takes another message. */
#pragma once

#include "base/message.h"

/* The values are the exit statuses. */
typedef enum {
    ERROR_NONE = 0,
    ERROR_USER = 2,  /* the call or a file is wrong: say where, and what to do */
    ERROR_JUDGE = 3, /* the judge or the machine failed, or a signal asked us to stop */
} ErrorKind;

/* Owns no memory. The text may hold users' bytes: print it with print_diagnostic. */
typedef struct {
    ErrorKind kind;
    char text[2048];   /* in English */
    char packed[3072]; /* see error_message */
} Error;

/* For showing in any language. It lasts until the error changes. */
static inline Message error_message(const Error *error) {
    return (Message){error->packed};
}

/* Lines and columns count from 1; 0 is unknown. */
typedef struct {
    const char *file;
    unsigned line, column;
} Place;

/* The same, as an argument for `%p`. */
#define ERROR_MESSAGE(error) (&(const Message){(error)->packed})

bool fail_user(Error *error, const char *format, ...) PRINTF(2, 3);
/* A user's error that starts with `file:line:column: `. */
bool fail_at(Error *error, Place place, const char *format, ...) PRINTF(3, 4);
bool fail_judge(Error *error, const char *format, ...) PRINTF(2, 3);
/* Appends errno's text. A wrong path (missing, forbidden, not a folder) is the user's error, and
 * anything else (a full disk, no descriptors) the judge's. */
bool fail_errno(Error *error, const char *format, ...) PRINTF(2, 3);
/* Appends errno's text; always the judge's error. */
bool fail_system(Error *error, const char *format, ...) PRINTF(2, 3);
/* Puts `context: ` before the text, and keeps the kind. */
bool fail_within(Error *error, const char *format, ...) PRINTF(2, 3);

/* Writes `judge: text` to standard error, in the language of the environment, with control
 * characters made harmless. */
void print_diagnostic(const char *format, ...) PRINTF(1, 2);
/* The same, as `judge: warning: text`. */
void print_warning(const char *format, ...) PRINTF(1, 2);
