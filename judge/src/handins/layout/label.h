/* What the name of a folder or a file in a download says about whose it is. */
#pragma once

#include <regex.h>

#include "base/bytes.h"
#include "base/error.h"

enum { STUDENT_NUMBER_DIGITS = 6 }; /* with fewer, a number in a name may be anything */

typedef enum {
    BY_HAND,
    BY_MOODLE,
    BY_CANVAS,
    BY_BLACKBOARD,
    BY_GRADESCOPE,
    BY_PATTERN,
    BY_OVERRIDE
} Naming;

/* Texts that the name does not give are "". */
typedef struct {
    Naming naming;
    const char *number, *name; /* BY_HAND, all of it is in `name` */
    const char *platform_id;   /* never the student number */
    int64_t submitted;
    bool has_offset; /* that time came with its zone */
    bool marked_late;
    bool has_late_marks; /* its platform marks late work, so no mark means on time */
    bool is_anonymous;   /* `name` is the platform's stand-in, and says nothing of who it is */
    bool is_joint;       /* the other members of a team have the same hand-in */
    bool dashed_copies;  /* its files get `-1`, `-2` when they are handed in again */
    unsigned copy;       /* BY_HAND: see copy_suffix */
    /* Where the student's own name for the file starts, after the platform's prefix. */
    size_t own_name;
} Label;

Label blank_label(Naming naming);
/* `name` is one part of a path, and its first `stem` bytes come before the ending. */
Label label_read(Arena *arena, const char *name, size_t stem);

/* The length of what a browser, a file manager or Canvas puts after the stem of a second copy:
 * `(1)`, ` - Copy`, ` - 副本`, and with `dashed` also `-1` or a UUID. Its number goes to `copy`. */
size_t copy_suffix(Str stem, bool dashed, unsigned *copy);

enum { PATTERN_NUMBER, PATTERN_NAME, PATTERN_TIME, PATTERN_FIELDS };

/* The instructor's own layout, such as `*_{number}_{name}`. Zero-initialise it. */
typedef struct {
    bool compiled;
    regex_t regex;
    size_t groups[PATTERN_FIELDS]; /* 0: the pattern lacks that field */
} Pattern;

bool pattern_compile(Pattern *pattern, const char *text, Error *error);
/* Whether `path`, whose last part has no ending, ends in the pattern. */
bool pattern_read(Arena *arena, const Pattern *pattern, const char *path, Label *label);
void pattern_free(Pattern *pattern);
