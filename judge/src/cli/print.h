/* Prints results in the format that was asked for, and gives the exit status that follows from
 * them. A status of 2 or more comes with `error` filled. */
#pragma once

#include "cli/args.h"
#include "formats/notes.h"
#include "grade/output_folder.h"

/* The results of `run` or `check`. On GitHub Actions it adds annotations and a step summary. */
int print_run(const Args *args, const Results *results, Error *error);
/* A gradebook or a shard of one, which is saved in `folder`. `earlier` may be NULL. */
void print_class(const Args *args, const char *folder, const Results *results,
                 const EarlierGrading *earlier);
int class_status(const Results *results, Error *error);

/* A line of `import` or `export` with its notes under it. Control characters are made harmless. */
void print_with_notes(const char *line, FormatNotes notes, Lang lang);
