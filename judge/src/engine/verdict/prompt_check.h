/* Judges an output once more, without the prompts of the program that printed it. */
#pragma once

#include "engine/verdict/output_check.h"

/* Call it after output_check_run. Under `prompts: ignore` the check gets the better result. Else
 * that stays, and `*only_prompts` tells whether it would have passed. `program` and
 * `only_prompts` may be NULL. */
bool prompt_check(OutputCheck *check, const Program *program, uint64_t output_bytes,
                  bool *only_prompts, Error *error);
