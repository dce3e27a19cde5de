/* A confirmed fix as notes: one for each line that it changes. */
#pragma once

#include "diagnose/diagnosis.h"
#include "fix/edit.h"

typedef struct {
    Str text;         /* the changed source, line for line */
    Str base;         /* what the variant's edits point into */
    EditKind widened; /* the edit that made `base` of the student's source, if they differ */
    SourceVariant variant;
} Fix;

/* Appends them to the result's notes. */
void fix_add_notes(Diagnosis *diagnosis, const Fix *fix);
