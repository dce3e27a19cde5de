/* Copy detection. Each source is reduced to symbols that are hard to disguise (symbols.h), and
 * short runs of those are hashed into fingerprints (fingerprints.h). Prints of the starter code,
 * and those that much of the class has, are dropped. An index of the rest finds the programs that
 * share many (match.h). docs/copying.md gives the error rates. */
#pragma once

#include "model/similarity.h"

/* Reads the problem's starter files, and adds them to `starters`. */
bool starters_load(Arena *arena, const Problem *problem, Starters *starters, Error *error);

/* Compares the text of the submissions' files, and sets `results->similarities`, which lives in
 * the results' arena with its own copy of `starters`. Pairs name submissions by index, so put those
 * in their final order first; which ones are paired does not depend on that order. Submissions with
 * the same `user` are never paired. The `earlier` programs, which must last as long as the results,
 * are paired only with submissions, and change no pair among those. Fails only when interrupted. */
bool find_similar_pairs(Results *results, Starters starters, EarlierPrograms earlier, Error *error);
