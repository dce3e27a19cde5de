/* The value of "similarities" in results.json. */
#pragma once

#include <jansson.h>

#include "model/similarity.h"

/* A new reference. `results->similarities` must be set. */
json_t *similarities_to_json(const Results *results);
/* Sets `results->similarities`. Call it once the submissions are read: a pair that names one that
 * is not there is the user's error. */
bool similarities_from_json(Results *results, const json_t *json, Error *error);
/* The part of that which holds the earlier programs; an empty array if there are none. */
json_t *earlier_programs_to_json(const Results *results);
