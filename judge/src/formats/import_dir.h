/* Where imported problems go. Each is written in a scratch folder, then renamed into place. */
#pragma once

#include "archive/archive.h"
#include "engine/engine.h"
#include "formats/import_problem.h"

typedef enum {
    IMPORT_WRITTEN,
    IMPORT_UNCHANGED, /* its folder already holds all that would be written */
    IMPORT_FAILED,
    IMPORT_STRAY, /* only notes: files that belong to no problem */
} ImportOutcome;

/* What became of one problem, or of a part of the file that could not be read. */
typedef struct {
    ImportOutcome outcome;
    const char *origin;         /* the file, and the place inside it */
    const char *format, *title; /* NULL if unknown */
    const char *folder;         /* NULL on failure */
    Message reason;             /* of a failure */
    size_t tests, solutions;
    FormatNotes notes; /* what could not be carried over */
} Imported;

typedef struct {
    const char *out;      /* the folder that gets one folder for each problem */
    EngineOptions engine; /* an engine is opened only to time solutions, where a format asks it */
    /* Called as each problem is done. */
    void (*report)(const Imported *imported, void *context);
    void *context;
} ImportOptions;

/* Start as `(ImportDir){.options = ...}`. */
typedef struct {
    const ImportOptions *options;
    char *scratch; /* canonical */
    bool made_out;
    size_t scratch_folders;
    Names names;
    Engine *engine;
    ArchiveCaps left; /* what may still be unpacked into scratch */
    size_t found;     /* problems, good or bad */
} ImportDir;

bool import_dir_open(ImportDir *import_dir, Error *error);
/* Removes the scratch folder. Harmless if it never opened, so it suits AUTO. */
void import_dir_close(ImportDir *import_dir);
/* A new, empty folder under scratch. Its path is on the heap. */
char *import_dir_new_folder(ImportDir *import_dir, Error *error);
/* Writes the problem if it was `read`, and reports it, as import_dir_reject does if it fails. */
bool import_dir_put(ImportDir *import_dir, ImportProblem *incoming, bool read, const char *origin,
                    Error *error);
/* Reports the user's error as one failed problem, and gives true. Any other error stands, and gives
 * false. `incoming` may be NULL. */
bool import_dir_reject(ImportDir *import_dir, const ImportProblem *incoming, const char *origin,
                       Error *error);
