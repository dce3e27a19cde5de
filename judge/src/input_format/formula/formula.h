/* Expressions: parsed against a declaration's names, and evaluated part-way through an input. */
#pragma once

#include "input_format/declaration.h"
#include "input_format/series.h"

typedef enum {
    EXPR_NUMBER,
    EXPR_TEXT,
    EXPR_VALUE,   /* the latest of `field` */
    EXPR_ELEMENT, /* of the series of `field`, by its operand */
    EXPR_ANSWER,  /* all of it, or the word that its operand picks */
    EXPR_LETTER,  /* of a string, by position */
    EXPR_FOLD,    /* `arithmetic` over its operands, from the left */
    EXPR_ABS,
    EXPR_COMPARE, /* a chain: each operand's `accepts` relates it to the one before */
    EXPR_IN,      /* the first operand equals one of the others */
    EXPR_NOT,
    EXPR_AND,
    EXPR_OR,
    EXPR_LENGTH,      /* of a string */
    EXPR_OCCURRENCES, /* of a character in a string */
    EXPR_SERIES_LENGTH,
    EXPR_SERIES_SUM,
    EXPR_SERIES_MIN,
    EXPR_SERIES_MAX,
    EXPR_SERIES_COUNT, /* of the values that equal its operand */
} ExprKind;

/* The outcomes of comparing two values, as bits. A number and a text are only ever unlike. */
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4, IS_UNLIKE = 8 };

typedef struct {
    const struct Expr *expr;
    unsigned accepts;
} FormulaOperand;

typedef struct Expr {
    ExprKind kind;
    unsigned height;
    Fraction number;
    Str text;
    unsigned field;
    Arithmetic *arithmetic;
    VEC(FormulaOperand) operands;
} Expr;

/* What an expression may read. */
typedef struct {
    Arena *arena;
    const InputFormat *format;
    unsigned op;    /* a bound or a count reads only what is known before this op */
    unsigned index; /* and this array index, unless 0 */
    bool answer;
} FormulaScope;

/* For `op`: a condition, which waits until all that it reads is known. */
#define ANY_OP UINT32_MAX

const Formula *formula_parse(const FormulaScope *scope, const char *text, Place place,
                             Error *error);
/* `least..most`, or one value. */
bool range_parse(const FormulaScope *scope, const Yaml *node, Range *range, Error *error);
/* Fails if a bound or a count reads what is not known at its place. */
bool formula_in_scope(const FormulaScope *scope, const Formula *formula, Error *error);
/* The first op after which a condition can be tested. */
bool formula_anchor(const InputFormat *format, const Formula *formula, unsigned *op, Error *error);

/* An input as far as it is known. A formula that reads nothing needs only a zeroed one. */
typedef struct {
    const Field *fields;
    Series *series;          /* of each field */
    const char *const *text; /* what the entries point into; it may move */
    const Str *answer;       /* NULL: not known */
} FormulaContext;

bool formula_number(const Formula *formula, const FormulaContext *context, Fraction *number,
                    Error *error);
bool formula_truth(const Formula *formula, const FormulaContext *context, Truth *truth,
                   Error *error);
/* The values with `places` decimals that lie in `range`, counted in their last place. */
bool range_span(Range range, unsigned places, const FormulaContext *context, Span *span,
                Error *error);
