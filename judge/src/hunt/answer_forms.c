#include "hunt/answer_forms.h"

#include <math.h>

#include "base/file.h"
#include "base/text.h"
#include "base/units.h"

enum { FEWEST_TESTS = 8, MOST_TESTS = 256, MOST_ANSWER_BYTES = 64 * KIB, LONGEST_NUMBER = 63 };

enum { FORM_EMPTY = 1, FORM_NEGATIVE = 2, FORM_NOT_FINITE = 4, FORM_WORD = 8 };

static void add_word(AnswerForms *forms, Str word) {
    char text[LONGEST_NUMBER + 1] = {0}, *end;
    memcpy(text, word.data, MIN(word.len, LONGEST_NUMBER));
    const double number = strtod(text, &end);
    if (*end)
        forms->forms |= FORM_WORD;
    else if (!isfinite(number))
        forms->forms |= FORM_NOT_FINITE;
    else
        forms->magnitude = MAX(forms->magnitude, fabs(number));
    if (!*end && number < 0)
        forms->forms |= FORM_NEGATIVE;
}

static void add_answer(AnswerForms *forms, Str answer) {
    answer = str_trim(answer);
    forms->tests++;
    if (!answer.len)
        forms->forms |= FORM_EMPTY;
    for (size_t start = 0, end = 0; start < answer.len; start = ++end) {
        while (end < answer.len && !is_space(answer.data[end]))
            end++;
        if (end > start)
            add_word(forms, (Str){answer.data + start, end - start});
    }
}

AnswerForms answer_forms_of(Suite suite) {
    AnswerForms forms = {0};
    for (size_t i = 0; i < suite.count && forms.tests < MOST_TESTS; i++) {
        AUTO(buf_free) Buf saved = {0}, answer = {0};
        const char *path = suite.items[i].answer_path;
        if (path && file_read(path, MOST_ANSWER_BYTES, &saved, &(Error){0}) &&
            text_decode_test(&answer, buf_str(&saved)))
            add_answer(&forms, buf_str(&answer));
    }
    return forms;
}

/* Within a thousandth, since programs add to it. */
static bool stands_for_infinity(double number) {
    static const double usual[] = {1e9,  0x3f3f3f3f, 0x1p30, 2e9,    0x1p31,
                                   1e18, 0x1p60,     0x1p62, 0x1p63, (double)0x3f3f3f3f3f3f3f3f};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (fabs(number - usual[i]) < usual[i] / 1000)
            return true;
    return false;
}

bool answer_has_new_form(const AnswerForms *known, Str answer) {
    AnswerForms own = {0};
    add_answer(&own, answer);
    return known->tests >= FEWEST_TESTS &&
           (own.forms & ~known->forms ||
            (own.magnitude > 2 * known->magnitude && stands_for_infinity(own.magnitude)));
}
