/* One pass over a declaration. Seen from here, an input is a sequence of choices among integers,
 * and the four jobs differ only in who chooses:
 *
 *   read.c       the text of an input      enumerate.c  an odometer
 *   generate.c   a random generator        replay.c     an earlier input, edited
 *
 * The walk holds every choice to the declaration, so whatever it writes is valid. */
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
} Slot;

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
} Cell;

typedef VEC(Cell) Trace;

/* The first two keys of the order "smallest first". */
typedef struct {
    size_t size;
    Wide sum;
} Rank;

typedef struct Walk Walk;

/* A hook that gives false has called walk_reject, or filled the error. */
typedef struct {
    bool (*choose)(Walk *walk, const Slot *slot, Wide *code);
    /* The rest are optional. */
    bool (*begin_edges)(Walk *walk, const Op *repeat, size_t vertices, size_t edges);
    /* Whether to make a rejected repetition again. */
    bool (*retry)(Walk *walk, size_t repetition, unsigned attempts);
    /* Only a reader has these. With `more`, ROLE_COUNT is not chosen. */
    bool (*end_line)(Walk *walk);
    bool (*more)(Walk *walk, const Op *repeat, bool needed);
    bool (*end_open)(Walk *walk, const Op *repeat);
    bool edges_are_sound; /* its graphs are valid, but that an edge may be turned round */
} Source;

typedef enum { WALK_REJECTED, WALK_TOO_LARGE, WALK_FAILED } WalkFailure;

/* Set the first part, and zero the rest. It may run many times. */
struct Walk {
    const InputFormat *grammar;
    const Source *source;
    void *state; /* the source's */
    Buf *out;    /* gets the input; NULL when `input` is being read */
    Str input;
    Trace *trace;           /* gets the choices, on the heap; may be NULL */
    bool explains;          /* a rejection's reason goes into `error` */
    const Condition *probe; /* gets its truth into `truth`; may be NULL */
    const Str *answer;
    Error *error;

    WalkFailure mishap; /* why it gave false */
    FieldSet blame;     /* the fields that could have averted a rejection */
    Truth truth;
    FieldSet kept;       /* the grammar's, and what the probe needs */
    uint64_t tested_ops; /* bit `op % 64` of each op after which a condition is tested */
    Rank rank;
    uint64_t work; /* choices and repetitions, over all runs and retries */
    size_t repetitions;
    size_t mark, at; /* the latest value starts at `mark`; a reader has come to `at` */
    Path path;
    unsigned depth;
    FieldSet sized_by[MOST_DEPTH]; /* what decides the length of each level of the path */
    uint16_t strain[MOST_FIELDS];  /* how often each field was blamed in the open repetitions */
    FormulaContext scene;
    Series series[MOST_FIELDS];
};

bool walk_run(Walk *walk);
/* Harmless before any run, so it suits AUTO. */
void walk_free(Walk *walk);
/* The input is not valid, because of what stands at `mark`. Gives false. */
bool walk_reject(Walk *walk, FieldSet blame, const char *format, ...) PRINTF(3, 4);
/* A count, which must be whole. */
bool walk_count(Walk *walk, const Formula *formula, Wide *count);

/* For walk.c: one OP_VALUE, at that place in the nearest repeat. */
bool walk_field(Walk *walk, unsigned id, size_t repetition, size_t repetitions);
/* For walk.c: the field's series is over, with `count` values. */
bool walk_close_series(Walk *walk, unsigned id, size_t count);
/* Adds a choice to the trace, which must be there. */
void walk_record(Walk *walk, const Slot *slot, Wide code);
/* Fails if `more` values would take the input past the limits. */
bool walk_has_room(Walk *walk, Wide more);
/* Opens a level of the path; `walk_step` moves along it, and `walk_leave` closes it. */
void walk_enter(Walk *walk, FieldSet sized_by);
void walk_leave(Walk *walk);

/* `index` is the field that counts the level; 0 if none. */
static inline void walk_step(Walk *walk, unsigned index, size_t position) {
    walk->path.at[walk->depth - 1] = (uint32_t)position;
    if (index && walk->scene.fields[index].name[0])
        series_replace(&walk->series[index], (Entry){.value = (Wide)position + 1});
}

/* Counts one piece of work, and now and then looks at the limits and for an interrupt. */
static inline bool walk_work(Walk *walk) {
    return ++walk->work % (1 << 16) || (keep_going(walk->error) && walk_has_room(walk, 0));
}

static inline bool walk_choose(Walk *walk, const Slot *slot, Wide *code) {
    if (!walk_work(walk) || !walk->source->choose(walk, slot, code))
        return false;
    if (walk->trace)
        walk_record(walk, slot, *code);
    return true;
}

/* Whether the first line of `text` is these words. */
bool line_is(Str text, Words words);
/* Reads a valid input; if `trace` is not NULL, it gets the choices. */
bool input_trace(const InputFormat *grammar, Str input, Rank *rank, Trace *trace, Error *error);
/* The order "smallest first", as strcmp gives it. */
static inline int rank_compare(Rank a, Rank b) {
    return a.size != b.size ? ORDER(a.size, b.size) : ORDER(a.sum, b.sum);
}
int trace_compare(const Trace *a, const Trace *b);
/* Like input_format_enumerate, for the inputs whose size and sum are both within `cap`. */
bool enumerate_within(const InputFormat *grammar, Rank cap, size_t most, Domain *domain,
                      Error *error);
