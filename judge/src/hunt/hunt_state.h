/* The state of the hunt in one program, which workers share: its counts, its smallest failure and
 * when to stop. */
#pragma once

#include <pthread.h>

#include "hunt/hunt_setup.h"
#include "hunt/observations.h"

typedef struct {
    bool all;           /* try every input, and count the failures */
    uint32_t budget_ms; /* 0: no limit */
    uint64_t seed;
    const char *generator; /* the source of the user's own; else NULL */
    bool finds_pattern;
    bool trusts_reference; /* no failure is shown, so none is checked under the sanitizers */
    /* Counts inputs with `all`, else seconds. Called by one worker at a time. May be NULL. */
    void (*progress)(size_t done, size_t total, void *context);
    void *context;
} HuntOptions;

typedef struct {
    HuntSetup *setup;
    Sweeper sweeper;
    HuntOptions options;
    uint64_t started_us, deadline_us;
    pthread_mutex_t lock; /* for the rest */
    uint32_t earned_us;   /* each input that is counted moves the deadline by this */
    HuntResult findings;  /* its obstacle is the one that held when counting began */
    Arena arena;          /* of the smallest failure */
    InputSet seen;
    Observations *observations; /* gets each input that is counted; may be NULL */
} HuntState;

/* Starts the clock. `program` must be built. */
void hunt_state_open(HuntState *state, HuntSetup *setup, const Program *program,
                     const HuntOptions *options);
/* Harmless on a zeroed one, so it suits AUTO. */
void hunt_state_close(HuntState *state);

/* Once the program turns out not to be fit for a shared process, what that process said is void and
 * all work stops. This then zeroes the counts and is true: do the work again. The smallest failure
 * stays, with its origin, since a fresh process found it. */
bool hunt_state_restart(HuntState *state);
/* False if there is any reason to stop. */
bool hunt_state_goes_on(HuntState *state);
/* The same, and false too if only the smallest failure matters and `input` cannot be it. */
bool hunt_state_wants(HuntState *state, Str input);
/* Whether `input` is smaller than every failure so far. */
bool hunt_state_is_smallest(HuntState *state, Str input);

typedef struct {
    size_t place; /* in the list that it came from */
    Str input, answer;
    Verdict verdict;
} HuntCase;

/* Counts judged cases, and `confirmed` more results that fresh processes repeated. */
void hunt_state_count(HuntState *state, const HuntCase *cases, size_t count, size_t confirmed);
/* Keeps a copy of a failure in a fresh process, if it is the smallest so far. */
void hunt_state_offer(HuntState *state, const Counterexample *example);
/* A deep copy. */
Counterexample *counterexample_copy(Arena *arena, const Counterexample *example);
