#include "model/shard.h"

#include "base/rng.h"

unsigned shard_of(size_t position, unsigned count) {
    /* Each round is dealt from another seat. A plain remainder would give one shard all of the
     * slowest problem whenever there are as many shards as problems. */
    Rng round = {position / count};
    return (unsigned)((position + rng_below(&round, count)) % count) + 1;
}

static Shard describe(const Result *batch, size_t total, unsigned index, unsigned count) {
    Hasher hasher;
    hasher_start(&hasher, "batch");
    for (size_t i = 0; i < total; i++)
        hasher_text(&hasher, batch[i].user);
    return (Shard){index, count, total, hasher_finish(&hasher)};
}

void shard_keep(Results *results, Submission *programs, unsigned index, unsigned count) {
    Result *batch = results->submissions.items;
    Shard *shard = ARENA_NEW(&results->arena, Shard, 1);
    *shard = describe(batch, results->submissions.count, index, count);
    results->shard = shard;
    size_t kept = 0;
    for (size_t i = 0; i < shard->total; i++) {
        if (shard_of(i, count) == index) {
            programs[kept] = programs[i];
            batch[kept++] = batch[i];
        } else {
            arena_free(&batch[i].arena);
        }
    }
    results->submissions.count = kept;
}
