#include "engine/verdict/output_check.h"

#include "base/file.h"
#include "base/regex.h"
#include "compare/recode.h"

bool output_check_open(OutputCheck *check, Error *error) {
    check->answer = text_in_memory(check->test->answer.bytes);
    check->answer_bytes = check->test->answer.bytes.len;
    if (!check->test->answer.path)
        return true;
    check->answer.fd = file_open(check->test->answer.path, &check->answer_bytes, error);
    if (check->answer.fd < 0)
        error->kind = ERROR_JUDGE;
    return check->answer.fd >= 0;
}

void output_check_close(OutputCheck *check) {
    fd_close(&check->answer.fd);
    buf_free(&check->recoded);
}

bool text_read_whole(Text text, Buf *buffer, Str *bytes, Error *error) {
    const bool read = text.fd < 0 || fd_read_at(text.fd, 0, SIZE_MAX, buffer);
    *bytes = text.fd < 0 ? text.bytes : buf_str(buffer);
    return read || fail_system(error, "cannot read a test's answer");
}

void output_check_decide(OutputCheck *check, Verdict verdict) {
    check->checked.decision =
        (CheckerVerdict){verdict, .credit = verdict == VERDICT_AC ? 1.0F : 0.0F};
}

static bool compare_with_answer(OutputCheck *check, Error *error) {
    if (!compare_outputs(check->problem->rules.comparer, check->problem->tolerance, check->answer,
                         check->output, check->test->binary, &check->comparison))
        return fail_system(error, "cannot read a test's answer");
    output_check_decide(check, check->comparison.verdict);
    return true;
}

/* The recoded answer takes the place of the stored one, so evidence shows a true difference. */
static bool compare_recoded(OutputCheck *check, Error *error) {
    AUTO(buf_free) Buf answer_buffer = {0}, output_buffer = {0};
    Str answer, output;
    if (check->test->binary || check->answer_bytes > MOST_WHOLE_TEXT_BYTES)
        return true;
    if (!text_read_whole(check->answer, &answer_buffer, &answer, error))
        return false;
    if (!answer_may_be_gbk(answer) || text_has_binary_bytes(answer))
        return true;
    if (!text_read_whole(check->output, &output_buffer, &output, error))
        return false;
    if (!answer_recode(&check->recoded, answer, output)) {
        buf_free(&check->recoded);
        return true;
    }
    fd_close(&check->answer.fd);
    check->answer = text_in_memory(buf_str(&check->recoded));
    return compare_with_answer(check, error);
}

static bool match_pattern(OutputCheck *check, const char *pattern, Error *error) {
    AUTO(buf_free) Buf buffer = {0};
    Str output;
    bool found = true;
    if (pattern && (!text_read_whole(check->output, &buffer, &output, error) ||
                    !regex_search(pattern, output, &found, error)))
        return false;
    output_check_decide(check, found ? VERDICT_AC : VERDICT_WA);
    return true;
}

static bool ask_checker(OutputCheck *check, Error *error) {
    AUTO_CLOSE int copy = check->output.fd < 0 ? fd_in_memory(check->output.bytes, error) : -1;
    const int output = MAX(copy, check->output.fd);
    return output >= 0 && checker_judge(check->worker, check->checker, check->test, output,
                                        check->arena, &check->checked, error);
}

bool output_check_run(OutputCheck *check, Error *error) {
    const TestSettings *settings = &check->test->settings;
    if (settings->regex || settings->any_output)
        return match_pattern(check, settings->regex, error);
    if (check->checker->spec)
        return ask_checker(check, error);
    return compare_with_answer(check, error) &&
           (check->comparison.verdict != VERDICT_WA || compare_recoded(check, error));
}

ExitVerdict output_check_verdict(const OutputCheck *check) {
    const Comparer comparer = check->problem->rules.comparer;
    const bool has_pe = comparer == COMPARE_HUSTOJ_2015 || comparer == COMPARE_HUSTOJ_TODAY;
    const Verdict verdict = check->checked.decision.verdict;
    const char *regex = check->test->settings.regex;
    if (regex && verdict != VERDICT_AC)
        return (ExitVerdict){VERDICT_WA, CAUSE_NO_MATCH, arena_strdup(check->arena, regex)};
    return (ExitVerdict){verdict == VERDICT_PE && !has_pe ? VERDICT_WA : verdict,
                         check->checked.message ? CAUSE_CHECKER : CAUSE_NONE,
                         check->checked.message};
}
