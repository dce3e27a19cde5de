/* Each call gets a folder with the test's input and answer. A checker runs after the program, and
 * reads its output there. An interactor runs beside the program, joined to it by two pipes, and the
 * hard part is whom to blame: if one of them fails, the other often fails next. The interactor's
 * refusal stands if it needed no more from the program; otherwise the program's own end counts. */
#include "engine/verdict/checker_run.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "engine/scratch.h"
#include "engine/verdict/exchange.h"
#include "sandbox/sandbox.h"

enum { CHECKER_MS = 10000, CHECKER_IDLE_MS = 2000, LONGEST_MESSAGE = 500, UPJ_ACCEPTED = 100 };

/* One call of a checker or an interactor, in a folder of its own. */
typedef struct {
    Arena arena;
    CheckerSpec spec; /* with the test's own settings */
    char *folder;
    const char *output_path;
    Invocation invocation;
    Execution execution;
} CheckerCall;

#define CHECKER_CALL_NONE ((CheckerCall){.execution = EXECUTION_NONE})

static void call_close(CheckerCall *call) {
    execution_free(&call->execution);
    scratch_release(&call->folder);
    arena_free(&call->arena);
}

static const char *file_of(CheckerCall *call, const char *name) {
    return arena_printf(&call->arena, "%s/%s", call->folder, name);
}

static bool call_open(Worker *worker, const BuiltChecker *checker, const TestCase *test,
                      CheckerCall *call, Error *error) {
    if (!(call->folder = engine_new_folder(worker_engine(worker), error)))
        return false;
    call->spec = *checker->spec;
    if (checker->decides && test->settings.checker_arguments)
        call->spec.arguments = *test->settings.checker_arguments;
    if (checker->decides && test->settings.full_points > 0)
        call->spec.full_points = test->settings.full_points;
    call->output_path = file_of(call, CHECKER_OUTPUT);
    call->invocation = tool_invocation((Data){0});
    call->invocation.limits.time_ms = CHECKER_MS;
    call->invocation.output_bytes = 64 * MIB;
    call->invocation.work_folder = call->folder;
    call->invocation.arguments = checker_arguments(&call->arena, &call->spec);
    ARENA_PUSH(&call->arena, &call->invocation.writable, call->folder);
    return data_save(test->input, file_of(call, CHECKER_INPUT), error) &&
           data_save(test->answer, file_of(call, CHECKER_ANSWER), error) &&
           (checker->spec->convention != CONVENTION_KATTIS ||
            folder_make(file_of(call, CHECKER_FEEDBACK), error));
}

/* The start of a file that the checker wrote; no `data` if there is none or `name` is NULL. */
static Str written(CheckerCall *call, const char *name) {
    AUTO(buf_free) Buf text = {0};
    Error ignored;
    AUTO_CLOSE int fd = name ? file_open(file_of(call, name), NULL, &ignored) : -1;
    return fd >= 0 && fd_read_at(fd, 0, LONGEST_MESSAGE, &text)
               ? str_copy(&call->arena, buf_str(&text))
               : (Str){0};
}

static const char *message_of(Arena *arena, Str said) {
    return said.len && str_trim(said).len
               ? str_copy(arena, text_prefix(str_trim(said), LONGEST_MESSAGE)).data
               : NULL;
}

static void take_messages(CheckerCall *call, Arena *arena, CheckerResult *checked) {
    const Execution *execution = &call->execution;
    const CheckerFiles files = checker_files(call->spec.convention);
    checked->message = message_of(arena, written(call, files.message));
    checked->staff_message = message_of(arena, written(call, files.staff_message));
    const char **printed = files.staff_message ? &checked->staff_message : &checked->message;
    if (!*printed)
        *printed = message_of(arena, buf_str(&execution->errors));
    AUTO(buf_free) Buf output = {0};
    Error ignored;
    if (!*printed && execution->output >= 0 &&
        execution_read(execution, LONGEST_MESSAGE, &output, &ignored))
        *printed = message_of(arena, buf_str(&output));
}

/* The convention that a failing checker seems to be written for, if it is another; else NULL. */
static const char *likely_convention(const CheckerCall *call, const CheckerReply *reply) {
    const Convention own = call->spec.convention;
    if (own != CONVENTION_KATTIS &&
        checker_verdict(&(CheckerSpec){.convention = CONVENTION_KATTIS}, reply).verdict !=
            VERDICT_JE)
        return "kattis";
    return own == CONVENTION_TESTLIB && reply->exit_status == UPJ_ACCEPTED ? "upj" : NULL;
}

static bool take_result(CheckerCall *call, bool interactor, Arena *arena, CheckerResult *checked,
                        Error *error) {
    const Execution *execution = &call->execution;
    const CheckerFiles files = checker_files(call->spec.convention);
    const CheckerReply reply = {execution->outcome.code, buf_str(&execution->errors),
                                written(call, files.score), written(call, files.multiplier)};
    checked->decision = checker_verdict(&call->spec, &reply);
    const bool crashed = execution->outcome.end != END_EXIT ||
                         (execution->outcome.code && ran_out_of_memory(&execution->outcome)) ||
                         execution_verdict(&call->arena, execution, true).cause == CAUSE_EXCEPTION;
    if (!crashed && checked->decision.verdict != VERDICT_JE) {
        take_messages(call, arena, checked);
        return true;
    }
    const Message who =
        message_new(&call->arena, interactor ? N_("the interactor %s") : N_("the checker %s"),
                    call->spec.source);
    const Message failure = execution_failure(&call->arena, execution);
    const char *likely = crashed ? NULL : likely_convention(call, &reply);
    if (!crashed && checked->decision.fault) {
        const Message fault = message_of_parts(&call->arena, checked->decision.fault, &who, 1);
        fail_judge(error, "%p", &fault);
    } else if (failure.packed) {
        fail_judge(error, "%p failed: %p", &who, &failure);
    } else {
        fail_judge(error, "%p gave exit status 0, which its convention does not allow", &who);
    }
    if (likely)
        fail_within(error, "the problem may need `convention: %s`", likely);
    return false;
}

bool checker_judge(Worker *worker, const BuiltChecker *checker, const TestCase *test, int output,
                   Arena *arena, CheckerResult *checked, Error *error) {
    AUTO(call_close) CheckerCall call = CHECKER_CALL_NONE;
    if (!call_open(worker, checker, test, &call, error) ||
        !execution_save(&(Execution){.output = output}, call.output_path, error))
        return false;
    if (checker->spec->convention == CONVENTION_KATTIS)
        call.invocation.input.path = call.output_path;
    call.invocation.idle_ms = CHECKER_IDLE_MS;
    return program_run(worker, &checker->program, &call.invocation, &call.execution, error) &&
           take_result(&call, false, arena, checked, error);
}

bool interactor_judge_text(Worker *worker, const BuiltChecker *interactor, const TestCase *test,
                           Str said, int *output, Arena *arena, CheckerResult *checked,
                           Error *error) {
    AUTO(call_close) CheckerCall call = CHECKER_CALL_NONE;
    if (!call_open(worker, interactor, test, &call, error) ||
        !file_create(call.output_path, STR(""), error) ||
        (*output = file_open(call.output_path, NULL, error)) < 0)
        return false;
    call.invocation.input.bytes = said;
    call.invocation.idle_ms = CHECKER_IDLE_MS;
    return program_run(worker, &interactor->program, &call.invocation, &call.execution, error) &&
           take_result(&call, true, arena, checked, error);
}

/* The program or the interactor, each of which writes to the pipe that the other reads. We hold the
 * end of the pipe that it reads, so that the other side never dies of a broken pipe. We also hold
 * the other end of the interactor's, so that it learns of the program's end only when we let it.
 * That makes the blame independent of timing. */
typedef struct {
    Sandbox *sandbox;
    int pipe[2];
    Launch launch;
    int32_t pid;
    bool running;
} PipedProcess;

static void piped_close(PipedProcess *process) {
    if (process->running)
        sandbox_abandon(process->sandbox);
    fd_close(&process->pipe[0]);
    fd_close(&process->pipe[1]);
}

static bool piped_start(PipedProcess *process, const PipedProcess *other, Error *error) {
    process->launch.input = process->pipe[0];
    process->launch.output = other->pipe[1];
    process->launch.partner = other->pid;
    return process->running =
               sandbox_start(process->sandbox, &process->launch, &process->pid, error);
}

/* A program and an interactor, ready to start. */
typedef struct {
    CheckerCall call;
    PipedProcess partner, student;
} Dialogue;

static void dialogue_close(Dialogue *dialogue) {
    piped_close(&dialogue->student);
    piped_close(&dialogue->partner);
    call_close(&dialogue->call);
}

/* Close it whatever the result. */
static bool dialogue_open(Worker *worker, const BuiltChecker *interactor, const Program *program,
                          Invocation invocation, const TestCase *test, Dialogue *dialogue,
                          Error *error) {
    *dialogue = (Dialogue){CHECKER_CALL_NONE,
                           {worker_second_sandbox(worker), .pipe = {-1, -1}},
                           {worker_sandbox(worker), .pipe = {-1, -1}}};
    CheckerCall *call = &dialogue->call;
    if (!call_open(worker, interactor, test, call, error) ||
        !file_create(call->output_path, STR(""), error))
        return false;
    invocation.input = (Data){0};
    call->invocation.limits.time_ms += invocation.limits.time_ms;
    dialogue->partner.launch =
        program_launch(&call->arena, &interactor->program, &call->invocation);
    dialogue->student.launch = program_launch(&call->arena, program, &invocation);
    return (pipe2(dialogue->partner.pipe, O_CLOEXEC) == 0 &&
            pipe2(dialogue->student.pipe, O_CLOEXEC) == 0) ||
           fail_system(error, "cannot join a program to the interactor");
}

static bool piped_finish(PipedProcess *process, Execution *execution, Error *error) {
    process->running = false;
    return sandbox_wait(process->sandbox, &execution->outcome, &execution->errors, error) &&
           (execution->outcome.end != END_STARVED ||
            fail_judge(error, "a program was killed from outside, or got no CPU time"));
}

/* Waits a moment for `process` to end, and throws away what it says to `gone`, which has ended. */
static bool piped_ends(const PipedProcess *process, const PipedProcess *gone) {
    struct pollfd polled[] = {{sandbox_descriptor(process->sandbox), POLLIN, 0},
                              {gone->pipe[0], POLLIN, 0}};
    char spill[16 * 1024];
    poll(polled, 2, 1);
    if (polled[1].revents == POLLHUP) /* nothing more will come, so that was no wait */
        poll(polled, 1, 1);
    if (polled[1].revents & POLLIN && read(gone->pipe[0], spill, sizeof spill) < 0)
        return false;
    return polled[0].revents || interrupted();
}

static bool wait_for_end(PipedProcess *process, const PipedProcess *gone, Execution *execution,
                         Error *error) {
    while (!piped_ends(process, gone))
        continue;
    return piped_finish(process, execution, error);
}

static bool program_ends_first(const PipedProcess *program, const PipedProcess *interactor) {
    struct pollfd polled[] = {{sandbox_descriptor(program->sandbox), POLLIN, 0},
                              {sandbox_descriptor(interactor->sandbox), POLLIN, 0}};
    while (poll(polled, 2, 50) <= 0 && !interrupted())
        continue;
    return !polled[1].revents;
}

/* After the program has ended: does the interactor reach a verdict on what it has been told, or
 * does it wait for more? */
static bool interactor_decides(const PipedProcess *interactor, const PipedProcess *program) {
    for (int asleep = 0; asleep < 3; asleep = process_sleeps(interactor->pid) ? asleep + 1 : 0)
        if (piped_ends(interactor, program))
            return true;
    return false;
}

static bool interact(Worker *worker, const BuiltChecker *interactor, const Program *program,
                     const Invocation *invocation, const TestCase *test, bool exit_status_is_error,
                     Arena *arena, Execution *execution, Interaction *interaction, Error *error) {
    execution_free(execution);
    *interaction = (Interaction){.disturbed = true};
    AUTO(dialogue_close) Dialogue dialogue = {0};
    PipedProcess *partner = &dialogue.partner, *student = &dialogue.student;
    if (!dialogue_open(worker, interactor, program, *invocation, test, &dialogue, error) ||
        (execution->output = data_open((Data){.path = dialogue.call.output_path}, error)) < 0)
        return false;
    partner->launch.caps.busy_or_idle_us *= 100; /* it must outwait any program, however starved */
    if (!piped_start(partner, student, error) || !piped_start(student, partner, error))
        return false;
    fd_close(
        &student->pipe[1]); /* the program's input ends when the interactor closes its output */

    if (program_ends_first(student, partner)) {
        if (!piped_finish(student, execution, error))
            return false;
        const bool decided = interactor_decides(partner, student);
        /* The verdict is settled, and the interactor may have a long backlog to work through. */
        if (!decided &&
            execution_verdict(&dialogue.call.arena, execution, exit_status_is_error).verdict !=
                VERDICT_AC) {
            *interaction = (Interaction){.ending_counts = true};
            return true;
        }
        fd_close(&partner->pipe[1]);
        for (int asleep = 0; !piped_ends(partner, student); asleep += process_sleeps(partner->pid))
            if (!(interaction->disturbed = asleep < CHECKER_IDLE_MS))
                return fail_judge(error, "the interactor %s hangs", interactor->spec->source);
    }
    if (!piped_finish(partner, &dialogue.call.execution, error))
        return false;
    *interaction = (Interaction){0};
    if (!take_result(&dialogue.call, true, arena, &interaction->checked, error))
        return false;
    interaction->ending_counts = interaction->checked.decision.verdict == VERDICT_AC;
    if (student->running && !interaction->ending_counts)
        return true;
    return !student->running || wait_for_end(student, partner, execution, error);
}

bool run_on_test(Worker *worker, const BuiltChecker *interactor, const Program *program,
                 const Invocation *invocation, const TestCase *test, bool exit_status_is_error,
                 Arena *arena, Execution *execution, Interaction *interaction, Error *error) {
    *interaction = (Interaction){.ending_counts = true};
    if (!interactor->spec)
        return program_run(worker, program, invocation, execution, error);
    for (int attempt = 1; !interact(worker, interactor, program, invocation, test,
                                    exit_status_is_error, arena, execution, interaction, error);
         attempt++)
        if (attempt == ENGINE_ATTEMPTS || interrupted() || !interaction->disturbed)
            return false;
    return true;
}

static bool refuses_alike(PipedProcess *partner, CheckerCall *call, const CheckerResult *refusal) {
    CheckerResult again = {0};
    Error ignored;
    return poll(&(struct pollfd){sandbox_descriptor(partner->sandbox), POLLIN, 0}, 1, 0) > 0 &&
           piped_finish(partner, &call->execution, &ignored) &&
           take_result(call, true, &call->arena, &again, &ignored) &&
           again.decision.verdict == refusal->decision.verdict &&
           streq(again.message ?: "", refusal->message ?: "");
}

Excerpt interactor_exchange(Worker *worker, const BuiltChecker *interactor, const Program *program,
                            const Invocation *invocation, const TestCase *test,
                            const CheckerResult *refusal, Arena *arena) {
    AUTO(dialogue_close) Dialogue dialogue = {0};
    PipedProcess *partner = &dialogue.partner, *student = &dialogue.student;
    /* Each of the two writes to a relay, which stands in for the other. */
    AUTO(piped_close) PipedProcess as_student = {.pipe = {-1, -1}}, as_partner = {.pipe = {-1, -1}};
    Error ignored; /* the verdict stands without it */
    if (!dialogue_open(worker, interactor, program, *invocation, test, &dialogue, &ignored) ||
        pipe2(as_student.pipe, O_CLOEXEC) != 0 || pipe2(as_partner.pipe, O_CLOEXEC) != 0 ||
        !piped_start(partner, &as_student, &ignored))
        return (Excerpt){0};
    as_partner.pid = partner->pid;
    if (!piped_start(student, &as_partner, &ignored))
        return (Excerpt){0};
    fd_close(&as_student.pipe[1]);
    fd_close(&as_partner.pipe[1]);
    const ExchangeSide asking = {as_partner.pipe[0], &student->pipe[1],
                                 sandbox_descriptor(student->sandbox)},
                       answering = {as_student.pipe[0], &partner->pipe[1],
                                    sandbox_descriptor(partner->sandbox)};
    const Excerpt exchange = exchange_relay(arena, &asking, &answering);
    return !refusal || refuses_alike(partner, &dialogue.call, refusal) ? exchange : (Excerpt){0};
}
