#include "engine/engine.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include "base/cores.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "engine/run/precompiled.h"

enum { DESCRIPTORS_PER_WORKER = 16, DESCRIPTORS_BESIDES = 16, THREAD_STACK_BYTES = 1 << 20 };

typedef VEC(Hash) Keys;

struct Worker {
    Engine *engine;
    unsigned index;
    Sandbox *sandbox;
    Sandbox *second_sandbox; /* runs an interactor beside a program */
    char *folder;
    SideWorker *side; /* NULL in the pool */
};

struct SideWorker {
    Worker worker;
    SideTask *task;
    void *context;
    pthread_t thread;
    atomic_bool stopped;
    int stop; /* an eventfd, which says the same to a worker that waits */
};

struct Engine {
    const Languages *languages;
    Scratch scratch;
    Cache *cache;
    Confinement *confinement;
    Toolchain *toolchain;
    Precompiled *precompiled;
    unsigned jobs;
    Worker *workers;

    pthread_mutex_t lock;
    pthread_cond_t released;
    Keys claims, noted;
};

static void warn_of_missing_layers(Layers layers) {
    const Message landlock = {"Landlock"}, seccomp = {"seccomp"};
    if (!layers_confine(layers))
        print_warning("this kernel gives no %p, so programs are not fully confined; `judge doctor` "
                      "says what that leaves open",
                      layers.seccomp        ? &landlock
                      : layers.landlock_abi ? &seccomp
                                            : &MSG("Landlock and no seccomp"));
    else if (!layers.tracing)
        print_warning(
            "ptrace is not allowed here, so some failures lose their cause, and a refused "
            "allocation may show as RE instead of MLE");
}

/* Fewer workers rather than failed runs, when descriptors are short. */
static unsigned affordable_jobs(unsigned wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return wanted;
    const rlim_t needed = (rlim_t)wanted * DESCRIPTORS_PER_WORKER + DESCRIPTORS_BESIDES;
    if (limit.rlim_cur >= needed)
        return wanted;
    limit.rlim_cur = MIN(needed, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
    const rlim_t spare = limit.rlim_cur - MIN(limit.rlim_cur, DESCRIPTORS_BESIDES);
    return (unsigned)MAX(spare / DESCRIPTORS_PER_WORKER, 1);
}

Engine *engine_open(const EngineOptions *options, Error *error) {
    Engine *engine = xcalloc(1, sizeof *engine);
    pthread_mutex_init(&engine->lock, NULL);
    pthread_cond_init(&engine->released, NULL);
    engine->languages = options->languages;
    if (!scratch_open(&engine->scratch, error) ||
        !(engine->confinement = confinement_open(engine->scratch.path, error))) {
        engine_close(engine);
        return NULL;
    }
    warn_of_missing_layers(confinement_layers(engine->confinement));
    AUTO_FREE char *lasting = options->no_cache ? NULL : cache_default_folder();
    engine->cache = cache_open(lasting ? lasting : engine->scratch.path);
    engine->toolchain = toolchain_new();
    engine->precompiled =
        precompiled_new(engine->toolchain, engine->cache, lasting, &engine->scratch);
    engine->jobs = affordable_jobs(options->jobs ? options->jobs : usable_cpus());
    engine->workers = xcalloc(engine->jobs, sizeof *engine->workers);
    for (unsigned i = 0; i < engine->jobs; i++)
        engine->workers[i] = (Worker){engine, i, sandbox_new(engine->confinement),
                                      .second_sandbox = sandbox_new(engine->confinement)};
    return engine;
}

void engine_close(Engine *engine) {
    if (!engine)
        return;
    for (unsigned i = 0; i < engine->jobs; i++) {
        free(engine->workers[i].folder);
        sandbox_free(engine->workers[i].sandbox);
        sandbox_free(engine->workers[i].second_sandbox);
    }
    precompiled_make_postponed(engine->precompiled);
    precompiled_free(engine->precompiled);
    toolchain_free(engine->toolchain);
    cache_close(engine->cache);
    confinement_close(engine->confinement);
    scratch_close(&engine->scratch);
    pthread_cond_destroy(&engine->released);
    pthread_mutex_destroy(&engine->lock);
    free(engine->claims.items);
    free(engine->noted.items);
    free(engine->workers);
    free(engine);
}

const Languages *engine_languages(const Engine *engine) {
    return engine->languages;
}

unsigned engine_jobs(const Engine *engine) {
    return engine->jobs;
}

const Cache *engine_cache(const Engine *engine) {
    return engine->cache;
}

Layers engine_layers(const Engine *engine) {
    return confinement_layers(engine->confinement);
}

bool engine_confined(const Engine *engine) {
    return layers_confine(engine_layers(engine));
}

char *engine_new_folder(Engine *engine, Error *error) {
    return scratch_new_folder(&engine->scratch, error);
}

const char *engine_scratch(const Engine *engine) {
    return engine->scratch.path;
}

Toolchain *engine_toolchain(const Engine *engine) {
    return engine->toolchain;
}

Precompiled *engine_precompiled(const Engine *engine) {
    return engine->precompiled;
}

Worker *engine_worker(Engine *engine) {
    return &engine->workers[0];
}

Engine *worker_engine(const Worker *worker) {
    return worker->engine;
}

unsigned worker_index(const Worker *worker) {
    return worker->index;
}

const char *worker_folder(Worker *worker, Error *error) {
    if (!worker->folder)
        worker->folder = engine_new_folder(worker->engine, error);
    return worker->folder;
}

Sandbox *worker_sandbox(const Worker *worker) {
    return worker->sandbox;
}

Sandbox *worker_second_sandbox(const Worker *worker) {
    return worker->second_sandbox;
}

const int *worker_stop(const Worker *worker) {
    return worker->side ? &worker->side->stop : NULL;
}

bool worker_is_stopped(const Worker *worker) {
    return worker->side && worker->side->stopped;
}

static void *run_side_task(void *argument) {
    SideWorker *side = argument;
    side->worker.sandbox = sandbox_new(side->worker.engine->confinement);
    side->task(&side->worker, side->context);
    sandbox_free(side->worker.sandbox);
    return NULL;
}

SideWorker *side_worker_start(Engine *engine, SideTask *task, void *context) {
    if (MIN(engine->jobs, usable_cores()) < 2)
        return NULL;
    SideWorker *side = xmalloc(sizeof *side);
    *side = (SideWorker){{engine, .side = side}, task, context, .stop = eventfd(0, EFD_CLOEXEC)};
    if (side->stop >= 0 && pthread_create(&side->thread, NULL, run_side_task, side) == 0)
        return side;
    fd_close(&side->stop);
    free(side);
    return NULL;
}

void side_worker_stop(SideWorker *side) {
    side->stopped = true;
    eventfd_write(side->stop, 1);
    pthread_join(side->thread, NULL);
    fd_close(&side->stop);
    free(side);
}

static size_t find_key(const Keys *keys, Hash key) {
    size_t at = 0;
    while (at < keys->count && !hash_equal(keys->items[at], key))
        at++;
    return at;
}

void engine_note(Engine *engine, Hash key) {
    pthread_mutex_lock(&engine->lock);
    VEC_PUSH(&engine->noted, key);
    pthread_mutex_unlock(&engine->lock);
}

bool engine_has_noted(Engine *engine, Hash key) {
    pthread_mutex_lock(&engine->lock);
    const bool noted = find_key(&engine->noted, key) < engine->noted.count;
    pthread_mutex_unlock(&engine->lock);
    return noted;
}

void engine_claim(Engine *engine, Hash key) {
    pthread_mutex_lock(&engine->lock);
    while (find_key(&engine->claims, key) < engine->claims.count)
        pthread_cond_wait(&engine->released, &engine->lock);
    VEC_PUSH(&engine->claims, key);
    pthread_mutex_unlock(&engine->lock);
}

void engine_release(Engine *engine, Hash key) {
    pthread_mutex_lock(&engine->lock);
    const size_t at = find_key(&engine->claims, key);
    engine->claims.items[at] = engine->claims.items[--engine->claims.count];
    pthread_cond_broadcast(&engine->released);
    pthread_mutex_unlock(&engine->lock);
}

typedef struct {
    Task *task;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool failed;
} TaskQueue;

typedef struct {
    TaskQueue *work;
    Worker *worker;
    pthread_t thread;
    size_t failed_at; /* SIZE_MAX if none of its tasks failed */
    Error error;
} WorkerThread;

static void *take_tasks(void *argument) {
    WorkerThread *own = argument;
    TaskQueue *work = own->work;
    for (size_t index; !work->failed && (index = work->next++) < work->count;) {
        if (!keep_going(&own->error) ||
            !work->task(own->worker, index, work->context, &own->error)) {
            own->failed_at = index;
            work->failed = true;
        }
    }
    return NULL;
}

bool engine_each_within(Engine *engine, unsigned width, size_t count, Task *task, void *context,
                        Error *error) {
    TaskQueue work = {.task = task, .context = context, .count = count};
    const size_t wanted = MAX(MIN(MIN(width, engine->jobs), count), 1);
    AUTO_FREE WorkerThread *threads = xcalloc(wanted, sizeof *threads);
    for (size_t i = 0; i < wanted; i++)
        threads[i] =
            (WorkerThread){.work = &work, .worker = &engine->workers[i], .failed_at = SIZE_MAX};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    /* A thread that cannot start only makes the work slower. */
    size_t started = 1;
    while (started < wanted && pthread_create(&threads[started].thread, &attributes, take_tasks,
                                              &threads[started]) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    take_tasks(&threads[0]);
    const WorkerThread *first = &threads[0];
    for (size_t i = 1; i < started; i++) {
        pthread_join(threads[i].thread, NULL);
        if (threads[i].failed_at < first->failed_at)
            first = &threads[i];
    }
    if (work.failed)
        *error = first->error;
    return !work.failed;
}

bool engine_each(Engine *engine, size_t count, Task *task, void *context, Error *error) {
    return engine_each_within(engine, engine->jobs, count, task, context, error);
}
