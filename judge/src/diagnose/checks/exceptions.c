/* The line where a Python or Java program raised the exception that ended it. */
#include "diagnose/checks/checks.h"
#include "diagnose/message_text.h"
#include "diagnose/output_match.h"
#include "source/java_classes.h"

static const NoteText raises = {"exception", N_("This line raises `%1$s`.")};
static const NoteText throws = {"exception", N_("This line throws `%1$s`.")};
static const NoteText recurses = {"stack-overflow",
                                  N_("The stack overflowed in the calls on this line. The "
                                     "recursion never stops, or goes too deep.")};

static Message advice_on(Str exception) {
    const Str literal = text_between(exception, ": '", "'");
    if (str_starts(exception, "EOFError"))
        return MSG(" The program reads more lines than the input has.");
    if (str_starts(exception, "ValueError") && str_find(str_trim(literal), " "))
        return MSG(" `input()` gives a whole line: take it apart with `split()`.");
    if (str_starts(exception, "RecursionError"))
        return MSG(" The recursion never stops, or needs `sys.setrecursionlimit`.");
    if (str_starts(exception, "java.lang.NumberFormatException") &&
        str_find(str_trim(text_between(exception, ": \"", "\"")), " "))
        return MSG(" The text holds more than one word: take it apart with `split`.");
    return (Message){0};
}

void note_exception_at(Diagnosis *diagnosis, const Failure *failure, Location location) {
    if (!location.file || !failure->detail)
        return;
    AUTO(buf_free) Buf text = {0};
    text_add_printable(&text, str_of(failure->detail), ONE_LINE);
    diagnosis_note(diagnosis, diagnosis->job->submission.language->jvm ? &throws : &raises,
                   (NoteDetails){.location = location,
                                 .test = failure->test,
                                 .words = {buf_str(&text).data},
                                 .postscript = advice_on(buf_str(&text))});
}

/* The one source that declares the class of a frame such as `shop.Till$1.run`; or NULL. A source
 * inside a problem's wrapper may be only the methods of a class. */
static const SourceRecord *source_of_frame(const Diagnosis *diagnosis, const JavaClasses *classes,
                                           Str method) {
    Str name = {0};
    for (Str part; str_next(&method, '.', &part) && method.len;)
        name = part;
    AUTO_FREE char *outermost = xstrndup(name.data ?: "", text_before(name, "$").len);
    const Code *code = &diagnosis->code;
    const SourceRecord *found = NULL;
    for (size_t i = 0; i < code->file_count; i++) {
        if (!words_contain(classes[i].outermost, outermost))
            continue;
        if (found)
            return NULL;
        found = &code->files[i];
    }
    const bool wrapped = diagnosis->problem->wrappers.count && !diagnosis->problem->provided.count;
    return !found && wrapped && code->file_count == 1 ? code->files : found;
}

/* A stack trace starts with the innermost frame, and the last cause is where it all began. In an
 * overflow the innermost is anywhere, so that takes the first frame that comes twice. */
static Location place_in_stack_trace(Diagnosis *diagnosis, const Failure *failure) {
    const Code *code = &diagnosis->code;
    JavaClasses *classes = ARENA_NEW(&diagnosis->arena, JavaClasses, code->file_count);
    for (size_t i = 0; i < code->file_count; i++)
        classes[i] = java_classes(&diagnosis->arena, code->files[i].text);
    const bool overflow = failure->cause == CAUSE_STACK_OVERFLOW;
    Str rest = text_after(failure->errors.text, "Exception in thread \"");
    const char *thrown = overflow ? "java.lang.StackOverflowError" : failure->detail ?: "";
    bool is_cause = false;
    Location innermost = {0};
    for (Str line; str_next(&rest, '\n', &line) && !str_starts(line, "Exception in thread ");) {
        const Str method = text_between(line, "\tat ", "(");
        const unsigned number = (unsigned)leading_number(text_after(line, ".java:"));
        if (!str_starts(line, "\t") && str_find(line, thrown)) {
            is_cause = true;
            innermost = (Location){0};
        }
        /* The library's frames name their module, as in `java.base/`. */
        if (!is_cause || innermost.file || !number || !method.len || str_find(method, "/") ||
            !text_ends_in(line, ")"))
            continue;
        const SourceRecord *file = source_of_frame(diagnosis, classes, method);
        if (file && source_line(file, number).len &&
            (!overflow || memmem(rest.data, rest.len, line.data, line.len)))
            innermost = (Location){file, number};
    }
    return innermost;
}

/* A hunt's counterexample keeps no standard error. */
static const Failure *first_test_with(const Diagnosis *diagnosis, Cause cause) {
    for (size_t i = 0; i < diagnosis->failures.count; i++)
        if (diagnosis->failures.items[i].cause == cause && diagnosis->failures.items[i].test)
            return &diagnosis->failures.items[i];
    return NULL;
}

static void note_java_exception(Diagnosis *diagnosis) {
    const Failure *thrown = first_test_with(diagnosis, CAUSE_EXCEPTION);
    if (thrown)
        note_exception_at(diagnosis, thrown, place_in_stack_trace(diagnosis, thrown));
    const Failure *deep = first_test_with(diagnosis, CAUSE_STACK_OVERFLOW);
    const Location location = deep ? place_in_stack_trace(diagnosis, deep) : (Location){0};
    if (location.file)
        diagnosis_note(diagnosis, &recurses,
                       (NoteDetails){.location = location, .test = deep->test});
}

/* A traceback ends with the innermost frame, so one that is cut short does not tell. */
void note_exception(Diagnosis *diagnosis) {
    if (diagnosis->job->submission.language->jvm) {
        note_java_exception(diagnosis);
        return;
    }
    const Failure *failure = first_test_with(diagnosis, CAUSE_EXCEPTION);
    if (!failure)
        return;
    Location innermost = {0};
    Str rest = excerpt_is_whole(failure->errors) ? failure->errors.text : STR("");
    for (Str line; str_next(&rest, '\n', &line);) {
        const Str path = text_between(line, "  File \"", "\", line ");
        const unsigned number = (unsigned)leading_number(text_after(line, "\", line "));
        const Location location = diagnosis_locate(diagnosis, path, number);
        if (location.file && !str_find(path, "/lib/python") &&
            source_line(location.file, number).len)
            innermost = location;
    }
    note_exception_at(diagnosis, failure, innermost);
}
