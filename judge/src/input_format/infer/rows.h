/* What holds between the repetitions of a repeat. */
#pragma once

#include "input_format/infer/inference.h"

/* Finds the repeats whose lines are the edges of a tree or a graph. */
void rows_find_graphs(Inference *inference);
/* Finds those in which the first values of a line never recur together, as with points. All about
 * the columns must be known. */
void rows_find_distinct(Inference *inference);
