#include "engine/run/precompiled.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/file.h"
#include "base/pack.h"

enum {
    WORTHWHILE_BATCH = 12,
    WORTHWHILE_DEMAND = 4, /* plain builds, over all runs, before one is made anyway */
};

typedef enum { ABSENT, IN_THE_MAKING, READY, FAILED } HeaderState;

typedef struct {
    Hash key;
    HeaderState state;
    char *folder;
} PrecompiledHeader;

struct Precompiled {
    Toolchain *toolchain;
    const Cache *cache;
    Scratch *scratch;
    pthread_mutex_t lock;
    VEC(PrecompiledHeader) headers;
    atomic_size_t expected;
};

Precompiled *precompiled_new(Toolchain *toolchain, const Cache *cache, Scratch *scratch) {
    Precompiled *precompiled = xcalloc(1, sizeof *precompiled);
    *precompiled = (Precompiled){toolchain, cache, scratch, .lock = PTHREAD_MUTEX_INITIALIZER};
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

static Hash key_of(const BuildPlan *plan, const char *purpose) {
    Hasher hasher;
    hasher_start(&hasher, purpose);
    hasher_hash(&hasher, plan->tools->identity);
    hasher_words(&hasher, plan->tools->language->compile);
    hasher_words(&hasher, plan->order.flags);
    hasher_text(&hasher, plan->bundle.first_header);
    return hasher_finish(&hasher);
}

static bool is_worthwhile(const Precompiled *all, const BuildPlan *plan) {
    const Hash key = key_of(plan, "precompiled demand");
    AUTO(buf_free) Buf before = {0}, after = {0};
    cache_get(all->cache, key, &before);
    const uint64_t demand = unpack_number(&(Str){before.data, before.len}) + 1;
    pack_number(&after, demand);
    cache_put(all->cache, key, buf_str(&after));
    const bool usual_build = !plan->extended && !plan->trusted;
    return demand >= WORTHWHILE_DEMAND || (usual_build && all->expected >= WORTHWHILE_BATCH);
}

static HeaderState make(const Precompiled *all, Sandbox *sandbox, const BuildPlan *plan, Hash key,
                        const char *folder) {
    const char *header = plan->bundle.first_header;
    Error ignored; /* the plain build will meet the same trouble, and report it */
    AUTO_FREE char *path = folder ? toolchain_precompiled_path(folder, header, &ignored) : NULL;
    if (!path)
        return FAILED;
    if (cache_get_file(all->cache, key, path))
        return READY;
    if (!is_worthwhile(all, plan))
        return ABSENT;
    const CompilerSession session = {sandbox, plan->tools, folder, .generous = true};
    if (!toolchain_precompile(all->toolchain, &session, plan->order.flags, header, &ignored))
        return FAILED;
    cache_put_file(all->cache, key, path);
    return READY;
}

const char *precompiled_folder(Precompiled *all, Sandbox *sandbox, const BuildPlan *plan) {
    const char *wanted = plan->bundle.first_header;
    if (!wanted || !words_contain(plan->tools->language->precompile, wanted) ||
        plan->tools->scripted || toolchain_is_plain(all->toolchain))
        return NULL;
    const Hash key = key_of(plan, "precompiled");
    pthread_mutex_lock(&all->lock);
    size_t at = 0;
    while (at < all->headers.count && !hash_equal(all->headers.items[at].key, key))
        at++;
    Error ignored;
    if (at == all->headers.count)
        VEC_PUSH(&all->headers,
                 (PrecompiledHeader){key, ABSENT, scratch_new_folder(all->scratch, &ignored)});
    PrecompiledHeader header = all->headers.items[at];
    if (header.state == ABSENT) {
        all->headers.items[at].state = IN_THE_MAKING;
        pthread_mutex_unlock(&all->lock);
        header.state = make(all, sandbox, plan, key, header.folder);
        pthread_mutex_lock(&all->lock);
        all->headers.items[at].state = header.state;
    }
    pthread_mutex_unlock(&all->lock);
    return header.state == READY ? header.folder : NULL;
}
