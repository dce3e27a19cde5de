/* Edits of an expression: its operators, brackets, casts and arguments, and then its operands. */
#pragma once

#include "fix/c/finder.h"

/* `whole` has the statement, condition or initialiser that the expression is. Edits that may change
 * a type or the order of operators are compiled there. */
void find_expression_edits(Finder *finder, Choice *whole, ValueUse use);
