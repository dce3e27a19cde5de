/* The command line, parsed. An option that was not given is zero. */
#pragma once

#include "config/problem_file.h"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped for reading */
typedef struct {
    Words operands; /* after the command's name */

    /* Shared. */
    const char *format; /* one that the command offers; its first unless given */
    unsigned jobs;
    ProblemOverrides overrides; /* --rules, --time-limit, --memory-limit, --skip-group */
    bool all_tests, no_cache, no_explain;
    Lang lang;  /* from --lang, else the locale */
    bool color; /* for standard output: from --color, NO_COLOR and whether it is a terminal */
    const char *lang_name, *color_when; /* those two options as they were typed */
    bool help, version;
    const char *out;
    unsigned shard, shards; /* --shard I/N, with I from 1 */

    /* run */
    bool watch;
    const char *input;
    /* gen */
    bool check;
    /* check */
    const char *solutions, *changed_since;
    /* hunt, harden */
    bool all, write, fresh;
    uint32_t budget_ms; /* --for */
    uint64_t seed;
    /* grade */
    const char *roster, *pattern, *overrides_file, *column, *scale;
    const char *attempt;  /* "last" or "best" */
    const char *ranklist; /* "icpc" or "score" */
    const char *deadline, *late_penalty;
    Words starters; /* --starter FILE */
    bool allow_unconfined;
    /* cache */
    bool clear;
} Args;
