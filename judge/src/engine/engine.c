#include <sys/resource.h>
#include <sys/stat.h>

#include "base/cores.h"
#include "base/file.h"
#include "engine/internal.h"
#include "engine/run/precompiled.h"

enum { DESCRIPTORS_PER_WORKER = 16, DESCRIPTORS_BESIDES = 16 };

static void warn_of_missing_layers(Layers layers) {
    if (!layers_confine(layers))
        print_warning("this kernel gives no %s, so programs are not fully confined; `judge doctor` "
                      "says what that leaves open",
                      layers.seccomp        ? "Landlock"
                      : layers.landlock_abi ? "seccomp"
                                            : "Landlock and no seccomp");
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
    engine->precompiled = precompiled_new();
    engine->jobs = affordable_jobs(options->jobs ? options->jobs : usable_cpus());
    engine->workers = xcalloc(engine->jobs, sizeof *engine->workers);
    for (unsigned i = 0; i < engine->jobs; i++)
        engine->workers[i] =
            (Worker){engine, i, sandbox_new(engine->confinement), sandbox_new(engine->confinement)};
    return engine;
}

void engine_close(Engine *engine) {
    if (!engine)
        return;
    for (unsigned i = 0; i < engine->jobs; i++) {
        sandbox_free(engine->workers[i].sandbox);
        sandbox_free(engine->workers[i].partner);
    }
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
    char *path = xasprintf("%s/%08u", engine->scratch.path, engine->folders++);
    if (mkdir(path, 0700) == 0)
        return path;
    fail_system(error, "cannot make the folder %s", path);
    free(path);
    return NULL;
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
