#include "report/terminal/detail.h"

#include "base/units.h"
#include "report/compile_error.h"
#include "report/outcome.h"
#include "report/visibility.h"

enum { MOST_MESSAGE_LINES = 40, BRIEF_MESSAGE_LINES = 10, LONGEST_MESSAGE_LINE = 400 };
enum { BRIEF_DRAWING_LINES = 10 };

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

/* On one line, however long, so that it can be pasted. */
static void print_call(const Terminal *term, const char *command, Str input, uint64_t input_bytes) {
    if (command) {
        term_print(term, STYLE_BOLD, "  %s", TR(term, "Command: "));
        term_line(term, STYLE_PLAIN, "%s", command);
    }
    if (input_bytes || !command)
        print_block(term, TR(term, "Input"), input, input_bytes);
}

typedef enum { OUTPUT_PRINTED, OUTPUT_WITH_PROMPTS, OUTPUT_OF_FILE } OutputKind;

/* An empty output is shown only if it was compared, not after a crash or a limit. */
static void print_outputs(const Terminal *term, Verdict verdict, Cause cause, OutputKind kind,
                          Block expected, Block actual) {
    const bool of_file = kind == OUTPUT_OF_FILE;
    const bool compared = (verdict == VERDICT_WA || verdict == VERDICT_PE) &&
                          (of_file || !cause_is_of_command(cause));
    expected.blanks = actual.blanks = verdict == VERDICT_PE ? BLANKS_VISIBLE : BLANKS_PLAIN;
    if (compared)
        expected.marked = actual.marked =
            first_difference(expected.text, actual.text, actual.blanks);
    expected.style = STYLE_GOOD;
    actual.style = STYLE_BAD;
    actual.caret = kind != OUTPUT_WITH_PROMPTS;
    if (expected.total_bytes || compared)
        block_print(term, of_file ? TR(term, "Expected file") : TR(term, "Expected output"),
                    &expected);
    if (actual.total_bytes || compared || cause == CAUSE_NO_MATCH)
        block_print(term, of_file ? TR(term, "Actual file") : TR(term, "Actual output"), &actual);
    if (compared && kind == OUTPUT_WITH_PROMPTS)
        term_line(term, STYLE_DIM, "  %s",
                  TR(term, "Prompts and labels do not count. What is left differs."));
    if (verdict == VERDICT_PE)
        term_line(term, STYLE_DIM, "  %s",
                  TR(term, "Only white space differs: · space, → tab, ␍ CR, ↵ line end."));
}

static void print_drawing(const Terminal *term, Str drawing) {
    if (drawing.len)
        term_newline(term);
    term_lines(term, 4, STYLE_PLAIN, drawing);
}

static void print_counterexample(const Terminal *term, const Counterexample *example) {
    print_cause(term, example->cause, example->detail);
    print_staff_message(term, example->staff_message);
    print_call(term, example->command, example->input, example->input.len);
    print_drawing(term, example->drawing);
    if (example->drawing.len)
        term_newline(term);
    print_outputs(term, example->verdict, example->cause, OUTPUT_PRINTED,
                  (Block){.text = example->expected, .total_bytes = example->expected.len},
                  (Block){.text = example->output, .total_bytes = example->output.len});
}

static Block block_of(Excerpt excerpt, bool starts_inside) {
    return (Block){
        .text = excerpt.text, .total_bytes = excerpt.total_bytes, .starts_inside = starts_inside};
}

static void print_evidence(const Terminal *term, const ProblemRecord *problem,
                           const TestResult *test) {
    const Evidence *evidence = test->evidence;
    const OutputKind kind = evidence->cause == CAUSE_FILE_DIFFERS ? OUTPUT_OF_FILE
                            : problem->ignores_prompts            ? OUTPUT_WITH_PROMPTS
                                                                  : OUTPUT_PRINTED;
    if (!problem->interactive)
        print_outputs(term, test->verdict, evidence->cause, kind,
                      block_of(evidence->answer, evidence->skipped),
                      block_of(evidence->output, evidence->skipped));
    if (evidence->exchange.text.len) {
        term_line(
            term, STYLE_PLAIN, "  %s",
            TR(term,
               "The end of the exchange in a second run: > is from the program, and < is to it"));
        term_lines(term, 4, STYLE_DIM, evidence->exchange.text);
    }
    if (evidence->line > 1 && kind == OUTPUT_OF_FILE)
        term_line(term, STYLE_DIM, TR(term, "  The first difference is on line %s of the file."),
                  format_count(evidence->line).text);
    else if (evidence->line > 1 && kind == OUTPUT_PRINTED && (!term->brief || evidence->skipped))
        term_line(term, STYLE_DIM, TR(term, "  The first difference is on line %s of the output."),
                  format_count(evidence->line).text);
}

static void print_test_data(const Terminal *term, const Result *result, size_t test) {
    const ProblemRecord *problem = result->problem;
    const Excerpt input = problem->tests.items[test].input;
    const Evidence *evidence = result->tests[test].evidence;
    if (evidence) {
        print_cause(term, evidence->cause, evidence->detail);
        print_staff_message(term, evidence->staff_message);
    }
    AUTO(arena_free) Arena arena = {0};
    print_call(term, result_command(&arena, result, test), input.text, input.total_bytes);
    if (evidence)
        print_evidence(term, problem, &result->tests[test]);
}

static void print_errors(const Terminal *term, const Evidence *evidence) {
    if (evidence && evidence->errors.total_bytes)
        print_block(term, TR(term, "Standard error"), evidence->errors.text,
                    evidence->errors.total_bytes);
}

static void print_hint(const Terminal *term, const ProblemRecord *problem, size_t test) {
    const char *hint = bilingual_in(group_of_test(problem, test)->hint, term->lang);
    if (hint)
        print_labelled(term, STYLE_WARNING, TR(term, "Hint: "), hint);
}

void print_test_failure(const Terminal *term, const Result *result, size_t test) {
    print_test_data(term, result, test);
    print_errors(term, result->tests[test].evidence);
    print_hint(term, result->problem, test);
}

/* The compiler's messages, in which a line may start with the name of a file. */
static void add_with_typed_paths(Buf *out, const Result *result, Lang lang) {
    AUTO(buf_free) Buf messages = {0};
    add_compiler_messages(&messages, result, lang);
    Str rest = buf_str(&messages);
    for (Str line; str_next(&rest, '\n', &line); buf_putc(out, '\n')) {
        for (size_t i = 0; i < result->files.count; i++) {
            const char *name = result->files.items[i].name;
            if (str_starts(line, name) && str_starts(str_slice(line, strlen(name), 1), ":"))
                buf_add(out, typed_folder(result));
        }
        buf_add(out, line);
    }
}

/* Later errors mostly follow from the first ones. */
static void print_messages(const Terminal *term, const Result *result) {
    AUTO(buf_free) Buf typed = {0};
    add_with_typed_paths(&typed, result, term->lang);
    const char *messages = buf_str(&typed).data;
    const size_t most = term->brief ? BRIEF_MESSAGE_LINES : MOST_MESSAGE_LINES;
    const char *first_error = first_compile_error(messages).text.data;
    Str rest = str_of(messages), line;
    size_t shown = 0, after_error = 0;
    for (; str_next(&rest, '\n', &line); shown++) {
        const bool is_first = first_error >= line.data && first_error < line.data + line.len;
        const bool follows_it = first_error && line.data > first_error && after_error++ < 2;
        if (shown >= most && !is_first && !follows_it)
            continue;
        term_lines(term, 2, is_first ? STYLE_BAD : STYLE_PLAIN,
                   text_prefix(line, LONGEST_MESSAGE_LINE));
    }
    if (shown > most)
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
        (term->brief ? print_test_data : print_test_failure)(term, result, result->deciding);
    else if (result->status != STATUS_GRADED)
        term_paragraph(term, 2, STYLE_PLAIN, result->reason);
    else if (result->verdict == VERDICT_CE)
        print_messages(term, result);
    if (result->status == STATUS_ERROR)
        print_labelled(term, STYLE_PLAIN, "",
                       TR(term, "The judge or the machine failed, so the program has no verdict."));
}

static bool repeats_deciding_test(const Result *result) {
    return result_failed_a_test(result) && result->smallest->verdict == result->verdict &&
           hash_equal(hash_bytes(result->smallest->input),
                      result->problem->tests.items[result->deciding].input_hash);
}

void print_smallest(const Terminal *term, const Counterexample *smallest, bool proved) {
    term_newline(term);
    term_print(term, STYLE_BOLD, "%s",
               proved ? TR(term, "The smallest failing input: ")
                      : TR(term, "The smallest failing input found: "));
    term_line(term, verdict_style(smallest->verdict), "%s",
              verdict_name(smallest->verdict, term->lang));
    print_counterexample(term, smallest);
}

void print_diagnosis(const Terminal *term, const Result *result) {
    if (result->verdict != VERDICT_AC)
        print_failure(term, result);
    if (result->smallest && repeats_deciding_test(result)) {
        term_newline(term);
        term_line(term, STYLE_BOLD, "%s",
                  TR(term, "That is also the smallest failing input found."));
        print_drawing(term, result->smallest->drawing);
    } else if (result->smallest) {
        print_smallest(term, result->smallest, false);
    }
    print_notes(term, result);
}

void print_failing_input(const Terminal *term, const Result *result) {
    if (!result->smallest || repeats_deciding_test(result)) {
        if (result->verdict != VERDICT_AC)
            print_failure(term, result);
        return;
    }
    Counterexample undrawn = *result->smallest;
    undrawn.drawing = STR("");
    print_smallest(term, &undrawn, false);
}

void print_explanation(const Terminal *term, const Result *result) {
    print_notes(term, result);
    if (!result_failed_a_test(result))
        return;
    /* A traceback says what the note on its exception has said. */
    if ((!result->smallest || repeats_deciding_test(result)) && !has_note(result, "exception")) {
        Terminal roomy = *term;
        roomy.brief = false;
        print_errors(&roomy, result->tests[result->deciding].evidence);
    }
    print_hint(term, result->problem, result->deciding);
    if (result->smallest && str_count_lines(result->smallest->drawing) <= BRIEF_DRAWING_LINES)
        print_drawing(term, result->smallest->drawing);
}

char *diagnosis_text(const Result *result, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    const Terminal term = terminal_into(&text, lang);
    print_diagnosis(&term, result);
    fclose(term.out);
    const Str trimmed = str_trim(buf_str(&text));
    return xstrndup(trimmed.data, trimmed.len);
}

char *public_diagnosis(const Results *results, const Result *result, Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    const Result shown = result_for_student(&arena, results, result);
    AUTO_FREE char *diagnosis = diagnosis_text(&shown, lang);
    if (result->verdict != VERDICT_AC)
        return xstrdup(diagnosis);
    return xasprintf("%s%s%s", verdict_name(VERDICT_AC, lang), *diagnosis ? "\n\n" : "", diagnosis);
}
