/* The conventions by which checkers and interactors are called and answer. */
#pragma once

#include "model/problem.h"
#include "model/verdict.h"

/* Names inside the folder that a checker runs in. */
#define CHECKER_INPUT "input"
#define CHECKER_ANSWER "answer"
#define CHECKER_OUTPUT "output"
#define CHECKER_FEEDBACK "feedback/"
#define CHECKER_MESSAGE CHECKER_FEEDBACK "judgemessage.txt"

Words checker_arguments(Arena *arena, const Arbiter *arbiter);

typedef struct {
    Verdict verdict; /* AC, PE or WA; JE if the status says that the checker itself failed */
    float credit;
} Ruling;

/* `said` is its standard error. */
Ruling checker_ruling(Convention convention, int exit_status, Str said);
