/* Judges a rebuilt program on the problem's tests, by the rebuild's rules and limits. */
#pragma once

#include "diagnose/rerun/experiments.h"

typedef struct {
    Verdict verdict; /* AC if all passed; VERDICT_NONE if it was not built, or ran out of budget */
    size_t test;     /* the one that failed; else NO_TEST */
    bool mended;     /* it passed the test that had decided the verdict */
} Rejudging;

/* That test runs first. It stops at a failure, or after `budget_ms` of CPU time. */
bool rejudge_rebuild(const Diagnosis *diagnosis, const Rebuild *rebuild, uint64_t budget_ms,
                     Rejudging *rejudging, Error *error);
