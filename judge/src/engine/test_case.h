/* One test as one value: all that a run depends on, besides the program and its problem. The
 * engine, hunts and notes hand it on whole, and results are cached under its hash. */
#pragma once

#include "engine/run/program.h"

typedef struct {
    Data input, answer; /* as programs and the comparer see them: no BOM, and LF in inputs */
    TestSettings settings;
    bool binary; /* its problem's answers are, so this one is compared byte for byte in any case */
    Hash hash;   /* of all the above; set for a problem's own tests, whose results are cached */
} TestCase;

/* How a test of a problem that is not interactive is run. Callers vary it for program_run. */
Invocation problem_invocation(const Problem *problem, const TestCase *test, uint64_t answer_bytes);
