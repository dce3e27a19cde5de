/* What works on this machine, found by trying it. */
#pragma once

#include "workflow/context.h"

typedef struct {
    const char *name;
    bool works;
    Message detail;
} Feature;

typedef VEC(Feature) Features;

/* Each language and the sanitizers, and each layer of confinement. Open the context without the
 * cache; the lists live in it. False only when interrupted. */
bool try_machine(Context *context, Features *compilers, Features *confinement, Error *error);
