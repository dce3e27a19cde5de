#include "compare/checker.h"

enum { TESTLIB_WA = 1, TESTLIB_PE = 2, TESTLIB_DIRT = 4, TESTLIB_POINTS = 7, TESTLIB_EOF = 8 };
enum { KATTIS_AC = 42, KATTIS_WA = 43 };

Words checker_arguments(Arena *arena, const Arbiter *arbiter) {
    static const char *const orders[][3] = {
        [CONVENTION_TESTLIB] = {CHECKER_INPUT, CHECKER_OUTPUT, CHECKER_ANSWER},
        [CONVENTION_HUSTOJ] = {CHECKER_INPUT, CHECKER_ANSWER, CHECKER_OUTPUT},
        [CONVENTION_KATTIS] = {CHECKER_INPUT, CHECKER_ANSWER, CHECKER_FEEDBACK},
    };
    Words arguments = {0};
    for (size_t i = 0; i < COUNT_OF(orders[0]); i++)
        ARENA_PUSH(arena, &arguments, orders[arbiter->convention][i]);
    words_append(arena, &arguments, arbiter->arguments);
    return arguments;
}

/* `points 0.5 ...`: a share of the test up to 1, and a percentage above that. */
static Ruling partial_ruling(Str said) {
    said = str_trim(said);
    const Str number = str_slice(said, str_starts(said, "points") ? strlen("points") : 0, 64);
    AUTO_FREE char *text = xstrndup(number.data, number.len);
    char *end;
    const double points = strtod(text, &end);
    if (end == text || !(points >= 0 && points <= 100))
        return (Ruling){VERDICT_JE, 0};
    const float credit = (float)(points > 1 ? points / 100 : points);
    return (Ruling){credit >= 1 ? VERDICT_AC : VERDICT_WA, credit};
}

Ruling checker_ruling(Convention convention, int exit_status, Str said) {
    const Ruling accepted = {VERDICT_AC, 1}, wrong = {VERDICT_WA, 0}, broken = {VERDICT_JE, 0};
    if (convention == CONVENTION_HUSTOJ)
        return exit_status == 0 ? accepted : wrong;
    if (convention == CONVENTION_KATTIS)
        return exit_status == KATTIS_AC ? accepted : exit_status == KATTIS_WA ? wrong : broken;
    switch (exit_status) {
    case 0:
        return accepted;
    case TESTLIB_WA:
    case TESTLIB_EOF:
        return wrong;
    case TESTLIB_PE:
    case TESTLIB_DIRT:
        return (Ruling){VERDICT_PE, 0};
    case TESTLIB_POINTS:
        return partial_ruling(said);
    default:
        return broken;
    }
}
