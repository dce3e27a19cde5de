/* `memory: clean`. A test that a program has passed is run again, on a build with AddressSanitizer
 * and embedded/leak_count.c. Time and memory are judged on the usual build alone. */
#pragma once

#include "engine/verdict/checker_run.h"

/* `usual` is how the test was run, and `program` is of the C family. The verdict is AC, or RE with
 * a detail such as `list.c:14 (free: list.c:12)`. A run that could not be checked to its end is the
 * judge's error. */
bool memory_check(Worker *worker, const BuiltChecker *interactor, const Program *program,
                  Invocation usual, const TestCase *test, Arena *arena, ExitVerdict *verdict,
                  Error *error);
