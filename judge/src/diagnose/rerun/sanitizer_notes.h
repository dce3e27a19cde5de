/* A sanitizer's finding, in words. */
#pragma once

#include "diagnose/diagnosis.h"
#include "diagnose/rerun/sanitizer_report.h"

/* The innermost frame that is the student's; nowhere if there is none. `frame` may be NULL. */
Location sanitizer_report_location(const Diagnosis *diagnosis, const SanitizerReport *finding,
                                   const Frame **frame);
/* Notes it if it lies in the student's own lines. `failure` is how the usual build failed on the
 * same input, or NULL if it passed. `test` is as in Note. */
void note_fault(Diagnosis *diagnosis, const SanitizerReport *finding, const Failure *failure,
                const char *test);
