/* Parts of a problem file, each read into a problem that already holds the defaults. */
#pragma once

#include "model/problem.h"

/* `rules`, which may be NULL. A `base` that is not NULL replaces the file's own. */
bool read_rules(Problem *problem, const Yaml *node, const Rules *base, Error *error);
/* `provide`, `languages`, `forbid` and `recursive`. */
bool read_course_keys(Problem *problem, const Yaml *root, Error *error);
/* `tests`, which may be NULL; after the input declaration. */
bool read_groups(Problem *problem, const Yaml *node, Error *error);
