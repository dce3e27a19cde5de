/* The formats that can be imported. A new one is a file with these two functions, and a row in the
 * table of import.c. */
#pragma once

#include "formats/fps/item.h"
#include "formats/import_problem.h"
#include "formats/package.h"

/* Whether the top of the package is one problem in this format. It takes no file. */
typedef bool Recogniser(Package package);
/* Fills the problem, and takes the files that it carried over. What cannot be judged here at all is
 * the user's error. */
typedef bool PackageReader(Package package, ImportProblem *incoming, Error *error);

Recogniser is_kattis, is_polygon, is_hydro, is_luogu, is_hustoj;
PackageReader read_kattis, read_polygon, read_hydro, read_luogu, read_hustoj;

/* FPS is a stream of problems rather than a package of one. The title is read first, so that even
 * a damaged item has a name. `version` is the file's. */
void read_fps_title(FpsFields fields, ImportProblem *incoming);
bool read_fps(FpsFields fields, double version, ImportProblem *incoming, Error *error);
