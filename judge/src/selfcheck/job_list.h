/* Jobs that someone else owns. */
#pragma once

#include "engine/batch.h"

typedef struct {
    const Job *items;
    size_t count;
} JobList;
