/* Declarations for the unit tests of format/. */
#pragma once

#include "input_format/input_format.h"
#include "unit.h"

#define assert_succeeds(call, error)                                                               \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", (error).text);                                                          \
    } while (0)

/* NULL if it is refused. */
static inline const InputFormat *try_declaring(Arena *arena, const char *text, Error *error) {
    const Yaml *node = yaml_parse(arena, "p.yaml", str_of(text), error);
    assert_succeeds(node, *error);
    return input_format_parse(arena, node, error);
}

static inline const InputFormat *declare(Arena *arena, const char *text) {
    Error error;
    const InputFormat *format = try_declaring(arena, text, &error);
    assert_succeeds(format, error);
    return format;
}

/* One of judge/tests/data/declarations. */
static inline const InputFormat *declaration(Arena *arena, const char *name) {
    Error error;
    const char *path = arena_printf(arena, "judge/tests/data/declarations/%s.yaml", name);
    const Yaml *node = yaml_load(arena, path, &error);
    const InputFormat *format = node ? input_format_parse(arena, node, &error) : NULL;
    assert_succeeds(format, error);
    return format;
}

static inline const Condition *try_condition(Arena *arena, const InputFormat *format,
                                             const char *text, Quantifier quantifier,
                                             Error *error) {
    const Yaml node = {YAML_SCALAR, {"p.yaml", 1, 1}, .text = text};
    return condition_parse(arena, format, &node, quantifier, error);
}
