#include "report/html/tests.h"

#include "model/score.h"
#include "report/missed_wording.h"

/* Failures are shown until their bytes pass this, so that the page of a large class stays small. */
static const size_t failure_budgets[] = {[FOR_INSTRUCTOR] = 3 * KIB, [FOR_STUDENT] = 24 * KIB};
enum { FAILURE_MARKUP_BYTES = 400 };

static const char *const input_title = N_("Input"), *const answer_title = N_("Expected"),
                         *const output_title = N_("Output");

/* Blanks at the end of a line are marked, as they may be all that differs. */
static void put_marking_blanks(const Html *html, Str text) {
    for (Str line; str_next(&text, '\n', &line);) {
        size_t end = line.len;
        while (end > 0 && is_space(line.data[end - 1]))
            end--;
        html_text(html, str_slice(line, 0, end));
        if (end < line.len) {
            html_put(html, "<mark>");
            html_text(html, str_slice(line, end, SIZE_MAX));
            html_put(html, "</mark>");
        }
        html_put(html, "\n");
    }
}

static void put_block(const Html *html, const char *title, Excerpt excerpt) {
    html_put(html, "<figure><figcaption>%s", TR(html, title));
    if (excerpt.total_bytes > excerpt.text.len)
        html_tr(html, " (part of %s bytes)", format_count(excerpt.total_bytes).text);
    else if (!excerpt.text.len)
        html_tr(html, " (empty)");
    html_put(html, "</figcaption><pre>\n"); /* a browser drops this newline, and no other */
    put_marking_blanks(html, excerpt.text);
    html_put(html, "</pre></figure>");
}

static void put_verdict_and_cause(const Html *html, Verdict verdict, Cause cause,
                                  const char *detail) {
    html_put(html, "<b class=%s>%s</b>", verdict_code(verdict), verdict_name(verdict, html->lang));
    if (cause == CAUSE_NONE)
        return;
    AUTO(buf_free) Buf text = {0};
    cause_describe(&text, cause, detail, html->lang);
    html_put(html, " · %s", buf_str(&text).data);
}

static void put_call(const Html *html, const char *command, Excerpt input) {
    if (command)
        put_block(html, N_("Command"), (Excerpt){.text = str_of(command)});
    if (input.text.len || !command)
        put_block(html, input_title, input);
}

void put_example_blocks(const Html *html, const Counterexample *example, bool with_output) {
    html_put(html, "<div class=blocks>");
    put_call(html, example->command, (Excerpt){.text = example->input});
    put_block(html, answer_title, (Excerpt){.text = example->expected});
    if (with_output)
        put_block(html, output_title, (Excerpt){.text = example->output});
    if (example->drawing.len)
        put_block(html, N_("Drawing"), (Excerpt){.text = example->drawing});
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

static void put_failure(const Html *html, const Result *result, size_t test, bool open,
                        Viewer viewer) {
    const TestRecord *record = &result->problem->tests.items[test];
    const Evidence *evidence = result->tests[test].evidence;
    const bool of_file = evidence->cause == CAUSE_FILE_DIFFERS;
    const Excerpt answer = evidence->answer.text.len || of_file ? evidence->answer : record->answer;
    html_put(html, "<details%s><summary><code>%s</code> ", open ? " open" : "", record->name);
    put_verdict_and_cause(html, result->tests[test].verdict, evidence->cause, evidence->detail);
    if (evidence->line)
        html_tr(html, " · differs at line %zu", (size_t)evidence->line);
    html_put(html, "</summary><div class=blocks>");
    put_call(html, result_command(html->arena, result, test), record->input);
    if (answer.text.len || of_file || !cause_is_of_command(evidence->cause))
        put_block(html, of_file ? N_("Expected file") : answer_title, answer);
    put_block(html, of_file ? N_("Actual file") : output_title, evidence->output);
    if (evidence->errors.text.len)
        put_block(html, N_("Standard error"), evidence->errors);
    if (evidence->staff_message && viewer == FOR_INSTRUCTOR)
        put_block(html, N_("The checker's message for staff"),
                  (Excerpt){.text = str_of(evidence->staff_message)});
    html_put(html, "</div></details>");
}

typedef enum { DECIDING, FIRST_OF_GROUP, FURTHER, NOTHING_TO_SHOW } FailureRank;

static FailureRank *rank_failures(const Result *result, Viewer viewer) {
    const ProblemRecord *problem = result->problem;
    FailureRank *ranks = xcalloc(problem->tests.count, sizeof *ranks);
    AUTO_FREE bool *failed = xcalloc(problem->groups.count, sizeof *failed);
    for (size_t t = 0; t < problem->tests.count; t++) {
        const size_t group = problem->tests.items[t].group;
        if (!result->tests[t].evidence || !may_see_test(problem, t, viewer))
            ranks[t] = NOTHING_TO_SHOW;
        else
            ranks[t] = t == result->deciding ? DECIDING : failed[group] ? FURTHER : FIRST_OF_GROUP;
        failed[group] |= ranks[t] != NOTHING_TO_SHOW;
    }
    return ranks;
}

static size_t failure_bytes(const Result *result, size_t test) {
    const TestRecord *record = &result->problem->tests.items[test];
    const Evidence *evidence = result->tests[test].evidence;
    return FAILURE_MARKUP_BYTES + record->command.before.len + record->command.after.len +
           record->input.text.len + record->answer.text.len + evidence->output.text.len +
           evidence->errors.text.len;
}

void put_failures(const Html *html, const Result *result, Viewer viewer) {
    const size_t count = result->problem->tests.count;
    AUTO_FREE FailureRank *ranks = rank_failures(result, viewer);
    size_t spent = 0, left_out = 0, opened = NO_TEST;
    for (FailureRank rank = DECIDING; rank < NOTHING_TO_SHOW; rank++)
        for (size_t t = 0; t < count; t++)
            if (ranks[t] == rank && spent < failure_budgets[viewer]) {
                opened = spent ? opened : t;
                spent += failure_bytes(result, t);
            } else if (ranks[t] == rank) {
                ranks[t] = NOTHING_TO_SHOW;
                left_out++;
            }
    if (spent)
        html_put(html, "<h3>%s</h3>", TR(html, "Failed tests"));
    for (size_t t = 0; t < count; t++)
        if (ranks[t] != NOTHING_TO_SHOW)
            put_failure(html, result, t, t == opened, viewer);
    if (left_out)
        html_tr(html, "<p class=aside>Not shown: the data of %zu more.</p>", left_out);
}

typedef struct {
    size_t tests, passed;
    Verdict failure; /* the first */
} GroupTally;

static void put_group(const Html *html, const Group *group, GroupTally tally, GroupScore score,
                      bool has_points) {
    const Verdict verdict = tally.passed == tally.tests ? VERDICT_AC : tally.failure;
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
    AUTO_FREE GroupTally *tallies = xcalloc(problem->groups.count, sizeof *tallies);
    score_groups(problem, result->tests, scores);
    for (size_t t = 0; t < problem->tests.count; t++) {
        GroupTally *tally = &tallies[problem->tests.items[t].group];
        const Verdict verdict = result->tests[t].verdict;
        tally->tests++;
        tally->passed += verdict == VERDICT_AC;
        if (tally->failure == VERDICT_NONE && verdict_is_failure(verdict))
            tally->failure = verdict;
    }
    const bool has_points = problem->rules.scoring == SCORE_PARTIAL;
    html_put(html, "<div class=scroll><table><thead><tr><th>%s<th>%s<th>%s", TR(html, "Group"),
             TR(html, "Result"), TR(html, "Passed"));
    if (has_points)
        html_put(html, "<th>%s", TR(html, "Points"));
    html_put(html, "<th>%s<tbody>", TR(html, "Hint"));
    for (size_t g = 0; g < problem->groups.count; g++)
        if (tallies[g].tests)
            put_group(html, &problem->groups.items[g], tallies[g], scores[g], has_points);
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
