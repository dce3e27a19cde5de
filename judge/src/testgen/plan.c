#include "testgen/plan.h"

#include "base/file.h"

double stated_weight(const Group *group, const Step *step, double otherwise) {
    if (step && step->weight >= 0)
        return step->weight;
    return group->recipe && group->recipe->weight >= 0 ? group->recipe->weight : otherwise;
}

bool read_as_plain(const char *path, Buf *out, Error *error) {
    AUTO(buf_free) Buf raw = {0};
    if (!file_read(path, MOST_TEST_BYTES, &raw, error))
        return false;
    text_decode_test(out, buf_str(&raw));
    return true;
}

bool file_is_blank(const char *path) {
    AUTO(buf_free) Buf raw = {0}, text = {0};
    Error ignored; /* a file that cannot be read is reported when it is loaded */
    return file_read(path, 64 * KIB, &raw, &ignored) && text_decode_test(&text, buf_str(&raw)) &&
           !str_trim(buf_str(&text)).len;
}

bool file_matches(const char *path, Hash hash) {
    Hash actual;
    Error ignored;
    return hash_file(path, &actual, &ignored) && hash_equal(actual, hash);
}

bool file_reads_as(const char *path, Hash hash) {
    AUTO(buf_free) Buf text = {0};
    Error ignored;
    return file_matches(path, hash) ||
           (read_as_plain(path, &text, &ignored) && hash_equal(hash_bytes(buf_str(&text)), hash));
}

bool file_holds(const TestFile *file, Hash hash) {
    return file->present && (hash_equal(file->found, hash) || file_reads_as(file->home, hash));
}

const char *answer_beside(Arena *arena, const char *input) {
    static const char *const extensions[] = {"out", "ans"};
    const int stem = (int)path_stem(input).len;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const char *path = arena_printf(arena, "%.*s.%s", stem, input, extensions[i]);
        if (!streq(path, input) && is_file(path))
            return path;
    }
    return NULL;
}

bool needs_new_answer(const Problem *problem, const PlannedTest *test) {
    return problem->reference && test->files[SIDE_INPUT].edited && !test->files[SIDE_ANSWER].edited;
}

static bool fail_in_the_way(const PlannedTest *test, const TestFile *file, Error *error) {
    return fail_user(error,
                     "%s is in the way of the test %s that the problem makes, and `gen` did not "
                     "write it so; rename its .in and .out to have both judged, or remove them",
                     file->home, test->name);
}

static bool use_edits(const TestPlan *plan, PlannedTest *test, Error *error) {
    TestFile *input = &test->files[SIDE_INPUT], *answer = &test->files[SIDE_ANSWER];
    for (Side side = 0; side < SIDES; side++) {
        TestFile *file = &test->files[side];
        if (file->present && !manifest_find(&plan->manifest, file->name) &&
            !file_holds(file, file->hash))
            return fail_in_the_way(test, file, error);
        file->edited = file->edited && !file_holds(file, file->hash);
    }
    if (!input->edited && !answer->edited)
        return true;
    /* An edit may stand for any drawn test, but must not hide a new one that the user stated. */
    const ManifestEntry *listed = manifest_find(&plan->manifest, input->name);
    const bool is_new =
        !file_holds(input, input->hash) && !(listed && hash_equal(listed->hash, input->hash));
    if (is_new && !(step_draws(test->step) && input->present))
        return fail_in_the_way(test, input->edited ? input : answer, error);
    input->edited |= is_new;
    for (Side side = 0; side < SIDES; side++)
        if (test->files[side].edited)
            test->files[side].path = test->files[side].home;
    return true;
}

bool plan_use_edits(TestPlan *plan, Error *error) {
    for (size_t i = 0; i < plan->tests.count; i++)
        if (plan->tests.items[i].step && !use_edits(plan, &plan->tests.items[i], error))
            return false;
    return true;
}

Words plan_edited(const TestPlan *plan) {
    Words paths = {0};
    for (size_t i = 0; i < plan->tests.count * SIDES; i++) {
        const TestFile *file = &plan->tests.items[i / SIDES].files[i % SIDES];
        if (file->edited)
            ARENA_PUSH(plan->arena, &paths, file->home);
    }
    return paths;
}

Manifest plan_manifest(const TestPlan *plan, Hash key) {
    Manifest manifest = {.key = key};
    for (size_t i = 0; i < plan->tests.count; i++) {
        const PlannedTest *test = &plan->tests.items[i];
        for (Side side = 0; test->step && side < SIDES; side++)
            ARENA_PUSH(plan->arena, &manifest.files,
                       (ManifestEntry){test->files[side].name, test->files[side].hash});
    }
    return manifest;
}
