#include "unit.h"

#include "base/rng.h"
#include "model/score.h"

enum { TESTS = 4 };

typedef struct {
    Group groups[2];
    TestRecord records[TESTS];
    ProblemRecord problem;
    TestResult tests[TESTS];
} Fixture;

/* Two groups of two tests. */
static void set_up(Fixture *fixture, const char *rules) {
    *fixture = (Fixture){.groups = {{.points = -1}, {.points = -1}}};
    for (size_t i = 0; i < TESTS; i++)
        fixture->records[i] = (TestRecord){.group = i / 2, .weight = 1};
    fixture->problem = (ProblemRecord){.rules = *rules_named(rules),
                                       .groups = {fixture->groups, 2, 2},
                                       .tests = {fixture->records, TESTS, TESTS}};
}

typedef struct {
    Verdict verdict;
    double score;
} Conclusion;

static Conclusion conclude(Fixture *fixture, const char *verdicts) {
    Result result = {.problem = &fixture->problem, .tests = fixture->tests};
    const Words codes = words_split(&result.arena, verdicts);
    for (size_t i = 0; i < TESTS; i++) {
        const Verdict verdict = verdict_parse(codes.items[i]);
        fixture->tests[i] =
            (TestResult){.verdict = verdict, .credit = verdict == VERDICT_AC ? 1.0F : 0.0F};
    }
    result_conclude(&result);
    const Conclusion conclusion = {result.verdict, result_score(&result)};
    arena_free(&result.arena);
    return conclusion;
}

TEST(each_rule_set_picks_its_verdict_and_score) {
    static const struct {
        const char *rules, *tests;
        Verdict verdict;
        double score;
    } cases[] = {
        {"shuoj", "AC AC AC AC", VERDICT_AC, 100}, {"shuoj", "AC WA RE AC", VERDICT_WA, 0},
        {"shuoj", "PE AC TLE RE", VERDICT_TLE, 0}, {"shuoj", "PE AC AC AC", VERDICT_PE, 0},
        {"hustoj", "WA RE AC WA", VERDICT_RE, 0},  {"hustoj", "WA TLE RE AC", VERDICT_TLE, 0},
        {"noip", "AC WA RE AC", VERDICT_WA, 50},   {"classroom", "TLE AC AC AC", VERDICT_TLE, 75},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fixture fixture;
        set_up(&fixture, cases[i].rules);
        const Conclusion result = conclude(&fixture, cases[i].tests);
        assert_int_equal(result.verdict, cases[i].verdict);
        assert_true(result.score == cases[i].score);
    }
}

TEST(groups_score_whole_and_by_their_needs) {
    Fixture fixture;
    set_up(&fixture, "noip");
    fixture.groups[0] = (Group){.points = 30, .all_or_nothing = true};
    fixture.groups[1].points = 70;
    assert_true(conclude(&fixture, "AC WA AC WA").score == 35);
    size_t first = 0;
    fixture.groups[1].needs.items = &first;
    fixture.groups[1].needs.count = 1;
    assert_true(conclude(&fixture, "AC WA AC AC").score == 0);
    assert_true(conclude(&fixture, "AC AC AC WA").score == 65);
}

TEST(running_past_the_stop_changes_nothing) {
    Rng rng = {3};
    for (int round = 0; round < 2000; round++) {
        Fixture fixture;
        set_up(&fixture, rules_names[rng_below(&rng, 4)]);
        TestResult stopped[TESTS] = {{0}};
        bool going = true;
        for (size_t i = 0; i < TESTS; i++) {
            fixture.tests[i].verdict =
                rng_below(&rng, 2) ? VERDICT_AC : (Verdict)(VERDICT_PE + rng_below(&rng, 6));
            if (going)
                stopped[i] = fixture.tests[i];
            going = going && !rules_stop_at(&fixture.problem.rules, fixture.tests[i].verdict);
        }
        assert_int_equal(deciding_test(&fixture.problem, fixture.tests),
                         deciding_test(&fixture.problem, stopped));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_set_picks_its_verdict_and_score),
        cmocka_unit_test(groups_score_whole_and_by_their_needs),
        cmocka_unit_test(running_past_the_stop_changes_nothing),
    };
    return cmocka_run_group_tests_name("score", tests, NULL, NULL);
}
