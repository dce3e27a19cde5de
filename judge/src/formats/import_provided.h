/* A package's files that are built with each submission, as `provide`. */
#pragma once

#include "formats/import_code.h"

/* Whether it is the name of a source or a header, without a folder. */
bool import_can_provide(const ImportProblem *incoming, const char *name);
/* Adds a source or a header. Two of one name must be the same, as one problem has one of each. */
bool import_provide(ImportProblem *incoming, ImportCode code, Error *error);
/* Adds every file of `folder`. One that is not code, or lies in a subfolder, is the user's error.
 */
bool import_provide_all(ImportProblem *incoming, Package folder, Error *error);
