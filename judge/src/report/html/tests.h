/* How a submission did on its tests. */
#pragma once

#include "report/html/html.h"
#include "report/visibility.h"

/* A table of groups with their points and hints, and one of tests. It needs `result->tests`. */
void put_test_tables(const Html *html, const Result *result, Viewer viewer);

/* The result's `smallest` or its `counterexample`. */
void put_counterexample(const Html *html, const Result *result, const Counterexample *example,
                        Viewer viewer);
/* Its input and expected output, and with `with_output` what the program printed. */
void put_example_blocks(const Html *html, const Counterexample *example, bool with_output);
/* Where its expected output comes from, and with `with_assumption` its input. */
void put_example_origin(const Html *html, const Counterexample *example, bool with_assumption);
