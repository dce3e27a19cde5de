/* A submission's tokens as the compiler meets them: without comments, and without the branches
 * that the preprocessor drops on a judge (`#ifdef _WIN32`, `#ifndef ONLINE_JUDGE`, `#if 0`). */
#pragma once

#include "source/c_tokens.h"
#include "source/source_record.h"

typedef struct Lexeme {
    TokenKind kind;
    Str text; /* empty in the two that stand before the first and after the last */
    const SourceRecord *file;
    unsigned line;
    bool in_directive;
    bool certain; /* false under an #if whose value we cannot tell */
    /* Outside directives: the bracket that is open around it, and an opening bracket's closer. */
    const struct Lexeme *inside, *closer;
} Lexeme;

typedef struct {
    const SourceRecord *files; /* with their text; the main source first */
    size_t file_count;
    const Lexeme *first; /* of all files, one after another */
} Code;

/* How many matches of one pattern a check should examine, if each costs a scan of the code. */
enum { MOST_MATCHES = 200 };

/* `flags` are the compiler's, which may define macros. `files` must outlive the code. */
Code code_scan(Arena *arena, const SourceRecord *files, size_t count, bool cplusplus,
               const char *flags);

/* A pattern gives consecutive tokens, with a space between them and a backquote between choices:
 * "while ( 1`true )". `@` is any word. */
bool code_matches(const Lexeme *at, const char *pattern);
/* The first certain match from `from` on, or NULL. */
const Lexeme *code_find(const Lexeme *from, const char *pattern);
/* The first certain call from `from` on of a function in the pattern `names`, or NULL. Members,
 * directives and functions that the student defines do not count. */
const Lexeme *code_find_call(const Code *code, const Lexeme *from, const char *names);
/* Whether any token from `from` up to `end` (NULL: the last) matches, certain or not. */
bool code_has(const Lexeme *from, const Lexeme *end, const char *pattern);
/* Whether the student defines a macro, type, function or constant of that name. */
bool code_defines(const Code *code, Str name);
/* If `open` is the bracket of a subscript that stands on one line, its first token: the `p` of
 * `p->f[i][j]`. Else NULL. */
const Lexeme *subscript_start(const Lexeme *open);
/* The source from one token of a file to a later one, both included. */
Str code_between(const Lexeme *first, const Lexeme *last);
/* Without its line end; empty if there is no such line. */
Str source_line(const SourceRecord *file, unsigned line);
