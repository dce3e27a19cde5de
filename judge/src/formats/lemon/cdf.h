/* A LemonLime contest file. LemonLime saves JSON; Lemon and the early LemonLime saved a compressed
 * Qt data stream, which LemonLime still opens. The results that a file holds are not read. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Both are numbered as in the file. */
typedef enum {
    LEMON_TRADITIONAL,
    LEMON_ANSWERS_ONLY,
    LEMON_INTERACTION,
    LEMON_COMMUNICATION,
    LEMON_COMMUNICATION_EXEC,
} LemonTaskType;

typedef enum {
    LEMON_LINE_BY_LINE,
    LEMON_IGNORE_SPACES,
    LEMON_EXTERNAL_TOOL,
    LEMON_REAL_NUMBERS,
    LEMON_CHECKER,
    LEMON_TESTLIB_CHECKER,
} LemonComparison;

/* What LemonLime calls a test case: tests that score as the worst of them. */
typedef struct {
    int points, time_ms, memory_mb;
    Words inputs, outputs; /* paths under data/; equally many */
    VEC(size_t) needs;     /* earlier subtasks, from 0 */
} LemonSubtask;

/* The flags behind these two names are in LemonLime's own settings, not in the file. */
typedef struct {
    const char *compiler, *configuration;
} LemonCompiler;

/* No text is NULL, but for the three of an interaction. */
typedef struct {
    const char *title;
    const char *source_name; /* without an extension */
    const char *input_file, *output_file;
    int standard_input, standard_output, in_subfolder; /* 0 or 1 */
    int type, comparison;                              /* may be past the enums */
    int precision;
    const char *checker;                       /* a compiled program under data/ */
    const char *header, *header_name, *grader; /* of an interaction */
    VEC(LemonCompiler) compilers;
    VEC(LemonSubtask) subtasks;
} LemonTask;

typedef struct {
    const char *title;
    VEC(LemonTask) tasks; /* at least one */
} LemonContest;

/* All of it lives in `arena`. Every failure is the user's error. */
bool cdf_parse(Arena *arena, Str bytes, LemonContest *contest, Error *error);
bool cdf_load(Arena *arena, const char *path, LemonContest *contest, Error *error);
bool is_cdf_name(const char *name);
