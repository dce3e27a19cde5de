/* Hunting in users' sources: `judge hunt` and `judge harden`. What is found lives in the context.
 */
#pragma once

#include "hunt/hunt_result.h"
#include "workflow/context.h"

/* Zero is the default of each. */
typedef struct {
    bool all;   /* try every valid input */
    bool fresh; /* start a process for each input */
    uint32_t budget_ms;
    uint64_t seed;
    const char *reference; /* in place of the problem's, for the hunt alone */
    const char *generator;
} SearchOptions;

/* Finds the smallest input that `source` fails on. `shown` gets the source's name and notes, with
 * the verdict of its failure or its build. */
bool hunt_source(Context *context, const Problem *problem, const Submission *source,
                 const SearchOptions *search, HuntResult *findings, Result *shown, Error *error);
/* Judges the sources that `paths` name, hunts in the accepted ones, and proposes new tests. */
bool harden_sources(Context *context, const Problem *problem, Words paths,
                    const SearchOptions *search, Hardening *hardening, Error *error);
