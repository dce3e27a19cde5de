#include "compare/checker_conventions.h"

#include <math.h>

enum { TESTLIB_WA = 1, TESTLIB_PE = 2, TESTLIB_DIRT = 4, TESTLIB_POINTS = 7, TESTLIB_EOF = 8 };
enum { TESTSYS_PARTIAL_BASE = 50, KATTIS_AC = 42, KATTIS_WA = 43, PERCENT = 100 };

static const CheckerVerdict accepted = {VERDICT_AC, 1, NULL}, wrong = {VERDICT_WA, 0, NULL},
                            broken = {VERDICT_JE, 0, NULL};

CheckerFiles checker_files(Convention convention) {
    if (convention == CONVENTION_KATTIS)
        return (CheckerFiles){CHECKER_FEEDBACK "score.txt", CHECKER_FEEDBACK "score_multiplier.txt",
                              CHECKER_FEEDBACK "teammessage.txt",
                              CHECKER_FEEDBACK "judgemessage.txt"};
    if (convention == CONVENTION_LEMON)
        return (CheckerFiles){.score = "score", .message = "message"};
    return (CheckerFiles){0};
}

static double full_points_or(const CheckerSpec *checker, double usual) {
    return checker->full_points > 0 ? checker->full_points : usual;
}

Words checker_arguments(Arena *arena, const CheckerSpec *checker) {
    static const char *const orders[][3] = {
        [CONVENTION_TESTLIB] = {CHECKER_INPUT, CHECKER_OUTPUT, CHECKER_ANSWER},
        [CONVENTION_HUSTOJ] = {CHECKER_INPUT, CHECKER_ANSWER, CHECKER_OUTPUT},
        [CONVENTION_KATTIS] = {CHECKER_INPUT, CHECKER_ANSWER, CHECKER_FEEDBACK},
        [CONVENTION_UPJ] = {CHECKER_INPUT, CHECKER_ANSWER, CHECKER_OUTPUT},
        [CONVENTION_LEMON] = {CHECKER_INPUT, CHECKER_OUTPUT, CHECKER_ANSWER},
    };
    Words arguments = {0};
    for (size_t i = 0; i < COUNT_OF(orders[0]); i++)
        ARENA_PUSH(arena, &arguments, orders[checker->convention][i]);
    if (checker->convention == CONVENTION_LEMON) {
        const CheckerFiles files = checker_files(CONVENTION_LEMON);
        ARENA_PUSH(arena, &arguments,
                   arena_printf(arena, "%.10g", full_points_or(checker, LEMON_FULL_POINTS)));
        ARENA_PUSH(arena, &arguments, files.score);
        ARENA_PUSH(arena, &arguments, files.message);
    }
    words_append(arena, &arguments, checker->arguments);
    return arguments;
}

/* The number that the text starts with, or NAN. */
static double leading_number(Str text) {
    if (!text.len)
        return NAN;
    text = str_slice(str_trim(text), 0, 64);
    AUTO_FREE char *copy = xstrndup(text.data, text.len);
    char *end;
    const double number = strtod(copy, &end);
    return end != copy && isfinite(number) ? number : NAN;
}

/* The slack is for a full score that was rounded when it was printed. */
static CheckerVerdict by_score(double score, double full) {
    const double share = score / full, slack = 1e-6;
    if (!(share >= 0))
        return (CheckerVerdict){VERDICT_JE, 0, N_("%p gave no score, or one below 0")};
    if (share > 1 + slack)
        return (CheckerVerdict){
            VERDICT_JE, 0,
            N_("%p gave more than a whole test is worth; state the score that it gives for a "
               "whole test, as in `full_points: 100`")};
    return share >= 1 - slack ? accepted : (CheckerVerdict){VERDICT_WA, (float)share, NULL};
}

#define POINTS "points "
#define PARTIAL "partially correct ("

/* The first line that starts as testlib's verdicts do. Debugging may come before it, and what comes
 * after it may quote the student's output. */
static Str testlib_verdict_line(Str errors) {
    static const char *const starts[] = {
        "ok ",  "wrong answer ", "wrong output format ", "unexpected eof ", "FAIL ",
        POINTS, PARTIAL};
    for (Str line; str_next(&errors, '\n', &line);)
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (str_starts(line, starts[i]))
                return line;
    return STR("");
}

static CheckerVerdict testlib_verdict(const CheckerSpec *checker, const CheckerReply *reply) {
    const Str line = testlib_verdict_line(reply->errors);
    const int status = reply->exit_status;
    /* `_pc(n)` exits with n, which may be any other verdict's status too. */
    if (str_starts(line, PARTIAL)) {
        const double score = leading_number(str_slice(line, strlen(PARTIAL), SIZE_MAX));
        if (status == 0 || status == fmod(score, 256) ||
            status == fmod(score + TESTSYS_PARTIAL_BASE, 256))
            return by_score(score, full_points_or(checker, PERCENT));
    }
    /* Some versions of testlib exit with 0 after `quitp`. */
    if (str_starts(line, POINTS) && (status == TESTLIB_POINTS || status == 0)) {
        const double score = leading_number(str_slice(line, strlen(POINTS), SIZE_MAX));
        if (status == TESTLIB_POINTS || !isnan(score))
            return by_score(score, full_points_or(checker, 1));
    }
    switch (status) {
    case 0:
        return accepted;
    case TESTLIB_WA:
    case TESTLIB_EOF:
        return wrong;
    case TESTLIB_PE:
    case TESTLIB_DIRT:
        return (CheckerVerdict){VERDICT_PE, 0, NULL};
    case TESTLIB_POINTS:
        return by_score(leading_number(reply->errors), full_points_or(checker, 1));
    default:
        return broken;
    }
}

/* Without `full_points` a score has no scale, and Kattis too ignores it in a pass-fail problem. */
static CheckerVerdict kattis_verdict(const CheckerSpec *checker, const CheckerReply *reply) {
    if (reply->exit_status != KATTIS_AC)
        return reply->exit_status == KATTIS_WA ? wrong : broken;
    if (reply->multiplier.data)
        return by_score(leading_number(reply->multiplier), 1);
    return reply->score.data && checker->full_points > 0
               ? by_score(leading_number(reply->score), checker->full_points)
               : accepted;
}

CheckerVerdict checker_verdict(const CheckerSpec *checker, const CheckerReply *reply) {
    const int status = reply->exit_status;
    switch (checker->convention) {
    case CONVENTION_TESTLIB:
        return testlib_verdict(checker, reply);
    case CONVENTION_HUSTOJ:
        return status == 0 ? accepted : wrong;
    case CONVENTION_KATTIS:
        return kattis_verdict(checker, reply);
    case CONVENTION_UPJ:
        return status <= PERCENT ? by_score(status, PERCENT) : broken;
    case CONVENTION_LEMON:
        return status == 0 ? by_score(leading_number(reply->score),
                                      full_points_or(checker, LEMON_FULL_POINTS))
                           : broken;
    }
    return broken;
}
