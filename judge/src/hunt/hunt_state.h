/* The state of the hunt in one program, which workers share: its counts, its smallest failure and
 * when to stop. */
#pragma once

#include <pthread.h>

#include "hunt/hunt_setup.h"
#include "hunt/input_set.h"

typedef struct {
    bool all;           /* try every input, and count the failures */
    uint32_t budget_ms; /* 0: no limit */
    uint64_t seed;
    /* Counts inputs with `all`, else seconds. Called by one worker at a time. May be NULL. */
    void (*progress)(size_t done, size_t total, void *context);
    void *context;
} HuntOptions;

typedef struct {
    Ground *ground;
    Sweeper sweeper;
    HuntOptions options;
    uint64_t started_us, deadline_us;
    pthread_mutex_t lock; /* for the rest */
    Findings findings;    /* its obstacle is the one that held when counting began */
    Arena arena;          /* of the smallest failure */
    Seen seen;
} Chase;

/* Starts the clock. `program` must be built. */
void chase_open(Chase *chase, Ground *ground, const Program *program, const HuntOptions *options);
/* Harmless on a zeroed one, so it suits AUTO. */
void chase_close(Chase *chase);

/* Once the program turns out not to be fit for a shared process, what that process said is void and
 * all work stops. This then zeroes the counts and is true: do the work again. The smallest failure
 * stays, since a fresh process found it. */
bool chase_restart(Chase *chase);
/* False if there is any reason to stop. */
bool chase_goes_on(Chase *chase);
/* The same, and false too if only the smallest failure matters and `input` cannot be it. */
bool chase_wants(Chase *chase, Str input);
/* Whether `input` is smaller than every failure so far. */
bool chase_would_lead(Chase *chase, Str input);

typedef struct {
    size_t place; /* in the list that it came from */
    Str input, answer;
    Verdict verdict;
} Case;

/* Counts judged cases, and `confirmed` more results that fresh processes repeated. */
void chase_count(Chase *chase, const Case *cases, size_t count, size_t confirmed);
/* Keeps a copy of a failure in a fresh process, if it is the smallest so far. */
void chase_offer(Chase *chase, const Counterexample *example);
/* A deep copy. */
Counterexample *counterexample_copy(Arena *arena, const Counterexample *example);
