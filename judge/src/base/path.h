/* Paths as strings. Nothing here touches the disk. */
#pragma once

#include "base/bytes.h"

/* `name` inside `folder`, on the heap. An absolute `name` stands alone. */
char *path_join(const char *folder, const char *name);
/* The same, in `arena`. */
const char *path_in(Arena *arena, const char *folder, const char *name);
/* The folder that holds `path`, on the heap; "." if it names none. */
char *path_folder(const char *path);
/* What follows the last slash. */
const char *path_base(const char *path);
/* From the base's last dot on, or "". */
const char *path_extension(const char *path);
/* All of `path` that comes before that. */
Str path_stem(const char *path);
/* On the heap, without the `.txt` that Notepad adds to a name and Windows hides. */
char *path_without_txt(const char *path);
/* True for a relative path with no empty, "." or ".." part. */
bool path_stays_inside(const char *path);
/* True if `path` is `folder` or lies under it. Both must be canonical. */
bool path_is_under(const char *path, const char *folder);
/* `name` in the folder that the XDG `variable` names, else in `fallback` under the home folder; on
 * the heap. NULL if there is no home either. */
char *path_in_xdg(const char *variable, const char *fallback, const char *name);
