/* The edits of a Python source. It needs no schema, as each variant is compiled from its text.
 * Its sites are its lines. */
#pragma once

#include "fix/edit.h"

void find_python_edits(EditSpace *space);
