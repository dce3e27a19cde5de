/* The index and the size that the sanitizers leave out: of `int a[n]`, a string or a std::array. */
#pragma once

#include "diagnose/diagnosis.h"
#include "diagnose/rerun/sanitizer_report.h"

bool lacks_size(const SanitizerReport *finding);
/* Builds the program with a check in each subscript of the finding's line, and runs it as
 * `invocation` says. A check that fails replaces `finding`. False on a fault of the machine. */
bool measure_subscripts(Diagnosis *diagnosis, Invocation invocation, SanitizerReport *finding,
                        Error *error);
