/* The programs of a draft: checkers, solutions and the code around a submission. */
#pragma once

#include "source/c_tokens.h"
#include "formats/import_problem.h"
#include "formats/package.h"
#include "model/result.h"

typedef struct {
    const char *name; /* of its file; the extension gives the language */
    Str text;
    Package beside;        /* where its headers may be */
    const Yaml *constants; /* values for `{{name}}` in those headers, or NULL */
} Code;

/* Takes a source out of a package. An absent one is the user's error. */
bool code_take(Draft *draft, Package package, const char *name, const Yaml *constants, Code *code,
               Error *error);
/* The name in an `#include`; empty for any other token. */
Str code_header_name(Token token);

/* Adds a program as `role` with its own extension, and its headers beside it. Gives its path, or
 * NULL if it cannot be built here; it is then kept under other/. A missing header gets a note. */
const char *draft_add_program(Draft *draft, const char *role, Code code);
/* Without its checker or interactor a problem cannot be judged, so that is the user's error. */
bool draft_set_checker(Draft *draft, Code code, Convention convention, Error *error);
bool draft_set_interactor(Draft *draft, Code code, Convention convention, Error *error);
/* With VERDICT_NONE it is only kept, under other/. */
void draft_add_solution(Draft *draft, Verdict verdict, Code code);

typedef enum { AROUND_BEFORE, AROUND_AFTER, AROUND_STARTER } Around;

void draft_add_around(Draft *draft, Around around, Code code);

/* How tokens are compared where no setting of a problem can say it. */
typedef struct {
    Tolerance tolerance;
    bool ignore_case, exact_blanks;
} Comparison;

/* Appends the source, in C, of a checker in HUSTOJ's convention that compares so. */
void comparison_add_source(Buf *out, Comparison comparison);
/* Makes that the checker. The flags of Kattis's default validator, as its arguments, change it. */
void draft_set_token_checker(Draft *draft, Comparison comparison);
/* Compares tokens, by the problem's settings where they can, else by that checker. Add the tests
 * first: case matters only if an answer has a letter. */
void draft_set_comparison(Draft *draft, Comparison comparison);
