#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int caught; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static void on_signal(int number) {
    atomic_store(&caught, number);
}

void interrupt_install(void) {
    const struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

bool interrupted(void) {
    return atomic_load(&caught) != 0;
}

bool keep_going(Error *error) {
    return !interrupted() || fail_judge(error, "interrupted");
}

void interrupt_resend(void) {
    const int number = atomic_load(&caught);
    if (number) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
