/* Running a built program once, confined. A false return is never the program's fault: what it did
 * wrong is in Execution.outcome. */
#pragma once

#include "engine/run/build.h"
#include "engine/run/exit_verdict.h"
#include "input_format/named_files.h"

/* Bytes in memory or, if `path` is set, in that file. */
typedef struct {
    Str bytes;
    const char *path;
} Data;

/* A descriptor at the start of the data, or -1. */
int data_open(Data data, Error *error);
/* Copies it to a new file in scratch. */
bool data_save(Data data, const char *path, Error *error);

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
    const char *work_folder;              /* its current folder, in which it cannot write */
    /* Without a `work_folder`, it runs in a new folder where it may keep files, and finds `given`.
     * The execution gets those of `writes` that it leaves or, with `keeps_all_files`, all. */
    bool has_own_folder, keeps_all_files;
    const NamedFiles *given, *writes;
    Words writable;      /* existing files that it may write, up to `output_bytes` each */
    const int *extra_fd; /* becomes its descriptor 3 */
} Invocation;

/* What a program in that language gets where the limits are `stated`. Every run adds this itself.
 */
Limits limits_for_language(Limits stated, const Language *language);
/* For a problem's own programs: 30 s, 2 GB, and 1 GB of output. */
Invocation tool_invocation(Data input);

typedef struct {
    Outcome outcome;
    int output; /* a regular file with what it printed; read it by offset */
    uint64_t output_bytes;
    Buf errors; /* the first 64 KB of standard error, and then its last 4 KB */
    Arena arena;
    NamedFiles files; /* left in its own folder */
} Execution;

#define EXECUTION_NONE ((Execution){.output = -1})

/* One fresh process. A starved run or a lost launcher is tried again, so END_STARVED never comes
 * back. Start `execution` as EXECUTION_NONE, and free it whatever the result. */
bool program_run(Worker *worker, const Program *program, const Invocation *invocation,
                 Execution *execution, Error *error);
/* Runs a tool of the user's own from PATH, such as git: unconfined, with the user's environment and
 * current folder, no input, and no shell. A tool that is not installed is the user's error. */
bool host_run(Worker *worker, Words arguments, Execution *execution, Error *error);
/* How to start `program`, but for its standard input and output. */
struct Launch program_launch(Arena *arena, const Program *program, const Invocation *asked);
/* Appends the first `most` bytes of the output. */
bool execution_read(const Execution *execution, size_t most, Buf *out, Error *error);
/* Writes the output to `path`, by rename. */
bool execution_save(const Execution *execution, const char *path, Error *error);
ExitVerdict execution_verdict(Arena *arena, const Execution *execution, bool exit_status_is_error);
/* For a problem's own programs: how it failed, with the start of its standard error. No message
 * after exit status 0. */
Message execution_failure(Arena *arena, const Execution *execution);
/* The same as the user's error, which names the program by its file. */
bool execution_succeeded(const Execution *execution, const char *file, Error *error);
void execution_free(Execution *execution);
