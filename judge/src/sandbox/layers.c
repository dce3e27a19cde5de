#include "sandbox/layers.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/ptrace.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/landlock.h"

#if !defined(__LP64__) || defined(__mips__) || defined(__s390__) || defined(__sparc__)
#error "The sandbox needs a 64-bit Linux with the usual calling order: x86-64, arm64, RISC-V, ..."
#endif

static int try_landlock(void) {
    const long abi = syscall(CALL_CREATE_RULESET, NULL, 0L, ASK_ABI_VERSION);
    const RulesetAttributes attributes = {.files = RIGHT_EXECUTE};
    const long ruleset = syscall(CALL_CREATE_RULESET, &attributes, sizeof attributes, 0L);
    const bool adds_rules =
        syscall(CALL_ADD_RULE, ruleset, RULE_PATH_BENEATH, NULL, 0L) < 0 && errno == EFAULT;
    return abi > 0 && adds_rules && syscall(CALL_RESTRICT_SELF, ruleset, 0L) == 0 ? (int)abi : 0;
}

static bool try_seccomp(void) {
    struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    const struct sock_fprog program = {1, &allow};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0L, &program) == 0;
}

_Noreturn static void try_layers(Layers *found) {
    close(STDIN_FILENO); /* a ruleset needs a descriptor, and there may be none to spare */
    prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
    found->seccomp = try_seccomp();
    found->landlock_abi = try_landlock();
    found->fixed_addresses = personality(ADDR_NO_RANDOMIZE) != -1;
    if (syscall(SYS_ptrace, PTRACE_TRACEME, 0L, 0L, 0L) == 0)
        kill(getpid(), SIGSTOP);
    _exit(0);
}

bool layers_probe(Layers *layers, Error *error) {
    Layers *found =
        mmap(NULL, sizeof *found, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (found == MAP_FAILED)
        return fail_system(error, "cannot probe the kernel");
    const pid_t parent = getpid(), child = fork();
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() != parent)
            _exit(0);
        try_layers(found);
    }
    int status;
    while (child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) > 0 && WIFSTOPPED(status)) {
        struct ptrace_syscall_info info;
        found->tracing =
            syscall(SYS_ptrace, PTRACE_GET_SYSCALL_INFO, child, sizeof info, &info) > 0;
        kill(child, SIGKILL);
    }
    if (child < 0)
        fail_system(error, "cannot start a process");
    *layers = *found;
    munmap(found, sizeof *found);
    const char *ceiling = getenv("JUDGE_LANDLOCK_ABI");
    if (ceiling && *ceiling)
        layers->landlock_abi = (int)MIN(strtoul(ceiling, NULL, 10), (unsigned)layers->landlock_abi);
    return child > 0;
}
