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
    if (!term->brief)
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

enum { MOST_GROUP_ROWS = 5 };

static void add_failures(Buf *out, const Result *result, size_t group, GroupSummary tally,
                         Lang lang) {
    if (tally.failed == NO_TEST)
        return;
    const ProblemRecord *problem = result->problem;
    unsigned named = 0;
    size_t others = tally.run - tally.passed;
    /* The first test with each verdict. */
    for (size_t i = tally.failed, seen = 0; seen < problem->tests.count;
         seen++, i = (i + 1) % problem->tests.count) {
        const Verdict verdict = result->tests[i].verdict;
        if (problem->tests.items[i].group != group || !verdict_is_failure(verdict) ||
            named & 1U << verdict)
            continue;
        buf_puts(out, named ? ", " : "");
        buf_printf(out, tr(lang, "%s on test %s"), verdict_code(verdict),
                   problem->tests.items[i].name);
        named |= 1U << verdict;
        others--;
    }
    if (others)
        buf_printf(out, tr(lang, " and %zu more"), others);
}

/* Why a group earns less than its tests would. */
static void add_scoring_rule(Buf *out, const ProblemRecord *problem, size_t index,
                             const GroupScore *scores, Lang lang) {
    const Group *group = &problem->groups.items[index];
    const char *lacking = NULL;
    for (size_t k = 0; k < group->needs.count; k++)
        if (!scores[group->needs.items[k]].passed)
            lacking = problem->groups.items[group->needs.items[k]].name;
    if (!lacking && (!group->all_or_nothing || scores[index].passed))
        return;
    buf_puts(out, out->len ? "; " : "");
    if (lacking)
        buf_printf(out, tr(lang, "needs %s"), lacking);
    else
        buf_puts(out, tr(lang, "all or nothing"));
}

/* Groups that get no row of their own, so that a failure still fits the screen. */
static void print_folded(const Terminal *term, Style style, const char *label, const Buf *groups) {
    if (!groups->len)
        return;
    term_print(term, style, "%s", label);
    term_wrap(term, text_width(str_of(label)), STYLE_PLAIN, groups->data);
}

static bool has_many_groups(const Result *result, bool has_points) {
    size_t rows = 0;
    for (size_t g = 0; g < result->problem->groups.count; g++)
        rows += has_points || tally_group(result, g).run;
    return rows > MOST_GROUP_ROWS;
}

void print_groups(const Terminal *term, const Result *result) {
    static const Column columns[] = {{NULL, ALIGN_LEFT},  {NULL, ALIGN_RIGHT}, {NULL, ALIGN_RIGHT},
                                     {NULL, ALIGN_RIGHT}, {NULL, ALIGN_RIGHT}, {NULL, ALIGN_LEFT}};
    static const size_t spare[] = {3, 4};
    const ProblemRecord *problem = result->problem;
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.spare = spare;
    table.spare_count = COUNT_OF(spare);
    const bool has_points = problem->rules.scoring == SCORE_PARTIAL && problem->groups.count > 1 &&
                            result->verdict != VERDICT_AC;
    GroupScore *scores = ARENA_NEW(&table.arena, GroupScore, problem->groups.count);
    score_groups(problem, result->tests, scores);
    const bool folds = result->verdict != VERDICT_AC && has_many_groups(result, has_points);
    AUTO(buf_free) Buf passed = {0}, failed = {0};
    size_t not_run = 0;
    for (size_t g = 0; g < problem->groups.count; g++) {
        const GroupSummary tally = tally_group(result, g);
        not_run += tally.tests - tally.run;
        if (!tally.tests || (!tally.run && !has_points))
            continue;
        if (folds && (tally.failed == NO_TEST || tally.failed != result->deciding)) {
            Buf *list = tally.passed == tally.tests ? &passed : &failed;
            buf_printf(list, "%s%s %zu/%zu", list->len ? ", " : "", problem->groups.items[g].name,
                       tally.passed, tally.tests);
            continue;
        }
        const Style style = tally.passed == tally.tests ? STYLE_GOOD : STYLE_BAD;
        table_add(&table, STYLE_PLAIN, "%s", problem->groups.items[g].name);
        table_add(&table, style, TR(term, "%zu of %zu passed"), tally.passed, tally.tests);
        AUTO(buf_free) Buf remark = {0};
        add_failures(&remark, result, g, tally, term->lang);
        if (has_points) {
            table_add(&table, STYLE_PLAIN, TR(term, "%.4g of %.4g points"), scores[g].earned,
                      scores[g].possible);
            add_scoring_rule(&remark, problem, g, scores, term->lang);
        } else {
            table_skip(&table);
        }
        table_add_usage(&table, tally.memory_kb, tally.time_ms, tally.borderline);
        table_add(&table, STYLE_PLAIN, "%s", buf_str(&remark).data);
    }
    print_folded(term, STYLE_GOOD, TR(term, "Passed: "), &passed);
    table_print(term, &table);
    print_folded(term, STYLE_BAD, TR(term, "Also failed: "), &failed);
    if (not_run)
        term_line(term, STYLE_DIM,
                  TR(term, "%zu of %zu tests not run; `--all-tests` runs them too."), not_run,
                  problem->tests.count);
}
