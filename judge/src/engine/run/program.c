#include "engine/run/program.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "engine/run/build_plan.h"
#include "engine/run/work_folder.h"
#include "engine/scratch.h"

/* Outputs up to this cap stay in memory, where no full disk can cut them short. */
static const uint64_t MOST_OUTPUT_IN_MEMORY = 64 * MIB;
static const uint64_t SANITIZER_BYTES = 64 * MIB;
/* With a stack outside these bounds, the JVM does not start. */
static const uint64_t LEAST_JVM_STACK = 2 * MIB, MOST_JVM_STACK = 1024 * MIB;

Limits limits_for_language(Limits stated, const Language *language) {
    return (Limits){(uint32_t)MIN((uint64_t)stated.time_ms + language->extra_ms, UINT32_MAX),
                    stated.memory_bytes + language->extra_bytes};
}

Invocation tool_invocation(Data input) {
    return (Invocation){.input = input,
                        .limits = {30000, 2048 * MIB},
                        .stack_bytes = 512 * MIB,
                        .output_bytes = 1024 * MIB};
}

int data_open(Data data, Error *error) {
    const int fd = data.path ? file_open(data.path, NULL, error) : fd_in_memory(data.bytes, error);
    if (fd < 0)
        error->kind = ERROR_JUDGE;
    else if (!data.path) /* else a program could keep memory in its input */
        fcntl(fd, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_WRITE);
    return fd;
}

bool data_save(Data data, const char *path, Error *error) {
    if (data.path ? file_copy(data.path, path, error) : file_create(path, data.bytes, error))
        return true;
    error->kind = ERROR_JUDGE;
    return false;
}

static Caps caps_of(const Invocation *invocation, uint64_t runtime_bytes) {
    const Limits limits = invocation->limits;
    const uint64_t cpu_us = (uint64_t)limits.time_ms * 1000;
    return (Caps){
        .cpu_us = cpu_us,
        .busy_or_idle_us = 2 * cpu_us + 500000,
        .idle_us = (uint64_t)invocation->idle_ms * 1000,
        .address_bytes = invocation->sanitized ? 0 : limits.memory_bytes + runtime_bytes,
        .resident_bytes = invocation->sanitized ? limits.memory_bytes : 0,
        .stack_bytes = invocation->stack_bytes ? invocation->stack_bytes : limits.memory_bytes,
        .file_bytes = invocation->output_bytes,
    };
}

/* For a sanitizer among the user's own flags. It needs memory and stack of its own, and ends a
 * faulty program with an exit status, which some rules ignore. Its search for leaks needs ptrace.
 */
static Invocation with_sanitizer(Arena *arena, Invocation invocation) {
    static const char *const options[] = {
        "ASAN_OPTIONS=abort_on_error=1:allocator_may_return_null=1:quarantine_size_mb=16:"
        "detect_stack_use_after_return=0",
        "UBSAN_OPTIONS=abort_on_error=1", "LSAN_OPTIONS=detect_leaks=0"};
    Words environment = {0};
    words_append(arena, &environment, invocation.environment);
    for (size_t i = 0; i < COUNT_OF(options); i++)
        ARENA_PUSH(arena, &environment, options[i]);
    invocation.environment = environment;
    invocation.sanitized = true;
    invocation.stack_bytes = 2 * (invocation.stack_bytes ?: invocation.limits.memory_bytes);
    invocation.limits.memory_bytes = 2 * invocation.limits.memory_bytes + SANITIZER_BYTES;
    return invocation;
}

static const char *in_megabytes(Arena *arena, uint64_t bytes) {
    return arena_printf(arena, "%" PRIu64 "m", (bytes + MIB - 1) / MIB);
}

Launch program_launch(Arena *arena, const Program *program, const Invocation *asked) {
    const BuildPlan *plan = program->plan;
    Invocation adjusted =
        plan->sanitized && !asked->sanitized ? with_sanitizer(arena, *asked) : *asked;
    const Invocation *invocation = &adjusted;
    const Language *language = program->language;
    adjusted.limits = limits_for_language(adjusted.limits, language);
    Caps caps = caps_of(invocation, language->runtime_bytes);
    if (language->jvm) { /* its memory limit binds the heap alone */
        caps.stack_bytes = MIN(MAX(caps.stack_bytes, LEAST_JVM_STACK), MOST_JVM_STACK);
        caps.address_bytes += caps.stack_bytes;
    }
    /* Relative names where we can: they lie on the program's stack, and so move its addresses. */
    const char *home = invocation->work_folder ? arena_printf(arena, "%s/.", plan->folder) : ".";
    const Placeholders values = {
        .flags = plan->order.flags,
        .folder = home,
        .main_class = plan->bundle.main_class,
        .memory = in_megabytes(arena, adjusted.limits.memory_bytes),
        .stack = in_megabytes(arena, caps.stack_bytes),
        .program = arena_printf(arena, "%s/" PROGRAM_NAME, home),
        .source = arena_printf(arena, "%s/%s", home, plan->bundle.entry),
    };
    Launch launch = {
        .folder = invocation->work_folder ? invocation->work_folder : plan->folder,
        .arguments = command_expand(arena, language->run, &values),
        .extra = invocation->extra_fd,
        .caps = caps,
        .policy = (invocation->process_is_error ? POLICY_PROCESS_IS_ERROR : 0U) |
                  (language->threads ? POLICY_THREADS : 0U),
        .own_proc = invocation->sanitized ? OWN_PROC_ALL
                    : language->threads   ? OWN_PROC_MAPS
                                          : OWN_PROC_NONE,
    };
    if (language->threads && launch.caps.address_bytes) /* their stacks count only as used */
        launch.caps.resident_bytes = launch.caps.address_bytes;
    if (language->jvm)
        launch_as_jvm(&launch);
    if (plan->tools->interpreter)
        launch.arguments.items[0] = plan->tools->interpreter;
    launch.executable = launch.arguments.items[0];
    if (invocation->has_own_folder && invocation->work_folder &&
        streq(launch.executable, values.program)) {
        /* Both folders lie in scratch. A usage message shows the same name wherever it runs. */
        launch.executable = arena_printf(arena, "../%s/" PROGRAM_NAME, path_base(plan->folder));
        launch.arguments.items[0] = "./" PROGRAM_NAME;
    }
    words_append(arena, &launch.arguments, invocation->arguments);
    ARENA_PUSH(arena, &launch.environment, "LANG=C.UTF-8");
    ARENA_PUSH(arena, &launch.environment, "HOME=/nonexistent");
    words_append(arena, &launch.environment, language->environment);
    words_append(arena, &launch.environment, invocation->environment);
    ARENA_PUSH(arena, &launch.access.readable,
               language_makes_program(language) ? program->path : plan->folder);
    words_append(arena, &launch.access.readable, plan->tools->readable);
    words_append(arena, &launch.access.readable, invocation->readable);
    if (invocation->input.path) /* so that /dev/stdin opens */
        ARENA_PUSH(arena, &launch.access.readable, invocation->input.path);
    words_append(arena, &launch.access.writable, invocation->writable);
    return launch;
}

static int open_output(const Engine *engine, uint64_t cap, Error *error) {
    if (cap <= MOST_OUTPUT_IN_MEMORY)
        return fd_in_memory(STR(""), error);
    AUTO_FREE char *path = path_join(engine_scratch(engine), "output-XXXXXX");
    const int fd = mkostemp(path, O_CLOEXEC);
    if (fd < 0)
        fail_system(error, "cannot make a file in %s", engine_scratch(engine));
    else
        unlink(path);
    return fd;
}

/* A program does not report a write that a full disk refused, so we try one ourselves. */
static bool check_disk_space(int output, uint64_t size, Error *error) {
    static const char probe[16 * 1024];
    const bool room = pwrite(output, probe, sizeof probe, (off_t)size) == sizeof probe;
    const bool restored = ftruncate(output, (off_t)size) == 0;
    return (room && restored) || fail_judge(error, "the scratch folder's disk is full");
}

static bool launch_and_wait(Worker *worker, const Launch *launch, bool on_disk,
                            Execution *execution, Error *error) {
    if (!sandbox_start(worker_sandbox(worker), launch, NULL, error) ||
        !sandbox_wait(worker_sandbox(worker), &execution->outcome, &execution->errors, error))
        return false;
    if (execution->outcome.end == END_STARVED)
        return fail_judge(error, "a program was killed from outside, or got no CPU time");
    struct stat status;
    if (fstat(execution->output, &status) != 0)
        return fail_system(error, "cannot read a program's output");
    execution->output_bytes = (uint64_t)status.st_size;
    const bool printed_too_much = execution->output_bytes > launch->caps.file_bytes;
    if (printed_too_much || execution->outcome.end == END_FILE_SIZE) {
        execution->outcome.end = END_FILE_SIZE;
        execution->outcome.code = !printed_too_much && launch->caps.folder_bytes;
    }
    return !on_disk || check_disk_space(execution->output, execution->output_bytes, error);
}

/* Lets the program keep files in its current folder, if it has one of its own. */
static void open_own_folder(Arena *arena, const Invocation *invocation, Launch *launch) {
    if (!invocation->has_own_folder)
        return;
    launch->caps.folder_bytes = MOST_FOLDER_BYTES;
    const NamedFiles *const lists[] = {invocation->given, invocation->writes};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; lists[list] && i < lists[list]->count; i++)
            launch->caps.folder_bytes += lists[list]->items[i].size;
    /* Without Landlock, only a program that has to write may. */
    if (invocation->keeps_all_files || (invocation->writes && invocation->writes->count))
        ARENA_PUSH(arena, &launch->access.writable, launch->folder);
}

static bool run_on_streams(Worker *worker, const Program *program, const Invocation *invocation,
                           Execution *execution, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Launch launch = program_launch(&arena, program, invocation);
    open_own_folder(&arena, invocation, &launch);
    AUTO_CLOSE int input = data_open(invocation->input, error);
    if (input < 0 || (execution->output =
                          open_output(worker_engine(worker), invocation->output_bytes, error)) < 0)
        return false;
    launch.input = input;
    launch.output = execution->output;
    return launch_and_wait(worker, &launch, invocation->output_bytes > MOST_OUTPUT_IN_MEMORY,
                           execution, error);
}

/* NOIP's way. The output file exists beforehand, so the program needs no right to make files. */
static bool run_on_files(Worker *worker, const Program *program, const Invocation *invocation,
                         Execution *execution, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const char *folder = invocation->work_folder;
    Launch launch = program_launch(&arena, program, invocation);
    open_own_folder(&arena, invocation, &launch);
    if (invocation->input_file) {
        const char *path = arena_printf(&arena, "%s/%s", folder, invocation->input_file);
        ARENA_PUSH(&arena, &launch.access.readable, path);
        struct stat status;
        if (!data_save(invocation->input, path, error))
            return false;
        if (launch.caps.folder_bytes && stat(path, &status) == 0)
            launch.caps.folder_bytes += (uint64_t)status.st_size;
    }
    if (launch.caps.folder_bytes)
        launch.caps.folder_bytes += invocation->output_bytes;
    const Data nothing = {0};
    AUTO_CLOSE int input = data_open(invocation->input_file ? nothing : invocation->input, error);
    AUTO_CLOSE int discard = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (input < 0)
        return false;
    const char *name = invocation->output_file ? invocation->output_file : ".output";
    const char *output = arena_printf(&arena, "%s/%s", folder, name);
    ARENA_PUSH(&arena, &launch.access.writable, output);
    execution->output = open(output, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (execution->output < 0 || discard < 0)
        return fail_system(error, "cannot make %s", output);
    launch.input = input;
    launch.output = invocation->output_file ? discard : execution->output;
    if (!launch_and_wait(worker, &launch, true, execution, error))
        return false;
    /* Neither is one of the files that the program leaves. */
    unlink(output);
    if (invocation->input_file)
        unlink(arena_printf(&arena, "%s/%s", folder, invocation->input_file));
    return true;
}

static bool run_once(Worker *worker, const Program *program, const Invocation *asked,
                     Execution *execution, Error *error) {
    const bool on_files = asked->input_file || asked->output_file;
    Invocation invocation = *asked;
    invocation.has_own_folder &= on_files || !asked->work_folder;
    if (!on_files && !invocation.has_own_folder)
        return run_on_streams(worker, program, &invocation, execution, error);
    /* A worker's folder is used again, and so is the Landlock ruleset that names it. */
    AUTO(scratch_release)
    char *fresh = on_files ? engine_new_folder(worker_engine(worker), error) : NULL;
    const char *folder = invocation.work_folder = on_files ? fresh : worker_folder(worker, error);
    if (!folder || !work_folder_empty(folder, error) ||
        !work_folder_fill(folder, asked->given, asked->writes, error) ||
        !(on_files ? run_on_files : run_on_streams)(worker, program, &invocation, execution, error))
        return false;
    const NamedFiles *wanted = asked->keeps_all_files ? NULL : asked->writes;
    return execution->outcome.end != END_EXIT || (!wanted && !asked->keeps_all_files) ||
           work_folder_read(folder, wanted, &execution->arena, &execution->files, error);
}

bool program_run(Worker *worker, const Program *program, const Invocation *invocation,
                 Execution *execution, Error *error) {
    for (int attempt = 1;; attempt++) {
        execution_free(execution);
        if (run_once(worker, program, invocation, execution, error))
            return true;
        if (attempt == ENGINE_ATTEMPTS || interrupted())
            return false;
    }
}

bool host_run(Worker *worker, Words arguments, Execution *execution, Error *error) {
    AUTO_FREE char *path = tool_find(arguments.items[0], false), *folder = getcwd(NULL, 0);
    if (!path)
        return fail_user(error, "`%s` is not on PATH; install it", arguments.items[0]);
    if (!folder)
        return fail_errno(error, "cannot find the current folder");
    const Invocation invocation = tool_invocation((Data){0});
    Launch launch = {.executable = path,
                     .folder = folder,
                     .arguments = arguments,
                     .environment.items = (const char **)environ,
                     .caps = caps_of(&invocation, 0),
                     .policy = POLICY_TRUSTED};
    launch.caps.address_bytes = launch.caps.busy_or_idle_us = 0;
    while (environ[launch.environment.count])
        launch.environment.count++;
    execution_free(execution);
    AUTO_CLOSE int input = fd_in_memory(STR(""), error);
    launch.input = input;
    launch.output = execution->output = fd_in_memory(STR(""), error);
    return input >= 0 && launch.output >= 0 &&
           launch_and_wait(worker, &launch, false, execution, error);
}

bool execution_read(const Execution *execution, size_t most, Buf *out, Error *error) {
    return fd_read_at(execution->output, 0, (size_t)MIN(most, execution->output_bytes), out) ||
           fail_system(error, "cannot read a program's output");
}

bool execution_save(const Execution *execution, const char *path, Error *error) {
    AUTO(new_file_discard) NewFile file = {0};
    return new_file_open(&file, path, error) &&
           (fd_copy(execution->output, fileno(file.stream)) ||
            fail_errno(error, "cannot write %s", path)) &&
           new_file_commit(&file, error);
}

ExitVerdict execution_verdict(Arena *arena, const Execution *execution, bool exit_status_is_error) {
    return exit_verdict_of(arena, &execution->outcome, buf_str(&execution->errors),
                           exit_status_is_error);
}

Message execution_failure(Arena *arena, const Execution *execution) {
    const ExitVerdict end = execution_verdict(arena, execution, true);
    if (end.verdict == VERDICT_AC)
        return (Message){0};
    const Message how = end.cause != CAUSE_NONE      ? cause_message(arena, end.cause, end.detail)
                        : end.verdict == VERDICT_OLE ? MSG("it printed too much")
                                                     : MSG("it ran too long");
    const Str said = text_prefix(str_trim(buf_str(&execution->errors)), 1000);
    return said.len ? message_new(arena, "%p\n%.*s", &how, (int)said.len, said.data) : how;
}

bool execution_succeeded(const Execution *execution, const char *file, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const Message failure = execution_failure(&arena, execution);
    return !failure.packed || fail_user(error, "%s failed: %p", file, &failure);
}

void execution_free(Execution *execution) {
    fd_close(&execution->output);
    buf_free(&execution->errors);
    arena_free(&execution->arena);
    *execution = EXECUTION_NONE;
}
