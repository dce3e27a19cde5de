/* Text to a tree, by recursive descent. A function that fails fills the error and gives NULL. */
#include "base/text.h"
#include "input_format/formula/formula.h"
#include "input_format/formula/scanner.h"

enum { MOST_HEIGHT = 200, MOST_SHOWN = 200 };

typedef struct {
    const FormulaScope *scope;
    FormulaScanner scanner;
    Formula *formula;
    unsigned depth;
    Error *error;
} FormulaParser;

typedef Expr *ParseRule(FormulaParser *parser);

static ParseRule parse_or, parse_sum, parse_signed;

PRINTF(2, 3) static Expr *refuse_formula(const FormulaParser *parser, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    const Message why = message_of_list(parser->scope->arena, id, arguments);
    va_end(arguments);
    const Str shown = text_prefix(str_of(parser->formula->text), MOST_SHOWN);
    fail_at(parser->error, parser->formula->place, "in `%.*s`: %p", (int)shown.len, shown.data,
            &why);
    return NULL;
}

static Expr *refuse_word(const FormulaParser *parser, Message expected) {
    const Str found = text_prefix(parser->scanner.written, MOST_SHOWN);
    if (!found.len)
        return refuse_formula(parser, "expected %p, found the end", &expected);
    if (parser->scanner.kind == SCAN_BAD && is_digit(found.data[0]))
        return refuse_formula(parser, "`%.*s` is not a number within 127 bits", (int)found.len,
                              found.data);
    return refuse_formula(parser,
                          found.data[0] == '=' ? N_("expected %p, found `%.*s`; compare with `==`")
                                               : N_("expected %p, found `%.*s`"),
                          &expected, (int)found.len, found.data);
}

static Expr *refuse_depth(const FormulaParser *parser) {
    return refuse_formula(parser, "nested more than %d levels deep", MOST_HEIGHT);
}

/* Gives `expr` if `closing` comes next. */
static Expr *closed_by(FormulaParser *parser, const char *closing, Expr *expr) {
    if (!expr || scanner_take(&parser->scanner, closing))
        return expr;
    if (streq(closing, ")") && !parser->scanner.written.len)
        return refuse_formula(
            parser,
            "expected `)`, found the end; inside {...} or [...], quote text that has a comma");
    return refuse_word(parser, message_new(parser->scope->arena, "`%s`", closing));
}

static Expr *nested(FormulaParser *parser, ParseRule *rule) {
    Expr *expr = ++parser->depth > MOST_HEIGHT ? refuse_depth(parser) : rule(parser);
    parser->depth--;
    return expr;
}

static Expr *node(const FormulaParser *parser, Expr model) {
    Expr *expr = ARENA_NEW(parser->scope->arena, Expr, 1);
    *expr = model;
    return expr;
}

static Expr *add_related(const FormulaParser *parser, Expr *parent, const Expr *child,
                         unsigned accepts) {
    if (!parent || !child)
        return NULL;
    ARENA_PUSH(parser->scope->arena, &parent->operands, (FormulaOperand){child, accepts});
    parent->height = MAX(parent->height, child->height + 1);
    return parent->height > MOST_HEIGHT ? refuse_depth(parser) : parent;
}

static Expr *add(const FormulaParser *parser, Expr *parent, const Expr *child) {
    return add_related(parser, parent, child, 0);
}

static Expr *around(const FormulaParser *parser, ExprKind kind, const Expr *child) {
    return add(parser, node(parser, (Expr){.kind = kind}), child);
}

static Expr *fold(const FormulaParser *parser, Arithmetic *arithmetic, const Expr *first) {
    return add(parser, node(parser, (Expr){.kind = EXPR_FOLD, .arithmetic = arithmetic}), first);
}

/* Adds each further `, operand`. */
static Expr *add_rest(FormulaParser *parser, Expr *parent) {
    while (parent && scanner_take(&parser->scanner, ","))
        parent = add(parser, parent, nested(parser, parse_or));
    return parent;
}

/* The latest field with the name that comes next, or -1. */
static int find_field(const FormulaParser *parser) {
    const InputFormat *format = parser->scope->format;
    int found = -1;
    for (unsigned i = 0; parser->scanner.kind == SCAN_NAME && i < format->fields.count; i++) {
        const Field *field = &format->fields.items[i];
        const bool counts_array =
            field->kind == FIELD_INDEX && format->ops.items[field->op].kind == OP_VALUE;
        if (str_is(parser->scanner.text, field->name) && field->op <= parser->scope->op &&
            (!counts_array || i == parser->scope->index))
            found = (int)i;
    }
    return found;
}

static Expr *refuse_name(const FormulaParser *parser) {
    const FormulaScope *scope = parser->scope;
    const char *names[MOST_FIELDS] = {"answer"};
    size_t count = 1;
    for (size_t i = 0; i < scope->format->fields.count; i++)
        if (scope->format->fields.items[i].name[0])
            names[count++] = scope->format->fields.items[i].name;
    const char *name = str_copy(scope->arena, parser->scanner.text).data;
    const char *nearest = strlen(name) > 1 ? nearest_word(name, names, count) : NULL;
    if (nearest && !streq(nearest, name))
        return refuse_formula(parser, "unknown name `%.80s`; did you mean `%s`?", name, nearest);
    return refuse_formula(parser,
                          scope->op == ANY_OP
                              ? N_("unknown name `%.80s`; expected a value that `lines` reads")
                              : N_("unknown name `%.80s`; expected a value that is read earlier"),
                          name);
}

static Expr *use_series(FormulaParser *parser, ExprKind kind, unsigned field) {
    parser->formula->series |= field_bit(field);
    return node(parser, (Expr){.kind = kind, .field = field});
}

static Expr *add_position(FormulaParser *parser, Expr *expr) {
    return closed_by(parser, "]", add(parser, expr, nested(parser, parse_or)));
}

/* Whether `name[...]` and `len(name)` are about the field's series, and not about its letters. */
static bool names_series(const Field *field) {
    return field->count ||
           (field->repeat && (field->kind == FIELD_NUMBER || field->kind == FIELD_WORD));
}

static Expr *parse_name(FormulaParser *parser) {
    const int found = find_field(parser);
    if (found < 0)
        return refuse_name(parser);
    const Field *field = &parser->scope->format->fields.items[found];
    scanner_next(&parser->scanner);
    if (names_series(field) && scanner_take(&parser->scanner, "["))
        return add_position(parser, use_series(parser, EXPR_ELEMENT, (unsigned)found));
    if (field->count)
        return refuse_formula(
            parser, "`%s` is an array; use one element, or its min, max, sum or len", field->name);
    parser->formula->values |= field_bit((unsigned)found);
    return node(parser, (Expr){.kind = EXPR_VALUE, .field = (unsigned)found});
}

typedef struct {
    const char *name;
    ExprKind on_series, on_values; /* EXPR_NUMBER: it has no such form */
    Arithmetic *arithmetic;
    size_t arguments; /* on values; a fold takes this many or more */
    const char *usage;
} FormulaFunction;

static const FormulaFunction functions[] = {
    {"abs", EXPR_NUMBER, EXPR_ABS, NULL, 1, N_("`abs` takes one number")},
    {"gcd", EXPR_NUMBER, EXPR_FOLD, number_gcd, 2, N_("`gcd` takes two or more numbers")},
    {"min", EXPR_SERIES_MIN, EXPR_FOLD, number_min, 2,
     N_("`min` takes a series, or two or more numbers")},
    {"max", EXPR_SERIES_MAX, EXPR_FOLD, number_max, 2,
     N_("`max` takes a series, or two or more numbers")},
    {"sum", EXPR_SERIES_SUM, EXPR_NUMBER, NULL, 0,
     N_("`sum` takes an array, or a number inside a repeat")},
    {"len", EXPR_SERIES_LENGTH, EXPR_LENGTH, NULL, 1, N_("`len` takes a series or a string")},
    {"count", EXPR_SERIES_COUNT, EXPR_OCCURRENCES, NULL, 2,
     N_("`count` takes a series or a string, and a value")},
};

/* The function's form on a series if its first argument is the bare name of one; else NULL. */
static Expr *take_series(FormulaParser *parser, const FormulaFunction *function) {
    const int found = find_field(parser);
    if (!function->on_series || found < 0)
        return NULL;
    const Field *field = &parser->scope->format->fields.items[found];
    const bool counts = function->on_series == EXPR_SERIES_COUNT;
    const bool any_kind = counts || function->on_series == EXPR_SERIES_LENGTH;
    FormulaScanner ahead = parser->scanner;
    scanner_next(&ahead);
    if (!names_series(field) || (!any_kind && field->kind != FIELD_NUMBER) ||
        !scanner_take(&ahead, counts ? "," : ")"))
        return NULL;
    parser->scanner = ahead;
    return use_series(parser, function->on_series, (unsigned)found);
}

static Expr *parse_call(FormulaParser *parser, const FormulaFunction *function) {
    Expr *call = take_series(parser, function);
    if (call && call->kind == EXPR_SERIES_COUNT)
        return closed_by(parser, ")", add(parser, call, nested(parser, parse_or)));
    if (call)
        return call;
    call = node(parser, (Expr){.kind = function->on_values, .arithmetic = function->arithmetic});
    call = closed_by(parser, ")", add_rest(parser, add(parser, call, nested(parser, parse_or))));
    if (call && call->operands.count != function->arguments &&
        (!function->arithmetic || call->operands.count < function->arguments))
        return refuse_formula(parser, "%p", &(Message){function->usage});
    return call;
}

static Expr *parse_answer(FormulaParser *parser) {
    if (!parser->scope->answer)
        return refuse_formula(parser, "only `where` and `owns` may use `answer`");
    parser->formula->uses_answer = true;
    Expr *answer = node(parser, (Expr){.kind = EXPR_ANSWER});
    return scanner_take(&parser->scanner, "[") ? add_position(parser, answer) : answer;
}

static Expr *parse_atom(FormulaParser *parser) {
    FormulaScanner *scanner = &parser->scanner;
    if (scanner->kind == SCAN_NUMBER || scanner->kind == SCAN_TEXT) {
        const ExprKind kind = scanner->kind == SCAN_NUMBER ? EXPR_NUMBER : EXPR_TEXT;
        Expr *literal =
            node(parser, (Expr){.kind = kind, .number = scanner->number, .text = scanner->text});
        parser->formula->places = MAX(parser->formula->places, scanner->places);
        scanner_next(scanner);
        return literal;
    }
    if (scanner_take(scanner, "("))
        return closed_by(parser, ")", nested(parser, parse_or));
    if (scanner_take(scanner, "answer"))
        return parse_answer(parser);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        FormulaScanner ahead = *scanner;
        if (scanner_take(&ahead, functions[i].name) && scanner_take(&ahead, "(")) {
            *scanner = ahead;
            return parse_call(parser, &functions[i]);
        }
    }
    return scanner->kind == SCAN_NAME ? parse_name(parser) : refuse_word(parser, MSG("a value"));
}

static Expr *parse_power(FormulaParser *parser) {
    Expr *base = parse_atom(parser);
    if (base && scanner_take(&parser->scanner, "["))
        base = add_position(parser, around(parser, EXPR_LETTER, base));
    if (!base || !scanner_take(&parser->scanner, "**"))
        return base;
    const Expr *exponent = nested(parser, parse_signed);
    return exponent ? add(parser, fold(parser, number_power, base), exponent) : NULL;
}

static Expr *parse_signed(FormulaParser *parser) {
    if (scanner_take(&parser->scanner, "+"))
        return nested(parser, parse_signed);
    if (!scanner_take(&parser->scanner, "-"))
        return parse_power(parser);
    Expr *negation = fold(parser, number_multiply, node(parser, (Expr){.number = whole(-1)}));
    return add(parser, negation, nested(parser, parse_signed));
}

typedef struct {
    const char *sign; /* NULL ends a table */
    Arithmetic *arithmetic;
} BinaryOperator;

static Expr *parse_level(FormulaParser *parser, const BinaryOperator *table, ParseRule *tighter) {
    Expr *left = tighter(parser);
    for (const BinaryOperator *row = table; left && row->sign;) {
        if (!scanner_take(&parser->scanner, row->sign)) {
            row++;
            continue;
        }
        left = fold(parser, row->arithmetic, left);
        left = left ? add(parser, left, tighter(parser)) : NULL;
        row = table;
    }
    return left;
}

static Expr *parse_product(FormulaParser *parser) {
    static const BinaryOperator table[] = {{"*", number_multiply},
                                           {"/", number_divide},
                                           {"//", number_floor_divide},
                                           {"%", number_modulo},
                                           {0}};
    return parse_level(parser, table, parse_signed);
}

static Expr *parse_sum(FormulaParser *parser) {
    static const BinaryOperator table[] = {{"+", number_add}, {"-", number_subtract}, {0}};
    return parse_level(parser, table, parse_product);
}

/* What follows `value in`. */
static Expr *parse_membership(FormulaParser *parser, const Expr *value) {
    if (scanner_take(&parser->scanner, "[")) {
        const Expr *first = nested(parser, parse_or);
        Expr *list = first ? add(parser, around(parser, EXPR_IN, value), first) : NULL;
        return closed_by(parser, "]", add_rest(parser, list));
    }
    Expr *chain = around(parser, EXPR_COMPARE, closed_by(parser, "..", parse_sum(parser)));
    chain = add_related(parser, chain, value, IS_LESS | IS_EQUAL);
    return chain ? add_related(parser, chain, parse_sum(parser), IS_LESS | IS_EQUAL) : NULL;
}

/* The outcomes that the comparison sign that comes next accepts, or 0. */
static unsigned take_comparison(FormulaScanner *scanner) {
    static const struct {
        const char *sign;
        unsigned accepts;
    } table[] = {{"==", IS_EQUAL},
                 {"!=", IS_LESS | IS_GREATER | IS_UNLIKE},
                 {"<=", IS_LESS | IS_EQUAL},
                 {">=", IS_GREATER | IS_EQUAL},
                 {"<", IS_LESS},
                 {">", IS_GREATER}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (scanner_take(scanner, table[i].sign))
            return table[i].accepts;
    return 0;
}

static Expr *parse_comparison(FormulaParser *parser) {
    Expr *left = parse_sum(parser);
    if (!left)
        return NULL;
    if (scanner_take(&parser->scanner, "in"))
        return parse_membership(parser, left);
    if (scanner_take(&parser->scanner, "not"))
        return closed_by(parser, "in", left)
                   ? around(parser, EXPR_NOT, parse_membership(parser, left))
                   : NULL;
    unsigned accepts = take_comparison(&parser->scanner);
    Expr *chain = accepts ? around(parser, EXPR_COMPARE, left) : left;
    for (; chain && accepts; accepts = take_comparison(&parser->scanner))
        chain = add_related(parser, chain, parse_sum(parser), accepts);
    return chain;
}

static Expr *parse_not(FormulaParser *parser) {
    if (scanner_take(&parser->scanner, "not"))
        return around(parser, EXPR_NOT, nested(parser, parse_not));
    return parse_comparison(parser);
}

static Expr *parse_joined(FormulaParser *parser, const char *word, ExprKind kind,
                          ParseRule *tighter) {
    Expr *first = tighter(parser);
    if (!first || !scanner_take(&parser->scanner, word))
        return first;
    Expr *all = around(parser, kind, first);
    do
        all = all ? add(parser, all, tighter(parser)) : NULL;
    while (all && scanner_take(&parser->scanner, word));
    return all;
}

static Expr *parse_and(FormulaParser *parser) {
    return parse_joined(parser, "and", EXPR_AND, parse_not);
}

static Expr *parse_or(FormulaParser *parser) {
    return parse_joined(parser, "or", EXPR_OR, parse_and);
}

/* One formula, up to the first word that cannot continue it. A constant is worked out now. */
static const Formula *parse_formula(FormulaParser *parser, const char *text, Place place) {
    Formula *formula = parser->formula = ARENA_NEW(parser->scope->arena, Formula, 1);
    *formula = (Formula){.text = text, .place = place};
    formula->root = parse_or(parser);
    if (!formula->root || !formula_in_scope(parser->scope, formula, parser->error))
        return NULL;
    if (formula_fields(formula) || formula->uses_answer)
        return formula;
    Fraction number;
    if (!formula_number(formula, &(FormulaContext){0}, &number, parser->error))
        return NULL;
    formula->root = node(parser, (Expr){.number = number});
    return formula;
}

static FormulaParser parser_of(const FormulaScope *scope, const char *text, Error *error) {
    FormulaParser parser = {.scope = scope, .scanner = {.rest = text}, .error = error};
    scanner_next(&parser.scanner);
    return parser;
}

static bool at_end(const FormulaParser *parser, Message expected) {
    return parser->scanner.kind == SCAN_END || refuse_word(parser, expected);
}

const Formula *formula_parse(const FormulaScope *scope, const char *text, Place place,
                             Error *error) {
    FormulaParser parser = parser_of(scope, text, error);
    const Formula *formula = parse_formula(&parser, text, place);
    return formula && at_end(&parser, MSG("an operator")) ? formula : NULL;
}

/* `1-20` would otherwise be read as -19. */
static bool is_dashed_range(const char *text) {
    const char *dash = text + strspn(text, "0123456789. ");
    return dash > text && *dash == '-' && !dash[1 + strspn(dash + 1, "0123456789. ")] &&
           !strstr(text, "..");
}

bool range_parse(const FormulaScope *scope, const Yaml *node, Range *range, Error *error) {
    if (!yaml_expect(node, YAML_SCALAR, "a range such as 1..100", error))
        return false;
    if (is_dashed_range(node->text))
        return fail_at(error, node->place, "write a range with two dots, as in 1..100");
    FormulaParser parser = parser_of(scope, node->text, error);
    range->least = range->most = parse_formula(&parser, node->text, node->place);
    if (range->least && scanner_take(&parser.scanner, ".."))
        range->most = parse_formula(&parser, node->text, node->place);
    return range->most &&
           at_end(&parser, range->least == range->most ? MSG("`..`") : MSG("an operator"));
}
