/* Every test of a problem by name, and where it is to come from. Planning runs no program.
 *
 *   plan.c    the tests that recipes make      supply.c  finds them in the folder or the cache
 *   stored.c  the tests that are only files    make.c    makes them; sample.c draws the random ones
 *   key.c     all that decides the former      edits.c   made files that the user has changed */
#pragma once

#include "engine/engine.h"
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
} Planned;

typedef struct {
    const Problem *problem;
    Arena *arena;
    VEC(Planned) tests; /* in the order that they run, skipped groups too */
    size_t made;        /* how many have a step */
    const char *lacks;  /* the key without which some test cannot be made, or NULL */
    Manifest manifest;
} Plan;

/* Start as `(Plan){problem, arena}`. The paths of stored tests are then ready. */
bool plan_tests(Plan *plan, Error *error);
/* Gives each made file its hash and path. With `trusting`, a manifest whose key is current says
 * what the hashes are; else the cache does, or the tests are made. */
bool plan_supply(Engine *engine, Plan *plan, bool trusting, Hash *key, Error *error);

/* The files of made tests that the user has edited, once they are supplied. */
Words plan_edited(const Plan *plan);
/* Of the made files, once they are supplied. */
Manifest plan_manifest(const Plan *plan, Hash key);

/* The steps of the first two. */

/* Whether the user has edited the input alone, so that the reference must answer it. */
bool needs_new_answer(const Problem *problem, const Planned *test);
/* Puts edited files in the place of the supplied ones. A file of the user's that cannot stand for
 * the test of its name is their error. */
bool plan_use_edits(Plan *plan, Error *error);
/* Adds the stored tests after the others. */
bool plan_stored(Plan *plan, Error *error);
/* The same on every machine, and whatever the line ends of the sources. */
bool plan_key(const Plan *plan, Hash *key, Error *error);
/* Writes every made file into `folder`. */
bool plan_make(Engine *engine, Plan *plan, const char *folder, Error *error);

/* That of the step, which may be NULL, else that of the group. */
double stated_weight(const Group *group, const Step *step, double otherwise);
/* The path of the .out or .ans beside an input, or NULL. */
const char *answer_beside(Arena *arena, const char *input);
/* Appends a hand-written file as UTF-8 with LF line ends. */
bool read_as_plain(const char *path, Buf *out, Error *error);
/* Whether `path` is a file with this hash. */
bool file_matches(const char *path, Hash hash);
/* The same, or it would be but for line ends and encoding, which git and editors change unasked. */
bool file_reads_as(const char *path, Hash hash);
/* The same for what lies at the `home` of a made file. */
bool file_holds(const TestFile *file, Hash hash);
