/* Exact arithmetic: 128-bit integers, and fractions of them. Nothing here wraps or rounds unseen.
 */
#pragma once

#include "base/bytes.h"
#include "base/rng.h"

typedef __int128 Wide;

/* Both ends count. Empty if `least` is above `most`. */
typedef struct {
    Wide least, most;
} Span;

/* In lowest terms, with a positive `bottom`. */
typedef struct {
    Wide top, bottom;
} Fraction;

/* No value of an input is larger, counted in its last place, so their sums cannot overflow. */
#define MOST_MAGNITUDE ((Wide)1000000000000000 * 1000000000000000)

static inline Fraction whole(Wide value) {
    return (Fraction){value, 1};
}

static inline Wide wide_abs(Wide value) {
    return value < 0 ? -value : value;
}

static inline bool span_has(Span span, Wide value) {
    return value >= span.least && value <= span.most;
}

static inline Span span_meet(Span a, Span b) {
    return (Span){MAX(a.least, b.least), MIN(a.most, b.most)};
}

#define NO_SPAN ((Span){1, 0})

/* The least span that has `value` too. */
static inline Span span_with(Span span, Wide value) {
    return span.least > span.most ? (Span){value, value}
                                  : (Span){MIN(span.least, value), MAX(span.most, value)};
}

static inline Wide span_clamp(Span span, Wide value) {
    return MAX(span.least, MIN(span.most, value));
}

/* Evenly from a span that is not empty. */
Wide span_draw(Span span, Rng *rng);
/* Puts an array in random order. */
#define SHUFFLE(items, count, rng)                                                                 \
    for (size_t left_ = (count); left_ > 1; left_--) {                                             \
        const size_t picked_ = rng_below(rng, left_);                                              \
        const __typeof__(*(items)) last_ = (items)[left_ - 1];                                     \
        (items)[left_ - 1] = (items)[picked_];                                                     \
        (items)[picked_] = last_;                                                                  \
    }

/* For qsort and bsearch. */
int compare_wides(const void *a, const void *b);
/* The greatest one; never negative. */
Wide common_divisor(Wide a, Wide b);
/* `exponent` is at most 38. */
Wide power_of_ten(unsigned exponent);

/* Gives NULL, or the id of what went wrong, which takes the text of the formula. */
typedef const char *Arithmetic(Fraction a, Fraction b, Fraction *result);

Arithmetic number_add, number_subtract, number_multiply, number_divide, number_floor_divide,
    number_modulo, number_power, number_gcd, number_min, number_max;

/* As strcmp gives it. */
int number_compare(Fraction a, Fraction b);
Wide number_floor(Fraction number);
Wide number_ceiling(Fraction number);

/* A decimal as an integer that counts its last place: 1.50 is 150 with 2 places. */
typedef struct {
    Wide units;
    unsigned places;
} Decimal;

/* Digits, with at most a minus sign and one inner point. False if it is not so, or too long. */
bool decimal_parse(Str text, Decimal *decimal);
/* The same as an input must have it: with no needless zero in front, and no integer `-0`. */
bool decimal_parse_plain(Str text, Decimal *decimal);
Fraction decimal_value(Decimal decimal);
void decimal_write(Buf *out, Wide units, unsigned places);
