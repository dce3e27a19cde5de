/* Reads what a problem's answers are made of, so that prompts can be told from answers. */
#pragma once

#include "compare/prompts.h"
#include "model/problem.h"

/* From the start of each answer. The result lives in `arena`. */
const AnswerWords *answer_words_of_suite(Arena *arena, const Problem *problem, Suite suite);
