/* A set of inputs, by their 64-bit hashes. */
#pragma once

#include "base/bytes.h"

/* Zero-initialise it. */
typedef struct {
    uint64_t *slots;
    size_t count, capacity;
} InputSet;

/* False if it was there already. The set stops growing at 4 million inputs. */
bool input_set_add(InputSet *seen, Str input);
/* Leaves it empty. */
void input_set_free(InputSet *seen);
