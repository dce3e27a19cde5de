/* The file through which the search and a running schema talk. It holds no answers.
 *
 *   ExchangeFile | a TrialRow for each run | inputs, settings and texts | room for the results
 *
 * A schema is the student's program with a hook at each site that an edit may change. A row's
 * settings say what those hooks do in one run. embedded/driver.py reads the same file, where a
 * row's settings are a whole source. Places count bytes from the start of the file. */
#pragma once

#include "hunt/sweep/embedded/exchange_file.h"

enum {
    MOST_SITES = 8192,
    MOST_SETTINGS = 128,
    NO_SLOT = -1,
};

typedef enum {
    SCALAR_NONE,
    SCALAR_CHAR,
    SCALAR_INT,
    SCALAR_LONG,
    SCALAR_FLOAT,
    SCALAR_DOUBLE
} Scalar;

/* A variable plus a number, or the number alone. Each function of a schema keeps the addresses of
 * its variables in an array of slots. */
typedef struct {
    int16_t slot;
    int16_t scalar;
    int32_t plus;
} SlotValue;

/* A relation is the sum of the orders in which it holds. */
enum { HOLDS_LESS = 1, HOLDS_EQUAL = 2, HOLDS_GREATER = 4 };

typedef enum {
    ACTION_NONE,
    ACTION_CHOOSE, /* any site: take the compiled alternative number `detail` */
    ACTION_ALIAS,  /* a variable: be the variable `a` */
    ACTION_VALUE,  /* a variable of the Scalar `detail`, or a number: have the value `a` */
    ACTION_ADD,    /* a variable: have `a` added */
    ACTION_SUBTRACT,
    ACTION_TEXT, /* a string: be the text, unless `a` and `b` are in the relation `detail` */
    ACTION_SKIP, /* a statement */
    ACTION_AND,  /* a statement or a condition: also require the relation `detail` of `a` to `b` */
    ACTION_OR,   /* a condition */
    ACTION_RELATION, /* a comparison: be the relation `detail` */
    ACTION_NOT,      /* a condition */
    ACTION_ASSIGN,   /* a gap between statements: `a` = `b` */
    ACTION_PRINT,    /* a gap: print `a` if that has a slot, then the text */
    ACTION_READ_BYTE /* a gap */
} Action;

typedef struct {
    uint16_t site;
    uint8_t action, detail;
    uint32_t text_at; /* of a text that ends in NUL */
    SlotValue a, b;
} HookSetting;

typedef enum { TRIAL_FINISHED, TRIAL_FAILED, TRIAL_ENDLESS, TRIAL_CRASHED } TrialEnd;

typedef struct {
    uint32_t input_at, input_bytes;
    uint32_t settings_at, settings_bytes;
    uint32_t most_steps, most_output;
    uint32_t reached_bytes; /* a result is a bit for each site that was reached, then the output */
    /* The runtime fills the rest. TRIAL_FAILED is an exit status other than 0. */
    uint32_t result_at, output_bytes, steps, end;
    uint32_t used_mb; /* of memory that had to be put back for it */
} TrialRow;
