/* The variables and constants that a place in a C or C++ source can use. */
#pragma once

#include "fix/c/outline.h"

typedef struct {
    Str name;
    const char *type; /* as declared, with a `*` for each star or pair of square brackets */
    Scalar scalar;    /* SCALAR_NONE unless it is a plain number */
    bool array, constant;
} Variable;

/* A macro or an enumerator that stands for a whole number. */
typedef struct {
    Str name;
    int32_t value;
} NamedNumber;

typedef struct {
    Arena *arena;
    const Code *code;
    VEC(Variable) variables; /* the innermost last; a variable's place here is its slot */
    VEC(NamedNumber) numbers;
    Words macros; /* all the others that the source defines */
} VariableScope;

enum { MOST_SLOTS = 64 };

/* One name in a declaration. */
typedef struct {
    const Lexeme *name; /* NULL if it declares no variable */
    TokenRange value;   /* after its `=`; may be empty */
    const Lexeme *end;
} Declarator;

VariableScope scope_open(Arena *arena, const Code *code);
Declarator declarator_of(TokenRange part);
void scope_declare(VariableScope *scope, TokenRange type, TokenRange part);
/* The innermost variable of that name, or NULL. */
const Variable *scope_find(const VariableScope *scope, Str name);
/* Whether it is a plain number that has a slot, and that no inner variable hides. */
bool scope_offers(const VariableScope *scope, const Variable *variable);
/* True for an `int` literal, a character or a named number. */
bool scope_number(const VariableScope *scope, const Lexeme *at, int32_t *value);

static inline bool is_whole(Scalar scalar) {
    return scalar >= SCALAR_CHAR && scalar <= SCALAR_LONG;
}

static inline SlotValue operand_of(const VariableScope *scope, const Variable *variable,
                                   int32_t plus) {
    return (SlotValue){(int16_t)(variable - scope->variables.items), (int16_t)variable->scalar,
                       plus};
}

static inline SlotValue operand_number(int32_t number) {
    return (SlotValue){NO_SLOT, SCALAR_NONE, number};
}
