/* How an imported problem compares tokens: by its settings, or else by a small checker. */
#pragma once

#include "formats/import_problem.h"

typedef struct {
    Tolerance tolerance;
    bool ignore_case, exact_blanks;
} ImportComparison;

/* Appends the source, in C, of a checker in HUSTOJ's convention that compares so. */
void comparison_add_source(Buf *out, ImportComparison comparison);
/* Makes that the checker. The flags of Kattis's default validator, as its arguments, change it. */
void import_set_token_checker(ImportProblem *incoming, ImportComparison comparison);
/* Compares tokens, by the problem's settings where they can, else by that checker. Add the tests
 * first: case matters only if an answer has a letter. */
void import_set_comparison(ImportProblem *incoming, ImportComparison comparison);
