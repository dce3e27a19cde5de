/* Edits of types and sizes. No build can choose those when it runs, so each needs its own, and is
 * offered only where the evidence points to it. */
#pragma once

#include "diagnose/diagnosis.h"
#include "fix/edit.h"

typedef struct {
    VEC(Splice) splices; /* in the main source */
    EditKind kind;
    bool evident; /* it widens one declaration, and the output is the answer cut to 32 bits */
} DeclarationEdit;

typedef VEC(DeclarationEdit) DeclarationEdits;

/* The likeliest first. They live in the diagnosis's arena. */
DeclarationEdits declaration_edits(Diagnosis *diagnosis);
