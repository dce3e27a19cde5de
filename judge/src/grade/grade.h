/* Turns a class's hand-ins into a gradebook. A grading is a list of steps, at the end of grade.c,
 * which all work on one Grading: each reads what the earlier ones left there, and adds its own.
 *
 * A large class may be graded in shards on several machines. Each shard stops after judging, and
 * merge.c joins them. The steps that need the whole class are in conclude_class, which both call.
 */
#pragma once

#include "config/assignment.h"
#include "grade/lemon_contest.h"
#include "grade/output_folder.h"
#include "handins/handins.h"
#include "model/similarity.h"
#include "workflow/context.h"

/* `assignment` and `out` are required. The texts are as the user typed them, and NULL if not given.
 */
typedef struct {
    const char *assignment; /* or a lone problem */
    const char *download;   /* the hand-ins; NULL if `assignment` is a LemonLime contest */
    const char *out;
    const char *roster, *pattern, *overrides_file, *column, *scale;
    const char *marks_file;
    const char *attempt;  /* "last" or "best" */
    const char *ranklist; /* "icpc" or "score" */
    const char *deadline, *late_penalty;
    Words starters;
    Words compare_with; /* earlier downloads and folders of results */
} GradeOptions;

/* Fill in the first two members, and leave the rest zero. */
typedef struct {
    GradeOptions options;
    JudgingOptions judging;
    Context context;     /* has the results */
    LemonFolder contest; /* all NULL unless one is graded */
    Assignment assignment;
    EarlierGrading earlier;
    Roster roster;
    Gradebook gradebook;
    Starters starters;
    EarlierPrograms earlier_programs;
    Programs programs; /* one for each submission */
    /* In a shard: the whole class's programs, with results of their own that are not saved. */
    VEC(Job) whole_class;
} Grading;

/* Grades, and writes the output folder. Free the grading whatever the outcome. */
bool grade_class(Grading *grading, Error *error);
void grading_free(Grading *grading);

/* Works out the marks and finds similar pairs, once every submission of the class is judged. */
bool conclude_class(Results *results, Gradebook *gradebook, Starters starters,
                    EarlierPrograms earlier, Error *error);
