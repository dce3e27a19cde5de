/* The inputs of a problem's tests, cut into lines and words. */
#pragma once

#include "base/bytes.h"

/* A place in TestText's `text`. */
typedef struct {
    uint32_t at, len;
} TextRange;

typedef struct {
    TextRange extent; /* without its line end */
    uint32_t first_word, width;
    uint32_t alike; /* how many lines of its test, from this one on, have its width */
} TextLine;

/* Blank lines at its end are left out. */
typedef struct {
    size_t first_line, end_line;
    Str input;
} TextTest;

typedef struct {
    Buf text;
    VEC(TextRange) words;
    VEC(TextLine) lines;
    VEC(TextTest) tests; /* shortest first, and no two alike */
} TestText;

/* The inputs must be under 4 GB together, and outlive the result. */
TestText test_text_of(const Str *inputs, size_t count);
void test_text_free(TestText *text);

static inline Str extent_text(const TestText *text, TextRange extent) {
    return (Str){text->text.data + extent.at, extent.len};
}

/* `position` must be below the line's width. */
static inline TextRange word_extent(const TestText *text, const TextLine *line, size_t position) {
    return text->words.items[line->first_word + position];
}

static inline Str word_text(const TestText *text, const TextLine *line, size_t position) {
    return extent_text(text, word_extent(text, line, position));
}
