/* Which characters stand where in the strings of a column. */
#pragma once

#include "input_format/infer/inference.h"

/* Finds the character that frames each grid. The column's bounds must be known. */
void border_find(Inference *inference, InputColumn *column);
/* Finds the character that each series starts or ends with, and the earlier value that says how
 * many letters of the alphabet are in use. The column's `chars` must be known. */
void letter_places_find(Inference *inference, InputColumn *column);
