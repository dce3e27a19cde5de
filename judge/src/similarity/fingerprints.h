/* Fingerprints: hashes of short runs of symbols, thinned by winnowing (Schleimer, Wilkerson and
 * Aiken, 2003). */
#pragma once

#include "model/similarity.h"

typedef struct {
    uint64_t hash;
    unsigned at; /* the place of its first symbol in its file */
    LineSpan lines;
} Print;

/* On the heap, in the order of their hashes. A hash stands once, with its first place. */
typedef VEC(Print) Prints;

Prints prints_of(const Result *result);
/* Every print that the problem's starter code can leave in a submission. */
Prints prints_of_starters(Starters starters, const char *problem);

void prints_remove(Prints *prints, Prints unwanted);
size_t prints_shared(Prints a, Prints b);
/* Sets the pair's passages: where the shared prints stand, in the order of the first side. */
void prints_align(Arena *arena, Prints a, Prints b, SimilarPair *pair);
