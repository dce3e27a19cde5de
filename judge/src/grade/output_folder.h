/* The folder with a gradebook's results and reports. It may hold other files too, so the judge
 * keeps a list of its own, and replaces or removes only those. */
#pragma once

#include "cli/args.h"
#include "report/terminal/changes.h"

#define OVERRIDES_NAME "overrides.yaml"

/* What a problem is known again by. */
typedef struct {
    const char *name;
    const Hash *tests; /* one for each input with its answer, sorted */
    size_t count;
} GradedProblem;

/* What a folder held before. Zero-initialise it. */
typedef struct {
    Arena arena;
    Standings standings;         /* empty if it held no gradebook */
    const char *overrides_file;  /* that the last grading used, or NULL */
    VEC(GradedProblem) problems; /* of its gradebook or shard of one */
} Earlier;

/* Results replace only those of their own kind or an earlier one. */
typedef enum {
    HOLDING_RUN,   /* of `run` or `check`, whole or a shard */
    HOLDING_SHARD, /* of a gradebook */
    HOLDING_CLASS,
} Holding;

/* Fails if the outputs that are coming would replace somebody else's files, or results that they
 * may not. Call it before the work. */
bool outputs_inspect(const char *folder, Holding coming, Earlier *earlier, Error *error);
/* Fails if the folder held a gradebook with no problem in common with the coming results. */
bool outputs_match(const char *folder, const Earlier *earlier, const Results *coming, Error *error);
void earlier_free(Earlier *earlier);

/* Each writes everything aside first, so a failure or an interrupt leaves the earlier files whole.
 * The first draws the reports alone. The second also saves the results; only a whole class has
 * reports. */
bool outputs_draw(const char *folder, const Results *results, Lang lang, Error *error);
bool outputs_save(const char *folder, const Results *results, Lang lang, Error *error);

/* Prints the results in the format that was asked for. `earlier` may be NULL. */
void outputs_print(const Args *args, const char *folder, const Results *results,
                   const Earlier *earlier);
/* The exit status of `grade`; `error` is filled if the judge failed on a program. */
int outputs_status(const Results *results, Error *error);
