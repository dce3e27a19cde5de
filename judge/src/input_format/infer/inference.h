/* What is known so far of the declaration that is being read off the tests. */
#pragma once

#include "base/error.h"
#include "input_format/declaration.h"
#include "input_format/infer/layout.h"

enum {
    MOST_COLUMNS = 44, /* with repeats and indexes, still within a declaration's limit of names */
    /* From here on, what no test shows was probably left out because it is forbidden. */
    MANY_TESTS = 8,
};

typedef enum {
    COLUMN_SINGLE,
    COLUMN_ARRAY,  /* or a list of unstated length */
    COLUMN_TAGGED, /* a single value that follows one tag only */
} ColumnRole;

typedef enum { COLUMN_NUMBER, COLUMN_STRING, COLUMN_WORD } ColumnType;

typedef struct {
    TextRange extent;
    uint32_t index; /* along its array or repeat; 0 starts a series */
} Occurrence;

/* One name of the declaration, with all its values in all tests, in the order of the text. */
typedef struct InputColumn {
    SlotId id;
    ColumnRole role;
    Str tag; /* of COLUMN_TAGGED */
    VEC(Occurrence) seen;
    bool is_count, is_vertex;

    bool trimmed; /* its decimals vary in number */
    ColumnType type;
    unsigned places;
    Wide *values;  /* on the heap: numbers in their last place, or else lengths */
    Span span;     /* of `values` */
    Words choices; /* as YAML */
    const char *chars, *once, *some, *border, *letters;

    const char *name, *index, *total, *except, *unique;
    Words at_least, at_most;       /* expressions, besides `span` */
    const char *equal;             /* an expression, in place of all bounds */
    uint64_t not_below, not_above; /* the columns that bound it, directly or not */
    const char *sorted;
    bool least_implied, most_implied; /* that end of `span` follows from the expressions */
    bool distinct, permutation, symmetric, complete;
} InputColumn;

/* What holds of the lines of one repeat. */
typedef struct {
    const InputColumn *vertices; /* NULL unless they are edges */
    Graph graph;                 /* without its formula */
    const char *index;
    const char *distinct; /* names whose values never recur together */
} RowFacts;

typedef struct {
    Arena *arena;
    const TestText *text;
    bool many_tests;     /* counting those that `text` has left out */
    bool too_many_words; /* it failed for that, so fewer tests might do */
    Layout layout;
    InputColumn columns[MOST_COLUMNS]; /* in the order of their steps and slots */
    size_t column_count;
    Span lengths[MOST_STEPS]; /* of each array, list and repeat */
    RowFacts rows[MOST_STEPS];
    Words requirements;
} Inference;

static inline const LayoutStep *step_of(const Inference *inference, const InputColumn *column) {
    return &inference->layout.steps[column->id.step];
}

/* Stands for the column in a set of columns. */
static inline uint64_t column_bit(const Inference *inference, const InputColumn *column) {
    return (uint64_t)1 << (column - inference->columns);
}

static inline bool is_integer(const InputColumn *column) {
    return column->type == COLUMN_NUMBER && !column->places;
}

static inline bool is_constant_column(const InputColumn *column) {
    return column->span.least == column->span.most;
}

static inline Str occurrence_text(const Inference *inference, const InputColumn *column, size_t i) {
    return extent_text(inference->text, column->seen.items[i].extent);
}

/* Where the series that starts at `start` ends. */
static inline size_t series_end(const InputColumn *column, size_t start) {
    size_t end = start + 1;
    while (end < column->seen.count && column->seen.items[end].index)
        end++;
    return end;
}

/* Follows an earlier column through the text. Start it with the column alone. */
typedef struct {
    const InputColumn *column;
    size_t at;
} ColumnCursor;

/* Moves on to the column's last value before `place`, and gives it. */
static inline Wide cursor_value(ColumnCursor *cursor, TextRange place) {
    const InputColumn *column = cursor->column;
    while (cursor->at + 1 < column->seen.count &&
           column->seen.items[cursor->at + 1].extent.at < place.at)
        cursor->at++;
    return column->values[cursor->at];
}

void inference_free(Inference *inference);
/* NULL if no test has a value there. */
InputColumn *column_at(const Inference *inference, SlotId id);
/* Whether `earlier` is one value, read before `column` and known each time that is read. */
bool column_sees(const Inference *inference, const InputColumn *column, const InputColumn *earlier);
/* Whether two single values share a short line, or a place on lines that are alike. */
bool are_neighbours(const Inference *inference, const InputColumn *earlier,
                    const InputColumn *column);
/* Whether it takes several values in a row: in an array, or over a repeat. */
bool column_has_series(const Inference *inference, const InputColumn *column);
/* The step that its series runs along: its own for an array, else its repeat, or NO_STEP. */
int series_owner(const Inference *inference, const InputColumn *column);
/* Whether `earlier` is one number that varies, and is known before the column's series starts. */
bool column_precedes_series(const Inference *inference, const InputColumn *column,
                            const InputColumn *earlier);
/* Stands for one of its values in a set. */
Wide column_key(const Inference *inference, const InputColumn *column, size_t i);
/* The count of an array or a repeat, as an expression. */
const char *count_text(Inference *inference, const LayoutStep *step);
/* How an expression spells the latest value, which for a string is its length. */
const char *column_term(const Inference *inference, const InputColumn *column);
/* The name for the position in the column's series, which is made on first use. */
const char *column_index(Inference *inference, InputColumn *column);
const char *repeat_index(Inference *inference, int repeat);
const char *number_text(const Inference *inference, Wide units, unsigned places);
/* As a YAML scalar in double quotes. */
const char *yaml_quoted(Arena *arena, Str text);
void add_requirement(Inference *inference, const char *format, ...) PRINTF(2, 3);
/* The least size to allow, where the tests show `sizes`. */
Wide least_size(const Inference *inference, Span sizes);
/* Fails with the reason why the tests support no declaration. */
bool fail_to_infer(Error *error, Message reason);
