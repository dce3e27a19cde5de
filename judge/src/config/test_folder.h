/* Which files of a folder are test data. */
#pragma once

#include "base/error.h"

typedef enum { TEST_FILE_IN, TEST_FILE_OUT, TEST_FILE_ANS, TEST_FILE_KINDS } TestFileKind;

/* By the name's ending; TEST_FILE_KINDS if it is no test's file. */
TestFileKind test_file_kind(const char *name);
/* The length of the name without that ending. */
size_t test_stem_length(const char *name);
/* The test files in `folder` and its subfolders, as paths from `folder`. Hidden names, other
 * problems and folders of results are passed over. With `shared`, the folder is not only for tests:
 * `solutions` is passed over too, and tests that lie among programs are the user's error, since
 * they may be a student's. */
bool test_files_list(Arena *arena, const char *folder, bool shared, Words *names, Error *error);
/* Whether a shared folder has a NAME.in at any depth. */
bool holds_tests_below(const char *folder);
