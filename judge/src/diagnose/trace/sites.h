/* The places in a C or C++ source that a trace watches, found from its tokens. */
#pragma once

#include "source/code.h"

typedef enum {
    SITE_LOOP,     /* at: its keyword; last: its last token; open: the bracket of its condition */
    SITE_FUNCTION, /* at: its name; last: its closing brace; open: the bracket of its parameters */
    SITE_PRINT,    /* at: the function's name; last: the closing bracket */
    SITE_COUT,     /* at: the statement's first token; last: the one before its semicolon */
    SITE_GETCHAR,  /* as SITE_PRINT */
    SITE_SCANF,    /* as SITE_PRINT */
    SITE_UNSYNC,   /* a call of sync_with_stdio, as SITE_PRINT */
    SITE_VARIABLE, /* a local without an initialiser. at: its name; last: its declarator's end */
} SiteKind;

typedef struct {
    SiteKind kind;
    const Lexeme *at, *last, *open;
    bool is_text; /* a variable that is an array of char */
} Site;

/* A site's number is its index. Number 0 stands for none. */
typedef VEC(Site) Sites;

enum { MOST_ARGUMENTS = 6 };

/* Those of the main source, in its order. */
Sites sites_find(Arena *arena, const Code *code, bool cplusplus);

typedef struct {
    const Lexeme *names[MOST_ARGUMENTS];
    size_t count;
    bool complete; /* any others are pointers or references that each call passes on unchanged */
} IntegerParameters;

IntegerParameters integer_parameters(const Site *function);
/* False for a loop over a range, and for one that a macro makes. */
bool has_condition(const Site *loop);
/* How many values a call of scanf is to read; 0 if its format is not a plain string. */
unsigned scanf_conversions(const Site *call);
/* The first `mark` directly inside the bracket `open`, from `from` on; else its closer. */
const Lexeme *separator_in(const Lexeme *open, const Lexeme *from, const char *mark);
/* The token after `at`, or after its closer if it is an opening bracket. */
static inline const Lexeme *token_after(const Lexeme *at) {
    return (at->closer ?: at) + 1;
}
