/* One part of a batch that is split across machines. A submission's part follows from its position
 * in the whole batch alone, so every machine splits alike, and `merge` can restore the order. */
#pragma once

#include "model/result.h"
#include "model/submission.h"

typedef struct Shard {
    unsigned index, count; /* `index` is from 1 */
    size_t total;          /* submissions in the whole batch */
    Hash batch;            /* tells batches apart */
} Shard;

/* The shard, from 1 to `count`, of the submission at `position`. Sizes differ by at most one. */
unsigned shard_of(size_t position, unsigned count);
/* Makes a whole batch into shard `index`: drops the other shards' results, and their entries in
 * `programs`, which has one for each. A result needs only its `user`, time and `attempt` by then.
 */
void shard_keep(Results *results, Submission *programs, unsigned index, unsigned count);
