/* How one group's tests are made: the test-making keys of an entry of `tests:`, as plain data.
 * Parsing touches no file; testgen/ follows the recipe. */
#pragma once

#include "input_format/input_format.h"
#include "input_format/test_settings.h"

typedef enum {
    STEP_CASE,
    STEP_RANDOM,
    STEP_EXTREMES,
    STEP_GENERATOR,
    STEP_FILES,
    STEP_STORED,
} StepKind;

/* What STEP_RANDOM and STEP_EXTREMES draw from. */
typedef struct {
    const InputFormat *format; /* narrowed by `values` and `where`; NULL without a declaration */
    VEC(const Condition *) where;
    Draw draw;
    size_t count;
    size_t tries; /* the most runs of the reference */
} Sampling;

typedef struct {
    StepKind kind;
    Place place;
    double weight;      /* negative: not stated */
    const char *name;   /* STEP_CASE: the test's, or NULL. STEP_STORED: a name or a pattern */
    const char *input;  /* STEP_CASE; it ends in a newline unless it is empty */
    const char *output; /* STEP_CASE, likewise; NULL if not stated */
    const char *path;   /* STEP_GENERATOR: its source. STEP_FILES: a path or a pattern */
    Words arguments;    /* STEP_GENERATOR */
    Sampling sampling;
    TestSettings settings; /* its own, over the group's */
} Step;

static inline bool step_draws(const Step *step) {
    return step->kind == STEP_RANDOM || step->kind == STEP_EXTREMES;
}

/* A case with no input, or that the program is to refuse, need not fit the input's declaration. */
static inline bool step_may_be_invalid(const Step *step) {
    return step->kind == STEP_CASE && test_settings_for_command(&step->settings) &&
           (!step->input[0] || step->settings.exit_status);
}

typedef struct Recipe {
    VEC(Step) steps;       /* in the order written; may be none */
    const Condition *owns; /* or NULL */
    double weight;         /* for steps that state none; negative: not stated */
    TestSettings settings; /* the group's */
    Hash hash;             /* of the keys as written */
} Recipe;

/* The keys that recipe_parse reads, ending in NULL. */
extern const char *const recipe_keys[];

/* Reads those keys of the map `entry`, and passes over all others. `format` may be NULL. The
 * recipe lives in `arena`, and points into `entry`; it is NULL if `entry` has none of the keys. */
bool recipe_parse(Arena *arena, const Yaml *entry, const InputFormat *format, const Recipe **recipe,
                  Error *error);
