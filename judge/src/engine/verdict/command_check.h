/* What a program that is tested as a command must do besides printing: end with a certain status,
 * and leave certain files. The reference supplies those that a test leaves out. */
#pragma once

#include "compare/compare.h"
#include "engine/test_case.h"

/* How a run ended. A status that `settings` expect is no failure, and any other is WA. */
ExitVerdict command_ending(Arena *arena, const TestSettings *settings, const Execution *execution,
                           bool exit_status_is_error);

typedef struct {
    ExitVerdict ending;    /* AC if every file is right */
    Str expected, written; /* of the first that is not */
    Comparison comparison;
    bool binary;
} FileCheck;

/* A few bytes of binary data may look like text. So a file that is binary in one of these tests is
 * marked as binary in all of them. */
bool command_mark_binary(Arena *arena, TestCase *tests, size_t count, Error *error);

/* Compares the files whose content `settings` know. */
bool command_check_files(Arena *arena, const Problem *problem, const TestSettings *settings,
                         const Execution *execution, FileCheck *check, Error *error);
/* Fills the excerpts with the two files, or with their hex dumps. */
void command_quote_file(Arena *arena, const FileCheck *check, Evidence *evidence);

/* Whether anything is left for the reference to supply. */
bool command_is_open(const Problem *problem, const TestSettings *settings);
/* The user's error if a run of the reference contradicts what the test states. */
bool command_check_reference(const Problem *problem, const TestSettings *settings,
                             const Execution *execution, Error *error);
/* Appends the exit status and the files of such a run, for command_supply. */
void command_pack(const TestSettings *settings, const Execution *execution, Buf *out);
/* Completes `settings`, in `arena`. */
void command_supply(Arena *arena, Str packed, TestSettings *settings);
