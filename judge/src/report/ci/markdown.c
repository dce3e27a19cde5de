#include "report/ci/markdown.h"

#include <inttypes.h>

#include "model/expectation.h"
#include "report/outcome.h"
#include "report/terminal/detail.h"

/* With these, the text stays under the 1 MiB that GitHub allows a step's summary. */
enum { MOST_DIAGNOSES = 50, LONGEST_DIAGNOSIS = 8000 };

/* Every mark is escaped but those that mean nothing inside a line. */
static void put_text(const Terminal *term, Str text) {
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, text, ONE_LINE);
    for (size_t i = 0; i < safe.len; i++) {
        const char byte = safe.data[i];
        const bool autolink = (byte == ':' && safe.data[i + 1] == '/') ||
                              (byte == '.' && i >= 3 && strncmp(safe.data + i - 3, "www", 3) == 0);
        if (byte == '<')
            fputs("&lt;", term->out);
        else
            fprintf(term->out, "%s%c", autolink || strchr("\\`*_[]>|~&#$@!", byte) ? "\\" : "",
                    byte);
    }
}

/* The same, with what stands between backticks set as code. */
static void put_prose(const Terminal *term, const char *text) {
    for (const char *open, *close; (open = strchr(text, '`')) && (close = strchr(open + 1, '`'));
         text = close + 1) {
        put_text(term, (Str){text, (size_t)(open - text)});
        fputs("<code>", term->out);
        put_text(term, (Str){open + 1, (size_t)(close - open - 1)});
        fputs("</code>", term->out);
    }
    put_text(term, str_of(text));
}

/* The fence is longer than any run of backticks inside. */
static void put_fenced(const Terminal *term, Str text) {
    size_t longest = 2;
    for (size_t i = 0, run = 0; i < text.len; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    AUTO_FREE char *fence = xcalloc(longest + 2, 1);
    memset(fence, '`', longest + 1);
    fprintf(term->out, "%stext\n%.*s\n%s\n\n", fence, (int)text.len, text.data, fence);
}

static void put_row(const Terminal *term, const Result *result, bool checking) {
    fprintf(term->out, "| %s | ", result_as_expected(result) ? "✅" : "❌");
    put_text(term, str_of(result_name(result)));
    AUTO(buf_free) Buf wanted = {0};
    if (checking)
        add_expected(&wanted, result->expected);
    else if (result_is_scored(result))
        buf_printf(&wanted, "%g", result_score(result));
    fprintf(term->out, " | %s | %s | %" PRIu64 " KB | %" PRIu32 " ms%s | ",
            outcome_label(result, term->lang), buf_str(&wanted).data, result->memory_kb,
            result->time_ms, result_is_borderline(result) ? TR(term, " (borderline)") : "");
    AUTO(buf_free) Buf reason = {0};
    add_outcome_reason(&reason, result, term->lang);
    put_prose(term, buf_str(&reason).data);
    fputs(" |\n", term->out);
}

static void put_problem(const Terminal *term, const ProblemRecord *problem,
                        const Results *results) {
    AUTO(buf_free) Buf text = {0};
    add_problem_title(&text, problem, term->lang);
    fputs("## ", term->out);
    put_text(term, buf_str(&text));
    fputs("\n\n", term->out);
    buf_truncate(&text, 0);
    add_problem_terms(&text, problem, term->lang);
    buf_replace(&text, "  ", " · ");
    put_text(term, buf_str(&text));
    fprintf(term->out, "\n\n| | %s | %s | %s | %s | %s | %s |\n",
            TR(term, NC_("program", "Source")), TR(term, "Result"),
            results->findings ? TR(term, NC_("verdict", "Expected")) : TR(term, "Score"),
            TR(term, "Memory"), TR(term, "Time"), TR(term, "Details"));
    fputs("|---|---|---|---|--:|--:|---|\n", term->out);
    for (size_t i = 0; i < results->submissions.count; i++)
        if (results->submissions.items[i].problem == problem)
            put_row(term, &results->submissions.items[i], results->findings);
    term_newline(term);
}

static void put_findings(const Terminal *term, Findings findings) {
    for (size_t i = 0; i < findings.count; i++) {
        fputs(findings.items[i].fails ? "- ❌ " : "- ⚠️ ", term->out);
        put_text(term, str_of(findings.items[i].file));
        fputs(": ", term->out);
        AUTO_FREE char *text = message_text(NULL, findings.items[i].text, term->lang);
        put_prose(term, text);
        fputs(i + 1 < findings.count ? "\n" : "\n\n", term->out);
    }
}

static void put_diagnoses(const Terminal *term, const Results *results) {
    size_t count = 0;
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        if (result->status != STATUS_GRADED || (result_as_expected(result) && !result->notes.count))
            continue;
        AUTO_FREE char *diagnosis = diagnosis_text(result, term->lang);
        if (!diagnosis[0] || ++count > MOST_DIAGNOSES)
            continue;
        fputs("### ", term->out);
        put_text(term, str_of(result->source));
        fputs("\n\n", term->out);
        put_fenced(term, text_prefix(str_of(diagnosis), LONGEST_DIAGNOSIS));
    }
    if (count > MOST_DIAGNOSES)
        fprintf(term->out, TR(term, "The details of %zu more are left out.\n\n"),
                count - MOST_DIAGNOSES);
}

void print_markdown(const Terminal *term, const Results *results) {
    AUTO(buf_free) Buf conclusion = {0};
    const bool well = add_conclusion(&conclusion, results, term->lang);
    fprintf(term->out, "%s **%s**\n\n", well ? "✅" : "❌", conclusion.data);
    put_findings(term, findings_of(results));
    for (size_t i = 0; i < results->problems.count; i++)
        if (results->problems.items[i]->tests.count) /* else it is broken, and a finding */
            put_problem(term, results->problems.items[i], results);
    put_diagnoses(term, results);
}
