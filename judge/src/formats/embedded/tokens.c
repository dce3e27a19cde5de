/* A checker that compares an output with the expected one, token by token.
 * Arguments: input, expected, output. Exit status 0 accepts. Further arguments are the flags of
 * Kattis's default validator, such as `float_tolerance 1e-6`. */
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
    double absolute_error, relative_error;
    int ignore_case, exact_blanks;
} TokenRules;

typedef struct {
    FILE *file;
    char *text;
    size_t length, room;
} TokenFile;

/* Reads a run of blanks, or of other bytes. It may be empty. */
static void read_run(const TokenRules *rules, TokenFile *reader, int blanks) {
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
        reader->text[reader->length] = (char)(rules->ignore_case ? tolower(byte) : byte);
    }
}

static int equal(const TokenFile *a, const TokenFile *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static long double magnitude(long double value) {
    return value < 0 ? -value : value;
}

/* Only decimal notation counts, so `nan` and `inf` match only themselves. */
static int is_number(const TokenFile *token, long double *value) {
    char *end;
    *value = strtold(token->text, &end);
    return token->length && end == token->text + token->length &&
           strspn(token->text, "0123456789+-.eE") == token->length && *value * 0 == 0;
}

/* The digits of an integer, from the first that is not 0; NULL for any other token. */
static const char *integer_digits(const TokenFile *token) {
    const char *digits = token->text + (token->text[0] == '+' || token->text[0] == '-');
    return digits[strspn(digits, "0123456789")] ? NULL : digits + strspn(digits, "0");
}

static int near_enough(const TokenRules *rules, const TokenFile *expected,
                       const TokenFile *output) {
    long double wanted, given;
    if (rules->absolute_error + rules->relative_error == 0 || !is_number(expected, &wanted) ||
        !is_number(output, &given))
        return 0;
    const char *a = integer_digits(expected), *b = integer_digits(output);
    if (a && b && !NEAR_INTEGERS)
        return strcmp(a, b) == 0 && (wanted < 0) == (given < 0);
    /* A difference of exactly the bound must pass, though decimals are rounded when read. */
    const long double error = magnitude(given - wanted) * (1 - 1e-9L);
    return error <= rules->absolute_error || error <= rules->relative_error * magnitude(wanted);
}

static int same_tokens(const TokenRules *rules, TokenFile *expected, TokenFile *output) {
    do {
        read_run(rules, expected, 1);
        read_run(rules, output, 1);
        if (rules->exact_blanks && !equal(expected, output))
            return 0;
        read_run(rules, expected, 0);
        read_run(rules, output, 0);
        if (!equal(expected, output) && !near_enough(rules, expected, output))
            return 0;
    } while (expected->length);
    return 1;
}

static TokenRules read_rules(int argc, char **argv) {
    TokenRules rules = {ABSOLUTE_ERROR, RELATIVE_ERROR, IGNORE_CASE, EXACT_BLANKS};
    for (int i = 4; i < argc; i++) {
        const char *flag = argv[i];
        if (strcmp(flag, "case_sensitive") == 0)
            rules.ignore_case = 0;
        if (strcmp(flag, "space_change_sensitive") == 0)
            rules.exact_blanks = 1;
        if (strncmp(flag, "float_", strlen("float_")) != 0 || ++i == argc)
            continue;
        if (strcmp(flag, "float_relative_tolerance") != 0)
            rules.absolute_error = strtod(argv[i], NULL);
        if (strcmp(flag, "float_absolute_tolerance") != 0)
            rules.relative_error = strtod(argv[i], NULL);
    }
    return rules;
}

int main(int argc, char **argv) {
    if (argc < 4)
        abort();
    TokenFile expected = {fopen(argv[2], "rb"), NULL, 0, 0};
    TokenFile output = {fopen(argv[3], "rb"), NULL, 0, 0};
    if (!expected.file || !output.file)
        abort();
    const TokenRules rules = read_rules(argc, argv);
    const int same = same_tokens(&rules, &expected, &output);
    free(expected.text);
    free(output.text);
    return !same;
}
