/* One entry lists the folder and holds its small files. Each large file is an entry of its own,
 * under the hash of its content, so that two builds of one source can never be mixed. */
#include "engine/run/build_folder.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/pack.h"

enum { MOST_LISTED_BYTES = 8 << 20, MOST_FOLDER_DEPTH = 64 };

typedef enum { KEPT_FOLDER, KEPT_IN_LIST, KEPT_APART } Storage;

typedef struct {
    const Cache *cache;
    const char *root;
    Buf list;
} FolderPacker;

static void pack_item(Buf *list, const char *name, Storage storage, mode_t mode, Str content) {
    pack_text(list, name);
    pack_number(list, storage);
    pack_number(list, mode & S_IRWXU);
    pack_bytes(list, content);
}

static bool pack_path(FolderPacker *packer, const char *name) {
    AUTO_FREE char *path = path_join(packer->root, name);
    struct stat status;
    Error ignored;
    if (lstat(path, &status) != 0 || !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)))
        return false;
    if (S_ISDIR(status.st_mode)) {
        pack_item(&packer->list, name, KEPT_FOLDER, S_IRWXU, STR(""));
        return true;
    }
    if (packer->list.len + (size_t)status.st_size <= MOST_LISTED_BYTES) {
        AUTO(buf_free) Buf content = {0};
        if (!file_read(path, MOST_LISTED_BYTES, &content, &ignored))
            return false;
        pack_item(&packer->list, name, KEPT_IN_LIST, status.st_mode, buf_str(&content));
        return true;
    }
    Hash hash;
    if (!hash_file(path, &hash, &ignored))
        return false;
    cache_put_file(packer->cache, hash, path);
    pack_item(&packer->list, name, KEPT_APART, status.st_mode,
              (Str){(const char *)&hash, sizeof hash});
    return true;
}

static Visit pack_entry(const FolderEntry *entry, void *packer, Error *error) {
    (void)error;
    return entry->depth < MOST_FOLDER_DEPTH && pack_path(packer, entry->name) ? VISIT_ENTER
                                                                              : VISIT_FAILED;
}

void build_folder_store(const Cache *cache, Hash key, const char *folder, const char *only) {
    FolderPacker packer = {.cache = cache, .root = folder};
    Error ignored;
    if (only ? pack_path(&packer, only) : folder_visit(folder, pack_entry, &packer, &ignored))
        cache_put(cache, key, buf_str(&packer.list));
    buf_free(&packer.list);
}

static bool restore_item(const Cache *cache, const char *path, Storage storage, Str content) {
    Error ignored;
    if (storage == KEPT_FOLDER)
        return mkdir(path, S_IRWXU) == 0;
    if (storage == KEPT_IN_LIST)
        return file_create(path, content, &ignored);
    Hash hash = {0};
    memcpy(&hash, content.data, MIN(content.len, sizeof hash));
    return cache_get_file(cache, hash, path);
}

bool build_folder_restore(const Cache *cache, Hash key, const char *folder) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf list = {0};
    bool whole = cache_get(cache, key, &list);
    for (Str in = buf_str(&list); whole && in.len;) {
        AUTO_FREE char *path = path_join(folder, unpack_text(&arena, &in));
        const Storage storage = (Storage)unpack_number(&in);
        const mode_t mode = (mode_t)unpack_number(&in);
        whole = restore_item(cache, path, storage, unpack_bytes(&in)) && chmod(path, mode) == 0;
    }
    return whole;
}
