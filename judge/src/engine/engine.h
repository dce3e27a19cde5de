/* The engine builds programs, runs them confined and gives verdicts. Nothing else starts a program.
 * An Engine owns a pool of workers, the cache and a scratch folder, and the other files build on
 * it:
 *
 *   run/build.h            sources to a program, through the cache
 *   run/program.h          one confined run of a program
 *   verdict/test_runner.h  one run on one test to a verdict
 *   loaded_problem.h       a problem with its tests read and its checker built
 *   batch.h                many submissions on all of a problem's tests
 *
 * A Worker belongs to one thread at a time. What is `const` here may be shared by all of them. */
#pragma once

#include "base/error.h"
#include "engine/cache/cache.h"
#include "model/language.h"
#include "sandbox/layers.h"

typedef struct Engine Engine;
typedef struct Worker Worker;

typedef struct {
    const Languages *languages; /* must outlive the engine */
    unsigned jobs;              /* 0: one for each core that this process may use */
    bool no_cache;              /* use a cache that lasts only as long as the engine */
} EngineOptions;

/* Says once on standard error if a layer of confinement is missing. */
Engine *engine_open(const EngineOptions *options, Error *error);
/* Ends the engine's processes and removes its scratch folder. NULL is harmless. */
void engine_close(Engine *engine);

const Languages *engine_languages(const Engine *engine);
unsigned engine_jobs(const Engine *engine);
const Cache *engine_cache(const Engine *engine);
Layers engine_layers(const Engine *engine);
/* False if the kernel lacks Landlock or seccomp. */
bool engine_confined(const Engine *engine);
/* A new, private, empty folder that goes away with the engine. Its path is on the heap. */
char *engine_new_folder(Engine *engine, Error *error);

/* The worker of the thread that opened the engine; not for use during engine_each. */
Worker *engine_worker(Engine *engine);
Engine *worker_engine(const Worker *worker);
/* Below engine_jobs; for state kept for each worker. */
unsigned worker_index(const Worker *worker);

typedef bool Task(Worker *worker, size_t index, void *context, Error *error);

/* Runs `task` for each index below `count`, started in order, on all workers. After a failure or an
 * interrupt no more start, and the error is that of the lowest index. Not for use inside a task. */
bool engine_each(Engine *engine, size_t count, Task *task, void *context, Error *error);
/* engine_each on no more than `width` workers. */
bool engine_each_within(Engine *engine, unsigned width, size_t count, Task *task, void *context,
                        Error *error);

/* One more worker, for builds that may turn out to be needless. */
typedef struct SideWorker SideWorker;
typedef void SideTask(Worker *worker, void *context);

/* Starts `task` beside whatever the pool does. NULL, and no task, unless there are several cores.
 */
SideWorker *side_worker_start(Engine *engine, SideTask *task, void *context);
/* Makes the task's builds fail from now on, and waits for its end. */
void side_worker_stop(SideWorker *side);

/* Waits until no other worker holds `key`. Whoever fills a cache entry holds its key meanwhile, so
 * that equal work is done once. */
void engine_claim(Engine *engine, Hash key);
void engine_release(Engine *engine, Hash key);

/* Facts that hold for the rest of this run. */
void engine_note(Engine *engine, Hash key);
bool engine_has_noted(Engine *engine, Hash key);

/* The rest is for the engine's own files. */

/* How often work that failed through no fault of the program is tried. */
enum { ENGINE_ATTEMPTS = 3 };

const char *engine_scratch(const Engine *engine);
struct Toolchain *engine_toolchain(const Engine *engine);
struct Precompiled *engine_precompiled(const Engine *engine);
/* The empty folder in which its programs run, one after another; NULL if it cannot be made. */
const char *worker_folder(Worker *worker, Error *error);
struct Sandbox *worker_sandbox(const Worker *worker);
/* For CompilerSession.stop; NULL in the pool. */
const int *worker_stop(const Worker *worker);
bool worker_is_stopped(const Worker *worker);
/* Runs an interactor beside the program in the first. */
struct Sandbox *worker_second_sandbox(const Worker *worker);
