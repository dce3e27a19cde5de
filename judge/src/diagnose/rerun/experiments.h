/* The notes that cost a build: the submission is built in another way, and run again. */
#pragma once

#include "diagnose/rerun/rebuild.h"

typedef struct {
    /* Changes `rebuild`, which starts as the usual build. False if it is not worth making. */
    bool (*plan)(Diagnosis *diagnosis, Rebuild *rebuild);
    /* The build may have failed. False on a fault of the machine, or an interrupt. */
    bool (*conclude)(Diagnosis *diagnosis, const Rebuild *rebuild, Error *error);
} Experiment;

extern const Experiment with_tracer, with_sanitizers, with_other_optimisation, with_zeroed_locals,
    with_classroom_rules;

/* The part of the plan of `with_sanitizers` that needs no verdict. */
bool plan_sanitized_build(Diagnosis *diagnosis, Rebuild *rebuild);
