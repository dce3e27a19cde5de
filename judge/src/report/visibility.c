#include "report/visibility.h"

#include "model/gradebook.h"
#include "report/outcome.h"

bool may_see_all(const ProblemRecord *problem, Viewer viewer) {
    for (size_t g = 0; viewer == FOR_STUDENT && g < problem->groups.count; g++)
        if (problem->groups.items[g].hidden)
            return false;
    return true;
}

bool may_see_test(const ProblemRecord *problem, size_t test, Viewer viewer) {
    return viewer == FOR_INSTRUCTOR || !group_of_test(problem, test)->hidden;
}

bool may_see_example(const Result *result, const Counterexample *example, Viewer viewer) {
    return example && (example->shareable || may_see_all(result->problem, viewer));
}

/* A note that names no test may come from the hunt, if there was one. A fix does not. */
bool may_see_note(const Result *result, const Note *note, Viewer viewer) {
    const ProblemRecord *problem = result->problem;
    if (viewer == FOR_STUDENT && is_for_instructor(note))
        return false;
    if (may_see_all(problem, viewer))
        return true;
    if (!note->test)
        return !result->smallest || result->smallest->shareable || note->after;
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

static void hide_tests(Arena *arena, Result *result) {
    const ProblemRecord *problem = result->problem;
    TestResult *tests = ARENA_NEW(arena, TestResult, problem->tests.count);
    uint32_t time_ms = 0;
    uint64_t memory_kb = 0;
    for (size_t t = 0; t < problem->tests.count; t++) {
        const TestResult *test = &result->tests[t];
        tests[t] = may_see_test(problem, t, FOR_STUDENT)
                       ? *test
                       : (TestResult){test->verdict, .credit = test->credit};
        time_ms = MAX(time_ms, tests[t].time_ms);
        memory_kb = MAX(memory_kb, tests[t].memory_kb);
    }
    if (result_failed_a_test(result) && !may_see_test(problem, result->deciding, FOR_STUDENT))
        result->deciding = NO_TEST;
    result->tests = tests;
    result->time_ms = MIN(result->time_ms, time_ms);
    result->memory_kb = MIN(result->memory_kb, memory_kb);
}

/* What was assumed quotes the ranges of hidden tests. */
static const Counterexample *without_assumption(Arena *arena, const Counterexample *example) {
    if (!example)
        return NULL;
    Counterexample *copy = ARENA_NEW(arena, Counterexample, 1);
    *copy = *example;
    copy->assumed = (Message){0};
    return copy;
}

Result result_for_student(Arena *arena, const Results *results, const Result *result) {
    Result shown = *result;
    shown.notes = (__typeof__(shown.notes)){0};
    for (size_t i = 0; i < result->notes.count; i++)
        if (may_see_note(result, &result->notes.items[i], FOR_STUDENT))
            ARENA_PUSH(arena, &shown.notes,
                       note_as_shown(results, &result->notes.items[i], FOR_STUDENT));
    if (may_see_all(result->problem, FOR_STUDENT))
        return shown;
    if (!may_see_example(result, result->smallest, FOR_STUDENT))
        shown.smallest = NULL;
    if (!may_see_example(result, result->counterexample, FOR_STUDENT))
        shown.counterexample = NULL;
    shown.smallest = without_assumption(arena, shown.smallest);
    shown.counterexample = without_assumption(arena, shown.counterexample);
    if (shown.tests)
        hide_tests(arena, &shown);
    if (shown.status == STATUS_ERROR) /* a failing checker may quote the test */
        shown.reason = MSG("the cause is in the judge's log");
    return shown;
}

Results results_for_students(Arena *arena, const Results *results) {
    Results shown = *results;
    shown.submissions = (__typeof__(shown.submissions)){0};
    for (size_t i = 0; i < results->submissions.count; i++)
        ARENA_PUSH(arena, &shown.submissions,
                   result_for_student(arena, results, &results->submissions.items[i]));
    return shown;
}
