/* `judge total`: joins the gradebooks of several assignments into one for the course. */
#pragma once

#include "base/error.h"
#include "model/course.h"

/* The texts are as the user typed them, and NULL if not given. */
typedef struct {
    const char *weights, *drop_lowest;
    Words never_drop; /* some of the folders */
} TotalOptions;

/* Fills a zeroed `course` in `arena`, tallies it, and writes its sheets into `out`. */
bool total_gradebooks(Arena *arena, Words folders, const TotalOptions *options, const char *out,
                      Lang lang, Course *course, Error *error);
