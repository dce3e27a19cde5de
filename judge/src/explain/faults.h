/* A sanitizer's finding, in words. */
#pragma once

#include "explain/inquiry.h"

/* Notes what `report` says of the student's own lines. `failure` is how the usual build failed on
 * the same input, or NULL if it passed. `test` is as in Note. */
void note_faults(Inquiry *inquiry, Str report, const Failure *failure, const char *test);
