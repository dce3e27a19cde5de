/* Where imported problems go: each is written in a scratch folder beside its place, then renamed.
 */
#pragma once

#include "formats/import.h"
#include "formats/import_problem.h"

/* Start as `(ImportDir){.options = ...}`. */
typedef struct {
    const ImportOptions *options;
    char *scratch; /* canonical */
    bool made_out;
    size_t scratch_folders;
    Names names;
    Engine *engine;
} ImportDir;

bool import_dir_open(ImportDir *import_dir, Error *error);
/* Removes the scratch folder. Harmless if it never opened, so it suits AUTO. */
void import_dir_close(ImportDir *import_dir);
/* A new, empty folder under scratch. Its path is on the heap. */
char *import_dir_new_folder(ImportDir *import_dir, Error *error);
/* Writes the draft and reports it. */
bool import_dir_put(ImportDir *import_dir, ImportProblem *incoming, const char *origin,
                    Error *error);
/* Reports the user's error as one failed problem, and gives true. Any other error stands, and gives
 * false. `incoming` may be NULL. */
bool import_dir_reject(const ImportDir *import_dir, const ImportProblem *incoming,
                       const char *origin, Error *error);
