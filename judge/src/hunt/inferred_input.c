#include "hunt/inferred_input.h"

#include "base/file.h"
#include "base/interrupt.h"

/* Reading this much takes a small part of a hunt's time. */
enum { QUICK_BYTES = 4 * MIB };

static uint64_t input_bytes(const Test *test) {
    struct stat status;
    return stat(test->input_path, &status) ? 0 : (uint64_t)status.st_size;
}

static int compare_lengths(const void *a, const void *b) {
    const Test *x = a, *y = b;
    const uint64_t first = input_bytes(x), second = input_bytes(y);
    return first != second ? ORDER(first, second) : strcmp(x->input_path, y->input_path);
}

Suite suite_shortest_first(Arena *arena, Suite suite) {
    Suite sorted = {0};
    for (size_t i = 0; i < suite.count; i++)
        ARENA_PUSH(arena, &sorted, suite.items[i]);
    if (sorted.count)
        qsort(sorted.items, sorted.count, sizeof(Test), compare_lengths);
    return sorted;
}

bool test_input_may_vary(const Test *test) {
    return !test_settings_for_command(&test->settings) ||
           (!test_settings_fit_one_input(&test->settings) && input_bytes(test));
}

static Words choose_files(Arena *arena, Suite suite, uint64_t room) {
    suite = suite_shortest_first(arena, suite);
    size_t count = 0, next = 0;
    uint64_t total = 0;
    Test *tests = suite.items;
    for (size_t i = 0; i < suite.count; i++) {
        if (test_input_may_vary(&tests[i])) {
            total += input_bytes(&tests[i]);
            tests[count++] = tests[i];
        }
    }
    Words chosen = {0};
    const uint64_t kept = total > room ? room / 2 : 0;
    for (; next < count && input_bytes(&tests[next]) + kept <= room; next++) {
        ARENA_PUSH(arena, &chosen, tests[next].input_path);
        room -= input_bytes(&tests[next]);
    }
    for (size_t i = count; i-- > next;) {
        if (input_bytes(&tests[i]) <= room) {
            ARENA_PUSH(arena, &chosen, tests[i].input_path);
            room -= input_bytes(&tests[i]);
        }
    }
    return chosen;
}

bool read_test_text(const char *path, size_t most, Buf *input, Error *error) {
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
        if (!read_test_text(files.items[i], most_bytes, &input, error))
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
        if (!keep_going(error) || !read_test_text(path, 1024 * MIB, &input, error) ||
            !input_format_validate(format, path, buf_str(&input), error))
            return false;
    }
    return true;
}
