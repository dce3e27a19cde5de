#include "report/terminal/changes.h"

#include "report/terminal/table.h"

static int compare_standings(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    const int order = natural_compare(a->user, b->user);
    return order ? order : strcmp(a->exercise, b->exercise);
}

Standings standings_of(Arena *arena, const Gradebook *gradebook) {
    Standings standings = {0};
    for (size_t s = 0; s < gradebook->students.count; s++) {
        const Student *student = &gradebook->students.items[s];
        for (size_t e = 0; e < gradebook->exercises.count; e++) {
            const Mark *mark = &student->marks[e];
            const char *code = verdict_code(mark->result->verdict);
            ARENA_PUSH(arena, &standings,
                       (Standing){arena_strdup(arena, student->user),
                                  arena_strdup(arena, *student->number ? student->name : ""),
                                  arena_strdup(arena, gradebook->exercises.items[e].name),
                                  code ? code : status_names[mark->result->status], mark->scored,
                                  mark->score});
        }
        /* What is given by hand changes no problem's score. */
        if ((gradebook->criteria.count && student->scored) || adjustments_total(student) != 0)
            ARENA_PUSH(arena, &standings,
                       (Standing){arena_strdup(arena, student->user),
                                  arena_strdup(arena, *student->number ? student->name : ""), "",
                                  N_("total"), student->scored, student->total});
    }
    if (standings.count)
        qsort(standings.items, standings.count, sizeof *standings.items, compare_standings);
    return standings;
}

/* A zeroed standing is that of a student whom one of the two gradings lacks. */
static void add_side(Table *table, Standing standing, Style style, Lang lang) {
    if (!standing.outcome)
        table_add(table, STYLE_DIM, "-");
    else if (standing.scored)
        table_add(table, style, "%s %g", tr(lang, standing.outcome), standing.score);
    else
        table_add(table, style, "%s", tr(lang, standing.outcome));
}

static void add_if_changed(Table *table, Standing from, Standing to, bool with_exercise,
                           Lang lang) {
    if (str_equal(str_of(from.outcome), str_of(to.outcome)) && from.scored == to.scored &&
        from.score == to.score)
        return;
    const Standing either = to.outcome ? to : from;
    table_add(table, STYLE_PLAIN, "%s", either.user);
    table_add(table, STYLE_PLAIN, "%s", either.name);
    table_add(table, STYLE_PLAIN, "%s", with_exercise ? either.exercise : "");
    add_side(table, from, STYLE_PLAIN, lang);
    table_add(table, STYLE_DIM, "->");
    add_side(table, to, to.score < from.score ? STYLE_BAD : STYLE_GOOD, lang);
}

static bool has_one_exercise(Standings standings) {
    const char *last = standings.count ? standings.items[standings.count - 1].exercise : "";
    for (size_t i = 0; i < standings.count; i++)
        if (*standings.items[i].exercise && !streq(standings.items[i].exercise, last))
            return false;
    return true;
}

static int compare_by_user(const Standing *a, const Standing *b) {
    return natural_compare(a->user, b->user) ?: ORDER(!!*a->exercise, !!*b->exercise);
}

void print_changes(const Terminal *term, Standings before, const Gradebook *after) {
    static const Column columns[6] = {0};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.indent = 2;
    const Standings now = standings_of(&table.arena, after);
    const bool several = after->exercises.count > 1;
    /* A lone problem is the same one, even if it was copied elsewhere to be mended. */
    const bool by_user = !several && has_one_exercise(before);
    for (size_t i = 0, k = 0; i < before.count || k < now.count;) {
        const int order = i == before.count ? 1
                          : k == now.count  ? -1
                          : by_user         ? compare_by_user(&before.items[i], &now.items[k])
                                            : compare_standings(&before.items[i], &now.items[k]);
        const Standing from = order <= 0 ? before.items[i++] : (Standing){0};
        const Standing to = order >= 0 ? now.items[k++] : (Standing){0};
        add_if_changed(&table, from, to, several, term->lang);
    }
    term_newline(term);
    if (!table.cells.count) {
        term_line(term, STYLE_PLAIN, "%s",
                  TR(term, "Every result is the same as at the last grading."));
        return;
    }
    term_line(term, STYLE_BOLD, TR(term, "Changed since the last grading (%zu)"),
              table.cells.count / COUNT_OF(columns));
    table_print(term, &table);
}
