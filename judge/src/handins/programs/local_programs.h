/* The programs in files and folders that a command line names. They are built where they lie.
 * Here any number of programs may turn up, whereas programs.h picks one for each problem. Both get
 * a program's parts from program_files.h. */
#pragma once

#include "base/error.h"
#include "handins/layout/file_kind.h"
#include "model/result.h"
#include "model/submission.h"

/* Each `path` is also the name that the user knows the program by. */
typedef VEC(Submission) Sources;

/* Appends, once each, the program of each named source and every program under each folder, in
 * natural order. A source that is part of another's program is not listed. `unused` gets the
 * sources in a program's folder that are neither part of it nor can be programs. */
bool local_programs(Arena *arena, const Languages *languages, ProvidedFiles provided, Words paths,
                    Sources *programs, Words *unused, Error *error);

typedef struct {
    Status status;  /* STATUS_GRADED: `program` is to be judged */
    Message remark; /* else the reason */
    Message note;   /* a choice that was made with good grounds */
    Submission program;
} LocalHandIn;

/* What `grade` would find in `folder`, were it one student's hand-in. */
bool local_hand_in(Arena *arena, const Languages *languages, const ProblemRecord *problem,
                   const char *folder, LocalHandIn *found, Error *error);
