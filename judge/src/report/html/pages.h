/* The reports that people open in a browser. Each is a pure function of the results, whose
 * gradebook and similarities may be NULL, and shows the sources whose text they hold. */
#pragma once

#include <stdio.h>

#include "model/result.h"

/* Writes the instructor's page, self-contained, to `path` by rename. */
bool write_class_page(const char *path, const Results *results, Lang lang, Error *error);

/* Writes one page for each student into `folder`, which it makes. Give it a new folder: files that
 * are already there stay. A page holds nothing about anyone else, and no data of hidden groups. */
bool write_feedback(const char *folder, const Results *results, Lang lang, Error *error);
/* One such page, for the submissions in `own`, which are all one student's. */
void print_feedback_page(FILE *out, const Results *results, const Result *const *own, size_t count,
                         Lang lang);
