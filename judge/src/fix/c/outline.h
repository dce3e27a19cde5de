/* Where statements, declarations and operands begin and end, told from tokens and brackets alone.
 * A wrong guess is harmless: the compiler refuses it, or the real build does not confirm it. */
#pragma once

#include "fix/edit.h"
#include "source/code.h"

/* Tokens from `first` up to, but not including, `end`. */
typedef struct {
    const Lexeme *first, *end;
} TokenRange;

static inline TokenRange one_token(const Lexeme *at) {
    return (TokenRange){at, at + 1};
}

/* What lies between a bracket and its closer. */
static inline TokenRange inside_of(const Lexeme *open) {
    return (TokenRange){open + 1, open->closer};
}

static inline size_t range_length(TokenRange range) {
    return range.end > range.first ? (size_t)(range.end - range.first) : 0;
}

static inline Str range_text(TokenRange range) {
    return code_between(range.first, range.end - 1);
}

/* Whether the token is one of `words`, which spaces separate. */
static inline bool is_among(const Lexeme *at, const char *words) {
    return at->text.len && str_among(at->text, words);
}

/* The next token, after the closer if this one opens a bracket. */
static inline const Lexeme *skip_token(const Lexeme *at) {
    return (at->closer ?: at) + 1;
}

/* The first of `words` outside brackets; else the range's end. */
const Lexeme *range_find(TokenRange range, const char *words);
/* Whether one of `words` is anywhere in it. */
bool range_has(TokenRange range, const char *words);
/* Takes the part before the next comma off `rest`. False once that is empty. */
bool range_next(TokenRange *rest, TokenRange *part);
/* The token after the statement that `rest` starts with. */
const Lexeme *statement_end(TokenRange rest);
/* Whether an `if`, a loop or a `switch` starts here. A macro such as rep(i, n) may stand for one.
 */
bool starts_headed(const Lexeme *at);
/* The token after the `:` if `rest` starts with a label; else NULL. */
const Lexeme *label_end(TokenRange rest);
/* The token after the type if `rest` starts with a declaration; else NULL. */
const Lexeme *type_end(TokenRange rest);
/* The `(` of the parameters if `brace` opens the body of a function; else NULL. */
const Lexeme *function_parameters(const Lexeme *brace);

typedef enum {
    BINDS_COMMA = 1,
    BINDS_ASSIGNMENT,
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_EQUALITY,
    BINDS_ORDER,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_OPERAND,
} Binding;

/* How tightly a binary operator binds; BINDS_OPERAND for any other text. */
Binding binding_of(Str text);
/* The mark of a relation of HOLDS_LESS and its kin, and the relation of a mark; else 0. */
const char *relation_mark(uint8_t relation);
uint8_t relation_of(Str mark);
/* The operator that is applied last, or NULL if the range is one operand. */
const Lexeme *last_operator(TokenRange range);
