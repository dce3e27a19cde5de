#include "workflow/harden_class.h"

#include "base/file.h"
#include "hunt/harden/harden.h"
#include "model/missed_inputs.h"
#include "results/results_json.h"
#include "selfcheck/selfcheck.h"
#include "workflow/run.h"
#include "workflow/save_failure.h"

bool names_saved_results(Words paths) {
    AUTO_FREE char *path = paths.count == 1 ? path_join(paths.items[0], RESULTS_NAME) : NULL;
    return path && is_file(path);
}

static bool has_input(const ProblemRecord *problem, Hash input) {
    for (size_t i = 0; i < problem->tests.count; i++)
        if (hash_equal(problem->tests.items[i].input_hash, input))
            return true;
    return false;
}

/* A case in the problem's file is answered by the reference, and always ends in a newline. */
static bool fits_problem_file(const Problem *problem, MissedInputs missed) {
    bool fits = problem->file && problem->reference;
    for (size_t i = 0; i < missed.inputs.count; i++) {
        const Str input = missed.inputs.items[i].example->input;
        fits &= input.len && input.data[input.len - 1] == '\n';
    }
    return fits;
}

static bool propose(Context *context, const Results *results, const ProblemRecord *graded,
                    Hardening *hardening, Error *error) {
    Arena *arena = &context->results.arena;
    const LoadedProblem *loaded = context->loaded_problems.items[0];
    const Problem *problem = loaded->problem;
    *hardening = (Hardening){0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        hardening->sources += result->problem == graded && result->status == STATUS_GRADED;
        hardening->accepted += result->problem == graded && result->verdict == VERDICT_AC;
    }
    const MissedInputs missed = missed_inputs(arena, results, graded);
    if (missed.programs && problem->has_commands)
        return fail_user(error, "%s tests its programs as commands; add new cases to it by hand",
                         problem->name);
    const bool grouped = fits_problem_file(problem, missed);
    for (size_t i = 0; i < missed.inputs.count; i++) {
        const MissedInput *input = &missed.inputs.items[i];
        const Counterexample *example = counterexample_copy(arena, input->example);
        size_t owner = NO_GROUP;
        if (has_input(loaded->record, hash_bytes(example->input))) {
            hardening->accepted -= input->programs.count;
            continue;
        }
        if (grouped && problem->input &&
            !input_owner(problem, example->input, example->expected, &owner, error))
            return false;
        Proposal proposal = {.input = example->input, .expected = example->expected};
        if (grouped)
            proposal.group = owner == NO_GROUP ? HARDENED_GROUP : problem->groups.items[owner].name;
        for (size_t k = 0; k < input->programs.count; k++) {
            const Result *result = input->programs.items[k];
            ARENA_PUSH(arena, &proposal.fails, hardening->faulty.count);
            ARENA_PUSH(arena, &hardening->faulty,
                       (FaultySource){arena_strdup(arena, result->source),
                                      counterexample_copy(arena, result->counterexample), true});
        }
        ARENA_PUSH(arena, &hardening->proposals, proposal);
        hardening->assumed.packed = arena_strdup(arena, example->assumed.packed);
    }
    return true;
}

static size_t count_shared_tests(const ProblemRecord *a, const ProblemRecord *b) {
    size_t shared = 0;
    for (const TestRecord *x = a->tests.items; x < a->tests.items + a->tests.count; x++)
        for (const TestRecord *y = b->tests.items; y < b->tests.items + b->tests.count; y++)
            if (hash_equal(x->input_hash, y->input_hash) &&
                hash_equal(x->answer_hash, y->answer_hash)) {
                shared++;
                break;
            }
    return shared;
}

bool harden_from_results(Context *context, const Problem *problem, const char *folder,
                         Hardening *hardening, Error *error) {
    AUTO(results_free) Results saved = {0};
    const LoadedProblem *loaded = context_load_tests(context, problem, error);
    if (!loaded || !results_load(folder, &saved, error))
        return false;
    /* Names and paths may have changed. Tests may have been added, but none may be gone. */
    const ProblemRecord *graded = NULL;
    for (size_t i = 0; i < saved.problems.count; i++) {
        const ProblemRecord *each = saved.problems.items[i];
        if (count_shared_tests(each, loaded->record) == each->tests.count &&
            (!graded || streq(each->name, problem->name)))
            graded = each;
    }
    if (!graded)
        return fail_user(error, "%s was graded with other tests than %s has; grade again first",
                         folder, problem->name);
    return propose(context, &saved, graded, hardening, error);
}

bool harden_by_majority(Context *context, const Problem *problem, Words paths, Hardening *hardening,
                        Error *error) {
    bool checked = false;
    if (!run_sources(context, problem, paths, true, error))
        return false;
    const JobList jobs = {context->jobs.items, context->jobs.count};
    const LoadedProblem *loaded = context->loaded_problems.items[0];
    if (!selfcheck_problem(context->engine, &(SelfCheckRequest){loaded, jobs, .whole_class = jobs},
                           &checked, error))
        return false;
    if (!checked)
        return fail_user(error,
                         "%s has no `reference`: name a right solution in its problem.yaml. A "
                         "majority can stand in only with five different accepted programs, and "
                         "inputs that are declared or that `judge infer` can read",
                         problem->file ?: problem->name);
    return propose(context, &context->results, loaded->record, hardening, error);
}

bool hardening_write(Context *context, const Problem *problem, Hardening *hardening, Error *error) {
    if (hardening->proposals.items[0].group) {
        if (harden_write(context->engine, problem, hardening, error))
            hardening->written = problem->file;
        return hardening->written;
    }
    for (size_t i = 0; i < hardening->proposals.count; i++) {
        const Proposal *proposal = &hardening->proposals.items[i];
        const Counterexample test = {.input = proposal->input, .expected = proposal->expected};
        if (!save_failure(&context->results.arena, problem->testdata, &test, error))
            return false;
    }
    hardening->written = problem->testdata;
    return true;
}
