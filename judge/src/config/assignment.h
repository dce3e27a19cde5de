/* What a class was set: one problem, or a file that lists several with weights and dates. */
#pragma once

#include "model/gradebook.h"

typedef struct {
    const char *problem; /* for problem_load */
    Exercise exercise;   /* `name` is NULL unless the file states it */
    Words file_names;    /* further names that students may give their file for it */
    /* In a LemonLime contest, the one path that counts in a contestant's folder, without its
     * extension: `sum` or `sum/sum`. Else NULL. */
    const char *required_path;
} AssignmentItem;

typedef struct {
    Terms terms;          /* `title` is NULL unless the file states it */
    bool counting_chosen; /* last or best was asked for, and is not just the default */
    const char *rules;    /* for all of its problems, or NULL */
    VEC(AssignmentItem) items;
    Criteria criteria; /* its `marks` */
    const Yaml *file;  /* as it was read; NULL for a lone problem */
} Assignment;

/* `name` is an assignment file, a folder with an assignment.yaml or contest.yaml, or else a lone
 * problem, which is not opened here. */
bool assignment_load(Arena *arena, const char *name, Assignment *assignment, Error *error);

/* The item at that place in a list, with its usual label and weight. */
AssignmentItem assignment_item_at(Arena *arena, size_t index, const char *problem);

/* `10%` once, or for each period begun: `10%/day`, `5% per hour`, `1%/10min`. */
bool late_policy_parse(const char *text, LatePolicy *policy);

/* How late something is: `2 days`, `3 hours`, or `no`. */
bool lateness_parse(const char *text, int64_t *seconds);

/* Reads a date and time, as the yaml_* functions read other values. */
bool yaml_deadline(const Yaml *node, int64_t *seconds, Error *error);
