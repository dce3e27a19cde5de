/* Text as a row of words, so that names compare whatever their case, accents, width and separators.
 * A word is a run of letters, a run of digits, or one Chinese character. */
#pragma once

#include "base/index.h"

#define DIGITS "0123456789"

typedef enum { WORD_LETTERS, WORD_DIGITS, WORD_HAN } WordKind;

/* What parts a word from the one before it. */
typedef enum { GAP_NONE, GAP_SPACE, GAP_MARK } WordGap;

typedef struct {
    Str text; /* folded */
    WordKind kind;
    WordGap gap;       /* GAP_MARK for the first */
    size_t start, end; /* in the original text */
} Word;

typedef VEC(Word) WordRow;

WordRow words_of(Arena *arena, Str text);
/* Appends word `index` to a key that holds the words before it, from any one on. */
void key_add_word(Buf *key, WordRow row, size_t index);
/* The key of all the words of `text`: `Ann-Marie 2` and `annmarie2` have the same. */
const char *key_of(Arena *arena, const char *text);

/* `text` in lower case, and otherwise as it is written. */
const char *caseless(Arena *arena, const char *text);
/* Its words in lower case with their accents, and one space between those that stand apart. */
const char *spelling_of(Arena *arena, const char *text);
/* Whether two names have a word in common, or two Chinese characters. Sites and people choose which
 * parts of a name to show, so that is all that two spellings of one may share. */
bool shares_a_word(Arena *arena, const char *name, const char *other);

/* Words `first` to `last` of a row, and the entries of an index that they are the key of. */
typedef struct {
    size_t first, last;
    Index entries;
} Mention;

typedef VEC(Mention) Mentions;

/* The stretches of `row` that are keys of `index`, but for those inside a longer one. */
Mentions index_mentions(Arena *arena, Index index, WordRow row);
