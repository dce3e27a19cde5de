#include "input_format/walk_state.h"

#include "base/units.h"

static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

Str line_first_word(Str text) {
    size_t start = 0;
    while (start < text.len && is_blank(text.data[start]))
        start++;
    size_t end = start;
    while (end < text.len &&
           (text.data[end] > ' ' || (!is_blank(text.data[end]) && text.data[end] != '\n')))
        end++;
    return (Str){text.data + start, end - start};
}

static Str after_word(Str text, Str word) {
    return str_slice(text, (size_t)(word.data - text.data) + word.len, SIZE_MAX);
}

bool line_is(Str text, Words words) {
    for (size_t i = 0; i < words.count; i++) {
        const Str word = line_first_word(text);
        if (!str_is(word, words.items[i]))
            return false;
        text = after_word(text, word);
    }
    return !line_first_word(text).len;
}

bool walk_reject(InputWalk *walk, FieldSet blame, const char *id, ...) {
    walk->failure = WALK_REJECTED;
    walk->blame = blame;
    if (!walk->explains)
        return false;
    va_list arguments;
    va_start(arguments, id);
    AUTO(arena_free) Arena arena = {0};
    const Message reason = message_of_list(&arena, id, arguments);
    va_end(arguments);
    return fail_user(walk->error, "%p", &reason);
}

bool walk_has_room(InputWalk *walk, Wide more) {
    const size_t bytes = walk->out ? walk->out->len : walk->input.len;
    if (MAX(walk->rank.size, walk->repetitions) + more <= MOST_VALUES && bytes <= MOST_INPUT_BYTES)
        return true;
    walk->failure = WALK_TOO_LARGE;
    return fail_user(walk->error, "an input may have at most %s values and %s",
                     format_count(MOST_VALUES).text, format_size(MOST_INPUT_BYTES).text);
}

bool walk_count(InputWalk *walk, const Formula *formula, Wide *count) {
    Fraction number;
    if (!formula_number(formula, &walk->context, &number, walk->error))
        return false;
    *count = MIN(number.top, MOST_MAGNITUDE);
    return (number.bottom == 1 && number.top >= 0) ||
           walk_reject(walk, causes_of(walk->format, formula_fields(formula)),
                       number.top < 0 ? N_("the count `%.200s` is negative")
                                      : N_("the count `%.200s` is not whole"),
                       formula->text);
}

int trace_compare(const Trace *a, const Trace *b) {
    for (size_t i = 0; i < MIN(a->count, b->count); i++)
        if (a->items[i].code != b->items[i].code)
            return ORDER(a->items[i].code, b->items[i].code);
    return ORDER(a->count, b->count);
}
