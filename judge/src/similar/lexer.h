/* Splits source into tokens, in the three syntaxes that copy detection knows. */
#pragma once

#include "base/ctoken.h"

typedef enum { SYNTAX_C, SYNTAX_PYTHON, SYNTAX_PASCAL, SYNTAX_COUNT } Syntax;

/* By a language's name. Any other language, and NULL, is read as C. */
Syntax syntax_of(const char *language);
/* As token_next. Outside C, each byte of an operator is a token. */
bool lexer_next(Tokenizer *tokenizer, Syntax syntax, Token *token);
