/* Which layers of confinement this kernel gives us. */
#pragma once

#include "base/error.h"

typedef struct {
    int landlock_abi; /* 0: none */
    bool seccomp;
    bool tracing;         /* names forbidden calls, and sees refused allocations and faults */
    bool fixed_addresses; /* randomisation can be turned off */
} Layers;

/* Tries each layer in a child process. $JUDGE_LANDLOCK_ABI can lower the ABI, to show how an older
 * kernel behaves. Call it before starting threads. */
bool layers_probe(Layers *layers, Error *error);

static inline bool layers_confine(Layers layers) {
    return layers.landlock_abi > 0 && layers.seccomp;
}
