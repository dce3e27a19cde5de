/* Edits for the commonest mistake of form: a separator that is printed once too often. */
#pragma once

#include "fix/c/finder.h"

/* The conditions that hold in every turn of a loop but its last, and but its first. */
LoopTurns loop_turns(Finder *finder, const Lexeme *word);
/* For a statement that prints, inside a loop. Call it before anything is put inside the statement.
 */
void find_separator_edits(Finder *finder, TokenRange statement);
/* The same for a string in it that starts or ends with a separator, which gives it two texts. */
void find_two_texts(Finder *finder, const Lexeme *string, unsigned site);
