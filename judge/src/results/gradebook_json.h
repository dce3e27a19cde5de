/* The parts of results.json that `grade` adds. Writers give a new reference. Readers allocate in
 * `arena`, and fail with the user's error. */
#pragma once

#include <jansson.h>

#include "model/gradebook.h"

/* The value of the top-level key "gradebook". */
json_t *gradebook_to_json(const Gradebook *gradebook);
/* The value of a submission's key "attempt". */
json_t *attempt_to_json(const Attempt *attempt);

const Attempt *attempt_from_json(Arena *arena, const json_t *json, Error *error);
/* Call it once all problems and submissions are read: it checks their attempts, sets
 * `results->gradebook`, and tallies it unless the results are a shard. */
bool gradebook_from_json(Results *results, const json_t *json, Error *error);
