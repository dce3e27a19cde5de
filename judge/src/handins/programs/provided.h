/* How a problem's provided files change which of a student's files make the program.
 *
 * The student's copies of provided sources are set aside. If the problem provides `main`, so are
 * the student's own tests, and the source that defines what the provided code needs stands for the
 * one with `main`. All that follows then finds programs and their parts as usual. */
#pragma once

#include "handins/programs/inspected_file.h"
#include "model/course_code.h"

typedef VEC(InspectedFile *) EditableFiles;

/* Changes the outlines of `files`, and sets `set_aside`. With `one_author` they are one hand-in;
 * otherwise they may be many programs. `named`, which may be NULL, is a source that the user asked
 * for. Gives the name by which the program was told, if the problem's code declares it. */
const char *provided_apply(Arena *arena, ProvidedFiles provided, EditableFiles files,
                           bool one_author, const InspectedFile *named);
