#include "engine/verdict/checker_run.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "engine/internal.h"

enum { CHECKER_MS = 10000, CHECKER_IDLE_MS = 2000, LONGEST_MESSAGE = 500, UPJ_ACCEPTED = 100 };

/* One call of an arbiter, in a folder of its own. */
typedef struct {
    Arena arena;
    Arbiter spec; /* with the test's own settings */
    char *folder;
    const char *output_path;
    Invocation invocation;
    Execution execution;
} Hearing;

#define HEARING_NONE ((Hearing){.execution = EXECUTION_NONE})

static void hearing_close(Hearing *hearing) {
    execution_free(&hearing->execution);
    scratch_release(&hearing->folder);
    arena_free(&hearing->arena);
}

static const char *file_of(Hearing *hearing, const char *name) {
    return arena_printf(&hearing->arena, "%s/%s", hearing->folder, name);
}

static bool hearing_open(Worker *worker, const BuiltArbiter *arbiter, const TestCase *test,
                         Hearing *hearing, Error *error) {
    if (!(hearing->folder = engine_new_folder(worker->engine, error)))
        return false;
    hearing->spec = *arbiter->spec;
    if (arbiter->decides && test->settings.checker_arguments)
        hearing->spec.arguments = *test->settings.checker_arguments;
    if (arbiter->decides && test->settings.full_points > 0)
        hearing->spec.full_points = test->settings.full_points;
    hearing->output_path = file_of(hearing, CHECKER_OUTPUT);
    hearing->invocation = tool_invocation((Data){0});
    hearing->invocation.limits.time_ms = CHECKER_MS;
    hearing->invocation.output_bytes = 64 * MIB;
    hearing->invocation.work_folder = hearing->folder;
    hearing->invocation.arguments = checker_arguments(&hearing->arena, &hearing->spec);
    ARENA_PUSH(&hearing->arena, &hearing->invocation.writable, hearing->folder);
    return data_save(test->input, file_of(hearing, CHECKER_INPUT), error) &&
           data_save(test->answer, file_of(hearing, CHECKER_ANSWER), error) &&
           (arbiter->spec->convention != CONVENTION_KATTIS ||
            folder_make(file_of(hearing, CHECKER_FEEDBACK), error));
}

/* The start of a file that the arbiter wrote. It has no `data` if there is none, or `name` is NULL.
 */
static Str written(Hearing *hearing, const char *name) {
    AUTO(buf_free) Buf text = {0};
    Error ignored;
    AUTO_CLOSE int fd = name ? file_open(file_of(hearing, name), NULL, &ignored) : -1;
    return fd >= 0 && fd_read_at(fd, 0, LONGEST_MESSAGE, &text)
               ? str_copy(&hearing->arena, buf_str(&text))
               : (Str){0};
}

static const char *message_of(Arena *arena, Str said) {
    return said.len && str_trim(said).len
               ? str_copy(arena, text_prefix(str_trim(said), LONGEST_MESSAGE)).data
               : NULL;
}

static void take_messages(Hearing *hearing, Arena *arena, Finding *finding) {
    const Execution *execution = &hearing->execution;
    const CheckerFiles files = checker_files(hearing->spec.convention);
    finding->message = message_of(arena, written(hearing, files.message));
    finding->staff_message = message_of(arena, written(hearing, files.staff_message));
    const char **printed = files.staff_message ? &finding->staff_message : &finding->message;
    if (!*printed)
        *printed = message_of(arena, buf_str(&execution->errors));
    AUTO(buf_free) Buf output = {0};
    Error ignored;
    if (!*printed && execution->output >= 0 &&
        execution_read(execution, LONGEST_MESSAGE, &output, &ignored))
        *printed = message_of(arena, buf_str(&output));
}

/* The convention that a failing arbiter seems to be written for, if it is another; else NULL. */
static const char *likely_convention(const Hearing *hearing, const CheckerReply *reply) {
    const Convention own = hearing->spec.convention;
    if (own != CONVENTION_KATTIS &&
        checker_ruling(&(Arbiter){.convention = CONVENTION_KATTIS}, reply).verdict != VERDICT_JE)
        return "kattis";
    return own == CONVENTION_TESTLIB && reply->exit_status == UPJ_ACCEPTED ? "upj" : NULL;
}

static bool take_finding(Hearing *hearing, const char *role, Arena *arena, Finding *finding,
                         Error *error) {
    const Execution *execution = &hearing->execution;
    const CheckerFiles files = checker_files(hearing->spec.convention);
    const CheckerReply reply = {execution->outcome.code, buf_str(&execution->errors),
                                written(hearing, files.score), written(hearing, files.multiplier)};
    finding->ruling = checker_ruling(&hearing->spec, &reply);
    const bool crashed = execution->outcome.end != END_EXIT ||
                         (execution->outcome.code && ran_out_of_memory(execution)) ||
                         ending_of(&hearing->arena, execution, true).cause == CAUSE_EXCEPTION;
    if (!crashed && finding->ruling.verdict != VERDICT_JE) {
        take_messages(hearing, arena, finding);
        return true;
    }
    AUTO_FREE char *who = xasprintf("the %s %s", role, hearing->spec.source);
    const char *likely = crashed ? NULL : likely_convention(hearing, &reply);
    if (!crashed && finding->ruling.fault)
        fail_judge(error, "%s %s", who, finding->ruling.fault);
    else if (execution_succeeded(execution, who, error))
        fail_judge(error, "%s gave exit status 0, which its convention does not allow", who);
    if (likely)
        fail_within(error, "the problem may need `convention: %s`", likely);
    error->kind = ERROR_JUDGE;
    return false;
}

bool checker_judge(Worker *worker, const BuiltArbiter *checker, const TestCase *test, int output,
                   Arena *arena, Finding *finding, Error *error) {
    AUTO(hearing_close) Hearing hearing = HEARING_NONE;
    if (!hearing_open(worker, checker, test, &hearing, error) ||
        !execution_save(&(Execution){.output = output}, hearing.output_path, error))
        return false;
    if (checker->spec->convention == CONVENTION_KATTIS)
        hearing.invocation.input.path = hearing.output_path;
    hearing.invocation.idle_ms = CHECKER_IDLE_MS;
    return program_run(worker, &checker->program, &hearing.invocation, &hearing.execution, error) &&
           take_finding(&hearing, "checker", arena, finding, error);
}

bool interactor_judge_text(Worker *worker, const BuiltArbiter *interactor, const TestCase *test,
                           Str said, int *output, Arena *arena, Finding *finding, Error *error) {
    AUTO(hearing_close) Hearing hearing = HEARING_NONE;
    if (!hearing_open(worker, interactor, test, &hearing, error) ||
        !file_create(hearing.output_path, STR(""), error) ||
        (*output = file_open(hearing.output_path, NULL, error)) < 0)
        return false;
    hearing.invocation.input.bytes = said;
    hearing.invocation.idle_ms = CHECKER_IDLE_MS;
    return program_run(worker, &interactor->program, &hearing.invocation, &hearing.execution,
                       error) &&
           take_finding(&hearing, "interactor", arena, finding, error);
}

/* One side of a dialogue. We hold the end of the pipe that it reads, so that the other side never
 * dies of a broken pipe. We also hold the other end of the interactor's, so that it learns of the
 * program's end only when we let it. That makes the blame independent of timing. */
typedef struct {
    Sandbox *sandbox;
    int pipe[2];
    int32_t pid;
    bool running;
} Speaker;

static void speaker_close(Speaker *speaker) {
    if (speaker->running)
        sandbox_abandon(speaker->sandbox);
    fd_close(&speaker->pipe[0]);
    fd_close(&speaker->pipe[1]);
}

static bool speaker_start(Speaker *speaker, const Speaker *other, Launch *launch, Error *error) {
    launch->input = speaker->pipe[0];
    launch->output = other->pipe[1];
    launch->partner = other->pid;
    return speaker->running = sandbox_start(speaker->sandbox, launch, &speaker->pid, error);
}

static bool speaker_finish(Speaker *speaker, Execution *execution, Error *error) {
    speaker->running = false;
    return sandbox_wait(speaker->sandbox, &execution->outcome, &execution->errors, error) &&
           (execution->outcome.end != END_STARVED ||
            fail_judge(error, "a program was killed from outside, or got no CPU time"));
}

/* Waits a moment for `speaker` to end, and throws away what it says to `gone`, which has ended. */
static bool speaker_ends(const Speaker *speaker, const Speaker *gone) {
    struct pollfd polled[] = {{sandbox_descriptor(speaker->sandbox), POLLIN, 0},
                              {gone->pipe[0], POLLIN, 0}};
    char spill[16 * 1024];
    poll(polled, 2, 1);
    if (polled[1].revents == POLLHUP) /* nothing more will come, so that was no wait */
        poll(polled, 1, 1);
    if (polled[1].revents & POLLIN && read(gone->pipe[0], spill, sizeof spill) < 0)
        return false;
    return polled[0].revents || interrupted();
}

static bool hear_out(Speaker *speaker, const Speaker *gone, Execution *execution, Error *error) {
    while (!speaker_ends(speaker, gone))
        continue;
    return speaker_finish(speaker, execution, error);
}

static bool program_ends_first(const Speaker *program, const Speaker *interactor) {
    struct pollfd polled[] = {{sandbox_descriptor(program->sandbox), POLLIN, 0},
                              {sandbox_descriptor(interactor->sandbox), POLLIN, 0}};
    while (poll(polled, 2, 50) <= 0 && !interrupted())
        continue;
    return !polled[1].revents;
}

/* After the program has ended: does the interactor reach a verdict on what it has been told, or
 * does it wait for more? */
static bool interactor_decides(const Speaker *interactor, const Speaker *program) {
    for (int asleep = 0; asleep < 3; asleep = process_sleeps(interactor->pid) ? asleep + 1 : 0)
        if (speaker_ends(interactor, program))
            return true;
    return false;
}

bool interactor_judge(Worker *worker, const BuiltArbiter *interactor, const Program *program,
                      const Invocation *invocation, const TestCase *test, bool exit_status_is_error,
                      Arena *arena, Execution *execution, Interaction *interaction, Error *error) {
    AUTO(hearing_close) Hearing hearing = HEARING_NONE;
    AUTO(speaker_close)
    Speaker ours = {worker->partner, {-1, -1}, 0, false},
            theirs = {worker->sandbox, {-1, -1}, 0, false};
    execution_free(execution);
    *interaction = (Interaction){.disturbed = true};
    if (!hearing_open(worker, interactor, test, &hearing, error))
        return false;
    execution->output = open(hearing.output_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (execution->output < 0 || pipe2(ours.pipe, O_CLOEXEC) != 0 ||
        pipe2(theirs.pipe, O_CLOEXEC) != 0)
        return fail_system(error, "cannot join a program to the interactor");
    Invocation blind = *invocation;
    blind.input = (Data){0};
    hearing.invocation.limits.time_ms += invocation->limits.time_ms;
    Launch our_launch = program_launch(&hearing.arena, &interactor->program, &hearing.invocation);
    our_launch.caps.busy_or_idle_us *= 100; /* it must outwait any program, however starved */
    Launch their_launch = program_launch(&hearing.arena, program, &blind);
    if (!speaker_start(&ours, &theirs, &our_launch, error) ||
        !speaker_start(&theirs, &ours, &their_launch, error))
        return false;
    fd_close(&theirs.pipe[1]); /* the program's input ends when the interactor closes its output */

    if (program_ends_first(&theirs, &ours)) {
        if (!speaker_finish(&theirs, execution, error))
            return false;
        const bool decided = interactor_decides(&ours, &theirs);
        /* The verdict is settled, and the interactor may have a long backlog to work through. */
        if (!decided &&
            ending_of(&hearing.arena, execution, exit_status_is_error).verdict != VERDICT_AC) {
            *interaction = (Interaction){.ending_counts = true};
            return true;
        }
        fd_close(&ours.pipe[1]);
        for (int asleep = 0; !speaker_ends(&ours, &theirs); asleep += process_sleeps(ours.pid))
            if (!(interaction->disturbed = asleep < CHECKER_IDLE_MS))
                return fail_judge(error, "the interactor %s hangs", interactor->spec->source);
    }
    if (!speaker_finish(&ours, &hearing.execution, error))
        return false;
    *interaction = (Interaction){0};
    if (!take_finding(&hearing, "interactor", arena, &interaction->finding, error))
        return false;
    interaction->ending_counts = interaction->finding.ruling.verdict == VERDICT_AC;
    if (theirs.running && !interaction->ending_counts)
        return true;
    return !theirs.running || hear_out(&theirs, &ours, execution, error);
}
