#pragma once

#include "input_format/infer/inference.h"

/* Settles a column that is no number: any string over the characters seen, or one of the words
 * seen. Fails if its text follows a pattern that neither reading would keep. Its bounds must be
 * known. */
bool strings_describe(Inference *inference, InputColumn *column, Error *error);
/* Narrows such a column to the words seen. False if they are too many to list. */
bool strings_list_words(Inference *inference, InputColumn *column);
