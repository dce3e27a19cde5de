/* Writes a problem for HUSTOJ, as an FPS file or a data folder. Its tests and programs are first
 * put into HUSTOJ's terms (export_problem.h), and the format's writer then takes what it can hold.
 */
#pragma once

#include "formats/export_problem.h"

/* Writes the whole or nothing. It replaces an FPS file, but never another file or a folder with
 * other content. `notes` gets what could not be carried over, in `arena`. */
bool export_problem(const Problem *problem, const Suite *suite, const ExportOptions *options,
                    Arena *arena, FormatNotes *notes, Error *error);
