/* A problem on its way in. Each reader fills a draft, and draft_write makes the folder. */
#pragma once

#include "formats/file_names.h"
#include "model/language.h"
#include "model/problem.h"

#define UNWEIGHTED (-1.0)

typedef struct {
    const char *name;
    const char *input;  /* the path of its content; NULL is an empty file */
    const char *answer; /* the same, but without one the test needs a checker or an interactor */
    double weight;
    TestSettings settings;
} DraftTest;

typedef VEC(DraftTest) DraftTests;

typedef struct {
    const char *name; /* ASCII that a problem file accepts */
    double points;    /* or UNWEIGHTED */
    bool all_or_nothing;
    Words needs; /* earlier groups */
    DraftTests tests;
} DraftGroup;

/* A file of the problem's folder: a copy of `from` or, if that is NULL, `bytes`. */
typedef struct {
    const char *path, *from;
    Str bytes;
} DraftFile;

/* A key under `rules`, and its value as YAML. */
typedef struct {
    const char *key, *value;
} Setting;

typedef struct {
    const char *language, *before, *after;
} DraftWrapper;

/* Start as `(Draft){.languages = ...}`. Paths of the problem's own files are relative to its
 * folder. What is absent is NULL, 0 or empty. */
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
    Arbiter checker, interactor;
    const char *input_file, *output_file;
    VEC(DraftWrapper) wrappers;
    const char *validator;
    Words starters;
    VEC(DraftGroup *) groups;
    VEC(DraftFile) files;
    size_t solution_count; /* of those that `judge check` will judge */
    Words notes;           /* what could not be carried over */
    Names paths;           /* given to files, tests and groups */
} Draft;

void draft_free(Draft *draft);
void draft_note(Draft *draft, const char *format, ...) PRINTF(2, 3);
/* The title, in either language, or else the name; NULL if there is neither. */
const char *draft_title(const Draft *draft);
void draft_set(Draft *draft, const char *key, const char *value);
/* Raises the limits to those of one test, and says so if tests differ. Zero changes nothing. */
void draft_widen_limits(Draft *draft, Limits limits);

/* These three make the names safe and unique. */
DraftGroup *draft_add_group(Draft *draft, const char *name);
void draft_add_test(Draft *draft, DraftGroup *group, DraftTest test);
/* `folder` is ours, and may be "". `file.path` is the wanted name. Gives the file's path. */
const char *draft_add_file(Draft *draft, const char *folder, DraftFile file);

size_t draft_test_count(const Draft *draft);
/* Drops the tests that cannot be judged and the groups that are left empty, with notes. */
void draft_finish(Draft *draft);
/* The stem of a test's files, with its weight as HUSTOJ writes it. On the heap. */
char *draft_test_stem(const DraftTest *test);

/* Appends the text of problem.yaml. */
void draft_add_yaml(Buf *out, const Draft *draft);
/* Fills `folder`, which is new. Files under `scratch` are ours, and are linked instead of copied.
 */
bool draft_write(const Draft *draft, const char *folder, const char *scratch, Error *error);
