/* Where a walk (walk.h) stands, and the steps that all its parts take. */
#pragma once

#include "base/interrupt.h"
#include "input_format/formula/formula.h"

typedef enum {
    ROLE_VALUE,  /* a number in its last place, or a position among the field's `choices` */
    ROLE_COUNT,  /* of an open repeat; the field is its index */
    ROLE_LENGTH, /* of a string */
    ROLE_LETTER, /* a position among the field's `letters` */
} Role;

/* One choice to make. */
typedef struct {
    Span codes; /* as far as bounds, order and total leave them open */
    const Field *field;
    unsigned id; /* of the field */
    Role role;
    size_t index, count; /* in the field's series; of ROLE_LETTER, in the string */
    Wide budget;         /* with `total`: what is left of it */
} ChoicePoint;

/* The whole input, its repeats, an array and a string. */
enum { MOST_DEPTH = MOST_NESTING + 3 };

/* Which repetition, element and letter; zero past the depth. */
typedef struct {
    uint32_t at[MOST_DEPTH];
} Path;

/* One choice as it was made. */
typedef struct {
    Wide code, simplest; /* the open code that is nearest to zero */
    Path path;
    uint8_t field, role, depth;
} Decision;

typedef VEC(Decision) Trace;

/* The first two keys of the order "smallest first". */
typedef struct {
    size_t size;
    Wide sum;
} Rank;

typedef struct InputWalk InputWalk;

/* A hook that gives false has called walk_reject, or filled the error. */
typedef struct {
    bool (*choose)(InputWalk *walk, const ChoicePoint *point, Wide *code);
    /* The rest are optional. */
    bool (*begin_edges)(InputWalk *walk, const Op *repeat, size_t vertices, size_t edges);
    /* Whether to make a rejected repetition again. */
    bool (*retry)(InputWalk *walk, size_t repetition, unsigned attempts);
    /* Only a reader has these. With `more`, ROLE_COUNT is not chosen. */
    bool (*end_line)(InputWalk *walk);
    bool (*more)(InputWalk *walk, const Op *repeat, bool needed);
    bool (*end_open)(InputWalk *walk, const Op *repeat);
    bool edges_are_sound; /* its graphs are valid, but that an edge may be turned round */
} Chooser;

typedef enum { WALK_REJECTED, WALK_TOO_LARGE, WALK_FAILED } WalkFailure;

/* Set the first part, and zero the rest. It may run many times. */
struct InputWalk {
    const InputFormat *format;
    const Chooser *chooser;
    void *state; /* the chooser's */
    Buf *out;    /* gets the input; NULL when `input` is being read */
    Str input;
    Trace *trace;           /* gets the choices, on the heap; may be NULL */
    bool explains;          /* a rejection's reason goes into `error` */
    const Condition *probe; /* gets its truth into `truth`; may be NULL */
    const Str *answer;
    Error *error;

    WalkFailure failure; /* why it gave false */
    FieldSet blame;      /* the fields that could have averted a rejection */
    Truth truth;
    FieldSet kept;       /* the format's, and what the probe needs */
    uint64_t tested_ops; /* bit `op % 64` of each op after which a condition is tested */
    Rank rank;
    uint64_t work; /* choices and repetitions, over all runs and retries */
    size_t repetitions;
    size_t mark, at; /* the latest value starts at `mark`; a reader has come to `at` */
    Path path;
    unsigned depth;
    FieldSet sized_by[MOST_DEPTH];    /* what decides the length of each level of the path */
    uint16_t rejections[MOST_FIELDS]; /* how often each field was blamed in the open repetitions */
    FormulaContext context;
    Series series[MOST_FIELDS];
    Series matrices[MOST_FIELDS]; /* of each symmetric field: its rows so far */
    Series taken[MOST_FIELDS]; /* of the first of some `unique` fields: all their values so far */
    Series rows[MOST_DEPTH];   /* of each level of the path: the keys that `distinct` has met */
};

/* The order "smallest first", as strcmp gives it. */
static inline int rank_compare(Rank a, Rank b) {
    return a.size != b.size ? ORDER(a.size, b.size) : ORDER(a.sum, b.sum);
}
int trace_compare(const Trace *a, const Trace *b);

/* The input is not valid, because of what stands at `mark`. Gives false. */
bool walk_reject(InputWalk *walk, FieldSet blame, const char *id, ...) PRINTF(3, 4);
/* Fails if `more` values would take the input past the limits. */
bool walk_has_room(InputWalk *walk, Wide more);
/* A count, which must be whole. */
bool walk_count(InputWalk *walk, const Formula *formula, Wide *count);

/* The first word of the first line; it is empty, and stands at the line's end, if there is none. */
Str line_first_word(Str text);
/* Whether the first line of `text` is these words. */
bool line_is(Str text, Words words);

static inline void walk_record(InputWalk *walk, const ChoicePoint *point, Wide code) {
    VEC_PUSH(walk->trace,
             (Decision){code, span_clamp(point->codes, 0), walk->path, (uint8_t)point->id,
                        (uint8_t)point->role, (uint8_t)walk->depth});
}

/* Opens a level of the path; `walk_step` moves along it, and `walk_leave` closes it. */
static inline void walk_enter(InputWalk *walk, FieldSet sized_by) {
    walk->sized_by[walk->depth++] = sized_by;
}

static inline void walk_leave(InputWalk *walk) {
    walk->path.at[--walk->depth] = 0;
}

/* `index` is the field that counts the level; 0 if none. */
static inline void walk_step(InputWalk *walk, unsigned index, size_t position) {
    walk->path.at[walk->depth - 1] = (uint32_t)position;
    if (index && walk->context.fields[index].name[0])
        series_replace(&walk->series[index], (SeriesItem){.value = (Wide)position + 1});
}

/* Counts one piece of work, and now and then looks at the limits and for an interrupt. */
static inline bool walk_work(InputWalk *walk) {
    return ++walk->work % (1 << 16) || (keep_going(walk->error) && walk_has_room(walk, 0));
}

static inline bool walk_choose(InputWalk *walk, const ChoicePoint *point, Wide *code) {
    if (!walk_work(walk) || !walk->chooser->choose(walk, point, code))
        return false;
    if (walk->trace)
        walk_record(walk, point, *code);
    return true;
}
