/* A problem made ready to hunt in: its reference, validator and test runner. */
#pragma once

#include <stdatomic.h>

#include "hunt/guess_check.h"
#include "hunt/slow_inputs.h"
#include "hunt/sweep/sweep.h"
#include "testgen/validator.h"

typedef struct {
    bool fresh;       /* a fresh process for each input */
    uint32_t time_ms; /* in place of the problem's time limit, unless 0 */
    /* Unless 0, an input that the reference needs longer for is left out, with all larger ones. */
    uint32_t reference_ms;
    /* The reference may not be made for every input, as under a guessed declaration. */
    bool doubts_reference;
    /* Of the test to start from. NULL: of the first whose input may vary. */
    const TestSettings *settings;
    bool counts_memory; /* a fault in memory is a failure, if any group asks for clean memory */
} HuntSetupOptions;

/* Zero-initialise it, and do not move it. */
typedef struct {
    Engine *engine;
    Arena arena;
    Problem problem;       /* a shallow copy, with the time limit in force */
    bool ignores_timeouts; /* a timeout proves nothing, as when that limit is below the real one */
    TestRunner *runner;
    /* For every input: those of the test that the hunt starts from, if any. */
    TestSettings settings;
    Validator validator;
    Program reference;
    Program sanitized_reference; /* has a path only if the reference is doubted */
    GuessCheck guesses;          /* open only if the declaration was read off the tests */
    atomic_bool distrusted; /* some failure was left out, since its input is probably forbidden */
    bool doubts_reference;
    _Atomic uint64_t unanswered; /* inputs that a doubted reference failed on */
    Error reference_failure;     /* on the first of those */
    SlowInputs *slow;            /* may be NULL */
    Sweeper reference_sweeper;
    char *folder; /* for sweeps; NULL if fresh processes were asked for */
    bool domain_counted;
    Domain domain; /* once counted */
} HuntSetup;

/* The user's error, which says what to add, unless the problem has a reference. */
bool hunt_setup_open(HuntSetup *setup, Engine *engine, const Problem *problem,
                     HuntSetupOptions options, Error *error);
/* Harmless on a zeroed one, so it suits AUTO. */
void hunt_setup_close(HuntSetup *setup);

/* The user's error, which says what to add, unless inputs can be made and answered. */
bool problem_huntable(const Problem *problem, Error *error);
/* Fills `domain`, the first time only; it is listed if it has at most `most` inputs. */
bool hunt_setup_count_domain(HuntSetup *setup, size_t most, Error *error);
/* From now on, programs are called as in a test with these settings. */
void hunt_setup_call_as(HuntSetup *setup, const TestSettings *settings);
/* An input of the hunt as a test. */
TestCase hunt_setup_case(const HuntSetup *setup, Str input, Str answer);
/* Appends the reference's answer, from a fresh process. */
bool hunt_setup_answer(Worker *worker, const HuntSetup *setup, Str input, Buf *answer,
                       Error *error);
/* Whether a failure on this input counts. It does not if `guesses` tells against it, or a doubted
 * reference misbehaves on it under the sanitizers. Ask before a failure is counted or shown. */
bool hunt_setup_trusts(Worker *worker, HuntSetup *setup, const Program *program, Str input,
                       Str answer, bool *trusted, Error *error);
/* Sets the verdict, its cause, and as much of the output as `result` has. */
void counterexample_judged(Counterexample *example, const TestResult *result);
/* Judges one input in a fresh process, and describes the run in `arena` whatever the verdict. */
bool hunt_setup_compare(Worker *worker, const HuntSetup *setup, const Program *program, Str input,
                        Str answer, Arena *arena, Counterexample *example, Error *error);
/* Adds the drawing, and all of an output that hunt_setup_compare gave only in part or not at all. A
 * drawer that fails gets a warning. */
bool hunt_setup_complete(Worker *worker, const HuntSetup *setup, const Program *program,
                         Arena *arena, Counterexample *example, Error *error);
