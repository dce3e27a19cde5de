/* From a platform's download and a roster to a class that is ready to judge.
 *
 *   layout/gather      opens the download; layout and label find where each hand-in starts
 *   match/overrides    applies the instructor's decisions
 *   match/owners       gives each hand-in its student, from the roster or else from the names alone
 *   programs/programs  picks each student's sources for each problem
 *   programs/stage     lays them out for the compiler
 *
 * Nothing is guessed silently: what a step cannot settle becomes a status or a doubt. */
#pragma once

#include "config/assignment.h"
#include "handins/roster/roster_file.h"
#include "model/submission.h"

typedef struct {
    const char *download; /* a folder or an archive */
    Words excluded;       /* paths that are no hand-ins, should they lie in that folder */
    const char *pattern, *overrides; /* either may be NULL */
    Roster roster;                   /* may be empty */
    const Assignment *assignment;
    const Languages *languages;
    const char *scratch; /* an empty folder, which must outlive the submissions */
} ClassRequest;

typedef VEC(Submission) Programs;

/* Takes `results` with its problems and `gradebook` with its exercises. Adds the students, and one
 * result for each attempt, missing program and stray hand-in. `programs` gets one entry for each
 * result: what to judge, or zeros. All lives in the results' arena. */
bool handins_read_class(const ClassRequest *request, Results *results, Gradebook *gradebook,
                        Programs *programs, Error *error);
