#include "report/outcome.h"

#include "model/expectation.h"
#include "report/compile_error.h"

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

SubmitCounts submit_counts(const Results *results, const ProblemRecord *problem) {
    SubmitCounts counts = {0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        counts.submitted += result->problem == problem && result->status != STATUS_MISSING;
        counts.solved += result->problem == problem && result->verdict == VERDICT_AC;
    }
    return counts;
}

GroupSummary tally_group(const Result *result, size_t group) {
    GroupSummary tally = {.failed = NO_TEST};
    for (size_t i = 0; i < result->problem->tests.count; i++) {
        const TestResult *test = &result->tests[i];
        if (result->problem->tests.items[i].group != group)
            continue;
        tally.tests++;
        tally.run += test->verdict != VERDICT_NONE;
        tally.passed += test->verdict == VERDICT_AC;
        if (verdict_is_failure(test->verdict) && (tally.failed == NO_TEST || i == result->deciding))
            tally.failed = i;
        tally.memory_kb = MAX(tally.memory_kb, test->memory_kb);
        tally.time_ms = MAX(tally.time_ms, test->time_ms);
        tally.borderline |= test->borderline;
    }
    return tally;
}

bool is_for_instructor(const Note *note) {
    return streq(note->kind, "passes-under-classroom") || streq(note->kind, "disputed-group");
}

bool result_is_borderline(const Result *result) {
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++)
        if (result->tests[i].borderline)
            return true;
    return false;
}

/* Whether the whole text is one short line. */
static bool is_brief(Excerpt excerpt) {
    const Str text = str_trim(excerpt.text);
    return excerpt.total_bytes == excerpt.text.len && text.len <= LONGEST_QUOTE &&
           !str_find(text, "\n") && text_is_utf8(text);
}

static Str take_word(Str *rest) {
    *rest = str_trim(*rest);
    size_t length = 0;
    while (length < rest->len && !is_space(rest->data[length]))
        length++;
    return str_take(rest, length);
}

/* On the heap. */
static char *quoted(Str words, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    text_add_printable(&text, text_prefix(str_trim(words), LONGEST_QUOTE), ONE_LINE);
    buf_puts(&text, str_trim(words).len > LONGEST_QUOTE ? "…" : "");
    return text.len ? xasprintf("`%s`", text.data) : xstrdup(tr(lang, NC_("output", "nothing")));
}

/* Short outputs are quoted whole, and of others the first words that differ. */
static void add_difference(Buf *out, const Evidence *evidence, bool exact, Lang lang) {
    Str expected = evidence->answer.text, printed = evidence->output.text;
    const bool brief = is_brief(evidence->answer) && is_brief(evidence->output);
    if (!brief) {
        Str answer = expected, output = printed;
        do {
            expected = take_word(&answer);
            printed = take_word(&output);
        } while (expected.len && str_equal(expected, printed));
        if (!exact || str_equal(expected, printed) || !text_is_utf8(expected))
            return;
    }
    AUTO_FREE char *answer = quoted(expected, lang), *output = quoted(printed, lang);
    if (!brief && evidence->line > 1)
        buf_printf(out, tr(lang, ", output line %llu"), (unsigned long long)evidence->line);
    buf_printf(out, tr(lang, ": expected %s, got %s"), answer, output);
}

static void add_test_reason(Buf *out, const Result *result, Lang lang) {
    const Evidence *evidence = result->tests[result->deciding].evidence;
    buf_printf(out, tr(lang, "test %s"), result->problem->tests.items[result->deciding].name);
    if (evidence && evidence->cause != CAUSE_NONE) {
        buf_puts(out, tr(lang, ": "));
        cause_describe(out, evidence->cause, evidence->detail, lang);
    } else if (evidence && result->verdict == VERDICT_WA && !result->problem->has_checker &&
               !result->problem->interactive) {
        const Tolerance tolerance = result->problem->tolerance;
        add_difference(out, evidence, tolerance.absolute == 0 && tolerance.relative == 0, lang);
    }
}

void add_outcome_reason(Buf *out, const Result *result, Lang lang) {
    if (result->status != STATUS_GRADED) {
        message_add(out, result->reason, lang);
    } else if (result->verdict == VERDICT_CE) {
        AUTO(buf_free) Buf messages = {0};
        add_compiler_messages(&messages, result, lang);
        const CompileError first = first_compile_error(buf_str(&messages).data);
        if (first.line)
            buf_printf(out, tr(lang, "line %u: "), first.line);
        buf_add(out, first.text);
        if (!first.text.len && result->notes.count)
            message_add(out, result->notes.items[0].text, lang);
    } else if (result_failed_a_test(result)) {
        add_test_reason(out, result, lang);
    }
}

void add_outcome(Buf *out, const Result *result, Lang lang) {
    AUTO(buf_free) Buf expected = {0}, reason = {0};
    add_expected(&expected, result->expected);
    if (result->expected && !result_as_expected(result))
        buf_printf(out, tr(lang, "expected %s, got %s"), expected.data,
                   outcome_label(result, lang));
    else
        buf_puts(out, outcome_label(result, lang));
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
