/* From what the user calls a problem to where it is. */
#pragma once

#include "base/error.h"

/* The YAML file that `name` stands for, or its bare folder of tests. `name` is a path relative to
 * `folder`, or else a shipped problem's name, id or title. The result lives in `arena`. */
const char *problem_locate(Arena *arena, const char *folder, const char *name, Error *error);
/* The problem.yaml in `folder`, or NULL. */
const char *problem_file_in(Arena *arena, const char *folder);
/* Whether `folder` itself has a NAME.in. */
bool holds_tests(Arena *arena, const char *folder);
/* The name in reports of the problem that was located at `path`. */
const char *problem_name_at(Arena *arena, const char *path);
