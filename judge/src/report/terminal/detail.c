#include "report/terminal/detail.h"

#include "base/units.h"
#include "report/compile_error.h"
#include "report/outcome.h"
#include "report/terminal/fix_it.h"

enum { MOST_MESSAGE_LINES = 40, LONGEST_MESSAGE_LINE = 400 };

static void print_labelled(const Terminal *term, Style style, const char *label, const char *text) {
    term_print(term, style, "  %s", label);
    term_wrap(term, 2 + text_width(str_of(label)), STYLE_PLAIN, text);
}

static void print_cause(const Terminal *term, Cause cause, const char *detail) {
    if (cause == CAUSE_NONE)
        return;
    AUTO(buf_free) Buf text = {0};
    cause_describe(&text, cause, detail, term->lang);
    print_labelled(term, STYLE_BAD, TR(term, "Cause: "), text.data);
}

static void print_staff_message(const Terminal *term, const char *message) {
    if (message && !term->quoted)
        print_labelled(term, STYLE_BAD, TR(term, "For staff: "), message);
}

/* An empty output is shown only if it was compared, not after a crash or a limit. */
static void print_outputs(const Terminal *term, Verdict verdict, Block expected, Block actual) {
    const bool compared = verdict == VERDICT_WA || verdict == VERDICT_PE;
    expected.blanks = actual.blanks = verdict == VERDICT_PE ? BLANKS_VISIBLE : BLANKS_PLAIN;
    if (compared)
        expected.marked = actual.marked =
            first_difference(expected.text, actual.text, actual.blanks);
    expected.style = STYLE_GOOD;
    actual.style = STYLE_BAD;
    if (expected.total_bytes || compared)
        block_print(term, TR(term, "Expected output"), &expected);
    if (actual.total_bytes || compared)
        block_print(term, TR(term, "Actual output"), &actual);
    if (verdict == VERDICT_PE)
        term_line(term, STYLE_DIM, "  %s",
                  TR(term, "Only white space differs: · space, → tab, ␍ CR, ↵ line end."));
}

static void print_drawing(const Terminal *term, Str drawing) {
    if (drawing.len)
        term_newline(term);
    term_lines(term, 4, STYLE_PLAIN, drawing);
}

void print_counterexample(const Terminal *term, const Counterexample *example) {
    print_cause(term, example->cause, example->detail);
    print_staff_message(term, example->staff_message);
    print_block(term, TR(term, "Input"), example->input, example->input.len);
    print_drawing(term, example->drawing);
    if (example->drawing.len)
        term_newline(term);
    print_outputs(term, example->verdict,
                  (Block){.text = example->expected, .total_bytes = example->expected.len},
                  (Block){.text = example->output, .total_bytes = example->output.len});
}

static void print_note(const Terminal *term, const Result *result, const Note *note) {
    AUTO(buf_free) Buf text = {0};
    const char *file = note->file ?: result->source ?: "";
    if (note->line) {
        text_add_printable(&text, str_of(file), ONE_LINE);
        buf_printf(&text, ":%u: ", note->line);
    }
    message_add(&text, note->text, term->lang);
    /* The lines of one fix share their sentence. */
    if (!note->after || note == result->notes.items || !note[-1].after)
        print_labelled(term, STYLE_WARNING, "* ", text.data);
    if (note->before && note->after) {
        print_fix_it(term, note);
    } else if (note->line && note->code) {
        AUTO(buf_free) Buf code = {0};
        buf_add_replacing(&code, str_trim(str_of(note->code)), "\t", " ");
        term_print(term, STYLE_DIM, "    %4u | ", note->line);
        term_line(term, STYLE_PLAIN, "%s", buf_str(&code).data);
    }
}

void print_notes(const Terminal *term, const Result *result) {
    if (!result->notes.count)
        return;
    term_newline(term);
    term_line(term, STYLE_BOLD, "%s", TR(term, "Notes"));
    for (size_t i = 0; i < result->notes.count; i++)
        print_note(term, result, &result->notes.items[i]);
}

static Block block_of(Excerpt excerpt, bool starts_inside) {
    return (Block){
        .text = excerpt.text, .total_bytes = excerpt.total_bytes, .starts_inside = starts_inside};
}

static void print_evidence(const Terminal *term, const ProblemRecord *problem,
                           const TestResult *test) {
    const Evidence *evidence = test->evidence;
    if (!problem->interactive)
        print_outputs(term, test->verdict, block_of(evidence->answer, evidence->skipped),
                      block_of(evidence->output, evidence->skipped));
    if (evidence->line > 1)
        term_line(term, STYLE_DIM, TR(term, "  The first difference is on line %s of the output."),
                  format_count(evidence->line).text);
    if (evidence->errors.total_bytes)
        print_block(term, TR(term, "Standard error"), evidence->errors.text,
                    evidence->errors.total_bytes);
}

void print_test_failure(const Terminal *term, const Result *result, size_t test) {
    const ProblemRecord *problem = result->problem;
    const Excerpt input = problem->tests.items[test].input;
    const Evidence *evidence = result->tests[test].evidence;
    if (evidence) {
        print_cause(term, evidence->cause, evidence->detail);
        print_staff_message(term, evidence->staff_message);
    }
    print_block(term, TR(term, "Input"), input.text, input.total_bytes);
    if (evidence)
        print_evidence(term, problem, &result->tests[test]);
    const char *hint = bilingual_in(group_of_test(problem, test)->hint, term->lang);
    if (hint)
        print_labelled(term, STYLE_WARNING, TR(term, "Hint: "), hint);
}

static void print_reason(const Terminal *term, Message reason) {
    AUTO_FREE char *text = message_text(NULL, reason, term->lang);
    print_labelled(term, STYLE_PLAIN, "", text ?: "");
}

/* Later errors mostly follow from the first ones. */
static void print_messages(const Terminal *term, const char *messages) {
    const char *first_error = first_compile_error(messages).text.data;
    Str rest = str_of(messages), line;
    size_t shown = 0;
    for (; str_next(&rest, '\n', &line); shown++) {
        const bool is_first = first_error >= line.data && first_error < line.data + line.len;
        if (shown >= MOST_MESSAGE_LINES && !is_first)
            continue;
        term_lines(term, 2, is_first ? STYLE_BAD : STYLE_PLAIN,
                   text_prefix(line, LONGEST_MESSAGE_LINE));
    }
    if (shown > MOST_MESSAGE_LINES)
        term_line(term, STYLE_DIM, TR(term, "  … (%zu lines in all; `--format json` has them)"),
                  shown);
}

static void print_failure(const Terminal *term, const Result *result) {
    const bool tested = result->status == STATUS_GRADED && result_failed_a_test(result);
    term_newline(term);
    term_print(term, verdict_style(result->verdict), "%s", outcome_label(result, term->lang));
    if (tested)
        term_print(term, STYLE_BOLD, TR(term, " on test %s"),
                   result->problem->tests.items[result->deciding].name);
    term_newline(term);
    if (tested)
        print_test_failure(term, result, result->deciding);
    else if (result->status != STATUS_GRADED)
        print_reason(term, result->reason);
    else if (result->verdict == VERDICT_CE)
        print_messages(term, result->messages);
    if (result->status == STATUS_ERROR)
        print_labelled(term, STYLE_PLAIN, "",
                       TR(term, "The judge or the machine failed, so the program has no verdict."));
}

static bool repeats_deciding_test(const Result *result) {
    return result_failed_a_test(result) && result->smallest->verdict == result->verdict &&
           hash_equal(hash_bytes(result->smallest->input),
                      result->problem->tests.items[result->deciding].input_hash);
}

static void print_smallest(const Terminal *term, const Result *result) {
    const Counterexample *smallest = result->smallest;
    term_newline(term);
    if (repeats_deciding_test(result)) {
        term_line(term, STYLE_BOLD, "%s",
                  TR(term, "That is also the smallest failing input found."));
        print_drawing(term, smallest->drawing);
        return;
    }
    term_print(term, STYLE_BOLD, "%s", TR(term, "The smallest failing input found: "));
    term_line(term, verdict_style(smallest->verdict), "%s",
              verdict_name(smallest->verdict, term->lang));
    print_counterexample(term, smallest);
}

void print_explanation(const Terminal *term, const Result *result) {
    if (result->smallest)
        print_smallest(term, result);
    print_notes(term, result);
}

void print_diagnosis(const Terminal *term, const Result *result) {
    if (result->verdict != VERDICT_AC)
        print_failure(term, result);
    print_explanation(term, result);
}

char *diagnosis_text(const Result *result, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    const Terminal term = terminal_into(&text, lang);
    print_diagnosis(&term, result);
    fclose(term.out);
    const Str trimmed = str_trim(buf_str(&text));
    return xstrndup(trimmed.data, trimmed.len);
}
