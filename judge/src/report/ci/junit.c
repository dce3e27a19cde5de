#include "report/ci/junit.h"

#include <search.h>

#include "model/expectation.h"
#include "report/outcome.h"
#include "report/terminal/detail.h"

typedef struct {
    size_t tests, failures, errors, skipped;
    uint64_t time_ms;
} CaseCounts;

typedef struct {
    FILE *out;
    Lang lang;
    void *case_names, *suite_names; /* search trees of heap strings */
    const char *suite;
} JunitWriter;

/* XML 1.0 cannot hold controls, U+FFFE or U+FFFF even as references, so they are spelt out. */
static char *escaped(const char *text, LineMode mode) {
    static const char *const substitutes[][2] = {
        {"&", "&amp;"},
        {"<", "&lt;"},
        {">", "&gt;"},
        {"\"", "&quot;"},
        {"\xEF\xBF\xBE", "\\uFFFE"},
        {"\xEF\xBF\xBF", "\\uFFFF"},
    };
    Buf safe = {0};
    text_add_printable(&safe, str_of(text), mode);
    for (size_t i = 0; i < COUNT_OF(substitutes); i++)
        buf_replace(&safe, substitutes[i][0], substitutes[i][1]);
    return buf_take(&safe);
}

static void put_attribute(const JunitWriter *writer, const char *name, const char *value) {
    AUTO_FREE char *safe = escaped(value, ONE_LINE);
    fprintf(writer->out, " %s=\"%s\"", name, safe);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Escaped, and numbered if it is taken: CI systems drop a case that repeats a name. */
static const char *unique_name(void **taken, const char *wanted) {
    AUTO_FREE char *safe = escaped(wanted, ONE_LINE);
    char *name = xstrdup(safe);
    for (size_t number = 2; tfind(name, taken, compare_names); number++) {
        free(name);
        name = xasprintf("%s (%zu)", safe, number);
    }
    tsearch(name, taken, compare_names);
    return name;
}

/* The element that marks its case; NULL if it passes. */
static const char *element_of(const Result *result) {
    if (result->status == STATUS_GRADED)
        return result_as_expected(result) ? NULL : "failure";
    return result->status == STATUS_MISSING ? "skipped" : "error";
}

static uint64_t total_time_ms(const Result *result) {
    uint64_t total = 0;
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++)
        total += result->tests[i].time_ms;
    return total;
}

/* Of one problem, or of all if it is NULL. */
static CaseCounts count_cases(const Results *results, const ProblemRecord *problem) {
    CaseCounts counts = {0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        if (problem && result->problem != problem)
            continue;
        const char *element = element_of(result) ?: "";
        counts.tests++;
        counts.failures += streq(element, "failure");
        counts.errors += streq(element, "error");
        counts.skipped += streq(element, "skipped");
        counts.time_ms += total_time_ms(result);
    }
    const Findings findings = findings_of(results);
    for (size_t i = 0; i < findings.count; i++) {
        const bool counted =
            findings.items[i].fails &&
            (!problem || results->problems.items[findings.items[i].problem] == problem);
        counts.tests += counted;
        counts.failures += counted;
    }
    return counts;
}

static void put_counts(const JunitWriter *writer, CaseCounts counts) {
    fprintf(writer->out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"",
            counts.tests, counts.failures, counts.errors, (double)counts.time_ms / 1000);
}

static void open_case(JunitWriter *writer, const char *name, uint64_t time_ms) {
    fprintf(writer->out, "    <testcase name=\"%s\" classname=\"%s\" time=\"%.3f\"",
            unique_name(&writer->case_names, name), writer->suite, (double)time_ms / 1000);
}

static void close_case_with(const JunitWriter *writer, const char *element, const char *type,
                            const char *message, const char *text) {
    fprintf(writer->out, ">\n      <%s", element);
    put_attribute(writer, "type", type);
    put_attribute(writer, "message", message);
    AUTO_FREE char *safe = escaped(text, KEEP_LINES);
    fprintf(writer->out, ">%s</%s>\n    </testcase>\n", safe, element);
}

static void put_submission(JunitWriter *writer, const Result *result) {
    open_case(writer, result_name(result), total_time_ms(result));
    const char *element = element_of(result);
    if (!element) {
        fputs("/>\n", writer->out);
        return;
    }
    AUTO(buf_free) Buf message = {0};
    add_outcome(&message, result, writer->lang);
    AUTO_FREE char *diagnosis = diagnosis_text(result, writer->lang);
    close_case_with(writer, element, verdict_code(result->verdict) ?: status_names[result->status],
                    message.data, diagnosis[0] ? diagnosis : message.data);
}

/* Warnings fail nothing, so they go to the suite's output. */
static void put_findings(JunitWriter *writer, Findings findings, size_t problem) {
    AUTO(buf_free) Buf warnings = {0};
    for (const Finding *finding = findings.items; findings.count--; finding++) {
        AUTO_FREE char *text = message_text(NULL, finding->text, writer->lang);
        if (finding->problem != problem)
            continue;
        if (finding->fails) {
            open_case(writer, finding->file, 0);
            close_case_with(writer, "failure", finding->kind, text, text);
        } else {
            buf_printf(&warnings, "%s: %s\n", finding->file, text);
        }
    }
    AUTO_FREE char *safe = escaped(warnings.data, KEEP_LINES);
    if (warnings.len)
        fprintf(writer->out, "    <system-out>%s</system-out>\n", safe);
}

static void put_suite(JunitWriter *writer, const Results *results, size_t index) {
    const ProblemRecord *problem = results->problems.items[index];
    const CaseCounts counts = count_cases(results, problem);
    writer->suite = unique_name(&writer->suite_names, problem->name);
    fprintf(writer->out, "  <testsuite name=\"%s\"", writer->suite);
    put_counts(writer, counts);
    fprintf(writer->out, " skipped=\"%zu\">\n    <properties><property name=\"rules\"",
            counts.skipped);
    put_attribute(writer, "value", problem->rules.name);
    fputs("/></properties>\n", writer->out);
    for (size_t i = 0; i < results->submissions.count; i++)
        if (results->submissions.items[i].problem == problem)
            put_submission(writer, &results->submissions.items[i]);
    put_findings(writer, findings_of(results), index);
    fputs("  </testsuite>\n", writer->out);
}

/* Jenkins fails a build whose reports hold no case that passed or failed. */
static void put_empty_suite(JunitWriter *writer) {
    writer->suite = unique_name(&writer->suite_names, "judge");
    fprintf(writer->out, "  <testsuite name=\"%s\"", writer->suite);
    put_counts(writer, (CaseCounts){.tests = 1});
    fputs(" skipped=\"0\">\n", writer->out);
    open_case(writer, tr(writer->lang, "nothing to judge"), 0);
    fputs("/>\n  </testsuite>\n", writer->out);
}

void print_junit(const Terminal *term, const Results *results) {
    JunitWriter writer = {.out = term->out, .lang = term->lang};
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"judge\"", writer.out);
    CaseCounts counts = count_cases(results, NULL);
    const bool empty = counts.tests == counts.skipped;
    counts.tests += empty;
    put_counts(&writer, counts);
    fputs(">\n", writer.out);
    for (size_t i = 0; i < results->problems.count; i++)
        put_suite(&writer, results, i);
    if (empty)
        put_empty_suite(&writer);
    fputs("</testsuites>\n", writer.out);
    tdestroy(writer.case_names, free);
    tdestroy(writer.suite_names, free);
}
