#include "report/html/tests.h"

#include "model/score.h"
#include "report/html/excerpt.h"
#include "report/html/failures.h"
#include "report/missed_wording.h"

void put_example_blocks(const Html *html, const Counterexample *example, bool with_output) {
    html_put(html, "<div class=blocks>");
    if (example->command)
        put_whole_text(html, N_("Command"), str_of(example->command));
    if (example->input.len || !example->command)
        put_whole_text(html, N_("Input"), example->input);
    put_whole_text(html, N_("Expected"), example->expected);
    if (with_output)
        put_whole_text(html, N_("Output"), example->output);
    if (example->drawing.len)
        put_excerpt(html,
                    &(ExcerptBlock){N_("Drawing"), {.text = example->drawing}, .unnumbered = true});
    html_put(html, "</div>");
}

static void put_remark(const Html *html, Message remark) {
    if (!remark.packed)
        return;
    html_put(html, "<p class=aside>");
    html_prose(html, message_text(html->arena, remark, html->lang));
}

void put_example_origin(const Html *html, const Counterexample *example, bool with_assumption) {
    put_remark(html, basis_remark(example));
    if (with_assumption)
        put_remark(html, example->assumed);
}

void put_counterexample(const Html *html, const Result *result, const Counterexample *example,
                        Viewer viewer) {
    if (example == result->counterexample)
        html_put(html, "<h3>%s</h3><p>%s<p>", TR(html, "Accepted, but wrong on this input"),
                 TR(html, "It is not one of the tests, so the score stays as it is."));
    else
        html_put(html, "<h3>%s</h3><p>", TR(html, "Smallest failing input"));
    put_verdict_and_cause(html, example->verdict, example->cause, example->detail);
    put_example_blocks(html, example, true);
    put_example_origin(html, example, may_see_all(result->problem, viewer));
    if (example->assumed.packed && viewer == FOR_STUDENT)
        put_remark(html, MSG("This input was made to look like the tests. If the statement forbids "
                             "it, pay it no heed."));
}

static void put_group(const Html *html, const Result *result, size_t index, GroupScore score,
                      bool has_points) {
    const Group *group = &result->problem->groups.items[index];
    const GroupSummary tally = tally_group(result, index);
    if (!tally.tests)
        return;
    const Verdict verdict = tally.passed == tally.tests ? VERDICT_AC
                            : tally.failed == NO_TEST   ? VERDICT_NONE
                                                        : result->tests[tally.failed].verdict;
    html_put(html, "<tr><td><code>%s</code>", group->name);
    if (group->hidden)
        html_tag(html, N_("hidden"));
    if (verdict == VERDICT_NONE)
        html_put(html, "<td class=aside>%s", TR(html, "not run"));
    else
        html_put(html, "<td class=%s>%s", verdict_code(verdict), verdict_name(verdict, html->lang));
    html_put(html, "<td>%zu/%zu", tally.passed, tally.tests);
    if (has_points)
        html_put(html, "<td>%g/%g", score.earned, score.possible);
    html_put(html, "<td class=prose>");
    if (verdict_is_failure(verdict))
        html_prose(html, bilingual_in(group->hint, html->lang));
    else if (verdict == VERDICT_AC && !score.passed)
        html_tr(html, "A group that it needs failed.");
}

static void put_groups(const Html *html, const Result *result) {
    const ProblemRecord *problem = result->problem;
    AUTO_FREE GroupScore *scores = xcalloc(problem->groups.count, sizeof *scores);
    score_groups(problem, result->tests, scores);
    const bool has_points = problem->rules.scoring == SCORE_PARTIAL;
    html_put(html, "<div class=scroll><table class=groups><thead><tr><th>%s<th>%s<th>%s",
             TR(html, "Group"), TR(html, "Result"), TR(html, "Passed"));
    if (has_points)
        html_put(html, "<th>%s", TR(html, "Points"));
    html_put(html, "<th>%s<tbody>", TR(html, "Hint"));
    for (size_t g = 0; g < problem->groups.count; g++)
        put_group(html, result, g, scores[g], has_points);
    html_put(html, "</table></div>");
}

static void put_test(const Html *html, const TestRecord *record, const TestResult *test) {
    html_put(html, "<tr><td>%s", record->name);
    if (test->verdict == VERDICT_NONE) {
        html_put(html, "<td class=aside colspan=3>%s", TR(html, "not run"));
        return;
    }
    html_put(html, "<td class=%s>%s", verdict_code(test->verdict), verdict_code(test->verdict));
    if (test->credit > 0 && test->credit < 1)
        html_put(html, " %g%%", (double)test->credit * 100);
    html_put(html, "<td>%u", test->time_ms);
    if (test->borderline)
        html_tag(html, N_("near the limit"));
    html_put(html, "<td>%zu", (size_t)test->memory_kb);
}

void put_test_tables(const Html *html, const Result *result, Viewer viewer) {
    static const char *const titles[] = {N_("Test"), N_("Result"), N_("Time (ms)"),
                                         N_("Memory (KB)")};
    const ProblemRecord *problem = result->problem;
    html_put(html, "<h3>%s</h3>", TR(html, NC_("results", "Tests")));
    put_groups(html, result);
    html_put(html, "<details><summary>%s</summary><table class=tests>", TR(html, "Test by test"));
    html_headings(html, titles, COUNT_OF(titles));
    for (size_t t = 0; t < problem->tests.count; t++)
        if (may_see_test(problem, t, viewer))
            put_test(html, &problem->tests.items[t], &result->tests[t]);
    html_put(html, "</table></details>");
}
