#include "diagnose/rerun/sanitizer_notes.h"

#include <inttypes.h>

#include "base/units.h"
#include "diagnose/checks/checks.h"

static const NoteText overflow_of_int = {
    "signed-overflow",
    N_("%1$s does not fit in an `int`, which ends at about 2.1 billion. Use `long long`.")};
static const NoteText overflow = {"signed-overflow",
                                  N_("%1$s does not fit in `%2$s`, so the result is wrong.")};
static const NoteText overflow_unquoted = {"signed-overflow",
                                           N_("A result on this line does not fit in `%2$s`.")};
static const NoteText bad_shift = {
    "bad-shift", N_("This line shifts by %1$s bits, but a shift must be from 0 to 31 for an `int`, "
                    "and to 63 for a `long long` such as `1LL`.")};
static const NoteText bad_index = {
    "out-of-bounds",
    N_("Index %1$s is outside an array of size %2$s, whose indexes run from 0 to %3$s.")};
static const NoteText bad_index_in = {"out-of-bounds",
                                      N_("In `%4$s`, index %1$s is outside an array of size %2$s, "
                                         "whose indexes run from 0 to %3$s.")};
static const NoteText bad_index_of_variable = {
    "out-of-bounds",
    N_("Index %1$s is outside the array `%4$s` of size %2$s, whose indexes run from 0 to %3$s.")};
static const NoteText bad_index_in_string = {
    "out-of-bounds", N_("In `%4$s`, index %1$s is outside a string of length %2$s. A subscript "
                        "never makes a string longer; `+=` and `resize` do.")};
static const NoteText bad_index_of_container = {
    "out-of-bounds",
    N_("Index %1$s is outside a container of size %2$s, whose indexes run from 0 to %3$s.")};
static const NoteText index_of_empty = {
    "out-of-bounds",
    N_("Index %1$s is used on a container of size 0. Give it a size first, or use `push_back`.")};
static const NoteText bad_index_unsized = {
    "out-of-bounds",
    N_("Index %1$s is outside the array. An array declared with size n has the indexes 0 to n-1.")};
static const NoteText bad_index_unsized_in = {
    "out-of-bounds", N_("In `%4$s`, index %1$s is outside the array. An array declared with size n "
                        "has the indexes 0 to n-1.")};
static const NoteText missing_element = {
    "out-of-bounds", N_("This line uses an element that the string or container does not have.")};
static const NoteText outside_variable = {
    "out-of-bounds", N_("This line reaches outside `%4$s`, which has only %2$s bytes.")};
static const NoteText outside_block = {
    "out-of-bounds", N_("This line reaches outside an array that has only %2$s bytes.")};
static const NoteText outside_array = {
    "out-of-bounds",
    N_("This line reaches outside an array. Check its indexes against the array's size.")};
static const NoteText null_pointer = {
    "null-pointer", N_("This line uses a pointer that is NULL, so it points at nothing.")};
static const NoteText wild_pointer = {
    "invalid-access", N_("This line uses memory that the program may not: a pointer is not set, an "
                         "index is far outside its array, or a string constant is changed.")};
static const NoteText division_by_zero = {"division-by-zero",
                                          N_("This line divides by zero, with `/` or `%%`.")};
static const NoteText deep_recursion = {
    "stack-overflow", N_("`%1$s` is called inside itself so many times that the stack of %2$s runs "
                         "out. Check that the recursion always reaches a case that stops it.")};
static const NoteText large_locals = {"stack-overflow",
                                      N_("The local variables of `%1$s` do not fit in the stack of "
                                         "%2$s. Make large arrays global or `static`.")};
static const NoteText freed_memory = {"use-after-free",
                                      N_("This line uses memory that has already been freed.")};
static const NoteText no_return = {
    "missing-return", N_("This function ends without a `return`, though it must give a value; with "
                         "`-O2` that often crashes. Return a value, or declare it `void`.")};

/* One finding on its way to a note. */
typedef struct {
    Diagnosis *diagnosis;
    const SanitizerReport *finding;
    const Frame *frame; /* the innermost that is the student's */
    NoteDetails details;
} PendingNote;

static const char *number(const PendingNote *note, int64_t value) {
    return arena_printf(&note->diagnosis->arena, "%" PRId64, value);
}

static Str line_of(const PendingNote *note) {
    return source_line(note->details.location.file, note->details.location.line);
}

static void set_size(PendingNote *note, int64_t size) {
    note->details.words[1] = number(note, size);
    note->details.words[2] = number(note, size - 1);
}

/* The subscript whose bracket GCC points at, as `f[i][j - 1]`; empty if that is not clear. */
static Str subscript_at(const PendingNote *note) {
    const Str line = line_of(note);
    const unsigned column = note->frame->position.column;
    if (!column || column > line.len)
        return STR("");
    const char *bracket = line.data + column - 1; /* the opening one in C, the closing one in C++ */
    for (const Lexeme *at = note->diagnosis->code.first; at->text.len; at++)
        if (at->closer && (at->text.data == bracket || at->closer->text.data == bracket) &&
            subscript_start(at))
            return code_between(subscript_start(at), at->closer);
    return STR("");
}

static const NoteText *describe_index(PendingNote *note, const char *index, Str subscript) {
    note->details.words[0] = index;
    note->details.words[3] = diagnosis_quote(note->diagnosis, subscript);
    set_size(note, note->finding->size);
    if (note->finding->fault == FAULT_MEASURED_STRING)
        return &bad_index_in_string;
    if (note->finding->size <= 0)
        return subscript.len ? &bad_index_unsized_in : &bad_index_unsized;
    return subscript.len ? &bad_index_in : &bad_index;
}

static const NoteText *describe_container(PendingNote *note) {
    note->details.words[0] = number(note, note->finding->index);
    set_size(note, note->finding->size);
    return note->finding->size ? &bad_index_of_container : &index_of_empty;
}

/* ASan counts bytes. They give an index only if one whole element was accessed: by the student's
 * own line or by scanf, and with no member or row that might be a part of an element. */
static bool counts_elements(const PendingNote *note) {
    const SanitizerReport *finding = note->finding;
    const Code *code = &note->diagnosis->code;
    const Str line = line_of(note);
    const bool scanned = str_find(finding->frames[0].function, "scanf") && !str_find(line, "%s");
    const bool has_rows = code_has(code->first, NULL, "( * @ ) [") ||
                          code_has(code->first, NULL, "[ ] [") || !finding->on_heap;
    return (note->frame == finding->frames || scanned) && finding->width > 0 &&
           finding->size % finding->width == 0 && finding->offset % finding->width == 0 &&
           str_find(line, "[") && !str_find(line, "].") && !str_find(line, "->") &&
           !(has_rows && str_find(line, "]["));
}

static const NoteText *describe_outside(PendingNote *note) {
    const SanitizerReport *finding = note->finding;
    const bool named = finding->subject.len;
    if (finding->size == UNKNOWN_SIZE)
        return &outside_array;
    note->details.words[3] = diagnosis_quote(note->diagnosis, finding->subject);
    if (!counts_elements(note)) {
        set_size(note, finding->size);
        return named ? &outside_variable : &outside_block;
    }
    note->details.words[0] = number(note, finding->offset / finding->width);
    set_size(note, finding->size / finding->width);
    return named ? &bad_index_of_variable : &bad_index;
}

static const NoteText *describe_overflow(PendingNote *note) {
    const SanitizerReport *finding = note->finding;
    note->details.words[0] = diagnosis_quote(note->diagnosis, finding->subject);
    note->details.words[1] = diagnosis_quote(note->diagnosis, finding->type);
    if (!finding->subject.len)
        return &overflow_unquoted;
    return str_is(finding->type, "int") ? &overflow_of_int : &overflow;
}

static size_t repeats_of(const SanitizerReport *finding, const Frame *frame) {
    size_t repeats = 0;
    for (const Frame *other = finding->frames; other < finding->frames + finding->frame_count;
         other++)
        repeats += other->position.line == frame->position.line &&
                   str_equal(other->position.path, frame->position.path);
    return repeats;
}

/* In a recursion, the line at fault is the call that repeats, not the one that met the end. */
static const NoteText *describe_stack(PendingNote *note) {
    const SanitizerReport *finding = note->finding;
    const Problem *problem = note->diagnosis->problem;
    size_t most = 1;
    for (const Frame *at = note->frame; at < finding->frames + finding->frame_count; at++) {
        const Location location =
            diagnosis_locate(note->diagnosis, at->position.path, at->position.line);
        if (location.file && repeats_of(finding, at) > most) {
            most = repeats_of(finding, at);
            note->frame = at;
            note->details.location = location;
        }
    }
    const Quantity stack = format_size(problem->rules.stack_bytes ?: problem->limits.memory_bytes);
    note->details.words[0] = diagnosis_quote(note->diagnosis, note->frame->function);
    note->details.words[1] = arena_strdup(&note->diagnosis->arena, stack.text);
    return most > 1 ? &deep_recursion : &large_locals;
}

static const NoteText *describe_finding(PendingNote *note, const Failure *failure) {
    const bool crashed = failure && failure->verdict == VERDICT_RE;
    /* A format that does not match its argument has been noted, and explains the crash. */
    const bool unexplained =
        crashed && !diagnosis_noted_at(note->diagnosis, note->details.location);
    switch (note->finding->fault) {
    case FAULT_OVERFLOW:
        return describe_overflow(note);
    case FAULT_SHIFT:
        note->details.words[0] = diagnosis_quote(note->diagnosis, note->finding->subject);
        return &bad_shift;
    case FAULT_INDEX:
        return describe_index(note, diagnosis_quote(note->diagnosis, note->finding->subject),
                              subscript_at(note));
    case FAULT_MEASURED_ARRAY:
    case FAULT_MEASURED_STRING:
        return describe_index(note, number(note, note->finding->index), note->finding->subject);
    case FAULT_CONTAINER:
        return describe_container(note);
    case FAULT_PAST_CONTAINER:
    case FAULT_PAST_STRING:
    case FAULT_PAST_ARRAY:
        return &missing_element;
    case FAULT_OUTSIDE:
        return describe_outside(note);
    case FAULT_ARRAY_LENGTH: /* a length of 0 is legal to GCC, and common with an empty input */
        note_early_size(note->diagnosis, note->details.location);
        return NULL;
    case FAULT_NULL:
        return &null_pointer;
    case FAULT_LOW_ADDRESS:
        return unexplained ? &null_pointer : NULL;
    case FAULT_WILD_ADDRESS:
        return unexplained ? &wild_pointer : NULL;
    case FAULT_DIVISION:
        return &division_by_zero;
    case FAULT_STACK: /* the sanitizer's frames are larger, so alone it proves nothing */
        return crashed && failure->cause == CAUSE_STACK_OVERFLOW ? describe_stack(note) : NULL;
    case FAULT_FREED:
        /* A pointer that was never set may point at what the C library has freed. */
        return code_has(note->diagnosis->code.first, NULL, "free`realloc") ||
                       note->diagnosis->cplusplus
                   ? &freed_memory
               : unexplained ? &wild_pointer
                             : NULL;
    case FAULT_NO_RETURN:
        return &no_return;
    default:
        return NULL;
    }
}

Location sanitizer_report_location(const Diagnosis *diagnosis, const SanitizerReport *finding,
                                   const Frame **frame) {
    Location location = {0};
    for (size_t i = 0; i < finding->frame_count && !location.file; i++) {
        const Position position = finding->frames[i].position;
        location = diagnosis_locate(diagnosis, position.path, position.line);
        if (frame)
            *frame = &finding->frames[i];
    }
    return location;
}

/* A value that was never set goes on to be a bad index, pointer or operand. A fault on a line that
 * has a mismatched format follows from that. */
static bool is_symptom(const PendingNote *note, const Failure *failure) {
    const Fault fault = note->finding->fault;
    if (fault == FAULT_ARRAY_LENGTH || fault == FAULT_NO_RETURN)
        return false;
    return (failure && diagnosis_noted(note->diagnosis, "uninitialised")) ||
           (diagnosis_noted(note->diagnosis, "format-mismatch") &&
            diagnosis_noted_at(note->diagnosis, note->details.location));
}

void note_fault(Diagnosis *diagnosis, const SanitizerReport *finding, const Failure *failure,
                const char *test) {
    PendingNote note = {.diagnosis = diagnosis, .finding = finding, .details.test = test};
    if (!failure)
        note.details.postscript = RIGHT_BY_LUCK;
    note.details.location = sanitizer_report_location(diagnosis, finding, &note.frame);
    if (!note.details.location.file || is_symptom(&note, failure))
        return;
    const NoteText *wording = describe_finding(&note, failure);
    if (wording)
        diagnosis_note(diagnosis, wording, note.details);
}
