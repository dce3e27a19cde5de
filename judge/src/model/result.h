/* What judging found, as plain data. A `Results` holds a record of each problem as it was judged,
 * and a `Result` for each submission, which has a `TestResult` for each test. The engine fills
 * them, score.h turns tests into a verdict and a score, and gradebook.h turns scores into grades.
 * Every report is a pure function of a `Results`, so a saved one can be shown again without
 * judging. */
#pragma once

#include "base/hash.h"
#include "model/command_line.h"
#include "model/problem.h"
#include "model/verdict.h"
#include "source/source_record.h"

enum { EXCERPT_BYTES = 1024 };

/* At most EXCERPT_BYTES of a text; raw bytes, which need not be UTF-8. */
typedef struct {
    Str text;
    uint64_t total_bytes;          /* of the whole */
    uint64_t offset, lines_before; /* the bytes and the line ends before `text` */
    bool mid_line;                 /* `text` starts inside a line */
} Excerpt;

/* All of a test's input or answer, in memory or in a file. Zero if it is not at hand. */
typedef struct {
    Str bytes;
    const char *path;
} WholeText;

static inline bool whole_text_is_known(WholeText whole) {
    return whole.path || whole.bytes.len;
}

typedef struct {
    const char *name;
    size_t group;
    double weight;
    Hash input_hash, answer_hash; /* of the bytes that were judged with */
    Excerpt input, answer;        /* their starts */
    CommandLine command;
    WholeText whole_input, whole_answer; /* `grade` sets them, if a submission fails the test */
} TestRecord;

/* A problem as it was judged. */
typedef struct {
    const char *name, *id;
    Bilingual title;
    Bilingual statement; /* Markdown text, not paths */
    Limits limits;
    Rules rules;
    Tolerance tolerance;
    bool has_checker, interactive, ignores_prompts;
    Hash tests_hash;   /* of every test's name, group, weight and data, and of the checker */
    VEC(Group) groups; /* as in the problem, without recipes */
    VEC(TestRecord) tests;
    /* For finding programs in hand-ins; not saved. */
    ProvidedFiles provided;
    Words languages;
} ProblemRecord;

static inline const Group *group_of_test(const ProblemRecord *problem, size_t test) {
    return &problem->groups.items[problem->tests.items[test].group];
}

/* Why one test failed. */
typedef struct {
    Cause cause;
    const char *detail;   /* see Cause; may be NULL */
    uint64_t line;        /* WA and PE without a checker: the output's first line that differs */
    uint64_t answer_line; /* and the answer's */
    size_t bytes_alike;   /* with `line`: how far into the excerpts that difference is; not saved */
    /* The starts of both texts. When they first differ too far in for that, `skipped` is set and
     * both begin shortly before the difference. */
    Excerpt output, answer;
    bool skipped;
    Excerpt errors; /* standard error */
    /* With an interactor: the end of what was said, in lines that start with "> " if the program
     * said them and "< " if the interactor did. */
    Excerpt exchange;
    const char *staff_message; /* what the checker wrote for staff alone; may be NULL */
    const char *refused_write; /* the first path that it was not allowed to write; may be NULL */
    bool only_prompts;         /* it would have passed under `prompts: ignore` */
} Evidence;

typedef struct {
    Verdict verdict; /* VERDICT_NONE: not run */
    uint32_t time_ms;
    uint64_t memory_kb;       /* peak resident size; on MLE, the amount asked for */
    float credit;             /* the share of the test earned, from 0 to 1 */
    bool borderline;          /* it finished in the last 20% of the time limit */
    bool wrote_errors;        /* it wrote to standard error */
    bool recoded;             /* it matched a GBK answer only when that was read as UTF-8 */
    const Evidence *evidence; /* NULL on AC, and when not run */
} TestResult;

/* A remark that never changes a verdict. */
typedef struct {
    const char *kind; /* such as "signed-overflow" */
    const char *file; /* in a hand-in of several files; else NULL */
    unsigned line;    /* 0: none */
    Message text;
    const char *code; /* that source line, or NULL */
    const char *test; /* the test whose data it quotes or ran on, or NULL */
    /* A fix has a note for each line that it changes: that whole line, before and after, and the
     * kind of change in words that students who made the same mistake share. */
    const char *before, *after;
    Message change;
} Note;

/* Who gave the expected output of a counterexample that a class found. */
typedef enum { BASIS_NONE, BASIS_REFERENCE, BASIS_MAJORITY } Basis;

/* An input that a program fails on. */
typedef struct {
    Str input, expected, output;
    Verdict verdict;
    Cause cause;
    const char *detail;
    Str drawing;               /* by the problem's drawer; may be empty */
    const char *staff_message; /* as in Evidence */
    const char *command;       /* that repeats it; NULL unless it has arguments or files */
    /* The rest is set only when a class checks itself. */
    Basis basis;
    bool shareable;           /* it tells nothing of hidden tests */
    Message assumed;          /* as in Problem */
    const char *problem_path; /* for the command that adds it as a test; may be NULL */
} Counterexample;

typedef enum {
    STATUS_GRADED,
    STATUS_MISSING,
    STATUS_UNREADABLE,
    STATUS_AMBIGUOUS,
    STATUS_UNMATCHED,
    STATUS_ERROR, /* the verdict is JE */
} Status;

/* In enum order, ending in NULL. */
extern const char *const status_names[];

/* One thing that a submission is marked on. */
typedef struct {
    const char *name;
    double earned, possible; /* in points, which all parts of a score share */
    Message evidence;        /* why it earned that much */
} ScorePart;

/* The tests come first. A score with no parts is blank, which is not zero. */
typedef VEC(ScorePart) Score;

/* One submission. The engine fills the part from `status` down; its caller fills the rest. */
typedef struct {
    Arena arena; /* owns what the result points to, but for `problem` */
    const ProblemRecord *problem;
    const char *source; /* as the user knows it, such as "class/a.c" */
    const char *user;
    int64_t submitted;             /* seconds since 1970; 0 if unknown */
    const struct Attempt *attempt; /* `grade`: its place in the gradebook; else NULL */
    VEC(Note) notes;
    const Counterexample *smallest;       /* from a hunt, or NULL */
    const Counterexample *counterexample; /* `grade`: what an accepted program fails on, or NULL */
    unsigned expected; /* `check`: bit `1 << verdict` for each verdict that is right; else 0 */

    Status status;
    Message reason; /* why it was not graded */
    Score score;
    Verdict verdict;
    uint32_t time_ms;
    uint64_t memory_kb, code_bytes;
    const char *language;
    const char *compiler, *flags; /* its version line, and its arguments */
    const char *messages;         /* the compiler's, warnings too; never NULL once built */
    VEC(SourceRecord) files;      /* the main source first */
    TestResult *tests;            /* one for each test of `problem`; NULL if none ran */
    size_t deciding;              /* the test that gave the verdict, or NO_TEST */
} Result;

#define NO_TEST SIZE_MAX

/* Everything that one command judged: the content of results.json. Zero-initialise it. */
typedef struct {
    Arena arena;
    VEC(const ProblemRecord *) problems;
    VEC(Result) submissions;                 /* on the heap: add with VEC_PUSH */
    const struct Gradebook *gradebook;       /* `grade` only; see model/gradebook.h */
    const struct Similarities *similarities; /* `grade` only; see model/similarity.h */
    const struct Shard *shard;               /* NULL for a whole batch; see model/shard.h */
    const struct Findings *findings;         /* `check` only; see model/expectation.h */
} Results;

void results_free(Results *results);
/* The shell command that repeats a test; NULL unless the program is tested as a command. */
const char *result_command(Arena *arena, const Result *result, size_t test);
/* Whether it was run, and failed a test. Then `deciding` is that test. */
static inline bool result_failed_a_test(const Result *result) {
    return result->tests && result->deciding != NO_TEST;
}
/* False if the score is blank. */
bool result_is_scored(const Result *result);
/* What the parts earn together, from 0 to 100, to two decimals; 0 if the score is blank. */
double result_score(const Result *result);
/* The start of `text`, copied into `arena`. */
Excerpt excerpt_of(Arena *arena, Str text, uint64_t total_bytes);
