/* Fingerprints: hashes of short runs of symbols, thinned by winnowing (Schleimer, Wilkerson and
 * Aiken, 2003). */
#pragma once

#include "model/similarity.h"

typedef struct {
    uint64_t hash;
    unsigned at; /* the place of its first symbol in its file */
    LineSpan lines;
} Fingerprint;

/* On the heap, in the order of their hashes. A hash stands once, with its first place. */
typedef VEC(Fingerprint) Fingerprints;

Fingerprints fingerprints_of(const Result *result);
/* Equal for programs that differ only in names, layout, comments, types, wording or the order of
 * their functions. */
uint64_t shape_of(const Result *result);
/* Every print that the problem's starter code can leave in a submission. */
Fingerprints fingerprints_of_starters(Starters starters, const char *problem);

void fingerprints_remove(Fingerprints *prints, Fingerprints unwanted);
size_t fingerprints_shared(Fingerprints a, Fingerprints b);
/* Sets the pair's passages: where the shared prints stand, in the order of the first side. */
void fingerprints_align(Arena *arena, Fingerprints a, Fingerprints b, SimilarPair *pair);
