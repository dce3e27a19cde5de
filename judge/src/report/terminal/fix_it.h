/* A fix as a compiler shows one: the line, a mark under what changes, and the new line. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

/* For a note that has `before` and `after`. */
void print_fix_it(const Terminal *term, const Note *note);
