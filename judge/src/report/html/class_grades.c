/* The views of the gradebook: grades, with what was taken off or set by hand, and the ranklist. */
#include "model/ranklist.h"
#include "report/grade_sum.h"
#include "report/html/class_views.h"

static void put_assignment_terms(const ClassPage *page) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    const Terms *terms = &gradebook->terms;
    html_put(html, "<dl>");
    html_fact(html, N_("Start"), format_datetime(terms->start).text);
    html_fact(html, N_("Deadline"), format_datetime(terms->deadline).text);
    if (terms->late.percent > 0) {
        html_put(html, "<dt>%s<dd>", TR(html, "Late penalty"));
        html_tr(html, "%g%% of the raw score", terms->late.percent);
        if (terms->late.period)
            html_tr(html, " for each %g h begun", (double)terms->late.period / 3600);
    }
    html_fact(html, N_("Attempt that counts"),
              terms->counting == COUNT_LAST ? TR(html, "the last") : TR(html, "the best"));
    html_put(html, "<dt>%s<dd>%g", TR(html, NC_("of a problem", "Points")), gradebook->points);
    const bool has_parts = gradebook->exercises.count + gradebook->criteria.count > 1;
    for (size_t e = 0; has_parts && e < gradebook->exercises.count; e++)
        html_put(html, "%s%s %g", e ? " + " : " = ", gradebook->exercises.items[e].label,
                 gradebook->exercises.items[e].weight);
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        html_put(html, " + %s %g", gradebook->criteria.items[c].name,
                 gradebook->criteria.items[c].points);
    html_put(html, "</dl>\n");
}

static void put_total_cell(const ClassPage *page, const Student *student) {
    if (student->scored)
        html_put(&page->html, "<td><a href=#%s>%g</a>", sum_id(page, student), student->total);
    else
        html_score(&page->html, false, 0);
}

static void put_hand_marks_row(const ClassPage *page, const Student *student) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    const GradeSum sum = grade_sum_of(html->arena, gradebook, student, FOR_INSTRUCTOR, html->lang);
    html_put(html, "<tr><td><a href=#%s>%s</a><td>%s", sum_id(page, student), student->user,
             student_name(page, student->marks[0].result));
    for (size_t i = 0; i < gradebook->exercises.count + gradebook->criteria.count; i++)
        html_score(html, sum.items[i].has_points, sum.items[i].points);
    html_score(html, adjustments_total(student) != 0, adjustments_total(student));
    put_total_cell(page, student);
    html_put(html, "<td class=prose>%s\n", comments_on(html->arena, student));
}

/* A row for each student, in points of the total. */
static void put_hand_marks(const ClassPage *page) {
    static const GridColumn columns[] = {{.title = N_("User")}, {.title = N_("Nick")}};
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    grid_open(html, "totals", columns, COUNT_OF(columns));
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        html_put(html, "<th>%s / %g", gradebook->exercises.items[e].name,
                 gradebook->exercises.items[e].weight);
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        html_put(html, "<th>%s / %g", gradebook->criteria.items[c].name,
                 gradebook->criteria.items[c].points);
    html_put(html, "<th>%s<th>%s<th>%s<tbody>\n", TR(html, "Adjustment"), TR(html, "Total"),
             TR(html, "Comment"));
    for (size_t s = 0; s < gradebook->students.count; s++)
        put_hand_marks_row(page, &gradebook->students.items[s]);
    grid_close(html);
    html_put(html, "<h2>%s</h2>", TR(html, "Scores of the programs"));
}

static void put_grade_row(const ClassPage *page, const Student *student, const Mark *mark) {
    const Html *html = &page->html;
    const Result *result = mark->result;
    html_put(html, "<tr><td>%s<td>%s<td>%s<td><a class=%s href=#run-%s>%s</a><td>%zu",
             student->user, student_name(page, result), short_name(page, result->problem),
             outcome_class(result), run_key(page, result), outcome_label(result, html->lang),
             mark->attempts);
    html_score(html, result_is_scored(result), result_score(result));
    html_score(html, mark->late, 0 - mark->penalty);
    if (mark->late)
        html_tag(html, N_("late"));
    if (mark->override.deadline)
        html_tag(html, N_("extended"));
    html_put(html, "<td class=prose>");
    if (mark->override.reason)
        html_put(html, "%g <span class=aside>%s</span>", mark->override.score,
                 mark->override.reason);
    html_score(html, mark->scored, mark->score);
    put_total_cell(page, student);
    html_put(html, "\n");
}

void put_grades(const ClassPage *page) {
    static const GridColumn columns[] = {
        {.title = N_("User")},
        {.title = N_("Nick")},
        {N_("Problem"), .has_filter = true},
        {N_("Result"), .has_filter = true},
        {.title = N_("Attempts")},
        {.title = N_("Raw score")},
        {.title = N_("Late penalty")},
        {.title = N_("Override")},
        {.title = N_("Score")},
        {.title = N_("Total")},
    };
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    put_assignment_terms(page);
    if (gradebook->criteria.count || gradebook->has_comments)
        put_hand_marks(page);
    grid_open(html, "grades", columns, COUNT_OF(columns));
    html_put(html, "<tbody>\n");
    for (size_t s = 0; s < gradebook->students.count; s++)
        for (size_t e = 0; e < gradebook->exercises.count; e++)
            put_grade_row(page, &gradebook->students.items[s],
                          &gradebook->students.items[s].marks[e]);
    grid_close(html);
    html_put(html, "<p class=aside>%s", TR(html, "A blank is not a zero: nothing was scored."));
}

static Quantity format_clock(int64_t seconds) {
    Quantity label;
    const long long whole = MAX(seconds, 0);
    snprintf(label.text, sizeof label.text, "%02lld:%02lld:%02lld", whole / 3600, whole / 60 % 60,
             whole % 60);
    return label;
}

static void put_rank_cell(const Html *html, const RankCell *cell, RanklistKind kind) {
    const bool tried = kind == RANK_ICPC ? cell->failed > 0 : cell->scored;
    const char *colour = cell->first    ? "first-solver"
                         : cell->solved ? "solved"
                         : tried        ? "unsolved"
                                        : "";
    html_put(html, "<td class=\"%s\">", colour);
    if (kind == RANK_BY_SCORE && cell->scored)
        html_put(html, "%g", cell->score);
    if (kind == RANK_ICPC && cell->solved)
        html_put(html, "%s", cell->timed ? format_clock(cell->seconds).text : TR(html, "no time"));
    if (cell->failed)
        html_put(html, "(-%u)", cell->failed);
}

static void put_rank_row(const ClassPage *page, const RankRow *row) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    const Student *student = row->student;
    html_put(html, "<tr>");
    html_score(html, row->rank > 0, row->rank);
    html_put(html, "<td>%s<td>%s<td>%u", student->user,
             streq(student->name, student->user) ? "" : student->name, row->solved);
    if (gradebook->terms.ranklist == RANK_ICPC)
        html_put(html, "<td>%s", format_clock(row->penalty).text);
    else
        put_total_cell(page, student);
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        put_rank_cell(html, &row->cells[e], gradebook->terms.ranklist);
    html_put(html, "\n");
}

static void put_icpc_rules(const ClassPage *page) {
    const Html *html = &page->html;
    size_t early = 0;
    for (size_t i = 0; i < page->results->submissions.count; i++)
        early += attempt_is_early(page->results->gradebook, &page->results->submissions.items[i]);
    if (early)
        html_tr(html,
                "<p class=notice>Attempts from before the start, which do not count here: %zu.",
                early);
    html_put(html, "<p class=aside>%s",
             TR(html, "Penalty: the time of each first AC, plus 20 minutes for each attempt before "
                      "it that compiled. An AC with no time stamp is charged the whole contest."));
}

void put_ranklist(const ClassPage *page) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    const bool is_icpc = gradebook->terms.ranklist == RANK_ICPC;
    const GridColumn columns[] = {
        {.title = N_("Rank")},
        {.title = N_("User")},
        {.title = N_("Nick")},
        {.title = N_("Solved")},
        {.title = is_icpc ? N_("Penalty") : N_("Total")},
    };
    const Ranklist ranklist =
        ranklist_of(page->html.arena, page->results, gradebook->terms.ranklist);
    grid_open(html, "ranklist", columns, COUNT_OF(columns));
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        html_put(html, "<th title=\"%s\">%s",
                 title_of_problem(html, page->results->problems.items[e]),
                 gradebook->exercises.items[e].label);
    html_put(html, "<tbody>\n");
    for (size_t i = 0; i < ranklist.count; i++)
        put_rank_row(page, &ranklist.items[i]);
    grid_close(html);
    if (is_icpc)
        put_icpc_rules(page);
    else
        html_put(html, "<p class=aside>%s",
                 TR(html, "These are the totals of the grades. A blank total has no rank."));
}
