/* The conventions by which checkers and interactors are called and answer. */
#pragma once

#include "model/problem.h"
#include "model/verdict.h"

/* Names inside the folder that a checker runs in. */
#define CHECKER_INPUT "input"
#define CHECKER_ANSWER "answer"
#define CHECKER_OUTPUT "output"
#define CHECKER_FEEDBACK "feedback/"

/* Which of a checker's files hold what, by its convention; NULL where it has no such file. */
typedef struct {
    const char *score;         /* out of its full points */
    const char *multiplier;    /* a share of the test */
    const char *message;       /* for the student */
    const char *staff_message; /* if there is one, what it prints is for staff too */
} CheckerFiles;

CheckerFiles checker_files(Convention convention);
Words checker_arguments(Arena *arena, const CheckerSpec *checker);

/* What a checker left. A file that it did not write has no `data`. */
typedef struct {
    int exit_status;
    Str errors; /* standard error */
    Str score, multiplier;
} CheckerReply;

typedef struct {
    Verdict verdict; /* AC, PE or WA; JE if the checker itself failed */
    float credit;
    /* On JE, the id of a sentence about its score, with `%p` for the checker. NULL if its exit
     * status is at fault. */
    const char *fault;
} CheckerVerdict;

CheckerVerdict checker_verdict(const CheckerSpec *checker, const CheckerReply *reply);

/* What a Lemon checker is told that a test is worth, unless the problem says otherwise. */
enum { LEMON_FULL_POINTS = 100 };
