#pragma once

#include "input_format/infer/inference.h"

/* Finds what holds along each series of the column: order, distinctness, ends and sums. Its type
 * and bounds must be known, and all about the columns before it. */
void series_facts_find(Inference *inference, InputColumn *column);
/* Whether no series has the same values twice in `width` columns of a line, from `first` on. */
bool columns_are_distinct(const Inference *inference, const InputColumn *first, size_t width);
