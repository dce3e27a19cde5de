/* Whether an input from a guessed declaration is likely to be one that the statement allows. Right
 * programs agree on such an input, and its answer looks like those of the tests. */
#pragma once

#include "engine/verdict/test_runner.h"
#include "hunt/answer_forms.h"

enum { MOST_WITNESSES = 3 };

/* Zeroed, it finds every input likely. */
typedef struct {
    Arena arena;
    const Problem *problem;
    const TestRunner *runner;
    TestCase shortest; /* of the problem's tests */
    AnswerForms answers;
    /* The problem's other accepted solutions. One without a `path` is not fit to be asked. */
    Program witnesses[MOST_WITNESSES];
} GuessCheck;

/* Builds the witnesses. `problem` and `runner` must outlive it. Free it whatever the result. */
bool guess_check_open(GuessCheck *check, Engine *engine, const Problem *problem,
                      const TestRunner *runner, Error *error);
void guess_check_free(GuessCheck *check);
/* Adds the sources that may become witnesses. */
void guess_check_hash(Engine *engine, const Problem *problem, Hasher *hasher);

/* Whether `test`, which `accused` fails, is likely to be allowed. A witness with the same source as
 * `accused` is not asked. */
bool guess_check_allows(Worker *worker, const GuessCheck *check, const Program *accused,
                        const TestCase *test);
/* After a test could not be judged: whether the checker or the interactor has given up on that
 * input alone, since it still judges `program` on a real test. */
bool guess_check_blames_input(Worker *worker, const GuessCheck *check, const Program *program);
