/* An interactor in the testlib convention: its first argument is the test, and its standard
 * streams lead to the submission. The exit status is the verdict, and standard error says why. */
#include <stdio.h>
#include <stdlib.h>

enum { ACCEPTED = 0, WRONG = 1, INTERACTOR_FAILED = 3, MOST_GUESSES = 30 };

static int say(int verdict, const char *why) {
    fprintf(stderr, "%s\n", why);
    return verdict;
}

static int play(long long n, long long secret) {
    printf("%lld\n", n);
    for (int used = 0; used < MOST_GUESSES; used++) {
        char word[32], *end;
        if (scanf("%31s", word) != 1)
            return say(WRONG, "the program ended before it found the number");
        const long long guess = strtoll(word, &end, 10);
        if (*end || guess < 1 || guess > n)
            return say(WRONG, "a guess must be an integer from 1 to n");
        puts(guess < secret ? "higher" : guess > secret ? "lower" : "correct");
        if (guess == secret)
            return ACCEPTED;
    }
    return say(WRONG, "30 guesses did not find the number");
}

int main(int argc, char **argv) {
    FILE *test = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!test)
        return say(INTERACTOR_FAILED, "cannot read the test");
    long long n, secret;
    const int values = fscanf(test, "%lld %lld", &n, &secret);
    fclose(test);
    setvbuf(stdout, NULL, _IOLBF, 0);
    return values == 2 ? play(n, secret) : say(INTERACTOR_FAILED, "the test lacks a number");
}
