#include "report/terminal/grade_report.h"

#include "model/similarity.h"
#include "report/outcome.h"
#include "report/terminal/rank_report.h"
#include "report/terminal/run_report.h"
#include "report/terminal/status.h"

static Style style_of(const Result *result) {
    return result->status == STATUS_GRADED ? verdict_style(result->verdict) : STYLE_WARNING;
}

static void add_score(Table *table, Style style, bool scored, double score) {
    if (scored)
        table_add(table, style, "%.10g", score);
    else
        table_skip(table);
}

static void add_remarks(Buf *out, const Terminal *term, const Mark *mark) {
    const size_t start = out->len;
    if (mark->attempts > 1)
        buf_printf(out, TR(term, "attempt %u of %zu"), mark->result->attempt->number,
                   mark->attempts);
    if (mark->late)
        buf_printf(out, "%s%s", out->len > start ? ", " : "", TR(term, "late"));
    if (mark->penalty > 0)
        buf_printf(out, " (%g - %g)", result_score(mark->result), mark->penalty);
    if (mark->override.reason)
        buf_printf(out, "%s%s%s", out->len > start ? ", " : "", TR(term, "set by hand: "),
                   mark->override.reason);
}

static void add_student(Table *table, const Terminal *term, const Results *results,
                        const Student *student, const unsigned *similarity) {
    const Gradebook *gradebook = results->gradebook;
    const bool several = gradebook->exercises.count > 1;
    AUTO(buf_free) Buf remarks = {0}, remark = {0};
    table_add(table, STYLE_PLAIN, "%s", student->user);
    table_add(table, STYLE_PLAIN, "%s", *student->number ? student->name : "");
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const Mark *mark = &student->marks[e];
        const char *code = several ? verdict_code(mark->result->verdict) : NULL;
        table_add(table, style_of(mark->result), "%s%s",
                  similarity[mark->result - results->submissions.items] ? "*" : "",
                  code ? code : outcome_label(mark->result, term->lang));
        add_score(table, STYLE_PLAIN, mark->scored, mark->score);
        buf_truncate(&remark, 0);
        add_remarks(&remark, term, mark);
        if (remark.len)
            buf_printf(&remarks, "%s%s%s%s", remarks.len ? "; " : "",
                       several ? gradebook->exercises.items[e].label : "", several ? ": " : "",
                       remark.data);
    }
    for (size_t c = 0; c < gradebook->criteria.count; c++) {
        const HandMark mark = hand_mark_of(student, c);
        if (mark.given)
            add_score(table, STYLE_PLAIN, true, mark.points);
        else
            table_add(table, STYLE_DIM, "-");
    }
    for (size_t i = 0; i < student->adjustments.count; i++) {
        const Adjustment *each = &student->adjustments.items[i];
        if (each->points != 0)
            buf_printf(&remarks, "%s%+g: %s", remarks.len ? "; " : "", each->points, each->comment);
    }
    add_score(table, STYLE_BOLD, student->scored && gradebook_has_total(gradebook), student->total);
    table_add(table, STYLE_DIM, "%s", buf_str(&remarks).data);
}

static void print_students(const Terminal *term, const Results *results) {
    const Gradebook *gradebook = results->gradebook;
    AUTO(table_free) Table table = {0};
    table_add_column(&table, N_("Student"), ALIGN_LEFT);
    table_add_column(&table, N_("Name"), ALIGN_LEFT);
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const char *const label = gradebook->exercises.items[e].label;
        table_add_column(&table, gradebook->exercises.count > 1 ? label : N_("Result"), ALIGN_LEFT);
        table_add_column(&table, N_("Score"), ALIGN_RIGHT);
    }
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        table_add_column(&table, gradebook->criteria.items[c].name, ALIGN_RIGHT);
    table_add_column(&table, N_("Total"), ALIGN_RIGHT);
    table_add_column(&table, N_("Remarks"), ALIGN_LEFT);
    AUTO_FREE unsigned *similarity = similarity_percents_by_student(results);
    for (size_t s = 0; s < gradebook->students.count; s++)
        add_student(&table, term, results, &gradebook->students.items[s], similarity);
    table_print(term, &table);
}

static void print_figures(const Terminal *term, const Results *results) {
    const Gradebook *gradebook = results->gradebook;
    size_t scored = 0, late = 0;
    double sum = 0;
    for (size_t s = 0; s < gradebook->students.count; s++) {
        const Student *student = &gradebook->students.items[s];
        scored += student->scored;
        sum += student->total;
        for (size_t e = 0; e < gradebook->exercises.count; e++)
            late += student->marks[e].late;
    }
    term_newline(term);
    term_print(term, STYLE_BOLD, TR(term, "%zu of %zu students graded."), scored,
               gradebook->students.count);
    if (scored)
        term_print(term, STYLE_PLAIN, TR(term, " Mean %.1f of %g."), sum / (double)scored,
                   gradebook->points);
    term_newline(term);
    if (late && gradebook->terms.late.percent == 0)
        term_line(term, STYLE_PLAIN, TR(term, "%zu late, at no cost; --late-penalty sets one."),
                  late);
    if (results->similarities && results->similarities->pairs.count)
        term_line(term, STYLE_PLAIN,
                  TR(term, "* Pairs that look alike: %zu. index.html shows them side by side."),
                  results->similarities->pairs.count);
    size_t earlier = 0;
    for (size_t i = 0; results->similarities && i < results->similarities->pairs.count; i++)
        earlier += is_earlier_side(results, results->similarities->pairs.items[i].sides[1]);
    if (earlier)
        term_line(term, STYLE_PLAIN, TR(term, "  Of those, pairs with earlier work: %zu."),
                  earlier);
}

void print_grades(const Terminal *term, const Results *results) {
    const Gradebook *gradebook = results->gradebook;
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        if (gradebook->exercises.count > 1)
            term_print(term, STYLE_BOLD, "%s  ", gradebook->exercises.items[e].label);
        print_heading(term, results->problems.items[e], results);
        term_newline(term);
    }
    print_students(term, results);
    print_suggestions(term, results);
    if (gradebook->terms.is_contest)
        print_ranklist(term, results);
    print_figures(term, results);
}

static void add_attention(Table *table, const Terminal *term, const Gradebook *gradebook,
                          const Attention *attention) {
    const Result *result = attention->result;
    const size_t index = result ? result->attempt->student : NO_STUDENT;
    const Student *student = index == NO_STUDENT ? NULL : &gradebook->students.items[index];
    table_add(table, STYLE_PLAIN, "%s", student ? student->user : "?");
    table_add(table, STYLE_PLAIN, "%s", student && *student->number ? student->name : "");
    table_add(table, STYLE_PLAIN, "%s",
              result && student && gradebook->exercises.count > 1
                  ? gradebook->exercises.items[result->attempt->exercise].name
                  : "");
    table_add(table, STYLE_WARNING, "%s",
              result && result->status != STATUS_GRADED ? outcome_label(result, term->lang)
                                                        : TR(term, "check"));
    table_add(table, STYLE_PLAIN, "%s", message_text(&table->arena, attention->text, term->lang));
}

void print_attention(const Terminal *term, const Gradebook *gradebook, const char *overrides) {
    if (!gradebook->attention.count)
        return;
    static const Column columns[5] = {0};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.indent = 2;
    for (size_t i = 0; i < gradebook->attention.count; i++)
        add_attention(&table, term, gradebook, &gradebook->attention.items[i]);
    term_newline(term);
    term_print(term, STYLE_WARNING, TR(term, "Needs your attention (%zu)"),
               gradebook->attention.count);
    term_line(term, STYLE_DIM, TR(term, "  settle matches and scores in %s"), overrides);
    table_print(term, &table);
}
