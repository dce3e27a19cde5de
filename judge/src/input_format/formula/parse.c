/* Text to a tree, by recursive descent. A function that fails fills the error and gives NULL. */
#include "base/text.h"
#include "input_format/formula/formula.h"
#include "input_format/formula/scanner.h"

enum { MOST_HEIGHT = 200, MOST_SHOWN = 200 };

typedef struct {
    const Scope *scope;
    Scanner scanner;
    Formula *formula;
    unsigned depth;
    Error *error;
} Parser;

typedef Expr *Rule(Parser *parser);

static Rule parse_or, parse_sum, parse_signed;

PRINTF(2, 3) static Expr *refuse(const Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *why = xvasprintf(format, arguments);
    va_end(arguments);
    const Str shown = text_prefix(str_of(parser->formula->text), MOST_SHOWN);
    fail_at(parser->error, parser->formula->place, "in `%.*s`: %s", (int)shown.len, shown.data,
            why);
    return NULL;
}

static Expr *refuse_word(const Parser *parser, const char *expected) {
    const Str found = text_prefix(parser->scanner.written, MOST_SHOWN);
    if (!found.len)
        return refuse(
            parser, "expected %s, found the end%s", expected,
            streq(expected, "`)`") ? "; inside {...} or [...], quote text that has a comma" : "");
    if (parser->scanner.kind == SCAN_BAD && is_digit(found.data[0]))
        return refuse(parser, "`%.*s` is not a number within 127 bits", (int)found.len, found.data);
    return refuse(parser, "expected %s, found `%.*s`%s", expected, (int)found.len, found.data,
                  found.data[0] == '=' ? "; compare with `==`" : "");
}

static Expr *refuse_depth(const Parser *parser) {
    return refuse(parser, "nested more than %d levels deep", MOST_HEIGHT);
}

/* Gives `expr` if `closing` comes next. */
static Expr *closed_by(Parser *parser, const char *closing, Expr *expr) {
    if (!expr || scanner_take(&parser->scanner, closing))
        return expr;
    AUTO_FREE char *quoted = xasprintf("`%s`", closing);
    return refuse_word(parser, quoted);
}

static Expr *nested(Parser *parser, Rule *rule) {
    Expr *expr = ++parser->depth > MOST_HEIGHT ? refuse_depth(parser) : rule(parser);
    parser->depth--;
    return expr;
}

static Expr *node(const Parser *parser, Expr model) {
    Expr *expr = ARENA_NEW(parser->scope->arena, Expr, 1);
    *expr = model;
    return expr;
}

static Expr *add_related(const Parser *parser, Expr *parent, const Expr *child, unsigned accepts) {
    if (!parent || !child)
        return NULL;
    ARENA_PUSH(parser->scope->arena, &parent->operands, (Operand){child, accepts});
    parent->height = MAX(parent->height, child->height + 1);
    return parent->height > MOST_HEIGHT ? refuse_depth(parser) : parent;
}

static Expr *add(const Parser *parser, Expr *parent, const Expr *child) {
    return add_related(parser, parent, child, 0);
}

static Expr *around(const Parser *parser, ExprKind kind, const Expr *child) {
    return add(parser, node(parser, (Expr){.kind = kind}), child);
}

static Expr *fold(const Parser *parser, Arithmetic *arithmetic, const Expr *first) {
    return add(parser, node(parser, (Expr){.kind = EXPR_FOLD, .arithmetic = arithmetic}), first);
}

/* Adds each further `, operand`. */
static Expr *add_rest(Parser *parser, Expr *parent) {
    while (parent && scanner_take(&parser->scanner, ","))
        parent = add(parser, parent, nested(parser, parse_or));
    return parent;
}

/* The latest field with the name that comes next, or -1. */
static int find_field(const Parser *parser) {
    const InputFormat *grammar = parser->scope->grammar;
    int found = -1;
    for (unsigned i = 0; parser->scanner.kind == SCAN_NAME && i < grammar->fields.count; i++) {
        const Field *field = &grammar->fields.items[i];
        const bool counts_array =
            field->kind == FIELD_INDEX && grammar->ops.items[field->op].kind == OP_VALUE;
        if (str_is(parser->scanner.text, field->name) && field->op <= parser->scope->op &&
            (!counts_array || i == parser->scope->index))
            found = (int)i;
    }
    return found;
}

static Expr *refuse_name(const Parser *parser) {
    const Scope *scope = parser->scope;
    const char *names[MOST_FIELDS] = {"answer"};
    size_t count = 1;
    for (size_t i = 0; i < scope->grammar->fields.count; i++)
        if (scope->grammar->fields.items[i].name[0])
            names[count++] = scope->grammar->fields.items[i].name;
    const char *name = str_copy(scope->arena, parser->scanner.text).data;
    const char *nearest = strlen(name) > 1 ? nearest_word(name, names, count) : NULL;
    if (nearest && !streq(nearest, name))
        return refuse(parser, "unknown name `%.80s`; did you mean `%s`?", name, nearest);
    return refuse(parser, "unknown name `%.80s`; expected a value that %s", name,
                  scope->op == ANY_OP ? "`lines` reads" : "is read earlier");
}

static Expr *use_series(Parser *parser, ExprKind kind, unsigned field) {
    parser->formula->series |= field_bit(field);
    return node(parser, (Expr){.kind = kind, .field = field});
}

static Expr *add_position(Parser *parser, Expr *expr) {
    return closed_by(parser, "]", add(parser, expr, nested(parser, parse_or)));
}

/* Whether `name[...]` and `len(name)` are about the field's series, and not about its letters. */
static bool names_series(const Field *field) {
    return field->count ||
           (field->repeat && (field->kind == FIELD_NUMBER || field->kind == FIELD_WORD));
}

static Expr *parse_name(Parser *parser) {
    const int found = find_field(parser);
    if (found < 0)
        return refuse_name(parser);
    const Field *field = &parser->scope->grammar->fields.items[found];
    scanner_next(&parser->scanner);
    if (names_series(field) && scanner_take(&parser->scanner, "["))
        return add_position(parser, use_series(parser, EXPR_ELEMENT, (unsigned)found));
    if (field->count)
        return refuse(parser, "`%s` is an array; use one element, or its min, max, sum or len",
                      field->name);
    parser->formula->values |= field_bit((unsigned)found);
    return node(parser, (Expr){.kind = EXPR_VALUE, .field = (unsigned)found});
}

typedef struct {
    const char *name;
    ExprKind on_series, on_values; /* EXPR_NUMBER: it has no such form */
    Arithmetic *arithmetic;
    size_t arguments; /* on values; a fold takes this many or more */
    const char *usage;
} Function;

static const Function functions[] = {
    {"abs", EXPR_NUMBER, EXPR_ABS, NULL, 1, "one number"},
    {"gcd", EXPR_NUMBER, EXPR_FOLD, number_gcd, 2, "two or more numbers"},
    {"min", EXPR_SERIES_MIN, EXPR_FOLD, number_min, 2, "a series, or two or more numbers"},
    {"max", EXPR_SERIES_MAX, EXPR_FOLD, number_max, 2, "a series, or two or more numbers"},
    {"sum", EXPR_SERIES_SUM, EXPR_NUMBER, NULL, 0, "an array, or a number inside a repeat"},
    {"len", EXPR_SERIES_LENGTH, EXPR_LENGTH, NULL, 1, "a series or a string"},
    {"count", EXPR_SERIES_COUNT, EXPR_OCCURRENCES, NULL, 2, "a series or a string, and a value"},
};

/* The function's form on a series if its first argument is the bare name of one; else NULL. */
static Expr *take_series(Parser *parser, const Function *function) {
    const int found = find_field(parser);
    if (!function->on_series || found < 0)
        return NULL;
    const Field *field = &parser->scope->grammar->fields.items[found];
    const bool counts = function->on_series == EXPR_SERIES_COUNT;
    const bool any_kind = counts || function->on_series == EXPR_SERIES_LENGTH;
    Scanner ahead = parser->scanner;
    scanner_next(&ahead);
    if (!names_series(field) || (!any_kind && field->kind != FIELD_NUMBER) ||
        !scanner_take(&ahead, counts ? "," : ")"))
        return NULL;
    parser->scanner = ahead;
    return use_series(parser, function->on_series, (unsigned)found);
}

static Expr *parse_call(Parser *parser, const Function *function) {
    Expr *call = take_series(parser, function);
    if (call && call->kind == EXPR_SERIES_COUNT)
        return closed_by(parser, ")", add(parser, call, nested(parser, parse_or)));
    if (call)
        return call;
    call = node(parser, (Expr){.kind = function->on_values, .arithmetic = function->arithmetic});
    call = closed_by(parser, ")", add_rest(parser, add(parser, call, nested(parser, parse_or))));
    if (call && call->operands.count != function->arguments &&
        (!function->arithmetic || call->operands.count < function->arguments))
        return refuse(parser, "`%s` takes %s", function->name, function->usage);
    return call;
}

static Expr *parse_answer(Parser *parser) {
    if (!parser->scope->answer)
        return refuse(parser, "only `where` and `owns` may use `answer`");
    parser->formula->uses_answer = true;
    Expr *answer = node(parser, (Expr){.kind = EXPR_ANSWER});
    return scanner_take(&parser->scanner, "[") ? add_position(parser, answer) : answer;
}

static Expr *parse_atom(Parser *parser) {
    Scanner *scanner = &parser->scanner;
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
        Scanner ahead = *scanner;
        if (scanner_take(&ahead, functions[i].name) && scanner_take(&ahead, "(")) {
            *scanner = ahead;
            return parse_call(parser, &functions[i]);
        }
    }
    return scanner->kind == SCAN_NAME ? parse_name(parser) : refuse_word(parser, "a value");
}

static Expr *parse_power(Parser *parser) {
    Expr *base = parse_atom(parser);
    if (base && scanner_take(&parser->scanner, "["))
        base = add_position(parser, around(parser, EXPR_LETTER, base));
    if (!base || !scanner_take(&parser->scanner, "**"))
        return base;
    const Expr *exponent = nested(parser, parse_signed);
    return exponent ? add(parser, fold(parser, number_power, base), exponent) : NULL;
}

static Expr *parse_signed(Parser *parser) {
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
} Operator;

static Expr *parse_level(Parser *parser, const Operator *table, Rule *tighter) {
    Expr *left = tighter(parser);
    for (const Operator *row = table; left && row->sign;) {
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

static Expr *parse_product(Parser *parser) {
    static const Operator table[] = {{"*", number_multiply},
                                     {"/", number_divide},
                                     {"//", number_floor_divide},
                                     {"%", number_modulo},
                                     {0}};
    return parse_level(parser, table, parse_signed);
}

static Expr *parse_sum(Parser *parser) {
    static const Operator table[] = {{"+", number_add}, {"-", number_subtract}, {0}};
    return parse_level(parser, table, parse_product);
}

/* What follows `value in`. */
static Expr *parse_membership(Parser *parser, const Expr *value) {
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
static unsigned take_comparison(Scanner *scanner) {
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

static Expr *parse_comparison(Parser *parser) {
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

static Expr *parse_not(Parser *parser) {
    if (scanner_take(&parser->scanner, "not"))
        return around(parser, EXPR_NOT, nested(parser, parse_not));
    return parse_comparison(parser);
}

static Expr *parse_joined(Parser *parser, const char *word, ExprKind kind, Rule *tighter) {
    Expr *first = tighter(parser);
    if (!first || !scanner_take(&parser->scanner, word))
        return first;
    Expr *all = around(parser, kind, first);
    do
        all = all ? add(parser, all, tighter(parser)) : NULL;
    while (all && scanner_take(&parser->scanner, word));
    return all;
}

static Expr *parse_and(Parser *parser) {
    return parse_joined(parser, "and", EXPR_AND, parse_not);
}

static Expr *parse_or(Parser *parser) {
    return parse_joined(parser, "or", EXPR_OR, parse_and);
}

/* One formula, up to the first word that cannot continue it. A constant is worked out now. */
static const Formula *parse_formula(Parser *parser, const char *text, Place place) {
    Formula *formula = parser->formula = ARENA_NEW(parser->scope->arena, Formula, 1);
    *formula = (Formula){.text = text, .place = place};
    formula->root = parse_or(parser);
    if (!formula->root || !formula_in_scope(parser->scope, formula, parser->error))
        return NULL;
    if (formula_fields(formula) || formula->uses_answer)
        return formula;
    Number number;
    if (!formula_number(formula, &(FormulaContext){0}, &number, parser->error))
        return NULL;
    formula->root = node(parser, (Expr){.number = number});
    return formula;
}

static Parser parser_of(const Scope *scope, const char *text, Error *error) {
    Parser parser = {.scope = scope, .scanner = {.rest = text}, .error = error};
    scanner_next(&parser.scanner);
    return parser;
}

static bool at_end(const Parser *parser, const char *expected) {
    return parser->scanner.kind == SCAN_END || refuse_word(parser, expected);
}

const Formula *formula_parse(const Scope *scope, const char *text, Place place, Error *error) {
    Parser parser = parser_of(scope, text, error);
    const Formula *formula = parse_formula(&parser, text, place);
    return formula && at_end(&parser, "an operator") ? formula : NULL;
}

/* `1-20` would otherwise be read as -19. */
static bool is_dashed_range(const char *text) {
    const char *dash = text + strspn(text, "0123456789. ");
    return dash > text && *dash == '-' && !dash[1 + strspn(dash + 1, "0123456789. ")] &&
           !strstr(text, "..");
}

bool range_parse(const Scope *scope, const Yaml *node, Range *range, Error *error) {
    if (!yaml_expect(node, YAML_SCALAR, "a range such as 1..100", error))
        return false;
    if (is_dashed_range(node->text))
        return fail_at(error, node->place, "write a range with two dots, as in 1..100");
    Parser parser = parser_of(scope, node->text, error);
    range->least = range->most = parse_formula(&parser, node->text, node->place);
    if (range->least && scanner_take(&parser.scanner, ".."))
        range->most = parse_formula(&parser, node->text, node->place);
    return range->most && at_end(&parser, range->least == range->most ? "`..`" : "an operator");
}
