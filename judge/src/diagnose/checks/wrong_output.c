/* Notes from the wrong output itself: an overflow of 32 bits, a prompt, `/n`, or nothing. */
#include <ctype.h>

#include "diagnose/checks/checks.h"
#include "diagnose/message_text.h"
#include "diagnose/output_match.h"

static const NoteText wraps = {
    "wraps-32-bits", N_("The output %1$s is the right answer %2$s cut down to 32 bits. Use `long "
                        "long` for it and for every step on the way, and print it with `%%lld`.")};
static const NoteText long_does_not_wrap = {
    "long-is-64-bits",
    N_("The output %1$s would be the right answer %2$s if cut down to 32 bits. `long` has 32 bits "
       "on Windows but 64 here: write `int` or `unsigned` where you mean 32.")};
static const NoteText prompt = {
    "prompt", N_("The answer is right, but the program also prints `%1$s`. A judge compares "
                 "everything that is printed, so print the answer and nothing else.")};

static const NoteText slash_n = {
    "output-form", N_("`/n` prints a slash and an n. A line break is written `\\n`.")};
static const NoteText no_output = {
    "no-output", N_("The program ends without printing anything. Check that it reaches the line "
                    "that prints the answer.")};

static const NoteText short_output = {
    "no-output", N_("The output is right as far as it goes, but the program ends without printing "
                    "`%1$s`. Check the last case, and where the last loop stops.")};

static bool passed_any(const Result *result) {
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++)
        if (result->tests[i].verdict == VERDICT_AC)
            return true;
    return false;
}

static const Lexeme *plain_long(const Code *code) {
    for (const Lexeme *at = code->first; (at = code_find(at, "long")); at++)
        if (!code_matches(at - 1, "long") && !code_matches(at + 1, "long`double"))
            return at;
    return NULL;
}

static bool note_wrap(Diagnosis *diagnosis, const Failure *failure) {
    Str printed, expected;
    const Wrap wrap = wrap_between(failure->output, failure->answer, &printed, &expected);
    const Lexeme *type = wrap == WRAP_WIDE ? plain_long(&diagnosis->code) : NULL;
    /* A program that computes nothing prints 0 too. */
    if (!type && (wrap != WRAP_NARROW || (str_is(printed, "0") && !passed_any(diagnosis->result))))
        return false;
    diagnosis_note(diagnosis, type ? &long_does_not_wrap : &wraps,
                   (NoteDetails){.location = location_of(type),
                                 .test = failure->test,
                                 .words = {diagnosis_quote(diagnosis, printed),
                                           diagnosis_quote(diagnosis, expected)}});
    return true;
}

static bool has_letters(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if ((uint8_t)text.data[i] >= 0x80 || isalpha((uint8_t)text.data[i]))
            return true;
    return false;
}

/* Words that some answer has are the problem's own, as the "not" of "not possible" is. */
static bool is_extra(const Diagnosis *diagnosis, const Failure *failure, Str text) {
    const ProblemRecord *record = diagnosis->result->problem;
    if (!has_letters(text) || !text_holds(failure->output.text, text) ||
        text_holds(failure->answer.text, text))
        return false;
    for (size_t i = 0; i < record->tests.count; i++)
        if (text_holds(record->tests.items[i].answer.text, text))
            return false;
    return true;
}

/* Takes a string's next stretch of fixed text off `rest`, up to an escape or a conversion. */
static bool next_stretch(Str *rest, Str *stretch) {
    size_t end = 0;
    while (end < rest->len && !strchr("%\\\"", rest->data[end]))
        end++;
    *stretch = str_trim(str_slice(*rest, 0, end));
    if (end == rest->len)
        return false;
    const char mark = rest->data[end++];
    while (mark == '%' && end < rest->len && strchr("-+#0123456789.*hlLzI", rest->data[end]))
        end++;
    *rest = str_slice(*rest, end + (mark != '"'), SIZE_MAX);
    return true;
}

typedef struct {
    const Lexeme *string;
    Str text;
} ExtraText;

/* The longest stretch of the program's strings that is extra text and still in `output`. */
static ExtraText longest_extra(const Diagnosis *diagnosis, const Failure *failure, Str output) {
    ExtraText longest = {0};
    for (const Lexeme *at = diagnosis->code.first; at->text.len; at++) {
        if (at->kind != TOKEN_STRING || !at->certain)
            continue;
        Str rest = str_slice(at->text, 1, SIZE_MAX);
        for (Str text; next_stretch(&rest, &text);)
            if (text.len > longest.text.len && text_holds(output, text) &&
                is_extra(diagnosis, failure, text))
                longest = (ExtraText){at, text};
    }
    return longest;
}

/* Takes the program's own extra text out of the output, to see whether the answer is left. */
static ExtraText extra_around(Diagnosis *diagnosis, const Failure *failure) {
    enum { MOST_STRINGS = 12 };
    ExtraText first = {0};
    Str output = failure->output.text;
    for (int round = 0; round < MOST_STRINGS; round++) {
        const ExtraText extra = longest_extra(diagnosis, failure, output);
        if (!extra.string)
            break;
        if (!first.string || extra.string < first.string)
            first = extra;
        AUTO(buf_free) Buf rest = {0};
        buf_add_replacing(&rest, output, str_copy(&diagnosis->arena, extra.text).data, " ");
        output = str_copy(&diagnosis->arena, buf_str(&rest));
        if (same_words(output, failure->answer.text))
            return first;
    }
    return (ExtraText){0};
}

/* For any language, and for prompts that are put together: the output ends in the answer, and what
 * comes before it ends as a question does. */
static ExtraText question_before(const Diagnosis *diagnosis, const Failure *failure) {
    static const char *const endings[] = {":", "：", "?", "？"};
    const Str output = str_trim(failure->output.text), answer = str_trim(failure->answer.text);
    const size_t start = output.len - MIN(answer.len, output.len);
    Str before = str_trim(str_slice(output, 0, start)), line;
    if (!str_equal(str_slice(output, start, SIZE_MAX), answer) ||
        !is_extra(diagnosis, failure, before))
        return (ExtraText){0};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_in(before, endings[i]) && str_next(&before, '\n', &line))
            return (ExtraText){.text = line};
    return (ExtraText){0};
}

static bool note_prompt(Diagnosis *diagnosis, const Failure *failure) {
    if (!failure->from_start || !excerpt_is_whole(failure->output) ||
        !excerpt_is_whole(failure->answer) || !str_trim(failure->answer.text).len)
        return false;
    ExtraText extra = extra_around(diagnosis, failure);
    if (!extra.string)
        extra = question_before(diagnosis, failure);
    if (!extra.text.len)
        return false;
    diagnosis_note(diagnosis, &prompt,
                   (NoteDetails){.location = location_of(extra.string),
                                 .test = failure->test,
                                 .words = {diagnosis_quote(diagnosis, extra.text)}});
    return true;
}

static void note_slash_n(Diagnosis *diagnosis, const Failure *failure) {
    if (!str_find(failure->output.text, "/n") || str_find(failure->answer.text, "/n") ||
        str_find(failure->input.text, "/n"))
        return;
    const SourceRecord *file = diagnosis->code.files;
    Tokenizer tokenizer = {.source = file->text}; /* it finds Python's strings too */
    for (Token token; token_next(&tokenizer, &token);)
        if ((token.kind == TOKEN_STRING || token.kind == TOKEN_CHARACTER) &&
            str_find(token.text, "/n")) {
            diagnosis_note(diagnosis, &slash_n, (NoteDetails){.location = {file, token.line}});
            return;
        }
}

void note_silence(Diagnosis *diagnosis) {
    const Failure *failure = diagnosis->failures.items;
    if (!diagnosis->failures.count || failure->verdict != VERDICT_WA ||
        cause_is_of_command(failure->cause) || !failure->from_start ||
        !excerpt_is_whole(failure->output) || diagnosis->problem->interactor.source ||
        diagnosis->result->notes.count)
        return;
    const Str output = str_trim(failure->output.text);
    Str rest = str_trim(failure->answer.text), next;
    if (!str_equal(str_take(&rest, output.len), output) || !rest.len)
        return;
    if (!output.len) {
        diagnosis_note(diagnosis, &no_output, (NoteDetails){.test = failure->test});
    } else if (!diagnosis->result->problem->has_checker &&
               (is_space(rest.data[0]) || ispunct((uint8_t)output.data[output.len - 1]))) {
        rest = str_trim(rest);
        str_next(&rest, '\n', &next);
        diagnosis_note(
            diagnosis, &short_output,
            (NoteDetails){.test = failure->test, .words = {diagnosis_quote(diagnosis, next)}});
    }
}

void note_output(Diagnosis *diagnosis) {
    bool wrapped = false, prompted = false;
    for (size_t i = 0; i < diagnosis->failures.count && !diagnosis->problem->interactor.source;
         i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        if (failure->verdict != VERDICT_WA || cause_is_of_command(failure->cause))
            continue;
        if (i == 0)
            note_slash_n(diagnosis, failure);
        wrapped = wrapped || note_wrap(diagnosis, failure);
        prompted =
            prompted || diagnosis->problem->ignores_prompts || note_prompt(diagnosis, failure);
    }
}
