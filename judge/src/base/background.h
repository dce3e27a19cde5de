/* Work that goes on after the command has ended. */
#pragma once

#include <stdbool.h>

/* Forks, and is true only in the new process, which must end with _exit. That has a low
 * priority, is nobody's job in the shell, and holds no descriptor of ours but `kept`, so a reader
 * of our output does not wait for it. Call it only while there is one thread. */
bool background_fork(int kept);
