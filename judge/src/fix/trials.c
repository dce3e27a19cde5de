#include "fix/trials.h"

#include <strings.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "fix/c/statements.h"
#include "fix/python/python_edits.h"

EMBED(runtime_bytes, "embedded/fix.so")
EMBED(driver_text, "fix/embedded/driver.py")

#define RUNTIME_NAME "fix.so"

_Static_assert(sizeof(ExchangeFile) == 10 * sizeof(uint32_t) &&
                   sizeof(TrialRow) == 12 * sizeof(uint32_t),
               "driver.py has the same layouts");

enum {
    MOST_BUILDS = 3,
    MOST_ROWS = 2048,
    MOST_REQUEST_BYTES = 2 * MIB,
    RESULT_BYTES = 2 * MIB,
    EXTRA_MEMORY_BYTES = 32 * MIB,
    /* Steps bound a run, and work a search. These only end what takes long within a step, such as
     * a call of the library on a huge array. */
    TICK_US = 100000,
    MOST_TICKS = 5,
    PROCESS_MS = 5000,
    MOST_CPU_US = 4000000,
    /* Work. */
    PROCESS_WORK = 1500,
    LOST_PROCESS_WORK = 8000,
    INTERPRETER_WORK = 15000,
    RUN_WORK = 8,
    MEGABYTE_WORK = 200,
    STEPS_IN_WORK = 14,
};

char *trials_install(Engine *engine, Error *error) {
    char *folder = engine_new_folder(engine, error);
    AUTO_FREE char *path = folder ? path_join(folder, RUNTIME_NAME) : NULL;
    if (path && file_create(path, runtime_bytes(), error))
        return folder;
    free(folder);
    return NULL;
}

static bool build_schema(TrialRunner *runner, Error *error) {
    Diagnosis *diagnosis = runner->diagnosis;
    Arena *arena = runner->space.arena;
    SourceRecord *file = ARENA_NEW(arena, SourceRecord, 1);
    file->text = runner->space.source;
    const Code code =
        code_scan(arena, file, 1, diagnosis->cplusplus, diagnosis->result->flags ?: "");
    Schema schema = {.space = &runner->space, .code = &code};
    find_c_edits(&schema, diagnosis->cplusplus);
    /* C++ keeps its flags, so that the precompiled header of the verdict serves. */
    runner->build.extras.compile_flags =
        words_split(arena, diagnosis->cplusplus ? "" : "-O0 -w -fno-asynchronous-unwind-tables");
    runner->build.extras.link_flags = words_split(arena, "-rdynamic");
    const Program *program = &runner->build.program;
    for (int builds = 1;; builds++) {
        AUTO(buf_free) Buf text = {0};
        schema_write(&schema, diagnosis->problem, diagnosis->cplusplus, &text);
        runner->build.text = buf_str(&text);
        if (!rebuild_make(diagnosis->worker, diagnosis, &runner->build, error))
            return false;
        if (program->status == BUILD_OK || builds == MOST_BUILDS ||
            !schema_drop_refused(&schema, program->messages))
            return true;
        program_free(&runner->build.program);
    }
}

bool trial_runner_open(TrialRunner *runner, Error *error) {
    Diagnosis *diagnosis = runner->diagnosis;
    runner->build = (Rebuild){.problem = *diagnosis->problem, .edited = diagnosis->code.files};
    runner->interpreted = !diagnosis->job->submission.language->c_family;
    if (!runner->interpreted)
        return build_schema(runner, error);
    find_python_edits(&runner->space);
    runner->build.problem.wrappers.count = 0;
    runner->build.problem.source_rules = (SourceRules){0};
    runner->build.text = driver_text();
    return rebuild_make(diagnosis->worker, diagnosis, &runner->build, error);
}

void trial_runner_close(TrialRunner *runner) {
    program_free(&runner->build.program);
}

/* A trial file as it is put together. */
typedef struct {
    ExchangeFile head;
    TrialRow *rows;
    Buf data;
    size_t data_at;
} TrialRequest;

static uint32_t add_bytes(TrialRequest *request, Str bytes) {
    const size_t at = request->data_at + request->data.len;
    buf_add(&request->data, bytes);
    return (uint32_t)at;
}

static void add_settings(TrialRequest *request, const SourceVariant *variant, TrialRow *row) {
    AllEdits all;
    variant_list(variant, &all);
    HookSetting settings[MOST_SETTINGS];
    size_t count = 0;
    for (size_t i = 0; i < all.count * EDIT_PARTS && count < MOST_SETTINGS; i++) {
        const Edit *edit = all.items[i / EDIT_PARTS];
        if (!edit->settings[i % EDIT_PARTS].action)
            continue;
        settings[count] = edit->settings[i % EDIT_PARTS];
        if (edit->setting_text)
            settings[count].text_at =
                add_bytes(request, (Str){edit->setting_text, strlen(edit->setting_text) + 1});
        count++;
    }
    row->settings_bytes = (uint32_t)(count * sizeof *settings);
    row->settings_at = add_bytes(request, (Str){(const char *)settings, row->settings_bytes});
}

static void add_source(const TrialRunner *runner, TrialRequest *request,
                       const SourceVariant *variant, TrialRow *row) {
    const Problem *problem = runner->diagnosis->problem;
    const char *language = runner->diagnosis->job->submission.language->name;
    row->settings_at = add_bytes(request, STR(""));
    variant_apply(variant, runner->space.source, &request->data);
    for (size_t i = 0; i < problem->wrappers.count; i++)
        if (strcasecmp(problem->wrappers.items[i].language, language) == 0) {
            buf_end_line(&request->data);
            add_bytes(request, problem->wrappers.items[i].after);
        }
    row->settings_bytes = add_bytes(request, STR("")) - row->settings_at;
}

/* Adds as many of the trials as fit. What a row shares with the one before it is written once. */
static void write_rows(const TrialRunner *runner, const Trial *trials, size_t count,
                       TrialRequest *request) {
    request->data_at = sizeof request->head + count * sizeof(TrialRow);
    size_t i = 0;
    for (; i < count && request->data.len < MOST_REQUEST_BYTES; i++) {
        const Trial *trial = &trials[i];
        const TestCase *test = &trial->test->test;
        TrialRow *row = &request->rows[i];
        if (i)
            *row = row[-1];
        if (!i || trial->test != trial[-1].test)
            row->input_at = add_bytes(request, test->input.bytes);
        if ((!i || trial->variant != trial[-1].variant) && runner->interpreted)
            add_source(runner, request, trial->variant, row);
        else if (!i || trial->variant != trial[-1].variant)
            add_settings(request, trial->variant, row);
        row->input_bytes = (uint32_t)test->input.bytes.len;
        row->most_steps = trial->most_steps;
        row->most_output =
            (uint32_t)(3 * test->answer.bytes.len + 512 +
                       (runner->diagnosis->problem->ignores_prompts ? 32 * test->input.bytes.len
                                                                    : 0));
        row->reached_bytes = runner->space.site_count / 8 + 1;
    }
    const uint32_t end = add_bytes(request, STR(""));
    request->head = (ExchangeFile){.bytes = end + RESULT_BYTES,
                                   .count = (uint32_t)i,
                                   .outputs_at = end,
                                   .outputs_end = end + RESULT_BYTES,
                                   .tick_us = TICK_US,
                                   .most_ticks = MOST_TICKS,
                                   .reach = REACH_STDIO};
}

static bool launch(TrialRunner *runner, int fd, Error *error) {
    AUTO_FREE char *runtime = path_join(runner->folder, RUNTIME_NAME);
    /* Both this folder and the program's lie in scratch, whose own path may have blanks. */
    AUTO_FREE char *preload =
        xasprintf("LD_PRELOAD=../%s/" RUNTIME_NAME, path_base(runner->folder));
    const char *environment[] = {preload, "LD_BIND_NOW=1", "GLIBC_TUNABLES=glibc.pthread.rseq=0"};
    const char *readable[] = {runtime};
    const Job *job = runner->diagnosis->job;
    const TestSettings *deciding = &job->loaded->tests[job->result->deciding].settings;
    const TestCase call = {.settings = {.args = deciding->args, .given = deciding->given}};
    Invocation invocation = problem_invocation(runner->diagnosis->problem, &call, 0);
    invocation.input_file = invocation.output_file = NULL;
    invocation.limits.time_ms = PROCESS_MS;
    invocation.limits.memory_bytes += EXTRA_MEMORY_BYTES;
    invocation.idle_ms = 200;
    invocation.output_bytes = 4 * (uint64_t)RESULT_BYTES;
    invocation.extra_fd = &fd;
    if (!runner->interpreted) {
        invocation.environment = (Words){environment, COUNT_OF(environment), 0};
        invocation.readable = (Words){readable, COUNT_OF(readable), 0};
    }
    runner->work += runner->interpreted ? INTERPRETER_WORK : PROCESS_WORK;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!program_run(runner->diagnosis->worker, &runner->build.program, &invocation, &execution,
                     error))
        return false;
    runner->cpu_us += execution.outcome.cpu_us;
    if (runner->cpu_us > MOST_CPU_US)
        runner->work = UINT32_MAX;
    return true;
}

static uint64_t work_of(const TrialRunner *runner, const Trial *trial, bool compiles) {
    const uint64_t bytes = trial->test->test.input.bytes.len + trial->output.len;
    if (runner->interpreted)
        return 4 * RUN_WORK + trial->steps / 2 + (compiles ? runner->space.source.len / 2 : 0);
    return RUN_WORK + (trial->steps + bytes) / STEPS_IN_WORK;
}

/* The program could write anywhere in the file, so nothing in it is trusted. Gives how many of the
 * trials are settled. */
static size_t read_results(TrialRunner *runner, int fd, const TrialRequest *request, Trial *trials,
                           Arena *arena) {
    ExchangeFile head = {0};
    const ExchangeFile *planned = &request->head;
    if (pread(fd, &head, sizeof head, 0) != sizeof head || head.state == EXCHANGE_UNREAD) {
        runner->work = UINT32_MAX;
        return planned->count;
    }
    const size_t done = MIN(head.done, planned->count), reached = runner->space.site_count / 8 + 1;
    TrialRow *rows = request->rows;
    AUTO(buf_free) Buf bytes = {0};
    if (done && pread(fd, rows, done * sizeof *rows, sizeof head) > 0)
        fd_read_at(fd, planned->outputs_at,
                   MIN(rows[done - 1].result_at + reached + rows[done - 1].output_bytes -
                           planned->outputs_at,
                       RESULT_BYTES),
                   &bytes);
    const Str results = str_copy(arena, buf_str(&bytes));
    for (size_t i = 0; i < done; i++) {
        Str result = str_slice(results, rows[i].result_at - planned->outputs_at, SIZE_MAX);
        trials[i].end = (TrialEnd)MIN(rows[i].end, TRIAL_CRASHED);
        trials[i].steps = MIN(rows[i].steps, trials[i].most_steps + 1);
        trials[i].reached = str_take(&result, reached);
        trials[i].output = str_take(&result, rows[i].output_bytes);
        runner->work += (uint64_t)MIN(rows[i].used_mb, 4096) * MEGABYTE_WORK;
        runner->work +=
            work_of(runner, &trials[i], !i || trials[i].variant != trials[i - 1].variant);
    }
    const bool lost = done < planned->count && (head.state != EXCHANGE_PAUSED || !done);
    runner->work += lost ? LOST_PROCESS_WORK : 0;
    return done + lost;
}

bool trials_run(TrialRunner *runner, Trial *trials, size_t count, uint64_t most_work, Arena *arena,
                Error *error) {
    for (size_t i = 0; i < count; i++)
        trials[i].end = TRIAL_CRASHED;
    AUTO_FREE TrialRow *rows = xcalloc(MIN(count, MOST_ROWS) + 1, sizeof *rows);
    for (size_t done = 0; done < count && runner->work < most_work;) {
        /* No more than the work that is left would pay for, if they all were endless. */
        size_t taken = 0;
        for (uint64_t work = runner->work;
             done + taken < count && taken < MOST_ROWS && work < 4 * most_work; taken++)
            work += trials[done + taken].most_steps / (runner->interpreted ? 2 : STEPS_IN_WORK) / 4;
        TrialRequest request = {.rows = rows};
        write_rows(runner, trials + done, taken, &request);
        AUTO_CLOSE int fd =
            fd_in_memory((Str){(const char *)&request.head, sizeof request.head}, error);
        const bool written = fd >= 0 && lseek(fd, 0, SEEK_END) >= 0 &&
                             fd_write(fd, (Str){(const char *)rows, taken * sizeof *rows}) &&
                             fd_write(fd, buf_str(&request.data)) &&
                             ftruncate(fd, request.head.bytes) == 0;
        buf_free(&request.data);
        if (!written)
            return fail_system(error, "cannot write a file in memory");
        if (!keep_going(error) || !launch(runner, fd, error))
            return false;
        done += read_results(runner, fd, &request, trials + done, arena);
    }
    return true;
}
