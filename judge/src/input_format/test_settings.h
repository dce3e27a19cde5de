/* What a problem file says of how one test is run and judged, besides its input and answer. A group
 * states it for all its tests, and an entry of `cases`, `stored` or `random` for its own.
 *
 * A new setting is a field here, a key in TEST_SETTING_KEYS, and a line in each function. It then
 * reaches the engine, the cache, hunts and notes inside a TestCase. */
#pragma once

#include "base/hash.h"
#include "base/yaml.h"

/* The zero value states nothing. */
typedef struct {
    const Words *checker_arguments; /* in place of the checker's own `arguments` */
    double full_points;             /* in place of the checker's own `full_points` */
    uint32_t time_ms;               /* these two lower the problem's limits */
    uint64_t memory_bytes;
} TestSettings;

#define TEST_SETTING_KEYS "checker_arguments", "full_points", "time_limit", "memory_limit"

static inline bool test_settings_for_checker(const TestSettings *settings) {
    return settings->checker_arguments || settings->full_points > 0;
}

static inline bool test_settings_limit(const TestSettings *settings) {
    return settings->time_ms || settings->memory_bytes;
}

/* Changes those settings that `map` states, and passes over its other keys. */
bool test_settings_read(Arena *arena, const Yaml *map, TestSettings *settings, Error *error);
/* Adds nothing for a setting that is not stated, so a new one leaves old hashes as they are. */
void test_settings_hash(Hasher *hasher, const TestSettings *settings);
/* The value of a `full_points` key, which may be NULL. */
bool full_points_read(const Yaml *node, double *points, Error *error);
