/* The private folder of one run of the judge. It is locked while that run lives, so the next run
 * can tell the folder of a killed one, and remove it. */
#pragma once

#include "base/error.h"

typedef struct {
    char *path; /* absolute; executables can run from it */
    int lock;
    _Atomic unsigned folders; /* made so far */
} Scratch;

/* Under $TMPDIR if that is set; else in memory if there is plenty; else under /tmp. */
bool scratch_open(Scratch *scratch, Error *error);
/* A new, private, empty folder in it. The path is on the heap. Any thread may call this. */
char *scratch_new_folder(Scratch *scratch, Error *error);
/* Removes such a folder and frees its path. NULL is harmless, so it suits AUTO. */
void scratch_release(char **folder);
/* Harmless on a zeroed one. */
void scratch_close(Scratch *scratch);
