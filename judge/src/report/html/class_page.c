/* The frame of index.html. */
#include "report/html/class_views.h"

#include "base/embed.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "model/similarity.h"
#include "report/html/failures.h"
#include "report/html/grade_sum_table.h"
#include "report/html/pages.h"
#include "report/html/submission.h"

EMBED(class_style, "report/html/embedded/class.css")
EMBED(class_script, "report/html/embedded/class.js")

typedef struct {
    const char *id;
    const char *title;
    void (*put)(const ClassPage *page);
    bool needs_gradebook, needs_similarities;
} ClassView;

static const ClassView views[] = {
    {"overview", N_("Overview"), .put = put_overview},
    {"problem", N_("Problem"), .put = put_problems},
    {"status", N_("Status"), .put = put_status},
    {"grades", N_("Grades"), .put = put_grades, .needs_gradebook = true},
    {"ranklist", N_("Ranklist"), .put = put_ranklist, .needs_gradebook = true},
    {"map", N_("Test map"), .put = put_map},
    {"copying", N_("Copying"), .put = put_copying, .needs_similarities = true},
};

static bool has_view(const Results *results, const ClassView *view) {
    return (results->gradebook || !view->needs_gradebook) &&
           (results->similarities || !view->needs_similarities);
}

static const char *title_of(const ClassPage *page) {
    const Results *results = page->results;
    const char *title = results->gradebook ? results->gradebook->terms.title : NULL;
    if (title && *title)
        return title;
    if (results->problems.count != 1)
        return TR(&page->html, "Results");
    return title_of_problem(&page->html, results->problems.items[0]);
}

static void put_views(const ClassPage *page) {
    const Html *html = &page->html;
    html_put(html, "<header><h1>%s</h1><nav>", title_of(page));
    for (const ClassView *view = views; view < views + COUNT_OF(views); view++)
        if (has_view(page->results, view))
            html_put(html, "<a href=#%s>%s</a>", view->id, TR(html, view->title));
    html_put(html, "</nav></header>\n<main>\n<noscript><p class=notice>%s</p></noscript>\n",
             TR(html, "Sorting, the map and single submissions need JavaScript."));
    html_put(html, "<p id=dead-link class=notice role=alert hidden>%s</p>\n",
             TR(html, "That link leads to nothing on this page. The work may have been replaced, "
                      "or given to another student, since the link was made."));
    for (const ClassView *view = views; view < views + COUNT_OF(views); view++) {
        if (!has_view(page->results, view))
            continue;
        html_put(html, "<section id=%s tabindex=-1 aria-label=\"%s\">\n", view->id,
                 TR(html, view->title));
        view->put(page);
        html_put(html, "</section>\n");
    }
    html_put(html, "<section id=detail tabindex=-1></section>\n</main>\n");
}

static void put_run_links(const ClassPage *page, size_t id) {
    const Html *html = &page->html;
    html_put(html, "<p class=run-links>");
    if (page->similarity[id - 1])
        html_tr(html, "<a class=similar href=#pair-of-%s>* %u%% like another student's</a>",
                page->keys[id - 1], page->similarity[id - 1]);
    const Result *result = &page->results->submissions.items[id - 1];
    if (mark_of_result(page->results, result))
        html_put(html, "<a href=#%s>%s</a>",
                 sum_id(page, &page->results->gradebook->students.items[result->attempt->student]),
                 TR(html, "The whole sum"));
    if (id > 1)
        html_put(html, "<a href=#run-%s>‹ %s</a>", page->keys[id - 2], TR(html, "Previous"));
    if (id < page->results->submissions.count)
        html_put(html, "<a href=#run-%s>%s ›</a>", page->keys[id], TR(html, "Next"));
    html_put(html, "</p>");
}

/* The line under a name when two programs are shown side by side. */
static void put_pair_facts(const Html *html, const Result *result, bool was_judged) {
    html_put(html, "<p class=pair-facts hidden>");
    if (was_judged)
        html_put(html, "<b class=%s>%s</b> · ", outcome_class(result),
                 outcome_label(result, html->lang));
    if (was_judged && result_is_scored(result))
        html_put(html, "%g / 100 · ", result_score(result));
    html_put(html, "%s</p>",
             result->submitted ? format_datetime(result->submitted).text : TR(html, "no time"));
}

/* A student who waits for a hand-in to be given an owner has no source of their own to show. */
static void put_candidates(const ClassPage *page, const Result *result) {
    const Results *results = page->results;
    if (result->status != STATUS_AMBIGUOUS || (result->source && *result->source))
        return;
    html_put(&page->html, "<p class=names>%s", TR(&page->html, "Hand-ins that await an owner:"));
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *other = &results->submissions.items[i];
        if (other->status == STATUS_AMBIGUOUS && !mark_of_result(results, other))
            put_run_link(page, other);
    }
    html_put(&page->html, "</p>");
}

/* A script of an unknown type is one node of text to the browser, however much it holds, so a
 * submission costs next to nothing until it is opened. No user's text can end it: `<` is escaped.
 */
static void put_run(const ClassPage *page, const Result *result) {
    const Html *html = &page->html;
    const size_t id = run_id(page, result);
    html_put(html,
             "<script type=text/html id=data-run-%s><h2>%s %s <small>%s %zu · %s</small></h2>",
             run_key(page, result), result->user, student_name(page, result), TR(html, "RunID"), id,
             title_of_problem(html, result->problem));
    if (page->similarity[id - 1])
        put_pair_facts(html, result, true);
    put_run_links(page, id);
    put_candidates(page, result);
    put_submission(html, page->results, result, FOR_INSTRUCTOR);
    html_put(html, "</script>\n");
}

/* It has a view as a submission has, so that a pair can show it. */
static void put_earlier_program(const ClassPage *page, size_t index) {
    const Html *html = &page->html;
    const Result *program = &page->results->similarities->earlier.items[index];
    html_put(html, "<script type=text/html id=data-run-%s><h2>%s <small>%s · %s</small></h2>",
             page->keys[page->results->submissions.count + index], program->user,
             TR(html, "earlier work"), title_of_problem(html, program->problem));
    put_pair_facts(html, program, false);
    html_put(html, "<dl>");
    html_fact(html, N_("Hand-in"), program->source);
    html_fact(html, N_("Submit Time"), format_datetime(program->submitted).text);
    html_put(html, "</dl>");
    put_sources(html, program, FOR_INSTRUCTOR);
    html_put(html, "</script>\n");
}

static void put_sum(const ClassPage *page, const Student *student) {
    const Html *html = &page->html;
    const Gradebook *gradebook = page->results->gradebook;
    html_put(html, "<script type=text/html id=data-%s><h2>%s %s</h2><p class=run-links>",
             sum_id(page, student), student->user, student_name(page, student->marks[0].result));
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        html_put(html, "<a href=#run-%s>%s</a>", run_key(page, student->marks[e].result),
                 gradebook->exercises.items[e].name);
    html_put(html, "</p>");
    put_grade_sum(html, gradebook, student, FOR_INSTRUCTOR);
    html_put(html, "</script>\n");
}

bool write_class_page(const char *path, const Results *results, Lang lang, Error *error) {
    AUTO(new_file_discard) NewFile file = {0};
    if (!new_file_open(&file, path, error))
        return false;
    AUTO(arena_free) Arena arena = {0};
    AUTO_FREE unsigned *similarity = similarity_percents(results);
    ResultList *counted = ARENA_NEW(&arena, ResultList, results->problems.count);
    for (size_t i = 0; i < results->problems.count; i++)
        counted[i] = counted_results(&arena, results, results->problems.items[i]);
    const ClassPage page = {
        {file.stream, lang, &arena}, results, similarity, counted, run_keys(&arena, results)};

    AUTO(buf_free) Buf script = {0};
    buf_add(&script, class_script());
    add_formula_script(&page, &script);
    html_begin(&page.html, title_of(&page), class_style(), buf_str(&script));
    put_views(&page);
    for (size_t i = 0; i < results->submissions.count; i++) {
        if (!keep_going(error))
            return false;
        put_run(&page, &results->submissions.items[i]);
    }
    for (size_t s = 0; results->gradebook && s < results->gradebook->students.count; s++)
        put_sum(&page, &results->gradebook->students.items[s]);
    for (size_t i = 0; results->similarities && i < results->similarities->earlier.count; i++)
        put_earlier_program(&page, i);
    for (size_t i = 0; i < results->problems.count; i++)
        put_stored_inputs(&page.html, results->problems.items[i]);
    html_end(&page.html);
    return new_file_commit(&file, error);
}
