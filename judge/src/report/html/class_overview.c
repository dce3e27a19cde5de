/* The first view: what needs a decision, how the class did, and what to teach next. */
#include "model/score.h"
#include "model/similarity.h"
#include "report/html/class_views.h"

enum { BINS = 11, MOST_MISTAKES = 6, MOST_NAMED_PARTS = 6, MOST_OPEN_ATTENTION = 12 };

typedef VEC(double) Scores;

static int by_value(const void *left, const void *right) {
    return ORDER(*(const double *)left, *(const double *)right);
}

/* Each student's total, or without a gradebook each submission's score, out of 100; sorted. */
static Scores scores_of(const ClassPage *page) {
    const Results *results = page->results;
    const Gradebook *gradebook = results->gradebook;
    Scores scores = {0};
    for (size_t i = 0; gradebook && i < gradebook->students.count; i++)
        if (gradebook->students.items[i].scored && gradebook->points > 0)
            ARENA_PUSH(page->html.arena, &scores,
                       100 * gradebook->students.items[i].total / gradebook->points);
    for (size_t i = 0; !gradebook && i < results->submissions.count; i++)
        if (result_is_scored(&results->submissions.items[i]))
            ARENA_PUSH(page->html.arena, &scores, result_score(&results->submissions.items[i]));
    if (scores.count)
        qsort(scores.items, scores.count, sizeof(double), by_value);
    return scores;
}

static void put_figures(const ClassPage *page, Scores scores) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    const Similarities *similarities = page->results->similarities;
    html_put(html, "<ul class=figures>");
    if (gradebook)
        html_figure(html, N_("students"), (double)gradebook->students.count, "");
    html_figure(html, N_("with a score"), (double)scores.count, "");
    if (scores.count) {
        double sum = 0;
        for (size_t i = 0; i < scores.count; i++)
            sum += scores.items[i];
        const double median =
            (scores.items[(scores.count - 1) / 2] + scores.items[scores.count / 2]) / 2;
        html_figure(html, N_("mean"), sum / (double)scores.count, "%");
        html_figure(html, N_("median"), median, "%");
    }
    if (similarities)
        html_put(html, "<li><b><a href=#copying>%zu</a></b>%s", similarities->pairs.count,
                 TR_PLURAL(html, "similar pair", "similar pairs", similarities->pairs.count));
    html_put(html, "</ul>\n");
}

static bool is_missing(const Attention *item) {
    return item->result && item->result->status == STATUS_MISSING;
}

static void put_subject(const ClassPage *page, const Result *result) {
    put_run_link(page, result);
    if (page->results->problems.count > 1)
        html_put(&page->html, " · %s", short_name(page, result->problem));
}

static void put_decisions(const ClassPage *page, size_t count) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    html_put(html, "<details class=attention%s><summary><h3>%s (%zu)</h3></summary><table>\n",
             count <= MOST_OPEN_ATTENTION ? " open" : "", TR(html, "Needs your attention"), count);
    for (size_t i = 0; i < gradebook->attention.count; i++) {
        const Attention *item = &gradebook->attention.items[i];
        if (is_missing(item))
            continue;
        html_put(html, "<tr><td>");
        if (item->result)
            put_subject(page, item->result);
        html_put(html, "<td>%s<td class=prose>%s\n",
                 item->result ? outcome_label(item->result, html->lang) : "",
                 message_text(html->arena, item->text, html->lang));
    }
    html_put(html, "</table></details>\n");
}

/* Missing work asks for no decision, so it has a list of its own. */
static void put_attention(const ClassPage *page) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    size_t missing = 0;
    for (size_t i = 0; gradebook && i < gradebook->attention.count; i++)
        missing += is_missing(&gradebook->attention.items[i]);
    if (gradebook && gradebook->attention.count > missing)
        put_decisions(page, gradebook->attention.count - missing);
    if (!missing)
        return;
    html_put(html, "<details class=missing%s><summary>%s (%zu)</summary><p class=names>",
             missing <= MOST_OPEN_ATTENTION ? " open" : "", TR(html, "Not handed in"), missing);
    for (size_t i = 0; i < gradebook->attention.count; i++) {
        if (!is_missing(&gradebook->attention.items[i]))
            continue;
        html_put(html, "<span>");
        put_subject(page, gradebook->attention.items[i].result);
        html_put(html, "</span>");
    }
    html_put(html, "</details>\n");
}

static void put_problem_row(const ClassPage *page, size_t index) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    const ResultList counted = page->counted[index];
    size_t solved = 0, scored = gradebook ? 0 : counted.count;
    double sum = 0;
    for (size_t i = 0; i < counted.count; i++) {
        solved += counted.items[i]->verdict == VERDICT_AC;
        sum += gradebook ? 0 : result_score(counted.items[i]);
    }
    for (size_t s = 0; gradebook && s < gradebook->students.count; s++) {
        const Mark *mark = &gradebook->students.items[s].marks[index];
        scored += mark->scored;
        sum += mark->scored ? mark->score : 0;
    }
    html_put(html, "<tr><td>%s<td>%zu<td>%zu",
             lettered_title(page, page->results->problems.items[index]), scored, solved);
    html_score(html, scored > 0, sum / (double)MAX(scored, 1));
}

static void put_problem_summary(const ClassPage *page) {
    static const char *const titles[] = {N_("Problem"), N_("Graded"), N_("Solved"), N_("Mean")};
    if (page->results->problems.count < 2)
        return;
    html_put(&page->html, "<table class=problems>");
    html_headings(&page->html, titles, COUNT_OF(titles));
    for (size_t p = 0; p < page->results->problems.count; p++)
        put_problem_row(page, p);
    html_put(&page->html, "</table>\n");
}

static void put_histogram(const Html *html, Scores scores) {
    size_t counts[BINS] = {0}, tallest = 1;
    for (size_t i = 0; i < scores.count; i++) {
        /* The margin keeps 100 * 0.7 / 1 from landing among the sixties. */
        const size_t bin = (size_t)(MIN(MAX(scores.items[i], 0), 100) / 10 + 1e-9);
        counts[bin]++;
        tallest = MAX(tallest, counts[bin]);
    }
    html_put(html, "<div><h3>%s</h3><ol class=histogram>", TR(html, "Scores (%)"));
    for (size_t bin = 0; bin < BINS; bin++)
        html_put(html, "<li><b>%zu</b><i style=\"--share:%g\"></i><span>%zu%s</span>", counts[bin],
                 (double)counts[bin] / (double)tallest, bin * 10, bin + 1 < BINS ? "+" : "");
    html_put(html, "</ol></div>\n");
}

static void count_verdicts(ResultList results, size_t counts[static VERDICT_JE]) {
    for (size_t i = 0; i < results.count; i++)
        if (results.items[i]->verdict < VERDICT_JE)
            counts[results.items[i]->verdict]++;
}

static void put_bar(const Html *html, const char *css_class, const char *title, size_t count,
                    size_t all) {
    html_put(html, "<li class=%s><span>%s</span><i style=\"--share:%g\"></i><b>%zu</b>", css_class,
             title, (double)count / (double)all, count);
}

static void put_verdicts(const ClassPage *page) {
    const Html *html = &page->html;
    size_t counts[VERDICT_JE] = {0}, all = 0;
    for (size_t p = 0; p < page->results->problems.count; p++) {
        count_verdicts(page->counted[p], counts);
        all += page->counted[p].count;
    }
    html_put(html, "<div><h3>%s</h3><ul class=bars>", TR(html, "Results"));
    for (Verdict verdict = VERDICT_AC; verdict < VERDICT_JE; verdict++)
        if (counts[verdict])
            put_bar(html, verdict_code(verdict), verdict_name(verdict, html->lang), counts[verdict],
                    all);
    html_put(html, "</ul></div>\n");
}

static void put_parts(const Html *html, const ProblemRecord *problem, const Mistake *mistake) {
    const size_t named = MIN(mistake->parts.count, MOST_NAMED_PARTS);
    for (size_t i = 0; i < named; i++) {
        const size_t part = mistake->parts.items[i];
        html_put(html, "%s<code>%s</code>", i ? TR(html, ", ") : "",
                 parts_are_tests(problem) ? problem->tests.items[part].name
                                          : problem->groups.items[part].name);
    }
    if (named < mistake->parts.count)
        html_tr(html, " and %zu more", mistake->parts.count - named);
}

/* "23 students fail only blocked-start". */
static void put_headline(const Html *html, const ProblemRecord *problem, const Mistake *mistake) {
    const size_t count = mistake->results.count;
    html_put(html, "<b>%zu %s</b>", count, TR_PLURAL(html, "student", "students", count));
    if (mistake->note && mistake->note->change.packed) {
        html_put(html, "%s", TR(html, ": "));
        html_prose(html, message_text(html->arena, mistake->note->change, html->lang));
    } else if (mistake->note) {
        html_tr(html, ": <code>%s</code>", mistake->note->kind);
    } else if (!mistake->parts.count) {
        html_tr(html, " with a program that does not compile");
    } else if (mistake->parts.count > 1 && mistake->parts.count == part_count(problem)) {
        html_put(html, "%s",
                 parts_are_tests(problem)
                     ? TR_PLURAL(html, " fails every test", " fail every test", count)
                     : TR_PLURAL(html, " fails every group", " fail every group", count));
    } else {
        const bool only = mistake->is_whole && mistake->parts.count == 1;
        html_put(html, "%s",
                 only ? TR_PLURAL(html, " fails only ", " fail only ", count)
                      : TR_PLURAL(html, " fails ", " fail ", count));
        put_parts(html, problem, mistake);
    }
}

static void put_aside(const Html *html, const char *text) {
    html_put(html, "<span class=aside>");
    html_prose(html, text);
    html_put(html, "</span>");
}

/* That note quotes why the group is disputed, and the list of notes shows it. */
static bool has_disputed_note(ResultList results) {
    for (size_t i = 0; i < results.count; i++)
        for (size_t n = 0; n < results.items[i]->notes.count; n++)
            if (streq(results.items[i]->notes.items[n].kind, "disputed-group"))
                return true;
    return false;
}

/* With many groups failed, no one hint describes the mistake. */
static void put_explanation(const Html *html, const ProblemRecord *problem,
                            const Mistake *mistake) {
    if (mistake->note && mistake->note->after)
        html_put(html, "<span class=aside><code>%s</code> → <code>%s</code></span>",
                 mistake->note->code,
                 str_copy(html->arena, str_trim(str_of(mistake->note->after))).data);
    else if (mistake->note)
        put_aside(html, message_text(html->arena, mistake->note->text, html->lang));
    if (parts_are_tests(problem) || mistake->parts.count > 2)
        return;
    for (size_t i = 0; i < mistake->parts.count; i++)
        put_aside(html,
                  bilingual_in(problem->groups.items[mistake->parts.items[i]].hint, html->lang));
    if (mistake->parts.count == 1 && !has_disputed_note(mistake->results))
        put_aside(html, bilingual_in(problem->groups.items[mistake->parts.items[0]].disputed,
                                     html->lang));
}

static void put_mistake(const ClassPage *page, const ProblemRecord *problem,
                        const Mistake *mistake) {
    const Html *html = &page->html;
    size_t counts[VERDICT_JE] = {0};
    count_verdicts(mistake->results, counts);
    html_put(html, "<details class=mistake><summary><span class=headline>");
    put_headline(html, problem, mistake);
    html_put(html, "</span>");
    for (Verdict verdict = VERDICT_AC; verdict < VERDICT_JE; verdict++)
        if (counts[verdict])
            html_put(html, " <small class=\"tag %s\">%s %zu</small>", verdict_code(verdict),
                     verdict_code(verdict), counts[verdict]);
    put_explanation(html, problem, mistake);
    html_put(html, "</summary><p class=names>");
    for (size_t i = 0; i < mistake->results.count; i++)
        put_run_link(page, mistake->results.items[i]);
    html_put(html, "</details>\n");
}

static void put_mistakes(const ClassPage *page, const ProblemRecord *problem, const char *title,
                         Mistakes mistakes) {
    const Html *html = &page->html;
    if (!mistakes.count)
        return;
    html_put(html, "<div><h3>%s</h3>\n", TR(html, title));
    for (size_t i = 0; i < mistakes.count; i++) {
        if (i == MOST_MISTAKES)
            html_tr(html, "<details><summary>%zu more</summary>", mistakes.count - i);
        put_mistake(page, problem, &mistakes.items[i]);
    }
    if (mistakes.count > MOST_MISTAKES)
        html_put(html, "</details>");
    html_put(html, "</div>\n");
}

/* A group that many fail, each along with different others, stands out only here. */
static void put_failed_groups(const Html *html, const ProblemRecord *problem, Mistakes mistakes,
                              size_t students) {
    if (parts_are_tests(problem) || mistakes.count <= MOST_MISTAKES)
        return;
    size_t *counts = ARENA_NEW(html->arena, size_t, problem->groups.count);
    for (const Mistake *each = mistakes.items; each < mistakes.items + mistakes.count; each++)
        for (size_t i = 0; i < each->parts.count; i++)
            counts[each->parts.items[i]] += each->results.count;
    html_put(html, "<div><h3>%s</h3><ul class=bars>", TR(html, "Students who fail each group"));
    for (size_t g = 0; g < problem->groups.count; g++)
        if (counts[g])
            put_bar(html, "group", problem->groups.items[g].name, counts[g], students);
    html_put(html, "</ul></div>\n");
}

/* Whether its score would be higher under `prompts: ignore`, going by the tests that ran. */
static bool loses_to_prompts(const Result *result) {
    const ProblemRecord *problem = result->problem;
    AUTO_FREE TestResult *tests = xcalloc(problem->tests.count, sizeof *tests);
    bool any = false, all = true;
    for (size_t t = 0; result->tests && t < problem->tests.count; t++) {
        const Evidence *evidence = result->tests[t].evidence;
        const bool prompted = evidence && evidence->only_prompts;
        tests[t] = prompted ? (TestResult){.verdict = VERDICT_AC, .credit = 1} : result->tests[t];
        any |= prompted;
        all &= prompted || !evidence;
    }
    if (!any || all || problem->rules.scoring != SCORE_PARTIAL)
        return any && all;
    AUTO_FREE GroupScore *now = xcalloc(problem->groups.count, sizeof *now);
    AUTO_FREE GroupScore *then = xcalloc(problem->groups.count, sizeof *then);
    score_groups(problem, result->tests, now);
    score_groups(problem, tests, then);
    for (size_t g = 0; g < problem->groups.count; g++)
        if (then[g].earned > now[g].earned)
            return true;
    return false;
}

static void put_prompt_losses(const ClassPage *page, ResultList counted) {
    const Html *html = &page->html;
    ResultList losers = {0};
    for (size_t i = 0; i < counted.count; i++)
        if (loses_to_prompts(counted.items[i]))
            ARENA_PUSH(html->arena, &losers, counted.items[i]);
    if (!losers.count)
        return;
    html_put(html, "<h3>%s</h3>", TR(html, "Prompts"));
    html_put(html, "<details class=mistake><summary><span class=headline><b>%s</b></span>",
             arena_printf(html->arena,
                          TR_PLURAL(html, "%zu student loses marks to prompts alone",
                                    "%zu students lose marks to prompts alone", losers.count),
                          losers.count));
    put_aside(html, TR(html, "Their answers are right on tests that they fail, but they also print "
                             "words of their own, such as “Enter n:”. To allow that, add `prompts: "
                             "ignore` to the problem's file and grade again."));
    html_put(html, "</summary><p class=names>");
    for (size_t i = 0; i < losers.count; i++)
        put_run_link(page, losers.items[i]);
    html_put(html, "</details>\n");
}

void put_overview(const ClassPage *page) {
    const Html *html = &page->html;
    const Scores scores = scores_of(page);
    put_figures(page, scores);
    put_attention(page);
    put_problem_summary(page);
    for (size_t p = 0; p < page->results->problems.count; p++)
        put_missed_inputs(page, page->results->problems.items[p]);
    html_put(html, "<div class=columns>");
    put_histogram(html, scores);
    put_verdicts(page);
    html_put(html, "</div>\n");
    for (size_t p = 0; p < page->results->problems.count; p++) {
        const ProblemRecord *problem = page->results->problems.items[p];
        const Mistakes failures = mistakes_by_failure(page->html.arena, page->counted[p]);
        const Mistakes notes = mistakes_by_note(page->html.arena, page->counted[p]);
        if (failures.count || notes.count)
            put_problem_heading(page, problem);
        put_prompt_losses(page, page->counted[p]);
        html_put(html, "<div class=columns>");
        put_mistakes(page, problem, N_("Shared mistakes"), failures);
        put_mistakes(page, problem, N_("Changes that make a program pass, with an example of each"),
                     mistakes_by_fix(page->html.arena, page->counted[p]));
        put_mistakes(page, problem, N_("Notes on the code, with an example of each"), notes);
        put_failed_groups(html, problem, failures, page->counted[p].count);
        html_put(html, "</div>\n");
    }
}
