#include "engine/run/precompiled.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/background.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/pack.h"
#include "compile/short_header.h"

enum {
    WORTHWHILE_BATCH = 12,
    WORTHWHILE_DEMAND = 4, /* plain builds, over all runs, before one is made anyway */
};

typedef enum { ABSENT, SOUGHT, IN_THE_MAKING, POSTPONED, READY, FAILED } HeaderState;

typedef struct {
    Hash key;
    HeaderState state;
    const char *folder;
    const Tools *tools;
    Words flags;
    const char *name;
} PrecompiledHeader;

struct Precompiled {
    Toolchain *toolchain;
    const Cache *cache;
    Scratch *scratch;
    pthread_mutex_t lock;
    pthread_cond_t changed; /* the state of a header */
    Arena arena;
    VEC(PrecompiledHeader) headers;
    atomic_size_t expected;
    const char *cache_folder;
    atomic_bool postpones;
};

Precompiled *precompiled_new(Toolchain *toolchain, const Cache *cache, const char *cache_folder,
                             Scratch *scratch) {
    Precompiled *precompiled = xcalloc(1, sizeof *precompiled);
    *precompiled = (Precompiled){toolchain, cache, scratch, .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .changed = PTHREAD_COND_INITIALIZER};
    precompiled->cache_folder = arena_strdup(&precompiled->arena, cache_folder);
    /* A CI job has no pause between its runs, and should leave nothing running. */
    const char *in_ci = getenv("CI");
    precompiled->postpones = cache_folder && !(in_ci && *in_ci);
    return precompiled;
}

void precompiled_free(Precompiled *precompiled) {
    if (!precompiled)
        return;
    arena_free(&precompiled->arena);
    pthread_cond_destroy(&precompiled->changed);
    pthread_mutex_destroy(&precompiled->lock);
    free(precompiled);
}

void precompiled_expect(Precompiled *precompiled, size_t sources) {
    precompiled->expected = sources;
    if (sources > 1)
        precompiled->postpones = false;
}

static bool has_option(const PendingBuild *build, const char *start, const char *other_than) {
    const Words lists[] = {build->tools->language->compile, build->order->flags};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list].count; i++)
            if (starts_with(lists[list].items[i], start) &&
                !streq(lists[list].items[i], other_than))
                return true;
    return false;
}

/* Leaves out the flags that make no difference to a header, so that more builds share one. */
static Words header_flags(Arena *arena, const PendingBuild *build) {
    Words kept = build->order->short_header ? short_header_flags(arena) : (Words){0};
    for (size_t i = 0; i < build->order->flags.count; i++) {
        const char *flag = build->order->flags.items[i];
        const bool idle =
            streq(flag, "-w") || (streq(flag, "-O0") && !has_option(build, "-O", flag)) ||
            (streq(flag, "-fno-sanitize=all") && !has_option(build, "-fsanitize", flag));
        if (!idle)
            ARENA_PUSH(arena, &kept, arena_strdup(arena, flag));
    }
    return kept;
}

static Hash key_of(const PendingBuild *build, const char *purpose) {
    AUTO(arena_free) Arena arena = {0};
    Hasher hasher;
    hasher_start(&hasher, purpose);
    hasher_hash(&hasher, build->tools->identity);
    hasher_words(&hasher, build->tools->language->compile);
    hasher_words(&hasher, header_flags(&arena, build));
    hasher_text(&hasher, build->order->bundle->first_header);
    return hasher_finish(&hasher);
}

/* Adds one to a number in the cache, and gives it. */
static uint64_t count_up(const Cache *cache, Hash key) {
    AUTO(buf_free) Buf before = {0}, after = {0};
    cache_get(cache, key, &before);
    const uint64_t count = unpack_number(&(Str){before.data, before.len}) + 1;
    pack_number(&after, count);
    cache_put(cache, key, buf_str(&after));
    return count;
}

static bool is_worthwhile(const Precompiled *all, const PendingBuild *build) {
    const bool rare =
        !build->order->short_header && streq(build->order->bundle->first_header, WHOLE_HEADER);
    return count_up(all->cache, key_of(build, "precompiled demand")) >= WORTHWHILE_DEMAND ||
           (build->usual && !rare && all->expected >= WORTHWHILE_BATCH);
}

/* On the heap; NULL if the folder cannot be prepared. */
static char *path_of(const PrecompiledHeader *header) {
    return header->folder ? toolchain_precompiled_path(header->folder, header->name, &(Error){0})
                          : NULL;
}

static bool make(const Precompiled *all, Sandbox *sandbox, const PrecompiledHeader *header,
                 const char *path) {
    Error ignored; /* the plain build will meet the same trouble, and report it */
    const CompilerSession session = {sandbox, header->tools, header->folder, .generous = true};
    if (!toolchain_precompile(all->toolchain, &session, header->flags, header->name, &ignored))
        return false;
    cache_put_file(all->cache, header->key, path);
    return true;
}

static HeaderState seek(const Precompiled *all, const PendingBuild *build,
                        const PrecompiledHeader *header, const char *path) {
    if (!path)
        return FAILED;
    if (cache_link_file(all->cache, header->key, path))
        return READY;
    if (all->postpones)
        return POSTPONED;
    return is_worthwhile(all, build) ? IN_THE_MAKING : ABSENT;
}

static HeaderState set_state(Precompiled *all, size_t at, HeaderState state) {
    pthread_mutex_lock(&all->lock);
    all->headers.items[at].state = state;
    pthread_cond_broadcast(&all->changed);
    pthread_mutex_unlock(&all->lock);
    return state;
}

static HeaderState obtain(Precompiled *all, size_t at, Sandbox *sandbox, const PendingBuild *build,
                          const PrecompiledHeader *header) {
    AUTO_FREE char *path = path_of(header);
    const HeaderState state = set_state(all, at, seek(all, build, header, path));
    return state == IN_THE_MAKING
               ? set_state(all, at, make(all, sandbox, header, path) ? READY : FAILED)
               : state;
}

static void add_header(Precompiled *all, const PendingBuild *build, Hash key) {
    Arena *arena = &all->arena;
    PrecompiledHeader header = {
        key, ABSENT, arena_take(arena, scratch_new_folder(all->scratch, &(Error){0})), build->tools,
        .name = arena_strdup(arena, build->order->bundle->first_header)};
    header.flags = header_flags(arena, build);
    ARENA_PUSH(arena, &all->headers, header);
}

const char *precompiled_folder(Precompiled *all, Sandbox *sandbox, const PendingBuild *build) {
    const char *wanted = build->order->bundle->first_header;
    if (!wanted || !words_contain(build->tools->language->precompile, wanted) ||
        build->tools->scripted || toolchain_is_plain(all->toolchain))
        return NULL;
    const Hash key = key_of(build, "precompiled");
    pthread_mutex_lock(&all->lock);
    size_t at = 0;
    while (at < all->headers.count && !hash_equal(all->headers.items[at].key, key))
        at++;
    if (at == all->headers.count)
        add_header(all, build, key);
    while (all->headers.items[at].state == SOUGHT)
        pthread_cond_wait(&all->changed, &all->lock);
    PrecompiledHeader header = all->headers.items[at];
    const bool seeks = header.state == ABSENT || (header.state == POSTPONED && !all->postpones);
    if (seeks)
        all->headers.items[at].state = SOUGHT;
    pthread_mutex_unlock(&all->lock);
    if (seeks)
        header.state = obtain(all, at, sandbox, build, &header);
    return header.state == READY ? header.folder : NULL;
}

static void make_for_cache(const Precompiled *own, Sandbox *sandbox, PrecompiledHeader header) {
    const Hash too_large = hash_derive("too large for the cache", header.key);
    AUTO(buf_free) Buf nothing = {0};
    AUTO(scratch_release) char *folder = scratch_new_folder(own->scratch, &(Error){0});
    header.folder = folder;
    AUTO_FREE char *path = path_of(&header);
    if (!path || cache_get(own->cache, too_large, &nothing) ||
        cache_link_file(own->cache, header.key, path))
        return;
    if (make(own, sandbox, &header, path) && unlink(path) == 0 &&
        !cache_link_file(own->cache, header.key, path))
        cache_put(own->cache, too_large, STR(""));
}

/* The run's scratch folder and launchers end with the run, so this has its own. */
static void make_in_background(const Precompiled *all) {
    Scratch scratch;
    Error ignored;
    Confinement *confinement =
        scratch_open(&scratch, &ignored) ? confinement_open(scratch.path, &ignored) : NULL;
    Sandbox *sandbox = confinement ? sandbox_new(confinement) : NULL;
    Cache *cache = cache_open(all->cache_folder);
    const Precompiled own = {.toolchain = all->toolchain, .cache = cache, .scratch = &scratch};
    for (size_t i = 0; sandbox && i < all->headers.count && !interrupted(); i++)
        if (all->headers.items[i].state == POSTPONED)
            make_for_cache(&own, sandbox, all->headers.items[i]);
    sandbox_free(sandbox);
    cache_close(cache);
    confinement_close(confinement);
    scratch_close(&scratch);
}

void precompiled_make_postponed(Precompiled *all) {
    bool any = false;
    for (size_t i = 0; all && i < all->headers.count; i++)
        any |= all->headers.items[i].state == POSTPONED;
    if (!any || !all->postpones || interrupted())
        return;
    /* The lock passes to the new process, so a cache has only one at a time. */
    AUTO_CLOSE int lock = open(all->cache_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) != 0 || !background_fork(lock))
        return;
    make_in_background(all);
    _exit(0);
}
