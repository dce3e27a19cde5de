#pragma once

#include "input_format/infer/inference.h"

/* If the column is the rows of a square matrix of numbers, finds whether that is symmetric, and
 * whether its diagonal always has one value. Its bounds must be known. */
void matrix_facts_find(Inference *inference, InputColumn *column);
