/* New tests for accepted programs that are wrong. */
#pragma once

#include "hunt/hunt.h"

/* The group for new tests that no other group owns. */
#define HARDENED_GROUP "hardened"

typedef struct {
    bool fresh;
    uint32_t budget_ms; /* for each source */
    uint64_t seed;
    void (*progress)(size_t done, size_t total, void *context); /* in sources; may be NULL */
    void *context;
} HardenOptions;

/* Hunts in the accepted ones of judged jobs, and proposes the fewest tests that fail all those that
 * are faulty. The result lives in `arena`. */
bool harden_propose(Engine *engine, const Problem *problem, const Job *jobs, size_t count,
                    const HardenOptions *options, Arena *arena, Hardening *hardening, Error *error);

/* Adds the proposals to the problem's file, and writes its test data again. On any failure the file
 * stays as it was. */
bool harden_write(Engine *engine, const Problem *problem, const Hardening *hardening, Error *error);
