/* Turns other judges' problems into problem folders. The input is listed as a package (package.h)
 * and searched for problems. Each format's reader (readers.h) fills an ImportProblem, with a note
 * on all that it cannot carry over, and import_dir.h writes that out. No network connection is ever
 * opened. */
#pragma once

#include "formats/import_dir.h"

/* `path` is an FPS file, an archive or a folder. Each problem's folder appears whole or not at all,
 * and nothing that exists is changed. A problem that is wrong is reported, and the rest go on. */
bool import_problems(const char *path, const ImportOptions *options, Error *error);
