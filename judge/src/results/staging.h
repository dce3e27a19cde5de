/* Moves finished files into a folder that the user writes in too. They are first written to a
 * staging folder. A list in the folder has the hash of each file as the judge wrote it, so a file
 * that was edited since is set aside under `kept/`, not replaced or removed. A file
 * that would not change is left alone. */
#pragma once

#include "base/error.h"

/* Start as `(Staging){folder, .lock = -1}`. */
typedef struct {
    const char *folder;
    char *temporary; /* write the files here */
    int lock;
    Arena arena;
} Staging;

bool staging_open(Staging *staging, Error *error);
/* Moves in what is staged, and removes earlier outputs but for `spared`. An interrupt before it
 * starts changes nothing, and one after that waits for its end. */
bool staging_finish(Staging *staging, Words spared, Error *error);
void staging_free(Staging *staging);

/* Fails if there is anything at `path`, saying that it is not ours. */
bool refuse_if_there(const char *path, Error *error);
