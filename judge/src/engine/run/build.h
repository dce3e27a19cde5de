/* Building one program. A false return is never the program's fault: that is in its `status`. */
#pragma once

#include "engine/engine.h"
#include "model/result.h"
#include "model/submission.h"

/* Additions to the usual build; optional, and for the C family only. */
typedef struct {
    Words compile_flags;
    Words link_flags;
} BuildExtras;

typedef enum {
    BUILD_OK,
    BUILD_FAILED,  /* CE */
    BUILD_TOO_BIG, /* its arrays are too big to link: MLE */
} BuildStatus;

typedef struct {
    Arena arena;
    BuildStatus status;
    const Language *language;
    /* Of everything that decides what the program does; a part of any cache key about it. */
    Hash key;
    /* The compiler's messages. They name sources as `files` does; a lone source is compiled as
     * `main` plus its language's first extension, which is what __FILE__ and debug data say. */
    const char *messages;
    const char *compiler, *flags;
    VEC(SourceRecord) files; /* with their text; the main source first, then the rest and headers */
    VEC(Note) notes;         /* on the source rules that it breaks */
    uint64_t code_bytes;
    const char *path;       /* the executable or script, in scratch; NULL unless BUILD_OK */
    uint64_t static_bytes;  /* the address space that loading it takes */
    struct BuildPlan *plan; /* the engine's own */
} Program;

/* Builds a submission under the problem's rules, inside its wrapper and with its provided files,
 * or takes it from the cache. `extras` may be NULL; with any, source rules are not checked.
 * Free `program` whatever the result. */
bool program_build(Worker *worker, const Problem *problem, const Submission *submission,
                   const BuildExtras *extras, Program *program, Error *error);
/* Builds a problem's own program (generator, validator, checker, drawer): optimised, of any size,
 * in any language. One that does not compile is the user's error, with the compiler's messages. */
bool program_build_tool(Worker *worker, const char *path, Program *program, Error *error);
/* The same for the reference, which gets the wrapper and the provided files too. */
bool program_build_reference(Worker *worker, const Problem *problem, const BuildExtras *extras,
                             Program *program, Error *error);
/* The same sources built with `extras` and with one more source. A program has one variant, which
 * is built when any thread first asks for it, and is freed with the program. */
const Program *program_variant(Worker *worker, const Program *program, const BuildExtras *extras,
                               const char *name, Str text, Error *error);
/* Whether the problem takes submissions in that language. */
bool problem_takes(const Problem *problem, const Language *language);
/* Harmless on a zeroed program, so it suits AUTO. */
void program_free(Program *program);

/* program_build in three steps, since a result from the cache needs only the first two. */
/* Reads the sources, and sets `key` and `files`. An unreadable source is the user's error. */
bool program_plan(Worker *worker, const Problem *problem, const Submission *submission,
                  const BuildExtras *extras, Program *program, Error *error);
/* Sets the status and the messages, building only if the cache lacks them. */
bool program_describe(Worker *worker, Program *program, Error *error);
/* Sets `path` if the status is BUILD_OK. */
bool program_build_planned(Worker *worker, Program *program, Error *error);
