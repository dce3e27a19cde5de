/* Runs many variants of one source in one confined process, and counts the work. */
#pragma once

#include "diagnose/rerun/rebuild.h"
#include "fix/cases.h"
#include "fix/edit.h"

/* Writes the runtime into a new scratch folder, and gives that folder, on the heap. */
char *trials_install(Engine *engine, Error *error);

typedef struct {
    Diagnosis *diagnosis;
    const char *folder; /* from trials_install */
    EditSpace space;
    bool interpreted;
    Rebuild build; /* of the schema, or of the driver */
    uint64_t work; /* so far; a unit is counted so as to take about a microsecond */
    uint64_t cpu_us;
} TrialRunner;

/* Start as `{.diagnosis, .folder, .space = {.arena, .source}}`. Finds the edits and builds them;
 * `build.program.path` stays NULL if the compiler refuses. Close it either way. */
bool trial_runner_open(TrialRunner *runner, Error *error);
void trial_runner_close(TrialRunner *runner);

typedef struct {
    const SourceVariant *variant;
    const FixCase *test;
    uint32_t most_steps;
    /* Its result. */
    TrialEnd end;
    uint32_t steps;
    Str reached, output;
} Trial;

/* The results live in `arena`. Once the work passes `most_work`, the rest count as crashed. */
bool trials_run(TrialRunner *runner, Trial *trials, size_t count, uint64_t most_work, Arena *arena,
                Error *error);

static inline bool site_reached(Str reached, unsigned site) {
    return site == NO_SITE || site / 8 >= reached.len ||
           ((uint8_t)reached.data[site / 8] & 1U << site % 8);
}
