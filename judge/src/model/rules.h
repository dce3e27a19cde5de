/* A rule set: the row of settings that says how runs become verdicts and scores. */
#pragma once

#include "base/mem.h"

typedef enum {
    COMPARE_HUSTOJ_2015,
    COMPARE_HUSTOJ_TODAY,
    COMPARE_LINES,       /* blanks at line ends and final newlines are ignored; no PE */
    COMPARE_TOKENS,      /* no PE */
    COMPARE_LINE_TOKENS, /* each token is on the right line; blanks within a line are ignored */
    COMPARE_EXACT,       /* only CR and final newlines are ignored; no PE */
} Comparer;

typedef enum {
    AFTER_FAILURE_STOP,      /* the first failure is the verdict; a PE does not stop the run */
    AFTER_FAILURE_UNTIL_TLE, /* the highest code wins */
    AFTER_FAILURE_RUN_ALL,   /* the first failure is shown */
} AfterFailure;

typedef enum { SCORE_ALL_OR_NOTHING, SCORE_PARTIAL } Scoring;

/* The words for those settings in problem files and JSON, in enum order, ending in NULL. */
extern const char *const comparer_names[], *const after_failure_names[], *const scoring_names[];

typedef struct {
    const char *language; /* a language's name */
    const char *flags;    /* separated by spaces */
} LanguageFlags;

enum { MOST_FLAG_ROWS = 8 };

typedef struct {
    const char *name;
    Comparer comparer;
    AfterFailure after_failure;
    Scoring scoring;
    bool exit_status_is_error;
    bool process_is_error; /* otherwise the call fails and the run goes on */
    uint64_t stack_bytes;  /* 0: the memory limit */
    uint64_t least_source_bytes, most_source_bytes;
    LanguageFlags flags[MOST_FLAG_ROWS]; /* unused rows have a NULL language */
} Rules;

/* The shipped sets' names, the default first, ending in NULL. */
extern const char *const rules_names[];
/* NULL if there is no such set. */
const Rules *rules_named(const char *name);
/* "" if the set has none for that language. */
const char *rules_flags(const Rules *rules, const char *language);
