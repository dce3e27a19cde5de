#include "workflow/save_failure.h"

#include "base/file.h"

static bool holds(const char *path, Str text) {
    AUTO(buf_free) Buf saved = {0};
    return file_read(path, text.len, &saved, &(Error){0}) && str_equal(buf_str(&saved), text);
}

static bool is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

const char *save_failure(Arena *arena, const char *folder, const Counterexample *failure,
                         Error *error) {
    if (!folder_make(folder, error))
        return NULL;
    const char *start = arena_take(arena, path_join(folder, SAVED_FAILURE_PREFIX));
    for (unsigned number = 1;; number++) {
        const char *input = arena_printf(arena, "%s%u.in", start, number);
        const char *answer = arena_printf(arena, "%s%u.out", start, number);
        if (holds(input, failure->input) && holds(answer, failure->expected))
            return input;
        if (is_taken(input) || is_taken(answer))
            continue;
        /* The answer first, since an input without one would spoil the folder. */
        return file_write(answer, failure->expected, error) &&
                       file_write(input, failure->input, error)
                   ? input
                   : NULL;
    }
}
