#include "fix/fix.h"

#include <pthread.h>

#include "base/interrupt.h"
#include "diagnose/note_cache.h"
#include "engine/scratch.h"
#include "fix/c/declaration_edits.h"
#include "fix/fix_notes.h"
#include "fix/search.h"
#include "hunt/sweep/sweep.h"
#include "source/lexer.h"

enum {
    MOST_SOURCE_BYTES = 16 * KIB,
    MOST_MISTAKES = 3,
    FRESH_HUNT_CASES = 12,
    MOST_NARROWINGS = 6,
    /* C++ and Python take longer to build and to run, so their searches may too. */
    C_WORK = 250000,
    OTHER_WORK = 500000,
};

/* One submission's search. */
typedef struct {
    Diagnosis *diagnosis;
    const FixCases *hunt;
    const char *folder;
    Fix fix;
    bool found;
} FixAttempt;

/* Clears `*passes` if the program fails the test. */
static bool judge_case(const Diagnosis *diagnosis, const Program *program, const TestCase *test,
                       bool *passes, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    TestResult result = {0};
    const bool ran = test_runner_run(diagnosis->worker, diagnosis->job->loaded->runner, program,
                                     test, &arena, &result, error);
    *passes &= result.verdict == VERDICT_AC;
    return ran;
}

static bool passes_some_of_hunt(const FixAttempt *attempt, const Program *program, bool *passes,
                                Error *error) {
    const size_t count = MIN(attempt->hunt->count, FRESH_HUNT_CASES);
    for (size_t i = 0; *passes && i < count; i++)
        if (!judge_case(attempt->diagnosis, program,
                        &attempt->hunt->items[i * attempt->hunt->count / count].test, passes,
                        error))
            return false;
    return true;
}

/* An input gets a process of its own unless a sweep gives the very answer. */
static bool passes_all_of_hunt(const FixAttempt *attempt, const Program *program, bool *passes,
                               Error *error) {
    Diagnosis *diagnosis = attempt->diagnosis;
    const FixCases *hunt = attempt->hunt;
    if (!*passes || !hunt->count)
        return true;
    AUTO(scratch_release) char *folder = sweep_install(worker_engine(diagnosis->worker), error);
    Sweeper sweeper;
    sweeper_init(&sweeper, diagnosis->problem, program, folder);
    Str *inputs = ARENA_NEW(&diagnosis->arena, Str, hunt->count);
    for (size_t i = 0; i < hunt->count; i++)
        inputs[i] = hunt->items[i].test.input.bytes;
    AUTO(sweep_free) Sweep sweep = {0};
    if (!folder || !sweep_run(diagnosis->worker, &sweeper, inputs, hunt->count, &sweep, error))
        return false;
    for (size_t i = 0; *passes && i < hunt->count; i++) {
        const TestCase *test = &hunt->items[i].test;
        const SweptRun *run = i < sweep.runs.count ? &sweep.runs.items[i] : NULL;
        const bool agrees =
            run && !run->crashed && !run->exit_status && str_equal(run->output, test->answer.bytes);
        if (!agrees && !judge_case(diagnosis, program, test, passes, error))
            return false;
    }
    return true;
}

static size_t count_format_warnings(const char *messages) {
    size_t count = 0;
    for (const char *at = messages ?: ""; (at = strstr(at, "[-Wformat=")); at++)
        count++;
    return count;
}

static Rebuild rebuild_of(const Diagnosis *diagnosis, Str text) {
    return (Rebuild){.problem = *diagnosis->problem, .edited = diagnosis->code.files, .text = text};
}

/* Builds and judges a text as any submission. If it was `searched`, it has met the whole hunt. */
static bool judge_text(const FixAttempt *attempt, Str text, bool searched, bool *passes,
                       size_t *failed, Error *error) {
    Diagnosis *diagnosis = attempt->diagnosis;
    Rebuild rebuild = rebuild_of(diagnosis, text);
    Rejudging rejudging = {.test = NO_TEST};
    bool fine = rebuild_make(diagnosis->worker, diagnosis, &rebuild, error) &&
                rejudge_rebuild(diagnosis, &rebuild, UINT64_MAX, &rejudging, error);
    /* A format that does not suit its value passes only by luck. */
    *passes = fine && rejudging.verdict == VERDICT_AC &&
              count_format_warnings(rebuild.program.messages) <=
                  count_format_warnings(diagnosis->result->messages);
    *failed = rejudging.test;
    fine = fine && (searched ? passes_some_of_hunt : passes_all_of_hunt)(attempt, &rebuild.program,
                                                                         passes, error);
    program_free(&rebuild.program);
    return fine;
}

static bool confirm(void *context, const SourceVariant *variant, bool *confirmed, size_t *failed,
                    Error *error) {
    FixAttempt *attempt = context;
    AUTO(buf_free) Buf text = {0};
    variant_apply(variant, attempt->fix.base, &text);
    if (str_equal(buf_str(&text), attempt->diagnosis->code.files->text)) {
        *failed = attempt->diagnosis->result->deciding;
        return true;
    }
    if (!judge_text(attempt, buf_str(&text), true, confirmed, failed, error))
        return false;
    attempt->found = *confirmed;
    attempt->fix.variant = *variant;
    attempt->fix.text = str_copy(&attempt->diagnosis->arena, buf_str(&text));
    return true;
}

static bool search_from(FixAttempt *attempt, Str base, bool widened, Error *error) {
    Diagnosis *diagnosis = attempt->diagnosis;
    const bool plain_c = diagnosis->job->submission.language->c_family && !diagnosis->cplusplus;
    AUTO(trial_runner_close)
    TrialRunner runner = {diagnosis, attempt->folder,
                          .space = {.arena = &diagnosis->arena, .source = base}};
    attempt->fix.base = base;
    const SearchPlan plan = {&runner,
                             attempt->hunt,
                             (uint64_t)(plain_c ? C_WORK : OTHER_WORK) / (widened ? 4U : 1U),
                             MOST_MISTAKES - widened,
                             confirm,
                             attempt};
    return trial_runner_open(&runner, error) &&
           (!runner.build.program.path || search_variants(&plan, error));
}

/* Of several arrays that were enlarged, one is mostly enough. */
static bool narrow(FixAttempt *attempt, const DeclarationEdit *edit, Error *error) {
    const bool worthwhile =
        edit->kind == EDIT_ARRAY_SIZE && !attempt->fix.variant.count && edit->splices.count > 1;
    bool passes = false;
    for (size_t i = 0, failed;
         worthwhile && !passes && i < MIN(edit->splices.count, MOST_NARROWINGS); i++) {
        AUTO(buf_free) Buf text = {0};
        splices_apply(attempt->diagnosis->code.files->text, &edit->splices.items[i], 1, &text);
        if (!judge_text(attempt, buf_str(&text), false, &passes, &failed, error))
            return false;
        if (passes)
            attempt->fix.text = attempt->fix.base =
                str_copy(&attempt->diagnosis->arena, buf_str(&text));
    }
    return true;
}

static Str with_edit(Diagnosis *diagnosis, const DeclarationEdit *edit) {
    AUTO(buf_free) Buf text = {0};
    splices_apply(diagnosis->code.files->text, edit->splices.items, edit->splices.count, &text);
    return str_copy(&diagnosis->arena, buf_str(&text));
}

/* One build, where a search would take three to come to a fix that is no smaller. */
static bool try_evident(FixAttempt *attempt, const DeclarationEdit *edit, Error *error) {
    const Str text = with_edit(attempt->diagnosis, edit);
    size_t failed;
    if (!judge_text(attempt, text, false, &attempt->found, &failed, error))
        return false;
    if (attempt->found)
        attempt->fix = (Fix){.base = text, .text = text, .widened = edit->kind};
    return true;
}

static bool find_fix(FixAttempt *attempt, Error *error) {
    Diagnosis *diagnosis = attempt->diagnosis;
    const Str source = diagnosis->code.files->text;
    if (source.len > MOST_SOURCE_BYTES)
        return true;
    DeclarationEdits edits = {0};
    if (diagnosis->job->submission.language->c_family)
        edits = declaration_edits(diagnosis);
    if ((edits.count && edits.items->evident && !try_evident(attempt, edits.items, error)) ||
        (!attempt->found && !search_from(attempt, source, false, error)))
        return false;
    for (size_t i = 0; !attempt->found && i < edits.count; i++) {
        attempt->fix.widened = edits.items[i].kind;
        if (!search_from(attempt, with_edit(diagnosis, &edits.items[i]), true, error) ||
            (attempt->found && !narrow(attempt, &edits.items[i], error)))
            return false;
    }
    return true;
}

typedef struct {
    const LoadedProblem *loaded;
    Hash call; /* of the arguments and files that its inputs go with */
    FixCases cases;
    Hash hash;
    bool ready;
} ProblemHunt;

typedef struct {
    const Job *job;
    const ProblemHunt *hunt;
    Hash key;
} PendingFix;

typedef struct {
    const DiagnoseOptions *options;
    VEC(ProblemHunt *) hunts;
    VEC(PendingFix) pending; /* the jobs whose fix the cache lacks */
    const char *folder;
    pthread_mutex_t progress_lock;
    size_t done;
} FixBatch;

static bool fix_one(Worker *worker, size_t index, void *context, Error *error) {
    FixBatch *batch = context;
    const PendingFix *pending = &batch->pending.items[index];
    Result *result = pending->job->result;
    const size_t first = result->notes.count;
    AUTO(diagnosis_close) Diagnosis diagnosis = {0};
    FixAttempt attempt = {&diagnosis, &pending->hunt->cases, .folder = batch->folder};
    Error ignored; /* the verdict stands without a fix */
    if (diagnosis_open(&diagnosis, worker, pending->job, batch->options->thorough) &&
        find_fix(&attempt, &ignored)) {
        if (attempt.found)
            fix_add_notes(&diagnosis, &attempt.fix);
        notes_save(engine_cache(worker_engine(worker)), pending->key, result, first);
    }
    if (batch->options->progress) {
        pthread_mutex_lock(&batch->progress_lock);
        batch->options->progress(++batch->done, batch->pending.count, batch->options->context);
        pthread_mutex_unlock(&batch->progress_lock);
    }
    return keep_going(error);
}

/* A trial tells only what a program prints. */
static bool fails_on_files(const Result *result) {
    const Evidence *evidence = result->tests[result->deciding].evidence;
    return evidence &&
           (evidence->cause == CAUSE_FILE_DIFFERS || evidence->cause == CAUSE_FILE_MISSING);
}

static bool may_have_fix(const Job *job) {
    const Result *result = job->result;
    const Language *language = job->submission.language;
    return result->status == STATUS_GRADED && result->tests && result->deciding != NO_TEST &&
           result->verdict != VERDICT_AC && result->files.count &&
           !job->loaded->problem->interactor.source && !fails_on_files(result) &&
           (language->c_family || syntax_of(language->name) == SYNTAX_PYTHON);
}

static void build_candidates(Diagnosis *diagnosis) {
    AUTO(trial_runner_close)
    TrialRunner runner = {
        diagnosis, .space = {.arena = &diagnosis->arena, .source = diagnosis->code.files->text}};
    trial_runner_open(&runner, &(Error){0});
}

/* Of a cache entry that is not empty if the last run of this file began with a search. */
static Hash last_search_key(const Diagnosis *diagnosis) {
    return hash_derive("last search", hash_bytes(str_of(diagnosis->job->submission.path)));
}

void guess_builds_before_verdict(Diagnosis *diagnosis) {
    AUTO(buf_free) Buf searched = {0};
    const bool known = cache_get(engine_cache(worker_engine(diagnosis->worker)),
                                 last_search_key(diagnosis), &searched);
    if ((!known || searched.len) && diagnosis->code.files->text.len <= MOST_SOURCE_BYTES)
        build_candidates(diagnosis);
    guess_sanitized_build(diagnosis);
}

void guess_fix_build(Diagnosis *diagnosis) {
    const bool wanted =
        may_have_fix(diagnosis->job) && diagnosis->code.files->text.len <= MOST_SOURCE_BYTES;
    DeclarationEdits edits = {0};
    if (wanted)
        edits = declaration_edits(diagnosis);
    const bool evident = edits.count && edits.items->evident;
    cache_put(engine_cache(worker_engine(diagnosis->worker)), last_search_key(diagnosis),
              str_of(wanted && !evident ? "yes" : ""));
    if (evident) {
        Rebuild rebuild = rebuild_of(diagnosis, with_edit(diagnosis, edits.items));
        rebuild_ahead(diagnosis, &rebuild);
    } else if (wanted) {
        build_candidates(diagnosis);
    }
}

static const ProblemHunt *hunt_for(Engine *engine, FixBatch *batch, const Job *job, Arena *arena) {
    const LoadedProblem *loaded = job->loaded;
    const size_t test = loaded->problem->has_commands ? job->result->deciding : 0;
    const TestSettings *settings = &loaded->tests[test].settings;
    const Hash call = test_settings_call_hash(settings);
    const bool fixed_input = test_settings_for_command(settings) &&
                             (test_settings_fit_one_input(settings) ||
                              !loaded->record->tests.items[test].input.total_bytes);
    for (size_t i = 0; i < batch->hunts.count; i++)
        if (batch->hunts.items[i]->loaded == loaded &&
            hash_equal(batch->hunts.items[i]->call, call))
            return batch->hunts.items[i];
    ProblemHunt *hunt = ARENA_NEW(arena, ProblemHunt, 1);
    Error ignored;
    hunt->loaded = loaded;
    hunt->call = call;
    hunt->ready =
        fixed_input || cases_of_hunt(engine, loaded, settings, arena, &hunt->cases, &ignored);
    Hasher hasher;
    hasher_start(&hasher, "fix hunt");
    for (size_t i = 0; i < hunt->cases.count; i++) {
        hasher_bytes(&hasher, hunt->cases.items[i].test.input.bytes);
        hasher_bytes(&hasher, hunt->cases.items[i].test.answer.bytes);
    }
    hunt->hash = hasher_finish(&hasher);
    ARENA_PUSH(arena, &batch->hunts, hunt);
    return hunt;
}

bool fix_jobs(Engine *engine, const Job *jobs, size_t count, const DiagnoseOptions *options,
              Error *error) {
    AUTO(arena_free) Arena arena = {0};
    FixBatch batch = {.options = options, .progress_lock = PTHREAD_MUTEX_INITIALIZER};
    for (const Job *job = jobs; job < jobs + count; job++) {
        const ProblemHunt *hunt = may_have_fix(job) ? hunt_for(engine, &batch, job, &arena) : NULL;
        if (!hunt || !hunt->ready)
            continue;
        Hasher hasher;
        hasher_start(&hasher, "fix");
        hasher_hash(&hasher, notes_key(job, options->thorough));
        hasher_hash(&hasher, hunt->hash);
        const Hash key = hasher_finish(&hasher);
        if (!notes_load(engine_cache(engine), key, job->result))
            ARENA_PUSH(&arena, &batch.pending, (PendingFix){job, hunt, key});
    }
    Error ignored;
    AUTO(scratch_release)
    char *folder = batch.pending.count ? trials_install(engine, &ignored) : NULL;
    batch.folder = folder;
    /* After one new hand-in, the other cores have nothing else to do. */
    AUTO(build_ahead_stop)
    BuildAhead *ahead =
        batch.pending.count == 1 && !options->thorough
            ? build_ahead_start(engine, batch.pending.items->job, guess_sanitized_build)
            : NULL;
    if (folder && !options->thorough)
        return engine_each(engine, batch.pending.count, fix_one, &batch, error);
    for (size_t i = 0; folder && i < batch.pending.count; i++)
        if (!fix_one(engine_worker(engine), i, &batch, error))
            return false;
    return keep_going(error);
}
