/* A layout says how many lines and words an input has, and nothing of their values. It is a flat
 * list of steps, in which a STEP_CLOSE ends the nearest open repeat. */
#pragma once

#include "input_format/infer/test_text.h"

enum {
    MOST_STEPS = 24,
    MOST_SINGLES = 10, /* values with names of their own on one line */
    MOST_TAGS = 8,
    MOST_SLOTS = 24, /* names on one line, over all its tags */
    NO_STEP = -1,
};

/* One of the single values at the start of a line. */
typedef struct {
    int step;
    unsigned slot;
} SlotId;

typedef enum {
    COUNT_CONSTANT,
    COUNT_VALUE,    /* a */
    COUNT_MULTIPLE, /* factor * a */
    COUNT_PAIRS,    /* a * (a - 1) / 2 */
    COUNT_HALF,     /* a / 2 */
    COUNT_POWER,    /* 2 ** a */
    COUNT_PRODUCT,  /* a * b */
    COUNT_SUM,      /* a + b */
    COUNT_INDEX,    /* i, the nearest repeat's repetition */
    COUNT_LEFT,     /* a - i */
} CountKind;

typedef struct {
    CountKind kind;
    SlotId a, b;
    int64_t offset; /* added to any kind */
    int64_t factor;
} CountRule;

typedef enum {
    /* These read one line, which starts with `head` single values. */
    STEP_SINGLES,
    STEP_ARRAY,      /* then `count` values, and `tail` single ones */
    STEP_LIST,       /* then values up to the line's end */
    STEP_ENDED_LIST, /* then values up to `sentinel` */
    STEP_TAGGED,     /* then values whose number the last single one decides */
    STEP_TEXT,       /* then the rest of the line, spaces and all */
    /* These open a repeat. */
    STEP_REPEAT,     /* `count` times */
    STEP_UNTIL_END,  /* of the input */
    STEP_UNTIL_LINE, /* the line `sentinel` */
    STEP_CLOSE,
} LayoutStepKind;

typedef struct {
    LayoutStepKind kind;
    unsigned head, tail;
    CountRule count;
    Str sentinel;
    int parent; /* the repeat around it */
    int close;  /* of a repeat: its STEP_CLOSE, or NO_STEP while it is open */
} LayoutStep;

typedef struct {
    LayoutStep steps[MOST_STEPS];
    int count;
} Layout;

static inline bool step_repeats(const LayoutStep *step) {
    return step->kind >= STEP_REPEAT && step->kind != STEP_CLOSE;
}

/* Whether two rules are the same constant, or the same value with the same offset. */
static inline bool is_same_plain_count(const CountRule *a, const CountRule *b) {
    return a->kind <= COUNT_VALUE && a->kind == b->kind && a->offset == b->offset &&
           a->a.step == b->a.step && a->a.slot == b->a.slot;
}

/* The tags that a STEP_TAGGED has met. The values after each tag have slots of their own. */
typedef struct {
    struct {
        Str word;
        unsigned first_slot, width;
    } tags[MOST_TAGS];
    unsigned count, slots;
} TagTable;

/* Hears of what a layout reads. `index` counts from 0 along the array, or else along the repeat. */
typedef struct {
    void (*value)(void *context, SlotId id, TextRange extent, size_t index);
    /* How many values or repetitions a step had. May be NULL. */
    void (*length)(void *context, int step, size_t length);
    void *context;
} LayoutListener;

/* Set the first part, and zero the rest. */
typedef struct {
    const TestText *text;
    const Layout *layout;
    const LayoutListener *listener; /* may be NULL */

    size_t line, end_line;              /* the next line, and the end of the test */
    const TextLine *latest[MOST_STEPS]; /* what each step read last */
    size_t repetition[MOST_STEPS];      /* of each repeat, from 0 */
    TagTable tables[MOST_STEPS];        /* over all tests */
    size_t work;                        /* lines read, over all tests */
} LayoutReader;

typedef enum {
    FIT_NO,
    FIT_YES,     /* so far; the reader stands after the last step */
    FIT_UNTRIED, /* an open repeat has no repetition in this test */
} Fit;

/* Reads a test as far as the layout goes. Of a repeat that is open, it reads one repetition. */
Fit layout_read(LayoutReader *reader, const TextTest *test);
/* The next line. Past the end of the test, lines are blank. */
const TextLine *layout_next_line(const LayoutReader *reader);
/* What the rule gives where the reader stands, inside the repeat `parent`; negative if nothing. */
int64_t layout_count(const LayoutReader *reader, const CountRule *rule, int parent);
/* Whether what `earlier` read is still at hand at `step`. */
bool layout_sees(const Layout *layout, int step, int earlier);
