/* A valid input that was judged. */
#pragma once

#include "base/bytes.h"

typedef struct {
    Str input, answer;
    bool failed;
} Observation;
