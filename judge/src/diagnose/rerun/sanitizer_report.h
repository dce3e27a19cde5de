/* Reads what ASan, UBSan and libstdc++'s debug mode print. Any bytes are accepted. */
#pragma once

#include "diagnose/message_text.h"

/* How the sanitizers must be told to print a frame. */
#define FRAME_FORMAT "stack_trace_format=\"@@ %s:%l @@ %f\""

typedef enum {
    FAULT_NONE,
    FAULT_OVERFLOW,        /* subject: the operation; type: its type */
    FAULT_SHIFT,           /* subject: the count; type: of what was shifted */
    FAULT_INDEX,           /* index, and size unless it is set at run time */
    FAULT_CONTAINER,       /* index and size */
    FAULT_PAST_CONTAINER,  /* an element that a container does not have */
    FAULT_PAST_STRING,     /* the same, by a subscript of a string */
    FAULT_PAST_ARRAY,      /* and of a std::array */
    FAULT_MEASURED_STRING, /* index and size; subject: the subscript, from the source */
    FAULT_MEASURED_ARRAY,
    FAULT_OUTSIDE, /* offset, size and width in bytes; subject: the variable, if it has one */
    FAULT_ARRAY_LENGTH,
    FAULT_NULL,
    FAULT_LOW_ADDRESS, /* a null pointer, or a small number taken for an address */
    FAULT_WILD_ADDRESS,
    FAULT_DIVISION,
    FAULT_STACK,
    FAULT_FREED,
    FAULT_NO_RETURN,
} Fault;

typedef struct {
    Position position;
    Str function;
} Frame;

enum { MOST_FRAMES = 64, UNKNOWN_SIZE = -1 };

typedef struct {
    Fault fault;
    Str subject, type;
    int64_t index, offset, size, width;
    bool on_heap;
    Frame frames[MOST_FRAMES]; /* the innermost first */
    size_t frame_count;
} SanitizerReport;

/* Takes the next report that we understand off `rest`. `finding` points into the text. */
bool sanitizer_report_next(Str *rest, SanitizerReport *finding);
