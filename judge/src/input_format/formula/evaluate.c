/* A tree to a value. While the answer is not known, so is all that depends on it, and logic has
 * three values. */
#include "input_format/formula/formula.h"

typedef enum { VALUE_NUMBER, VALUE_TEXT, VALUE_UNKNOWN } FormulaValueKind;

typedef struct {
    Fraction number;
    Str text;
    FormulaValueKind kind;
    bool of_answer; /* an answer may be a number on one input and a text on the next */
} FormulaValue;

/* Gives NULL, or what the expression does wrong. */
typedef const char *Evaluator(const Expr *expr, const FormulaContext *context, FormulaValue *value);

static Evaluator evaluate;

static const char not_a_number[] = N_("`%s` takes a text for a number");
static const char past_the_end[] =
    N_("`%s` asks for a position that is not there; positions count from 1");

static FormulaValue number_value(Wide number) {
    return (FormulaValue){.number = whole(number)};
}

static FormulaValue text_value(Str text) {
    return (FormulaValue){.kind = VALUE_TEXT, .text = text};
}

static FormulaValue truth_value(Truth truth) {
    if (truth == TRUTH_UNKNOWN)
        return (FormulaValue){.kind = VALUE_UNKNOWN};
    return number_value(truth == TRUTH_YES);
}

static bool is_integer(const Field *field) {
    return field->kind == FIELD_INDEX || (field->kind == FIELD_NUMBER && !field->places);
}

static const SeriesItem *latest(const FormulaContext *context, unsigned field) {
    return &context->series[field].entries.items[context->series[field].entries.count - 1];
}

/* Most bounds and compared operands are an integer or the name of one, and are worked out for
 * every value of an input, so they pass by the general way. */
static inline bool plain_integer(const Expr *expr, const FormulaContext *context, Wide *value) {
    if (expr->kind == EXPR_VALUE && is_integer(&context->fields[expr->field])) {
        *value = latest(context, expr->field)->value;
        return true;
    }
    *value = expr->number.top;
    return expr->kind == EXPR_NUMBER && expr->number.bottom == 1;
}

static inline FormulaValue entry_value(const FormulaContext *context, unsigned index,
                                       const SeriesItem *entry) {
    const Field *field = &context->fields[index];
    if (is_integer(field))
        return number_value(entry->value);
    if (field->kind == FIELD_STRING)
        return text_value((Str){*context->text + entry->at, entry->length});
    if (field->kind == FIELD_WORD)
        return text_value(str_of(field->words.items[entry->value]));
    return (FormulaValue){.number = decimal_value((Decimal){entry->value, field->places})};
}

static const char *operand(const Expr *expr, size_t index, const FormulaContext *context,
                           FormulaValue *value) {
    return evaluate(expr->operands.items[index].expr, context, value);
}

static const char *typed_operand(const Expr *expr, size_t index, FormulaValueKind kind,
                                 const FormulaContext *context, FormulaValue *value) {
    const char *fault = operand(expr, index, context, value);
    if (fault || value->kind == kind || value->kind == VALUE_UNKNOWN)
        return fault;
    if (kind == VALUE_TEXT && value->of_answer) {
        value->kind = VALUE_TEXT;
        return NULL;
    }
    return kind == VALUE_NUMBER ? not_a_number : N_("`%s` takes a number for a text");
}

/* The last operand, as a position from 0 among `count`; SIZE_MAX if it is not known. */
static const char *position_of(const Expr *expr, size_t count, const FormulaContext *context,
                               size_t *position) {
    FormulaValue value = {0};
    *position = SIZE_MAX;
    const char *fault =
        typed_operand(expr, expr->operands.count - 1, VALUE_NUMBER, context, &value);
    if (fault || value.kind == VALUE_UNKNOWN)
        return fault;
    if (value.number.bottom != 1 || !span_has((Span){1, count}, value.number.top))
        return past_the_end;
    *position = (size_t)value.number.top - 1;
    return NULL;
}

static const char *evaluate_element(const Expr *expr, const FormulaContext *context,
                                    FormulaValue *value) {
    size_t at;
    const char *fault = position_of(expr, context->series[expr->field].entries.count, context, &at);
    *value = at == SIZE_MAX ? truth_value(TRUTH_UNKNOWN)
                            : entry_value(context, expr->field,
                                          &context->series[expr->field].entries.items[at]);
    return fault;
}

static const char *evaluate_letter(const Expr *expr, const FormulaContext *context,
                                   FormulaValue *value) {
    const char *fault = typed_operand(expr, 0, VALUE_TEXT, context, value);
    if (fault || value->kind == VALUE_UNKNOWN)
        return fault;
    size_t at;
    fault = position_of(expr, value->text.len, context, &at);
    *value =
        at == SIZE_MAX ? truth_value(TRUTH_UNKNOWN) : text_value(str_slice(value->text, at, 1));
    return fault;
}

/* Empty past the last word. */
static Str word_at(Str text, size_t position) {
    for (;; position--) {
        text = str_trim(text);
        size_t length = 0;
        while (length < text.len && !is_space(text.data[length]))
            length++;
        if (!position || !length)
            return str_slice(text, 0, length);
        text = str_slice(text, length, SIZE_MAX);
    }
}

static const char *evaluate_answer(const Expr *expr, const FormulaContext *context,
                                   FormulaValue *value) {
    *value = truth_value(TRUTH_UNKNOWN);
    size_t at = 0;
    const char *fault = expr->operands.count ? position_of(expr, UINT32_MAX, context, &at) : NULL;
    if (fault || !context->answer)
        return fault;
    *value = text_value(expr->operands.count ? word_at(*context->answer, at)
                                             : str_trim(*context->answer));
    value->of_answer = true;
    Decimal decimal;
    if (decimal_parse(value->text, &decimal)) {
        value->kind = VALUE_NUMBER;
        value->number = decimal_value(decimal);
    }
    return NULL;
}

static const char *evaluate_fold(const Expr *expr, const FormulaContext *context,
                                 FormulaValue *value) {
    const char *fault = typed_operand(expr, 0, VALUE_NUMBER, context, value);
    for (size_t i = 1; i < expr->operands.count && !fault && value->kind == VALUE_NUMBER; i++) {
        FormulaValue next = {0};
        fault = typed_operand(expr, i, VALUE_NUMBER, context, &next);
        if (fault)
            break;
        if (next.kind == VALUE_NUMBER)
            fault = expr->arithmetic(value->number, next.number, &value->number);
        value->kind = next.kind;
        value->of_answer = false;
    }
    return fault;
}

static const char *evaluate_abs(const Expr *expr, const FormulaContext *context,
                                FormulaValue *value) {
    const char *fault = typed_operand(expr, 0, VALUE_NUMBER, context, value);
    if (!fault)
        *value = (FormulaValue){.kind = value->kind,
                                .number = {wide_abs(value->number.top), value->number.bottom}};
    return fault;
}

static int compare_texts(Str a, Str b) {
    const int order = a.len && b.len ? memcmp(a.data, b.data, MIN(a.len, b.len)) : 0;
    return order ? order : ORDER(a.len, b.len);
}

/* An answer of more digits than a number holds must not pass for a text. */
static bool is_huge(const FormulaValue *value) {
    const Str digits = str_slice(value->text, str_starts(value->text, "-"), SIZE_MAX);
    for (size_t i = 0; i < digits.len; i++)
        if (!is_digit(digits.data[i]))
            return false;
    return digits.len;
}

static Truth accepted(unsigned accepts, int order) {
    return accepts & (order < 0 ? IS_LESS : order ? IS_GREATER : IS_EQUAL) ? TRUTH_YES : TRUTH_NO;
}

static const char *relate(const FormulaValue *a, const FormulaValue *b, unsigned accepts,
                          Truth *truth) {
    *truth = TRUTH_UNKNOWN;
    if (a->kind == VALUE_UNKNOWN || b->kind == VALUE_UNKNOWN)
        return NULL;
    const FormulaValue *text = a->kind == VALUE_TEXT ? a : b, *other = text == a ? b : a;
    int order;
    if (text->kind != VALUE_TEXT) {
        order = number_compare(a->number, b->number);
    } else if (other->kind == VALUE_TEXT || other->of_answer) {
        order = compare_texts(a->text, b->text);
    } else if (!text->of_answer) {
        return N_("`%s` compares a number with a text");
    } else if (is_huge(text)) {
        order = (text == a) == (text->text.data[0] == '-') ? -1 : 1;
    } else {
        *truth = accepts & IS_UNLIKE ? TRUTH_YES : TRUTH_NO;
        return NULL;
    }
    *truth = accepted(accepts, order);
    return NULL;
}

static const char *evaluate_compare(const Expr *expr, const FormulaContext *context,
                                    FormulaValue *value) {
    FormulaValue left = {0}, right = {0};
    Truth all = TRUTH_YES, one = TRUTH_YES;
    const char *fault = operand(expr, 0, context, &left);
    for (size_t i = 1; i < expr->operands.count && !fault && all != TRUTH_NO; i++, left = right) {
        fault = operand(expr, i, context, &right);
        fault = fault ? fault : relate(&left, &right, expr->operands.items[i].accepts, &one);
        all = truth_and(all, one);
    }
    *value = truth_value(all);
    return fault;
}

static const char *evaluate_in(const Expr *expr, const FormulaContext *context,
                               FormulaValue *value) {
    FormulaValue sought = {0}, member = {0};
    Truth any = TRUTH_NO, one = TRUTH_NO;
    const char *fault = operand(expr, 0, context, &sought);
    for (size_t i = 1; i < expr->operands.count && !fault && any != TRUTH_YES; i++) {
        fault = operand(expr, i, context, &member);
        fault = fault ? fault : relate(&sought, &member, IS_EQUAL, &one);
        any = truth_or(any, one);
    }
    *value = truth_value(any);
    return fault;
}

static const char *truth_of(const Expr *expr, const FormulaContext *context, Truth *truth) {
    const FormulaOperand *sides = expr->operands.items;
    Wide left, right;
    if (expr->kind == EXPR_COMPARE && expr->operands.count == 2 &&
        plain_integer(sides[0].expr, context, &left) &&
        plain_integer(sides[1].expr, context, &right)) {
        *truth = accepted(sides[1].accepts, ORDER(left, right));
        return NULL;
    }
    FormulaValue value = {0};
    const char *fault = evaluate(expr, context, &value);
    *truth = TRUTH_UNKNOWN;
    if (fault || value.kind == VALUE_UNKNOWN)
        return fault;
    *truth = value.number.top ? TRUTH_YES : TRUTH_NO;
    return value.kind == VALUE_TEXT ? N_("`%s` takes a text for a condition") : NULL;
}

static const char *evaluate_not(const Expr *expr, const FormulaContext *context,
                                FormulaValue *value) {
    Truth truth;
    const char *fault = truth_of(expr->operands.items[0].expr, context, &truth);
    *value = truth_value(truth_not(truth));
    return fault;
}

static const char *evaluate_joined(const Expr *expr, const FormulaContext *context,
                                   FormulaValue *value) {
    const Truth settling = expr->kind == EXPR_AND ? TRUTH_NO : TRUTH_YES;
    Truth all = truth_not(settling), one;
    for (size_t i = 0; i < expr->operands.count && all != settling; i++) {
        const char *fault = truth_of(expr->operands.items[i].expr, context, &one);
        /* What is not known yet may turn out to guard against the fault. */
        if (fault && all != TRUTH_UNKNOWN)
            return fault;
        if (fault)
            break;
        all = expr->kind == EXPR_AND ? truth_and(all, one) : truth_or(all, one);
    }
    *value = truth_value(all);
    return NULL;
}

static const char *evaluate_length(const Expr *expr, const FormulaContext *context,
                                   FormulaValue *value) {
    const char *fault = typed_operand(expr, 0, VALUE_TEXT, context, value);
    if (!fault && value->kind == VALUE_TEXT)
        *value = number_value(value->text.len);
    return fault;
}

static const char *evaluate_occurrences(const Expr *expr, const FormulaContext *context,
                                        FormulaValue *value) {
    FormulaValue sought = {0};
    const char *fault = typed_operand(expr, 0, VALUE_TEXT, context, value);
    fault = fault ? fault : typed_operand(expr, 1, VALUE_TEXT, context, &sought);
    if (fault || value->kind == VALUE_UNKNOWN)
        return fault;
    size_t count = 0;
    for (size_t i = 0; i < value->text.len; i++)
        count += str_equal(str_slice(value->text, i, sought.text.len), sought.text);
    *value = sought.kind == VALUE_UNKNOWN ? sought : number_value(count);
    return NULL;
}

static const char *evaluate_series_count(const Expr *expr, const FormulaContext *context,
                                         FormulaValue *value) {
    const char *fault = operand(expr, 0, context, value);
    if (fault || value->kind == VALUE_UNKNOWN)
        return fault;
    Series *series = &context->series[expr->field];
    const Field *field = &context->fields[expr->field];
    /* A condition may ask this for each of many values, so the usual cases need no scan. */
    if (is_integer(field) && value->kind == VALUE_NUMBER && value->number.bottom == 1) {
        const bool has = series_has(series, value->number.top);
        if (!has || field->distinct) {
            *value = number_value(has);
            return NULL;
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < series->entries.count && !fault; i++) {
        const FormulaValue element = entry_value(context, expr->field, &series->entries.items[i]);
        Truth equal;
        fault = relate(&element, value, IS_EQUAL, &equal);
        count += equal == TRUTH_YES;
    }
    *value = number_value(count);
    return fault;
}

static const char *evaluate_summary(const Expr *expr, const FormulaContext *context,
                                    FormulaValue *value) {
    Series *series = &context->series[expr->field];
    Decimal result = {series->sum, context->fields[expr->field].places};
    if (expr->kind == EXPR_SERIES_LENGTH)
        result = (Decimal){series->entries.count, 0};
    else if (expr->kind != EXPR_SERIES_SUM && !series->entries.count)
        return N_("`%s` takes the min or max of an empty series");
    else if (expr->kind == EXPR_SERIES_MIN)
        result.units = series_extent(series).least;
    else if (expr->kind == EXPR_SERIES_MAX)
        result.units = series_extent(series).most;
    *value = (FormulaValue){.number = decimal_value(result)};
    return NULL;
}

static const char *evaluate(const Expr *expr, const FormulaContext *context, FormulaValue *value) {
    static Evaluator *const evaluators[] = {
        [EXPR_ELEMENT] = evaluate_element,
        [EXPR_ANSWER] = evaluate_answer,
        [EXPR_LETTER] = evaluate_letter,
        [EXPR_FOLD] = evaluate_fold,
        [EXPR_ABS] = evaluate_abs,
        [EXPR_COMPARE] = evaluate_compare,
        [EXPR_IN] = evaluate_in,
        [EXPR_NOT] = evaluate_not,
        [EXPR_AND] = evaluate_joined,
        [EXPR_OR] = evaluate_joined,
        [EXPR_LENGTH] = evaluate_length,
        [EXPR_OCCURRENCES] = evaluate_occurrences,
        [EXPR_SERIES_LENGTH] = evaluate_summary,
        [EXPR_SERIES_SUM] = evaluate_summary,
        [EXPR_SERIES_MIN] = evaluate_summary,
        [EXPR_SERIES_MAX] = evaluate_summary,
        [EXPR_SERIES_COUNT] = evaluate_series_count,
    };
    if (expr->kind == EXPR_NUMBER)
        *value = (FormulaValue){.number = expr->number};
    else if (expr->kind == EXPR_TEXT)
        *value = text_value(expr->text);
    else if (expr->kind == EXPR_VALUE)
        *value = entry_value(context, expr->field, latest(context, expr->field));
    else
        return evaluators[expr->kind](expr, context, value);
    return NULL;
}

static bool report(const Formula *formula, const char *fault, Error *error) {
    if (!fault)
        return true;
    AUTO(arena_free) Arena arena = {0};
    const Message text = message_new(&arena, "%.200s", formula->text);
    const Message sentence = message_of_parts(&arena, fault, &text, 1);
    return fail_at(error, formula->place, "%p", &sentence);
}

bool formula_number(const Formula *formula, const FormulaContext *context, Fraction *number,
                    Error *error) {
    FormulaValue value = number_value(0);
    const char *fault = evaluate(formula->root, context, &value);
    *number = value.number;
    return report(formula, fault || value.kind == VALUE_NUMBER ? fault : not_a_number, error);
}

bool formula_truth(const Formula *formula, const FormulaContext *context, Truth *truth,
                   Error *error) {
    return report(formula, truth_of(formula->root, context, truth), error);
}

__attribute__((noinline)) static bool bound_of(const Formula *formula, unsigned places, bool upper,
                                               const FormulaContext *context, Wide *bound,
                                               Error *error) {
    Fraction number;
    if (!formula_number(formula, context, &number, error))
        return false;
    const char *fault =
        places ? number_multiply(number, whole(power_of_ten(places)), &number) : NULL;
    *bound = upper ? number_floor(number) : number_ceiling(number);
    return (!fault && wide_abs(*bound) <= MOST_MAGNITUDE) ||
           report(formula, N_("`%s` has more than 30 digits; declare a string"), error);
}

bool range_span(Range range, unsigned places, const FormulaContext *context, Span *span,
                Error *error) {
    if (!places && plain_integer(range.least->root, context, &span->least) &&
        plain_integer(range.most->root, context, &span->most) && span->least >= -MOST_MAGNITUDE &&
        span->most <= MOST_MAGNITUDE)
        return true;
    return bound_of(range.least, places, false, context, &span->least, error) &&
           bound_of(range.most, places, true, context, &span->most, error);
}
