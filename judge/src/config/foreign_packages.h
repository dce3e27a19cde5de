/* The files in which other judges keep a problem's settings. Tests that are taken without them
 * would be judged under the wrong limits, scores or checker. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* The judge that keeps settings in a file of this name, if we do not read them; else NULL. */
const char *unread_settings_judge(const char *file_name);
/* The user's error for such a file, which says what to do. */
bool fail_unread_settings(const char *file_name, Error *error);
/* The user's error if a folder that has no problem file holds another judge's settings or checker.
 */
bool check_bare_folder(Arena *arena, const char *folder, Error *error);
