/* The views with a row for each submission: SHUOJ's status table, and the map of tests. */
#include "report/html/class_views.h"

static void put_result_cell(const ClassPage *page, const Result *result) {
    const Html *html = &page->html;
    const char *key = run_key(page, result);
    const unsigned similarity = page->similarity[run_id(page, result) - 1];
    const char *name = outcome_label(result, html->lang);
    const Mark *mark = mark_of_result(page->results, result);
    html_put(html, "<td data-value=\"%s\"><a class=%s href=#run-%s>%s%s</a>", name,
             outcome_class(result), key, similarity ? "*" : "", name);
    if (similarity)
        html_put(html, " <a class=similar href=#pair-of-%s>(%u%%)</a>", key, similarity);
    if (mark && attempt_is_late(page->results->gradebook, result))
        html_tag(html, N_("late"));
    if (mark && mark->result != result)
        html_tag(html, N_("not counted"));
}

static void put_status_row(const ClassPage *page, const Result *result) {
    const Html *html = &page->html;
    html_put(html, "<tr><td>%zu<td>%s<td>%s<td>%s", run_id(page, result), result->user,
             student_name(page, result), short_name(page, result->problem));
    put_result_cell(page, result);
    html_score(html, result_is_scored(result), result_score(result));
    if (result->status == STATUS_GRADED)
        html_put(html, "<td>%zu<td>%u<td>%s<td>%zu", (size_t)result->memory_kb, result->time_ms,
                 result->language, (size_t)result->code_bytes);
    else
        html_put(html, "<td><td><td>%s<td>", result->language);
    html_put(html, "<td>%s\n", format_datetime(result->submitted).text);
}

void put_status(const ClassPage *page) {
    static const GridColumn columns[] = {
        {.title = N_("RunID")},
        {.title = N_("User")},
        {.title = N_("Nick")},
        {N_("Problem"), .has_filter = true},
        {N_("Result"), .has_filter = true},
        {.title = N_("Score")},
        {.title = N_("Memory (KB)")},
        {.title = N_("Time (ms)")},
        {N_("Language"), .has_filter = true},
        {.title = N_("Code Length (B)")},
        {.title = N_("Submit Time")},
    };
    const Html *html = &page->html;
    const Results *results = page->results;
    grid_open(html, "status", columns, COUNT_OF(columns));
    html_put(html, "<tbody>\n");
    for (size_t i = 0; i < results->submissions.count; i++)
        put_status_row(page, &results->submissions.items[i]);
    grid_close(html);
    html_put(html, "<p class=aside>%s", TR(html, "Rules:"));
    for (size_t p = 0; p < results->problems.count; p++)
        html_put(html, "%s %s (%s)", p ? "," : "", results->problems.items[p]->rules.name,
                 short_name(page, results->problems.items[p]));
    if (results->similarities)
        html_put(html, "<p class=aside>%s",
                 TR(html, "* The code is like another student's. That never changes a score."));
}

/* A verdict is its first letter, which no other shares. */
static char verdict_letter(Verdict verdict) {
    return (char)(verdict == VERDICT_NONE ? '-' : verdict_code(verdict)[0]);
}

/* The script makes a row's cells from its letters when the row is first shown. */
static void put_map_row(const ClassPage *page, const Result *result) {
    const Html *html = &page->html;
    html_put(html, "<tr data-letters=\"");
    for (size_t t = 0; t < result->problem->tests.count; t++)
        fputc(verdict_letter(result->tests ? result->tests[t].verdict : result->verdict),
              html->out);
    html_put(html, "\"><td>");
    put_run_link(page, result);
    html_put(html, "<td class=%s>%s", outcome_class(result), verdict_code(result->verdict));
    html_score(html, result_is_scored(result), result_score(result));
    html_put(html, "\n");
}

static void put_problem_map(const ClassPage *page, const ProblemRecord *problem,
                            ResultList counted) {
    static const GridColumn columns[] = {
        {.title = N_("User")}, {N_("Result"), .has_filter = true}, {.title = N_("Score")}};
    const Html *html = &page->html;
    const TestRecord *tests = problem->tests.items;
    put_problem_heading(page, problem);
    grid_open(html, "map", columns, COUNT_OF(columns));
    for (size_t t = 0; t < problem->tests.count; t++)
        html_put(html, "<th class=\"test%s\" title=\"%s: %s %zu/%zu\">%s",
                 t == 0 || tests[t].group != tests[t - 1].group ? " first" : "", tests[t].name,
                 TR(html, "passed by"), count_passing(counted, t), counted.count, tests[t].name);
    html_put(html, "<tbody>\n");
    for (size_t i = 0; i < counted.count; i++)
        put_map_row(page, counted.items[i]);
    grid_close(html);
}

void put_map(const ClassPage *page) {
    const Html *html = &page->html;
    for (size_t p = 0; p < page->results->problems.count; p++)
        put_problem_map(page, page->results->problems.items[p], page->counted[p]);
    html_put(html, "<p class=legend>");
    for (Verdict verdict = VERDICT_AC; verdict < VERDICT_JE; verdict++) {
        const char letter[] = {verdict_letter(verdict), 0};
        html_put(html, "<span><i data-letter=%s>%s</i> %s</span>", letter, letter,
                 verdict_name(verdict, html->lang));
    }
    html_put(html, "<span><i data-letter=->-</i> %s</span>", TR(html, "not run"));
}
