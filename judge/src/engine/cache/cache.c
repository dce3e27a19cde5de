/* An entry is the file entries/XX/KEY: the content, then a checksum of the key and the content. */
#include "engine/cache/cache.h"

#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <sodium.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/units.h"

enum {
    BLOCK = 256 * 1024,
    DISK_BLOCK = 4096,
    TOUCH_SECONDS = 3600, /* how finely the last use of an entry is recorded */
};

static const uint64_t DEFAULT_BOUND = 2048 * MIB;

typedef crypto_onetimeauth_state Checksum; /* Poly1305, for its speed; it guards against damage */
typedef struct {
    uint8_t bytes[crypto_onetimeauth_BYTES];
} ChecksumTag;

struct Cache {
    char *entries, *tally; /* the folder of entries; a file that holds roughly their size */
    Hash judge;            /* of this very build */
    uint64_t bound;
    _Atomic uint64_t *added;
};

char *cache_default_folder(void) {
    const char *named = getenv("JUDGE_CACHE");
    return named && *named ? xstrdup(named) : path_in_xdg("XDG_CACHE_HOME", ".cache", "judge");
}

/* The executable's notes hold the linker's build id, a hash of all its code. */
static int hash_notes(struct dl_phdr_info *info, size_t size, void *hasher) {
    (void)size;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
        const char *start = (const char *)(info->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            hasher_bytes(hasher, (Str){start, segment->p_memsz});
    }
    return 1;
}

Cache *cache_open(const char *folder) {
    Cache *cache = xcalloc(1, sizeof *cache);
    cache->entries = path_join(folder, "entries");
    cache->tally = path_join(folder, "entries.size");
    cache->added = xcalloc(1, sizeof *cache->added);
    cache->bound = DEFAULT_BOUND;
    const char *bound = getenv("JUDGE_CACHE_SIZE");
    if (bound && *bound && !parse_size(bound, MIB, &cache->bound))
        print_warning("JUDGE_CACHE_SIZE is `%s`, not a size such as 500MB; it is ignored", bound);
    Hasher hasher;
    hasher_start(&hasher, JUDGE_VERSION);
    dl_iterate_phdr(hash_notes, &hasher);
    cache->judge = hasher_finish(&hasher);
    return cache;
}

static char *locate(const Cache *cache, Hash key, Checksum *checksum) {
    const Hash both[] = {cache->judge, key};
    const Hash name = hash_bytes((Str){(const char *)both, sizeof both});
    crypto_onetimeauth_init(checksum, name.bytes);
    const HashHex hex = hash_hex(name);
    return xasprintf("%s/%.2s/%s", cache->entries, hex.text, hex.text + 2);
}

/* Feeds the start of a file to the checksum, and to `kept` or the descriptor `to`, if given. */
static bool copy_checked(int from, uint64_t size, Checksum *checksum, Buf *kept, int to) {
    AUTO(buf_free) Buf block = {0};
    uint64_t offset = 0;
    for (Buf *into = kept ? kept : &block; offset < size; buf_truncate(&block, 0)) {
        const size_t start = into->len, want = (size_t)MIN(size - offset, BLOCK);
        if (!fd_read_at(from, offset, want, into) || into->len != start + want)
            return false;
        crypto_onetimeauth_update(checksum, (const uint8_t *)into->data + start, want);
        if (to >= 0 && !fd_write(to, buf_str(&block)))
            return false;
        offset += want;
    }
    return true;
}

static int open_entry(const char *path, struct stat *status) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd >= 0 && (fstat(fd, status) != 0 || !S_ISREG(status->st_mode)))
        fd_close(&fd);
    return fd;
}

/* Into `kept` or a new file at `destination`; with neither, it only checks the entry. */
static bool fetch(const Cache *cache, Hash key, Buf *kept, const char *destination) {
    Checksum checksum;
    AUTO_FREE char *path = locate(cache, key, &checksum);
    struct stat status;
    AUTO_CLOSE int fd = open_entry(path, &status);
    ChecksumTag stated, found;
    const off_t size = fd < 0 ? -1 : status.st_size - (off_t)sizeof stated;
    if (size < 0 || pread(fd, &stated, sizeof stated, size) != sizeof stated)
        return false;
    AUTO_CLOSE int to =
        destination ? open(destination, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600) : -1;
    if ((destination && to < 0) || !copy_checked(fd, (uint64_t)size, &checksum, kept, to))
        return false;
    crypto_onetimeauth_final(&checksum, found.bytes);
    if (time(NULL) - status.st_mtime > TOUCH_SECONDS)
        futimens(fd, NULL);
    return memcmp(&stated, &found, sizeof found) == 0;
}

bool cache_get(const Cache *cache, Hash key, Buf *out) {
    const size_t start = out->len;
    const bool hit = fetch(cache, key, out, NULL);
    if (!hit)
        buf_truncate(out, start);
    return hit;
}

bool cache_get_file(const Cache *cache, Hash key, const char *path) {
    const bool hit = fetch(cache, key, NULL, path);
    if (!hit)
        unlink(path);
    return hit;
}

bool cache_link_file(const Cache *cache, Hash key, const char *path) {
    Checksum unused;
    AUTO_FREE char *entry = locate(cache, key, &unused), *absolute = realpath(entry, NULL);
    return absolute && fetch(cache, key, NULL, NULL) && symlink(absolute, path) == 0;
}

static uint64_t on_disk(uint64_t bytes) {
    return (bytes + DISK_BLOCK - 1) / DISK_BLOCK * DISK_BLOCK;
}

static int create_private(const Cache *cache, const char *path) {
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    const int fd = open(path, flags, 0600);
    if (fd >= 0)
        return fd;
    AUTO_FREE char *folder = path_folder(path);
    Error ignored;
    folder_make(cache->entries, &ignored);
    mkdir(folder, 0700);
    return open(path, flags, 0600);
}

/* The content is `bytes`, or else the `bytes.len` bytes of the file `from`. */
static void store(const Cache *cache, Hash key, Str bytes, int from) {
    if (bytes.len > cache->bound / 2)
        return;
    Checksum checksum;
    AUTO_FREE char *path = locate(cache, key, &checksum);
    AUTO_FREE char *temporary = xasprintf("%s.%08x", path, randombytes_random());
    AUTO_CLOSE int fd = create_private(cache, temporary);
    if (fd < 0)
        return;
    ChecksumTag tag;
    if (from < 0)
        crypto_onetimeauth_update(&checksum, (const uint8_t *)bytes.data, bytes.len);
    const bool whole =
        from < 0 ? fd_write(fd, bytes) : copy_checked(from, bytes.len, &checksum, NULL, fd);
    crypto_onetimeauth_final(&checksum, tag.bytes);
    if (whole && fd_write(fd, (Str){(const char *)&tag, sizeof tag}) &&
        rename(temporary, path) == 0)
        *cache->added += on_disk(sizeof tag + bytes.len);
    else
        unlink(temporary);
}

void cache_put(const Cache *cache, Hash key, Str bytes) {
    store(cache, key, bytes, -1);
}

void cache_put_file(const Cache *cache, Hash key, const char *path) {
    struct stat status;
    AUTO_CLOSE int from = open_entry(path, &status);
    if (from >= 0)
        store(cache, key, (Str){NULL, (size_t)status.st_size}, from);
}

typedef struct {
    const char *path;
    uint64_t bytes;
    int64_t used_ns;
} CacheEntry;

typedef VEC(CacheEntry) CacheEntries;

/* Only files named as we name them: the user may have pointed the cache at a folder of theirs. */
static CacheEntries list_entries(const Cache *cache, Arena *arena) {
    Words paths = {0};
    CacheEntries entries = {0};
    Error ignored;
    folder_walk(cache->entries, arena, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (strspn(path_base(paths.items[i]), "0123456789abcdef") == 2 * sizeof(Hash) - 2 &&
            lstat(paths.items[i], &status) == 0)
            ARENA_PUSH(arena, &entries,
                       (CacheEntry){paths.items[i], on_disk((uint64_t)status.st_size),
                                    status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec});
    }
    return entries;
}

static int newest_first(const void *a, const void *b) {
    return ORDER(((const CacheEntry *)b)->used_ns, ((const CacheEntry *)a)->used_ns);
}

/* Keeps the newest entries that fit in `room`, and gives their size. */
static uint64_t trim(const Cache *cache, uint64_t room) {
    AUTO(arena_free) Arena arena = {0};
    const CacheEntries entries = list_entries(cache, &arena);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, newest_first);
    uint64_t kept = 0;
    for (size_t i = 0; i < entries.count; i++) {
        if (room && kept + entries.items[i].bytes <= room)
            kept += entries.items[i].bytes;
        else
            unlink(entries.items[i].path);
    }
    return kept;
}

/* The tally spares each run a walk over the whole cache. */
static void enforce_bound(const Cache *cache) {
    AUTO_CLOSE int fd = open(cache->tally, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (fd < 0)
        return;
    flock(fd, LOCK_EX);
    uint64_t total = 0;
    if (pread(fd, &total, sizeof total, 0) < 0 || total > cache->bound ||
        (total += *cache->added) > cache->bound)
        total = trim(cache, cache->bound / 4 * 3);
    if (pwrite(fd, &total, sizeof total, 0) != sizeof total)
        unlink(cache->tally);
}

void cache_close(Cache *cache) {
    if (!cache)
        return;
    if (*cache->added)
        enforce_bound(cache);
    free((void *)cache->added);
    free(cache->tally);
    free(cache->entries);
    free(cache);
}

CacheUsage cache_usage(const Cache *cache) {
    AUTO(arena_free) Arena arena = {0};
    const CacheEntries entries = list_entries(cache, &arena);
    CacheUsage usage = {.entries = entries.count, .bound = cache->bound};
    for (size_t i = 0; i < entries.count; i++)
        usage.bytes += entries.items[i].bytes;
    return usage;
}

void cache_clear(const Cache *cache) {
    trim(cache, 0);
    unlink(cache->tally);
}
