#pragma once

#include "input_format/infer/inference.h"

/* Finds the values within its bounds that the column never takes, alone or beside its neighbours.
 * Its bounds must be known. */
void gaps_find(Inference *inference, InputColumn *column);
