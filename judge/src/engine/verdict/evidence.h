/* What is kept of a failed test. */
#pragma once

#include "compare/compare.h"
#include "model/result.h"

/* Fills the excerpts of both texts and, after a failed `comparison` (else NULL), the line. */
void evidence_quote(Arena *arena, Text answer, Text output, const Comparison *comparison,
                    Evidence *evidence);
