#include "fix/cases.h"

#include "base/file.h"
#include "hunt/random_inputs.h"
#include "hunt/reference_answers.h"

enum {
    MOST_INPUT_BYTES = 32 * KIB,
    MOST_ANSWER_BYTES = 16 * KIB,
    MOST_FAILED = 10,
    MOST_OTHERS = 20,
    HUNT_ROUNDS = 10,
    HUNT_ROUND_INPUTS = 30,
};

static bool load(Arena *arena, Data *data, size_t most) {
    AUTO(buf_free) Buf bytes = {0};
    Error ignored;
    if (data->path && !file_read(data->path, most, &bytes, &ignored))
        return false;
    if (data->path)
        *data = (Data){.bytes = str_copy(arena, buf_str(&bytes))};
    return data->bytes.len <= most;
}

bool case_of_test(Arena *arena, const Job *job, size_t test, FixCase *found) {
    const ProblemRecord *record = job->result->problem;
    const TestRecord *about = &record->tests.items[test];
    *found = (FixCase){job->loaded->tests[test], about->name,
                       record->groups.items[about->group].hidden, job->result->tests[test].verdict};
    /* Trials share a process, and so its arguments and files. */
    const TestSettings *deciding = &job->loaded->tests[job->result->deciding].settings;
    if (job->loaded->problem->has_commands &&
        !hash_equal(test_settings_call_hash(&found->test.settings),
                    test_settings_call_hash(deciding)))
        return false;
    return about->input.total_bytes <= MOST_INPUT_BYTES &&
           about->answer.total_bytes <= MOST_ANSWER_BYTES &&
           load(arena, &found->test.input, MOST_INPUT_BYTES) &&
           load(arena, &found->test.answer, MOST_ANSWER_BYTES);
}

static int compare_tests(const void *left, const void *right, void *context) {
    const ProblemRecord *record = *(const ProblemRecord **)context;
    const TestRecord *a = &record->tests.items[*(const size_t *)left],
                     *b = &record->tests.items[*(const size_t *)right];
    return ORDER(record->groups.items[a->group].hidden, record->groups.items[b->group].hidden)
               ?: ORDER(a->input.total_bytes + a->answer.total_bytes, b->input.total_bytes + b->answer.total_bytes)
               ?: ORDER(a, b);
}

FixCases cases_of_job(Arena *arena, const Job *job) {
    const ProblemRecord *record = job->result->problem;
    size_t *order = ARENA_NEW(arena, size_t, record->tests.count), failed = 0, others = 0;
    for (size_t i = 0; i < record->tests.count; i++)
        order[i] = i;
    qsort_r(order, record->tests.count, sizeof *order, compare_tests, (void *)&record);
    FixCases cases = {0};
    for (size_t i = 0; i < record->tests.count; i++) {
        const bool fails = job->result->tests[order[i]].verdict > VERDICT_AC;
        FixCase found;
        size_t *taken = fails ? &failed : &others;
        if (*taken < (fails ? MOST_FAILED : MOST_OTHERS) &&
            case_of_test(arena, job, order[i], &found)) {
            ARENA_PUSH(arena, &cases, found);
            ++*taken;
        }
    }
    return cases;
}

static void add_further_case(Arena *arena, Str input, Str answer, TestSettings settings,
                             FixCases *cases) {
    /* With nothing to read, a program passes or fails by what its buffer happens to hold. */
    if (str_trim(input).len && input.len <= MOST_INPUT_BYTES && answer.len <= MOST_ANSWER_BYTES)
        ARENA_PUSH(arena, cases,
                   (FixCase){.test = {.input.bytes = input,
                                      .answer.bytes = str_copy(arena, answer),
                                      .settings = settings}});
}

bool cases_of_hunt(Engine *engine, const LoadedProblem *loaded, const TestSettings *settings,
                   Arena *arena, FixCases *cases, Error *error) {
    const Problem *problem = loaded->problem;
    const TestSettings own = test_settings_for_other_input(arena, *settings);
    for (size_t i = 0; i < loaded->agreed.count; i++)
        add_further_case(arena, loaded->agreed.items[i].input.bytes,
                         loaded->agreed.items[i].answer.bytes, own, cases);
    if (!problem_huntable(problem, error))
        return true;
    AUTO(hunt_setup_close) HuntSetup setup = {0};
    Inputs inputs = {0};
    if (!hunt_setup_open(&setup, engine, problem, (HuntSetupOptions){.settings = settings}, error))
        return false;
    for (size_t round = 0; round < HUNT_ROUNDS; round++)
        if (!draw_round(problem->input, 0, round, HUNT_ROUND_INPUTS, arena, &inputs, error))
            return false;
    inputs_order(problem->input, &inputs);
    AUTO(answers_close)
    Answers answers = {.setup = &setup, .inputs = inputs.items, .count = inputs.count};
    answers_use_cache(&answers);
    for (size_t i = 0, count; i < inputs.count; i++) {
        const Answer *answer = answers_from(engine_worker(engine), &answers, i, &count, error);
        Truth skipped = TRUTH_YES;
        if (!answer || (answer->valid &&
                        !input_skipped(problem, inputs.items[i], &answer->text, &skipped, error)))
            return false;
        if (skipped != TRUTH_YES)
            add_further_case(arena, inputs.items[i], answer->text, own, cases);
    }
    return true;
}
