/* The reference under ASan and UBSan. A right program misbehaves only on inputs that its statement
 * forbids, so it tells against an input that comes from a guessed declaration. */
#pragma once

#include "engine/run/program.h"
#include "engine/test_case.h"

/* How it is built. */
BuildExtras sanitized_reference_extras(Arena *arena);
/* Leaves `program` without a path if the reference's language or compiler has no sanitizers. Free
 * it whatever the result. */
bool sanitized_reference_build(Worker *worker, const Problem *problem, const Program *reference,
                               Program *program, Error *error);
/* Whether it ends well on the test, and with the test's answer unless several are right. */
bool sanitized_reference_behaves(Worker *worker, const Problem *problem, const Program *program,
                                 const TestCase *test, bool *behaves, Error *error);
