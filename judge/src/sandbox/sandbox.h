/* Runs one program at a time under limits, Landlock and seccomp. Knows nothing of verdicts: a false
 * return is always our failure. embedded/launcher.h tells how the processes fit together. */
#pragma once

#include "base/bytes.h"
#include "sandbox/access.h"
#include "sandbox/filter.h"
#include "sandbox/protocol.h"

/* What all sandboxes share. Any thread may use it. */
typedef struct Confinement Confinement;

/* `folder` is private and allows executables: the launcher goes there. */
Confinement *confinement_open(const char *folder, Error *error);
Layers confinement_layers(const Confinement *confinement);
void confinement_close(Confinement *confinement);

/* One thread's launchers, which start when first needed. */
typedef struct Sandbox Sandbox;

Sandbox *sandbox_new(Confinement *confinement);
/* Ends the launchers and whatever they run, and waits for them. NULL is harmless. */
void sandbox_free(Sandbox *sandbox);

/* For a program of the user's own, such as git: limits, but no Landlock and no filter. */
enum { POLICY_TRUSTED = POLICY_COUNT };

typedef struct Launch {
    const char *executable; /* absolute, or relative to `folder` */
    const char *folder;
    Words arguments; /* from the program's name on */
    Words environment;
    int input, output;
    const int *extra; /* becomes descriptor 3 */
    Caps caps;
    unsigned policy;
    /* A path must not be removed and made again between two runs that list it: the ruleset of the
     * last run is used again while the lists are the same. */
    Access access;
    OwnProc own_proc;
    bool merge_errors;
    int32_t partner; /* as in Request */
} Launch;

/* True if a hard limit that we inherited keeps programs below that much address space. */
bool sandbox_address_cap_is_lower(uint64_t wanted);
/* True while the process sleeps, as when it waits for input. */
bool process_sleeps(int32_t pid);

/* Starts a program; the caller may close the descriptors at once. `pid` may be NULL. */
bool sandbox_start(Sandbox *sandbox, const Launch *launch, int32_t *pid, Error *error);
/* Waits for it, and appends what is kept of its standard error to `errors`, which may be NULL. */
bool sandbox_wait(Sandbox *sandbox, Outcome *outcome, Buf *errors, Error *error);
/* Readable once sandbox_wait would not block. */
int sandbox_descriptor(const Sandbox *sandbox);
/* Ends a started program instead of waiting for it. */
void sandbox_abandon(Sandbox *sandbox);
