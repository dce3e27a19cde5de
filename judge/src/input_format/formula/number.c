#include "input_format/formula/number.h"

#include <endian.h>

#include "base/translate.h"

enum { MOST_DIGITS = 38, DIGITS_IN_64_BITS = 19 };

typedef unsigned __int128 Unsigned;

static const char overflows[] = N_("`%s` overflows 127 bits");
static const char by_zero[] = N_("`%s` divides by zero");

Wide span_draw(Span span, Rng *rng) {
    const Unsigned width = (Unsigned)(span.most - span.least);
    if (width <= UINT64_MAX)
        return span.least + rng_below(rng, (uint64_t)width + 1);
    const Unsigned high = rng_next(rng);
    return span.least + (Wide)((high << 64 | rng_next(rng)) % (width + 1));
}

int compare_wides(const void *a, const void *b) {
    return ORDER(*(const Wide *)a, *(const Wide *)b);
}

Wide power_of_ten(unsigned exponent) {
    Wide power = 1;
    while (exponent--)
        power *= 10;
    return power;
}

/* The most negative integer counts as an overflow, so that every number can be negated. */
static bool negatable(Wide value) {
    return (Unsigned)value != (Unsigned)1 << 127;
}

static bool times(Wide a, Wide b, Wide *product) {
    return !__builtin_mul_overflow(a, b, product) && negatable(*product);
}

Wide common_divisor(Wide a, Wide b) {
    while (b) {
        const Wide rest = a % b;
        a = b;
        b = rest;
    }
    return wide_abs(a);
}

static Fraction reduced(Wide top, Wide bottom) {
    if (bottom == 1)
        return whole(top);
    const Wide divisor = common_divisor(top, bottom);
    return (Fraction){top / divisor, bottom / divisor};
}

const char *number_add(Fraction a, Fraction b, Fraction *result) {
    Wide left, right, top, bottom;
    if (!times(a.top, b.bottom, &left) || !times(b.top, a.bottom, &right) ||
        !times(a.bottom, b.bottom, &bottom) || __builtin_add_overflow(left, right, &top) ||
        !negatable(top))
        return overflows;
    *result = reduced(top, bottom);
    return NULL;
}

const char *number_subtract(Fraction a, Fraction b, Fraction *result) {
    return number_add(a, (Fraction){-b.top, b.bottom}, result);
}

const char *number_multiply(Fraction a, Fraction b, Fraction *result) {
    Wide top, bottom;
    if (!times(a.top, b.top, &top) || !times(a.bottom, b.bottom, &bottom))
        return overflows;
    *result = reduced(top, bottom);
    return NULL;
}

const char *number_divide(Fraction a, Fraction b, Fraction *result) {
    if (!b.top)
        return by_zero;
    return number_multiply(a, (Fraction){b.top < 0 ? -b.bottom : b.bottom, wide_abs(b.top)},
                           result);
}

const char *number_floor_divide(Fraction a, Fraction b, Fraction *result) {
    const char *fault = number_divide(a, b, result);
    if (!fault)
        *result = whole(number_floor(*result));
    return fault;
}

const char *number_modulo(Fraction a, Fraction b, Fraction *result) {
    Fraction taken;
    const char *fault = number_floor_divide(a, b, &taken);
    fault = fault ? fault : number_multiply(taken, b, &taken);
    return fault ? fault : number_subtract(a, taken, result);
}

const char *number_power(Fraction a, Fraction b, Fraction *result) {
    if (b.bottom != 1)
        return N_("`%s` has an exponent that is not whole");
    const char *fault = b.top < 0 ? number_divide(whole(1), a, &a) : NULL;
    *result = whole(1);
    for (Wide left = wide_abs(b.top); left && !fault; left /= 2) {
        if (left % 2)
            fault = number_multiply(*result, a, result);
        if (left > 1 && !fault)
            fault = number_multiply(a, a, &a);
    }
    return fault;
}

const char *number_gcd(Fraction a, Fraction b, Fraction *result) {
    *result = whole(common_divisor(a.top, b.top));
    return a.bottom == 1 && b.bottom == 1 ? NULL : N_("`%s` takes the gcd of a fraction");
}

const char *number_min(Fraction a, Fraction b, Fraction *result) {
    *result = number_compare(a, b) <= 0 ? a : b;
    return NULL;
}

const char *number_max(Fraction a, Fraction b, Fraction *result) {
    *result = number_compare(a, b) >= 0 ? a : b;
    return NULL;
}

/* From 0 to `bottom` - 1. */
static Wide fraction_of(Fraction number) {
    const Wide rest = number.top % number.bottom;
    return rest < 0 ? rest + number.bottom : rest;
}

/* By continued fractions, since cross-multiplying could overflow. */
int number_compare(Fraction a, Fraction b) {
    if (a.bottom == b.bottom)
        return ORDER(a.top, b.top);
    const Wide a_floor = number_floor(a), b_floor = number_floor(b);
    if (a_floor != b_floor)
        return a_floor > b_floor ? 1 : -1;
    const Wide a_rest = fraction_of(a), b_rest = fraction_of(b);
    if (!a_rest || !b_rest)
        return (a_rest > 0) - (b_rest > 0);
    return number_compare((Fraction){b.bottom, b_rest}, (Fraction){a.bottom, a_rest});
}

Wide number_floor(Fraction number) {
    if (number.bottom == 1)
        return number.top;
    return number.top / number.bottom - (number.top % number.bottom < 0);
}

Wide number_ceiling(Fraction number) {
    return -number_floor((Fraction){-number.top, number.bottom});
}

bool decimal_parse(Str text, Decimal *decimal) {
    const size_t first = text.len && text.data[0] == '-';
    size_t point = 0, digits = 0;
    uint64_t low = 0;
    Wide units = 0;
    for (size_t i = first; i < text.len; i++) {
        const unsigned digit = (unsigned)(text.data[i] - '0');
        if (digit > 9 && text.data[i] == '.' && !point && i > first && i + 1 < text.len)
            point = i;
        else if (digit > 9 || ++digits > MOST_DIGITS)
            return false;
        else if (digits <= DIGITS_IN_64_BITS)
            low = low * 10 + digit;
        else
            units = (digits == DIGITS_IN_64_BITS + 1 ? low : units) * 10 + digit;
    }
    units = digits <= DIGITS_IN_64_BITS ? low : units;
    *decimal = (Decimal){first ? -units : units, point ? (unsigned)(text.len - point - 1) : 0};
    return digits > 0;
}

bool decimal_parse_plain(Str text, Decimal *decimal) {
    if (!decimal_parse(text, decimal))
        return false;
    const size_t sign = text.data[0] == '-';
    return !(text.data[sign] == '0' && text.len > sign + 1 && text.data[sign + 1] != '.') &&
           !(sign && !decimal->units && !decimal->places);
}

Fraction decimal_value(Decimal decimal) {
    return reduced(decimal.units, power_of_ten(decimal.places));
}

enum { CHUNK_DIGITS = 8, CHUNK = 100000000 };

/* The digits of a number below CHUNK, one a byte, the first lowest. Halves, quarters and eighths
 * are each split off side by side, by multiplying with the inverse of 100 and of 10. */
static inline uint64_t digits_of(uint64_t value) {
    const uint64_t fours = value / 10000 | value % 10000 << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

static inline char *put_chunk(char *at, uint64_t digits, unsigned skipped) {
    const uint64_t text = htole64((digits | 0x3030303030303030) >> 8 * skipped);
    memcpy(at, &text, sizeof text);
    return at + CHUNK_DIGITS - skipped;
}

/* Gives the end of the digits, and may write a chunk's length past it. */
static char *put_digits(char *at, Unsigned value) {
    uint32_t later[MOST_DIGITS / CHUNK_DIGITS];
    size_t count = 0;
    for (; value > UINT64_MAX; value /= CHUNK)
        later[count++] = (uint32_t)(value % CHUNK);
    /* Dividing 64 bits is several times as fast. */
    uint64_t rest = (uint64_t)value;
    for (; rest >= CHUNK; rest /= CHUNK)
        later[count++] = (uint32_t)(rest % CHUNK);
    const uint64_t first = digits_of(rest);
    at = put_chunk(at, first, (unsigned)__builtin_ctzll(first | UINT64_C(1) << 56) / 8);
    while (count)
        at = put_chunk(at, digits_of(later[--count]), 0);
    return at;
}

void decimal_write(Buf *out, Wide units, unsigned places) {
    char *const start = buf_reserve(out, (size_t)2 * MOST_DIGITS);
    char *const first = start + (units < 0);
    *start = '-';
    size_t length = (size_t)(put_digits(first, (Unsigned)wide_abs(units)) - first);
    if (length <= places) {
        const size_t zeros = places + 1 - length;
        memmove(first + zeros, first, length);
        memset(first, '0', zeros);
        length += zeros;
    }
    if (places) {
        memmove(first + length - places + 1, first + length - places, places);
        first[length++ - places] = '.';
    }
    buf_commit(out, (size_t)(first - start) + length);
}
