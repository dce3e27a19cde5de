/* The first difference between an output and its answer, if it is one of form and not of value. */
#pragma once

#include "diagnose/diagnosis.h"

typedef struct {
    const NoteText *wording; /* NULL: there is no such difference */
    size_t byte;             /* of the output: the first that is wrong, or else its last */
    const char *words[2];
    const char *literal; /* unless NULL, it is one of form only if the line that prints has this */
} FormDifference;

/* `whole`: neither text is cut short, so that an early end means something. */
FormDifference form_difference(Diagnosis *diagnosis, Str output, Str answer, bool whole);
