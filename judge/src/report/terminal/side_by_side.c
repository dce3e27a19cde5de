/* What `run --input` prints. */
#include "base/units.h"
#include "report/terminal/detail.h"
#include "report/terminal/hunting.h"
#include "report/terminal/table.h"
#include "results/json.h"
#include "results/results_json.h"

enum { MOST_ROWS = 40, WIDEST_CELL = 30 };

static void add_line_cell(Table *table, Style style, Str line, size_t from, bool mark_end) {
    const Str rest = str_slice(line, from, SIZE_MAX), shown = text_prefix(rest, WIDEST_CELL);
    table_add(table, style, "%s%.*s%s", from ? "..." : "", (int)shown.len,
              shown.len ? shown.data : "",
              shown.len < rest.len ? "..."
              : mark_end           ? "↵"
                                   : "");
}

/* Long lines are shown from shortly before their first difference. */
static size_t window_start(Str a, Str b) {
    size_t same = 0;
    while (same < MIN(a.len, b.len) && a.data[same] == b.data[same])
        same++;
    return same < WIDEST_CELL || str_equal(a, b) ? 0 : text_prefix(a, same - WIDEST_CELL / 3).len;
}

/* Past the first rows, only lines that differ are worth showing. */
static void print_outputs(const Terminal *term, const Counterexample *run) {
    static const Column columns[] = {{N_("Line"), ALIGN_RIGHT},
                                     {N_("Reference"), ALIGN_LEFT},
                                     {"", ALIGN_LEFT},
                                     {N_("Yours"), ALIGN_LEFT}};
    AUTO(table_free) Table table = TABLE_OF(columns);
    Str expected = run->expected, output = run->output;
    size_t lines = 0, rows = 0;
    while (expected.len || output.len) {
        Str theirs = STR(""), yours = STR("");
        const bool has_theirs = str_next(&expected, '\n', &theirs);
        const bool has_yours = str_next(&output, '\n', &yours);
        const bool differs =
            run->verdict != VERDICT_AC && (has_theirs != has_yours || !str_equal(theirs, yours));
        if (++lines > MOST_ROWS / 2 && (!differs || rows >= MOST_ROWS))
            continue;
        const size_t from = window_start(theirs, yours);
        const bool blanks = run->verdict == VERDICT_PE;
        rows++;
        table_add(&table, STYLE_DIM, "%zu", lines);
        add_line_cell(&table, STYLE_PLAIN, theirs, from, blanks && has_theirs);
        table_add(&table, STYLE_BAD, "%s", differs ? "≠" : "");
        add_line_cell(&table, differs ? STYLE_BAD : STYLE_PLAIN, yours, from, blanks && has_yours);
    }
    if (!rows)
        return;
    table.indent = 2;
    term_newline(term);
    table_print(term, &table);
    if (rows < lines)
        term_line(term, STYLE_DIM, TR(term, "  (%zu of %zu lines)"), rows, lines);
}

void print_side_by_side(const Terminal *term, const Counterexample *run, const Result *result) {
    if (!run) {
        term_line(term, STYLE_BOLD, "%s", result->source);
        print_diagnosis(term, result);
        return;
    }
    AUTO(buf_free) Buf cause = {0};
    if (run->cause)
        cause_describe(&cause, run->cause, run->detail, term->lang);
    term_print(term, STYLE_BOLD, "%s: ", result->source);
    term_print(term, verdict_style(run->verdict), "%s", verdict_name(run->verdict, term->lang));
    term_line(term, STYLE_PLAIN, "%s%s (%u ms, %s KB)", cause.len ? ": " : "", buf_str(&cause).data,
              result->time_ms, format_count(result->memory_kb).text);
    print_block(term, TR(term, "Input"), run->input, run->input.len);
    term_lines(term, 4, STYLE_PLAIN, run->drawing);
    print_outputs(term, run);
    const Evidence *evidence = result->tests ? result->tests[0].evidence : NULL;
    if (evidence && evidence->errors.text.len)
        print_block(term, TR(term, "Standard error"), evidence->errors.text,
                    evidence->errors.total_bytes);
    print_notes(term, result);
}

void write_side_by_side_json(const Terminal *term, const Counterexample *run,
                             const Result *result) {
    json_t *object = json_pack("{s:i, s:o, s:I, s:I}", "format", RESULTS_FORMAT, "source",
                               json_of_text(result->source), "time_ms", (json_int_t)result->time_ms,
                               "memory_kb", (json_int_t)result->memory_kb);
    if (run)
        json_object_update_new(object, json_of_counterexample(run));
    json_print(term->out, json_put_outcome(object, result, term->lang));
    term_newline(term);
}
