/* Takes parts out of the messages of compilers and sanitizers. */
#pragma once

#include "base/bytes.h"

/* What follows the first `mark`; empty if there is none. */
Str text_after(Str text, const char *mark);
/* What comes before the first `mark`; everything if there is none. */
Str text_before(Str text, const char *mark);
/* What stands between the first `open` and the next `close`. */
Str text_between(Str text, const char *open, const char *close);
/* False for an empty `part`. */
bool text_holds(Str text, Str part);
bool text_ends_in(Str text, const char *end);
/* The whole number that `text` starts with; 0 if there is none, or if it is too long. */
int64_t leading_number(Str text);

typedef struct {
    Str path;
    unsigned line, column;
} Position;

/* From `path:line` or `path:line:column`. The line is 0 if it is neither. */
Position position_parse(Str text);
