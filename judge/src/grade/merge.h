/* Joins the shards of `run` or `grade` into the results that one machine would have given. */
#pragma once

#include "grade/output_folder.h"

typedef struct {
    const char *folder;
    Results results;
    size_t taken; /* of its submissions */
} ShardFolder;

/* Zero-initialise it. `whole` points into the parts. */
typedef struct {
    VEC(ShardFolder) parts;
    Results whole;
    Gradebook gradebook;
    EarlierGrading earlier;
    const char *marks_file; /* the caller may set it, as for `grade` */
} Merge;

/* Joins the shards in `folders`, and writes the folder `out`. A missing or doubled shard, and
 * shards that were not judged alike, are the user's error. Free the merge whatever the outcome. */
bool merge_shards(Merge *merge, Words folders, const char *out, Lang lang, Error *error);
void merge_free(Merge *merge);
