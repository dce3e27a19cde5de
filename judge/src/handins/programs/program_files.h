/* Which files make up a program. Every command asks here, so that a program is the same to all.
 *
 * A file belongs to a program if the program uses it: includes it, imports it, or needs a function
 * or a variable that it defines. So a draft beside a program does no harm. */
#pragma once

#include "handins/programs/inspected_file.h"

typedef VEC(const InspectedFile *) FileSelection;

/* Files that may be built together. Fill in the first two members, then call project_index. */
typedef struct {
    FileSelection files;
    bool one_author; /* else a source is needed only through a header that it shares */
    Index by_name, by_module;
    FileSelection without_main;
} Project;

typedef struct {
    FileSelection others, headers;
} Parts;

void project_index(Arena *arena, Project *project);
/* What is built with `main`. */
Parts project_parts(Arena *arena, const Project *project, const InspectedFile *main);

bool in_one_folder(const char *a, const char *b);
/* Whether the two may be in one program. */
bool languages_mix(const InspectedFile *a, const InspectedFile *b);
/* Whether `part`, which `user` is built with, is for that reason no program of its own. A program
 * stays one when its tests import it. */
bool is_only_a_part(const InspectedFile *part, const InspectedFile *user);
