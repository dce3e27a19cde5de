/* Which inputs a problem allows, and which of its groups owns one. */
#pragma once

#include "engine/run/program.h"
#include "input_format/input_format.h"

/* Zero-initialise it. Once open, workers may share it. */
typedef struct {
    const Problem *problem;
    Program program; /* the problem's validator, if it has one */
} Validator;

bool validator_open(Worker *worker, const Problem *problem, Validator *validator, Error *error);
/* Harmless on a zeroed one, so it suits AUTO. */
void validator_close(Validator *validator);
/* By the declaration, then by the validator program; with neither, any input is valid. An invalid
 * input is ERROR_USER, with a text that starts with `name`. `input` has no BOM. */
bool validator_check(Worker *worker, const Validator *validator, const char *name, Str input,
                     Error *error);

/* By the program alone, for an input that was drawn from the declaration. `name` may be NULL. */
bool validator_run(Worker *worker, const Validator *validator, const char *name, Str input,
                   Error *error);

#define NO_GROUP SIZE_MAX

/* The first group that owns a valid input, or NO_GROUP. */
bool input_owner(const Problem *problem, Str input, Str answer, size_t *group, Error *error);
/* Whether a skipped group owns a valid input. `answer` is as for condition_test. Costs nothing when
 * no such group has `owns`. */
bool input_skipped(const Problem *problem, Str input, const Str *answer, Truth *skipped,
                   Error *error);
/* The first group whose `owns` is known to keep a valid input out of `group`, which may be that
 * group itself; else NO_GROUP. */
bool input_objector(const Problem *problem, size_t group, Str input, const Str *answer,
                    size_t *objector, Error *error);
/* The user's error if there is such a group. `name` is the test's. */
bool input_belongs(const Problem *problem, size_t group, const char *name, Str input, Str answer,
                   Error *error);
