/* The walk through the functions of a C or C++ source. */
#pragma once

#include "fix/c/schema.h"

/* Fills the schema and its space. `schema->code` is that one file's. */
void find_c_edits(Schema *schema, bool cplusplus);
