/* The walk over a given text: validating, testing a condition, and comparing two inputs. */
#include "base/text.h"
#include "input_format/walk.h"

enum { MOST_SHOWN = 40 };

static Str rest_of(const InputWalk *walk) {
    return (Str){walk->input.data + walk->at, walk->input.len - walk->at};
}

/* Marks the next word of the line, and moves past it. */
static Str take_word(InputWalk *walk) {
    const Str word = line_first_word(rest_of(walk));
    walk->mark = (size_t)(word.data - walk->input.data);
    walk->at = walk->mark + word.len;
    return word;
}

/* `found` stands at the mark. */
PRINTF(3, 4) static bool reject_found(InputWalk *walk, Str found, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    AUTO(arena_free) Arena arena = {0};
    const Message expected = message_of_list(&arena, id, arguments);
    va_end(arguments);
    if (!found.len)
        return walk_reject(walk, 0,
                           walk->mark < walk->input.len
                               ? N_("expected %p, found the end of the line")
                               : N_("expected %p, found the end of the input"),
                           &expected);
    AUTO(buf_free) Buf shown = {0};
    text_add_printable(&shown, text_prefix(found, MOST_SHOWN), ONE_LINE);
    return walk_reject(walk, 0, "expected %p, found `%s%s`", &expected, buf_str(&shown).data,
                       found.len > MOST_SHOWN ? "..." : "");
}

static bool parse_number(Str word, unsigned places, Wide *value) {
    Decimal decimal;
    if (!decimal_parse_plain(word, &decimal) || decimal.places > places)
        return false;
    *value = decimal.units;
    return places == decimal.places ||
           !__builtin_mul_overflow(decimal.units, power_of_ten(places - decimal.places), value);
}

static bool read_choice(InputWalk *walk, const Field *field, Str word, Wide *code) {
    Wide number = 0;
    const bool is_word = field->kind == FIELD_WORD;
    const bool readable = is_word || parse_number(word, 0, &number);
    for (*code = 0; readable && *code < field->choices.count; ++*code) {
        const Wide choice = field->choices.items[*code];
        if (is_word ? str_is(word, field->words.items[choice]) : choice == number)
            return true;
    }
    return reject_found(walk, word, "one of the choices for `%s`", field->name);
}

/* Leaves the reader at the string's first letter. */
static bool read_length(InputWalk *walk, const ChoicePoint *point, Wide *length) {
    Str text = {0};
    if (field_takes_line(point->field)) {
        const bool follows = walk->at && walk->input.data[walk->at - 1] != '\n';
        walk->mark = walk->at += follows && str_starts(rest_of(walk), " ");
        Str rest = rest_of(walk);
        str_next(&rest, '\n', &text);
        text.len -= text.len && text.data[text.len - 1] == '\r';
    } else {
        text = take_word(walk);
    }
    walk->at = walk->mark;
    *length = text.len;
    return text.len || !point->codes.least || reject_found(walk, text, "`%s`", point->field->name);
}

static bool read_letter(InputWalk *walk, const Field *field, Wide *code) {
    walk->mark = walk->at;
    const char *letter =
        memchr(field->letters.data, walk->input.data[walk->at], field->letters.len);
    if (!letter)
        return reject_found(walk, line_first_word(rest_of(walk)),
                            "a character of `%s`, one of `%s`", field->name, field->letters.data);
    *code = letter - field->letters.data;
    walk->at++;
    return true;
}

static bool read_code(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    const Field *field = point->field;
    if (point->role == ROLE_LETTER)
        return read_letter(walk, field, code);
    if (point->role == ROLE_LENGTH)
        return read_length(walk, point, code);
    const Str word = take_word(walk);
    if (field->choices.count)
        return read_choice(walk, field, word, code);
    if (parse_number(word, field->places, code))
        return true;
    if (field->count && !word.len)
        return reject_found(walk, word, "value %zu of the %zu of `%s`", point->index + 1,
                            point->count, field->name);
    if (field->places)
        return reject_found(walk, word, "a number with at most %u decimals for `%s`", field->places,
                            field->name);
    return reject_found(walk, word, "an integer for `%s`", field->name);
}

static bool read_line_end(InputWalk *walk) {
    const size_t mark = walk->mark;
    const Str word = take_word(walk);
    if (word.len)
        return reject_found(walk, word, "the end of the line");
    walk->at += walk->at < walk->input.len;
    walk->mark = mark;
    return true;
}

/* Marks the first word of all that is left; empty if there is none. */
static Str peek_rest(InputWalk *walk) {
    size_t at = walk->at;
    while (at < walk->input.len && is_space(walk->input.data[at]))
        at++;
    walk->mark = at;
    return line_first_word(str_slice(walk->input, at, SIZE_MAX));
}

static bool has_more(InputWalk *walk, const Op *repeat, bool needed) {
    if (repeat->in_line) {
        const Str word = line_first_word(rest_of(walk));
        walk->mark = (size_t)(word.data - walk->input.data);
        return word.len && !(repeat->until.count && str_is(word, repeat->until.items[0]));
    }
    if (!repeat->until.count)
        return needed || peek_rest(walk).len;
    return walk->at < walk->input.len && !line_is(rest_of(walk), repeat->until);
}

static bool read_list_end(InputWalk *walk, const Op *list) {
    const Str word = take_word(walk);
    if (!list->until.count)
        return !word.len || reject_found(walk, word, "the end of the line after %.200s values",
                                         list->count.most->text);
    return str_is(word, list->until.items[0]) ||
           reject_found(walk, word, "the closing `%.80s` after %.200s values", list->until.items[0],
                        list->count.most->text);
}

static bool read_open_end(InputWalk *walk, const Op *repeat) {
    if (repeat->in_line)
        return read_list_end(walk, repeat);
    if (!repeat->until.count) {
        const Str word = peek_rest(walk);
        return !word.len || reject_found(walk, word, "the end of the input after %.200s cases",
                                         repeat->count.most->text);
    }
    if (!line_is(rest_of(walk), repeat->until))
        return reject_found(walk, take_word(walk), "the closing line, after %.200s cases",
                            repeat->count.most->text);
    for (size_t i = 0; i < repeat->until.count; i++)
        take_word(walk);
    return read_line_end(walk);
}

static InputWalk reader_of(const InputFormat *format, Str input, Error *error) {
    static const Chooser chooser = {.choose = read_code,
                                    .end_line = read_line_end,
                                    .more = has_more,
                                    .end_open = read_open_end};
    return (InputWalk){format, &chooser, .input = input.data ? input : STR(""), .explains = true,
                       .error = error};
}

static Place place_of(const char *name, Str text, size_t offset) {
    Place place = {name, 1, 1};
    for (size_t i = 0; i < offset; i++)
        place = text.data[i] == '\n' ? (Place){name, place.line + 1, 1}
                                     : (Place){name, place.line, place.column + 1};
    return place;
}

static bool read_all(InputWalk *walk, const char *name) {
    if (walk_run(walk)) {
        const Str word = peek_rest(walk);
        if (!word.len)
            return true;
        reject_found(walk, word, "the end of the input");
    }
    const Error cause = *walk->error;
    return cause.kind == ERROR_USER && fail_at(walk->error, place_of(name, walk->input, walk->mark),
                                               "%p", ERROR_MESSAGE(&cause));
}

bool input_trace(const InputFormat *format, Str input, Rank *rank, Trace *trace, Error *error) {
    AUTO(walk_free) InputWalk walk = reader_of(format, input, error);
    walk.trace = trace;
    const bool valid = read_all(&walk, "input");
    *rank = walk.rank;
    return valid;
}

bool input_format_validate(const InputFormat *format, const char *name, Str input, Error *error) {
    AUTO(walk_free) InputWalk walk = reader_of(format, input, error);
    return read_all(&walk, name);
}

bool condition_test(const Condition *condition, Str input, const Str *answer, Truth *truth,
                    Error *error) {
    AUTO(walk_free) InputWalk walk = reader_of(condition->format, input, error);
    walk.probe = condition;
    walk.answer = answer;
    const bool valid = walk_run(&walk);
    *truth = walk.truth;
    return valid;
}

static void trace_free(Trace *trace) {
    free(trace->items);
}

int input_format_compare(const InputFormat *format, Str a, Str b) {
    Rank a_rank, b_rank;
    AUTO(trace_free) Trace a_trace = {0}, b_trace = {0};
    Error error;
    input_trace(format, a, &a_rank, &a_trace, &error);
    input_trace(format, b, &b_rank, &b_trace, &error);
    const int order = rank_compare(a_rank, b_rank);
    return order ? order : trace_compare(&a_trace, &b_trace);
}

typedef struct {
    Str input;
    Rank rank;
} RankedInput;

static int compare_ranked(const void *left, const void *right, void *format) {
    const RankedInput *a = left, *b = right;
    const int order = rank_compare(a->rank, b->rank);
    return order || str_equal(a->input, b->input)
               ? order
               : input_format_compare(*(const InputFormat **)format, a->input, b->input);
}

void input_format_sort(const InputFormat *format, Str *inputs, size_t count) {
    AUTO_FREE RankedInput *ranked = xcalloc(count, sizeof *ranked);
    Error ignored;
    for (size_t i = 0; i < count; i++) {
        ranked[i].input = inputs[i];
        input_trace(format, inputs[i], &ranked[i].rank, NULL, &ignored);
    }
    qsort_r(ranked, count, sizeof *ranked, compare_ranked, (void *)&format);
    for (size_t i = 0; i < count; i++)
        inputs[i] = ranked[i].input;
}
