/* A sanitizer's finding, in words. */
#pragma once

#include "diagnose/rerun/sanitizer_report.h"
#include "diagnose/diagnosis.h"

/* The innermost frame that is the student's; nowhere if there is none. `frame` may be NULL. */
Spot finding_spot(const Inquiry *inquiry, const Finding *finding, const Frame **frame);
/* Notes it if it lies in the student's own lines. `failure` is how the usual build failed on the
 * same input, or NULL if it passed. `test` is as in Note. */
void note_fault(Inquiry *inquiry, const Finding *finding, const Failure *failure, const char *test);
