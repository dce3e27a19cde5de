/* Splits source into tokens, in the syntaxes that copy detection knows. */
#pragma once

#include "source/c_tokens.h"

typedef enum { SYNTAX_C, SYNTAX_PYTHON, SYNTAX_PASCAL, SYNTAX_JAVA, SYNTAX_COUNT } Syntax;

/* By a language's name. Any other language, and NULL, is read as C. */
Syntax syntax_of(const char *language);
/* Appends `source` with each line end as \n. To a compiler, a lone \r ends a line too. */
void add_plain_lines(Buf *out, Str source);
/* As token_next. Outside C, each byte of an operator is a token. */
bool lexer_next(Tokenizer *tokenizer, Syntax syntax, Token *token);
