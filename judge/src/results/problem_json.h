/* One item of "problems" in results.json. */
#pragma once

#include "results/json.h"

/* A new reference. Statements appear by their hashes. */
json_t *problem_to_json(const ProblemRecord *problem, Lang lang);
/* The record lives in `arena`. Its statements come from the results folder `folder`. */
const ProblemRecord *problem_from_json(const json_t *json, const char *folder, Arena *arena,
                                       Error *error);
