/* A checker that compares an output with the expected one, token by token.
 * Arguments: input, expected, output. Exit status 0 accepts. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef IGNORE_CASE
#define ABSOLUTE_ERROR 0
#define RELATIVE_ERROR 0
#define NEAR_INTEGERS 0
#define IGNORE_CASE 0
#define EXACT_BLANKS 0
#endif

typedef struct {
    FILE *file;
    char *text;
    size_t length, room;
} Reader;

/* Reads a run of blanks, or of other bytes. It may be empty. */
static void read_run(Reader *reader, int blanks) {
    for (reader->length = 0;; reader->length++) {
        const int byte = getc(reader->file);
        if (reader->length == reader->room) {
            reader->room = 2 * reader->room + 64;
            char *text = (char *)realloc(reader->text, reader->room);
            if (!text)
                abort();
            reader->text = text;
        }
        if (byte == EOF || !isspace(byte) == blanks) {
            ungetc(byte, reader->file);
            reader->text[reader->length] = '\0';
            return;
        }
        reader->text[reader->length] = (char)(IGNORE_CASE ? tolower(byte) : byte);
    }
}

static int equal(const Reader *a, const Reader *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static long double magnitude(long double value) {
    return value < 0 ? -value : value;
}

/* Only decimal notation counts, so `nan` and `inf` match only themselves. */
static int is_number(const Reader *token, long double *value) {
    char *end;
    *value = strtold(token->text, &end);
    return token->length && end == token->text + token->length &&
           strspn(token->text, "0123456789+-.eE") == token->length && *value * 0 == 0;
}

/* The digits of an integer, from the first that is not 0; NULL for any other token. */
static const char *integer_digits(const Reader *token) {
    const char *digits = token->text + (token->text[0] == '+' || token->text[0] == '-');
    return digits[strspn(digits, "0123456789")] ? NULL : digits + strspn(digits, "0");
}

static int near_enough(const Reader *expected, const Reader *output) {
    long double wanted, given;
    if (ABSOLUTE_ERROR + RELATIVE_ERROR == 0 || !is_number(expected, &wanted) ||
        !is_number(output, &given))
        return 0;
    const char *a = integer_digits(expected), *b = integer_digits(output);
    if (a && b && !NEAR_INTEGERS)
        return strcmp(a, b) == 0 && (wanted < 0) == (given < 0);
    /* A difference of exactly the bound must pass, though decimals are rounded when read. */
    const long double error = magnitude(given - wanted) * (1 - 1e-9L);
    return error <= ABSOLUTE_ERROR || error <= RELATIVE_ERROR * magnitude(wanted);
}

static int same_tokens(Reader *expected, Reader *output) {
    do {
        read_run(expected, 1);
        read_run(output, 1);
        if (EXACT_BLANKS && !equal(expected, output))
            return 0;
        read_run(expected, 0);
        read_run(output, 0);
        if (!equal(expected, output) && !near_enough(expected, output))
            return 0;
    } while (expected->length);
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 4)
        abort();
    Reader expected = {fopen(argv[2], "rb"), NULL, 0, 0};
    Reader output = {fopen(argv[3], "rb"), NULL, 0, 0};
    if (!expected.file || !output.file)
        abort();
    const int same = same_tokens(&expected, &output);
    free(expected.text);
    free(output.text);
    return !same;
}
