/* Edits of literals and formats, read off the difference between an output and its answer. */
#pragma once

#include "fix/cases.h"
#include "fix/edit.h"

typedef struct {
    const EditSpace *space;
    const SourceVariant *variant; /* that printed it; the edits build on its literals */
    Str output;
    const FixCase *failed;
    const FixCases *cases; /* all of them, which tell fixed text from computed values */
} WrongOutput;

/* The edits live in the space's arena. None copies a value that the program should compute. */
Edits output_edits(const WrongOutput *wrong);
