/* One output against what its test asks for: a pattern, a checker's word, or the answer. */
#pragma once

#include "compare/compare.h"
#include "engine/verdict/checker_run.h"

/* Start with the members down to `output`, and then open it. */
typedef struct {
    Worker *worker;
    const Problem *problem;
    const BuiltChecker *checker;
    const TestCase *test;
    Arena *arena; /* gets the checker's messages */
    Text output;

    Text answer;
    uint64_t answer_bytes;
    CheckerResult checked; /* the result, with or without a checker */
    Comparison comparison; /* its verdict is VERDICT_NONE unless the texts were compared */
    Buf recoded;           /* empty unless it stands for the answer */
} OutputCheck;

/* Longer texts are only ever read in parts. */
enum { MOST_WHOLE_TEXT_BYTES = 16 << 20 };

bool output_check_open(OutputCheck *check, Error *error);
void output_check_close(OutputCheck *check);
/* Judges the output as it was printed. */
bool output_check_run(OutputCheck *check, Error *error);
/* Replaces the result, and gives all of the test's credit or none. */
void output_check_decide(OutputCheck *check, Verdict verdict);
/* The result as the problem's rules name it, with its cause. */
ExitVerdict output_check_verdict(const OutputCheck *check);

/* All of a text, read into `buffer` if it is a file. */
bool text_read_whole(Text text, Buf *buffer, Str *bytes, Error *error);
