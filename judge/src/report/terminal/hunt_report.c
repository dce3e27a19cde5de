/* What `hunt` prints. */
#include "base/units.h"
#include "report/terminal/detail.h"
#include "report/terminal/hunting.h"
#include "results/json.h"
#include "results/results_json.h"

static const struct {
    const char *key;
    const char *why;
} obstacles[] = {
    [OBSTACLE_ASKED] = {"asked", N_("--fresh asks for it")},
    [OBSTACLE_LANGUAGE] = {"language", N_("only C and C++ programs can share a process")},
    [OBSTACLE_INTERACTIVE] = {"interactive", N_("the problem is interactive")},
    [OBSTACLE_MEMORY] = {"memory", N_("the problem checks memory")},
    [OBSTACLE_FILES] = {"files", N_("the problem uses files")},
    [OBSTACLE_COMMAND] = {"command", N_("the tests have arguments, files or an exit status")},
    [OBSTACLE_ASSEMBLY] = {"assembly", N_("the source has assembly code")},
    [OBSTACLE_CALL] = {"call", NULL},
    [OBSTACLE_START] = {"start",
                        N_("the program is too large for a shared one, or is linked statically")},
    [OBSTACLE_UNSTEADY] = {"unsteady", N_("two runs on one input differed, as when a program reads "
                                          "uninitialised memory or the clock")},
    [OBSTACLE_DISAGREED] = {"disagreed",
                            N_("a fresh process gave another verdict than a shared one")},
};

static const char *const stop_keys[] = {
    [STOP_FINISHED] = NULL, [STOP_BUDGET] = "budget", [STOP_TIMEOUTS] = "timeouts"};

static void print_count(const Terminal *term, const HuntResult *hunt) {
    const uint64_t count = hunt->tried;
    const Quantity tried = format_count(count), failed = format_count(hunt->failed);
    if (hunt->smallest && !hunt->counted)
        term_line(term, STYLE_BAD,
                  TR_PLURAL(term, "found a failure (%s input tried)",
                            "found a failure (%s inputs tried)", count),
                  tried.text);
    else if (hunt->exhaustive && hunt->smallest)
        term_line(
            term, STYLE_BAD,
            TR_PLURAL(term, "fails on %s of all %s input", "fails on %s of all %s inputs", count),
            failed.text, tried.text);
    else if (hunt->exhaustive)
        term_line(term, STYLE_GOOD,
                  TR_PLURAL(term, "correct on all %s input", "correct on all %s inputs", count),
                  tried.text);
    else if (hunt->smallest)
        term_line(term, STYLE_BAD,
                  TR_PLURAL(term, "fails on %s of the %s input tried",
                            "fails on %s of the %s inputs tried", count),
                  failed.text, tried.text);
    else
        term_line(term, STYLE_WARNING,
                  TR_PLURAL(term, "no failure in the %s input tried",
                            "no failure in the %s inputs tried", count),
                  tried.text);
}

static void print_stop(const Terminal *term, const HuntResult *hunt) {
    if (hunt->stop == STOP_FINISHED || (hunt->stop == STOP_BUDGET && hunt->least))
        return;
    if (hunt->stop == STOP_TIMEOUTS)
        term_print(term, STYLE_PLAIN, TR(term, "Stopped after %d inputs timed out. "),
                   MOST_TIMEOUTS);
    else
        term_print(term, STYLE_PLAIN, "%s", TR(term, "Stopped when the time ran out (--for). "));
    if (hunt->domain && (hunt->counted || !hunt->smallest))
        term_line(term, STYLE_PLAIN, TR(term, "The answer is partial: there are %s inputs."),
                  format_count(hunt->domain).text);
    else
        term_line(term, STYLE_PLAIN, "%s",
                  hunt->smallest ? TR(term, "A smaller input may fail too.")
                                 : TR(term, "Other inputs may fail."));
}

static void print_method(const Terminal *term, const HuntResult *hunt) {
    AUTO(buf_free) Buf text = {0};
    if (hunt->obstacle == OBSTACLE_CALL)
        buf_printf(
            &text,
            TR(term, "Method: a fresh process for each input, because the program calls %s."),
            hunt->call ?: "");
    else if (hunt->obstacle)
        buf_printf(&text, TR(term, "Method: a fresh process for each input, because %s."),
                   TR(term, obstacles[hunt->obstacle].why));
    else
        buf_printf(&text,
                   TR_PLURAL(term,
                             "Method: in-process, with %s result confirmed in fresh processes.",
                             "Method: in-process, with %s results confirmed in fresh processes.",
                             hunt->confirmed),
                   format_count(hunt->confirmed).text);
    term_wrap(term, 0, STYLE_DIM, text.data);
}

static void print_sentence(const Terminal *term, Style style, const char *id, ...) PRINTF(3, 4);
static void print_sentence(const Terminal *term, Style style, const char *id, ...) {
    AUTO(arena_free) Arena arena = {0};
    va_list arguments;
    va_start(arguments, id);
    const Message sentence = message_of_list(&arena, id, arguments);
    va_end(arguments);
    term_wrap(term, 0, style, message_text(&arena, sentence, term->lang));
}

static void print_left_out(const Terminal *term, const HuntResult *hunt) {
    if (hunt->only_tests && !hunt->smallest)
        print_sentence(term, STYLE_PLAIN,
                       N_("Only the tests themselves were tried: a hunt varies the standard input, "
                          "but not arguments or files."));
    if (hunt->guess_failed)
        print_sentence(term, STYLE_WARNING,
                       N_("Only the visible tests were tried. Programs that pass the tests often "
                          "crash or disagree on other inputs of this form, so the statement "
                          "probably promises more than was assumed. Run `judge infer --write` and "
                          "correct the declaration, or name a `validator`."));
    if (hunt->distrusted)
        print_sentence(term, STYLE_PLAIN,
                       N_("Some inputs were left out as probably invalid: they are unlike every "
                          "test, the reference misbehaves on them, or the checker or another "
                          "accepted solution objects."));
    if (hunt->unanswered)
        print_sentence(term, STYLE_PLAIN,
                       N_("Inputs left out because the reference crashed on them: %s."),
                       format_count(hunt->unanswered).text);
    if (hunt->slow_ms)
        print_sentence(term, STYLE_PLAIN,
                       N_("The reference needs more than %s for large inputs, so the hunt kept to "
                          "smaller ones."),
                       format_duration(hunt->slow_ms).text);
    if (hunt->failing_seed)
        print_sentence(term, STYLE_PLAIN,
                       hunt->unshrunk
                           ? N_("%s made this input with the seed %llu. It was not shrunk, since "
                                "the generator's inputs follow no layout that could be read.")
                           : N_("%s made a failing input with the seed %llu."),
                       hunt->generator, (unsigned long long)hunt->failing_seed);
}

static void print_pattern(const Terminal *term, const FailurePattern *pattern) {
    if (!pattern->condition.packed)
        return;
    term_newline(term);
    print_sentence(term, STYLE_BOLD,
                   pattern->passing_met ? N_("It fails only when %p.")
                                        : N_("It fails exactly when %p."),
                   &pattern->condition);
    print_sentence(term, STYLE_PLAIN,
                   pattern->one_case
                       ? N_("Of the inputs with one case that were compared, that is true of all "
                            "%s that fail, and of %s of the %s that pass.")
                       : N_("Of the inputs compared, that is true of all %s that fail, and of %s "
                            "of the %s that pass."),
                   format_count(pattern->failing).text, format_count(pattern->passing_met).text,
                   format_count(pattern->passing).text);
}

/* Scripts read the condition, so its words do not follow the language of the output. */
static void json_put_pattern(json_t *object, const FailurePattern *pattern) {
    AUTO_FREE char *condition = message_text(NULL, pattern->condition, LANG_EN);
    json_object_set_new(object, "pattern", json_of_text(condition));
    json_object_set_new(
        object, "pattern_counts",
        !condition ? json_null()
                   : json_pack("{s:I, s:I, s:I, s:b}", "failing", (json_int_t)pattern->failing,
                               "passing", (json_int_t)pattern->passing, "passing_met",
                               (json_int_t)pattern->passing_met, "one_case", pattern->one_case));
}

void json_put_assumed(json_t *object, Message assumed, Lang lang) {
    AUTO_FREE char *text = message_text(NULL, assumed, lang);
    json_object_set_new(object, "assumed", json_of_text(text));
}

void print_hunt(const Terminal *term, const HuntResult *hunt, const Result *result) {
    if (result->verdict && !hunt->smallest) {
        term_line(term, STYLE_BOLD, "%s", result->source);
        print_diagnosis(term, result);
        return;
    }
    term_paragraph(term, 0, STYLE_PLAIN, hunt->assumed);
    term_print(term, STYLE_BOLD, "%s: ", result->source);
    print_count(term, hunt);
    print_stop(term, hunt);
    print_method(term, hunt);
    print_left_out(term, hunt);
    if (!hunt->smallest)
        return;
    print_smallest(term, hunt->smallest, hunt->least);
    print_pattern(term, &hunt->pattern);
    print_notes(term, result);
    if (hunt->saved) {
        term_newline(term);
        print_sentence(term, STYLE_PLAIN, N_("Saved as %s, with its answer."), hunt->saved);
    }
}

json_t *json_put_outcome(json_t *object, const Result *result, Lang lang) {
    json_object_set_new(object, "verdict", json_of_text(verdict_code(result->verdict)));
    if (result->verdict == VERDICT_CE)
        json_object_set_new(object, "messages", json_of_text(result->messages));
    json_object_set_new(object, "notes", json_of_notes(result, lang));
    return object;
}

void write_hunt_json(const Terminal *term, const HuntResult *hunt, const Result *result) {
    json_t *object =
        json_pack("{s:i, s:o, s:I, s:b, s:I, s:o, s:b, s:I, s:o, s:s?, s:s, s:s?, s:o, s:I}",
                  "format", RESULTS_FORMAT, "source", json_of_text(result->source), "tried",
                  (json_int_t)hunt->tried, "exhaustive", hunt->exhaustive, "failed",
                  (json_int_t)hunt->failed, "smallest", json_of_counterexample(hunt->smallest),
                  "least", hunt->least, "timed_out", (json_int_t)hunt->timed_out, "domain",
                  hunt->domain ? json_integer((json_int_t)hunt->domain) : json_null(), "stopped",
                  stop_keys[hunt->stop], "method", hunt->obstacle ? "fresh-process" : "in-process",
                  "method_reason", obstacles[hunt->obstacle].key, "call", json_of_text(hunt->call),
                  "confirmed", (json_int_t)hunt->confirmed);
    json_put_assumed(object, hunt->assumed, term->lang);
    json_object_set_new(object, "guess_failed", json_boolean(hunt->guess_failed));
    json_put_pattern(object, &hunt->pattern);
    json_object_set_new(object, "reference_slow", json_boolean(hunt->slow_ms));
    json_object_set_new(object, "seed",
                        hunt->failing_seed ? json_integer((json_int_t)hunt->failing_seed)
                                           : json_null());
    json_object_set_new(object, "saved", json_of_text(hunt->saved));
    json_print(term->out, json_put_outcome(object, result, term->lang));
    term_newline(term);
}
