/* The submission built in another way: with other rules, flags or text. */
#pragma once

#include "diagnose/diagnosis.h"

typedef struct {
    Problem problem; /* a copy that owns nothing, to vary */
    BuildExtras extras;
    const SourceRecord *edited; /* unless NULL, the file that is built as `text` */
    Str text;
    Program program;
} Rebuild;

/* Adds top-level `code` to the very end of the program, after any wrapper. */
void rebuild_append(Diagnosis *diagnosis, Rebuild *rebuild, const char *code);
/* Fills `program`, which is to be freed whatever the result. */
bool rebuild_make(Worker *worker, const Diagnosis *diagnosis, Rebuild *rebuild, Error *error);
/* Runs it with a file as its descriptor 3. Appends that file, then its standard error. */
bool rebuild_run(Worker *worker, const Rebuild *rebuild, Invocation invocation, Buf *said,
                 uint64_t *cpu_us, Error *error);
