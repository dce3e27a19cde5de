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
/* Has `file` built as `text`, which starts with code of ours. A precompiled header serves only at
 * the very top, so if the file starts by including one, it is included before our code too. */
void rebuild_with_prelude(Diagnosis *diagnosis, Rebuild *rebuild, const SourceRecord *file,
                          Str text);
/* Fills `program`, which is to be freed whatever the result. */
bool rebuild_make(Worker *worker, const Diagnosis *diagnosis, Rebuild *rebuild, Error *error);
/* Runs it with a file as its descriptor 3. Appends that file, then its standard error. */
bool rebuild_run(Worker *worker, const Rebuild *rebuild, Invocation invocation, Buf *said,
                 uint64_t *cpu_us, Error *error);

typedef struct {
    Verdict verdict; /* AC if all passed; VERDICT_NONE if it was not built, or ran out of budget */
    size_t test;     /* the one that failed; else NO_TEST */
    bool passed_deciding; /* it passed the test that had decided the verdict */
} Rejudging;

/* Judges it on the problem's tests, by its own rules and limits. The deciding test runs first. It
 * stops at a failure, or after `budget_ms` of CPU time. */
bool rejudge_rebuild(const Diagnosis *diagnosis, const Rebuild *rebuild, uint64_t budget_ms,
                     Rejudging *rejudging, Error *error);
