/* What a problem file says of how one test is run and judged, besides its input and answer. A group
 * states it for all its tests, and an entry of `cases`, `stored` or `random` for its own.
 *
 * A new setting is a field here, a key in TEST_SETTING_KEYS, and a line in each function. It then
 * reaches the engine, the cache, hunts and notes inside a TestCase. */
#pragma once

#include "input_format/named_files.h"

/* The zero value states nothing. */
typedef struct {
    const Words *checker_arguments; /* in place of the checker's own `arguments` */
    double full_points;             /* in place of the checker's own `full_points` */
    uint32_t time_ms;               /* these two lower the problem's limits */
    uint64_t memory_bytes;
    const Words *args;
    const NamedFiles *given, *writes;
    bool checks_exit;
    int exit_status;
    const char *regex; /* the output must match it, instead of the answer */
    bool any_output;   /* nothing says what the output should be */
    bool supplied;     /* the reference has added what was left out */
    /* What all the problem's answers have in them, which is therefore no prompt; or NULL. */
    const struct AnswerWords *answer_words;
    bool clean_memory; /* a leak or an invalid access fails the test */
} TestSettings;

#define TEST_SETTING_KEYS                                                                          \
    "memory", "checker_arguments", "full_points", "time_limit", "memory_limit", "args", "exit",    \
        "given", "writes"

static inline bool test_settings_for_checker(const TestSettings *settings) {
    return settings->checker_arguments || settings->full_points > 0;
}

static inline bool test_settings_limit(const TestSettings *settings) {
    return settings->time_ms || settings->memory_bytes;
}

/* Whether the program is tested as a command: then its exit status and its files count too. */
static inline bool test_settings_for_command(const TestSettings *settings) {
    return settings->args || settings->given || settings->writes || settings->checks_exit ||
           settings->regex;
}

/* Whether the test is of how the program refuses a call, or says too little to try other inputs. */
static inline bool test_settings_fit_one_input(const TestSettings *settings) {
    return settings->regex || settings->exit_status;
}

/* Changes those settings that `map` states, and passes over its other keys. */
bool test_settings_read(Arena *arena, const Yaml *map, TestSettings *settings, Error *error);
/* The same call for another input, whose exit status and files the reference is to supply. */
TestSettings test_settings_for_other_input(Arena *arena, TestSettings settings);
/* Adds nothing for a setting that is not stated, so a new one leaves old hashes as they are. */
void test_settings_hash(Hasher *hasher, const TestSettings *settings);
/* Of the arguments and the given files alone. */
Hash test_settings_call_hash(const TestSettings *settings);
/* The value of a `full_points` key, which may be NULL. */
bool full_points_read(const Yaml *node, double *points, Error *error);
