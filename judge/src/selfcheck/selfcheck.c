#include "selfcheck/selfcheck.h"

#include <pthread.h>

#include "base/interrupt.h"
#include "base/pack.h"
#include "selfcheck/first_failure.h"
#include "selfcheck/input_list.h"
#include "selfcheck/vote.h"
#include "selfcheck/voters.h"

typedef struct {
    const Job *job;
    Hash key; /* of its failure in the cache */
} UncheckedJob;

typedef struct {
    const SelfCheckRequest *request;
    CheckState check;
    bool ready;    /* programs can be run */
    Hash list_key; /* of the inputs and their answers */
    Message assumed;
    VEC(UncheckedJob) unchecked;
    pthread_mutex_t lock; /* for the progress */
    size_t done;
} ClassCheck;

static void class_check_free(ClassCheck *run) {
    run->check.setup.runner = NULL; /* the loaded problem's */
    hunt_setup_close(&run->check.setup);
    arena_free(&run->check.arena);
}

/* A program that waits would take long on the clock for each input. */
static bool is_checked(const Job *job, const LoadedProblem *loaded) {
    const Result *result = job->result;
    if (job->loaded != loaded || result->status != STATUS_GRADED || !result->tests)
        return false;
    const Evidence *evidence =
        result_failed_a_test(result) ? result->tests[result->deciding].evidence : NULL;
    return !evidence || evidence->cause != CAUSE_IDLE;
}

/* Inputs are run as the first open test is. False if no one way suits them all. */
static bool choose_settings(CheckState *check) {
    const LoadedProblem *loaded = check->loaded;
    const TestSettings *chosen = NULL;
    for (size_t i = 0; i < loaded->record->tests.count; i++) {
        const TestSettings *settings = &loaded->tests[i].settings;
        if (settings->checker_arguments)
            return false;
        if (!chosen && !test_settings_fit_one_input(settings) &&
            (!test_settings_for_command(settings) ||
             (!group_of_test(loaded->record, i)->hidden &&
              loaded->record->tests.items[i].input.total_bytes)))
            chosen = settings;
    }
    if (!chosen)
        return false;
    hunt_setup_call_as(&check->setup, chosen);
    check->setup.settings.time_ms = 0;
    check->setup.settings.memory_bytes = 0;
    return true;
}

static Hash rules_key(const CheckState *check) {
    const Problem *problem = check->loaded->problem;
    Hasher hasher;
    hasher_start(&hasher, "rules of a self-check");
    hasher_hash(&hasher, check->loaded->key);
    hasher_hash(&hasher, check->loaded->record->tests_hash);
    hasher_hash(&hasher, check->setup.validator.program.key);
    hasher_hash(&hasher, check->setup.reference.key);
    hasher_hash(&hasher, problem->input ? input_format_hash(problem->input) : (Hash){0});
    if (!problem->input)
        guess_check_hash(check->setup.engine, problem, &hasher);
    for (size_t i = 0; i < problem->groups.count; i++) {
        hasher_number(&hasher, problem->groups.items[i].hidden);
        hasher_number(&hasher, problem->groups.items[i].skipped);
    }
    Hash drawer = {0};
    if (problem->drawer && hash_file(problem->drawer, &drawer, &(Error){0}))
        hasher_hash(&hasher, drawer);
    return hasher_finish(&hasher);
}

/* A grading that finds everything in the cache never needs this. */
static bool get_ready(ClassCheck *run, Error *error) {
    if (run->ready)
        return true;
    run->ready = true;
    input_list_declare(&run->check);
    HuntSetup *setup = &run->check.setup;
    setup->folder = sweep_install(setup->engine, error);
    if (!setup->folder || !setup->problem.assumed.packed)
        return setup->folder;
    if (!guess_check_open(&setup->guesses, setup->engine, &setup->problem, setup->runner, error))
        return false;
    setup->slow = slow_inputs_new(setup->problem.limits.time_ms);
    run->check.trial = guess_trial_run(engine_worker(setup->engine), setup, &run->check.arena);
    return true;
}

static void pack_list(Buf *record, const CheckState *check) {
    pack_text(record, check->setup.problem.assumed.packed);
    for (size_t i = 0; i < check->list.count; i++) {
        const FurtherInput *listed = &check->list.items[i];
        const char flags[] = {(char)listed->essential, (char)listed->shareable,
                              (char)listed->answered, (char)listed->least};
        pack_bytes(record, listed->input);
        pack_bytes(record, listed->answer);
        pack_bytes(record, (Str){flags, sizeof flags});
        pack_number(record, listed->agreeing);
    }
}

/* The key leaves out who agreed, so that a voter's new hand-in costs the others nothing. */
static void unpack_list(ClassCheck *run, Str record) {
    CheckState *check = &run->check;
    record = str_copy(&check->arena, record);
    run->assumed.packed = unpack_text(&check->arena, &record);
    Hasher hasher;
    hasher_start(&hasher, "answered list");
    hasher_hash(&hasher, check->rules_key);
    for (check->list.count = 0; record.len;) {
        const Str start = record, input = unpack_bytes(&record), answer = unpack_bytes(&record);
        const char *flags = unpack_bytes(&record).data;
        hasher_bytes(&hasher, (Str){start.data, start.len - record.len});
        ARENA_PUSH(&check->arena, &check->list,
                   (FurtherInput){input, answer, flags[0], flags[1], flags[2], flags[3],
                                  (uint32_t)unpack_number(&record)});
    }
    run->list_key = hasher_finish(&hasher);
}

static bool load_list(ClassCheck *run, Error *error) {
    CheckState *check = &run->check;
    const Cache *cache = engine_cache(check->setup.engine);
    Hasher hasher;
    hasher_start(&hasher, "list of a self-check");
    hasher_hash(&hasher, check->rules_key);
    for (size_t i = 0; i < check->voters.count; i++)
        hasher_hash(&hasher, check->voters.items[i].key);
    const Hash key = hasher_finish(&hasher);
    AUTO(buf_free) Buf record = {0};
    if (!cache_get(cache, key, &record)) {
        if (!get_ready(run, error) ||
            (check->setup.problem.input &&
             (!input_list_draw(check, error) || !vote_on_list(check, error))) ||
            !keep_going(error))
            return false;
        pack_list(&record, check);
        cache_put(cache, key, buf_str(&record));
    }
    unpack_list(run, buf_str(&record));
    return true;
}

static void pack_failure(Buf *record, const Counterexample *failure) {
    pack_number(record, failure->verdict);
    pack_number(record, failure->cause);
    pack_number(record, failure->shareable);
    pack_bytes(record, failure->input);
    pack_bytes(record, failure->expected);
    pack_bytes(record, failure->output);
    pack_bytes(record, failure->drawing);
    pack_text(record, failure->detail);
    pack_text(record, failure->staff_message);
    pack_text(record, failure->command);
}

/* Gives the result its failure, if the record has one. */
static void unpack_failure(const ClassCheck *run, Str record, Result *result) {
    Arena *arena = &result->arena;
    const Verdict verdict = (Verdict)unpack_number(&record);
    if (verdict == VERDICT_NONE)
        return;
    Counterexample *failure = ARENA_NEW(arena, Counterexample, 1);
    failure->verdict = verdict;
    failure->cause = (Cause)unpack_number(&record);
    failure->shareable = unpack_number(&record);
    failure->input = str_copy(arena, unpack_bytes(&record));
    failure->expected = str_copy(arena, unpack_bytes(&record));
    failure->output = str_copy(arena, unpack_bytes(&record));
    failure->drawing = str_copy(arena, unpack_bytes(&record));
    failure->detail = unpack_text(arena, &record);
    failure->staff_message = unpack_text(arena, &record);
    failure->command = unpack_text(arena, &record);
    failure->basis = has_majority_basis(&run->check) ? BASIS_MAJORITY : BASIS_REFERENCE;
    if (run->assumed.packed)
        failure->assumed.packed = arena_strdup(arena, run->assumed.packed);
    if (result->verdict != VERDICT_AC) {
        result->smallest = failure;
        return;
    }
    const Problem *problem = run->check.loaded->problem;
    char *path = problem->has_commands ? NULL : realpath(problem->file ?: problem->testdata, NULL);
    failure->problem_path = path ? arena_take(arena, path) : NULL;
    result->counterexample = failure;
}

static bool load_failures(ClassCheck *run, Error *error) {
    Engine *engine = run->check.setup.engine;
    const JobList jobs = run->request->jobs;
    for (const Job *job = jobs.items; job < jobs.items + jobs.count; job++) {
        Hash program;
        if (!is_checked(job, run->check.loaded))
            continue;
        if (!job_program_key(engine_worker(engine), job, &program, error))
            return false;
        Hasher hasher;
        hasher_start(&hasher, "first failure");
        hasher_hash(&hasher, run->list_key);
        hasher_hash(&hasher, program);
        hasher_number(&hasher, job->result->verdict == VERDICT_AC);
        /* A failure's command names the source. */
        hasher_text(&hasher, job->loaded->problem->has_commands ? job->result->source : NULL);
        const Hash key = hasher_finish(&hasher);
        AUTO(buf_free) Buf record = {0};
        if (cache_get(engine_cache(engine), key, &record))
            unpack_failure(run, buf_str(&record), job->result);
        else
            ARENA_PUSH(&run->check.arena, &run->unchecked, (UncheckedJob){job, key});
    }
    return true;
}

static bool find_failure(Worker *worker, const ClassCheck *run, const UncheckedJob *unchecked,
                         Buf *record, Error *error) {
    const Cache *cache = engine_cache(run->check.setup.engine);
    if (cache_get(cache, unchecked->key, record))
        return true;
    AUTO(arena_free) Arena arena = {0};
    Counterexample failure = {0};
    if (!first_failure(worker, &run->check, unchecked->job, &arena, &failure, error) ||
        !keep_going(error))
        return false;
    pack_failure(record, &failure);
    cache_put(cache, unchecked->key, buf_str(record));
    return true;
}

static bool check_job(Worker *worker, size_t index, void *context, Error *error) {
    ClassCheck *run = context;
    const UncheckedJob *unchecked = &run->unchecked.items[index];
    AUTO(buf_free) Buf record = {0};
    engine_claim(run->check.setup.engine, unchecked->key);
    const bool found = find_failure(worker, run, unchecked, &record, error);
    engine_release(run->check.setup.engine, unchecked->key);
    if (!found)
        return false;
    unpack_failure(run, buf_str(&record), unchecked->job->result);
    pthread_mutex_lock(&run->lock);
    if (run->request->progress)
        run->request->progress(++run->done, run->unchecked.count, run->request->context);
    pthread_mutex_unlock(&run->lock);
    return true;
}

/* Leaves the list empty if the problem cannot be checked. */
static bool open_list(ClassCheck *run, Engine *engine, const LoadedProblem *loaded,
                      JobList whole_class, Error *error) {
    CheckState *check = &run->check;
    check->loaded = loaded;
    check->setup.engine = engine;
    check->setup.problem = *loaded->problem;
    check->setup.runner = loaded->runner;
    if (!choose_settings(check))
        return true;
    if (!voters_choose(check, whole_class, error))
        return false;
    if (!check->voters.count)
        return true;
    if (!validator_open(engine_worker(engine), loaded->problem, &check->setup.validator, error))
        return false;
    check->rules_key = rules_key(check);
    return load_list(run, error);
}

/* Where many accepted programs differ, the statement may forbid the input or allow both answers.
 * Only a few voters are asked, so that a new hand-in seldom changes the choice. */
void selfcheck_find_agreed(Engine *engine, JobList whole_class, LoadedProblem *loaded,
                           Arena *arena) {
    enum { ASKED_VOTERS = 8, MOST_AGREED = 300 };
    AUTO(class_check_free) ClassCheck run = {0};
    const CheckState *check = &run.check;
    if (!open_list(&run, engine, loaded, whole_class, &(Error){0}))
        return;
    const uint32_t asked = (1U << MIN(check->voters.count, ASKED_VOTERS)) - 1;
    for (size_t i = 0; i < check->list.count; i++) {
        const FurtherInput *listed = &check->list.items[i];
        if ((listed->essential || i % (check->list.count / MOST_AGREED + 1) == 0) &&
            listed->answered && listed->shareable &&
            4 * __builtin_popcount(listed->agreeing & asked) >= 3 * __builtin_popcount(asked))
            ARENA_PUSH(arena, &loaded->agreed,
                       (TestCase){.input.bytes = str_copy(arena, listed->input),
                                  .answer.bytes = str_copy(arena, listed->answer)});
    }
}

static bool check_class(Engine *engine, const SelfCheckRequest *request, bool *checked,
                        Error *error) {
    AUTO(class_check_free)
    ClassCheck run = {.request = request, .lock = PTHREAD_MUTEX_INITIALIZER};
    const CheckState *check = &run.check;
    if (!open_list(&run, engine, request->loaded, request->whole_class, error) ||
        (check->list.count && !load_failures(&run, error)))
        return false;
    *checked = check->list.count;
    return !run.unchecked.count ||
           (get_ready(&run, error) &&
            engine_each(engine, run.unchecked.count, check_job, &run, error));
}

bool selfcheck_problem(Engine *engine, const SelfCheckRequest *request, bool *checked,
                       Error *error) {
    bool any = false;
    *checked = false;
    for (size_t i = 0; i < request->jobs.count; i++)
        any |= is_checked(&request->jobs.items[i], request->loaded);
    Error trouble;
    if (any && !check_class(engine, request, checked, &trouble) && !interrupted())
        print_warning("%s: not every program was tried on further inputs: %p",
                      request->loaded->record->name, ERROR_MESSAGE(&trouble));
    return keep_going(error);
}
