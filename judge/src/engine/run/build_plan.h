/* What a program is built from. It is for the engine's own files. */
#pragma once

#include "compile/toolchain.h"

typedef struct BuildPlan {
    Bundle bundle;
    const Tools *tools;
    BuildOrder order;
    bool trusted;   /* a problem's own program */
    bool extended;  /* built with extras */
    bool sanitized; /* its command has -fsanitize */
    bool described;
    const char *folder; /* once it has been made */
} BuildPlan;
