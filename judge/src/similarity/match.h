/* Which of one problem's programs are alike, found through an index of their prints. */
#pragma once

#include "similarity/fingerprints.h"

enum { MOST_MATCHES = 12 };

typedef struct {
    const struct Variant *variant;
    unsigned percent;
} Match;

/* The submissions that have exactly the same prints. However many they are, they count once, so a
 * file does not become common by being copied. */
typedef struct Variant {
    const char *user; /* the first of its students; one student's variants also count once */
    bool is_shared;   /* it has further students */
    const Fingerprints *prints;
    size_t first, count; /* its submissions, in the caller's list */

    Match matches[MOST_MATCHES]; /* the closest first; may include itself */
    size_t match_count;
} Variant;

/* Variants of one user must stand together. */
typedef VEC(Variant) Variants;

/* The prints that much of the class has. Only their hashes are set. */
Fingerprints common_prints(Variants variants);
/* Fills each variant's matches. Time grows with the number of prints, not of pairs. */
bool find_matches(Variants variants, Error *error);
