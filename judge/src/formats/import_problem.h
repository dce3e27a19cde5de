/* A problem on its way in. Each reader fills a problem, and import_write makes the folder. */
#pragma once

#include "formats/file_names.h"
#include "formats/notes.h"
#include "model/language.h"
#include "model/problem.h"

#define UNWEIGHTED (-1.0)

typedef struct {
    const char *name;
    const char *input;  /* the path of its content; NULL is an empty file */
    const char *answer; /* the same, but without one the test needs a checker or an interactor */
    double weight;
    TestSettings settings;
    bool is_sample; /* the statement shows it */
    /* See `makes_tests`: a program of the problem's that prints the input, and its arguments. */
    Words generator;
    const char *generated_file; /* if set, it writes the input to this file instead */
} ImportTest;

typedef VEC(ImportTest) ImportTests;
typedef VEC(ImportTest *) ImportTestList;

typedef struct {
    const char *name; /* ASCII that a problem file accepts */
    double points;    /* or UNWEIGHTED */
    bool all_or_nothing, hidden;
    Limits limits; /* of the tests that a reader finds for it later */
    Words needs;   /* other groups, by name */
    ImportTests tests;
} ImportGroup;

/* A file of the problem's folder: a copy of `from` or, if that is NULL, `bytes`. */
typedef struct {
    const char *path, *from;
    Str bytes;
} ImportFile;

/* A key under `rules`, and its value as YAML. */
typedef struct {
    const char *key, *value;
} Setting;

typedef struct {
    const char *language, *before, *after;
} ImportWrapper;

/* Start as `(ImportProblem){.languages = ...}`. Paths of the problem's own files are relative to
 * its folder. What is absent is NULL, 0 or empty. */
typedef struct {
    Arena arena; /* owns what the readers make */
    const Languages *languages;
    const char *format; /* such as "FPS" */
    const char *name;   /* wanted for its folder; NULL: from the title */
    const char *id;
    Bilingual title;
    Bilingual statement; /* Markdown text */
    Limits limits;
    double time_factor; /* if set, the time limit is this multiple of what solutions take */
    const char *rules;
    VEC(Setting) settings;
    Tolerance tolerance;
    CheckerSpec checker, interactor;
    bool checks_interactor_output; /* else an interactor makes the checker needless */
    bool shows_tests;              /* no group is hidden */
    bool makes_tests;        /* generators and the reference are to supply what its tests lack */
    bool needs_answers;      /* its interactor or its checker may read them */
    Words allowed_languages; /* none: any */
    const char *input_file, *output_file;
    VEC(ImportWrapper) wrappers;
    const char *validator;
    const char *reference; /* an accepted solution */
    bool reference_is_c_family;
    Words starters, provided;
    VEC(ImportGroup *) groups;
    VEC(ImportFile) files;
    Words solution_languages;
    size_t solution_count; /* of those that `judge check` will judge */
    FormatNotes notes;     /* what could not be carried over */
    Names paths;           /* given to files, tests and groups */
} ImportProblem;

void import_free(ImportProblem *incoming);
void import_note(ImportProblem *incoming, const char *format, ...) PRINTF(2, 3);
/* The title, in either language, or else the name; NULL if there is neither. */
const char *import_title(const ImportProblem *incoming);
void import_set(ImportProblem *incoming, const char *key, const char *value);
/* Has every test run and count for its part, or else has the first failure end the run with 0. */
void import_set_scoring(ImportProblem *incoming, Scoring scoring);

/* These make the names safe and unique. Other judges keep all tests secret but the samples, so any
 * other group starts hidden. */
ImportGroup *import_add_group(ImportProblem *incoming, const char *name);
ImportGroup *import_add_samples(ImportProblem *incoming);
void import_add_test(ImportProblem *incoming, ImportGroup *group, ImportTest test);
/* `folder` is ours, and may be "". `file.path` is the wanted name. Gives the file's path. */
const char *import_add_file(ImportProblem *incoming, const char *folder, ImportFile file);

/* Of every group, in order. The pointers last until a test is added. */
ImportTestList import_all_tests(ImportProblem *incoming);
/* Drops the tests that cannot be judged and the groups that are left empty, with notes, and puts
 * each group after those that it needs. A circle of needs is the user's error. */
bool import_finish(ImportProblem *incoming, Error *error);

/* Appends the text of problem.yaml. */
void import_add_yaml(Buf *out, const ImportProblem *incoming);
/* Makes `folder`. Files under `scratch` are ours, and are linked instead of copied. */
bool import_write(ImportProblem *incoming, const char *folder, const char *scratch, Error *error);
