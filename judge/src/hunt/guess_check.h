/* Whether an input from a guessed declaration is likely to be one that the statement allows. Such
 * an input is like the tests, and right programs agree on it. */
#pragma once

#include "engine/verdict/test_runner.h"
#include "input_format/traits.h"

enum {
    MOST_WITNESSES = 3,
    MANY_TESTS = 8, /* fewer say little by what they lack, or by being passed */
};

/* Zeroed, it finds every input likely. */
typedef struct {
    Arena arena;
    const Problem *problem;
    const TestRunner *runner;
    VEC(TestCase) tests; /* the problem's own, shortest first */
    Traits traits;       /* of those; without `outcomes` if they are too few */
    /* The problem's other accepted solutions. One without a `path` is not fit to be asked. */
    Program witnesses[MOST_WITNESSES];
} GuessCheck;

/* Builds the witnesses. `problem` and `runner` must outlive it. Free it whatever the result. */
bool guess_check_open(GuessCheck *check, Engine *engine, const Problem *problem,
                      const TestRunner *runner, Error *error);
void guess_check_free(GuessCheck *check);
/* Adds the sources that may become witnesses. */
void guess_check_hash(Engine *engine, const Problem *problem, Hasher *hasher);

/* False if there is no guess, or a validator knows what the rest can only guess. */
bool guess_check_is_needed(const GuessCheck *check);
bool guess_check_passes(Worker *worker, const GuessCheck *check, const Program *program,
                        const TestCase *test);
/* Whether there is such a witness, and its source is another than that of `accused`. */
bool guess_check_asks(const GuessCheck *check, size_t witness, const Program *accused);
/* The part of guess_check_allows that runs nothing: whether the tests have all its traits. */
bool guess_check_resembles(const GuessCheck *check, Str input);
/* Whether `test`, which `accused` fails, is likely to be allowed. */
bool guess_check_allows(Worker *worker, const GuessCheck *check, const Program *accused,
                        const TestCase *test);
/* After a test could not be judged: whether the checker or the interactor has given up on that
 * input alone, since it still judges `program` on a real test. */
bool guess_check_blames_input(Worker *worker, const GuessCheck *check, const Program *program);
