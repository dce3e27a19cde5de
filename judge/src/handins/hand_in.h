/* What the steps in handins.h pass on to each other. */
#pragma once

#include "archive/member.h"
#include "handins/layout/file_kind.h"
#include "handins/match/problem_match.h"
#include "handins/match/student_index.h"

typedef struct {
    const char *shown; /* its path in the download, through any archives */
    const char *name;  /* its path in the hand-in, as its author's compiler saw it */
    const char *path;  /* its content on disk; NULL if that is not needed, or has a flaw */
    FileKind kind;
    Flaw flaw;
    size_t chosen_for; /* the exercise that an override gives it to, or NO_EXERCISE */
} HandInFile;

/* One folder, archive or file of a student's, or the files that a platform gave one prefix. */
typedef struct {
    const char *shown;   /* its path in the download */
    const char *home;    /* files with the same home may be built together */
    const char *section; /* the folder above it that names a part of the class, or NULL */
    Label label;
    bool is_lone_file;
    bool in_source_folder; /* of an NOI contest, so its name is a contestant's number */
    bool is_folder;
    bool is_login;  /* its name is what GitHub Classroom puts after the assignment's */
    bool withdrawn; /* all of it was ignored, or went to another hand-in */
    VEC(HandInFile) files;

    size_t student; /* NO_STUDENT: it is unmatched, or else `match` has its candidates */
    StudentMatch match;
    Message remark; /* why it has no student */
} HandIn;

typedef VEC(HandIn) HandIns;

/* What is known before the download is opened. */
typedef struct {
    const Languages *languages;
    StudentIndex students; /* empty without a roster */
    ProblemIndex problems;
    Pattern pattern;
} ClassContext;
