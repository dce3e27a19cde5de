#include "report/submission_html.h"

#include "base/path.h"
#include "report/tests_html.h"
#include "similar/lexer.h"

const Mark *mark_of_result(const Results *results, const Result *result) {
    const Attempt *attempt = result->attempt;
    if (!results->gradebook || !attempt || attempt->student == NO_STUDENT)
        return NULL;
    return &results->gradebook->students.items[attempt->student].marks[attempt->exercise];
}

static void put_scores(const Html *html, const Results *results, const Result *result) {
    const Mark *mark = mark_of_result(results, result);
    const bool counts = mark && mark->result == result;
    const bool late = mark && attempt_is_late(results->gradebook, result);
    const bool overridden = counts && mark->override.reason;
    if (result_is_scored(result) && (late || overridden))
        html_figure(html, (Phrase){"raw score", "原始分"}, result_score(result), "");
    else if (result_is_scored(result))
        html_figure(html, (Phrase){"score", "得分"}, result_score(result), "");
    if (late && result_is_scored(result))
        html_figure(html, (Phrase){"late penalty", "迟交扣分"},
                    0 - attempt_penalty(results->gradebook, result), "");
    if (overridden)
        html_figure(html, (Phrase){"score, set by the instructor", "得分（教师指定）"}, mark->score,
                    "");
    else if (counts && late && mark->scored)
        html_figure(html, (Phrase){"score", "得分"}, mark->score, "");
}

/* Of the tests that the reader may see. */
static void put_usage(const Html *html, const Result *result, Reader reader) {
    uint64_t time_ms = result->time_ms, memory_kb = result->memory_kb;
    if (!may_see_all(result->problem, reader)) {
        time_ms = memory_kb = 0;
        for (size_t t = 0; t < result->problem->tests.count; t++)
            if (may_see_test(result->problem, t, reader)) {
                time_ms = MAX(time_ms, result->tests[t].time_ms);
                memory_kb = MAX(memory_kb, result->tests[t].memory_kb);
            }
    }
    if (!memory_kb)
        return;
    html_figure(html, (Phrase){"time", "耗时"}, (double)time_ms, " ms");
    html_figure(html, (Phrase){"memory", "内存"}, (double)memory_kb, " KB");
}

static void put_notice(const Html *html, const char *text) {
    if (text)
        html_put(html, "<p class=notice>%s</p>", text);
}

/* The folders around a hand-in may bear the name of whoever collected it. */
static const char *reason_without_folders(const Html *html, const Result *result) {
    const char *reason = phrase_in(result->reason, html->lang);
    if (!reason || !result->source || !*result->source)
        return reason;
    AUTO(buf_free) Buf text = {0};
    buf_add_replacing(&text, str_of(reason), result->source, path_base(result->source));
    return str_copy(html->arena, buf_str(&text)).data;
}

static void put_notices(const Html *html, const Results *results, const Result *result,
                        Reader reader) {
    const Mark *mark = mark_of_result(results, result);
    if (mark && mark->result != result)
        put_notice(html, TR(html, "Another attempt counts instead of this one.",
                            "成绩取自另一次提交，本次不计。"));
    if (reader == FOR_INSTRUCTOR)
        put_notice(html, phrase_in(result->reason, html->lang));
    else if (result->status == STATUS_UNREADABLE)
        put_notice(html, reason_without_folders(html, result));
    else if (result->status != STATUS_GRADED && result->status != STATUS_MISSING)
        put_notice(html, TR(html, "This was not graded, which is not a zero. Ask your instructor.",
                            "本次提交未能评分，这不等于零分。请联系任课教师。"));
    if (reader == FOR_STUDENT || !result->attempt)
        return;
    put_notice(html, phrase_in(result->attempt->doubt, html->lang));
    if (mark && mark->result == result && mark->override.reason)
        html_put(html, "<p class=notice>%s%s</p>", TR(html, "Override: ", "改分理由："),
                 mark->override.reason);
}

static void put_notes(const Html *html, const Result *result, Reader reader) {
    bool any = false;
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (!may_see_note(result, note, reader))
            continue;
        if (!any)
            html_put(html, "<h3>%s</h3><ul class=notes>", TR(html, "Notes", "提示"));
        any = true;
        html_put(html, "<li><small class=tag>%s</small> ", note->kind);
        if (note->line)
            html_put(html, TR(html, "<b>%s line %u:</b> ", "<b>%s 第 %u 行：</b>"),
                     note->file ? note->file : "", note->line);
        html_prose(html, note->text);
        if (note->code)
            html_put(html, "<pre>%s</pre>", note->code);
    }
    if (any)
        html_put(html, "</ul>");
}

static bool is_noted(const Result *result, size_t file, unsigned line, Reader reader) {
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (note->line == line &&
            (note->file ? streq(note->file, result->files.items[file].name) : file == 0) &&
            may_see_note(result, note, reader))
            return true;
    }
    return false;
}

static void put_source(const Html *html, const Result *result, size_t file, Reader reader) {
    const SourceRecord *source = &result->files.items[file];
    html_put(html, "<figure class=source data-language=\"%s\"><figcaption>%s</figcaption><ol>",
             result->language, source->name);
    AUTO(buf_free) Buf lines = {0};
    add_plain_lines(&lines, source->text);
    Str rest = buf_str(&lines), line;
    for (unsigned number = 1; str_next(&rest, '\n', &line); number++) {
        html_put(html, "<li%s>", is_noted(result, file, number, reader) ? " class=noted" : "");
        html_text(html, line);
    }
    html_put(html, "</ol></figure>");
}

/* What is needed to get the same result again. */
static void put_record(const Html *html, const Results *results, const Result *result,
                       Reader reader) {
    const ProblemRecord *problem = result->problem;
    const Mark *mark = mark_of_result(results, result);
    html_put(html, "<h3>%s</h3><dl>", TR(html, "Record", "评测记录"));
    if (reader == FOR_INSTRUCTOR)
        html_fact(html, (Phrase){"Hand-in", "提交文件"}, result->source);
    html_fact(html, (Phrase){"Submit Time", "提交时间"}, format_moment(result->submitted).text);
    if (mark)
        html_fact(html, (Phrase){"Extended to", "延期至"},
                  format_moment(mark->override.deadline).text);
    html_fact(html, (Phrase){"Compiler", "编译器"}, result->compiler);
    html_fact(html, (Phrase){"Flags", "编译选项"}, result->flags);
    html_fact(html, (Phrase){"Rules", "规则"}, problem->rules.name);
    html_put(html, "<dt>%s<dd>%s, %s", TR(html, "Limits", "限制"),
             format_duration(problem->limits.time_ms).text,
             format_size(problem->limits.memory_bytes).text);
    html_put(html, "<dt>%s<dd><code>%s</code>", TR(html, "Tests' hash", "测试数据哈希"),
             hash_hex(problem->tests_hash).text);
    for (size_t i = 0; i < result->files.count; i++) {
        const SourceRecord *source = &result->files.items[i];
        html_put(html, "<dt>%s<dd><code>%s</code> %s", source->name, hash_hex(source->hash).text,
                 encoding_name(source->encoding));
    }
    html_put(html, "</dl>");
}

static void put_findings(const Html *html, const Result *result, Reader reader) {
    put_notes(html, result, reader);
    if (result->messages && *result->messages)
        html_put(html, "<details%s><summary>%s</summary><pre>%s</pre></details>",
                 result->verdict == VERDICT_CE ? " open" : "",
                 TR(html, "Compiler messages", "编译信息"), result->messages);
    if (result->smallest && may_see_all(result->problem, reader))
        put_counterexample(html, result->smallest);
    if (result->tests) {
        put_failures(html, result, reader);
        put_test_tables(html, result, reader);
    }
    if (result->files.count)
        html_put(html, "<h3>%s</h3>", TR(html, "Source", "源代码"));
    for (size_t i = 0; i < result->files.count; i++)
        put_source(html, result, i, reader);
}

void put_submission(const Html *html, const Results *results, const Result *result, Reader reader) {
    html_put(html, "<ul class=figures><li><b class=%s>%s</b>%s", outcome_class(result),
             outcome_label(result, html->lang), TR(html, "result", "结果"));
    put_scores(html, results, result);
    /* What was not graded may not be this student's, or may quote a checker that failed. */
    const bool is_open = reader == FOR_INSTRUCTOR || result->status == STATUS_GRADED;
    if (is_open && result->tests)
        put_usage(html, result, reader);
    html_put(html, "</ul>");
    put_notices(html, results, result, reader);
    if (is_open && result->status != STATUS_MISSING) {
        put_findings(html, result, reader);
        put_record(html, results, result, reader);
    }
}
