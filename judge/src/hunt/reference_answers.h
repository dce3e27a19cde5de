/* The reference's answers to a list of inputs, worked out as they are needed. */
#pragma once

#include "hunt/hunt_setup.h"

typedef struct {
    bool valid; /* by the problem's validator; else it has no text */
    Str text;
} Answer;

/* Start as `(Answers){.setup = ..., .inputs = ..., .count = ...}`. */
typedef struct {
    HuntSetup *setup;
    const Str *inputs;
    size_t count;
    size_t first;      /* the input that `known` starts at */
    VEC(Answer) known; /* they point into `record` */
    Buf record;        /* as it is cached */
    bool caching;
    Hash key;
    size_t cached_bytes;
} Answers;

/* Takes what the cache has, and makes answers_close keep what was added. */
void answers_use_cache(Answers *answers);
/* Gives the answers from input `from` on: at least one, and `*count` in all. They last until the
 * next call, whose `from` must lie among them or just after. NULL on an error. */
const Answer *answers_from(Worker *worker, Answers *answers, size_t from, size_t *count,
                           Error *error);
void answers_close(Answers *answers);
