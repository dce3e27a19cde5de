/* The notes that cost no build, one file for each kind. They read the source's tokens, the
 * compiler's messages and the failed outputs. */
#pragma once

#include "diagnose/diagnosis.h"

void note_encoding(Diagnosis *diagnosis);
void note_nonportable_code(Diagnosis *diagnosis);
void note_reading(Diagnosis *diagnosis);
void note_output(Diagnosis *diagnosis);
/* That nothing was printed, if no other note says why. */
void note_silence(Diagnosis *diagnosis);
void note_refused_write(Diagnosis *diagnosis);
void note_rules(Diagnosis *diagnosis);
/* From a Python traceback; the second where a trace has found the line. */
void note_exception(Diagnosis *diagnosis);
void note_exception_at(Diagnosis *diagnosis, const Failure *failure, Location location);

/* Which of the compiler's warnings count. */
typedef enum {
    WARNINGS_CERTAIN,
    WARNINGS_LIKELY, /* also those that say "may be", and slips such as `=` for `==` */
    WARNINGS_ALL,    /* also those that are mostly harmless: the result depends on the build */
} WarningLevel;

void note_warnings(Diagnosis *diagnosis, const char *messages, WarningLevel level);
/* For a line where a size is unset or not positive. True if an array there takes its size from a
 * variable that is read only later. */
bool note_early_size(Diagnosis *diagnosis, Location location);
/* What `memory: clean` found. */
void note_memory_faults(Diagnosis *diagnosis);
