/* Words for a command that the user may paste into a shell. */
#pragma once

#include "base/bytes.h"

/* Appends the word, in quotes if it needs them. */
void add_shell_word(Buf *out, const char *word);
