#include "results/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "archive/folder.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "engine/scratch.h"
#include "handins/words.h"

enum { HEX_LENGTH = sizeof(HashHex) - 1, MOST_NAMED = 5 };

#define NO_HASH SIZE_MAX

/* Files by their paths in the folder. A name may have several hashes, or NO_HASH. */
typedef struct {
    Index names; /* the values are places in `hashes` */
    VEC(Hash) hashes;
} OutputList;

static const char *inside(Delivery *delivery, const char *folder, const char *name) {
    return arena_take(&delivery->arena, path_join(folder, name));
}

bool refuse_if_there(const char *path, Error *error) {
    return access(path, F_OK) != 0 ||
           fail_user(error, "%s is not the judge's; move it, or use another folder", path);
}

void delivery_free(Delivery *delivery) {
    scratch_release(&delivery->staging);
    fd_close(&delivery->lock);
    arena_free(&delivery->arena);
}

/* Under the lock, a staging folder that is there was left by a run that was killed. */
bool delivery_open(Delivery *delivery, Error *error) {
    if (!folder_make(delivery->folder, error))
        return false;
    delivery->lock = open(delivery->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (delivery->lock >= 0 && flock(delivery->lock, LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK)
        return fail_user(error, "another judge is writing into %s", delivery->folder);
    delivery->staging = path_join(delivery->folder, ".judge-staging");
    tree_remove(delivery->staging);
    return folder_make(delivery->staging, error);
}

/* `hash` may be NULL. */
static void list_add(Arena *arena, OutputList *list, const char *name, const Hash *hash) {
    ARENA_PUSH(arena, &list->names, (Entry){name, hash ? list->hashes.count : NO_HASH});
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
static bool list_load(Delivery *delivery, OutputList *list) {
    Arena *arena = &delivery->arena;
    AUTO(buf_free) Buf text = {0};
    Error absent;
    const bool found =
        file_read(inside(delivery, delivery->folder, OUTPUTS_MARK), 256 * MIB, &text, &absent);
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

static bool is_text(const char *name) {
    return starts_with(name, TEXTS_NAME "/");
}

/* The texts are named by their content, so they need no hashes. */
static bool list_staged(Delivery *delivery, OutputList *files, Index *texts, Error *error) {
    Words paths = {0};
    if (!folder_walk(delivery->staging, &delivery->arena, &paths, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = paths.items[i] + strlen(delivery->staging) + 1;
        Hash hash;
        if (is_text(name))
            ARENA_PUSH(&delivery->arena, texts, (Entry){.key = name});
        else if (hash_file(paths.items[i], &hash, error))
            list_add(&delivery->arena, files, name, &hash);
        else
            return false;
    }
    index_sort(&files->names);
    index_sort(texts);
    return true;
}

/* A gradebook that was copied without its list, and the results of the first release, are ours
 * though they are not listed. */
static bool adopt_unlisted(Delivery *delivery, OutputList *old, bool has_list, Index coming,
                           Error *error) {
    Words adopted = {0};
    for (size_t i = 0; i < coming.count; i++) {
        const char *name = coming.items[i].key;
        if (index_find(old->names, name).count)
            continue;
        if (!has_list || streq(name, RESULTS_NAME))
            ARENA_PUSH(&delivery->arena, &adopted, name);
        else if (!refuse_if_there(inside(delivery, delivery->folder, name), error))
            return false;
    }
    for (size_t i = 0; i < adopted.count; i++)
        list_add(&delivery->arena, old, adopted.items[i], NULL);
    index_sort(&old->names);
    return true;
}

static bool move_file(const char *from, const char *to, Error *error) {
    AUTO_FREE char *parent = path_folder(to);
    return rename(from, to) == 0 || (folder_make(parent, error) && rename(from, to) == 0) ||
           fail_errno(error, "cannot write %s", to);
}

static const char *unused_kept_folder(Delivery *delivery) {
    for (unsigned number = 1;; number++) {
        const char *path =
            inside(delivery, delivery->folder, arena_printf(&delivery->arena, "kept/%u", number));
        if (access(path, F_OK) != 0)
            return path;
    }
}

/* Sets aside each earlier output that is neither as it was delivered nor as it is about to be. */
static bool keep_edited(Delivery *delivery, const OutputList *old, const OutputList *coming,
                        Words spared, Error *error) {
    const char *kept = unused_kept_folder(delivery);
    size_t edited = 0, unknown = 0;
    for (size_t i = 0; i < old->names.count; i++) {
        const Entry entry = old->names.items[i];
        const char *path = inside(delivery, delivery->folder, entry.key);
        Hash hash;
        Error unread;
        if (words_contain(spared, entry.key) || access(path, F_OK) != 0 ||
            (hash_file(path, &hash, &unread) &&
             (list_has(old, entry.key, hash) || list_has(coming, entry.key, hash))))
            continue;
        const char *aside = inside(delivery, kept, entry.key);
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
    return true;
}

static bool deliver(Delivery *delivery, const char *name, Error *error) {
    return move_file(inside(delivery, delivery->staging, name),
                     inside(delivery, delivery->folder, name), error);
}

static bool deliver_all(Delivery *delivery, Index names, Error *error) {
    for (size_t i = 0; i < names.count; i++)
        if (!streq(names.items[i].key, RESULTS_NAME) &&
            !deliver(delivery, names.items[i].key, error))
            return false;
    return true;
}

static void remove_stale_texts(Delivery *delivery, Index texts) {
    Words names = {0};
    Error absent;
    Hash hash;
    folder_list(inside(delivery, delivery->folder, TEXTS_NAME), &delivery->arena, &names, &absent);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = inside(delivery, TEXTS_NAME, names.items[i]);
        if (hash_parse(names.items[i], &hash) && !index_find(texts, name).count)
            unlink(inside(delivery, delivery->folder, name));
    }
}

/* Removes the earlier outputs that have no successor, and lists what is left. */
static bool clear_up(Delivery *delivery, const OutputList *old, OutputList *coming, Words spared,
                     Error *error) {
    const Index delivered = coming->names;
    coming->names = (Index){0};
    for (size_t i = 0; i < delivered.count; i++)
        ARENA_PUSH(&delivery->arena, &coming->names, delivered.items[i]);
    for (size_t i = 0; i < old->names.count; i++) {
        const Entry entry = old->names.items[i];
        if (words_contain(spared, entry.key))
            list_add(&delivery->arena, coming, entry.key,
                     entry.value == NO_HASH ? NULL : &old->hashes.items[entry.value]);
        else if (!index_find(delivered, entry.key).count)
            unlink(inside(delivery, delivery->folder, entry.key));
    }
    index_sort(&coming->names);
    AUTO(buf_free) Buf text = {0};
    list_format(coming, &text);
    return file_write(inside(delivery, delivery->folder, OUTPUTS_MARK), buf_str(&text), error);
}

bool delivery_finish(Delivery *delivery, Words spared, Error *error) {
    OutputList old = {0}, coming = {0};
    Index texts = {0};
    const bool has_list = list_load(delivery, &old);
    if (!list_staged(delivery, &coming, &texts, error) ||
        !adopt_unlisted(delivery, &old, has_list, coming.names, error) || !keep_going(error))
        return false;
    /* While files move, the list has both versions, so a crash leaves none looking edited. */
    AUTO(buf_free) Buf both = {0};
    list_format(&old, &both);
    list_format(&coming, &both);
    if (!keep_edited(delivery, &old, &coming, spared, error) ||
        !file_write(inside(delivery, delivery->folder, OUTPUTS_MARK), buf_str(&both), error) ||
        !deliver_all(delivery, coming.names, error) || !deliver_all(delivery, texts, error))
        return false;
    /* The results come last, once their texts are there. */
    if (index_find(coming.names, RESULTS_NAME).count) {
        if (!deliver(delivery, RESULTS_NAME, error))
            return false;
        remove_stale_texts(delivery, texts);
    }
    return clear_up(delivery, &old, &coming, spared, error);
}
