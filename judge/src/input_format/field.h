/* Adds fields to a declaration, and reads their entries of `values`. */
#pragma once

#include "input_format/declaration.h"

/* Adds a field that the next op reads. NULL past the limit. The pointer lasts. */
Field *field_add(Arena *arena, InputFormat *format, const char *name, Place place, Error *error);
/* The same for an index, whose name may be empty, or that of an earlier index. */
Field *index_add(Arena *arena, InputFormat *format, const char *name, Place place, Error *error);
/* Reads the field's entry of `values`. */
bool field_declare(Arena *arena, InputFormat *format, Field *field, const Yaml *node, Error *error);
/* Reads a group's entry of `values` on top of that; it allows nothing that was not allowed. */
bool field_narrow(Arena *arena, InputFormat *format, Field *field, const Yaml *node, Error *error);
