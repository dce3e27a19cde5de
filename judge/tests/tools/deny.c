/* Usage: deny CALL,CALL,... COMMAND...
 * Runs the command with those system calls failing as on a kernel that lacks them. */
#include <errno.h>
#include <seccomp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **arguments) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (count < 3 || !filter)
        return 125;
    for (const char *name; (name = strsep(&arguments[1], ","));)
        if (seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), seccomp_syscall_resolve_name(name), 0))
            return 125;
    if (seccomp_load(filter) == 0)
        execvp(arguments[2], arguments + 2);
    perror("deny");
    return 125;
}
