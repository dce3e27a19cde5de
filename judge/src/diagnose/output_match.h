/* How an output relates to the expected one, token by token. */
#pragma once

#include "model/result.h"

bool same_words(Str a, Str b);
/* Whether `text` starts with all the words of `start`, and goes on with one of them again. */
bool repeats_after(Str text, Str start);

static inline bool excerpt_is_whole(Excerpt excerpt) {
    return excerpt.text.len == excerpt.total_bytes;
}

typedef enum {
    WRAP_NONE,
    WRAP_NARROW, /* the output is the answer cut down to 32 bits */
    WRAP_WIDE,   /* the answer is the output cut down to 32 bits */
} Wrap;

/* Not WRAP_NONE only if all words that differ do so in that one way. Gives the first such pair. */
Wrap wrap_between(Excerpt output, Excerpt answer, Str *printed, Str *expected);
