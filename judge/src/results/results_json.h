/* A results folder holds results.json, as docs/results-format.md describes it, and the texts that
 * it names by hash. Every report can be drawn from these. The file is written and read one
 * submission at a time, and the same results give the same bytes. Each part of it has a file here,
 * with tables of fields (json.h) that serve both the writer and the reader. */
#pragma once

#include <stdio.h>

#include "model/result.h"

#define RESULTS_NAME "results.json"

enum { RESULTS_FORMAT = 1 };

/* Sources and statements appear by their hashes only. */
void results_write(FILE *out, const Results *results, Lang lang);
/* Makes `folder`, and stores the texts of sources and statements in its `texts/` by hash. Then
 * replaces its results.json by rename. `earlier` is a results folder that may have the texts. */
bool results_save(const char *folder, const char *earlier, const Results *results, Lang lang,
                  Error *error);
/* Fills zeroed `results` from a folder that results_save wrote; free them whatever the outcome. A
 * text that is missing from `texts/` stays empty. A damaged file, or one of a newer format, is the
 * user's error. */
bool results_load(const char *folder, Results *results, Error *error);
/* The same from a stream that can seek; only the texts come from `folder`. */
bool results_read(FILE *in, const char *folder, Results *results, Error *error);
