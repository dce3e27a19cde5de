/* A class and its grades. The hand-ins themselves are Results.submissions: each has a problem and
 * an attempt, and each student has at least one for each problem, if only a STATUS_MISSING. They
 * are in roster order, then by problem, oldest first; those that match nobody come last. */
#pragma once

#include "model/result.h"

#define NO_STUDENT SIZE_MAX

typedef enum {
    LATENESS_BY_STAMP, /* the time stamp tells, or else the platform's mark */
    LATENESS_GIVEN,    /* the platform or the instructor said how late it is */
    LATENESS_UNKNOWN,  /* a person must say; under a penalty, the score is blank until then */
} Lateness;

/* Where one submission belongs. */
typedef struct Attempt {
    size_t student;  /* in Gradebook.students, or NO_STUDENT */
    size_t exercise; /* in Gradebook.exercises */
    unsigned number; /* among the student's attempts at the exercise, from 1; 0 if missing */
    /* Seconds that the local clock was put forward between the deadline and this attempt. It is
     * saved, so that a late penalty is the same wherever the results are opened. */
    int64_t clock_change;
    bool marked_late; /* by the platform */
    Lateness lateness;
    int64_t seconds_late; /* with LATENESS_GIVEN */
    Message doubt;        /* what a person should check although it was graded; mostly empty */
    /* The name that Moodle or Canvas gave the hand-in, if it came from the student's own account or
     * their team's. Else NULL. */
    const char *upload;
} Attempt;

/* One problem of the assignment. Exercise i is Results.problems.items[i]. */
typedef struct {
    const char *label; /* "A", "B", ... */
    const char *name;  /* unique in the assignment, and the name that students give the file */
    double weight;     /* the points that a score of 100 earns */
} Exercise;

/* Something that is marked by hand, once for the whole assignment, such as style. */
typedef struct {
    const char *name;
    double points; /* the most that it earns */
} Criterion;

enum { MOST_CRITERIA = 52 };

typedef VEC(Criterion) Criteria;

/* One student on one criterion. */
typedef struct {
    bool given; /* false: blank, which is not zero */
    double points;
} HandMark;

/* Points that an override adds to a total, or takes from it. With none, it is only a comment. */
typedef struct {
    double points;
    const char *comment; /* the student sees it */
} Adjustment;

typedef enum { COUNT_LAST, COUNT_BEST } Counting;
typedef enum { RANK_BY_SCORE, RANK_ICPC } RanklistKind;
typedef enum { PLATFORM_NONE, PLATFORM_MOODLE, PLATFORM_CANVAS } Platform;

/* In enum order, ending in NULL. */
extern const char *const counting_names[], *const ranklist_names[], *const platform_names[],
                                                                        *const lateness_names[];

/* A late attempt loses `percent` of its raw score, once or for each period begun. */
typedef struct {
    double percent;
    int64_t period; /* seconds; 0: once */
    bool calendar;  /* days or weeks, which end at the deadline's time on the local clock */
} LatePolicy;

/* What students are shown of a fix. */
typedef enum { FIXES_WHOLE, FIXES_LINE } FixDisclosure;

extern const char *const fix_disclosure_names[];

/* Times are seconds since 1970, and 0 when there is none. */
typedef struct {
    const char *title;
    int64_t start, deadline;
    int64_t zone_gap; /* seconds that the deadline's offset is ahead of the local one; not saved */
    LatePolicy late;
    Counting counting;
    RanklistKind ranklist;
    bool is_contest; /* the terminal lists the students by rank */
    FixDisclosure fixes;
} Terms;

/* What the instructor set by hand. */
typedef struct {
    const char *reason; /* NULL: the score is not overridden */
    double score;
    int64_t deadline;      /* an extension, theirs or the platform's; 0: none */
    int64_t zone_gap;      /* of `deadline`, as in Terms */
    bool presumed_on_time; /* if nothing says when it came; not saved */
    bool sets_lateness;
    int64_t seconds_late;
} Override;

/* One student on one exercise. Scores run from 0 to 100. */
typedef struct {
    Override override;

    const Result *result; /* the attempt that counts; see its status */
    size_t attempts;
    bool late;
    double penalty; /* taken off result->score for lateness */
    bool scored;    /* false: blank, which is not zero */
    double score;   /* the override's, else the raw score less the penalty */
} Mark;

typedef struct {
    const char *user;          /* the number, else the name */
    const char *number, *name; /* either may be "" */
    size_t row;                /* in Worksheet.rows */
    Mark *marks;               /* one for each exercise */
    HandMark *hand_marks;      /* one for each criterion, or NULL if no sheet was read */
    const char *comment;       /* from the sheet of marks, or NULL; the student sees it */
    VEC(Adjustment) adjustments;

    bool scored;  /* false: blank, as nothing was scored, or it is pending */
    bool pending; /* a hand-in awaits a decision, or a mark is not given yet */
    double total; /* out of Gradebook.points, which added points may take it past */
} Student;

static inline HandMark hand_mark_of(const Student *student, size_t criterion) {
    return student->hand_marks ? student->hand_marks[criterion] : (HandMark){0};
}

/* A word of a Moodle scale, and the least percentage of the points that earns it. */
typedef struct {
    const char *word;
    double least;
} ScaleStep;

/* A platform's own gradebook file, which is written back filled in. */
typedef struct {
    Platform platform;
    VEC(Words) rows;       /* none in results that the first release saved: it lost their cells */
    size_t header;         /* the row of headings */
    size_t column;         /* where the grade goes */
    size_t comment_column; /* Moodle's, for feedback; 0 if there is none */
    double full_marks;     /* of that column */
    bool semicolons;       /* they part its cells, and its numbers have a decimal comma */
    bool has_scale;        /* that column takes words, not numbers */
    VEC(ScaleStep) scale;  /* rising from 0; empty until the instructor gives it */
} Worksheet;

static inline bool worksheet_can_be_filled(const Worksheet *sheet) {
    return sheet->rows.count && (!sheet->has_scale || sheet->scale.count);
}

/* One line of "needs your attention". */
typedef struct {
    const Result *result; /* NULL when it is about no one submission */
    Message text;
} Attention;

/* In this struct, Student and Mark, what follows the blank line is set by gradebook_tally. */
typedef struct Gradebook {
    Terms terms;
    VEC(Exercise) exercises;
    Criteria criteria;
    VEC(Student) students; /* in roster order; without a roster, in natural order */
    Worksheet worksheet;
    const char *overrides_file; /* absolute, or NULL; the next grading reads it again */
    const char *marks_file;     /* likewise; NULL too for the output folder's own sheet */
    VEC(Message) notices;       /* need attention, but belong to no submission */

    double points;                      /* the sum of the weights and of the criteria's points */
    bool has_adjustments, has_comments; /* for any student */
    bool awaits_marks;                  /* likewise */
    VEC(Attention) attention;
} Gradebook;

/* Sets each attempt's `clock_change` by the local time zone. Call it once, before a tally. */
void gradebook_note_clock_changes(const Gradebook *gradebook, Results *results);
/* Works out marks, totals and attention. They point into `results->submissions`, which must not
 * move afterwards, and live in `results->arena`. */
void gradebook_tally(Gradebook *gradebook, Results *results);
/* Its `points`, before a tally too. */
double gradebook_points(const Gradebook *gradebook);
/* The points that a score from 0 to 100 earns. */
double exercise_points(const Exercise *exercise, double score);
/* False if a total would only repeat the one score. */
bool gradebook_has_total(const Gradebook *gradebook);
/* What the student's adjustments add up to. */
double adjustments_total(const Student *student);
/* Whether Canvas's gradebook has the student as excused, or as not given the assignment. */
bool is_excused(const Gradebook *gradebook, const Student *student);
/* The mark that `result` is an attempt at; NULL if it is no student's. */
const Mark *mark_of_result(const Results *results, const Result *result);
/* Whether an attempt of a student came after their deadline. */
bool attempt_is_late(const Gradebook *gradebook, const Result *result);
/* How long after; 1 if only the platform's mark says that it is late, and 0 if it is not. */
int64_t attempt_seconds_late(const Gradebook *gradebook, const Result *result);
/* How many times a late attempt pays the penalty. */
double attempt_periods_late(const Gradebook *gradebook, const Result *result);
/* What lateness takes off that attempt's raw score. */
double attempt_penalty(const Gradebook *gradebook, const Result *result);
/* For results that were read from a file: whether they keep the promises at the top of this one. */
bool gradebook_check(const Gradebook *gradebook, const Results *results, Error *error);
