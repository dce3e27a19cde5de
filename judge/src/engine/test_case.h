/* One test as one value: all that a run depends on, besides the program and its problem. The
 * engine, hunts and notes hand it on whole, and results are cached under its hash. */
#pragma once

#include "engine/run/program.h"

typedef struct {
    Data input, answer; /* as programs and the comparer see them: no BOM, and LF in inputs */
    TestSettings settings;
    Hash hash; /* of all the above; set for a problem's own tests, whose results are cached */
} TestCase;
