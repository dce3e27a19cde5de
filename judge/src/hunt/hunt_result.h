/* What hunting and hardening found, as plain data. */
#pragma once

#include "input_format/pattern/pattern.h"
#include "model/result.h"

/* Why a program gets a fresh process for each input, where others share one. */
typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_ASKED,
    OBSTACLE_LANGUAGE,
    OBSTACLE_INTERACTIVE,
    OBSTACLE_FILES,
    OBSTACLE_MEMORY,
    OBSTACLE_COMMAND,
    OBSTACLE_ASSEMBLY,
    OBSTACLE_CALL,
    OBSTACLE_START,     /* the sweep's runtime cannot start in it */
    OBSTACLE_UNSTEADY,  /* two runs on one input differed */
    OBSTACLE_DISAGREED, /* a fresh process gave another verdict */
} Obstacle;

enum { MOST_TIMEOUTS = 20 };

typedef enum { STOP_FINISHED, STOP_BUDGET, STOP_TIMEOUTS } Stop;

typedef struct {
    uint64_t tried, failed, timed_out; /* distinct inputs */
    uint64_t confirmed;                /* results of the shared process that a fresh one repeated */
    uint64_t domain;                   /* the declared inputs; 0 unless they were listed */
    bool counted;    /* it went on after failures, so `failed` says how common they are */
    bool exhaustive; /* every valid input was tried */
    bool least;      /* every input smaller than `smallest` was tried */
    bool only_tests; /* no input could vary, so only the tests themselves were tried */
    Stop stop;
    Obstacle obstacle;
    const char *call;               /* OBSTACLE_CALL: the function */
    const Counterexample *smallest; /* NULL if none failed */
    Message assumed;                /* as in Problem */
    bool distrusted;                /* failures were left out, since their inputs seem forbidden */
    bool guess_failed;     /* the declaration failed its trial, so only the tests were tried */
    uint64_t unanswered;   /* inputs that were left out, since the reference failed on them */
    uint32_t slow_ms;      /* unless 0, inputs were left out that the reference needs longer for */
    const char *generator; /* NULL: the inputs came from the declaration */
    uint64_t failing_seed; /* with which the generator made a failing input; 0 if it did not */
    bool unshrunk;         /* its inputs support no declaration to shrink within */
    FailurePattern pattern;
    const char *saved; /* the file that `smallest` was saved in, or NULL */
} HuntResult;

/* An accepted source that is wrong all the same. */
typedef struct {
    const char *source;
    const Counterexample *smallest;
    bool caught; /* a proposed test fails it; false only if its failure does not repeat */
} FaultySource;

typedef struct {
    Str input, expected;
    const char *group;
    VEC(size_t) fails; /* positions in `faulty` */
} Proposal;

typedef struct {
    size_t sources, accepted;
    size_t proven; /* accepted sources that are right on every input */
    VEC(FaultySource) faulty;
    VEC(Proposal) proposals;
    Message assumed;     /* as in Problem */
    const char *written; /* the file that they were added to, or NULL */
} Hardening;
