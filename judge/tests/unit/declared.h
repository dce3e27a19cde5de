/* Declarations for the unit tests of grammar/. */
#pragma once

#include "input_format/input_format.h"
#include "unit.h"

#define assert_succeeds(call, error)                                                               \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", (error).text);                                                          \
    } while (0)

/* NULL if it is refused. */
static inline const Grammar *try_declaring(Arena *arena, const char *text, Error *error) {
    const Yaml *node = yaml_parse(arena, "p.yaml", str_of(text), error);
    assert_succeeds(node, *error);
    return grammar_parse(arena, node, error);
}

static inline const Grammar *declare(Arena *arena, const char *text) {
    Error error;
    const Grammar *grammar = try_declaring(arena, text, &error);
    assert_succeeds(grammar, error);
    return grammar;
}

/* One of judge/tests/data/declarations. */
static inline const Grammar *declaration(Arena *arena, const char *name) {
    Error error;
    const char *path = arena_printf(arena, "judge/tests/data/declarations/%s.yaml", name);
    const Yaml *node = yaml_load(arena, path, &error);
    const Grammar *grammar = node ? grammar_parse(arena, node, &error) : NULL;
    assert_succeeds(grammar, error);
    return grammar;
}

static inline const Condition *try_condition(Arena *arena, const Grammar *grammar, const char *text,
                                             Quantifier quantifier, Error *error) {
    const Yaml node = {YAML_SCALAR, {"p.yaml", 1, 1}, .text = text};
    return condition_parse(arena, grammar, &node, quantifier, error);
}
