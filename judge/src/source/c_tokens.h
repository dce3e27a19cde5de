/* Splits C or C++ source into tokens, without preprocessing. Any bytes are accepted.
 *
 * This is the one C tokeniser, and the rest of the folder builds on it. lexer.h adds Python and
 * Pascal, for copy detection and highlighting. code.h drops comments and the branches that are not
 * compiled (preprocessor.h), pairs brackets and matches patterns, for notes and hand-ins. */
#pragma once

#include "base/bytes.h"

typedef enum {
    TOKEN_WORD, /* identifier or keyword */
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its quotes; raw strings too */
    TOKEN_CHARACTER,
    TOKEN_HEADER, /* the <name> or "name" of an #include, with its delimiters */
    TOKEN_COMMENT,
    TOKEN_PUNCTUATION, /* the longest operator; `#` too */
    TOKEN_FOREIGN,     /* a run of non-ASCII bytes outside strings and comments */
} TokenKind;

typedef struct {
    TokenKind kind;
    Str text;          /* points into the source */
    unsigned line;     /* where it starts, from 1 */
    bool in_directive; /* on a preprocessor line, from its `#` on */
} Token;

/* Start as `(Tokenizer){.source = text}`. */
typedef struct {
    Str source;
    size_t at;
    unsigned newlines;
    unsigned on_line; /* tokens so far on the logical line, comments aside */
    bool in_directive, wants_header;
} Tokenizer;

/* False at the end of the source. */
bool token_next(Tokenizer *tokenizer, Token *token);
/* For the lexers of other languages: makes the next `length` bytes the token's text and line. */
void tokenizer_take(Tokenizer *tokenizer, size_t length, Token *token);
