#include "model/shard.h"

#include "base/rng.h"
#include "model/gradebook.h"

unsigned shard_of(size_t position, unsigned count) {
    /* Each run of `count` positions starts at a random shard. A plain remainder would give one
     * shard all of the slowest problem whenever there are as many shards as problems. */
    Rng rng = {position / count};
    return (unsigned)((position + rng_below(&rng, count)) % count) + 1;
}

/* A class's times are read in the local zone, so machines may disagree on them. */
static Hash hash_batch(const Result *batch, size_t total) {
    Hasher hasher;
    hasher_start(&hasher, "batch");
    for (size_t i = 0; i < total; i++) {
        hasher_text(&hasher, batch[i].user);
        if (batch[i].attempt && batch[i].submitted) {
            hasher_number(&hasher, (uint64_t)batch[i].submitted);
            hasher_number(&hasher, (uint64_t)batch[i].attempt->clock_change);
        }
    }
    return hasher_finish(&hasher);
}

void shard_keep(Results *results, Submission *programs, unsigned index, unsigned count) {
    Result *batch = results->submissions.items;
    Shard *shard = ARENA_NEW(&results->arena, Shard, 1);
    *shard = (Shard){index, count, results->submissions.count,
                     hash_batch(batch, results->submissions.count)};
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
