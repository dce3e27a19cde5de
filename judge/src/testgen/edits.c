/* A file that differs from what the problem makes is stale if it is still what `gen` wrote, as the
 * manifest tells. Otherwise it is the user's: it is judged as it stands, and never replaced. */
#include "base/file.h"
#include "testgen/plan.h"

bool needs_new_answer(const Problem *problem, const Planned *test) {
    return problem->reference && test->files[SIDE_INPUT].edited && !test->files[SIDE_ANSWER].edited;
}

static bool fail_in_the_way(const Planned *test, const TestFile *file, Error *error) {
    return fail_user(error,
                     "%s is in the way of the test %s that the problem makes, and `gen` did not "
                     "write it so; rename its .in and .out to have both judged, or remove them",
                     file->home, test->name);
}

static bool use_edits(const Plan *plan, Planned *test, Error *error) {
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
    const Listed *listed = manifest_find(&plan->manifest, input->name);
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

bool plan_use_edits(Plan *plan, Error *error) {
    for (size_t i = 0; i < plan->tests.count; i++)
        if (plan->tests.items[i].step && !use_edits(plan, &plan->tests.items[i], error))
            return false;
    return true;
}

Words plan_edited(const Plan *plan) {
    Words paths = {0};
    for (size_t i = 0; i < plan->tests.count * SIDES; i++) {
        const TestFile *file = &plan->tests.items[i / SIDES].files[i % SIDES];
        if (file->edited)
            ARENA_PUSH(plan->arena, &paths, file->home);
    }
    return paths;
}
