/* A student's source with a tracer in it. Each line keeps its number. */
#pragma once

#include "diagnose/trace/sites.h"

/* For C and C++: embedded/tracer.c, and then `file` with calls of it at the sites. */
Str instrument_c(Arena *arena, const SourceRecord *file, Sites sites);
/* For Python: embedded/tracer.py, which is given the source as a string. */
Str instrument_python(Arena *arena, const SourceRecord *file);
