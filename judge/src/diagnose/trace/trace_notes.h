/* The notes that a trace gives, one file for each kind. `trace` is a run on the failure's input
 * with all variables starting at 0. False means a fault of the machine. */
#pragma once

#include "diagnose/trace/trace.h"

/* A loop that reads on after the end of the input, or a scanf that does not match it. */
void note_failed_reads(const TracedProgram *traced, const Failure *failure, const TracedRun *trace);
/* Whether the source has a read that could give such a note without a timeout. */
bool has_doubtful_read(Sites sites);

/* A program that is right once a line break is added to the end of the input. */
bool note_last_break(const TracedProgram *traced, const Failure *failure, const TracedRun *trace,
                     TraceSettings settings, Error *error);
bool may_need_last_break(const Diagnosis *diagnosis, Sites sites, const Failure *failure);

/* The loop or the recursion where the time went. */
void note_time(const TracedProgram *traced, const Failure *failure, const TracedRun *trace);

/* Variables whose first contents change the output. `failure` may stand for a test that passed. */
bool note_unset_variables(const TracedProgram *traced, const Failure *failure,
                          const TracedRun *trace, TraceSettings settings, Error *error);
/* Whether a variable, or with `arrays_only` an array, may be read before it is set. */
bool has_doubtful_variable(Sites sites, bool arrays_only);
