/* The state of one walk through a C or C++ source, which finds its edits and writes its schema.
 * statements.c walks, and each other file here finds the edits that its header names. */
#pragma once

#include "fix/c/schema.h"
#include "fix/c/scope.h"

/* As source; NULL if the loop's head does not tell. */
typedef struct {
    const char *not_last, *not_first;
} LoopTurns;

typedef struct {
    Schema *schema;
    Arena *arena;
    VariableScope scope;
    bool cplusplus;
    TokenRange function; /* the body that is being walked */
    const Lexeme *name;  /* of that function */
    TokenRange loop;     /* the innermost one around this place; empty if there is none */
    LoopTurns turns[2];  /* of that loop, and of the one around it */
    bool in_switch;
    const Lexeme *unlocked; /* the last `const` that was taken off a table */
    const char *at_start;   /* statements for the start of main */
    unsigned depth;
    unsigned gate; /* the site of the statement or condition at hand */
} Finder;

/* How an expression's value is used. */
typedef struct {
    Binding binds;    /* an operator in it that binds less tightly needs brackets */
    bool changed;     /* it is assigned to, or its address is taken */
    LiteralUse print; /* of a literal here */
    TokenRange other; /* what it is compared with or assigned to; may be empty */
    bool bounded; /* it is the left side of a comparison, whose right side is the one to shift */
} ValueUse;

static inline void add_edit(Finder *finder, Edit edit) {
    enum { MOST_FOUND = 60000 };
    edit.gate = edit.gate ?: finder->gate;
    if (edit.settings[0].site != NO_SITE && finder->schema->space->edits.count < MOST_FOUND)
        ARENA_PUSH(finder->arena, &finder->schema->space->edits, edit);
}

static inline Edit replacing(EditKind kind, Str old, const char *text) {
    return (Edit){.kind = kind, .splices = {{old, text}}};
}

static inline const char *text_of(Finder *finder, TokenRange range) {
    return schema_one_line(finder->schema, range_text(range));
}

/* Whether the name occurs in the range. */
static inline bool mentions(TokenRange range, Str name) {
    for (const Lexeme *at = range.first; at < range.end; at++)
        if (str_equal(at->text, name))
            return true;
    return false;
}

/* The variable plus or minus a number, as source. */
static inline const char *operand_text(Finder *finder, const Variable *variable, int32_t plus) {
    const Str name = variable->name;
    return plus ? arena_printf(finder->arena, "%.*s %c %d", (int)name.len, name.data,
                               plus < 0 ? '-' : '+', abs(plus))
                : str_copy(finder->arena, name).data;
}

/* Whether the statement is a call or a `<<` that prints. */
static inline bool is_output(TokenRange statement) {
    const Lexeme *at = statement.first + (code_matches(statement.first, "std ::") ? 2 : 0);
    return is_among(at, "printf puts putchar cout fputs putc fputc fprintf");
}
