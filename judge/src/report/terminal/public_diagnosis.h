/* What went wrong in one submission, as plain text for its student. */
#pragma once

#include "model/result.h"

/* On the heap. It has nothing that the student may not see. */
char *public_diagnosis(const Results *results, const Result *result, Lang lang);
