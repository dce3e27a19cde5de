#include "engine/test_files.h"

#include <errno.h>
#include <sys/stat.h>
#include <time.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/pack.h"

enum { BLOCK = 256 * 1024, SETTLED_SECONDS = 2 };

static const uint64_t MOST_BYTES_IN_MEMORY = 32 * MIB;

/* Reads a file block by block, changed as test_files.h says. */
typedef struct {
    const char *path;
    int fd;
    uint64_t offset, size;
    bool is_input, marked, changed;
    bool binary;       /* as far as it has been read */
    bool verbatim;     /* nothing is to be changed */
    const char *utf16; /* the charset, if it is UTF-16 */
} TestFileReader;

static void skip_mark(TestFileReader *reader) {
    AUTO(buf_free) Buf start = {0};
    fd_read_at(reader->fd, 0, 3, &start);
    const ByteOrderMark mark = !reader->verbatim ? text_mark(buf_str(&start)) : (ByteOrderMark){0};
    reader->utf16 = mark.utf16;
    reader->offset = mark.length;
    reader->changed = reader->marked = reader->offset > 0;
}

/* Leaves for the next block a last character that only makes sense with the one after it. */
static size_t whole_length(const TestFileReader *reader, Str raw) {
    if (!reader->utf16)
        return raw.len - (raw.data[raw.len - 1] == '\r');
    const bool little = ends_with(reader->utf16, "LE");
    const unsigned high = (uint8_t)raw.data[raw.len - 2 + little],
                   low = (uint8_t)raw.data[raw.len - 1 - little];
    return raw.len - ((high & 0xFC) == 0xD8 || (high == 0 && low == '\r') ? 2 : 0);
}

static bool read_block(TestFileReader *reader, Buf *out, Error *error) {
    AUTO(buf_free) Buf raw = {0}, converted = {0};
    const size_t want = (size_t)MIN(reader->size - reader->offset, BLOCK);
    errno = EIO;
    if (!fd_read_at(reader->fd, reader->offset, want, &raw) || raw.len != want)
        return fail_system(error, "cannot read %s", reader->path);
    if (reader->offset + want < reader->size)
        buf_truncate(&raw, whole_length(reader, buf_str(&raw)));
    reader->offset += raw.len;
    if (reader->utf16 && !text_convert(&converted, buf_str(&raw), reader->utf16, "UTF-8"))
        reader->binary = true;
    const Str text = buf_str(reader->utf16 ? &converted : &raw);
    reader->binary = reader->binary || text_has_binary_bytes(text);
    buf_truncate(out, 0);
    buf_add_replacing(out, text, reader->is_input && !reader->verbatim ? "\r\n" : "", "\n");
    reader->changed |= out->len != text.len;
    return keep_going(error);
}

/* After a whole pass: whether it changed binary data, which must then be read again as it is. */
static bool must_read_again(TestFileReader *reader) {
    reader->verbatim = reader->binary;
    return reader->binary && reader->changed;
}

/* One pass: sets the hash and the excerpt, and writes to `copy` if there is one. */
static bool scan(Arena *arena, TestFileReader *reader, FILE *copy, LoadedFile *file, Error *error) {
    AUTO(buf_free) Buf block = {0};
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof file->hash);
    file->start = (Excerpt){.text = STR("")};
    for (skip_mark(reader); reader->offset < reader->size; file->start.total_bytes += block.len) {
        if (!read_block(reader, &block, error))
            return false;
        if (!file->start.total_bytes)
            file->start = excerpt_of(arena, buf_str(&block), 0);
        crypto_generichash_update(&state, (const uint8_t *)block.data, block.len);
        if (copy)
            fwrite(block.data, 1, block.len, copy);
    }
    crypto_generichash_final(&state, file->hash.bytes, sizeof file->hash);
    return true;
}

static bool load_small(TestFileLoader *loader, TestFileReader *reader, LoadedFile *file,
                       Error *error) {
    AUTO(buf_free) Buf text = {0};
    do {
        skip_mark(reader);
        if (!read_block(reader, &text, error))
            return false;
    } while (must_read_again(reader));
    loader->bytes_in_memory += text.len;
    const Str bytes = str_copy(loader->arena, buf_str(&text));
    *file = (LoadedFile){{bytes, NULL},
                         hash_bytes(bytes),
                         {text_prefix(bytes, EXCERPT_BYTES), .total_bytes = bytes.len}};
    return true;
}

/* Hashing a large file costs more than comparing with it, so the hash is kept under the file's
 * identity. Its change time cannot be set back, but is coarse: a fresh file is not trusted. */
static bool identify(const TestFileReader *reader, Hash *key) {
    struct stat status;
    if (fstat(reader->fd, &status) != 0 || time(NULL) - status.st_ctime < SETTLED_SECONDS)
        return false;
    const int64_t numbers[] = {(int64_t)status.st_dev, (int64_t)status.st_ino,
                               status.st_size,         status.st_ctim.tv_sec,
                               status.st_ctim.tv_nsec, status.st_mtim.tv_sec,
                               status.st_mtim.tv_nsec, reader->is_input};
    *key = hash_bytes((Str){(const char *)numbers, sizeof numbers});
    return true;
}

static bool load_large(TestFileLoader *loader, TestFileReader *reader, LoadedFile *file,
                       Error *error) {
    const Cache *cache = engine_cache(loader->engine);
    AUTO(buf_free) Buf packed = {0};
    Hash key;
    const bool settled = identify(reader, &key);
    file->data = (Data){.path = arena_strdup(loader->arena, reader->path)};
    if (settled && cache_get(cache, key, &packed)) {
        Str in = buf_str(&packed);
        memcpy(&file->hash, unpack_bytes(&in).data, sizeof file->hash);
        file->start = excerpt_of(loader->arena, unpack_bytes(&in), reader->size);
        return true;
    }
    do {
        if (!scan(loader->arena, reader, NULL, file, error))
            return false;
    } while (must_read_again(reader));
    if (!reader->changed) {
        pack_bytes(&packed, (Str){(const char *)&file->hash, sizeof file->hash});
        pack_bytes(&packed, file->start.text);
        if (settled)
            cache_put(cache, key, buf_str(&packed));
        return true;
    }
    if (!loader->folder &&
        !(loader->folder = arena_take(loader->arena, engine_new_folder(loader->engine, error))))
        return false;
    file->data.path = arena_printf(loader->arena, "%s/%zu", loader->folder, loader->copies++);
    AUTO(new_file_discard) NewFile copy = {0};
    return new_file_open(&copy, file->data.path, error) &&
           scan(loader->arena, reader, copy.stream, file, error) && new_file_commit(&copy, error);
}

bool test_file_load(TestFileLoader *loader, const char *path, bool is_input, LoadedFile *file,
                    Error *error) {
    TestFileReader reader = {.path = path, .is_input = is_input};
    AUTO_CLOSE int fd = reader.fd = file_open(path, &reader.size, error);
    if (fd < 0) {
        error->kind = ERROR_JUDGE;
        return false;
    }
    const bool small = reader.size <= BLOCK && loader->bytes_in_memory < MOST_BYTES_IN_MEMORY;
    if (!(small ? load_small : load_large)(loader, &reader, file, error))
        return false;
    if (reader.marked && !loader->marked++)
        loader->first_marked = arena_strdup(loader->arena, path);
    return true;
}

void test_files_warn(const TestFileLoader *loader) {
    if (loader->marked == 1)
        print_warning(
            "%s starts with a BOM; it is read as UTF-8 without one, but other judges would "
            "keep it",
            loader->first_marked);
    else if (loader->marked)
        print_warning(
            "%s (and %zu more) starts with a BOM; it is read as UTF-8 without one, but other "
            "judges would keep it",
            loader->first_marked, loader->marked - 1);
}
