#pragma once

#include "input_format/infer/inference.h"

/* Finds the words that always differ from a neighbour, and those that always are one of an earlier
 * series, as names are. Fails if a declaration cannot say the latter. */
bool word_links_find(Inference *inference, Error *error);
