/* Shortcuts past GCC's driver, which spends a good part of a small build on finding its tools. */
#pragma once

#include "compile/tools.h"

typedef VEC(Words) Commands;

/* The compiler's `ld.gold`, which is quicker than its `ld`; NULL if it has none. */
const char *driver_find_gold(const CompilerSession *session, Arena *arena);
/* Asks the driver what it would run for `command`: the compiler proper, the assembler and the
 * linker, for which `gold` may stand. Gives `command` itself unless it is exactly those three. */
Commands driver_steps(const CompilerSession *session, Arena *arena, Words command,
                      const char *gold);
