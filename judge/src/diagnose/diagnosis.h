/* The evidence on one judged submission, and the functions that add notes to its result. */
#pragma once

#include "engine/batch.h"
#include "source/code.h"

/* An input that the program failed on. The texts may be cut short. */
typedef struct {
    Verdict verdict;
    Cause cause;
    TestCase test_case;
    const char *detail; /* see Cause */
    Excerpt input, output, answer, errors;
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

/* A kind of note and its sentence, in which %1$s to %4$s stand for the words of its details. */
typedef struct {
    const char *kind;
    const char *text;
} NoteText;

typedef struct {
    const SourceRecord *file; /* NULL: nowhere */
    unsigned line;
} Location;

typedef struct {
    Location location;
    const char *test; /* as in Note */
    const char *words[4];
    Message quoted;     /* stands for the word after the last */
    Message postscript; /* follows the sentence; mostly empty */
} NoteDetails;

/* The postscript of a fault that was found on a test which passed. */
#define RIGHT_BY_LUCK MSG(" The answer came out right here, but it may not on another judge.")

static inline Location location_of(const Lexeme *at) {
    return at ? (Location){at->file, at->line} : (Location){0};
}

static inline bool is_at(const Lexeme *at, Location location) {
    return at->file == location.file && at->line == location.line;
}

/* The place that a compiler or a sanitizer names; nowhere if the file is not the student's. */
Location diagnosis_locate(const Diagnosis *diagnosis, Str path, unsigned line);
/* Adds a note, unless its kind is already noted at that location, or often enough. */
void diagnosis_note(Diagnosis *diagnosis, const NoteText *wording, NoteDetails details);
/* The same for a note on the line of `at`, which may be NULL, whose one word is `quoted`. */
void diagnosis_note_token(Diagnosis *diagnosis, const NoteText *wording, const Lexeme *at,
                          Str quoted);
bool diagnosis_noted(const Diagnosis *diagnosis, const char *kind);
/* A fix does not count, since it names no cause. */
bool diagnosis_noted_at(const Diagnosis *diagnosis, Location location);
/* Whether a note names a fault after which anything else that goes wrong is only its symptom. */
bool diagnosis_explains_all(const Diagnosis *diagnosis);
/* Whether there is a fix that leaves no cause to look for: each of its lines either has a note
 * already, or only prints another text. */
bool diagnosis_fix_explains(const Diagnosis *diagnosis);
/* A word for a note, from the student's text: on one line, printable and short. */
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
