/* Lays one program's files out in a folder of their own, under the names that their author gave
 * them, so that the compiler finds its headers and nothing of anybody else's. */
#pragma once

#include "handins/programs/programs.h"
#include "model/submission.h"

/* `root` is made. Names that cannot be on this file system are the user's error. */
bool stage_program(Arena *arena, const Languages *languages, const ProgramPick *program,
                   const char *root, Submission *submission, Error *error);
