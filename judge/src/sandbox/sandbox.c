#include "sandbox/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdalign.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/interrupt.h"

EMBED(launcher_image, "embedded/launcher")

enum { INTERRUPT_CHECK_US = 50000 };

struct Confinement {
    Layers layers;
    uint64_t secret;
    char *launcher_path;
    pthread_mutex_t lock;
    Buf filters[POLICY_COUNT]; /* each made when first needed */
};

typedef struct {
    pid_t pid; /* 0: not running */
    int socket;
} Connection;

struct Sandbox {
    Confinement *confinement;
    /* One launcher for each policy, as a filter cannot be undone. */
    Connection connections[POLICY_TRUSTED + 1];
    Connection *busy;
    Caps caps;   /* of the running program */
    Buf strings; /* of its request; the executable comes first */
    int ruleset; /* of the last run, or -1 */
    Buf ruleset_key;
    char errors[KEPT_ERROR_BYTES];
};

Confinement *confinement_open(const char *folder, Error *error) {
    Confinement *confinement = xcalloc(1, sizeof *confinement);
    pthread_mutex_init(&confinement->lock, NULL);
    confinement->launcher_path = path_join(folder, "judge-launcher");
    const size_t secret_size = sizeof confinement->secret;
    if (layers_probe(&confinement->layers, error) &&
        file_write(confinement->launcher_path, launcher_image(), error) &&
        ((chmod(confinement->launcher_path, 0700) == 0 &&
          getrandom(&confinement->secret, secret_size, 0) == (ssize_t)secret_size) ||
         fail_system(error, "cannot prepare the launcher")))
        return confinement;
    error->kind = ERROR_JUDGE;
    confinement_close(confinement);
    return NULL;
}

Layers confinement_layers(const Confinement *confinement) {
    return confinement->layers;
}

void confinement_close(Confinement *confinement) {
    if (!confinement)
        return;
    for (size_t i = 0; i < POLICY_COUNT; i++)
        buf_free(&confinement->filters[i]);
    pthread_mutex_destroy(&confinement->lock);
    free(confinement->launcher_path);
    free(confinement);
}

static bool get_filter(Confinement *confinement, unsigned policy, Str *code, Error *error) {
    Buf *filter = &confinement->filters[policy];
    pthread_mutex_lock(&confinement->lock);
    const bool made = filter->len || filter_compile(policy, confinement->layers,
                                                    confinement->secret, filter, error);
    *code = buf_str(filter);
    pthread_mutex_unlock(&confinement->lock);
    return made;
}

/* In a session of its own: it has no terminal, and it outlives a SIGKILL sent to the judge's
 * process group long enough to end its child. Gives 0 or an errno. */
static int spawn_launcher(const char *path, int socket, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, LAUNCHER_SOCKET);
    for (int fd = 0; fd < LAUNCHER_SOCKET; fd++)
        posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
    char *const arguments[] = {(char *)path, NULL}, *const environment[] = {NULL};
    const int failure = posix_spawn(pid, path, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void connection_close(Connection *connection) {
    if (!connection->pid)
        return;
    /* Not just close: a launcher that another thread is starting may briefly hold a copy. */
    shutdown(connection->socket, SHUT_RDWR);
    close(connection->socket);
    TEMP_FAILURE_RETRY(waitpid(connection->pid, NULL, 0));
    connection->pid = 0;
}

static bool connection_open(Confinement *confinement, unsigned policy, Connection *connection,
                            Error *error) {
    const bool builds = policy & POLICY_COMPILER || policy == POLICY_TRUSTED;
    Setup setup = {
        .secret = confinement->secret,
        .native_arch = filter_native_arch(),
        .trace = confinement->layers.tracing && !builds,
        .filtered = confinement->layers.seccomp && policy != POLICY_TRUSTED,
        .process_is_error = !builds && (policy & POLICY_PROCESS_IS_ERROR),
        .threads = !builds && (policy & POLICY_THREADS),
        .builds = builds,
    };
    Str code = {0};
    if (setup.filtered && !get_filter(confinement, policy, &code, error))
        return false;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_system(error, "cannot start the launcher");
    const struct timeval timeout = {.tv_usec = INTERRUPT_CHECK_US};
    const struct iovec parts[] = {{&setup, sizeof setup}, {(char *)code.data, code.len}};
    pid_t pid = 0;
    const bool ready =
        setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
        writev(ends[0], parts, 2) > 0;
    const int failure = ready ? spawn_launcher(confinement->launcher_path, ends[1], &pid) : errno;
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        errno = failure;
        return fail_system(error, "cannot start the launcher");
    }
    *connection = (Connection){pid, ends[0]};
    return true;
}

Sandbox *sandbox_new(Confinement *confinement) {
    Sandbox *sandbox = xcalloc(1, sizeof *sandbox);
    sandbox->confinement = confinement;
    sandbox->ruleset = -1;
    return sandbox;
}

void sandbox_free(Sandbox *sandbox) {
    if (!sandbox)
        return;
    for (size_t i = 0; i < COUNT_OF(sandbox->connections); i++)
        connection_close(&sandbox->connections[i]);
    fd_close(&sandbox->ruleset);
    buf_free(&sandbox->ruleset_key);
    buf_free(&sandbox->strings);
    free(sandbox);
}

int sandbox_descriptor(const Sandbox *sandbox) {
    return sandbox->busy->socket;
}

bool process_sleeps(int32_t pid) {
    AUTO_FREE char *path = xasprintf("/proc/%d/stat", pid);
    AUTO(buf_free) Buf status = {0};
    Error ignored;
    const char *name_end =
        file_read(path, 4096, &status, &ignored) ? strrchr(status.data, ')') : NULL;
    return name_end && starts_with(name_end, ") S");
}

void sandbox_abandon(Sandbox *sandbox) {
    if (sandbox->busy)
        connection_close(sandbox->busy);
    sandbox->busy = NULL;
}

static void add_strings(Buf *out, const char *const *strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        buf_add(out, (Str){strings[i], strlen(strings[i]) + 1});
}

static bool prepare_ruleset(Sandbox *sandbox, const Launch *launch, Error *error) {
    const bool compiler = launch->policy & POLICY_COMPILER;
    AUTO(arena_free) Arena arena = {0};
    Access access = {.readable = launch->access.readable};
    words_append(&arena, &access.writable, launch->access.writable);
    if (launch->caps.folder_bytes)
        ARENA_PUSH(&arena, &access.writable, launch->folder);
    AUTO(buf_free) Buf key = {0};
    add_strings(&key, launch->access.readable.items, launch->access.readable.count);
    buf_add(&key, compiler ? STR("\0c") : STR("\0p"));
    add_strings(&key, access.writable.items, access.writable.count);
    if (!launch->own_proc && str_equal(buf_str(&key), buf_str(&sandbox->ruleset_key)))
        return true;
    fd_close(&sandbox->ruleset);
    buf_truncate(&sandbox->ruleset_key, 0);
    sandbox->ruleset =
        access_ruleset(&access, sandbox->confinement->layers.landlock_abi, compiler, error);
    if (sandbox->ruleset >= 0 && !launch->own_proc) /* the child adds its /proc to that one */
        buf_add(&sandbox->ruleset_key, buf_str(&key));
    return sandbox->ruleset >= 0;
}

static bool send_request(Sandbox *sandbox, const Launch *launch, Request *request) {
    int fds[FD_COUNT] = {launch->input, launch->output};
    size_t count = FD_RULESET;
    if (request->has_ruleset)
        fds[count++] = sandbox->ruleset;
    if (launch->extra)
        fds[count++] = *launch->extra;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof fds)] = {0};
    struct iovec parts[] = {{request, sizeof *request},
                            {sandbox->strings.data, sandbox->strings.len}};
    const struct msghdr message = {.msg_iov = parts,
                                   .msg_iovlen = 2,
                                   .msg_control = control,
                                   .msg_controllen = CMSG_SPACE(count * sizeof *fds)};
    struct cmsghdr *header = (struct cmsghdr *)control;
    header->cmsg_len = CMSG_LEN(count * sizeof *fds);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), fds, count * sizeof *fds);
    return TEMP_FAILURE_RETRY(sendmsg(sandbox->busy->socket, &message, MSG_NOSIGNAL)) > 0;
}

/* The length of the next message, or 0 after abandoning the run. */
static size_t receive(Sandbox *sandbox, const struct iovec *parts, int count, Error *error) {
    while (keep_going(error)) {
        const ssize_t got = readv(sandbox->busy->socket, parts, count);
        if (got >= (ssize_t)parts[0].iov_len)
            return (size_t)got;
        if (got >= 0 || (errno != EAGAIN && errno != EINTR)) {
            fail_judge(error, "the launcher ended early: it was killed, or ran out of descriptors");
            break;
        }
    }
    sandbox_abandon(sandbox);
    return 0;
}

static uint64_t hard_limit(unsigned resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_max : RLIM_INFINITY;
}

bool sandbox_address_cap_is_lower(uint64_t wanted) {
    return hard_limit(RLIMIT_AS) < wanted;
}

bool sandbox_start(Sandbox *sandbox, const Launch *launch, int32_t *pid, Error *error) {
    const bool landlock = sandbox->confinement->layers.landlock_abi > 0;
    unsigned policy = launch->policy;
    if (!landlock && policy < POLICY_COMPILER && !launch->access.writable.count)
        policy |= POLICY_NO_WRITING;
    Request request = {
        .caps = launch->caps,
        .argument_count = (uint32_t)launch->arguments.count,
        .environment_count = (uint32_t)launch->environment.count,
        .partner = launch->partner,
        .has_ruleset = landlock && policy != POLICY_TRUSTED,
        .has_extra = launch->extra != NULL,
        .own_proc = launch->own_proc,
        .merge_errors = launch->merge_errors,
        .announce = pid != NULL,
    };
    request.caps.address_bytes = MIN(request.caps.address_bytes, hard_limit(RLIMIT_AS));
    buf_truncate(&sandbox->strings, 0);
    add_strings(&sandbox->strings, (const char *[]){launch->executable, launch->folder}, 2);
    add_strings(&sandbox->strings, launch->arguments.items, launch->arguments.count);
    add_strings(&sandbox->strings, launch->environment.items, launch->environment.count);
    if (sandbox->strings.len > MOST_STRING_BYTES ||
        launch->arguments.count + launch->environment.count > MOST_STRINGS)
        return fail_user(error, "a command line has more than %d words or %d bytes", MOST_STRINGS,
                         MOST_STRING_BYTES);
    Connection *connection = &sandbox->connections[policy];
    if (!keep_going(error) || (request.has_ruleset && !prepare_ruleset(sandbox, launch, error)) ||
        (!connection->pid && !connection_open(sandbox->confinement, policy, connection, error)))
        return false;
    sandbox->busy = connection;
    sandbox->caps = launch->caps;
    if (!send_request(sandbox, launch, &request)) {
        fail_system(error, "cannot reach the launcher");
        sandbox_abandon(sandbox);
        return false;
    }
    return !pid || receive(sandbox, &(struct iovec){pid, sizeof *pid}, 1, error);
}

/* The `ulimit` option of a hard limit of ours, lower than the program's own, that it ran into. */
static const char *inherited_limit_hit(const Outcome *outcome, const Caps *caps) {
    const bool segfault = outcome->end == END_SIGNAL && outcome->code == SIGSEGV;
    if (segfault && hard_limit(RLIMIT_STACK) < caps->stack_bytes)
        return "-s";
    if ((segfault || outcome->asked_bytes) && sandbox_address_cap_is_lower(caps->address_bytes))
        return "-v";
    if (outcome->end == END_FILE_SIZE && hard_limit(RLIMIT_FSIZE) <= caps->file_bytes)
        return "-f";
    return NULL;
}

bool sandbox_wait(Sandbox *sandbox, Outcome *outcome, Buf *errors, Error *error) {
    static const char *const steps[] = {
        [CHILD_START] = N_("cannot start %s"),
        [CHILD_TRACE] = N_("cannot trace %s"),
        [CHILD_DESCRIPTORS] = N_("cannot pass descriptors to %s"),
        [CHILD_FOLDER] = N_("cannot enter the folder of %s"),
        [CHILD_LANDLOCK] = N_("cannot apply Landlock to %s"),
        [CHILD_LIMITS] = N_("cannot set the limits of %s"),
        [CHILD_EXEC] = N_("cannot execute %s"),
    };
    LauncherReply reply;
    const struct iovec parts[] = {{&reply, sizeof reply},
                                  {sandbox->errors, sizeof sandbox->errors}};
    const size_t length = receive(sandbox, parts, 2, error);
    if (!length)
        return false;
    sandbox->busy = NULL;
    if (reply.failed_step) {
        AUTO(arena_free) Arena arena = {0};
        const Message program = message_of_text(&arena, sandbox->strings.data);
        const Message failed = message_of_parts(&arena, steps[reply.failed_step], &program, 1);
        errno = reply.failed_errno;
        return fail_system(error, "%p", &failed);
    }
    const char *option = inherited_limit_hit(&reply.outcome, &sandbox->caps);
    if (option)
        return fail_judge(error,
                          "a program failed under this shell's `ulimit -H %s`, which is "
                          "below the program's own limit; raise it",
                          option);
    *outcome = reply.outcome;
    if (errors && length > sizeof reply)
        buf_add(errors, (Str){sandbox->errors, length - sizeof reply});
    return true;
}
