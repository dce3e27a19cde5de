/* What the judge and a launcher say to each other, one message a packet.
 *
 *   judge                                 launcher
 *   Setup + filter               ->
 *   Request + strings + fds      ->
 *                                <-       the child's pid, only if `announce`
 *                                <-       LauncherReply + what is kept of standard error
 *
 * Closing the socket ends the launcher and whatever it runs. */
#pragma once

#include "sandbox/outcome.h"

enum {
    LAUNCHER_SOCKET = 3,
    MOST_FILTER_BYTES = 32 * 1024,
    MOST_STRING_BYTES = 96 * 1024,
    MOST_STRINGS = 2048,
    MOST_FOLDER_FILES = 4096,
    /* Of standard error, the start is kept, and the end, where a runtime says why it gave up. */
    LAST_ERROR_BYTES = 4 * 1024,
    KEPT_ERROR_BYTES = 64 * 1024 + LAST_ERROR_BYTES,
    /* The filter shows the tracer each anonymous mapping from this size up. No allocator gives up
     * without trying one, and smaller ones are too frequent to stop for. */
    WATCHED_MAPPING_BYTES = 128 * 1024,
};

/* The launcher lives under the filter that its children inherit. Its own calls pass because they
 * carry the secret in an argument that they do not use; exec wipes it from the child. */
enum { SECRET_ARGUMENT = 5, CLONE_SECRET_ARGUMENT = 2 };

typedef struct {
    uint64_t secret;
    uint32_t native_arch; /* AUDIT_ARCH_* */
    bool trace;           /* children run under ptrace */
    bool filtered;        /* a filter follows */
    bool process_is_error, threads;
    bool builds; /* children are compilers, which start processes */
} Setup;

/* The descriptors of a request, in the order sent. The last two are optional. */
enum { FD_INPUT, FD_OUTPUT, FD_RULESET, FD_EXTRA, FD_COUNT };

/* 0 is no cap. */
typedef struct {
    uint64_t cpu_us;
    uint64_t busy_or_idle_us; /* the wall limit; time spent waiting for a CPU does not count */
    uint64_t idle_us;         /* the same for idle time alone */
    uint64_t address_bytes, resident_bytes, stack_bytes, file_bytes;
    /* For all the files in its current folder together. Here 0 means that it may make none. */
    uint64_t folder_bytes;
} Caps;

/* What a program may read of /proc/self. Runtimes find the bounds of their stack in `maps`. */
typedef enum { OWN_PROC_NONE, OWN_PROC_MAPS, OWN_PROC_ALL } OwnProc;

/* The strings follow, each with its NUL: executable, folder, arguments, environment. */
typedef struct {
    Caps caps;
    uint32_t argument_count, environment_count;
    int32_t partner; /* while this process works, waiting is not idling; or 0 */
    OwnProc own_proc;
    bool has_ruleset, has_extra;
    bool merge_errors; /* standard error goes to the output */
    bool announce;
} Request;

typedef enum {
    CHILD_NONE,
    CHILD_START,
    CHILD_TRACE,
    CHILD_DESCRIPTORS,
    CHILD_FOLDER,
    CHILD_LANDLOCK,
    CHILD_LIMITS,
    CHILD_EXEC,
} ChildStep;

typedef struct {
    Outcome outcome;
    ChildStep failed_step; /* if set, the program never ran */
    int32_t failed_errno;
} LauncherReply;
