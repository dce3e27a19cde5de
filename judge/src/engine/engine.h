/* The engine: one pool of workers, the cache and the scratch folder. Nothing else starts programs.
 *
 *   engine.h   the pool             program.h  build and run one program
 *   referee.h  one input's verdict  batch.h    whole submissions on a problem's tests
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
