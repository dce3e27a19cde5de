/* Where imported problems go: each is written in a scratch folder beside its place, then renamed.
 */
#pragma once

#include "formats/import_problem.h"
#include "formats/import.h"

/* Start as `(Shelf){.options = ...}`. */
typedef struct {
    const ImportOptions *options;
    char *scratch; /* canonical */
    bool made_out;
    size_t scratch_folders;
    Names names;
    Engine *engine;
} Shelf;

bool shelf_open(Shelf *shelf, Error *error);
/* Removes the scratch folder. Harmless if it never opened, so it suits AUTO. */
void shelf_close(Shelf *shelf);
/* A new, empty folder under scratch. Its path is on the heap. */
char *shelf_new_folder(Shelf *shelf, Error *error);
/* Writes the draft and reports it. */
bool shelf_put(Shelf *shelf, Draft *draft, const char *origin, Error *error);
/* Reports the user's error as one failed problem, and gives true. Any other error stands, and gives
 * false. `draft` may be NULL. */
bool shelf_reject(const Shelf *shelf, const Draft *draft, const char *origin, Error *error);
