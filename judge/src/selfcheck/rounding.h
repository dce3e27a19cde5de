/* Two right programs can print different last digits, by adding in another order or in `float`. */
#pragma once

#include "base/bytes.h"

/* Whether the texts are the same but for numbers with equally many decimals, which are one in the
 * last place apart, or as near as a `float` can tell. */
bool differ_only_in_rounding(Str a, Str b);
