/* The part of a line that a fix changes. */
#pragma once

#include "model/result.h"

/* Views into the note's two lines, without their indentation unless that is what changes. */
typedef struct {
    Str start, removed, added, rest;
} FixSpan;

/* For a note that has `before` and `after`. Names and operators are not cut in two. */
FixSpan fix_span(const Note *note);
