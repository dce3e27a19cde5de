/* What a program is built from. It is for the engine's own files. */
#pragma once

#include <pthread.h>

#include "compile/source_rules.h"

typedef struct BuildPlan {
    Bundle bundle;
    const Tools *tools;
    BuildOrder order;
    Words usual_flags; /* those of `order` but for any extras */
    bool trusted;      /* a problem's own program */
    bool extended;     /* built with extras */
    bool sanitized;    /* its command has -fsanitize */
    bool described;
    SourceRules rules;            /* that the build checks */
    pthread_mutex_t lock;         /* over `variant` */
    struct VariantBuild *variant; /* once it has been asked for */
    const char *folder;           /* once it has been made */
} BuildPlan;
