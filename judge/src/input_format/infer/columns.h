#pragma once

#include "input_format/infer/inference.h"

/* Gathers the values that the layout reads, and settles which columns are numbers. */
bool columns_gather(Inference *inference, Error *error);
/* Gives each column its name, once it is known which are vertices. */
void columns_name(Inference *inference);
