/* Decides from what an executable imports whether all its state lies in its memory. */
#pragma once

#include "base/bytes.h"
#include "hunt/sweep/embedded/exchange_file.h"

typedef struct {
    bool dynamic; /* it starts through the shared C library; else nothing more is known */
    Reach reach;
    Str unsafe; /* the first import that is not known to be safe; empty if none */
} Imports;

/* Any bytes are accepted. The result points into them. */
Imports imports_of(Str executable);
