/* What the programs of one problem share while they are checked. */
#pragma once

#include "engine/batch.h"
#include "hunt/guess_trial.h"

typedef struct {
    Str input, answer;
    bool essential; /* tried even by a program that needs a process for each input */
    bool shareable; /* it tells nothing of hidden tests */
    bool answered;  /* else nobody is judged on it */
    bool least;     /* every smaller input is in the list too */
    /* One bit for each voter that gives the answer. It is not part of the list's key. */
    uint32_t agreeing;
} FurtherInput;

typedef struct {
    const Job *job; /* NULL for the reference */
    Hash key;       /* of its Program */
} Voter;

typedef struct {
    Arena arena;
    const LoadedProblem *loaded;
    /* Its problem has the declaration in use. Only what needs no reference is filled in, and
     * `reference` if there is one. */
    HuntSetup setup;
    GuessTrial trial;
    bool omits_newline; /* inputs lack their last newline, as all the tests do */
    VEC(Voter) voters;
    VEC(FurtherInput) list; /* smallest first */
    /* Of the hidden tests' inputs, by their words. */
    VEC(Hash) hidden;
    /* If a declaration was read off hidden tests too: the one of the others, or else NULL. */
    const InputFormat *visible_format;
    Hash rules_key; /* of all that decides a verdict, but for the program and the input */
} CheckState;

static inline bool has_majority_basis(const CheckState *check) {
    return !check->setup.problem.reference;
}

/* Whether more than the output decides a verdict, so that only a whole test can give one. */
static inline bool needs_whole_tests(const Problem *problem) {
    return problem->interactor.source || problem->has_commands;
}
