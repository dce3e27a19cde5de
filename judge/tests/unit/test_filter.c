/* Runs the compiled filter in a small BPF interpreter. libseccomp merges the rules of one call in
 * ways that differ between its versions, so each decision that rests on an argument is checked. */
#include "unit.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "sandbox/filter.h"

static const uint64_t SECRET = 0x1122334455667788;

static bool jumps(const struct sock_filter *step, uint32_t value) {
    switch (BPF_OP(step->code)) {
    case BPF_JEQ:
        return value == step->k;
    case BPF_JGT:
        return value > step->k;
    case BPF_JGE:
        return value >= step->k;
    default:
        fail_msg("unknown instruction %#x", step->code);
        return false;
    }
}

static uint32_t decide(const Buf *code, const struct seccomp_data *call) {
    uint32_t value = 0;
    for (const struct sock_filter *step = (const struct sock_filter *)code->data;; step++) {
        if (step->code == (BPF_RET | BPF_K))
            return step->k;
        if (step->code == (BPF_LD | BPF_W | BPF_ABS))
            memcpy(&value, (const char *)call + step->k, sizeof value);
        else if (step->code == (BPF_ALU | BPF_AND | BPF_K))
            value &= step->k;
        else if (step->code == (BPF_JMP | BPF_JA))
            step += step->k;
        else
            step += jumps(step, value) ? step->jt : step->jf;
    }
}

static void check_policy(unsigned policy, Layers layers) {
    const bool compiler = policy & POLICY_COMPILER, jvm = policy & POLICY_JVM;
    const uint32_t allow = SECCOMP_RET_ALLOW, fail = SECCOMP_RET_ERRNO | EPERM;
    const uint32_t stop = compiler         ? fail
                          : layers.tracing ? SECCOMP_RET_TRACE
                                           : SECCOMP_RET_KILL_PROCESS;
    const uint32_t start = compiler ? allow : policy & POLICY_PROCESS_IS_ERROR ? stop : fail;
    const uint32_t denied = SECCOMP_RET_ERRNO | EACCES;
    const uint32_t writing = policy & POLICY_NO_WRITING    ? denied
                             : layers.tracing && !compiler ? stop
                                                           : allow;
    const uint32_t signals = compiler || layers.tracing ? stop
                             : layers.landlock_abi >= 6 ? allow
                                                        : fail;
    const uint64_t anonymous = MAP_PRIVATE | MAP_ANONYMOUS, half_secret = SECRET & UINT32_MAX;
    const struct {
        int number;
        uint32_t decision;
        uint64_t arguments[6];
    } cases[] = {
        {SYS_read, allow, {0}},
        {SYS_socket, jvm ? denied : stop, {[5] = SECRET}},
        {SYS_socket, jvm ? denied : stop, {AF_INET, SOCK_STREAM}},
        {SYS_socket, jvm ? denied : stop, {AF_UNIX, SOCK_STREAM}},
        {SYS_socketpair, jvm ? allow : stop, {AF_UNIX, SOCK_STREAM}},
        {SYS_socketpair, stop, {AF_UNIX, SOCK_DGRAM}},
        {SYS_socketpair, stop, {AF_INET, SOCK_STREAM}},
        {SYS_connect, stop, {0}},
        {SYS_bind, stop, {0}},
        {SYS_sendto, stop, {0}},
        {SYS_sendmsg, stop, {0}},
        {SYS_setsockopt, stop, {0}},
        {SYS_execve, start, {0}},
        {SYS_execve, start, {[5] = half_secret}},
        {SYS_execve, start, {[5] = SECRET - half_secret}},
        {SYS_execve, allow, {[5] = SECRET}},
        {SYS_clone, start, {SIGCHLD}},
        {SYS_clone, start, {SIGCHLD, 0, half_secret}},
        {SYS_clone, allow, {CLONE_VM | SIGCHLD, 0, SECRET}},
        {SYS_clone, policy & POLICY_THREADS ? allow : start, {CLONE_THREAD, 0, 0x7FFF00001000}},
        {SYS_clone, compiler ? allow : stop, {CLONE_THREAD | CLONE_UNTRACED}},
        {SYS_kill, signals, {1}},
        {SYS_kill, allow, {[5] = SECRET}},
        {SYS_ptrace, stop, {0}},
        {SYS_prctl, SECCOMP_RET_ERRNO | EINVAL, {0}},
        {SYS_openat, allow, {0, 0, O_RDONLY | O_CLOEXEC}},
        {SYS_openat, denied, {0, 0, O_RDONLY | O_TRUNC}},
        {SYS_openat, denied, {0, 0, O_ACCMODE | O_TRUNC}},
        {SYS_openat, writing, {0, 0, O_WRONLY | O_CREAT | O_TRUNC}},
        {SYS_openat, writing, {0, 0, O_RDONLY | O_CREAT}},
        {SYS_unlinkat, compiler || layers.landlock_abi ? allow : stop, {0}},
        {SYS_mkdirat, compiler ? allow : stop, {0}},
        {SYS_fcntl, allow, {0, F_SETFL, O_NONBLOCK}},
        {SYS_fcntl, stop, {0, F_SETFL, O_ASYNC}},
        {SYS_fcntl, stop, {0, F_SETOWN}},
        {SYS_ioctl, SECCOMP_RET_ERRNO | ENOTTY, {0, TIOCSTI}},
        {SYS_prlimit64, stop, {1}},
        {SYS_mmap, allow, {0, 4096, 0, anonymous}},
        {SYS_mmap, allow, {0, 1 << 30, 0, MAP_PRIVATE}},
        {SYS_mmap, fail, {0, 4096, 0, MAP_SHARED | MAP_ANONYMOUS}},
        {SYS_mmap, layers.tracing && !compiler ? stop : allow, {0, 128 << 10, 0, anonymous}},
        {SYS_mmap,
         layers.tracing && !compiler ? stop : allow,
         {0, UINT64_C(1) << 32, 0, anonymous}},
    };
    AUTO(buf_free) Buf code = {0};
    Error error;
    assert_true(filter_compile(policy, layers, SECRET, &code, &error));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct seccomp_data call = {.nr = cases[i].number, .arch = filter_native_arch()};
        memcpy(call.args, cases[i].arguments, sizeof call.args);
        if (decide(&code, &call) != cases[i].decision)
            fail_msg("policy %u, case %zu: %#x", policy, i, decide(&code, &call));
        call.arch++;
        assert_int_equal(decide(&code, &call), stop);
    }
}

TEST(each_policy_decides_as_it_states) {
    for (unsigned policy = 0; policy <= POLICY_COMPILER; policy++) {
        check_policy(policy, (Layers){.landlock_abi = 1, .tracing = true});
        check_policy(policy, (Layers){.tracing = true});
        check_policy(policy, (Layers){.landlock_abi = 5});
        check_policy(policy, (Layers){.landlock_abi = 6});
    }
    check_policy(POLICY_COMPILER | POLICY_JVM, (Layers){.landlock_abi = 6, .tracing = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_policy_decides_as_it_states)};
    return cmocka_run_group_tests_name("filter", tests, NULL, NULL);
}
