#include "diagnose/output_match.h"

/* Takes the next run of bytes that are not whitespace off `rest`. */
static bool next_word(Str *rest, Str *word) {
    size_t start = 0;
    while (start < rest->len && is_space(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->len && !is_space(rest->data[end]))
        end++;
    *word = str_slice(*rest, start, end - start);
    *rest = str_slice(*rest, end, SIZE_MAX);
    return word->len;
}

/* Takes the words of `start` off `text`; false if it does not begin with them. */
static bool take_words(Str *text, Str start) {
    for (Str wanted, word; next_word(&start, &wanted);)
        if (!next_word(text, &word) || !str_equal(word, wanted))
            return false;
    return true;
}

bool same_words(Str a, Str b) {
    return take_words(&a, b) && !str_trim(a).len;
}

bool repeats_after(Str text, Str start) {
    Str next, word;
    if (!take_words(&text, start) || !next_word(&text, &next))
        return false;
    while (next_word(&start, &word))
        if (str_equal(word, next))
            return true;
    return false;
}

typedef struct {
    uint64_t bits; /* two's complement */
    bool negative;
} Integer;

static bool parse_integer(Str word, Integer *integer) {
    *integer = (Integer){.negative = str_starts(word, "-")};
    for (size_t i = integer->negative; i < word.len; i++)
        if (!is_digit(word.data[i]) || __builtin_mul_overflow(integer->bits, 10, &integer->bits) ||
            __builtin_add_overflow(integer->bits, word.data[i] - '0', &integer->bits))
            return false;
    if (integer->negative)
        integer->bits = -integer->bits;
    return word.len > integer->negative;
}

static bool fits_int(Integer integer) {
    return integer.negative ? -integer.bits <= 1U << 31 : integer.bits <= INT32_MAX;
}

/* Signed, unsigned, or signed and then printed as an unsigned 64-bit number. */
static bool came_from_32_bits(Integer integer) {
    return -integer.bits <= 1U << 31 || integer.bits <= UINT32_MAX;
}

static Wrap wrap_of(Str printed, Str expected) {
    Integer got, wanted;
    if (!parse_integer(printed, &got) || !parse_integer(expected, &wanted) ||
        got.bits == wanted.bits || (uint32_t)got.bits != (uint32_t)wanted.bits)
        return WRAP_NONE;
    if (came_from_32_bits(got))
        return fits_int(wanted) ? WRAP_NONE : WRAP_NARROW;
    return came_from_32_bits(wanted) ? WRAP_WIDE : WRAP_NONE;
}

/* Without a last word that may have been cut in two. */
static Str whole_words(Excerpt excerpt) {
    Str text = excerpt.text;
    while (!excerpt_is_whole(excerpt) && text.len && !is_space(text.data[text.len - 1]))
        text.len--;
    return text;
}

Wrap wrap_between(Excerpt output, Excerpt answer, Str *printed, Str *expected) {
    Str outputs = whole_words(output), answers = whole_words(answer);
    Wrap first = WRAP_NONE;
    for (Str got, wanted;;) {
        const bool has_got = next_word(&outputs, &got), has_wanted = next_word(&answers, &wanted);
        if (!has_got || !has_wanted)
            return has_got == has_wanted || !excerpt_is_whole(has_got ? answer : output)
                       ? first
                       : WRAP_NONE;
        if (str_equal(got, wanted))
            continue;
        const Wrap wrap = wrap_of(got, wanted);
        if (!wrap || (first && wrap != first))
            return WRAP_NONE;
        if (!first) {
            *printed = got;
            *expected = wanted;
        }
        first = wrap;
    }
}
