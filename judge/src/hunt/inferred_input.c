#include "hunt/inferred_input.h"

#include "base/file.h"
#include "base/interrupt.h"

/* Reading this much takes a small part of a hunt's time. */
enum { QUICK_BYTES = 4 * MIB };

typedef struct {
    const char *path;
    uint64_t bytes;
} SizedFile;

static int compare_sizes(const void *a, const void *b) {
    const SizedFile *x = a, *y = b;
    return x->bytes != y->bytes ? ORDER(x->bytes, y->bytes) : strcmp(x->path, y->path);
}

bool test_input_may_vary(const Test *test) {
    struct stat status;
    return !test_settings_for_command(&test->settings) ||
           (!test_settings_fit_one_input(&test->settings) && stat(test->input_path, &status) == 0 &&
            status.st_size > 0);
}

static Words choose_files(Arena *arena, Suite all, uint64_t room) {
    Suite suite = {0};
    for (size_t i = 0; i < all.count; i++)
        if (test_input_may_vary(&all.items[i]))
            ARENA_PUSH(arena, &suite, all.items[i]);
    SizedFile *files = ARENA_NEW(arena, SizedFile, suite.count + 1);
    uint64_t total = 0;
    for (size_t i = 0; i < suite.count; i++) {
        struct stat status;
        files[i].path = suite.items[i].input_path;
        total += files[i].bytes = stat(files[i].path, &status) ? 0 : (uint64_t)status.st_size;
    }
    qsort(files, suite.count, sizeof *files, compare_sizes);
    Words chosen = {0};
    size_t next = 0;
    const uint64_t kept = total > room ? room / 2 : 0;
    for (; next < suite.count && files[next].bytes <= room - kept; room -= files[next++].bytes)
        ARENA_PUSH(arena, &chosen, files[next].path);
    for (size_t i = suite.count; i-- > next;) {
        if (files[i].bytes <= room) {
            ARENA_PUSH(arena, &chosen, files[i].path);
            room -= files[i].bytes;
        }
    }
    return chosen;
}

/* As a program gets it, however it was saved. */
static bool read_input(const char *path, size_t most, Buf *input, Error *error) {
    AUTO(buf_free) Buf saved = {0};
    if (!file_read(path, most, &saved, error))
        return false;
    text_decode_test(input, buf_str(&saved));
    return true;
}

static bool fail_with_advice(const Problem *problem, Error *error) {
    const Error cause = *error;
    return cause.kind == ERROR_USER &&
           fail_user(error,
                     "%s has no `input`, and %p. Declare it in problem.yaml, as in\n"
                     "  input:\n"
                     "    lines: [n, \"a[n]\"]\n"
                     "    values: {n: 1..100, a: -1000..1000}",
                     problem->file ?: problem->name, ERROR_MESSAGE(&cause));
}

bool suite_infer_input(Arena *arena, const Problem *problem, Suite suite, size_t most_bytes,
                       InferredFormat *inferred, Error *error) {
    AUTO(arena_free) Arena scratch = {0};
    const Words files = choose_files(&scratch, suite, most_bytes);
    Str *inputs = ARENA_NEW(&scratch, Str, files.count + 1);
    for (size_t i = 0; i < files.count; i++) {
        AUTO(buf_free) Buf input = {0};
        if (!read_input(files.items[i], most_bytes, &input, error))
            return false;
        inputs[i] = str_copy(&scratch, buf_str(&input));
    }
    if (problem->has_commands && !files.count)
        fail_user(error, "its tests give the program no standard input");
    else if (suite.count && !files.count)
        fail_user(error, "its tests are too large to read one off");
    else if (input_format_infer(arena, inputs, files.count, inferred, error))
        return true;
    return !problem->input && fail_with_advice(problem, error);
}

bool problem_infer_input(Arena *arena, Problem *problem, Suite suite, Error *error) {
    InferredFormat inferred = {0};
    if (problem->input)
        return true;
    if (!suite_infer_input(arena, problem, suite, QUICK_BYTES, &inferred, error))
        return false;
    problem->input = inferred.format;
    problem->assumed = inferred.assumed;
    return true;
}

bool suite_fits_format(Suite suite, const InputFormat *format, Error *error) {
    for (size_t i = 0; i < suite.count; i++) {
        AUTO(buf_free) Buf input = {0};
        const char *path = suite.items[i].input_path;
        if (!test_input_may_vary(&suite.items[i]))
            continue;
        if (!keep_going(error) || !read_input(path, 1024 * MIB, &input, error) ||
            !input_format_validate(format, path, buf_str(&input), error))
            return false;
    }
    return true;
}
