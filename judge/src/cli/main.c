#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "cli/command.h"
#include "cli/parse.h"
#include "report/ci/gradescope.h"

/* One for each row of the table in options.c. They are kept apart, since `help` reads that table.
 */
static const struct {
    const char *name;
    CommandMain *main;
} mains[] = {
    {"run", run_main},       {"hunt", hunt_main},     {"grade", grade_main},
    {"report", report_main}, {"merge", merge_main},   {"total", total_main},
    {"new", new_main},       {"gen", gen_main},       {"check", check_main},
    {"harden", harden_main}, {"infer", infer_main},   {"import", import_main},
    {"export", export_main}, {"doctor", doctor_main}, {"cache", cache_main},
    {"help", help_main},
};

/* Otherwise the next file opened would take a closed stream's number, and get its output. Writing
 * to these still fails. */
static void occupy_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            _exit(ERROR_JUDGE);
}

static int run_command(Words words, Error *error) {
    if (sodium_init() < 0) {
        fail_judge(error, "cannot start libsodium");
        return ERROR_JUDGE;
    }
    AUTO(arena_free) Arena arena = {0};
    Args args;
    const Command *command = parse_command_line(words, &arena, &args, error);
    if (!command && asks_for_gradescope(words)) {
        const Terminal term = terminal_of(stdout, lang_of_environment(), false);
        print_gradescope_failure(&term);
    }
    if (!command)
        return (int)error->kind;
    for (size_t i = 0; i < COUNT_OF(mains); i++)
        if (streq(mains[i].name, command->name))
            return mains[i].main(&args, error);
    abort();
}

/* A reader that has left, as `head` does, is no news to the user; the status still tells of it. */
static bool finish_output(void) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    if (errno != EPIPE && !interrupted())
        print_diagnostic("cannot write to standard output: %p",
                         &(Message){strerror(errno ? errno : EIO)});
    return false;
}

int main(int argc, const char **argv) {
    occupy_closed_streams();
    interrupt_install();
    const size_t count = argc > 0 ? (size_t)argc - 1 : 0;
    Error error = {0};
    const int status = run_command((Words){argv + 1, count, count}, &error);
    const bool written = finish_output();
    interrupt_resend();
    if (status >= ERROR_USER && error.kind != ERROR_NONE)
        print_diagnostic("%p", ERROR_MESSAGE(&error));
    return written ? status : ERROR_JUDGE;
}
