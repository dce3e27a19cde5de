#include "engine/verdict/checker_probe.h"

#include <math.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/interrupt.h"

#define NONSENSE "qzx?! jwv#k\n"

static float checker_credit(Worker *worker, const BuiltChecker *checker, const TestCase *test,
                            int output) {
    AUTO(arena_free) Arena arena = {0};
    Error ignored;
    CheckerResult checked;
    return output >= 0 && checker_judge(worker, checker, test, output, &arena, &checked, &ignored)
               ? checked.decision.credit
               : 0;
}

static bool accepts(Worker *worker, const BuiltChecker *checker, const BuiltChecker *interactor,
                    const TestCase *test, Str said) {
    AUTO(arena_free) Arena arena = {0};
    Error ignored;
    CheckerResult checked;
    AUTO_CLOSE int output = interactor->spec ? -1 : fd_in_memory(said, &ignored);
    if (interactor->spec && (!interactor_judge_text(worker, interactor, test, said, &output, &arena,
                                                    &checked, &ignored) ||
                             checked.decision.verdict != VERDICT_AC))
        return false;
    return !checker->spec || checker_credit(worker, checker, test, output) >= 1;
}

/* One test may well have no wrong answer, so a single refusal on any test is enough. */
static bool check_refuses(Worker *worker, const BuiltChecker *checker,
                          const BuiltChecker *interactor, const TestCase *tests, size_t count,
                          Error *error) {
    const CheckerSpec *spec = checker->spec ?: interactor->spec;
    if (!spec || spec->accepts_anything || (interactor->spec && interactor->spec->accepts_anything))
        return true;
    for (size_t i = 0; i < count; i++)
        if (!accepts(worker, checker, interactor, &tests[i], STR(NONSENSE)) ||
            !accepts(worker, checker, interactor, &tests[i], STR("")))
            return true;
    AUTO(arena_free) Arena arena = {0};
    const Message who = message_new(
        &arena, checker->spec ? N_("the checker %s") : N_("the interactor %s"), spec->source);
    return fail_user(
        error,
        "%p accepts both empty output and nonsense, so any program would pass. It may be "
        "written for another `convention`:\n"
        "  testlib  input, output, expected; exit status 0 accepts (the default)\n"
        "  hustoj   input, expected, output; exit status 0 accepts\n"
        "  upj      input, expected, output; the exit status is a percentage\n"
        "  lemon    input, output, expected, full points, score file, message file\n"
        "  kattis   input, expected, feedback folder; exit status 42 accepts\n"
        "If any output is meant to pass, add `accepts_anything: true` beside its `source`",
        &who);
}

/* Many Lemon checkers have the test's points written into them. Such a one gives the expected
 * output the same score whatever it is told, and would give right programs a part of each test. */
static bool check_lemon_scale(Worker *worker, const BuiltChecker *checker, const TestCase *test,
                              Error *error) {
    if (checker->spec->convention != CONVENTION_LEMON || checker->spec->full_points > 0 ||
        test->settings.full_points > 0)
        return true;
    AUTO_CLOSE int answer = data_open(test->answer, error);
    const double score = LEMON_FULL_POINTS * (double)checker_credit(worker, checker, test, answer);
    if (score <= 0 || score >= LEMON_FULL_POINTS)
        return true;
    TestCase doubled = *test;
    doubled.settings.full_points = 2 * LEMON_FULL_POINTS;
    const double again =
        doubled.settings.full_points * checker_credit(worker, checker, &doubled, answer);
    return fabs(again - score) > 1e-3 ||
           fail_user(
               error,
               "the checker %s gives the expected output %.4g points, whatever it is told that the "
               "test is worth; "
               "add `full_points`, the score that it gives for a whole test, beside its `source`",
               checker->spec->source, score);
}

static bool may_expect_checker(const BuiltChecker *interactor) {
    return interactor->spec && interactor->decides && !interactor->spec->ignore_output &&
           !interactor->spec->accepts_anything &&
           interactor->spec->convention == CONVENTION_TESTLIB;
}

bool check_interactor_decided(const BuiltChecker *interactor, int output, Error *error) {
    struct stat status;
    return !may_expect_checker(interactor) || fstat(output, &status) != 0 || !status.st_size ||
           fail_user(error,
                     "the interactor %s writes an output file for a checker, and the problem has "
                     "none; add the `checker` or, if that file is only a log, `ignore_output: "
                     "true` beside the interactor's `source`",
                     interactor->spec->source);
}

/* One that only passes numbers on is found here, before anybody is judged. */
static bool check_decides(Worker *worker, const BuiltChecker *interactor, const TestCase *test,
                          Error *error) {
    enum { NUMBERS = 10000 };
    if (!may_expect_checker(interactor))
        return true;
    AUTO(buf_free) Buf said = {0};
    for (size_t i = 0; i < NUMBERS; i++)
        buf_puts(&said, "1\n");
    AUTO(arena_free) Arena arena = {0};
    Error ignored;
    CheckerResult checked;
    AUTO_CLOSE int output = -1;
    return !interactor_judge_text(worker, interactor, test, buf_str(&said), &output, &arena,
                                  &checked, &ignored) ||
           checked.decision.verdict != VERDICT_AC ||
           check_interactor_decided(interactor, output, error);
}

bool probe_checkers(Worker *worker, const BuiltChecker *checker, const BuiltChecker *interactor,
                    const TestCase *tests, size_t count, Error *error) {
    return check_refuses(worker, checker, interactor, tests, count, error) &&
           check_decides(worker, interactor, &tests[0], error) &&
           (interactor->spec || check_lemon_scale(worker, checker, &tests[0], error)) &&
           keep_going(error);
}
