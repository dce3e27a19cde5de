/* `memory: clean`. A test that a program has passed is run again, on a build with AddressSanitizer
 * and embedded/leak_count.c. Time and memory are judged on the usual build alone. */
#pragma once

#include "engine/run/program.h"

/* The build to run; it lasts as long as `program`, which must be of the C family. */
const Program *memory_check_build(Worker *worker, const Program *program, Error *error);
/* How to run it, given how the test is usually run. It reports to the file `*report`. */
Invocation memory_check_invocation(Arena *arena, Invocation usual, const int *report);
/* AC, or RE with a detail such as `list.c:14 (free: list.c:12)`. A run that could not be checked to
 * its end is the judge's error. */
bool memory_check_verdict(Arena *arena, const Program *program, const Execution *execution,
                          int report, ExitVerdict *verdict, Error *error);
