/* The line where a Python program raised the exception that ended it. */
#include "diagnose/checks/checks.h"
#include "diagnose/message_text.h"
#include "diagnose/output_match.h"

static const NoteText raises = {"exception", N_("This line raises `%1$s`.")};

static Message advice_on(Str exception) {
    const Str literal = text_between(exception, ": '", "'");
    if (str_starts(exception, "EOFError"))
        return MSG(" The program reads more lines than the input has.");
    if (str_starts(exception, "ValueError") && str_find(str_trim(literal), " "))
        return MSG(" `input()` gives a whole line: take it apart with `split()`.");
    if (str_starts(exception, "RecursionError"))
        return MSG(" The recursion never stops, or needs `sys.setrecursionlimit`.");
    return (Message){0};
}

void note_exception_at(Diagnosis *diagnosis, const Failure *failure, Location location) {
    if (!location.file || !failure->detail)
        return;
    AUTO(buf_free) Buf text = {0};
    text_add_printable(&text, str_of(failure->detail), ONE_LINE);
    diagnosis_note(diagnosis, &raises,
                   (NoteDetails){.location = location,
                                 .test = failure->test,
                                 .words = {buf_str(&text).data},
                                 .postscript = advice_on(buf_str(&text))});
}

/* A traceback ends with the innermost frame, so one that is cut short does not tell. */
void note_exception(Diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->failures.count; i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        if (failure->cause != CAUSE_EXCEPTION || !failure->test)
            continue;
        Location innermost = {0};
        Str rest = is_whole(failure->errors) ? failure->errors.text : STR("");
        for (Str line; str_next(&rest, '\n', &line);) {
            const Str path = text_between(line, "  File \"", "\", line ");
            const unsigned number = (unsigned)leading_number(text_after(line, "\", line "));
            const Location location = diagnosis_locate(diagnosis, path, number);
            if (location.file && !str_find(path, "/lib/python") &&
                source_line(location.file, number).len)
                innermost = location;
        }
        note_exception_at(diagnosis, failure, innermost);
        return;
    }
}
