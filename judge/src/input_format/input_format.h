/* A problem's `input:` declaration (docs/test-data.md), and the four jobs that it does.
 *
 * parse.c, lines.c and field.c turn the YAML into an InputFormat (declaration.h). Bounds, counts
 * and conditions are formulas (formula/). Each job is then the same walk over that declaration
 * (walk.h), with another way to choose the values: validate.c reads them from a text, generate.c
 * draws them, enumerate.c tries all in turn, and shrink.c edits those of a failing input.
 *
 * An InputFormat and a Condition never change once parsed, so threads may share them. */
#pragma once

#include "base/hash.h"
#include "base/truth.h"
#include "base/yaml.h"

typedef struct InputFormat InputFormat;

/* `node` is the value of `input:`. The result lives in `arena`, and points into `node`. */
const InputFormat *input_format_parse(Arena *arena, const Yaml *node, Error *error);
/* Of all that the declaration says, and of the way that inputs are drawn from it. */
Hash input_format_hash(const InputFormat *format);

/* An invalid input is the user's error, as `name:line:column: what was expected`. */
bool input_format_validate(const InputFormat *format, const char *name, Str input, Error *error);

/* Conditions. */

typedef struct Condition Condition;

/* On how many repetitions a condition on repeated names must hold. */
typedef enum { ON_EVERY_REPETITION, ON_ANY_REPETITION } Quantifier;

/* `node` is one expression, which may use `answer`. */
const Condition *condition_parse(Arena *arena, const InputFormat *format, const Yaml *node,
                                 Quantifier quantifier, Error *error);
bool condition_uses_answer(const Condition *condition);
/* `input` must be valid. `answer` is the reference's output, or NULL if that is not known yet: only
 * then can the truth be TRUTH_UNKNOWN. Fails on overflow or a division by zero. */
bool condition_test(const Condition *condition, Str input, const Str *answer, Truth *truth,
                    Error *error);

/* Generating. */

typedef enum {
    PICK_ANY,      /* evenly over the range */
    PICK_LEAST,    /* its low end, or as near as the requirements allow */
    PICK_GREATEST, /* its high end, likewise */
    PICK_EDGES,    /* mostly the ends, their neighbours and zero; else any order of magnitude */
} Pick;

typedef struct {
    Pick pick;
    /* Unless 0, the range is first cut to -reach..reach, or to the `reach` values nearest to that.
     * It widens by itself where the requirements leave nothing so small. */
    uint64_t reach;
} Spread;

typedef enum { SHAPE_VARIED, SHAPE_RANDOM, SHAPE_PATH, SHAPE_STAR, SHAPE_BINARY } Shape;

#define NO_CAP INT64_MAX

/* Holds each size at its greatest value up to a cap, by the field's place in the declaration. */
typedef struct {
    uint64_t fields; /* one bit for each field that counts as a size */
    int64_t most[64];
    size_t values; /* in an input that was drawn so */
} SizeCaps;

/* How to draw one input. Zero is evenly over everything. For small inputs first, raise both
 * reaches step by step; a small reach for sizes alone gives short inputs with large values. */
typedef struct {
    uint64_t seed;
    Spread sizes;         /* lengths, and values that a count or a length depends on */
    Spread values;        /* all others */
    Shape shape;          /* of trees */
    const SizeCaps *caps; /* from input_format_find_largest, or NULL */
} Draw;

/* Replaces `input` with a valid one, the same on every machine. The user's error if a bounded
 * number of tries meets no valid input, or if the input would pass the limit of size. With `caps`,
 * also if it meets none of about their size. */
bool input_format_generate(const InputFormat *format, const Draw *draw, Buf *input, Error *error);

typedef VEC(SizeCaps) Largest;

/* For a draw whose sizes are PICK_GREATEST: adds, on the heap, the shapes found that have about the
 * most values that the bounds and the requirements on sizes allow. It adds none if the input has no
 * sizes, or no valid input was met. False only on an interrupt. */
bool input_format_find_largest(const InputFormat *format, const Draw *draw, Largest *found,
                               Error *error);

/* The whole domain. It is always finite, since every value has bounds, but seldom small. */

/* The order "smallest first" of two valid inputs, as strcmp gives it: the fewest values (a string
 * counts its characters too), then the least sum of magnitudes, then value by value. */
int input_format_compare(const InputFormat *format, Str a, Str b);
/* Puts valid inputs in that order, and reads most of them only once. */
void input_format_sort(const InputFormat *format, Str *inputs, size_t count);

/* Zero-initialise it. */
typedef struct {
    bool listed;      /* false: there are too many, and `inputs` is empty */
    double magnitude; /* log10 of the number of inputs; an estimate unless `listed` */
    VEC(Str) inputs;  /* smallest first */
    Buf text;         /* what they point into */
} Domain;

/* Lists every valid input, if there are at most `most` and they fit in 256 MB. A far larger domain
 * is recognised at once. Free `domain` whatever the result. */
bool input_format_enumerate(const InputFormat *format, size_t most, Domain *domain, Error *error);
/* The same for the inputs up to the valid `input`, and a few of its size and sum after it. */
bool input_format_enumerate_up_to(const InputFormat *format, Str input, size_t most, Domain *domain,
                                  Error *error);
void domain_free(Domain *domain);
/* "175,600", "about 4,000,000,000" or "about 10^38". */
Message domain_size(Arena *arena, const Domain *domain);

/* Replaces `varied` with a valid input that differs from `input` in a few values, or in none. False
 * if this seed gives no valid one. */
bool input_format_vary(const InputFormat *format, Str input, uint64_t seed, Buf *varied);

/* Shrinking. */

typedef enum { SHRINK_PASSES, SHRINK_FAILS, SHRINK_STOP } ShrinkResult;
/* Tries one input, which is valid, new, and smaller than every one that has failed. */
typedef ShrinkResult ShrinkTest(Str input, void *context);

/* Replaces `input`, which is valid and fails, with the smallest failing one found: the last for
 * which `attempt` said SHRINK_FAILS. It ends when no simplification fails, or on SHRINK_STOP (out
 * of time, or an error that the caller keeps in `context`). False if `input` is invalid, or on an
 * interrupt. */
bool input_format_shrink(const InputFormat *format, Buf *input, ShrinkTest *attempt, void *context,
                         Error *error);
/* The same, but it only takes out cases, rows, elements and letters. That keeps most promises that
 * the declaration does not state, such as that no two rows overlap. */
bool input_format_cut(const InputFormat *format, Buf *input, ShrinkTest *attempt, void *context,
                      Error *error);
