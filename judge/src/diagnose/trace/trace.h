/* Runs a program with a tracer in it (instrument.h), to see what it does on one input.
 *
 * The tracer takes its settings from $JUDGE_TRACE. It writes records to descriptor 3, one to a
 * line: a word, the number of a site (sites.h; in Python a line), and more numbers. Of each kind
 * the last one counts. The program could write there too, so nothing in them is trusted.
 *
 *   printed SITE                             it printed the byte that was asked for
 *   loop SITE TURNS BUSIEST STEPS AT_END     the loop that has lasted; the site with the most steps
 *   recursion SITE CALLS REPEATS ACTIVE ...  follows `loop`; the commonest arguments come last
 *   cycle SITE                               this loop came back to an earlier state
 *   starved SITE READ AT_END                 this loop goes on though its read gets nothing
 *   left SITE                                such a loop ended after all
 *   scan SITE GOT WANTED AT_END              the first scanf that fell short
 *   raised SITE                              Python: an exception ended the program there
 *   function SITE NAME PARAMETER...          Python: a function, with words and not numbers
 *   stopped BY_CLOCK                         the tracer ended the run */
#pragma once

#include "diagnose/rerun/rebuild.h"
#include "diagnose/trace/sites.h"

typedef struct {
    Diagnosis *diagnosis;
    const Rebuild *rebuild;
    Sites sites; /* none for Python */
} TracedProgram;

enum { NO_BYTE = -1, ALL_VARIABLES = -1 };

typedef struct {
    int64_t most_steps; /* turns of loops, and calls */
    int64_t byte;       /* of the output: stop at the site that prints it */
    int64_t junk;       /* the site of the variable that starts as junk; the others start at 0 */
} TraceSettings;

/* Its texts are in the diagnosis's arena. */
typedef struct {
    Str records, output; /* the output may be cut short */
    bool finished;       /* the program came to its own end, and did not crash */
    bool flooded;        /* it printed too much */
} TracedRun;

bool trace_run(const TracedProgram *traced, const TestCase *test, uint64_t answer_bytes,
               TraceSettings settings, TracedRun *trace, Error *error);

typedef struct {
    bool found;
    int64_t values[4 + MOST_ARGUMENTS];
    Str rest; /* the records from this one on */
} TraceRecord;

TraceRecord trace_record(Str records, const char *kind);
/* NULL unless the number is that of such a site. */
const Site *traced_site(const TracedProgram *traced, int64_t number, SiteKind kind);
/* Nowhere unless the number is that of a site. */
Location traced_location(const TracedProgram *traced, int64_t number);
