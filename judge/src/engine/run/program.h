/* Building one program and running it once, confined. A false return is never the program's fault:
 * what it did wrong is in Program.status or Execution.outcome. */
#pragma once

#include "engine/engine.h"
#include "model/result.h"
#include "model/submission.h"
#include "sandbox/outcome.h"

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
    uint64_t code_bytes;
    const char *path;            /* the executable or script, in scratch; NULL unless BUILD_OK */
    uint64_t static_bytes;       /* the address space that loading it takes */
    struct BuildPlan *blueprint; /* the engine's own */
} Program;

/* Builds a submission under the problem's rules, inside its wrapper, or takes it from the cache.
 * `extras` may be NULL. Free `program` whatever the result. */
bool program_build(Worker *worker, const Problem *problem, const Submission *submission,
                   const BuildExtras *extras, Program *program, Error *error);
/* Builds a problem's own program (generator, validator, checker, drawer): optimised, of any size,
 * in any language. One that does not compile is the user's error, with the compiler's messages. */
bool program_build_tool(Worker *worker, const char *path, Program *program, Error *error);
/* The same for the reference, which goes inside the problem's wrapper. */
bool program_build_reference(Worker *worker, const Problem *problem, const BuildExtras *extras,
                             Program *program, Error *error);
/* Harmless on a zeroed program, so it suits AUTO. */
void program_free(Program *program);

/* Bytes in memory or, if `path` is set, in that file. */
typedef struct {
    Str bytes;
    const char *path;
} Data;

typedef struct {
    Data input;
    Words arguments;       /* after the program's name */
    Words environment;     /* NAME=value, besides the fixed ones */
    Words readable;        /* files or folders that it may read, besides the system's libraries */
    Limits limits;         /* it is idle after twice the time plus half a second */
    uint32_t idle_ms;      /* if set, it is also idle after waiting this long in all */
    uint64_t stack_bytes;  /* 0: the memory limit */
    uint64_t output_bytes; /* more ends the run with END_FILE_SIZE */
    bool process_is_error; /* as in Rules */
    /* For ASan: it may read its own /proc, and the memory limit binds its resident size instead. */
    bool sanitized;
    const char *input_file, *output_file; /* as in Problem: they replace the standard streams */
    const char *work_folder;              /* its current folder; NULL: one that it cannot use */
    Words writable;      /* existing files that it may write, up to `output_bytes` each */
    const int *extra_fd; /* becomes its descriptor 3 */
} Invocation;

/* For a problem's own programs: 30 s, 2 GB, and 1 GB of output. */
Invocation tool_invocation(Data input);

typedef struct {
    Outcome outcome;
    int output; /* a regular file with what it printed; read it by offset */
    uint64_t output_bytes;
    Buf errors; /* the first 64 KB of standard error, and then its last 4 KB */
} Execution;

#define EXECUTION_NONE ((Execution){.output = -1})

/* One fresh process. A starved run or a lost launcher is tried again, so END_STARVED never comes
 * back. Start `execution` as EXECUTION_NONE, and free it whatever the result. */
bool program_run(Worker *worker, const Program *program, const Invocation *invocation,
                 Execution *execution, Error *error);
/* Appends the first `most` bytes of the output. */
bool execution_read(const Execution *execution, size_t most, Buf *out, Error *error);
/* Writes the output to `path`, by rename. */
bool execution_save(const Execution *execution, const char *path, Error *error);
/* For a problem's own programs: true on exit status 0; else the user's error, which starts with
 * `who`, says how it ended and quotes its standard error. */
bool execution_succeeded(const Execution *execution, const char *who, Error *error);
void execution_free(Execution *execution);
