#include "report/terminal/check_report.h"

#include "model/expectation.h"
#include "report/outcome.h"
#include "report/terminal/detail.h"
#include "report/terminal/status.h"

enum { MARK, SOURCE, EXPECTED, RESULT, MEMORY, TIME };

static void add_row(Table *table, const Result *result, Lang lang) {
    const bool right = result_as_expected(result);
    AUTO(buf_free) Buf expected = {0};
    add_expected(&expected, result->expected);
    table_add(table, right ? STYLE_GOOD : STYLE_BAD, "%s",
              right ? tr(lang, "ok") : tr(lang, "FAIL"));
    table_add(table, right ? STYLE_PLAIN : STYLE_BOLD, "%s", result->source ?: "");
    table_add(table, STYLE_PLAIN, "%s", expected.data);
    table_add(table, right ? STYLE_PLAIN : STYLE_BAD, "%s", outcome_label(result, lang));
    table_add_usage(table, result->memory_kb, result->time_ms, result_is_borderline(result));
}

static void print_solutions(const Terminal *term, const ProblemRecord *problem,
                            const Results *results) {
    static const Column columns[] = {
        [MARK] = {NULL, ALIGN_LEFT},
        [SOURCE] = {N_("Solution"), ALIGN_LEFT},
        [EXPECTED] = {NC_("verdict", "Expected"), ALIGN_LEFT},
        [RESULT] = {N_("Result"), ALIGN_LEFT},
        [MEMORY] = {N_("Memory"), ALIGN_RIGHT},
        [TIME] = {N_("Time"), ALIGN_RIGHT},
    };
    static const size_t spare[] = {MEMORY, TIME, EXPECTED};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.spare = spare;
    table.spare_count = COUNT_OF(spare);
    for (size_t i = 0; i < results->submissions.count; i++)
        if (results->submissions.items[i].problem == problem)
            add_row(&table, &results->submissions.items[i], term->lang);
    table_print(term, &table);
}

static void print_unexpected(const Terminal *term, const Result *result) {
    AUTO(buf_free) Buf outcome = {0};
    add_outcome(&outcome, result, term->lang);
    term_print(term, STYLE_BAD, "%s ", TR(term, "FAIL"));
    term_print(term, STYLE_BOLD, "%s", result->source ?: "");
    term_line(term, STYLE_PLAIN, ": %s", outcome.data);
    print_diagnosis(term, result);
    term_newline(term);
}

static void print_findings(const Terminal *term, Findings findings) {
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *finding = &findings.items[i];
        term_print(term, finding->fails ? STYLE_BAD : STYLE_WARNING, "%s ",
                   finding->fails ? TR(term, NC_("finding", "FAIL")) : TR(term, "warning"));
        term_line(term, STYLE_BOLD, "%s", finding->file);
        term_paragraph(term, 2, STYLE_PLAIN, finding->text);
    }
    if (findings.count)
        term_newline(term);
}

void print_check_report(const Terminal *term, const Results *results) {
    for (size_t i = 0; i < results->problems.count; i++) {
        if (!results->problems.items[i]->tests.count) /* it is broken, and a finding */
            continue;
        print_heading(term, results->problems.items[i], results);
        term_newline(term);
        print_solutions(term, results->problems.items[i], results);
        term_newline(term);
    }
    for (size_t i = 0; i < results->submissions.count; i++)
        if (!result_as_expected(&results->submissions.items[i]))
            print_unexpected(term, &results->submissions.items[i]);
    print_findings(term, findings_of(results));
    AUTO(buf_free) Buf conclusion = {0};
    const bool well = add_conclusion(&conclusion, results, term->lang);
    term_line(term, well ? STYLE_GOOD : STYLE_BAD, "%s", conclusion.data);
}
