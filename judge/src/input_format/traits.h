/* The traits of an input are simple things that happen in it: two intervals overlap, a step of a
 * path is no edge, a letter stands at the border. A trait that none of many tests has may well be
 * forbidden, though no declaration could say so. */
#pragma once

#include "input_format/input_format.h"

/* Those of some inputs together. Start as `(Traits){.format = ...}`. */
typedef struct {
    const InputFormat *format;
    uint64_t *outcomes; /* a set of them for each kind of trait and each two fields */
} Traits;

/* False, adding nothing, if the input is not valid. */
bool traits_add(Traits *traits, Str input);
/* Whether each trait of this input is among those added. Call traits_add at least once before. */
bool traits_cover(const Traits *traits, Str input);
void traits_free(Traits *traits);
