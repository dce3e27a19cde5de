#pragma once

#include "base/mem.h"

/* Prints a line on standard output, and each note under it, with control characters made harmless.
 */
void print_with_notes(const char *line, Words notes);
