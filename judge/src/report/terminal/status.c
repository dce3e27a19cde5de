#include "report/terminal/status.h"

#include <inttypes.h>

#include "base/units.h"
#include "model/score.h"
#include "report/outcome.h"

void print_heading(const Terminal *term, const ProblemRecord *problem, const Results *results) {
    const SubmitCounts counts = submit_counts(results, problem);
    AUTO(buf_free) Buf title = {0};
    AUTO(buf_free) Buf terms = {0};
    add_problem_title(&title, problem, term->lang);
    add_problem_terms(&terms, problem, term->lang);
    term_line(term, STYLE_BOLD, "%s", title.data);
    term_line(term, STYLE_PLAIN, "%s", terms.data);
    term_line(term, STYLE_PLAIN, TR(term, "Submit: %zu  Solved: %zu"), counts.submitted,
              counts.solved);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(**(const char **const *)a, **(const char **const *)b);
}

/* The length of the folder that every source lies in, with its slash. */
static size_t common_folder(const Results *results) {
    const char *first = results->submissions.items[0].source ?: "";
    size_t length = strlen(first);
    for (size_t i = 0; i < results->submissions.count; i++)
        while (length && (first[length - 1] != '/' ||
                          strncmp(first, results->submissions.items[i].source ?: "", length) != 0))
            length--;
    return length;
}

const char **display_names(const Results *results, Arena *arena) {
    const size_t count = results->submissions.count;
    const char **users = ARENA_NEW(arena, const char *, count);
    const char ***sorted = ARENA_NEW(arena, const char **, count);
    for (size_t i = 0; i < count; i++) {
        users[i] = results->submissions.items[i].user ?: "";
        sorted[i] = &users[i];
    }
    if (count < 2 || results->gradebook)
        return users;
    qsort((void *)sorted, count, sizeof *sorted, compare_names);
    const char **names = ARENA_NEW(arena, const char *, count);
    const size_t folder = common_folder(results);
    for (size_t i = 0; i < count; i++) {
        const bool shared = (i && streq(*sorted[i], *sorted[i - 1])) ||
                            (i + 1 < count && streq(*sorted[i], *sorted[i + 1]));
        const size_t place = (size_t)(sorted[i] - users);
        const char *source = results->submissions.items[place].source;
        names[place] = shared && source ? source + folder : users[place];
    }
    return names;
}

enum { RUN_ID, USER, PROBLEM, RESULT, SCORE, MEMORY, TIME, LANGUAGE, LENGTH, SUBMITTED };

static const Column status_columns[] = {
    [RUN_ID] = {N_("RunID"), ALIGN_RIGHT},       [USER] = {N_("User"), ALIGN_LEFT},
    [PROBLEM] = {N_("Problem"), ALIGN_LEFT},     [RESULT] = {N_("Result"), ALIGN_LEFT},
    [SCORE] = {N_("Score"), ALIGN_RIGHT},        [MEMORY] = {N_("Memory"), ALIGN_RIGHT},
    [TIME] = {N_("Time"), ALIGN_RIGHT},          [LANGUAGE] = {N_("Language"), ALIGN_LEFT},
    [LENGTH] = {N_("Code Length"), ALIGN_RIGHT}, [SUBMITTED] = {N_("Submit Time"), ALIGN_RIGHT},
};

void table_add_usage(Table *table, uint64_t memory_kb, uint32_t time_ms, bool borderline) {
    table_add(table, STYLE_PLAIN, "%" PRIu64 " KB", memory_kb);
    table_add(table, borderline ? STYLE_WARNING : STYLE_PLAIN, "%s%" PRIu32 " ms",
              borderline ? "! " : "", time_ms);
}

static void add_status_row(Table *table, const Result *result, Lang lang) {
    const ProblemRecord *problem = result->problem;
    table_add(table, STYLE_PLAIN, "%s", problem->id ?: problem->name);
    table_add(table, verdict_style(result->verdict), "%s", outcome_label(result, lang));
    if (result_is_scored(result) && problem->rules.scoring == SCORE_PARTIAL)
        table_add(table, STYLE_PLAIN, "%g", result_score(result));
    else
        table_skip(table);
    if (result->status == STATUS_GRADED) {
        table_add_usage(table, result->memory_kb, result->time_ms, result_is_borderline(result));
        table_add(table, STYLE_PLAIN, "%s", result->language ?: "");
        table_add(table, STYLE_PLAIN, "%" PRIu64 " B", result->code_bytes);
    } else {
        for (int column = MEMORY; column <= LENGTH; column++)
            table_skip(table);
    }
    table_add(table, STYLE_PLAIN, "%s", format_datetime(result->submitted).text);
}

void print_status_table(const Terminal *term, const ProblemRecord *problem,
                        const Results *results) {
    static const size_t spare[] = {SUBMITTED, LENGTH, PROBLEM, LANGUAGE, RUN_ID};
    AUTO(table_free) Table table = TABLE_OF(status_columns);
    table.spare = spare;
    table.spare_count = COUNT_OF(spare);
    const char **names = display_names(results, &table.arena);
    bool borderline = false;
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        if (result->problem != problem)
            continue;
        table_add(&table, STYLE_PLAIN, "%zu", i + 1);
        table_add(&table, STYLE_PLAIN, "%s", names[i]);
        add_status_row(&table, result, term->lang);
        borderline |= result_is_borderline(result);
    }
    table_print(term, &table);
    if (borderline)
        term_wrap(term, 0, STYLE_WARNING,
                  TR(term,
                     /* xgettext:no-c-format */
                     "! borderline: a test used over 80% of the time limit, and may fail on a "
                     "slower machine."));
}

static void print_group_points(const Terminal *term, const Result *result) {
    static const Column columns[] = {
        {N_("Group"), ALIGN_LEFT},
        {NC_("earned", "Points"), ALIGN_RIGHT},
        {N_("Of"), ALIGN_RIGHT},
        {NULL, ALIGN_LEFT},
    };
    const ProblemRecord *problem = result->problem;
    AUTO(table_free) Table table = TABLE_OF(columns);
    GroupScore *scores = ARENA_NEW(&table.arena, GroupScore, problem->groups.count);
    score_groups(problem, result->tests, scores);
    for (size_t g = 0; g < problem->groups.count; g++) {
        const Group *group = &problem->groups.items[g];
        if (group->skipped)
            continue;
        table_add(&table, STYLE_PLAIN, "%s", group->name);
        table_add(&table, scores[g].passed ? STYLE_GOOD : STYLE_BAD, "%.4g", scores[g].earned);
        table_add(&table, STYLE_PLAIN, "%.4g", scores[g].possible);
        const char *lacking = NULL;
        for (size_t k = 0; k < group->needs.count; k++)
            if (!scores[group->needs.items[k]].passed)
                lacking = problem->groups.items[group->needs.items[k]].name;
        if (lacking)
            table_add(&table, STYLE_DIM, TR(term, "needs %s"), lacking);
        else if (group->all_or_nothing && !scores[g].passed)
            table_add(&table, STYLE_DIM, "%s", TR(term, "all or nothing"));
        else
            table_skip(&table);
    }
    term_newline(term);
    table_print(term, &table);
}

static void add_test_row(Table *table, const Result *result, size_t index, Lang lang) {
    const TestResult *test = &result->tests[index];
    table_add(table, STYLE_PLAIN, "%s", result->problem->tests.items[index].name);
    table_add(table, verdict_style(test->verdict), "%s", verdict_name(test->verdict, lang));
    table_add_usage(table, test->memory_kb, test->time_ms, test->borderline);
    AUTO(buf_free) Buf remark = {0};
    if (test->credit > 0 && test->credit < 1)
        buf_printf(&remark, "%.3g%%  ", 100.0 * test->credit);
    if (test->evidence)
        cause_describe(&remark, test->evidence->cause, test->evidence->detail, lang);
    else if (test->borderline)
        buf_puts(&remark, tr(lang, "borderline"));
    table_add(table, STYLE_PLAIN, "%s", buf_str(&remark).data);
}

void print_tests(const Terminal *term, const Result *result) {
    static const Column columns[] = {
        {N_("Test"), ALIGN_LEFT},  {N_("Result"), ALIGN_LEFT}, {N_("Memory"), ALIGN_RIGHT},
        {N_("Time"), ALIGN_RIGHT}, {NULL, ALIGN_LEFT},
    };
    const ProblemRecord *problem = result->problem;
    AUTO(table_free) Table table = TABLE_OF(columns);
    size_t not_run = 0;
    for (size_t i = 0; i < problem->tests.count; i++) {
        if (result->tests[i].verdict == VERDICT_NONE)
            not_run++;
        else
            add_test_row(&table, result, i, term->lang);
    }
    table_print(term, &table);
    if (not_run)
        term_line(term, STYLE_DIM,
                  TR(term, "%zu of %zu tests not run; `--all-tests` runs them too."), not_run,
                  problem->tests.count);
    if (problem->rules.scoring == SCORE_PARTIAL && problem->groups.count > 1 &&
        result->verdict != VERDICT_AC)
        print_group_points(term, result);
}
