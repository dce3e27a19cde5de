/* A trial of a guessed declaration as a whole. Programs that pass the tests agree on ordinary valid
 * inputs. If they often crash or differ on ordinary inputs of the guess, it lacks some promise of
 * the statement, and the inputs on which they happen to agree are no better. */
#pragma once

#include "hunt/hunt_setup.h"

typedef struct {
    TestCase test;
    bool answered;                /* by the reference */
    bool differs[MOST_WITNESSES]; /* for each witness */
} TrialInput;

typedef VEC(TrialInput) GuessTrial;

/* Runs the reference and the witnesses on a few inputs. The result lives in `arena`. It is empty
 * unless the set-up has a reference and a guess to check. */
GuessTrial guess_trial_run(Worker *worker, const HuntSetup *setup, Arena *arena);
/* Whether `accused` may be blamed for an input that is none of the tests. If there are many tests
 * and it passes them, its own failures tell against the guess too. */
bool guess_trial_upholds(Worker *worker, const GuessCheck *check, GuessTrial trial,
                         const Program *accused);
