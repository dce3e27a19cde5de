/* Tests as data folders name them. */
#pragma once

#include "formats/import_problem.h"
#include "formats/package.h"

/* Whether the top of the package holds an input; and one with its answer. */
bool has_inputs(Package package);
bool has_pairs(Package package);
/* An input's name without its `.in` or `.txt`. */
const char *test_name_of(Arena *arena, const char *input);
/* Takes the inputs at the top of the package, in natural order, each with its answer if it has one:
 * `1.in` with `1.out` or `1.ans`, `input1.txt` with `output1.txt`, `a.in1` with `a.ou1`. */
ImportTests take_pairs(Arena *arena, Package package);
/* Adds tests as HUSTOJ reads their names: `sample` is the sample, `big[30]` weighs 30, and where
 * there are weights, names that agree up to a dot form an all-or-nothing group. `samples` are
 * further ones, and come first. */
void add_hustoj_tests(ImportProblem *incoming, ImportTests samples, ImportTests tests);
