#include "report/terminal/run_report.h"

#include "report/outcome.h"
#include "report/terminal/detail.h"
#include "report/terminal/status.h"
#include "report/terminal/table.h"

enum { MOST_NAMES = 12 };

static void add_reason_row(Table *table, const Result *result, const char **name,
                           const char *text) {
    table_add(table, STYLE_PLAIN, "%s", *name ?: "");
    table_add(table, verdict_style(result->verdict), "%s",
              *name ? verdict_code(result->verdict) ?: "-" : "");
    table_add(table, STYLE_PLAIN, "%s", text);
    *name = NULL;
}

static void add_reasons(Table *table, const Result *result, const char *name, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    add_outcome_reason(&text, result, lang);
    /* The notes on broken rules say the same. */
    if (text.len && !(result->notes.count && streq(result->notes.items[0].kind, "source-rule")))
        add_reason_row(table, result, &name, text.data);
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (is_for_instructor(note))
            continue;
        buf_truncate(&text, 0);
        if (note->file)
            buf_printf(&text, "%s ", note->file);
        if (note->line)
            buf_printf(&text, tr(lang, "line %u: "), note->line);
        message_add(&text, note->text, lang);
        add_reason_row(table, result, &name, text.data);
    }
}

static void print_reasons(const Terminal *term, const Results *results) {
    static const Column columns[3] = {0};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.indent = 2;
    const char **names = display_names(results, &table.arena);
    for (size_t i = 0; i < results->submissions.count; i++)
        add_reasons(&table, &results->submissions.items[i], names[i], term->lang);
    if (!table.cells.count)
        return;
    term_newline(term);
    term_line(term, STYLE_BOLD, "%s", TR(term, "Details"));
    table_print(term, &table);
}

typedef struct {
    const char *text;
    Words names;
} Suggestion;

typedef VEC(Suggestion) Suggestions;

static void suggest(Suggestions *all, const char *text, const char *name, Arena *arena) {
    size_t i = 0;
    while (i < all->count && !streq(all->items[i].text, text))
        i++;
    if (i == all->count)
        ARENA_PUSH(arena, all, (Suggestion){.text = text});
    ARENA_PUSH(arena, &all->items[i].names, name);
}

static void print_suggestion(const Terminal *term, const Suggestion *suggestion) {
    const Words names = suggestion->names;
    AUTO(buf_free) Buf list = {0};
    for (size_t i = 0; i < MIN(names.count, MOST_NAMES); i++) {
        buf_puts(&list, i ? ", " : "");
        text_add_printable(&list, str_of(names.items[i]), ONE_LINE);
    }
    if (names.count > MOST_NAMES)
        buf_printf(&list, TR(term, ", … (%zu in all)"), names.count);
    term_newline(term);
    term_wrap(term, 0, STYLE_WARNING, buf_str(&list).data);
    term_print(term, STYLE_PLAIN, "  ");
    term_wrap(term, 2, STYLE_PLAIN, suggestion->text);
}

void print_suggestions(const Terminal *term, const Results *results) {
    AUTO(arena_free) Arena arena = {0};
    const char **names = display_names(results, &arena);
    Suggestions all = {0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        for (size_t k = 0; k < result->notes.count; k++)
            if (is_for_instructor(&result->notes.items[k]))
                suggest(&all, message_text(&arena, result->notes.items[k].text, term->lang),
                        names[i], &arena);
    }
    for (size_t i = 0; i < all.count; i++)
        print_suggestion(term, &all.items[i]);
}

static void print_verdict_counts(const Terminal *term, const Results *results) {
    size_t counts[VERDICT_JE + 1] = {0};
    for (size_t i = 0; i < results->submissions.count; i++)
        counts[results->submissions.items[i].verdict]++;
    term_newline(term);
    term_print(term, STYLE_BOLD, TR(term, "%zu submissions:"), results->submissions.count);
    for (Verdict verdict = VERDICT_AC; verdict <= VERDICT_JE; verdict++)
        if (counts[verdict])
            term_print(term, verdict_style(verdict), "  %zu %s", counts[verdict],
                       verdict_code(verdict));
    if (counts[VERDICT_NONE])
        term_print(term, STYLE_WARNING, TR(term, "  %zu not graded"), counts[VERDICT_NONE]);
    term_newline(term);
}

void print_lone_verdict(const Terminal *term, const Results *results) {
    const Result *result = results->submissions.items;
    print_heading(term, result->problem, results);
    print_status_table(term, result->problem, results);
    if (!result->tests)
        return;
    term_newline(term);
    print_groups(term, result);
    if (result->verdict == VERDICT_AC && result->problem->tests.count > 1)
        term_line(term, STYLE_GOOD, TR(term, "All %zu tests passed."),
                  result->problem->tests.count);
}

void print_run_report(const Terminal *term, const Results *results) {
    if (results->submissions.count == 1 && results->submissions.items->problem) {
        Terminal brief = *term;
        brief.brief = true;
        print_lone_verdict(&brief, results);
        print_failing_input(&brief, results->submissions.items);
        print_explanation(&brief, results->submissions.items);
        return;
    }
    for (size_t i = 0; i < results->problems.count; i++) {
        if (i)
            term_newline(term);
        print_heading(term, results->problems.items[i], results);
        term_newline(term);
        print_status_table(term, results->problems.items[i], results);
    }
    if (results->submissions.count) {
        print_reasons(term, results);
        print_suggestions(term, results);
        print_verdict_counts(term, results);
    }
}
