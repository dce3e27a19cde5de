#include "report/html/submission.h"

#include "base/path.h"
#include "report/compile_error.h"
#include "report/fix_span.h"
#include "report/html/failures.h"
#include "report/html/tests.h"
#include "source/lexer.h"

static void put_scores(const Html *html, const Results *results, const Result *result) {
    const Mark *mark = mark_of_result(results, result);
    const bool counts = mark && mark->result == result;
    const bool late = mark && attempt_is_late(results->gradebook, result);
    const bool overridden = counts && mark->override.reason;
    if (result_is_scored(result) && (late || overridden))
        html_figure(html, N_("raw score"), result_score(result), "");
    else if (result_is_scored(result))
        html_figure(html, N_("score"), result_score(result), "");
    if (late && result_is_scored(result))
        html_figure(html, N_("late penalty"), 0 - attempt_penalty(results->gradebook, result), "");
    if (overridden)
        html_figure(html, N_("score, set by the instructor"), mark->score, "");
    else if (counts && late && mark->scored)
        html_figure(html, N_("score"), mark->score, "");
}

/* Of the tests that the viewer may see. */
static void put_usage(const Html *html, const Results *results, const Result *result,
                      Viewer viewer) {
    const Result shown =
        viewer == FOR_STUDENT ? result_for_student(html->arena, results, result) : *result;
    if (!shown.memory_kb)
        return;
    html_figure(html, N_("time"), shown.time_ms, " ms");
    html_figure(html, N_("memory"), (double)shown.memory_kb, " KB");
}

static void put_notice(const Html *html, const char *text) {
    if (text)
        html_put(html, "<p class=notice>%s</p>", text);
}

/* The folders around a hand-in may bear the name of whoever collected it. */
static const char *reason_without_folders(const Html *html, const Result *result) {
    const char *reason = message_text(html->arena, result->reason, html->lang);
    if (!reason || !result->source || !*result->source)
        return reason;
    AUTO(buf_free) Buf text = {0};
    buf_add_replacing(&text, str_of(reason), result->source, path_base(result->source));
    return str_copy(html->arena, buf_str(&text)).data;
}

static void put_notices(const Html *html, const Results *results, const Result *result,
                        Viewer viewer) {
    const Mark *mark = mark_of_result(results, result);
    if (mark && mark->result != result)
        put_notice(html, TR(html, "Another attempt counts instead of this one."));
    const bool is_set = mark && mark->override.reason;
    if (viewer == FOR_INSTRUCTOR)
        put_notice(html, message_text(html->arena, result->reason, html->lang));
    else if (result->status == STATUS_UNREADABLE)
        put_notice(html, reason_without_folders(html, result));
    else if (result->status != STATUS_GRADED && result->status != STATUS_MISSING && !is_set)
        put_notice(html,
                   TR(html, "This was not graded, which is not a zero. Ask your instructor."));
    if (viewer == FOR_STUDENT || !result->attempt)
        return;
    put_notice(html, message_text(html->arena, result->attempt->doubt, html->lang));
    if (mark && mark->result == result && mark->override.reason)
        html_put(html, "<p class=notice>%s%s</p>", TR(html, "Override: "), mark->override.reason);
}

static void put_fix(const Html *html, const Note *note) {
    const FixSpan span = fix_span(note);
    const char *start = str_copy(html->arena, span.start).data,
               *rest = str_copy(html->arena, span.rest).data;
    html_put(html, "<pre class=fix><span>- %s<del>%s</del>%s</span>", start,
             str_copy(html->arena, span.removed).data, rest);
    if (str_trim(str_of(note->after)).len)
        html_put(html, "<span>+ %s<ins>%s</ins>%s</span>", start,
                 str_copy(html->arena, span.added).data, rest);
    html_put(html, "</pre>");
}

static void put_notes(const Html *html, const Results *results, const Result *result,
                      Viewer viewer) {
    bool any = false;
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note shown = note_as_shown(results, &result->notes.items[i], viewer), *note = &shown;
        if (!may_see_note(result, &result->notes.items[i], viewer))
            continue;
        if (!any)
            html_put(html, "<h3>%s</h3><ul class=notes>", TR(html, NC_("on a page", "Notes")));
        any = true;
        html_put(html, "<li><small class=tag>%s</small> ", note->kind);
        if (note->line)
            html_tr(html, "<b>%s line %u:</b> ", note->file ? note->file : "", note->line);
        html_prose(html, message_text(html->arena, note->text, html->lang));
        if (note->before && note->after)
            put_fix(html, note);
        else if (note->code)
            html_put(html, "<pre>%s</pre>", note->code);
    }
    if (any)
        html_put(html, "</ul>");
}

static bool is_noted(const Result *result, size_t file, unsigned line, Viewer viewer) {
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (note->line == line &&
            (note->file ? streq(note->file, result->files.items[file].name) : file == 0) &&
            may_see_note(result, note, viewer))
            return true;
    }
    return false;
}

static void put_source(const Html *html, const Result *result, size_t file, Viewer viewer) {
    const SourceRecord *source = &result->files.items[file];
    html_put(html, "<figure class=source data-language=\"%s\"><figcaption>%s</figcaption><ol>",
             result->language, source->name);
    AUTO(buf_free) Buf lines = {0};
    add_plain_lines(&lines, source->text);
    Str rest = buf_str(&lines), line;
    for (unsigned number = 1; str_next(&rest, '\n', &line); number++) {
        html_put(html, "<li%s>", is_noted(result, file, number, viewer) ? " class=noted" : "");
        html_text(html, line);
    }
    html_put(html, "</ol></figure>");
}

void put_sources(const Html *html, const Result *result, Viewer viewer) {
    if (result->files.count)
        html_put(html, "<h3>%s</h3>", TR(html, "Source"));
    for (size_t i = 0; i < result->files.count; i++)
        put_source(html, result, i, viewer);
}

/* What is needed to get the same result again. */
static void put_record(const Html *html, const Results *results, const Result *result,
                       Viewer viewer) {
    const ProblemRecord *problem = result->problem;
    const Mark *mark = mark_of_result(results, result);
    html_put(html, "<h3>%s</h3><dl>", TR(html, "Record"));
    if (viewer == FOR_INSTRUCTOR)
        html_fact(html, N_("Hand-in"), result->source);
    html_fact(html, N_("Submit Time"), format_datetime(result->submitted).text);
    if (mark)
        html_fact(html, N_("Extended to"), format_datetime(mark->override.deadline).text);
    html_fact(html, N_("Compiler"), result->compiler);
    html_fact(html, N_("Flags"), result->flags);
    html_fact(html, N_("Rules"), problem->rules.name);
    html_put(html, "<dt>%s<dd>%s, %s", TR(html, "Limits"),
             format_duration(problem->limits.time_ms).text,
             format_size(problem->limits.memory_bytes).text);
    html_put(html, "<dt>%s<dd><code>%s</code>", TR(html, "Tests' hash"),
             hash_hex(problem->tests_hash).text);
    for (size_t i = 0; i < result->files.count; i++) {
        const SourceRecord *source = &result->files.items[i];
        html_put(html, "<dt>%s<dd><code>%s</code> %s", source->name, hash_hex(source->hash).text,
                 encoding_name(source->encoding));
    }
    html_put(html, "</dl>");
}

static void put_findings(const Html *html, const Results *results, const Result *result,
                         Viewer viewer) {
    put_notes(html, results, result, viewer);
    AUTO(buf_free) Buf messages = {0};
    add_compiler_messages(&messages, result, html->lang);
    if (messages.len)
        html_put(html, "<details%s><summary>%s</summary><pre>%s</pre></details>",
                 result->verdict == VERDICT_CE ? " open" : "", TR(html, "Compiler messages"),
                 messages.data);
    const Counterexample *example = result->smallest ?: result->counterexample;
    if (may_see_example(result, example, viewer))
        put_counterexample(html, result, example, viewer);
    if (result->tests) {
        const Mark *mark = mark_of_result(results, result);
        put_failures(html, result, !mark || mark->result == result, viewer);
        put_test_tables(html, result, viewer);
    }
    put_sources(html, result, viewer);
}

void put_submission(const Html *html, const Results *results, const Result *result, Viewer viewer) {
    /* A score that was set by hand settles whatever kept the judge from giving one. */
    const Mark *mark = mark_of_result(results, result);
    const bool is_settled = mark && mark->result == result && mark->override.reason;
    html_put(html, "<ul class=figures>");
    if (viewer == FOR_INSTRUCTOR || result->status == STATUS_GRADED || !is_settled)
        html_put(html, "<li><b class=%s>%s</b>%s", outcome_class(result),
                 outcome_label(result, html->lang), TR(html, "result"));
    put_scores(html, results, result);
    /* What was not graded may not be this student's, or may quote a checker that failed. */
    const bool is_open = viewer == FOR_INSTRUCTOR || result->status == STATUS_GRADED;
    if (is_open && result->tests)
        put_usage(html, results, result, viewer);
    html_put(html, "</ul>");
    put_notices(html, results, result, viewer);
    if (is_open && result->status != STATUS_MISSING) {
        put_findings(html, results, result, viewer);
        put_record(html, results, result, viewer);
    }
}
