/* A parsed declaration, private to this folder. Its lines become a flat program of Ops, which
 * walk.h runs. Op 0 is a repeat of one repetition around all the others. */
#pragma once

#include "input_format/formula/number.h"
#include "input_format/input_format.h"

enum {
    MOST_FIELDS = 64, /* names, repeats and indexes together */
    MOST_NESTING = 4, /* of repeats */
    MOST_PLACES = 18,
    MOST_VALUES = 30000000, /* in one input, a string's characters included */
    MOST_INPUT_BYTES = 512 << 20,
};

/* Bit i stands for field i. */
typedef uint64_t FieldSet;

static inline FieldSet field_bit(unsigned field) {
    return (FieldSet)1 << field;
}

/* One expression, as written and as parsed. */
typedef struct {
    const struct Expr *root;
    const char *text;
    Place place;
    FieldSet values, series; /* the fields that it reads: their latest value, or all of them */
    bool uses_answer;
    unsigned places; /* the most digits after a point in it */
} Formula;

static inline FieldSet formula_fields(const Formula *formula) {
    return formula ? formula->values | formula->series : 0;
}

/* A single value has the same formula at both ends. */
typedef struct {
    const Formula *least, *most;
} Range;

typedef enum {
    FIELD_NUMBER,
    FIELD_WORD, /* held as its position in `words` */
    FIELD_STRING,
    FIELD_INDEX, /* counts the repetitions of a repeat, or the elements of an array */
} InputFieldKind;

typedef enum { ORDER_ANY, ORDER_ASCENDING, ORDER_DESCENDING } Order;
typedef enum { PIN_NONE, PIN_LEAST, PIN_MOST } Pin;

typedef struct {
    const char *name; /* "" for a repeat's index that has none */
    Place place;
    InputFieldKind kind;
    unsigned op, repeat;  /* where it is read, and the nearest repeat around that */
    const Formula *count; /* of an array; else NULL */
    unsigned index;       /* the field that counts the array's elements; 0 if none */
    FieldSet bounded_by;  /* what its upper bounds read */
    FieldSet causes;      /* itself, and all that decides its bounds or how often it is read */

    Span fixed;        /* it lies in this, and in all of `ranges`; a string's length does */
    VEC(Range) ranges; /* those that read other fields */
    VEC(Wide) choices; /* unless empty, it is one of these; ascending */
    Pin pin;
    unsigned places;
    Words words;
    Str letters;  /* each once, in the order written, and then those of `once` */
    Str weighted; /* as written, ranges spelled out */
    Str once;
    Str some;              /* letters that its series never lacks */
    Str border;            /* unless empty, the one letter at the edge of the grid of its series */
    const Formula *in_use; /* how many of the first letters may occur; NULL: all */

    Order order;
    bool distinct, permutation;
    bool complete;   /* its series has every value of its range, or every letter in use */
    unsigned unique; /* unless 0, the first of the fields among which no value occurs twice */
    bool trimmed;    /* written without zeros at the end of its decimals */
    bool symmetric;  /* its arrays are the rows of a matrix that equals its mirror image */
    VEC(const Formula *) totals;
    const Formula *except; /* a value that it never takes; may be NULL */
} Field;

static inline bool field_takes_line(const Field *field) {
    return field->letters.len && memchr(field->letters.data, ' ', field->letters.len);
}

/* Whether each value of its series limits the next. */
static inline bool field_is_chained(const Field *field) {
    return field->order || field->distinct || field->totals.count;
}

/* What makes a repeat the edges of a graph. Their ends are the two fields after its index. */
typedef struct {
    const Formula *vertices;
    int64_t first;
    bool tree, connected, directed, acyclic;
    bool parallel, loops; /* an edge may recur; it may join a vertex to itself */
} Graph;

typedef enum { OP_VALUE, OP_NEWLINE, OP_REPEAT, OP_END } OpKind;

typedef struct {
    OpKind kind;
    unsigned field; /* of OP_REPEAT: its index */
    /* The rest is for OP_REPEAT. */
    unsigned parent; /* the repeat around it */
    unsigned end;    /* its OP_END; UINT32_MAX while its lines are being parsed */
    Range count;     /* of a tree: its vertices */
    bool open;       /* the input does not state the count */
    Words until;     /* the line that ends an open repeat; empty: the end of the input */
    bool in_line;    /* a list, `a[1..9]`: its one value repeats up to `until` or the line's end */
    FieldSet distinct; /* fields whose values never recur together */
    const Graph *graph;
} Op;

struct Condition {
    const InputFormat *format;
    const Formula *formula;
    unsigned after; /* tested after this op; after an OP_REPEAT, as each repetition starts */
    Quantifier quantifier;
};

struct InputFormat {
    VEC(Field) fields;
    VEC(Op) ops;
    VEC(const Condition *) requirements;
    FieldSet sizes;  /* the fields that a count or a length reads */
    FieldSet kept;   /* the fields whose whole series is needed, and not only the latest value */
    FieldSet unique; /* the first field of each `unique` group */
    bool has_sign_range; /* some `chars` has a range such as `!-~` */
    Place place;
    Hash hash;
};

/* Whether the field is an end of an edge. */
static inline bool field_is_vertex(const InputFormat *format, const Field *field) {
    const Op *repeat = &format->ops.items[field->repeat];
    return repeat->graph && field - format->fields.items <= repeat->field + 2;
}

/* The position of the field that is not an index and has this name; 0 if there is none. */
unsigned field_named(const InputFormat *format, const char *name);

/* The fields that decide an input's size: `sizes`, strings, and the counts of open repeats. */
FieldSet size_fields(const InputFormat *format);
/* The union of the fields' causes. */
FieldSet causes_of(const InputFormat *format, FieldSet fields);
