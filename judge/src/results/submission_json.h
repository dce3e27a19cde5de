/* One item of "submissions" in results.json. */
#pragma once

#include "results/json.h"

/* On one line. `result` is one of `results`. */
void submission_write(FILE *out, const Results *results, const Result *result, Lang lang);
/* Appends to `results`, whose problems have been read. Sources come from the results folder. */
bool submission_from_json(Results *results, const json_t *json, const char *folder, Error *error);
