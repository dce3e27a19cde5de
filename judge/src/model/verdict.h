/* Verdicts, and the causes behind them. */
#pragma once

#include "base/text.h"

/* AC to CE have HUSTOJ's codes. */
typedef enum {
    VERDICT_NONE = 0, /* not run */
    VERDICT_AC = 4,
    VERDICT_PE,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_CE,
    VERDICT_JE, /* our failure, never the student's */
} Verdict;

static inline bool verdict_is_failure(Verdict verdict) {
    return verdict != VERDICT_AC && verdict != VERDICT_NONE;
}

/* "AC"; NULL for VERDICT_NONE. */
const char *verdict_code(Verdict verdict);
/* "Accepted" or "正确". */
const char *verdict_name(Verdict verdict, Lang lang);
/* From a code in either case; VERDICT_NONE if it is none. */
Verdict verdict_parse(const char *code);

typedef enum {
    CAUSE_NONE,
    CAUSE_INVALID_ACCESS,
    CAUSE_STACK_OVERFLOW,
    CAUSE_DIVISION_BY_ZERO,
    CAUSE_ASSERTION,   /* detail: the condition */
    CAUSE_EXCEPTION,   /* detail: its type and text */
    CAUSE_HEAP_DAMAGE, /* detail: the C library's message */
    CAUSE_ABORT,
    CAUSE_ILLEGAL_INSTRUCTION,
    CAUSE_SIGNAL,         /* detail: its name */
    CAUSE_EXIT_STATUS,    /* detail: the status */
    CAUSE_STARTS_PROCESS, /* detail: the call */
    CAUSE_FORBIDDEN_CALL, /* detail: the call */
    CAUSE_IDLE,
    CAUSE_ALLOCATION_REFUSED,
    CAUSE_STATIC_DATA,
    CAUSE_CHECKER,      /* detail: what the checker or the interactor said */
    CAUSE_WRONG_EXIT,   /* detail: the status and the expected one, as "0, 1" */
    CAUSE_NO_MATCH,     /* detail: the regular expression */
    CAUSE_FILE_MISSING, /* detail: its name */
    CAUSE_FILE_DIFFERS, /* detail: its name and the offset, as "out.wav, 44" */
    CAUSE_FOLDER_FULL,
    /* Found by `memory: clean`, as CAUSE_INVALID_ACCESS may be too. Detail: where. */
    CAUSE_LEAK,
    CAUSE_USE_AFTER_FREE,
    CAUSE_INVALID_FREE,
    CAUSE_COUNT,
} Cause;

/* Whether it is about an exit status, a pattern or a file, so that the output may well be right. */
static inline bool cause_is_of_command(Cause cause) {
    return cause >= CAUSE_WRONG_EXIT && cause <= CAUSE_FILE_DIFFERS;
}

/* "stack-overflow", as in JSON; NULL for CAUSE_NONE. */
const char *cause_key(Cause cause);
/* CAUSE_NONE for NULL or an unknown key. */
Cause cause_parse(const char *key);
/* Appends the cause in words. `detail` may be NULL, and is the program's own text: escape it. */
void cause_describe(Buf *out, Cause cause, const char *detail, Lang lang);
/* The same words, to be shown later. */
Message cause_message(Arena *arena, Cause cause, const char *detail);
