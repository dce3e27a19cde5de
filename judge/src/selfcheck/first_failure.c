#include "selfcheck/first_failure.h"

#include "base/interrupt.h"
#include "hunt/hunt_state.h"
#include "hunt/sanitized_reference.h"
#include "selfcheck/input_list.h"
#include "selfcheck/outputs.h"
#include "selfcheck/rounding.h"
#include "selfcheck/vote.h"
#include "selfcheck/voters.h"

enum { MOST_DOUBTFUL = 4, MOST_SHRINK_TRIALS = 40, MOST_SANITIZED_VOTERS = 2 };

typedef struct {
    Worker *worker;
    const CheckState *check;
    Program program;
    bool accepted;
    Arena arena;
    Counterexample found; /* has no verdict until one is */
    bool least;           /* nothing smaller is left to try */
    unsigned doubtful;    /* failures that did not count, and slow runs */
    unsigned trials;
    Error error; /* while shrinking */
} FailureSearch;

static void search_free(FailureSearch *search) {
    program_free(&search->program);
    arena_free(&search->arena);
}

/* A guessed input may be forbidden, and a whole class may overflow in the same way. Either shows
 * when those who gave the answer run under the sanitizers. */
static bool answer_is_sound(const FailureSearch *search, const FurtherInput *listed, bool *sound,
                            Error *error) {
    const CheckState *check = search->check;
    const Problem *problem = &check->setup.problem;
    const TestCase test = hunt_setup_case(&check->setup, listed->input, listed->answer);
    *sound = guess_check_allows(search->worker, &check->setup.guesses, &search->program, &test);
    if (!*sound || (!has_majority_basis(check) && !problem->assumed.packed))
        return true;
    AUTO(arena_free) Arena arena = {0};
    const BuildExtras extras = sanitized_reference_extras(&arena);
    for (size_t i = 0, asked = 0; i < check->voters.count && asked < MOST_SANITIZED_VOTERS; i++) {
        const Voter *voter = &check->voters.items[i];
        const Language *language =
            voter->job ? voter->job->submission.language : check->setup.reference.language;
        if (!(listed->agreeing >> i & 1) || !language->c_family)
            continue;
        asked++;
        AUTO(program_free) Program program = {0};
        if (!voter_build(search->worker, check, voter, &extras, &program, error) &&
            error->kind != ERROR_USER)
            return false;
        if (program.path &&
            !sanitized_reference_behaves(search->worker, problem, &program, &test, sound, error))
            return false;
        if (program.path && *sound)
            break;
    }
    return true;
}

static bool is_wanted(const FailureSearch *search, const FurtherInput *listed) {
    return listed->answered && (search->accepted || listed->shareable);
}

/* Right programs may round differently, where no test shows that the setter has thought of it. */
static bool only_rounds(const FailureSearch *search, Str answer, Str output) {
    return (search->accepted || has_majority_basis(search->check)) &&
           differ_only_in_rounding(answer, output);
}

/* Runs a whole test, and keeps a failure that counts. */
static bool try_whole(FailureSearch *search, const FurtherInput *listed, bool *failed,
                      Error *error) {
    const HuntSetup *setup = &search->check->setup;
    Counterexample run;
    *failed = false;
    /* A checker that gives up has found the input, or the answer, to be impossible. */
    if (!hunt_setup_compare(search->worker, setup, &search->program, listed->input, listed->answer,
                            &search->arena, &run, error)) {
        search->doubtful++;
        return keep_going(error);
    }
    if (run.verdict == VERDICT_AC ||
        (run.verdict == VERDICT_WA && only_rounds(search, listed->answer, run.output)))
        return true;
    if (!answer_is_sound(search, listed, failed, error))
        return false;
    search->doubtful += !*failed;
    run.shareable = listed->shareable;
    if (*failed)
        search->found = run;
    return true;
}

static bool looks_wrong(const FailureSearch *search, const FurtherInput *listed,
                        ProgramOutput output) {
    return output.kind == OUTPUT_FAILED ||
           (output.kind == OUTPUT_PRINTED &&
            !output_passes(search->worker, search->check, &search->program, listed->input,
                           listed->answer, output.text) &&
            !only_rounds(search, listed->answer, output.text));
}

static bool search_list(FailureSearch *search, Error *error) {
    const CheckState *check = search->check;
    const bool whole = needs_whole_tests(&check->setup.problem);
    AUTO(outputs_free) ProgramOutputs outputs = {0};
    bool failed = false, skipped = false;
    for (size_t i = 0; i < check->list.count && !failed && search->doubtful < MOST_DOUBTFUL; i++) {
        const FurtherInput *listed = &check->list.items[i];
        if (!whole && i == outputs.known.count &&
            !outputs_extend(search->worker, check, &search->program, &outputs, error))
            return false;
        const bool tried =
            whole ? listed->essential : outputs.known.items[i].kind != OUTPUT_UNTRIED;
        skipped |= !tried;
        if (!tried || !is_wanted(search, listed) ||
            (!whole && !looks_wrong(search, listed, outputs.known.items[i])))
            continue;
        const unsigned doubtful = search->doubtful;
        if (!try_whole(search, listed, &failed, error))
            return false;
        search->doubtful += !whole && !failed && search->doubtful == doubtful;
        search->least = listed->least && !skipped;
    }
    return true;
}

static ShrinkResult try_smaller(Str input, void *context) {
    FailureSearch *search = context;
    const CheckState *check = search->check;
    if (search->trials++ == MOST_SHRINK_TRIALS || search->found.verdict == VERDICT_TLE)
        return SHRINK_STOP;
    FurtherInput listed;
    ProgramOutput answer;
    bool failed = false;
    if (!input_list_admit(search->worker, check, str_copy(&search->arena, input), &listed))
        return SHRINK_PASSES;
    if (!output_of(search->worker, check, &check->setup.reference, listed.input, &search->arena,
                   &answer, &search->error))
        return SHRINK_STOP;
    if (answer.kind == OUTPUT_PRINTED)
        listed_input_answer(check, answer.text, 1, &listed);
    if (is_wanted(search, &listed) && !try_whole(search, &listed, &failed, &search->error))
        return SHRINK_STOP;
    return failed ? SHRINK_FAILS : SHRINK_PASSES;
}

/* Only a reference can answer new inputs at a small cost. */
static bool shrink(FailureSearch *search, Error *error) {
    if (search->least || has_majority_basis(search->check))
        return true;
    AUTO(buf_free) Buf input = {0};
    buf_add(&input, search->found.input);
    buf_puts(&input, search->check->omits_newline ? "\n" : "");
    input_format_shrink(search->check->setup.problem.input, &input, try_smaller, search, error);
    return keep_going(error);
}

bool first_failure(Worker *worker, const CheckState *check, const Job *job, Arena *arena,
                   Counterexample *failure, Error *error) {
    AUTO(search_free)
    FailureSearch search = {
        .worker = worker, .check = check, .accepted = job->result->verdict == VERDICT_AC};
    if (!program_build(worker, job->loaded->problem, &job->submission, NULL, &search.program,
                       error))
        return false;
    if (search.program.status != BUILD_OK)
        return true;
    if (!search_list(&search, error))
        return false;
    if (search.found.verdict == VERDICT_NONE ||
        !guess_trial_upholds(worker, &check->setup.guesses, check->trial, &search.program))
        return true;
    if (!shrink(&search, error) || !hunt_setup_complete(worker, &check->setup, &search.program,
                                                        &search.arena, &search.found, error))
        return false;
    *failure = *counterexample_copy(arena, &search.found);
    return true;
}
