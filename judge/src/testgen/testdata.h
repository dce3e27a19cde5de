/* A problem's test data folder against what its file describes. Skipped groups count too. */
#pragma once

#include "engine/engine.h"
#include "model/problem.h"

typedef enum {
    DRIFT_MISSING,
    DRIFT_STALE,
    DRIFT_EXTRA, /* `gen` wrote it, and no test needs it now */
} DriftKind;

/* "missing", "stale" and "extra". */
extern const char *const drift_names[];

typedef struct {
    DriftKind kind;
    const char *path;
} Drift;

typedef struct {
    VEC(Drift) drifts;   /* none: the data is current */
    size_t made, stored; /* how many tests the problem makes, and how many are only stored */
    const char *lacks;   /* the key without which some tests count as stored, or NULL */
    Words edited;        /* files of made tests that the user has changed; they are no drift */
} DataReport;

/* Makes the tests through the cache, and compares. Tests that the problem lacks the means to make
 * are taken as stored. Stored and edited inputs are validated. The report
 * lives in `arena`. */
bool testdata_compare(Engine *engine, const Problem *problem, Arena *arena, DataReport *report,
                      Error *error);
/* The user's error if the problem lacked the means to make a test, or makes none. */
bool testdata_had_means(const Problem *problem, const DataReport *report, Error *error);
/* Compares, fails like testdata_had_means, and then mends each drift. */
bool testdata_write(Engine *engine, const Problem *problem, Arena *arena, DataReport *report,
                    Error *error);
