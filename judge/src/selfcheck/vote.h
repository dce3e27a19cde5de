/* The answers to the listed inputs. */
#pragma once

#include "selfcheck/check_state.h"

/* Answers each input on which the reference ends well, or else at least five voters and at least
 * two thirds of those that tried it agree. It is the user's error if the reference fails a test. */
bool vote_on_list(CheckState *check, Error *error);
/* Gives an input its answer, unless a skipped group owns it. */
void listed_input_answer(const CheckState *check, Str answer, uint32_t agreeing,
                         FurtherInput *listed);
/* Whether the problem's comparer or checker accepts `output`. A checker that gives up does not. */
bool output_passes(Worker *worker, const CheckState *check, const Program *program, Str input,
                   Str answer, Str output);
