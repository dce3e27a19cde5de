/* How an output differs from its answer. Only a window around the first difference is looked at. */
#pragma once

#include "base/bytes.h"

/* From 0 for equal texts to 1 for texts with nothing in common. White space counts for less. */
double text_distance(Str output, Str answer);

/* Views into the output and the answer; one of them may be empty. */
typedef struct {
    Str removed, added;
} Hunk;

typedef VEC(Hunk) Hunks;

/* The changes of whole words and single marks that make the output the answer, in order. */
Hunks text_hunks(Arena *arena, Str output, Str answer);
/* Takes a run of letters, a run of digits, or one other byte off `rest`. */
Str take_word(Str *rest);
