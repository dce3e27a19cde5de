#pragma once

#include "input_format/infer/inference.h"

/* Finds the words that always differ from a neighbour, and the words and numbers that always are
 * one of an earlier series, as names are, or never are. Fails if a declaration cannot say it. */
bool links_find(Inference *inference, Error *error);
