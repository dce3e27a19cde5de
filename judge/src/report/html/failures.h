/* The evidence of failed tests. */
#pragma once

#include "report/html/html.h"
#include "report/visibility.h"

/* Every failed test that the viewer may see; it needs `result->tests`. The instructor's page links
 * to whole tests in the results folder. A student's page stands alone, so it carries them itself,
 * and only for the attempt that `counts`. */
void put_failures(const Html *html, const Result *result, bool counts, Viewer viewer);
/* The instructor's page holds each long input once, and its script copies that to where it is
 * shown. This writes those of a problem. */
void put_stored_inputs(const Html *html, const ProblemRecord *problem);

void put_verdict_and_cause(const Html *html, Verdict verdict, Cause cause, const char *detail);
