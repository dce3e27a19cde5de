/* How near a run came to its answer, and how much the cases can prove. */
#pragma once

#include "fix/trials.h"

typedef struct {
    double distance; /* 0 if the problem accepts the run; else above 0, and 1 or more for a crash */
    uint64_t hash;   /* of the case, the end and the output */
    Str reached, output;
} ScoredRun;

/* Many variants print the same, so it remembers. Start as `{.runner = ...}`. */
typedef struct {
    TrialRunner *runner;
    struct KnownScore *known;
} Scorer;

bool score_trial(Scorer *scorer, const Trial *trial, ScoredRun *run, Error *error);
/* The more edits are tried, the likelier one passes by chance. So few and short answers allow only
 * the most natural edits. It bounds variant_logic_cost. */
unsigned most_cost_for(const FixCases *cases, const FixCases *hunt);
