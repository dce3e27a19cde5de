/* The programs of a problem: checkers, solutions and the code around a submission. */
#pragma once

#include "formats/import_problem.h"
#include "formats/package.h"
#include "model/result.h"
#include "source/c_tokens.h"

typedef struct {
    const char *name; /* of its file; the extension gives the language */
    Str text;
    Package beside;        /* where its headers may be */
    const Yaml *constants; /* values for `{{name}}` in those headers, or NULL */
} ImportCode;

/* Takes a source out of a package. An absent one is the user's error. */
bool code_take(ImportProblem *incoming, Package package, const char *name, const Yaml *constants,
               ImportCode *code, Error *error);
/* The name in an `#include`; empty for any other token. */
Str code_header_name(Token token);

/* Adds a program as `role` with its own extension, and its headers beside it. Gives its path, or
 * NULL if it cannot be built here; it is then kept under other/. A missing header gets a note. */
const char *import_add_program(ImportProblem *incoming, const char *role, ImportCode code);
/* Without its checker or interactor a problem cannot be judged, so that is the user's error. */
bool import_set_checker(ImportProblem *incoming, ImportCode code, Convention convention,
                        Error *error);
bool import_set_interactor(ImportProblem *incoming, ImportCode code, Convention convention,
                           Error *error);
/* `name` is a folder that `check` knows, such as "ac"; with NULL it is only kept, under other/.
 * Gives its path, or NULL if this judge lacks its language. */
const char *import_add_solution_under(ImportProblem *incoming, const char *name, ImportCode code);
void import_add_solution(ImportProblem *incoming, Verdict verdict, ImportCode code);

typedef enum { AROUND_BEFORE, AROUND_AFTER, AROUND_STARTER } CodeAround;

void import_add_around(ImportProblem *incoming, CodeAround around, ImportCode code);

/* Whether it is the name of a source or a header, without a folder. */
bool import_can_provide(const ImportProblem *incoming, const char *name);
/* Adds such a file under `provide`. Two of one name must be the same. */
bool import_provide(ImportProblem *incoming, ImportCode code, Error *error);
