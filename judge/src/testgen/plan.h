/* A plan lists every test of a problem, and where its two files are to come from. It is filled in
 * two stages. planner.h names the tests, from the groups' recipes and from the stored files, and
 * runs no program. made_files.h then gives each made test its bytes: from the test data folder if
 * they are current, else from the cache, else by making them (make.h).
 *
 * A file that differs from what the problem makes is stale if it is still what `gen` wrote, as the
 * manifest tells. Otherwise it is the user's: it is judged as it stands, and never replaced. */
#pragma once

#include "input_format/recipe.h"
#include "model/problem.h"
#include "testgen/manifest.h"

enum { MOST_TEST_BYTES = 512 << 20 };

typedef enum { SIDE_INPUT, SIDE_ANSWER, SIDES } Side;

typedef struct {
    const char *name; /* in the test data folder */
    const char *home; /* its path there */
    const char *path; /* where the right bytes are: `home`, or else in scratch */
    Hash hash;        /* of a made file */
    bool present;     /* a made file has something at `home` */
    Hash found;       /* the hash of that */
    bool edited;      /* it differs from what `gen` wrote there, and so is the user's */
} TestFile;

typedef struct {
    const char *name;
    size_t group;
    double weight;
    const Step *step; /* what makes it; NULL if it is only stored */
    size_t place;     /* of that step, or of the one that names it, in its group's recipe */
    const char *sources[SIDES]; /* STEP_FILES: the input, and the answer beside it or NULL */
    TestFile files[SIDES];
    TestSettings settings; /* of a stored test; a made one has its step's */
} PlannedTest;

typedef struct {
    const Problem *problem;
    Arena *arena;
    VEC(PlannedTest) tests; /* in the order that they run, skipped groups too */
    size_t made;            /* how many have a step */
    const char *lacks;      /* the key without which some test cannot be made, or NULL */
    Manifest manifest;
} TestPlan;

/* The files of made tests that the user has edited, once they are supplied. */
Words plan_edited(const TestPlan *plan);
/* Of the made files, once they are supplied. */
Manifest plan_manifest(const TestPlan *plan, Hash key);

/* Whether the user has edited the input alone, so that the reference must answer it. */
bool needs_new_answer(const Problem *problem, const PlannedTest *test);
/* Puts edited files in the place of the supplied ones. A file of the user's that cannot stand for
 * the test of its name is their error. */
bool plan_use_edits(TestPlan *plan, Error *error);
/* That of the step, which may be NULL, else that of the group. */
double stated_weight(const Group *group, const Step *step, double otherwise);
/* The path of the .out or .ans beside an input, or NULL. */
const char *answer_beside(Arena *arena, const char *input);
/* Appends a hand-written file as UTF-8 with LF line ends. */
bool read_as_plain(const char *path, Buf *out, Error *error);
/* Whether it is a short file with only white space. */
bool file_is_blank(const char *path);
/* Whether `path` is a file with this hash. */
bool file_matches(const char *path, Hash hash);
/* The same, or it would be but for line ends and encoding, which git and editors change unasked. */
bool file_reads_as(const char *path, Hash hash);
/* The same for what lies at the `home` of a made file. */
bool file_holds(const TestFile *file, Hash hash);
