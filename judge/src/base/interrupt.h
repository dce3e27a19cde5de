/* Ctrl-C, SIGTERM and SIGHUP. They only raise a flag; long loops ask for it, and unwind through
 * their usual error paths, which remove scratch files and end child processes. */
#pragma once

#include "base/error.h"

/* Also turns SIGPIPE and SIGXFSZ into failed writes. Blocking calls end with EINTR on a signal. */
void interrupt_install(void);
bool interrupted(void);
/* False, with `error` filled, once a signal has asked us to stop. */
bool keep_going(Error *error);
/* Ends the process by the signal that interrupted it, if one did. */
void interrupt_resend(void);
