#include "selfcheck/vote.h"

#include "selfcheck/outputs.h"
#include "selfcheck/voters.h"

enum { MOST_PROPOSED = 3, CHECKED_TESTS = 8, MOST_TEST_BYTES = 4 * KIB };

typedef struct {
    CheckState *check;
    ProgramOutputs outputs[MOST_VOTERS];
} Ballot;

static void ballot_free(Ballot *ballot) {
    for (size_t i = 0; i < MOST_VOTERS; i++)
        outputs_free(&ballot->outputs[i]);
}

static bool compare(Worker *worker, const CheckState *check, const Program *program, Str input,
                    Str answer, Str output) {
    const TestCase test = hunt_setup_case(&check->setup, input, answer);
    Verdict verdict;
    return test_runner_compare(worker, check->setup.runner, program, &test, output, &verdict,
                               &(Error){0}) &&
           verdict == VERDICT_AC;
}

bool output_passes(Worker *worker, const CheckState *check, const Program *program, Str input,
                   Str answer, Str output) {
    return str_equal(output, answer) || compare(worker, check, program, input, answer, output);
}

void listed_input_answer(const CheckState *check, Str answer, uint32_t agreeing,
                         FurtherInput *listed) {
    Truth skipped;
    listed->answered =
        input_skipped(check->loaded->problem, listed->input, &answer, &skipped, &(Error){0}) &&
        skipped != TRUTH_YES;
    listed->answer = answer;
    listed->agreeing = agreeing;
}

static bool run_voter(Worker *worker, size_t index, void *context, Error *error) {
    Ballot *ballot = context;
    const CheckState *check = ballot->check;
    AUTO(program_free) Program program = {0};
    if (!voter_build(worker, check, &check->voters.items[index], NULL, &program, error))
        return false;
    if (program.status != BUILD_OK)
        return fail_user(error, "a program changed while it was being judged");
    while (ballot->outputs[index].known.count < check->list.count)
        if (!outputs_extend(worker, check, &program, &ballot->outputs[index], error))
            return false;
    return true;
}

/* The voters that print just the same as `voter`. */
static uint32_t alike(const ProgramOutput *outputs, size_t count, size_t voter) {
    uint32_t same = 0;
    for (size_t i = 0; i < count && outputs[voter].kind == OUTPUT_PRINTED; i++)
        if (outputs[i].kind == OUTPUT_PRINTED && str_equal(outputs[i].text, outputs[voter].text))
            same |= 1U << i;
    return same;
}

/* A checker may trust its answer, or never read it, so two outputs must each pass with the other as
 * the answer. */
static uint32_t supporters(Worker *worker, const CheckState *check, Str input,
                           const ProgramOutput *outputs, size_t proposer) {
    const size_t count = check->voters.count;
    const bool checked = check->setup.problem.checker.source;
    const Str answer = outputs[proposer].text;
    if (checked && !compare(worker, check, NULL, input, answer, answer))
        return 0;
    uint32_t agreeing = alike(outputs, count, proposer), asked = agreeing;
    for (size_t i = 0; i < count; i++) {
        if (asked >> i & 1 || outputs[i].kind != OUTPUT_PRINTED)
            continue;
        const uint32_t same = alike(outputs, count, i);
        asked |= same;
        if (compare(worker, check, NULL, input, answer, outputs[i].text) &&
            (!checked || compare(worker, check, NULL, input, outputs[i].text, answer)))
            agreeing |= same;
    }
    return agreeing;
}

static bool vote_on_input(Worker *worker, size_t index, void *context, Error *error) {
    (void)error;
    const Ballot *ballot = context;
    const CheckState *check = ballot->check;
    FurtherInput *listed = &check->list.items[index];
    const size_t count = check->voters.count;
    ProgramOutput outputs[MOST_VOTERS] = {0};
    int tried = 0;
    for (size_t i = 0; i < count; i++) {
        outputs[i] = ballot->outputs[i].known.items[index];
        tried += outputs[i].kind != OUTPUT_UNTRIED;
    }
    if (!has_majority_basis(check)) {
        if (outputs[0].kind == OUTPUT_PRINTED)
            listed_input_answer(check, outputs[0].text, 1, listed);
        return true;
    }
    uint32_t proposed = 0;
    for (int round = 0; round < MOST_PROPOSED; round++) {
        uint32_t commonest = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t same = (proposed | commonest) >> i & 1 ? 0 : alike(outputs, count, i);
            if (__builtin_popcount(same) > __builtin_popcount(commonest))
                commonest = same;
        }
        if (!commonest)
            break;
        proposed |= commonest;
        const size_t proposer = (size_t)__builtin_ctz(commonest);
        const uint32_t agreeing = supporters(worker, check, listed->input, outputs, proposer);
        const int votes = __builtin_popcount(agreeing);
        if (votes >= FEWEST_AGREEING && 3 * votes >= 2 * tried) {
            listed_input_answer(check, outputs[proposer].text, agreeing, listed);
            break;
        }
    }
    return true;
}

/* Stored tests may have been answered by another program than the one that is named. */
static bool check_reference(const CheckState *check, Error *error) {
    const LoadedProblem *loaded = check->loaded;
    Worker *worker = engine_worker(check->setup.engine);
    AUTO(arena_free) Arena arena = {0};
    for (size_t i = 0, checked = 0; i < loaded->record->tests.count && checked < CHECKED_TESTS;
         i++) {
        const TestRecord *record = &loaded->record->tests.items[i];
        TestResult result = {0};
        if (record->input.total_bytes > MOST_TEST_BYTES)
            continue;
        checked++;
        if (!test_runner_run(worker, loaded->runner, &check->setup.reference, &loaded->tests[i],
                             &arena, &result, error))
            return false;
        if (result.verdict == VERDICT_WA || result.verdict == VERDICT_PE)
            return fail_user(error, "the reference %s fails the test %s",
                             loaded->problem->reference, record->name);
    }
    return true;
}

bool vote_on_list(CheckState *check, Error *error) {
    Engine *engine = check->setup.engine;
    AUTO(ballot_free) Ballot ballot = {.check = check};
    if ((!has_majority_basis(check) && !check_reference(check, error)) ||
        !engine_each(engine, check->voters.count, run_voter, &ballot, error) ||
        !engine_each(engine, check->list.count, vote_on_input, &ballot, error))
        return false;
    for (size_t i = 0; i < check->list.count; i++) {
        FurtherInput *listed = &check->list.items[i];
        listed->answer = listed->answered ? str_copy(&check->arena, listed->answer) : STR("");
    }
    return true;
}
