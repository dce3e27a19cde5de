#include "report/visibility.h"

#include "model/gradebook.h"

bool may_see_all(const ProblemRecord *problem, Viewer viewer) {
    for (size_t g = 0; viewer == FOR_STUDENT && g < problem->groups.count; g++)
        if (problem->groups.items[g].hidden)
            return false;
    return true;
}

bool may_see_test(const ProblemRecord *problem, size_t test, Viewer viewer) {
    return viewer == FOR_INSTRUCTOR || !group_of_test(problem, test)->hidden;
}

/* A note that names no test may come from the hunt, if there was one. A fix does not. */
bool may_see_note(const Result *result, const Note *note, Viewer viewer) {
    const ProblemRecord *problem = result->problem;
    if (may_see_all(problem, viewer))
        return true;
    if (!note->test)
        return !result->smallest || note->after;
    for (size_t t = 0; t < problem->tests.count; t++)
        if (streq(problem->tests.items[t].name, note->test))
            return may_see_test(problem, t, viewer);
    return false;
}

Note note_as_shown(const Results *results, const Note *note, Viewer viewer) {
    const bool limited = viewer == FOR_STUDENT && results->gradebook &&
                         results->gradebook->terms.fixes == FIXES_LINE;
    if (!limited || !note->after)
        return *note;
    return (Note){note->kind, note->file, note->line,
                  MSG("Look at this line. It is part of a small change that makes the program pass "
                      "every test."),
                  .code = note->code};
}
