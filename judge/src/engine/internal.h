/* The inside of the engine, for the files of this folder only. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "compile/toolchain.h"
#include "engine/scratch.h"
#include "engine/verdict/test_runner.h"

/* How often work that failed through no fault of the program is tried. */
enum { ATTEMPTS = 3 };

typedef VEC(Hash) Keys;

struct Worker {
    Engine *engine;
    unsigned index;
    Sandbox *sandbox;
    Sandbox *partner; /* runs an interactor beside a program */
};

struct Engine {
    const Languages *languages;
    Scratch scratch;
    Cache *cache;
    Confinement *confinement;
    Toolchain *toolchain;
    struct Precompiled *precompiled;
    unsigned jobs;
    Worker *workers;
    atomic_uint folders; /* made so far */

    pthread_mutex_t lock;
    pthread_cond_t released;
    Keys claims, noted;
};

/* engine_each on no more than `width` workers. */
bool engine_each_within(Engine *engine, unsigned width, size_t count, Task *task, void *context,
                        Error *error);

/* Waits until no other worker holds `key`. Whoever fills a cache entry holds its key meanwhile, so
 * that equal work is done once. */
void engine_claim(Engine *engine, Hash key);
void engine_release(Engine *engine, Hash key);

/* Facts that hold for the rest of this run. */
void engine_note(Engine *engine, Hash key);
bool engine_has_noted(Engine *engine, Hash key);

/* What a program is built from. */
typedef struct BuildPlan {
    Bundle bundle;
    const Tools *tools;
    BuildOrder order;
    bool trusted;   /* a problem's own program */
    bool extended;  /* built with extras */
    bool sanitized; /* its command has -fsanitize */
    bool described;
    const char *folder; /* once it has been made */
} BuildPlan;

/* program_build in three steps, since a result from the cache needs only the first two. */
/* Reads the sources, and sets `key` and `files`. An unreadable source is the user's error. */
bool program_plan(Worker *worker, const Problem *problem, const Submission *submission,
                  const BuildExtras *extras, Program *program, Error *error);
/* Sets the status and the messages, building only if the cache lacks them. */
bool program_describe(Worker *worker, Program *program, Error *error);
/* Sets `path` if the status is BUILD_OK. */
bool program_build_planned(Worker *worker, Program *program, Error *error);

/* How to start `program`, but for its standard input and output. */
Launch program_launch(Arena *arena, const Program *program, const Invocation *asked);

/* Of all that decides a test's result, but for the program and the test. */
Hash test_runner_key(const TestRunner *runner, const Engine *engine);
/* Adds the sources of the checker and the interactor, the same on every machine. */
void test_runner_hash_checkers(const TestRunner *runner, Hasher *hasher);
/* test_runner_run, which also tells how the run went. */
bool test_runner_run_timed(Worker *worker, const TestRunner *runner, const Program *program,
                           const TestCase *test, Arena *arena, TestResult *result, Outcome *outcome,
                           Error *error);

/* A descriptor at the start of the data, or -1. */
int data_open(Data data, Error *error);
/* Copies it to a new file in scratch. */
bool data_save(Data data, const char *path, Error *error);
