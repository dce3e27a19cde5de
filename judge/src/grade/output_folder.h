/* The folder with a gradebook's results and reports. It may hold other files too, so the judge
 * keeps a list of its own, and replaces or removes only those. */
#pragma once

#include "report/terminal/changes.h"

#define OVERRIDES_NAME "overrides.yaml"

/* Enough of a problem to recognise it in a later grading. */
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
    const char *marks_file;      /* likewise */
    VEC(GradedProblem) problems; /* of its gradebook or shard of one */
} EarlierGrading;

/* What a folder holds. Results may replace those of their own kind, or of a kind above it here. */
typedef enum {
    CONTENT_RUN,   /* of `run` or `check`, whole or a shard */
    CONTENT_SHARD, /* of a gradebook */
    CONTENT_CLASS,
} FolderContent;

/* Fails if the outputs that are coming would replace somebody else's files, or results that they
 * may not. Call it before the work. */
bool output_folder_inspect(const char *folder, FolderContent coming, EarlierGrading *earlier,
                           Error *error);
/* The same for the results of `run` or `check`. A NULL folder passes. */
bool output_folder_takes_run(const char *folder, Error *error);
/* Fails if the folder held a gradebook with no problem in common with the coming results. */
bool output_folder_check_same_work(const char *folder, const EarlierGrading *earlier,
                                   const Results *coming, Error *error);
void earlier_grading_free(EarlierGrading *earlier);

/* Each writes everything aside first, so a failure or an interrupt leaves the earlier files whole.
 * The first draws the reports alone. The second also saves the results; only a whole class has
 * reports. */
bool output_folder_draw(const char *folder, const Results *results, Lang lang, Error *error);
bool output_folder_save(const char *folder, const Results *results, Lang lang, Error *error);

/* The file that is ready to upload to the worksheet's platform; NULL if it has none. */
const char *upload_file_name(const Worksheet *sheet);
