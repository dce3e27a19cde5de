/* The system calls that a program may make, as a seccomp filter. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "sandbox/layers.h"
#include "sandbox/outcome.h"

/* A set of these flags is a policy. */
enum {
    POLICY_PROCESS_IS_ERROR = 1, /* otherwise starting one only fails */
    POLICY_THREADS = 2,
    POLICY_NO_WRITING = 4, /* no file opens for writing: stands in for a missing Landlock */
    POLICY_JVM = 8,        /* it may make a private pair of sockets; making any other only fails */
    /* Alone or with POLICY_JVM: it starts processes and manages files, and is never stopped. */
    POLICY_COMPILER = 16,
    POLICY_COUNT = 32,
};

/* Appends the BPF code. Calls that carry `secret` are the launcher's; see protocol.h. */
bool filter_compile(unsigned policy, Layers layers, uint64_t secret, Buf *code, Error *error);
uint32_t filter_native_arch(void);
/* The name of the call that ended a run as END_FORBIDDEN, on the heap; NULL if it is unknown. */
char *forbidden_call_name(const Outcome *outcome);
/* True for `fork` and the other first steps of system() and popen(). */
bool call_starts_process(const char *name);
