/* Logic with a third value, for what cannot be told yet. */
#pragma once

typedef enum { TRUTH_NO, TRUTH_YES, TRUTH_UNKNOWN } Truth;

static inline Truth truth_not(Truth a) {
    return a == TRUTH_UNKNOWN ? a : a == TRUTH_YES ? TRUTH_NO : TRUTH_YES;
}

static inline Truth truth_and(Truth a, Truth b) {
    return a == TRUTH_NO || b == TRUTH_YES ? a : b;
}

static inline Truth truth_or(Truth a, Truth b) {
    return a == TRUTH_YES || b == TRUTH_NO ? a : b;
}
