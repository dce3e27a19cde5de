#include "config/cph_file.h"

#include <jansson.h>

#include "base/file.h"

enum { MOST_FILE_BYTES = 64 * MIB, MOST_TIME_MS = 600000, MOST_MEGABYTES = 8192 };

/* The hash is of the source's whole path, so a moved folder has several. The latest counts. */
const char *cph_file_find(Arena *arena, const char *home, const char *name, bool *shared) {
    const char *folder = arena_printf(arena, "%s.cph", home), *latest = NULL;
    Words entries = {0};
    folder_list(folder, arena, &entries, &(Error){0});
    time_t latest_time = 0;
    *shared = false;
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i] + (entries.items[i][0] == '.');
        const char *path = arena_take(arena, path_join(folder, entries.items[i]));
        const char *hash = strrchr(entry, '_');
        struct stat status;
        if (!hash || !ends_with(entry, ".prob") || stat(path, &status) != 0)
            continue;
        if (!str_is((Str){entry, (size_t)(hash - entry)}, name)) {
            *shared = true;
        } else if (!latest || status.st_mtime >= latest_time) {
            latest = path;
            latest_time = status.st_mtime;
        }
    }
    return latest;
}

static Str text_at(Arena *arena, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return str_copy(arena, (Str){json_string_value(value), json_string_length(value)});
}

static double limit_at(const json_t *object, const char *key, double most) {
    const double limit = json_number_value(json_object_get(object, key));
    return limit >= 1 ? MIN(limit, most) : 0;
}

bool cph_file_read(Arena *arena, const char *path, SampleList *samples, Limits *limits,
                   Error *error) {
    AUTO(buf_free) Buf text = {0};
    if (!file_read_text(path, MOST_FILE_BYTES, &text, error))
        return false;
    json_auto_t *root = json_loadb(buf_str(&text).data, text.len, JSON_DECODE_INT_AS_REAL, NULL);
    const json_t *tests = json_object_get(root, "tests");
    if (!json_is_array(tests))
        return fail_user(error, "%s is not as cph saves it; save the samples again, or remove it",
                         path);
    if (json_is_true(json_object_get(root, "interactive")))
        return fail_user(error, "%s is of an interactive problem, which samples cannot judge",
                         path);
    *limits = (Limits){(uint32_t)limit_at(root, "timeLimit", MOST_TIME_MS),
                       (uint64_t)limit_at(root, "memoryLimit", MOST_MEGABYTES) * MIB};
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        const SavedSample sample = {.name = arena_printf(arena, "cph-%zu", i + 1),
                                    .input = text_at(arena, test, "input"),
                                    .answer = text_at(arena, test, "output")};
        if (str_trim(sample.input).len || str_trim(sample.answer).len)
            ARENA_PUSH(arena, samples, sample);
    }
    return true;
}
