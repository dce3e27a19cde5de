#include "report/terminal/rank_report.h"

#include <inttypes.h>
#include <math.h>

#include "handins/programs/contest_programs.h"
#include "model/ranklist.h"
#include "model/similarity.h"
#include "report/terminal/status.h"

static void add_points(Table *table, const Exercise *exercise, const Mark *mark, bool is_similar) {
    const Result *result = mark->result;
    if (mark->scored)
        table_add(table, mark->score >= 100 ? STYLE_GOOD : STYLE_PLAIN, "%s%.10g",
                  is_similar ? "*" : "", round(exercise_points(exercise, mark->score) * 100) / 100);
    else if (result->status == STATUS_MISSING)
        table_add(table, STYLE_DIM, "-");
    else
        table_add(table, STYLE_WARNING, "?");
}

/* As on a scoreboard: the minute of the solution, and the failed attempts before it. */
static void add_attempts(Table *table, const RankCell *cell, bool is_similar) {
    AUTO(buf_free) Buf text = {0};
    buf_puts(&text, is_similar ? "*" : "");
    if (cell->solved)
        buf_printf(&text, "%" PRId64 "%s", cell->seconds / 60, cell->failed ? " " : "");
    if (cell->failed)
        buf_printf(&text, "(-%u)", cell->failed);
    table_add(table, cell->solved ? STYLE_GOOD : STYLE_PLAIN, "%s", text.len ? text.data : "-");
}

static void add_row(Table *table, const Results *results, const RankRow *row,
                    const unsigned *similarity) {
    const Gradebook *gradebook = results->gradebook;
    const bool is_icpc = gradebook->terms.ranklist == RANK_ICPC;
    const Student *student = row->student;
    if (row->rank)
        table_add(table, STYLE_BOLD, "%u", row->rank);
    else
        table_skip(table);
    table_add(table, STYLE_PLAIN, "%s", student->user);
    table_add(table, STYLE_PLAIN, "%s", *student->number ? student->name : "");
    if (is_icpc) {
        table_add(table, STYLE_BOLD, "%u", row->solved);
        table_add(table, STYLE_PLAIN, "%" PRId64, row->penalty / 60);
    } else if (student->scored) {
        table_add(table, STYLE_BOLD, "%.10g", student->total);
    } else {
        table_skip(table);
    }
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const Mark *mark = &student->marks[e];
        const bool is_similar = similarity[mark->result - results->submissions.items];
        if (is_icpc)
            add_attempts(table, &row->cells[e], is_similar);
        else
            add_points(table, &gradebook->exercises.items[e], mark, is_similar);
    }
}

static void print_file_names(const Terminal *term, const Gradebook *gradebook) {
    static const Column columns[2] = {0};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.indent = 2;
    for (size_t s = 0; s < gradebook->students.count; s++) {
        const Student *student = &gradebook->students.items[s];
        for (size_t e = 0; e < gradebook->exercises.count; e++) {
            const Result *result = student->marks[e].result;
            if (student->marks[e].override.reason || !result->notes.count ||
                !streq(result->notes.items[0].kind, MISNAMED_NOTE))
                continue;
            table_add(&table, STYLE_PLAIN, "%s", student->user);
            table_add(&table, STYLE_PLAIN, "%s",
                      message_text(&table.arena, result->notes.items[0].text, term->lang));
        }
    }
    if (!table.cells.count)
        return;
    term_newline(term);
    term_line(term, STYLE_WARNING, "%s", TR(term, "Misnamed files"));
    table_print(term, &table);
}

void print_ranklist(const Terminal *term, const Results *results) {
    const Gradebook *gradebook = results->gradebook;
    AUTO(table_free) Table table = {0};
    table_add_column(&table, N_("Rank"), ALIGN_RIGHT);
    table_add_column(&table, N_("Student"), ALIGN_LEFT);
    table_add_column(&table, N_("Name"), ALIGN_LEFT);
    if (gradebook->terms.ranklist == RANK_ICPC) {
        table_add_column(&table, N_("Solved"), ALIGN_RIGHT);
        table_add_column(&table, N_("Penalty"), ALIGN_RIGHT);
    } else {
        table_add_column(&table, N_("Total"), ALIGN_RIGHT);
    }
    for (size_t e = 0; e < gradebook->exercises.count; e++)
        table_add_column(&table, gradebook->exercises.items[e].label, ALIGN_RIGHT);
    AUTO_FREE unsigned *similarity = similarity_percents_by_student(results);
    const Ranklist ranklist = ranklist_of(&table.arena, results, gradebook->terms.ranklist);
    for (size_t i = 0; i < ranklist.count; i++)
        add_row(&table, results, &ranklist.items[i], similarity);
    term_newline(term);
    table_print(term, &table);
    print_file_names(term, gradebook);
}
