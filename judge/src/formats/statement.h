/* A problem's statement, and the files that it shows. */
#pragma once

#include "formats/import_problem.h"
#include "formats/package.h"
#include "markup/statement_parts.h"

/* Sets the statement in one language, unless it is blank. Images and linked files that are in
 * `files`, or in the text itself, are copied beside it; nothing is ever downloaded. */
void statement_set(ImportProblem *incoming, Lang lang, Str markdown, Package files);
/* Appends LaTeX as Markdown, with a note on the commands that were dropped. */
void statement_add_latex(ImportProblem *incoming, Buf *out, Str latex);
/* Appends a part under its heading, unless it is blank. */
void statement_add_part(Buf *out, StatementPart part, Lang lang, Str markdown);
/* Appends a file as a block under a heading, unless it is absent, blank or too long to read. */
void statement_add_file(Buf *out, const char *heading, const char *path);
/* Appends each sample's input and output. */
void statement_add_samples(Buf *out, Lang lang, ImportTests samples);
