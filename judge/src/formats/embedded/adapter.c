/* HUSTOJ calls a checker with input, expected and output, and an interactor with input and output,
 * and takes exit status 0 as accepted. This calls the program above as it was written to be. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef ADAPTER_KATTIS
#define ADAPTER_KATTIS 0
#define ADAPTER_ACCEPTS 0
#define ADAPTER_FULL_POINTS 0
#define ADAPTER_INTERACTIVE 0
#define ADAPTER_ARGUMENTS output, expected
int adapted_main(int argc, char **argv);
#endif

/* The C library declares it only outside the strict standards. */
#if !defined __cplusplus && defined __STRICT_ANSI__
int on_exit(void (*function)(int, void *), void *argument);
#endif

#define ADAPTER_SCORE_FILE "adapter_score"

/* A checker in Lemon's convention leaves its score in a file. */
static int adapter_has_full_points(void) {
    char score[64] = "";
    FILE *file = fopen(ADAPTER_SCORE_FILE, "r");
    if (!file)
        return 0;
    const int full = fgets(score, sizeof score, file) && strtod(score, NULL) >= ADAPTER_FULL_POINTS;
    fclose(file);
    return full;
}

static void adapter_exit(int status, void *unused) {
    (void)unused;
    fflush(NULL);
    _exit(ADAPTER_FULL_POINTS > 0 ? !adapter_has_full_points() : status != ADAPTER_ACCEPTS);
}

/* An interactor is not told of NAME.out, which lies beside NAME.in. */
static const char *adapter_expected(const char *input) {
    static char path[4096];
    snprintf(path, sizeof path, "%.*sout", (int)strlen(input) - 2, input);
    return access(path, R_OK) == 0 ? path : "/dev/null";
}

int main(int argc, char **argv) {
    if (argc < 3)
        abort();
    const char *output = ADAPTER_INTERACTIVE ? argv[2] : argv[3];
    const char *expected = !ADAPTER_INTERACTIVE ? argv[2]
                           : argc > 3           ? argv[3]
                                                : adapter_expected(argv[1]);
    const char *arguments[] = {argv[0], argv[1], ADAPTER_ARGUMENTS, NULL};
    if (ADAPTER_KATTIS && !ADAPTER_INTERACTIVE && !freopen(output, "rb", stdin))
        abort();
    FILE *earlier_score = ADAPTER_FULL_POINTS > 0 ? fopen(ADAPTER_SCORE_FILE, "w") : NULL;
    if (earlier_score)
        fclose(earlier_score);
    if (ADAPTER_ACCEPTS != 0 || ADAPTER_FULL_POINTS > 0)
        on_exit(adapter_exit, NULL);
    const int count = (int)(sizeof arguments / sizeof *arguments) - 1;
    return ((int (*)(int, char **))adapted_main)(count, (char **)arguments);
}
