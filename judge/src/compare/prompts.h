/* Sets a program's prompts and labels aside, for `prompts: ignore`.
 *
 * Only phrases of the program's own source go. Which of them go does not depend on what would make
 * this output right, so no output stands for two answers. Whatever could be an answer stays: a
 * number, a word or a sign that some answer has, and words such as "not". A phrase that asks for
 * input goes whole, as in "Enter 3 numbers:". docs/assignments.md states the rules for users. */
#pragma once

#include "base/hash.h"
#include "compare/wording.h"

/* What the answers of a problem are made of. */
typedef struct AnswerWords AnswerWords;

/* `reference` is the reference's wording, and may be empty. The result lives in `arena`. */
const AnswerWords *answer_words_new(Arena *arena, const Str *answers, size_t count,
                                    Wording reference);
Hash answer_words_hash(const AnswerWords *words);

/* Appends the answer without the prompts that the reference prints in every test. */
void answer_without_prompts(const AnswerWords *words, Str answer, Buf *out);

/* A mode is a set of these flags. An output is right if it is so in any mode. */
enum {
    /* "The text is: " goes, though some answer has a "the". Otherwise "Total cost: 5" leaves
     * "cost: 5" if that is how answers go. */
    STRIP_WHOLE_LABELS = 1,
    STRIP_NUMBERED_PROMPTS = 2, /* "Enter number 3:" goes, with its computed number */
    STRIP_MODES = 4,
};

/* Appends what is left of `output`. `words` may be NULL; those of
 * `answer` count in any case. */
void output_without_prompts(const AnswerWords *words, Str answer, Wording wording, unsigned mode,
                            Str output, Buf *out);
