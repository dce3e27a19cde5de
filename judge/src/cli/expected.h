/* The verdicts that a solution is meant to get, as sets of verdict_bit. 0: it states none. */
#pragma once

#include "base/bytes.h"

/* By the nearest folder that is named for a verdict, from the file's own up to `root`. `path` is
 * `root` joined to a relative path. */
unsigned expected_by_folder(const char *root, const char *path);
/* By the first comment such as `// expected: WA` or `# expected: TLE or MLE`. */
unsigned expected_by_comment(Str source, bool c_family);
