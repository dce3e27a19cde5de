#pragma once

#include "formats/notes.h"

/* Prints a line on standard output, and each note under it, with control characters made harmless.
 */
void print_with_notes(const char *line, FormatNotes notes, Lang lang);
