#include "hunt/sweep/sweep.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/file.h"
#include "hunt/sweep/imports.h"
#include "source/c_tokens.h"

EMBED(runtime_bytes, "embedded/sweep.so")

#define RUNTIME_NAME "sweep.so"

enum {
    MOST_EXECUTABLE_BYTES = 8 * MIB,
    /* Past these, starting a process is a small part of the work. */
    MOST_INPUT_BYTES = 64 * KIB,
    SLOW_INPUT_US = 1500,
    /* The exchange file counts against the program's memory limit, so it stays small. */
    ALL_INPUT_BYTES = 512 * KIB,
    ALL_OUTPUT_BYTES = 512 * KIB,
    TICK_US = 10000,
    SWEEP_US = 100000,
    /* After a sweep that did not pay, this many inputs go the plain way before the next. */
    FRESH_AFTER_SLOW = 64,
};

char *sweep_install(Engine *engine, Error *error) {
    char *folder = engine_new_folder(engine, error);
    if (!folder)
        return NULL;
    AUTO_FREE char *path = path_join(folder, RUNTIME_NAME);
    if (file_create(path, runtime_bytes(), error))
        return folder;
    free(folder);
    return NULL;
}

/* Assembly can make system calls without importing anything. */
static bool has_assembly(const Program *program) {
    for (size_t i = 0; i < program->files.count; i++) {
        Tokenizer tokenizer = {.source = program->files.items[i].text};
        for (Token token; token_next(&tokenizer, &token);)
            if (str_is(token.text, "asm") || str_is(token.text, "__asm") ||
                str_is(token.text, "__asm__"))
                return true;
    }
    return false;
}

static Obstacle inspect_executable(Sweeper *sweeper) {
    AUTO(buf_free) Buf executable = {0};
    Error ignored;
    if (sweeper->program->static_bytes > sweeper->problem->limits.memory_bytes ||
        !file_read(sweeper->program->path, MOST_EXECUTABLE_BYTES, &executable, &ignored))
        return OBSTACLE_START;
    const Imports imports = imports_of(buf_str(&executable));
    sweeper->reach = imports.reach;
    if (!imports.unsafe.len)
        return imports.dynamic ? OBSTACLE_NONE : OBSTACLE_START;
    snprintf(sweeper->call, sizeof sweeper->call, "%.*s", (int)imports.unsafe.len,
             imports.unsafe.data);
    return OBSTACLE_CALL;
}

static Obstacle find_obstacle(Sweeper *sweeper) {
    const Problem *problem = sweeper->problem;
    if (!sweeper->folder)
        return OBSTACLE_ASKED;
    if (problem->interactor.source)
        return OBSTACLE_INTERACTIVE;
    if (problem->input_file || problem->output_file)
        return OBSTACLE_FILES;
    if (problem->has_commands)
        return OBSTACLE_COMMAND;
    if (!sweeper->program->language->c_family)
        return OBSTACLE_LANGUAGE;
    /* A sweep tries only a few values of an unset variable, and none if it is in a register. */
    if (strstr(sweeper->program->messages, "[-Wuninitialized]"))
        return OBSTACLE_UNSTEADY;
    return has_assembly(sweeper->program) ? OBSTACLE_ASSEMBLY : inspect_executable(sweeper);
}

void sweeper_init(Sweeper *sweeper, const Problem *problem, const Program *program,
                  const char *folder) {
    *sweeper = (Sweeper){.problem = problem, .program = program, .folder = folder};
    sweeper->obstacle = find_obstacle(sweeper);
}

/* Lays out an exchange file for as many of the inputs as fit. */
static ExchangeFile plan_exchange(const Sweeper *sweeper, const Str *inputs, size_t count) {
    /* Two ticks stay far below the time limit. */
    const uint32_t tick_us = (uint32_t)MIN(TICK_US, sweeper->problem->limits.time_ms * 100ULL);
    ExchangeFile head = {.outputs_at = sizeof head,
                         .tick_us = tick_us,
                         .most_ticks = SWEEP_US / TICK_US,
                         .reach = sweeper->reach,
                         .one_run = sweeper->one_run};
    size_t longest = 0;
    for (; head.count < count && head.outputs_at < ALL_INPUT_BYTES; head.count++) {
        const size_t bytes = inputs[head.count].len;
        if (bytes > MOST_INPUT_BYTES)
            break;
        head.outputs_at += (uint32_t)(sizeof(Row) + bytes);
        longest = MAX(longest, bytes);
    }
    head.outputs_end = head.outputs_at + ALL_OUTPUT_BYTES;
    head.bytes = head.outputs_end + (uint32_t)longest;
    return head;
}

static bool write_exchange(int fd, const ExchangeFile *head, const Str *inputs, Buf *text) {
    buf_add(text, (Str){(const char *)head, sizeof *head});
    Row row = {.input_at = (uint32_t)(sizeof *head + head->count * sizeof row)};
    for (size_t i = 0; i < head->count; i++, row.input_at += row.input_bytes) {
        row.input_bytes = (uint32_t)inputs[i].len;
        buf_add(text, (Str){(const char *)&row, sizeof row});
    }
    for (size_t i = 0; i < head->count; i++)
        buf_add(text, inputs[i]);
    return fd_write(fd, buf_str(text)) && ftruncate(fd, head->bytes) == 0;
}

static bool launch(Worker *worker, const Sweeper *sweeper, const char *path, int fd,
                   Execution *execution, Error *error) {
    AUTO_FREE char *runtime = path_join(sweeper->folder, RUNTIME_NAME);
    /* The loader would split an absolute path at its blanks. A restore would undo lazy binding, and
     * the kernel writes to the rseq area unasked. */
    const char *environment[] = {("LD_PRELOAD=./" RUNTIME_NAME), "LD_BIND_NOW=1",
                                 "GLIBC_TUNABLES=glibc.pthread.rseq=0"};
    const char *readable[] = {runtime};
    Invocation invocation =
        problem_invocation(sweeper->problem, &(TestCase){.input.path = path}, 0);
    invocation.environment = (Words){environment, COUNT_OF(environment), 0};
    invocation.readable = (Words){readable, COUNT_OF(readable), 0};
    invocation.limits.time_ms = 3 * SWEEP_US / 1000;
    invocation.output_bytes = MOST_STANDARD_OUTPUT;
    invocation.work_folder = sweeper->folder;
    invocation.extra_fd = &fd;
    return program_run(worker, sweeper->program, &invocation, execution, error);
}

/* The program could write anywhere in the exchange file, so nothing in it is trusted. */
static ExchangeState read_runs(const ExchangeFile *planned, Sweep *sweep) {
    const Str text = buf_str(&sweep->exchange);
    const ExchangeFile *exchange = (const ExchangeFile *)(const void *)text.data;
    const Row *rows = (const Row *)(exchange + 1);
    if (text.len < planned->outputs_at || exchange->done > planned->count)
        return EXCHANGE_UNSTEADY;
    for (size_t i = 0; i < exchange->done; i++) {
        const Row *row = &rows[i];
        VEC_PUSH(&sweep->runs, (SweptRun){row->signal != 0, row->exit_status,
                                          str_slice(text, row->output_at, row->output_bytes)});
    }
    return (ExchangeState)exchange->state;
}

static void conclude(Sweeper *sweeper, ExchangeState state, uint64_t cpu_us, Sweep *sweep) {
    if (state != EXCHANGE_WORKING && state != EXCHANGE_PAUSED) {
        sweeper->obstacle = state == EXCHANGE_UNREAD ? OBSTACLE_START : OBSTACLE_UNSTEADY;
        sweep->runs.count = 0;
    }
    if (cpu_us >= sweep->runs.count * SLOW_INPUT_US)
        sweep->fresh_next = FRESH_AFTER_SLOW;
    else
        sweep->fresh_next = state == EXCHANGE_WORKING;
}

bool sweep_run(Worker *worker, Sweeper *sweeper, const Str *inputs, size_t count, Sweep *sweep,
               Error *error) {
    sweep->runs.count = 0;
    sweep->fresh_next = 1;
    buf_truncate(&sweep->exchange, 0);
    if (sweeper->obstacle)
        return true;
    const ExchangeFile head = plan_exchange(sweeper, inputs, count);
    /* A sweep and the check of its result take two processes themselves. */
    if (head.count <= 2)
        return true;

    AUTO_FREE char *path = xasprintf("%s/exchange-%u", sweeper->folder, worker_index(worker));
    AUTO_CLOSE int fd = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0 || !write_exchange(fd, &head, inputs, &sweep->exchange))
        return fail_system(error, "cannot write %s", path);
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!launch(worker, sweeper, path, fd, &execution, error))
        return false;
    buf_truncate(&sweep->exchange, 0);
    if (!fd_read_at(fd, 0, head.outputs_end, &sweep->exchange))
        return fail_system(error, "cannot read %s", path);
    conclude(sweeper, read_runs(&head, sweep), execution.outcome.cpu_us, sweep);
    return true;
}

void sweep_free(Sweep *sweep) {
    free(sweep->runs.items);
    buf_free(&sweep->exchange);
}
