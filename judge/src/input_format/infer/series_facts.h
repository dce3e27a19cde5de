#pragma once

#include "input_format/infer/inference.h"

/* Finds what holds along each series of the column: order, distinctness, ends and sums. Its type
 * and bounds must be known, and all about the columns before it. */
void series_facts_find(Inference *inference, InputColumn *column);
/* Whether no series has a value twice. */
bool column_is_distinct(const Inference *inference, const InputColumn *column);
