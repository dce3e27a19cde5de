/* The drawn tests of one step. Candidates come in an order that only the seed decides, and the
 * first that pass are the tests, so the number of workers changes nothing. */
#pragma once

#include "testgen/maker.h"

/* Makes all the tests of one STEP_RANDOM or STEP_EXTREMES, which start at `tests`. */
bool maker_sample(Maker *maker, PlannedTest *tests, Error *error);
