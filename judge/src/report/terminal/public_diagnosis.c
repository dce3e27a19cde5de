#include "report/terminal/public_diagnosis.h"

#include "report/terminal/detail.h"
#include "report/visibility.h"

char *public_diagnosis(const Results *results, const Result *result, Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    Result shown = *result;
    shown.notes = (__typeof__(shown.notes)){0};
    for (size_t i = 0; i < result->notes.count; i++)
        if (may_see_note(result, &result->notes.items[i], FOR_STUDENT))
            ARENA_PUSH(&arena, &shown.notes,
                       note_as_shown(results, &result->notes.items[i], FOR_STUDENT));
    if (result_failed_a_test(result) &&
        !may_see_test(result->problem, result->deciding, FOR_STUDENT))
        shown.deciding = NO_TEST;
    if (!may_see_all(result->problem, FOR_STUDENT))
        shown.smallest = NULL;
    char *diagnosis = diagnosis_text(&shown, lang);
    if (result->verdict != VERDICT_AC)
        return diagnosis;
    AUTO_FREE char *notes = diagnosis;
    return xasprintf("%s%s%s", verdict_name(VERDICT_AC, lang), notes[0] ? "\n\n" : "", notes);
}
