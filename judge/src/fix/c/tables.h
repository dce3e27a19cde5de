/* Edits of the numbers in an initialiser such as `int dx[] = {1, -2}`, where no hook can stand. */
#pragma once

#include "fix/c/finder.h"

/* For a declarator whose variable is in scope. Gives the statements that carry out its edits; they
 * must run before the table is used. */
const char *find_table_edits(Finder *finder, TokenRange type, TokenRange part);
