/* A program's fixed wording: the text of its string literals, between their conversions. */
#pragma once

#include "source/lexer.h"

/* One line of a literal, or the part of it between two conversions. */
typedef struct {
    Str text;        /* trimmed, and never empty */
    size_t blanks;   /* how many follow it in the literal */
    bool asks;       /* the source reads input next */
    bool ends_words; /* it ends a literal that has words */
    /* If its statement prints just before a read: how many of the statement's phrases there are
     * from this one on. Else 0. */
    size_t until_read;
    bool value_ends; /* that statement ends in a value, after its last phrase */
} Phrase;

/* Whether a prompt with a computed value in it may start here. */
static inline bool phrase_may_open_numbered(const Phrase *phrase) {
    return phrase->until_read + phrase->value_ends > 1;
}

typedef VEC(Phrase) Wording;

/* Appends the phrases of one source file. They live in `arena`. */
void wording_add(Arena *arena, Wording *wording, Str source, Syntax syntax);
