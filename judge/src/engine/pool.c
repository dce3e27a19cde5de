/* Workers side by side: sharing out tasks, and keeping two from doing the same work. */
#include "base/interrupt.h"
#include "engine/internal.h"

enum { THREAD_STACK_BYTES = 1 << 20 };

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
} Work;

typedef struct {
    Work *work;
    Worker *worker;
    pthread_t thread;
    size_t failed_at; /* SIZE_MAX if none of its tasks failed */
    Error error;
} Shift;

static void *take_tasks(void *argument) {
    Shift *shift = argument;
    Work *work = shift->work;
    for (size_t index; !work->failed && (index = work->next++) < work->count;) {
        if (!keep_going(&shift->error) ||
            !work->task(shift->worker, index, work->context, &shift->error)) {
            shift->failed_at = index;
            work->failed = true;
        }
    }
    return NULL;
}

bool engine_each_within(Engine *engine, unsigned width, size_t count, Task *task, void *context,
                        Error *error) {
    Work work = {.task = task, .context = context, .count = count};
    const size_t wanted = MAX(MIN(MIN(width, engine->jobs), count), 1);
    AUTO_FREE Shift *shifts = xcalloc(wanted, sizeof *shifts);
    for (size_t i = 0; i < wanted; i++)
        shifts[i] = (Shift){.work = &work, .worker = &engine->workers[i], .failed_at = SIZE_MAX};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    /* A thread that cannot start only makes the work slower. */
    size_t started = 1;
    while (started < wanted &&
           pthread_create(&shifts[started].thread, &attributes, take_tasks, &shifts[started]) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    take_tasks(&shifts[0]);
    const Shift *first = &shifts[0];
    for (size_t i = 1; i < started; i++) {
        pthread_join(shifts[i].thread, NULL);
        if (shifts[i].failed_at < first->failed_at)
            first = &shifts[i];
    }
    if (work.failed)
        *error = first->error;
    return !work.failed;
}

bool engine_each(Engine *engine, size_t count, Task *task, void *context, Error *error) {
    return engine_each_within(engine, engine->jobs, count, task, context, error);
}
