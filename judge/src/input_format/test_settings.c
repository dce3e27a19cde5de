#include "input_format/test_settings.h"

bool full_points_read(const Yaml *node, double *points, Error *error) {
    return yaml_number(node, 1e-6, 1e9, points, error);
}

bool test_settings_read(Arena *arena, const Yaml *map, TestSettings *settings, Error *error) {
    const Yaml *node = yaml_get(map, "checker_arguments");
    if (node) {
        Words *arguments = ARENA_NEW(arena, Words, 1);
        if (!yaml_words(arena, node, arguments, error))
            return false;
        settings->checker_arguments = arguments;
    }
    return full_points_read(yaml_get(map, "full_points"), &settings->full_points, error) &&
           yaml_duration(yaml_get(map, "time_limit"), &settings->time_ms, error) &&
           yaml_size(yaml_get(map, "memory_limit"), MIB, &settings->memory_bytes, error);
}

void test_settings_hash(Hasher *hasher, const TestSettings *settings) {
    if (settings->checker_arguments) {
        hasher_text(hasher, "checker_arguments");
        hasher_words(hasher, *settings->checker_arguments);
    }
    if (test_settings_limit(settings)) {
        hasher_text(hasher, "limits");
        hasher_number(hasher, settings->time_ms);
        hasher_number(hasher, settings->memory_bytes);
    }
    if (settings->full_points > 0) {
        hasher_text(hasher, "full_points");
        hasher_bytes(hasher, (Str){(const char *)&settings->full_points, sizeof(double)});
    }
}
