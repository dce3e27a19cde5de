/* A problem on its way out, in HUSTOJ's terms. Each format's writer takes what it can hold. */
#pragma once

#include "formats/hustoj/hustoj.h"
#include "formats/notes.h"
#include "model/language.h"
#include "model/problem.h"

typedef struct {
    const char *format; /* "fps" or "hustoj" */
    const char *path;
    const Languages *languages;
    Lang lang; /* of the statement, where the problem has two */
} ExportOptions;

typedef struct {
    const char *name; /* with its weight, as in `big[30]` */
    const char *input, *answer;
} ExportTest;

typedef struct {
    HustojRole role;
    const char *language, *extension; /* as HUSTOJ names them */
    Str text;                         /* whole: its own headers are in it */
} ExportCode;

typedef struct {
    const Problem *problem;
    const ExportOptions *options;
    Arena *arena;
    FormatNotes *notes;
    VEC(ExportTest) tests;
    const Test *sample; /* the first one, or NULL */
    bool weighted;
    VEC(ExportCode) code;
} ExportProblem;

void export_note(const ExportProblem *exported, const char *format, ...) PRINTF(2, 3);
void export_add_tests(ExportProblem *exported, const Suite *suite);
/* The checker or interactor, the code around a submission, and the accepted solutions. */
bool export_add_code(ExportProblem *exported, Error *error);

bool write_fps(const ExportProblem *exported, Error *error);
bool write_hustoj(const ExportProblem *exported, Error *error);
