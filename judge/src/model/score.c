#include "model/score.h"

#include <math.h>

bool rules_stop_at(const Rules *rules, Verdict verdict) {
    if (rules->after_failure == AFTER_FAILURE_STOP)
        return verdict_is_failure(verdict) && verdict != VERDICT_PE;
    return rules->after_failure == AFTER_FAILURE_UNTIL_TLE && verdict == VERDICT_TLE;
}

static size_t tests_that_count(const ProblemRecord *problem, const TestResult *tests) {
    for (size_t i = 0; i < problem->tests.count; i++)
        if (rules_stop_at(&problem->rules, tests[i].verdict))
            return i + 1;
    return problem->tests.count;
}

size_t deciding_test(const ProblemRecord *problem, const TestResult *tests) {
    const bool highest_wins = problem->rules.after_failure == AFTER_FAILURE_UNTIL_TLE;
    const size_t count = tests_that_count(problem, tests);
    size_t deciding = NO_TEST;
    for (size_t i = 0; i < count; i++) {
        if (!verdict_is_failure(tests[i].verdict))
            continue;
        const Verdict so_far = deciding == NO_TEST ? VERDICT_AC : tests[deciding].verdict;
        if (tests[i].verdict > so_far && (highest_wins || so_far <= VERDICT_PE))
            deciding = i;
    }
    return deciding;
}

void score_groups(const ProblemRecord *problem, const TestResult *tests, GroupScore *groups) {
    AUTO_FREE double *least_credit = xcalloc(problem->groups.count, sizeof *least_credit);
    for (size_t g = 0; g < problem->groups.count; g++) {
        groups[g] = (GroupScore){.passed = true};
        least_credit[g] = 1;
    }
    for (size_t i = 0; i < problem->tests.count; i++) {
        const TestRecord *test = &problem->tests.items[i];
        const double credit = tests ? tests[i].credit : 0;
        groups[test->group].possible += test->weight;
        groups[test->group].earned += test->weight * credit;
        groups[test->group].passed &= tests && tests[i].verdict == VERDICT_AC;
        least_credit[test->group] = MIN(least_credit[test->group], credit);
    }
    for (size_t g = 0; g < problem->groups.count; g++) {
        const Group *group = &problem->groups.items[g];
        GroupScore *score = &groups[g];
        double share = score->possible > 0 ? score->earned / score->possible : 0;
        if (group->all_or_nothing)
            share = least_credit[g];
        for (size_t k = 0; k < group->needs.count; k++) {
            if (!groups[group->needs.items[k]].passed) {
                share = 0;
                score->passed = false;
            }
        }
        if (group->points >= 0 && score->possible > 0)
            score->possible = group->points;
        score->earned = score->possible * share;
    }
}

static double partial_score(const Result *result) {
    const size_t count = result->problem->groups.count;
    AUTO_FREE GroupScore *groups = xcalloc(count, sizeof *groups);
    score_groups(result->problem, result->tests, groups);
    double earned = 0, possible = 0;
    for (size_t g = 0; g < count; g++) {
        earned += groups[g].earned;
        possible += groups[g].possible;
    }
    return possible > 0 ? round(10000 * earned / possible) / 100 : 0;
}

static Message tests_evidence(Result *result) {
    if (!result->tests)
        return MSG("no test was run");
    const size_t count = tests_that_count(result->problem, result->tests);
    size_t passed = 0;
    for (size_t i = 0; i < count; i++)
        passed += result->tests[i].verdict == VERDICT_AC;
    Arena *arena = &result->arena;
    return message_new(arena, "tests passed: %zu of %zu counted", passed, count);
}

void result_score_tests(Result *result, double earned) {
    result->score = (Score){0};
    ARENA_PUSH(&result->arena, &result->score,
               (ScorePart){"tests", earned, 100, tests_evidence(result)});
}

void result_conclude(Result *result) {
    const ProblemRecord *problem = result->problem;
    const TestResult *tests = result->tests;
    result->deciding = deciding_test(problem, tests);
    result->verdict = result->deciding == NO_TEST ? VERDICT_AC : tests[result->deciding].verdict;
    result->time_ms = 0;
    result->memory_kb = 0;
    const size_t count = tests_that_count(problem, tests);
    for (size_t i = 0; i < count; i++) {
        result->time_ms = MAX(result->time_ms, tests[i].time_ms);
        result->memory_kb = MAX(result->memory_kb, tests[i].memory_kb);
    }
    if (result->verdict == VERDICT_AC)
        result_score_tests(result, 100);
    else
        result_score_tests(result,
                           problem->rules.scoring == SCORE_PARTIAL ? partial_score(result) : 0);
}
