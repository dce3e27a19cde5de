/* The look into one judged submission: the evidence, and the notes made of it. */
#pragma once

#include "engine/batch.h"
#include "source/code.h"

/* An input that the program failed on. The texts may be cut short. */
typedef struct {
    Verdict verdict;
    Cause cause;
    TestCase test_case;
    Excerpt output, answer;
    bool from_start;  /* the excerpts begin where the texts do */
    const char *test; /* NULL for the counterexample of a hunt */
} Failure;

typedef struct {
    Worker *worker;
    bool thorough; /* it is alone, so it may use the whole pool */
    const Job *job;
    const Problem *problem;
    Result *result;
    Arena arena;
    Code code; /* no tokens unless the language is of the C family */
    bool cplusplus;
    VEC(Failure) failures; /* the counterexample, then visible tests, then hidden ones */
    bool provisional;      /* the machine got in the way, so the notes are not to be kept */
    bool lacks_sanitizers;
} Diagnosis;

/* False if a source cannot be read, or is no longer what was judged. Close it either way. */
bool diagnosis_open(Diagnosis *diagnosis, Worker *worker, const Job *job, bool thorough);
void diagnosis_close(Diagnosis *diagnosis);
/* engine_each when thorough; else the tasks run here, one by one, until one gives false. */
bool diagnosis_each(const Diagnosis *diagnosis, size_t count, Task *task, void *context,
                    Error *error);

/* A kind of note and its sentence, in which %1$s to %4$s stand for a remark's words. */
typedef struct {
    const char *kind;
    const char *text;
} NoteText;

typedef struct {
    const SourceRecord *file; /* NULL: nowhere */
    unsigned line;
} Spot;

typedef struct {
    Spot spot;
    const char *test; /* as in Note */
    const char *words[4];
    Message quoted;     /* stands for the word after the last */
    Message postscript; /* follows the sentence; mostly empty */
} NoteDetails;

static inline Spot spot_of(const Lexeme *at) {
    return at ? (Spot){at->file, at->line} : (Spot){0};
}

static inline bool is_at(const Lexeme *at, Spot spot) {
    return at->file == spot.file && at->line == spot.line;
}

/* The place that a compiler or a sanitizer names; nowhere if the file is not the student's. */
Spot diagnosis_spot(const Diagnosis *diagnosis, Str path, unsigned line);
/* Adds a note, unless its kind is already noted at that spot, or often enough. */
void diagnosis_note(Diagnosis *diagnosis, const NoteText *wording, NoteDetails remark);
bool diagnosis_noted(const Diagnosis *diagnosis, const char *kind);
bool diagnosis_noted_at(const Diagnosis *diagnosis, Spot spot);
/* A remark's word from the student's text: on one line, printable and short. */
const char *diagnosis_quote(Diagnosis *diagnosis, Str text);
/* The first failure with that cause, or NULL. */
const Failure *failure_with_cause(const Diagnosis *diagnosis, Cause cause);

/* As in a hunt or with --input, so that passing it says nothing of the problem's tests. */
static inline bool has_one_test(const Diagnosis *diagnosis) {
    return diagnosis->result->problem->tests.count == 1;
}

static inline bool is_wrong_or_crash(Verdict verdict) {
    return verdict == VERDICT_WA || verdict == VERDICT_RE;
}

/* The notes that cost no build, one file each. */
void note_encoding(Diagnosis *diagnosis);
void note_nonportable_code(Diagnosis *diagnosis);
void note_reading(Diagnosis *diagnosis);
void note_output(Diagnosis *diagnosis);
void note_rules(Diagnosis *diagnosis);
/* Which of the compiler's warnings count. */
typedef enum {
    WARNINGS_CERTAIN,
    WARNINGS_LIKELY, /* also those that say "may be" */
    WARNINGS_ALL,    /* also those that are mostly harmless: the result depends on the build */
} SuspectedFaults;
void note_warnings(Diagnosis *diagnosis, const char *messages, SuspectedFaults suspicion);
/* For a line where a size is unset or not positive. True if an array there takes its size from a
 * variable that is read only later. */
bool note_early_size(Diagnosis *diagnosis, Spot spot);
