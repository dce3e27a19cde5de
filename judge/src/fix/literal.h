/* The text of strings and characters, as C and Python both write it. */
#pragma once

#include "fix/edit.h"

/* What a token between plain quotes stands for. No `data` if it has a prefix or a rare escape. */
Str literal_value(Arena *arena, Str token);
/* The token for a text. */
const char *literal_token(Arena *arena, Str value, char quote);
/* The length of the conversion, such as %5d or {x}, at the start of `rest`; 0 if there is none. */
size_t conversion_length(const Literal *literal, Str rest);
/* The edit that gives the literal another value. */
Edit literal_edit(Arena *arena, const Literal *literal, EditKind kind, Str value);
