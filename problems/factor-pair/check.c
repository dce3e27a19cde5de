/* A checker in the testlib convention: `check INPUT OUTPUT EXPECTED`. The exit status is the
 * verdict, and standard error says why. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACCEPTED = 0, WRONG = 1, CHECKER_FAILED = 3 };

static int say(int verdict, const char *why) {
    fprintf(stderr, "%s\n", why);
    return verdict;
}

/* 0 unless the word is all digits, and few enough of them to fit. */
static long long number(const char *word) {
    const size_t length = strlen(word);
    return length <= 18 && strspn(word, "0123456789") == length ? strtoll(word, NULL, 10) : 0;
}

static int check(FILE *input, FILE *output, FILE *expected) {
    char given[32], known[32], first[32] = "", second[32] = "", extra;
    if (fscanf(input, "%31s", given) != 1 || fscanf(expected, "%31s", known) != 1)
        return say(CHECKER_FAILED, "the test is empty");
    const int prime = strcmp(known, "prime") == 0;
    const int words = fscanf(output, "%31s %31s %c", first, second, &extra);
    if (words == 1 && strcmp(first, "prime") == 0)
        return prime ? ACCEPTED : say(WRONG, "n is not a prime");
    const long long n = number(given), a = number(first), b = number(second);
    if (words != 2 || a < 2 || b < 2)
        return say(WRONG, "expected `prime`, or two integers greater than 1");
    /* Dividing cannot overflow, as a * b could. */
    if (n % a != 0 || n / a != b)
        return say(WRONG, "the product is not n");
    return prime ? say(CHECKER_FAILED, "the expected answer is wrong") : ACCEPTED;
}

int main(int argc, char **argv) {
    if (argc < 4 || !freopen(argv[1], "r", stdin))
        return say(CHECKER_FAILED, "cannot read the input");
    FILE *output = fopen(argv[2], "r"), *expected = fopen(argv[3], "r");
    const int verdict = output && expected ? check(stdin, output, expected)
                                           : say(CHECKER_FAILED, "cannot read the answers");
    if (output)
        fclose(output);
    if (expected)
        fclose(expected);
    return verdict;
}
