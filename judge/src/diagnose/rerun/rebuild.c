#include "diagnose/rerun/rebuild.h"

#include <stdatomic.h>
#include <strings.h>

#include "base/file.h"

static Str joined(Arena *arena, Str text, const char *code) {
    AUTO(buf_free) Buf both = {0};
    buf_add(&both, text);
    buf_printf(&both, "\n\n%s", code); /* the last line may end in a backslash */
    return str_copy(arena, buf_str(&both));
}

void rebuild_append(Diagnosis *diagnosis, Rebuild *rebuild, const char *code) {
    const Problem *problem = diagnosis->problem;
    for (size_t i = 0; i < problem->wrappers.count; i++) {
        Wrapper wrapper = problem->wrappers.items[i];
        if (strcasecmp(wrapper.language, diagnosis->job->submission.language->name) != 0)
            continue;
        wrapper.after = joined(&diagnosis->arena, wrapper.after, code);
        rebuild->problem.wrappers = (__typeof__(problem->wrappers)){0};
        ARENA_PUSH(&diagnosis->arena, &rebuild->problem.wrappers, wrapper);
        return;
    }
    rebuild->edited = diagnosis->code.files;
    rebuild->text = joined(&diagnosis->arena, rebuild->edited->text, code);
}

/* Empty unless the source starts with `#include <name>`. */
static Str first_header(Str source) {
    Tokenizer tokenizer = {.source = source};
    for (Token token; token_next(&tokenizer, &token);) {
        if (token.kind == TOKEN_HEADER && str_starts(token.text, "<") && token.text.len > 2)
            return str_slice(token.text, 1, token.text.len - 2);
        if (token.kind != TOKEN_COMMENT && !str_among(token.text, "# include"))
            break;
    }
    return STR("");
}

void rebuild_with_prelude(Diagnosis *diagnosis, Rebuild *rebuild, const SourceRecord *file,
                          Str text) {
    const char *header = str_copy(&diagnosis->arena, first_header(file->text)).data;
    AUTO(buf_free) Buf whole = {0};
    if (words_contain(diagnosis->job->submission.language->precompile, header))
        buf_printf(&whole, "#include <%s>\n", header);
    buf_add(&whole, text);
    rebuild->edited = file;
    rebuild->text = str_copy(&diagnosis->arena, buf_str(&whole));
}

/* Writes the files under `copy->root`, and names the sources in `copy`. */
static bool write_edited(const Diagnosis *diagnosis, const Rebuild *rebuild, Arena *arena,
                         Submission *copy, Error *error) {
    for (size_t i = 0; i < diagnosis->code.file_count; i++) {
        const SourceRecord *file = &diagnosis->code.files[i];
        const char *path = arena_take(arena, path_join(copy->root, file->name));
        if (!folder_make(arena_take(arena, path_folder(path)), error) ||
            !file_create(path, file == rebuild->edited ? rebuild->text : file->text, error))
            return false;
        if (i == 0)
            copy->path = path;
        else if (i <= diagnosis->job->submission.others.count)
            ARENA_PUSH(arena, &copy->others, path);
    }
    return true;
}

static bool make_edited(Worker *worker, const Diagnosis *diagnosis, Rebuild *rebuild,
                        Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO_FREE char *folder = engine_new_folder(worker_engine(worker), error);
    if (!folder)
        return false;
    Submission copy = {.language = diagnosis->job->submission.language, .root = folder};
    /* Room for the edit, and for UTF-8, which is longer than GBK. */
    rebuild->problem.rules.most_source_bytes += rebuild->problem.rules.most_source_bytes + MIB;
    const bool made =
        write_edited(diagnosis, rebuild, &arena, &copy, error) &&
        program_build(worker, &rebuild->problem, &copy, &rebuild->extras, &rebuild->program, error);
    tree_remove(folder);
    return made;
}

/* A file may be saved again while we work. */
static bool is_same_source(const Program *program, const Result *result) {
    for (size_t i = 0; i < MIN(program->files.count, result->files.count); i++)
        if (!hash_equal(program->files.items[i].hash, result->files.items[i].hash))
            return false;
    return true;
}

bool rebuild_make(Worker *worker, const Diagnosis *diagnosis, Rebuild *rebuild, Error *error) {
    if (rebuild->edited)
        return make_edited(worker, diagnosis, rebuild, error);
    const BuildExtras *extras = rebuild->extras.compile_flags.count ? &rebuild->extras : NULL;
    return program_build(worker, &rebuild->problem, &diagnosis->job->submission, extras,
                         &rebuild->program, error) &&
           (is_same_source(&rebuild->program, diagnosis->result) ||
            fail_judge(error, "the source changed while it was judged"));
}

bool rebuild_run(Worker *worker, const Rebuild *rebuild, Invocation invocation, Buf *said,
                 uint64_t *cpu_us, Error *error) {
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    AUTO_CLOSE int file = fd_in_memory(STR(""), error);
    invocation.extra_fd = &file;
    if (file < 0 || !program_run(worker, &rebuild->program, &invocation, &execution, error))
        return false;
    *cpu_us = execution.outcome.cpu_us;
    if (!fd_read_at(file, 0, invocation.output_bytes, said))
        return fail_system(error, "cannot read what a program reported");
    buf_add(said, buf_str(&execution.errors));
    return true;
}

typedef struct {
    const LoadedProblem *loaded;
    const TestRunner *runner;
    const Program *program;
    size_t first;      /* the test that ran ahead of the others, or NO_TEST */
    Verdict *verdicts; /* one for each test */
    uint64_t budget_ms;
    _Atomic uint64_t spent_ms;
    atomic_bool failed;
} Rerun;

static bool judge_test(Worker *worker, Rerun *rerun, size_t test, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    TestResult result = {0};
    if (!test_runner_run(worker, rerun->runner, rerun->program, &rerun->loaded->tests[test], &arena,
                         &result, error))
        return false;
    rerun->verdicts[test] = result.verdict;
    rerun->spent_ms += result.time_ms;
    if (result.verdict != VERDICT_AC)
        rerun->failed = true;
    return true;
}

static bool judge_in_turn(Worker *worker, size_t test, void *context, Error *error) {
    Rerun *rerun = context;
    return test == rerun->first || rerun->failed || rerun->spent_ms > rerun->budget_ms ||
           judge_test(worker, rerun, test, error);
}

static Rejudging outcome_of(const Rerun *rerun, size_t count) {
    Rejudging rejudging = {.verdict = VERDICT_AC, .test = NO_TEST};
    rejudging.passed_deciding =
        rerun->first != NO_TEST && rerun->verdicts[rerun->first] == VERDICT_AC;
    for (size_t i = 0; i < count && rejudging.test == NO_TEST; i++) {
        if (rerun->verdicts[i] != VERDICT_AC)
            rejudging.verdict = rerun->verdicts[i];
        if (rerun->verdicts[i] > VERDICT_AC)
            rejudging.test = i;
    }
    return rejudging;
}

bool rejudge_rebuild(const Diagnosis *diagnosis, const Rebuild *rebuild, uint64_t budget_ms,
                     Rejudging *rejudging, Error *error) {
    *rejudging = (Rejudging){.test = NO_TEST};
    if (rebuild->program.status != BUILD_OK)
        return true;
    TestRunner *runner = test_runner_open(diagnosis->worker, &rebuild->problem, error);
    if (!runner)
        return false;
    const size_t count = diagnosis->result->problem->tests.count;
    AUTO_FREE Verdict *verdicts = xcalloc(count, sizeof *verdicts);
    Rerun rerun = {.loaded = diagnosis->job->loaded,
                   .runner = runner,
                   .program = &rebuild->program,
                   .first = diagnosis->result->tests ? diagnosis->result->deciding : NO_TEST,
                   .verdicts = verdicts,
                   .budget_ms = budget_ms};
    const bool ran =
        (rerun.first == NO_TEST || judge_test(diagnosis->worker, &rerun, rerun.first, error)) &&
        diagnosis_each(diagnosis, count, judge_in_turn, &rerun, error);
    test_runner_close(runner);
    *rejudging = outcome_of(&rerun, count);
    return ran;
}
