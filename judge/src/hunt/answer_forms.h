/* The forms that the answers of a problem's tests have. On a forbidden input a reference often
 * prints something of another form: nothing, -1, nan, or the number that it uses for infinity. */
#pragma once

#include "model/problem.h"

typedef struct {
    unsigned tests;   /* whose answers were read */
    unsigned forms;   /* a bit for each form that one of them has */
    double magnitude; /* of the greatest number */
} AnswerForms;

AnswerForms answer_forms_of(Suite suite);
/* Whether the tests are many, and the answer has a form that none of theirs has. */
bool answer_has_new_form(const AnswerForms *known, Str answer);
