/* One program to judge. It owns nothing. */
#pragma once

#include "base/message.h"
#include "model/language.h"

typedef struct Submission {
    const Language *language;
    const char *path; /* the source; of several, the one with `main` */
    Words others;     /* further sources that are built with it; all under `root` */
    const char *root; /* its own headers may come from under here; NULL: the folder of `path` */
    const char *name; /* of `path` under `root`; NULL if `path` starts with `root` */
    Words headers;    /* to look through for one that is not where its #include says */
    /* Other programs of the hand-in, which were passed over only for their names. */
    VEC(struct Submission) rivals;
    Message ambiguity; /* the reason to give if one of them does better */
} Submission;
