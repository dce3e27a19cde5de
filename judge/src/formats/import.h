/* Other judges' problems to problem folders. No network connection is ever opened. */
#pragma once

#include "engine/engine.h"
#include "model/problem.h"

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
    const char *reason;         /* of a failure */
    size_t tests, solutions;
    Words notes; /* what could not be carried over */
} Imported;

typedef struct {
    const char *out;      /* the folder that gets one folder for each problem */
    EngineOptions engine; /* an engine is opened only to time solutions, where a format asks it */
    /* Called as each problem is done. */
    void (*report)(const Imported *imported, void *context);
    void *context;
} ImportOptions;

/* `path` is an FPS file, an archive or a folder. Each problem's folder appears whole or not at all,
 * and nothing that exists is changed. A problem that is wrong is reported, and the rest go on. */
bool import_problems(const char *path, const ImportOptions *options, Error *error);
