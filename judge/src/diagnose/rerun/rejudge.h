/* Judges a rebuilt program on the problem's tests, by the rebuild's rules and limits. */
#pragma once

#include "diagnose/rerun/experiments.h"

typedef struct {
    Verdict verdict; /* AC if all passed; VERDICT_NONE if it was not built, or ran out of budget */
    size_t test;     /* the one that failed; else NO_TEST */
    bool mended;     /* it passed the test that had decided the verdict */
} Retrial;

/* That test runs first. It stops at a failure, or after `budget_ms` of CPU time. */
bool retrial_run(const Inquiry *inquiry, const Rebuild *rebuild, uint64_t budget_ms,
                 Retrial *retrial, Error *error);
