/* The inputs that a class is tried on. They follow from the problem alone. */
#pragma once

#include "selfcheck/check_state.h"

/* Gives the set-up's problem a declaration, read off the tests unless it has one. It is left
 * without if the tests support none. */
void input_list_declare(CheckState *check);
/* Fills the list, without answers: the smallest inputs that there are, random ones of modest size
 * and the small tests, but never the input of a hidden test. */
bool input_list_draw(CheckState *check, Error *error);
/* An input of the declaration as programs get it. It is not `answered`. False if it is that of a
 * hidden test, the validator refuses it, or it is guessed and unlike every test. */
bool input_list_admit(Worker *worker, const CheckState *check, Str input, FurtherInput *listed);
