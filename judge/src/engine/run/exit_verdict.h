/* What the way a run ended means for its verdict, before its output is looked at. */
#pragma once

#include "model/verdict.h"
#include "sandbox/outcome.h"

typedef struct {
    Verdict verdict; /* AC if it ended well */
    Cause cause;
    const char *detail;
} ExitVerdict;

/* `errors` is the run's standard error. */
ExitVerdict exit_verdict_of(Arena *arena, const Outcome *outcome, Str errors,
                            bool exit_status_is_error);
/* True if an allocation was refused. A run that then fails in any way is MLE. */
bool ran_out_of_memory(const Outcome *outcome);
