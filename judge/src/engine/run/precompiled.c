#include "engine/run/precompiled.h"

#include "base/file.h"
#include "base/pack.h"

enum {
    WORTHWHILE_BATCH = 12,
    WORTHWHILE_DEMAND = 4, /* plain builds, over all runs, before one is made anyway */
};

typedef enum { ABSENT, IN_THE_MAKING, READY, FAILED } State;

typedef struct {
    Hash key;
    State state;
    char *folder;
} Header;

struct Precompiled {
    pthread_mutex_t lock;
    VEC(Header) headers;
    atomic_size_t expected;
};

Precompiled *precompiled_new(void) {
    Precompiled *precompiled = xcalloc(1, sizeof *precompiled);
    pthread_mutex_init(&precompiled->lock, NULL);
    return precompiled;
}

void precompiled_free(Precompiled *precompiled) {
    if (!precompiled)
        return;
    for (size_t i = 0; i < precompiled->headers.count; i++)
        free(precompiled->headers.items[i].folder);
    free(precompiled->headers.items);
    pthread_mutex_destroy(&precompiled->lock);
    free(precompiled);
}

void precompiled_expect(Precompiled *precompiled, size_t sources) {
    precompiled->expected = sources;
}

static Hash key_of(const BuildPlan *blueprint, const char *purpose) {
    Hasher hasher;
    hasher_start(&hasher, purpose);
    hasher_hash(&hasher, blueprint->tools->identity);
    hasher_words(&hasher, blueprint->tools->language->compile);
    hasher_words(&hasher, blueprint->order.flags);
    hasher_text(&hasher, blueprint->bundle.first_header);
    return hasher_finish(&hasher);
}

static bool is_worthwhile(const Engine *engine, const BuildPlan *blueprint) {
    const Hash key = key_of(blueprint, "precompiled demand");
    AUTO(buf_free) Buf before = {0}, after = {0};
    cache_get(engine->cache, key, &before);
    const uint64_t demand = unpack_number(&(Str){before.data, before.len}) + 1;
    pack_number(&after, demand);
    cache_put(engine->cache, key, buf_str(&after));
    const bool usual_build = !blueprint->extended && !blueprint->trusted;
    return demand >= WORTHWHILE_DEMAND ||
           (usual_build && engine->precompiled->expected >= WORTHWHILE_BATCH);
}

static State make(Worker *worker, const BuildPlan *blueprint, Hash key, const char *folder) {
    const Engine *engine = worker->engine;
    const char *header = blueprint->bundle.first_header;
    Error ignored; /* the plain build will meet the same trouble, and report it */
    AUTO_FREE char *path = folder ? toolchain_precompiled_path(folder, header, &ignored) : NULL;
    if (!path)
        return FAILED;
    if (cache_get_file(engine->cache, key, path))
        return READY;
    if (!is_worthwhile(engine, blueprint))
        return ABSENT;
    const CompilerSession session = {worker->sandbox, blueprint->tools, folder, .generous = true};
    if (!toolchain_precompile(engine->toolchain, &session, blueprint->order.flags, header,
                              &ignored))
        return FAILED;
    cache_put_file(engine->cache, key, path);
    return READY;
}

const char *precompiled_folder(Worker *worker, const BuildPlan *blueprint) {
    Precompiled *all = worker->engine->precompiled;
    const char *wanted = blueprint->bundle.first_header;
    if (!wanted || !words_contain(blueprint->tools->language->precompile, wanted) ||
        blueprint->tools->scripted || toolchain_is_plain(worker->engine->toolchain))
        return NULL;
    const Hash key = key_of(blueprint, "precompiled");
    pthread_mutex_lock(&all->lock);
    size_t at = 0;
    while (at < all->headers.count && !hash_equal(all->headers.items[at].key, key))
        at++;
    Error ignored;
    if (at == all->headers.count)
        VEC_PUSH(&all->headers, (Header){key, ABSENT, engine_new_folder(worker->engine, &ignored)});
    Header header = all->headers.items[at];
    if (header.state == ABSENT) {
        all->headers.items[at].state = IN_THE_MAKING;
        pthread_mutex_unlock(&all->lock);
        header.state = make(worker, blueprint, key, header.folder);
        pthread_mutex_lock(&all->lock);
        all->headers.items[at].state = header.state;
    }
    pthread_mutex_unlock(&all->lock);
    return header.state == READY ? header.folder : NULL;
}
