/* The programs that make a problem's tests: its generators, validator and reference. */
#pragma once

#include "engine/verdict/test_runner.h"
#include "input_format/series.h"
#include "testgen/plan.h"
#include "testgen/validator.h"

typedef struct {
    const char *source;
    Program program;
} Generator;

typedef struct {
    Engine *engine;
    TestPlan *plan;
    Validator validator;
    TestRunner *runner; /* NULL if no reference gives the answers */
    Program reference;
    VEC(Generator) generators; /* on the heap */
    Series inputs;             /* the set of those that are tests so far, by input_key */
} Maker;

/* Start with `engine` and `plan`. Builds the programs. */
bool maker_open(Maker *maker, Error *error);
void maker_close(Maker *maker);

/* Appends what the step's generator prints. */
bool maker_generate(Worker *worker, const Maker *maker, const Step *step, Buf *input, Error *error);
/* Stands for an input with this hash in a Series. */
Wide input_key(Hash hash);
/* Appends the reference's output, and adds the time that it took. */
bool maker_answer(Worker *worker, const Maker *maker, const Step *step, Str input, Buf *answer,
                  uint64_t *cpu_us, Error *error);
/* Writes the test's files, and notes their hashes. */
bool maker_store(PlannedTest *test, Str input, Hash input_hash, Str answer, Error *error);
