#pragma once

#include "input_format/infer/inference.h"

/* Finds how earlier values bound the column in every test. Call it for the columns in order. */
void bounds_find(Inference *inference, InputColumn *column);
