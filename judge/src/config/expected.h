/* The verdicts that a solution is meant to get, as sets of verdict_bit. 0: it states none. */
#pragma once

#include "model/result.h"

/* What `check` asks of the source at `path` under the folder of solutions `root`; never 0. Its
 * folder decides, and a comment can allow further verdicts; with neither, it must be accepted. */
unsigned expected_of_solution(const char *root, const char *path, bool c_family);

/* `wa`, `wrong_answer`, `答案错误` and so on; VERDICT_NONE for any other name. */
Verdict verdict_of_folder(Str name);
/* The same, and also `partially_accepted`, `rejected`, and several names as in `tle-or-mle`. */
unsigned expected_by_name(Str name);
/* By the nearest folder that is named for a verdict, from the file's own up to `root`. `path` is
 * `root` joined to a relative path. */
unsigned expected_by_folder(const char *root, const char *path);
/* By the first comment such as `// expected: WA` or `# expected: TLE or MLE`. */
unsigned expected_by_comment(Str source, bool c_family);
