/* Where the result depends on a choice that an instructor or another judge may make differently. */
#include "diagnose/checks/checks.h"

static const NoteText standard_error = {
    "standard-error",
    N_("The program writes to standard error. That does no harm here, but an old HUSTOJ such as "
       "SHUOJ's counts it as a Runtime Error, so delete debugging output before you submit.")};

static void note_standard_error(Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    for (size_t i = 0; i < result->problem->tests.count; i++) {
        /* On a crash it is the C library that writes there. */
        if (!result->tests[i].wrote_errors || result->tests[i].verdict > VERDICT_WA)
            continue;
        const char *const writers = "stderr`cerr`clog`perror";
        const Lexeme *writer = code_find(diagnosis->code.first, writers);
        const bool only_one = writer && !code_has(writer + 1, NULL, writers);
        diagnosis_note(diagnosis, &standard_error,
                       (NoteDetails){.location = location_of(only_one ? writer : NULL)});
        return;
    }
}

static bool fails_only_disputed(const Result *result) {
    const ProblemRecord *record = result->problem;
    bool others = false;
    for (size_t i = 0; i < record->tests.count; i++) {
        if (record->groups.items[record->tests.items[i].group].disputed.en)
            continue;
        if (result->tests[i].verdict != VERDICT_AC)
            return false;
        others = true;
    }
    return others;
}

/* Tests that were not run count too; else skipping the named groups might not be enough. */
static bool has_unpassed_test(const Result *result, size_t group) {
    const ProblemRecord *record = result->problem;
    for (size_t i = 0; i < record->tests.count; i++)
        if (record->tests.items[i].group == group && result->tests[i].verdict != VERDICT_AC)
            return true;
    return false;
}

static void note_disputed_groups(Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    if (result->deciding == NO_TEST || !fails_only_disputed(result))
        return;
    AUTO(buf_free) Buf options = {0};
    for (size_t g = 0; g < result->problem->groups.count; g++)
        if (has_unpassed_test(result, g))
            buf_printf(&options, " --skip-group %s", result->problem->groups.items[g].name);
    const TestRecord *test = &result->problem->tests.items[result->deciding];
    const Group *group = &result->problem->groups.items[test->group];
    const NoteText wording = {
        "disputed-group",
        N_("It fails only in the disputed group `%1$s`. %3$s With `%2$s` it is accepted.")};
    diagnosis_note(
        diagnosis, &wording,
        (NoteDetails){.test = test->name,
                      .words = {group->name, options.data + 1},
                      .quoted = message_of_bilingual(&diagnosis->arena, group->disputed)});
}

void note_rules(Diagnosis *diagnosis) {
    if (!diagnosis->result->tests)
        return;
    note_disputed_groups(diagnosis);
    note_standard_error(diagnosis);
}
