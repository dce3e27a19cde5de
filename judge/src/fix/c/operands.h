/* Edits of one token that stands for a value: a variable, a number, a character or a string. */
#pragma once

#include "fix/c/finder.h"

void find_operand_edits(Finder *finder, const Lexeme *at, ValueUse use);
