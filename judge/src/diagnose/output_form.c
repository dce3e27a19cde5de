#include "diagnose/output_form.h"

#include <math.h>
#include <strings.h>

#include "diagnose/message_text.h"

enum { AGREEING_BYTES = 12 };

#define FORM(text)                                                                                 \
    { "output-form", text }

static const NoteText missing_space =
    FORM(N_("A space is missing before the `%1$s` that this line prints."));
static const NoteText missing_break =
    FORM(N_("A line break (`\\n`) is missing before the `%1$s` that this line prints."));
static const NoteText missing_last_space =
    FORM(N_("The expected output has a space before the line break that this line prints."));
static const NoteText extra_space = FORM(N_("This line prints a space too many."));
static const NoteText extra_last_space =
    FORM(N_("This line prints a space or a tab at the end of a line, where none is expected."));
static const NoteText extra_break = FORM(N_("This line prints a line break too many."));
static const NoteText space_for_break =
    FORM(N_("This line prints a space where a line break (`\\n`) is expected."));
static const NoteText break_for_space =
    FORM(N_("This line prints a line break where a space is expected."));
static const NoteText tab_or_space =
    FORM(N_("This line prints a tab where a space is expected, or the other way round."));
static const NoteText capital =
    FORM(N_("This line prints `%1$s` where `%2$s` is expected. Capital letters count."));
static const NoteText decimals = FORM(N_(
    "This line prints `%1$s` where `%2$s` is expected. The number of decimals must be the same."));
static const NoteText zeros =
    FORM(N_("This line prints `%1$s` where `%2$s` is expected. Zeros in front of a number count."));
static const NoteText other_text =
    FORM(N_("This line prints `%1$s` where `%2$s` is expected. The text must match exactly."));
static const NoteText extra_text =
    FORM(N_("This line prints `%1$s` after the expected output has ended."));
static const NoteText unprintable =
    FORM(N_("This line prints a byte that is no visible character (%1$s), such as the `'\\0'` that "
            "ends a string, or `EOF`."));

static Str from(Str text, size_t start) {
    return str_slice(text, start, SIZE_MAX);
}

static size_t skip_blanks(Str text, size_t at) {
    while (at < text.len && is_space(text.data[at]))
        at++;
    return at;
}

static bool is_in_word(int byte) {
    return !is_space(byte);
}

static bool is_in_number(int byte) {
    return is_digit(byte) || byte == '.';
}

/* The run of such bytes that holds `at`, or ends there. */
static Str run_around(Str text, size_t at, bool (*belongs)(int)) {
    size_t start = at, end = at;
    while (start && belongs(text.data[start - 1]))
        start--;
    while (end < text.len && belongs(text.data[end]))
        end++;
    return str_slice(text, start, end - start);
}

/* A place in each text. */
typedef struct {
    size_t output, answer;
} Places;

/* Where they first differ if white space is left out. */
static Places first_visible_difference(Str output, Str answer) {
    for (Places at = {0};; at.output++, at.answer++) {
        at = (Places){skip_blanks(output, at.output), skip_blanks(answer, at.answer)};
        if (at.output == output.len || at.answer == answer.len ||
            output.data[at.output] != answer.data[at.answer])
            return at;
    }
}

/* The white space at `at`, without the part that the comparer ignores. */
static Str counted_blanks(Str text, size_t at, bool ignores_line_ends) {
    Str blanks = str_slice(text, at, skip_blanks(text, at) - at);
    const char *end = str_find(blanks, "\n");
    if (end && (ignores_line_ends || blanks.data[0] == '\r'))
        str_take(&blanks, (size_t)(end - blanks.data));
    return blanks;
}

static const NoteText *wording_of_blanks(Str printed, Str expected, bool at_end) {
    const bool breaks = str_starts(printed, "\n"), should_break = str_starts(expected, "\n");
    if (!printed.len)
        return should_break ? &missing_break : &missing_space;
    if (breaks)
        return str_find(expected, "\n") ? &missing_last_space
               : expected.len           ? &break_for_space
                                        : &extra_break;
    if (expected.len && !should_break)
        return &tab_or_space;
    return str_find(printed, "\n") || at_end ? &extra_last_space
           : should_break                    ? &space_for_break
                                             : &extra_space;
}

/* For texts that agree up to `end` but for white space. Between tokens, any amount of it will do.
 */
static FormDifference blank_difference(Diagnosis *diagnosis, Str output, Str answer, size_t end,
                                       bool tokens) {
    const Comparer comparer = diagnosis->problem->rules.comparer;
    const bool lenient = comparer != COMPARE_HUSTOJ_2015;
    for (Places at = {0}; at.output <= end; at.output++, at.answer++) {
        Str printed = counted_blanks(output, at.output, lenient);
        Str expected = counted_blanks(answer, at.answer, lenient);
        const bool first = !at.output;
        at = (Places){skip_blanks(output, at.output), skip_blanks(answer, at.answer)};
        const bool at_end = at.output == output.len;
        if (at.output > end || str_equal(printed, expected) ||
            (tokens && (first || !printed.len == !expected.len)))
            continue;
        while (printed.len && expected.len && printed.data[0] == expected.data[0]) {
            str_take(&printed, 1);
            str_take(&expected, 1);
        }
        /* The end of the output counts only for SHUOJ, and there one text may stop short. */
        if (at_end && (lenient || !printed.len || !expected.len))
            continue;
        const Str next = from(output, at.output);
        return (FormDifference){.wording = wording_of_blanks(printed, expected, at_end),
                                .byte = MIN((size_t)(printed.data - output.data), output.len - 1),
                                .words = {diagnosis_quote(
                                    diagnosis, text_prefix(run_around(next, 0, is_in_word), 20))}};
    }
    return (FormDifference){0};
}

static size_t decimals_of(Str number) {
    return text_after(number, ".").len;
}

static const NoteText *wording_of_numbers(Arena *arena, Str printed, Str expected) {
    if (!printed.len || !expected.len || !is_digit(printed.data[0]) ||
        !is_digit(expected.data[0]) || text_ends_in(printed, ".") || text_ends_in(expected, "."))
        return NULL;
    const double gap = fabs(strtod(str_copy(arena, printed).data, NULL) -
                            strtod(str_copy(arena, expected).data, NULL));
    const size_t fewer = MIN(decimals_of(printed), decimals_of(expected));
    if (decimals_of(printed) != decimals_of(expected))
        return gap <= (fewer ? 0.5001 * pow(10, -(double)fewer) : 0) ? &decimals : NULL;
    return gap == 0 && printed.len != expected.len ? &zeros : NULL;
}

static bool is_in_text(int byte) {
    return !is_space(byte) && !is_digit(byte) && byte != '-';
}

/* Whether a string or a character in the source has that text. */
static bool is_typed(const Diagnosis *diagnosis, Str text) {
    if (!diagnosis->code.first->text.len)
        return text_holds(diagnosis->code.files->text, text);
    for (const Lexeme *at = diagnosis->code.first; at->text.len; at++)
        if ((at->kind == TOKEN_STRING || at->kind == TOKEN_CHARACTER) && text_holds(at->text, text))
            return true;
    return false;
}

/* Text that some answer has is no slip of the pen: the program chose the wrong thing to print. */
static bool is_never_expected(const Diagnosis *diagnosis, Str text) {
    const ProblemRecord *record = diagnosis->result->problem;
    for (size_t i = 0; i < record->tests.count; i++) {
        const Str answer = record->tests.items[i].answer.text;
        for (Str rest = answer; text_holds(rest, text);) {
            const char *hit = memmem(rest.data, rest.len, text.data, text.len);
            const size_t at = (size_t)(hit - answer.data);
            if (run_around(answer, at, is_in_text).len == text.len)
                return false;
            rest = from(answer, at + 1);
        }
    }
    return true;
}

static FormDifference quoting(Diagnosis *diagnosis, const NoteText *wording, size_t byte,
                              Str printed, Str expected) {
    return (FormDifference){
        .wording = wording,
        .byte = byte,
        .words = {diagnosis_quote(diagnosis, printed), diagnosis_quote(diagnosis, expected)}};
}

/* Whether one word is the other with an ending, as in `1 items`, and the next words agree. */
static bool differs_in_ending(Str output, Str answer, Str printed, Str expected) {
    const size_t shared = MIN(printed.len, expected.len);
    const Str after = from(output, (size_t)(printed.data - output.data) + printed.len);
    const Str then = from(answer, (size_t)(expected.data - answer.data) + expected.len);
    return shared && printed.len != expected.len && is_letter(printed.data[shared - 1]) &&
           memcmp(printed.data, expected.data, shared) == 0 &&
           str_equal(text_before(after, "\n"), text_before(then, "\n"));
}

/* `at` is the first visible difference, and `agreed` the end of what is the same before it. */
static FormDifference text_difference(Diagnosis *diagnosis, Str output, Str answer, Places at,
                                      Places agreed, bool whole) {
    Str printed = run_around(output, agreed.output, is_in_word);
    Str expected = run_around(answer, agreed.answer, is_in_word);
    if (differs_in_ending(output, answer, printed, expected) && is_typed(diagnosis, printed))
        return quoting(diagnosis, &other_text, agreed.output - 1, printed, expected);
    if (at.output == output.len)
        return (FormDifference){0};
    const uint8_t byte = (uint8_t)output.data[at.output];
    if (byte < ' ' || byte == 0xFF)
        return quoting(diagnosis, &unprintable, at.output,
                       str_of(arena_printf(&diagnosis->arena, "0x%02X", byte)), STR(""));
    const Str rest = run_around(from(output, at.output), 0, is_in_word);
    if (at.answer == answer.len) {
        const bool apart = at.output && !is_digit(output.data[at.output - 1]);
        return quoting(diagnosis, whole && apart ? &extra_text : NULL, at.output, rest, STR(""));
    }
    const Str text = run_around(output, at.output, is_in_text);
    printed = run_around(output, at.output, is_in_word);
    expected = run_around(answer, at.answer, is_in_word);
    if (!is_typed(diagnosis, text))
        return (FormDifference){0};
    if (printed.len == expected.len && strncasecmp(printed.data, expected.data, printed.len) == 0)
        return quoting(diagnosis, &capital, at.output, printed, expected);
    FormDifference difference =
        quoting(diagnosis, is_never_expected(diagnosis, text) ? &other_text : NULL, at.output,
                printed, expected);
    /* So short a text may be in some string by chance. */
    difference.literal = text.len < 3 ? str_copy(&diagnosis->arena, text).data : NULL;
    return difference;
}

static FormDifference number_difference(Diagnosis *diagnosis, Str output, Str answer, Places at) {
    const Str printed = run_around(output, at.output, is_in_number);
    const Str expected = run_around(answer, at.answer, is_in_number);
    return quoting(diagnosis, wording_of_numbers(&diagnosis->arena, printed, expected),
                   printed.len ? (size_t)(printed.data - output.data) + printed.len - 1 : 0,
                   printed, expected);
}

static size_t before_blanks(Str text, size_t at) {
    while (at && is_space(text.data[at - 1]))
        at--;
    return at;
}

FormDifference form_difference(Diagnosis *diagnosis, Str output, Str answer, bool whole) {
    const ProblemRecord *record = diagnosis->result->problem;
    const Places at = first_visible_difference(output, answer);
    const bool ended = at.output == output.len;
    const bool tokens =
        record->rules.comparer == COMPARE_TOKENS || record->rules.comparer == COMPARE_LINE_TOKENS;
    /* Where prompts are set aside, the first difference is mostly one that does not count. */
    if (record->has_checker || record->ignores_prompts || !str_trim(output).len ||
        (ended && !whole))
        return (FormDifference){0};
    if (ended && at.answer == answer.len)
        return blank_difference(diagnosis, output, answer, output.len, tokens);
    if (record->tolerance.absolute > 0 || record->tolerance.relative > 0)
        return (FormDifference){0};
    /* Just before a wrong value, white space may differ because of that value. */
    FormDifference found = {0};
    if (at.output > AGREEING_BYTES)
        found = blank_difference(diagnosis, output, answer, at.output - AGREEING_BYTES, tokens);
    /* Where one word stops and the other goes on, the difference lies at the end of the shorter. */
    const Places agreed = {before_blanks(output, at.output), before_blanks(answer, at.answer)};
    if (!found.wording)
        found = number_difference(diagnosis, output, answer, agreed);
    if (!found.wording)
        found = number_difference(diagnosis, output, answer, at);
    return found.wording ? found : text_difference(diagnosis, output, answer, at, agreed, whole);
}
