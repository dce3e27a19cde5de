/* How well the values of some tests suit a layout that fits their lines. */
#pragma once

#include "input_format/infer/layout.h"

typedef struct {
    unsigned cost; /* on the scale of the steps' own costs */
    /* The bits by which values differ from the one before them. It tells whether the first or the
     * last of several lines that look alike is the one that stands apart. */
    size_t roughness;
} LayoutScore;

/* The reader's layout must read each of the tests whole. */
LayoutScore layout_score(LayoutReader *reader, const TextTest *const *tests, size_t count);
