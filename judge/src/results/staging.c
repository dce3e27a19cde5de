#include "results/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "archive/folder.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/index.h"
#include "base/interrupt.h"
#include "engine/scratch.h"
#include "results/results_json.h"
#include "results/text_store.h"

enum { HEX_LENGTH = sizeof(HashHex) - 1, MOST_NAMED = 5 };

#define NO_HASH SIZE_MAX

/* Files by their paths in the folder. A name may have several hashes, or NO_HASH. */
typedef struct {
    Index names; /* the values are places in `hashes` */
    VEC(Hash) hashes;
} OutputList;

static const char *inside(Staging *staging, const char *folder, const char *name) {
    return path_in(&staging->arena, folder, name);
}

bool refuse_if_there(const char *path, Error *error) {
    return access(path, F_OK) != 0 ||
           fail_user(error, "%s is not the judge's; move it, or use another folder", path);
}

void staging_free(Staging *staging) {
    scratch_release(&staging->temporary);
    fd_close(&staging->lock);
    arena_free(&staging->arena);
}

/* Under the lock, a staging folder that is there was left by a run that was killed. */
bool staging_open(Staging *staging, Error *error) {
    if (!folder_make(staging->folder, error))
        return false;
    staging->lock = open(staging->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (staging->lock >= 0 && flock(staging->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail_user(error, "another judge is writing into %s", staging->folder);
    staging->temporary = path_join(staging->folder, ".judge-staging");
    tree_remove(staging->temporary);
    return folder_make(staging->temporary, error);
}

/* `hash` may be NULL. */
static void list_add(Arena *arena, OutputList *list, const char *name, const Hash *hash) {
    index_add(arena, &list->names, name, hash ? list->hashes.count : NO_HASH);
    if (hash)
        ARENA_PUSH(arena, &list->hashes, *hash);
}

static bool list_has(const OutputList *list, const char *name, Hash hash) {
    const Index entries = index_find(list->names, name);
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].value != NO_HASH &&
            hash_equal(list->hashes.items[entries.items[i].value], hash))
            return true;
    return false;
}

static void list_format(const OutputList *list, Buf *out) {
    const Index entries = list->names;
    for (size_t i = 0; i < entries.count; i++) {
        if (entries.items[i].value != NO_HASH)
            buf_printf(out, "%s  ", hash_hex(list->hashes.items[entries.items[i].value]).text);
        buf_printf(out, "%s\n", entries.items[i].key);
    }
}

/* A line is `HASH  NAME`, or in a folder of the first release only a report's name. False if the
 * folder has no list. */
static bool list_load(Staging *staging, OutputList *list) {
    Arena *arena = &staging->arena;
    AUTO(buf_free) Buf text = {0};
    Error absent;
    const bool found =
        file_read(inside(staging, staging->folder, OUTPUTS_MARK), 256 * MIB, &text, &absent);
    for (Str rest = buf_str(&text), line; str_next(&rest, '\n', &line);) {
        Hash hash;
        line = str_trim(line);
        const bool hashed = line.len > HEX_LENGTH + 2 && line.data[HEX_LENGTH] == ' ' &&
                            hash_parse(arena_copy(arena, line.data, HEX_LENGTH), &hash);
        const Str name = str_copy(arena, str_slice(line, hashed ? HEX_LENGTH + 2 : 0, SIZE_MAX));
        if (path_stays_inside(name.data))
            list_add(arena, list, name.data, hashed ? &hash : NULL);
    }
    index_sort(&list->names);
    return found;
}

/* The texts are named by their content, so they need no hashes. */
static bool list_staged(Staging *staging, OutputList *files, Index *texts, Error *error) {
    Words paths = {0};
    if (!folder_walk(staging->temporary, &staging->arena, &paths, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = paths.items[i] + strlen(staging->temporary) + 1;
        Hash hash;
        if (starts_with(name, TEXTS_NAME "/"))
            index_add(&staging->arena, texts, name, 0);
        else if (hash_file(paths.items[i], &hash, error))
            list_add(&staging->arena, files, name, &hash);
        else
            return false;
    }
    index_sort(&files->names);
    index_sort(texts);
    return true;
}

/* A gradebook that was copied without its list, and the results of the first release, are ours
 * though they are not listed. */
static bool adopt_unlisted(Staging *staging, OutputList *old, bool has_list, Index coming,
                           Error *error) {
    Words adopted = {0};
    for (size_t i = 0; i < coming.count; i++) {
        const char *name = coming.items[i].key;
        if (index_has(old->names, name))
            continue;
        if (!has_list || streq(name, RESULTS_NAME))
            ARENA_PUSH(&staging->arena, &adopted, name);
        else if (!refuse_if_there(inside(staging, staging->folder, name), error))
            return false;
    }
    for (size_t i = 0; i < adopted.count; i++)
        list_add(&staging->arena, old, adopted.items[i], NULL);
    index_sort(&old->names);
    return true;
}

static bool move_file(const char *from, const char *to, Error *error) {
    AUTO_FREE char *parent = path_folder(to);
    return rename(from, to) == 0 || (folder_make(parent, error) && rename(from, to) == 0) ||
           fail_errno(error, "cannot write %s", to);
}

static const char *unused_kept_folder(Staging *staging) {
    for (unsigned number = 1;; number++) {
        const char *path =
            inside(staging, staging->folder, arena_printf(&staging->arena, "kept/%u", number));
        if (access(path, F_OK) != 0)
            return path;
    }
}

/* Sets aside each earlier output that is neither as the judge wrote it nor as it is about to be.
 * Those that are as they are about to be join `unchanged`. */
static bool keep_edited(Staging *staging, const OutputList *old, const OutputList *coming,
                        Words spared, Index *unchanged, Error *error) {
    const char *kept = unused_kept_folder(staging);
    size_t edited = 0, unknown = 0;
    for (size_t i = 0; i < old->names.count; i++) {
        const Entry entry = old->names.items[i];
        const char *path = inside(staging, staging->folder, entry.key);
        Hash hash;
        Error unread;
        if (words_contain(spared, entry.key) || access(path, F_OK) != 0)
            continue;
        const bool hashed = hash_file(path, &hash, &unread);
        if (hashed && list_has(coming, entry.key, hash)) {
            index_add(&staging->arena, unchanged, entry.key, 0);
            continue;
        }
        if (hashed && list_has(old, entry.key, hash))
            continue;
        const char *aside = inside(staging, kept, entry.key);
        if (!move_file(path, aside, error))
            return false;
        if (entry.value == NO_HASH)
            unknown++;
        else if (edited++ < MOST_NAMED)
            print_warning("%s was edited, so your version is kept as %s", path, aside);
    }
    if (edited > MOST_NAMED)
        print_warning("%zu more edited files are kept in %s", edited - MOST_NAMED, kept);
    if (unknown)
        print_warning("the earlier outputs are kept in %s, since there is no record of whether "
                      "they were edited",
                      kept);
    index_sort(unchanged);
    return true;
}

static bool move_into_place(Staging *staging, const char *name, Error *error) {
    return move_file(inside(staging, staging->temporary, name),
                     inside(staging, staging->folder, name), error);
}

static bool move_all_into_place(Staging *staging, Index names, Index unchanged, Error *error) {
    for (size_t i = 0; i < names.count; i++)
        if (!streq(names.items[i].key, RESULTS_NAME) && !index_has(unchanged, names.items[i].key) &&
            !move_into_place(staging, names.items[i].key, error))
            return false;
    return true;
}

static void remove_stale_texts(Staging *staging, Index texts) {
    Words names = {0};
    Error absent;
    Hash hash;
    folder_list(inside(staging, staging->folder, TEXTS_NAME), &staging->arena, &names, &absent);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = inside(staging, TEXTS_NAME, names.items[i]);
        if (hash_parse(names.items[i], &hash) && !index_has(texts, name))
            unlink(inside(staging, staging->folder, name));
    }
}

/* Removes the earlier outputs that have no successor, and lists what is left. */
static bool remove_old_outputs(Staging *staging, const OutputList *old, OutputList *coming,
                               Words spared, Error *error) {
    const Index written = coming->names;
    coming->names = (Index){0};
    for (size_t i = 0; i < written.count; i++)
        ARENA_PUSH(&staging->arena, &coming->names, written.items[i]);
    for (size_t i = 0; i < old->names.count; i++) {
        const Entry entry = old->names.items[i];
        if (words_contain(spared, entry.key))
            list_add(&staging->arena, coming, entry.key,
                     entry.value == NO_HASH ? NULL : &old->hashes.items[entry.value]);
        else if (!index_has(written, entry.key))
            unlink(inside(staging, staging->folder, entry.key));
    }
    index_sort(&coming->names);
    AUTO(buf_free) Buf text = {0};
    list_format(coming, &text);
    return file_write(inside(staging, staging->folder, OUTPUTS_MARK), buf_str(&text), error);
}

bool staging_finish(Staging *staging, Words spared, Error *error) {
    OutputList old = {0}, coming = {0};
    Index texts = {0}, unchanged = {0};
    const bool has_list = list_load(staging, &old);
    if (!list_staged(staging, &coming, &texts, error) ||
        !adopt_unlisted(staging, &old, has_list, coming.names, error) || !keep_going(error))
        return false;
    /* While files move, the list has both versions, so a crash leaves none looking edited. */
    AUTO(buf_free) Buf both = {0};
    list_format(&old, &both);
    list_format(&coming, &both);
    if (!keep_edited(staging, &old, &coming, spared, &unchanged, error) ||
        !file_write(inside(staging, staging->folder, OUTPUTS_MARK), buf_str(&both), error) ||
        !move_all_into_place(staging, coming.names, unchanged, error) ||
        !move_all_into_place(staging, texts, unchanged, error))
        return false;
    /* The results come last, once their texts are there. */
    if (index_has(coming.names, RESULTS_NAME)) {
        if (!index_has(unchanged, RESULTS_NAME) && !move_into_place(staging, RESULTS_NAME, error))
            return false;
        remove_stale_texts(staging, texts);
    }
    return remove_old_outputs(staging, &old, &coming, spared, error);
}
