/* An output against its answer, in constant memory. docs/verdicts.md states the rules. */
#pragma once

#include "model/problem.h"
#include "model/verdict.h"

/* Bytes in memory, or the whole of a regular file if `fd` is not negative. */
typedef struct {
    Str bytes;
    int fd;
} Text;

static inline Text text_in_memory(Str bytes) {
    return (Text){bytes, -1};
}

typedef struct {
    Verdict verdict;                       /* AC, PE or WA */
    uint64_t answer_offset, output_offset; /* where the difference behind a failure starts */
} Comparison;

/* False, with errno set, if a file cannot be read. */
bool compare_texts(Comparer comparer, Tolerance tolerance, Text answer, Text output,
                   Comparison *comparison);
/* The same, unless the answer has a byte that typed text never has, or is said to be `binary`. Then
 * white space is data too, and every byte must be equal. */
bool compare_outputs(Comparer comparer, Tolerance tolerance, Text answer, Text output, bool binary,
                     Comparison *comparison);
