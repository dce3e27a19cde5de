#include "model/rules.h"

#include "base/bytes.h"

const char *const comparer_names[] = {"shuoj",       "hustoj", "lines", "tokens",
                                      "line-tokens", "exact",  NULL};
const char *const after_failure_names[] = {"stop", "until-tle", "run-all", NULL};
const char *const scoring_names[] = {"all-or-nothing", "partial", NULL};
const char *const rules_names[] = {"shuoj", "hustoj", "noip", "classroom", NULL};

#define SOURCE_SIZE .least_source_bytes = 2, .most_source_bytes = 64 * KIB

static const Rules shipped[] = {
    {
        .name = "shuoj",
        .comparer = COMPARE_HUSTOJ_2015,
        .after_failure = AFTER_FAILURE_STOP,
        .scoring = SCORE_ALL_OR_NOTHING,
        .process_is_error = true,
        .stack_bytes = 64 * MIB,
        SOURCE_SIZE,
        .flags = {{"C", "-std=c99 -fno-asm"}, {"C++", "-std=c++11 -fno-asm"}},
    },
    {
        .name = "hustoj",
        .comparer = COMPARE_HUSTOJ_TODAY,
        .after_failure = AFTER_FAILURE_UNTIL_TLE,
        .scoring = SCORE_ALL_OR_NOTHING,
        .exit_status_is_error = true,
        .process_is_error = true,
        .stack_bytes = 256 * MIB,
        SOURCE_SIZE,
        .flags = {{"C", "-O2 -std=c17 -fno-asm"}, {"C++", "-O2 -std=c++14 -fno-asm"}},
    },
    {
        .name = "noip",
        .comparer = COMPARE_LINES,
        .after_failure = AFTER_FAILURE_RUN_ALL,
        .scoring = SCORE_PARTIAL,
        .exit_status_is_error = true,
        .process_is_error = true,
        SOURCE_SIZE,
        .flags = {{"C", "-O2 -std=gnu11"}, {"C++", "-O2 -std=c++14"}},
    },
    {
        .name = "classroom",
        .comparer = COMPARE_TOKENS,
        .after_failure = AFTER_FAILURE_RUN_ALL,
        .scoring = SCORE_PARTIAL,
        SOURCE_SIZE,
        .flags = {{"C", "-O2 -std=gnu17"}, {"C++", "-O2 -std=gnu++17"}},
    },
};

const Rules *rules_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(shipped); i++)
        if (streq(shipped[i].name, name))
            return &shipped[i];
    return NULL;
}

const char *rules_flags(const Rules *rules, const char *language) {
    for (size_t i = 0; i < MOST_FLAG_ROWS && rules->flags[i].language; i++)
        if (streq(rules->flags[i].language, language))
            return rules->flags[i].flags;
    return "";
}
