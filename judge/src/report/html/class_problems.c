/* The problems as SHUOJ shows them, each with the record of how it was judged. */
#include "base/embed.h"
#include "markup/markdown.h"
#include "report/html/class_views.h"

EMBED(katex_script, "embedded/katex.js")
EMBED(formulas_script, "report/html/embedded/formulas.js")

static void put_heading(const ClassPage *page, const ProblemRecord *problem) {
    const Html *html = &page->html;
    const SubmitCounts counts = submit_counts(page->results, problem);
    html_put(html, "<div class=problem-heading><h2>%s</h2><p>", lettered_title(page, problem));
    html_tr(html, "<b>Time Limit:</b> %s Sec <b>Memory Limit:</b> %g MB",
            arena_printf(html->arena, "%.10g", problem->limits.time_ms / 1000.0),
            (double)problem->limits.memory_bytes / (double)MIB);
    html_put(html, "<p>");
    html_tr(html, "<b>Submit:</b> %zu <b>Solved:</b> %zu", counts.submitted, counts.solved);
    html_put(html, "</div>\n");
}

static void put_statement(const Html *html, const ProblemRecord *problem) {
    const char *markdown = bilingual_in(problem->statement, html->lang);
    if (!markdown)
        return;
    AUTO(buf_free) Buf statement = {0};
    markdown_to_html(&statement, str_of(markdown), HTML_FOR_PAGE);
    html_put(html, "<article class=statement>");
    fwrite(buf_str(&statement).data, 1, statement.len, html->out);
    html_put(html, "</article>\n");
}

void add_formula_script(const ClassPage *page, Buf *script) {
    for (size_t p = 0; p < page->results->problems.count; p++) {
        const Bilingual statement = page->results->problems.items[p]->statement;
        AUTO(buf_free) Buf html = {0};
        markdown_to_html(&html, str_of(bilingual_in(statement, page->html.lang)), HTML_FOR_PAGE);
        if (str_find(buf_str(&html), FORMULA_TAG)) {
            buf_add(script, katex_script());
            buf_add(script, formulas_script());
            return;
        }
    }
}

static void put_rules(const ClassPage *page, const ProblemRecord *problem) {
    const Html *html = &page->html;
    const Rules *rules = &problem->rules;
    const Tolerance tolerance = problem->tolerance;
    html_put(html, "<h3>%s</h3><dl>", TR(html, "How it was judged"));
    html_fact(html, N_("Rules"), rules->name);
    html_fact(html, N_("Comparing"),
              problem->interactive   ? TR(html, "interactor")
              : problem->has_checker ? TR(html, "checker")
                                     : comparer_names[rules->comparer]);
    if (tolerance.absolute > 0 || tolerance.relative > 0)
        html_fact(html, N_("Tolerance"),
                  arena_printf(page->html.arena, TR(html, "absolute %g, relative %g"),
                               tolerance.absolute, tolerance.relative));
    if (problem->ignores_prompts)
        html_fact(html, N_("Prompts"), TR(html, "set aside"));
    html_fact(html, N_("Scoring"), scoring_names[rules->scoring]);
    for (size_t g = 0; g < problem->groups.count; g++)
        if (problem->groups.items[g].skipped)
            html_fact(html, N_("Skipped"), problem->groups.items[g].name);
    html_put(html, "<dt>%s<dd><code>%s</code></dl>\n", TR(html, "Tests' hash"),
             hash_hex(problem->tests_hash).text);
}

static void put_data(const Html *html, Excerpt excerpt, Hash hash) {
    enum { SHOWN_BYTES = 80 };
    const Str shown = text_prefix(excerpt.text, SHOWN_BYTES);
    html_put(html, "<td class=prose title=\"%s\"><pre>", hash_hex(hash).text);
    html_text(html, shown);
    html_put(html, "%s</pre>", shown.len < excerpt.total_bytes ? "…" : "");
}

static void put_tests(const Html *html, const ProblemRecord *problem, ResultList counted) {
    static const char *const titles[] = {N_("Test"),      N_("Group"), N_("Weight"),
                                         N_("Passed by"), N_("Input"), N_("Expected")};
    html_put(html, "<details><summary>%s (%zu)</summary><div class=scroll><table>",
             TR(html, "Tests"), problem->tests.count);
    html_headings(html, titles, COUNT_OF(titles));
    for (size_t t = 0; t < problem->tests.count; t++) {
        const TestRecord *test = &problem->tests.items[t];
        const Group *group = &problem->groups.items[test->group];
        html_put(html, "<tr><td>%s", test->name);
        if (test->command.shown)
            html_put(html, "<br><code>%s</code>",
                     command_line_text(html->arena, test->command, NULL, "program"));
        html_put(html, "<td>%s", group->name);
        if (group->hidden)
            html_tag(html, N_("hidden"));
        html_put(html, "<td>%g<td>%zu/%zu", test->weight, count_passing(counted, t), counted.count);
        put_data(html, test->input, test->input_hash);
        put_data(html, test->answer, test->answer_hash);
    }
    html_put(html, "</table></div></details>\n");
}

void put_problems(const ClassPage *page) {
    for (size_t p = 0; p < page->results->problems.count; p++) {
        const ProblemRecord *problem = page->results->problems.items[p];
        put_heading(page, problem);
        put_statement(&page->html, problem);
        put_rules(page, problem);
        put_tests(&page->html, problem, page->counted[p]);
    }
}
