/* File names made from strangers' text. */
#pragma once

#include "base/bytes.h"

/* Valid UTF-8 in its composed form, where macOS and LaTeX give accents apart. On the heap. */
char *composed_text(Str text);

/* Keeps letters of any script, digits, `_` and inner dots; every other run becomes one `-`. The
 * result is short, is valid UTF-8, and starts with neither `.` nor `-`. If nothing is left, it is
 * `fallback`. */
const char *safe_name(Arena *arena, Str text, const char *fallback);

/* The names given out so far, compared without regard to case. Zero-initialise it. */
typedef struct {
    Arena arena;
    void *tree;
} Names;

/* `stem` and `extension` joined, with `-2`, `-3` and so on between them if that was given before.
 * The result lives as long as `names`. */
const char *names_claim(Names *names, const char *stem, const char *extension);
bool names_have(const Names *names, const char *name);
void names_free(Names *names);
