#include "report/outcome.h"

#include "model/expectation.h"

enum { LONGEST_QUOTE = 32 };

const char *result_name(const Result *result) {
    return result->source && result->source[0] ? result->source : result->user ?: "";
}

const char *outcome_label(const Result *result, Lang lang) {
    static const char *const statuses[] = {
        [STATUS_GRADED] = N_("Graded"),         [STATUS_MISSING] = N_("Missing"),
        [STATUS_UNREADABLE] = N_("Unreadable"), [STATUS_AMBIGUOUS] = N_("Ambiguous"),
        [STATUS_UNMATCHED] = N_("Unmatched"),   [STATUS_ERROR] = N_("Judge Error"),
    };
    return result->verdict == VERDICT_NONE ? tr(lang, statuses[result->status])
                                           : verdict_name(result->verdict, lang);
}

Turnout turnout_of(const Results *results, const ProblemRecord *problem) {
    Turnout turnout = {0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        turnout.submitted += result->problem == problem && result->status != STATUS_MISSING;
        turnout.solved += result->problem == problem && result->verdict == VERDICT_AC;
    }
    return turnout;
}

const Group *group_of_test(const ProblemRecord *problem, size_t test) {
    return &problem->groups.items[problem->tests.items[test].group];
}

bool result_is_borderline(const Result *result) {
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++)
        if (result->tests[i].borderline)
            return true;
    return false;
}

/* Takes a number off the front of `text`; 0 if there is none. */
static unsigned take_number(Str *text) {
    unsigned number = 0;
    for (; text->len && is_digit(text->data[0]); *text = str_slice(*text, 1, SIZE_MAX))
        number = MIN(number, 99999999) * 10 + (unsigned)(text->data[0] - '0');
    return number;
}

/* Reads `file:3:5` or `file(3,5)`, with or without the column. */
static void read_place(Str place, CompileError *found) {
    for (size_t i = 1; i + 1 < place.len; i++) {
        if ((place.data[i] != ':' && place.data[i] != '(') || !is_digit(place.data[i + 1]))
            continue;
        Str rest = str_slice(place, i + 1, SIZE_MAX);
        const unsigned line = take_number(&rest);
        rest = str_slice(rest, 1, SIZE_MAX);
        const unsigned column = take_number(&rest);
        if (rest.len <= 1) {
            *found = (CompileError){str_slice(place, 0, i), line, column, found->text};
            return;
        }
    }
}

/* Reads `File "a.py", line 3`. */
static void read_python_place(Str line, CompileError *found) {
    const char *end = str_find(line, "\", line ");
    const size_t opening = sizeof "File \"" - 1;
    if (!end || !str_starts(line, "File \"") || end < line.data + opening)
        return;
    const size_t length = (size_t)(end - line.data);
    Str rest = str_slice(line, length + sizeof "\", line " - 1, SIZE_MAX);
    found->file = str_slice(line, opening, length - opening);
    found->line = take_number(&rest);
}

CompileError first_compile_error(const char *messages) {
    static const struct {
        const char *mark;
        bool kept; /* it is part of the message */
    } marks[] = {
        {": fatal error: ", false},
        {": error: ", false},
        {" Error: ", false},
        {" Fatal: ", false},
        {"undefined reference to", true},
    };
    CompileError found = {0};
    for (Str rest = str_of(messages), line; str_next(&rest, '\n', &line);) {
        const bool indented = line.len && is_space(line.data[0]); /* quoted source */
        for (size_t i = 0; !indented && i < COUNT_OF(marks); i++) {
            const char *at = str_find(line, marks[i].mark);
            if (!at)
                continue;
            const size_t before = (size_t)(at - line.data);
            const size_t skipped = marks[i].kept ? 0 : strlen(marks[i].mark);
            found = (CompileError){.text = str_trim(str_slice(line, before + skipped, SIZE_MAX))};
            read_place(str_slice(line, 0, before), &found);
            return found;
        }
        read_python_place(str_trim(line), &found);
        if (!indented && line.len && (!found.text.len || found.line))
            found.text = str_trim(line);
    }
    return found;
}

/* Whether the whole text is one short line. */
static bool is_brief(Excerpt excerpt) {
    const Str text = str_trim(excerpt.text);
    return excerpt.total_bytes == excerpt.text.len && text.len <= LONGEST_QUOTE &&
           !str_find(text, "\n") && text_is_utf8(text);
}

static void add_quoted(Buf *out, const char *label, Excerpt excerpt, Lang lang) {
    const Str text = str_trim(excerpt.text);
    buf_puts(out, label);
    buf_puts(out, text.len ? " `" : tr(lang, " nothing"));
    text_add_printable(out, text, ONE_LINE);
    buf_puts(out, text.len ? "`" : "");
}

static void add_test_reason(Buf *out, const Result *result, Lang lang) {
    const Evidence *evidence = result->tests[result->deciding].evidence;
    buf_printf(out, "%s %s", tr(lang, "test"), result->problem->tests.items[result->deciding].name);
    if (evidence && evidence->cause != CAUSE_NONE) {
        buf_puts(out, tr(lang, ": "));
        cause_describe(out, evidence->cause, evidence->detail, lang);
    } else if (evidence && result->verdict == VERDICT_WA && !result->problem->has_checker &&
               !result->problem->interactive && is_brief(evidence->answer) &&
               is_brief(evidence->output)) {
        add_quoted(out, tr(lang, ": expected"), evidence->answer, lang);
        add_quoted(out, tr(lang, ", got"), evidence->output, lang);
    }
}

void add_outcome_reason(Buf *out, const Result *result, Lang lang) {
    if (result->status != STATUS_GRADED) {
        message_add(out, result->reason, lang);
    } else if (result->verdict == VERDICT_CE) {
        const CompileError first = first_compile_error(result->messages);
        if (first.line)
            buf_printf(out, tr(lang, "line %u: "), first.line);
        buf_add(out, first.text);
    } else if (result->tests && result->deciding != NO_TEST) {
        add_test_reason(out, result, lang);
    }
}

void add_outcome(Buf *out, const Result *result, Lang lang) {
    if (result->expected && !result_as_expected(result)) {
        buf_puts(out, tr(lang, "expected "));
        add_expected(out, result->expected);
        buf_puts(out, tr(lang, ", got "));
    }
    buf_puts(out, outcome_label(result, lang));
    AUTO(buf_free) Buf reason = {0};
    add_outcome_reason(&reason, result, lang);
    if (reason.len)
        buf_printf(out, tr(lang, " (%s)"), reason.data);
}

void add_problem_title(Buf *out, const ProblemRecord *problem, Lang lang) {
    const char *title = bilingual_in(problem->title, lang) ?: problem->name;
    if (problem->id && !streq(problem->id, title))
        buf_printf(out, "%s: ", problem->id);
    buf_puts(out, title);
}

void add_problem_terms(Buf *out, const ProblemRecord *problem, Lang lang) {
    buf_printf(out, tr(lang, "Time Limit: %.10g Sec  Memory Limit: %.10g MB  Rules: %s"),
               problem->limits.time_ms / 1000.0, (double)problem->limits.memory_bytes / MIB,
               problem->rules.name);
    const char *before = tr(lang, "  Skipped: ");
    for (size_t i = 0; i < problem->groups.count; i++) {
        if (problem->groups.items[i].skipped) {
            buf_printf(out, "%s%s", before, problem->groups.items[i].name);
            before = ", ";
        }
    }
}

bool add_conclusion(Buf *out, const Results *results, Lang lang) {
    const Tally tally = results_tally(results);
    const size_t right = tally.submissions - tally.unexpected;
    if (!results->findings)
        buf_printf(out, tr(lang, "%zu of %zu accepted"), right, tally.submissions);
    else if (!results->problems.count)
        buf_puts(out, tr(lang, "Nothing to check: the change touches no problem and no solution"));
    else
        buf_printf(out, tr(lang, "%zu of %zu as expected"), right, tally.submissions);
    if (tally.failures)
        buf_printf(out,
                   tr_plural(lang, ", %zu other failure", ", %zu other failures", tally.failures),
                   tally.failures);
    if (tally.warnings)
        buf_printf(out, tr_plural(lang, ", %zu warning", ", %zu warnings", tally.warnings),
                   tally.warnings);
    buf_puts(out, tr(lang, "."));
    return !tally.unexpected && !tally.failures;
}
