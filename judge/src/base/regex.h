/* Whether an output matches a regular expression, in PCRE2's syntax and in bounded time. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* The user's error, at `place`, unless the pattern is well formed. */
bool regex_check(const char *pattern, Place place, Error *error);
/* Looks for a match anywhere in `text`. A search that takes too long is the judge's error, since
 * it leaves the verdict unknown. */
bool regex_search(const char *pattern, Str text, bool *found, Error *error);
