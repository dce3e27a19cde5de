#include "formats/export.h"

#include "formats/export_problem.h"

static const struct {
    const char *name;
    ParcelWriter *write;
} formats[] = {{"fps", write_fps}, {"hustoj", write_hustoj}};

void parcel_note(const Parcel *parcel, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *note = arena_take(parcel->arena, xvasprintf(format, arguments));
    va_end(arguments);
    if (!words_contain(*parcel->notes, note))
        ARENA_PUSH(parcel->arena, parcel->notes, note);
}

static void note_what_hustoj_lacks(const Parcel *parcel) {
    const Problem *problem = parcel->problem;
    for (size_t i = 0; i < problem->groups.count; i++) {
        const Group *group = &problem->groups.items[i];
        if (group->needs.count && parcel->weighted)
            parcel_note(parcel, "left out: that %s needs other groups", group->name);
        if (group->hint.en || group->hint.zh || group->hidden)
            parcel_note(parcel, "left out: the groups' hints and which are hidden");
    }
    if (problem->input || problem->validator)
        parcel_note(parcel, "left out: how inputs are made and validated");
    const Comparer comparer = problem->rules.comparer;
    if (comparer != COMPARE_HUSTOJ_2015 && comparer != COMPARE_HUSTOJ_TODAY)
        parcel_note(parcel,
                    "left out: the rules (%s); the site compares, compiles and scores by its own",
                    problem->rules.name);
    if (parcel->weighted)
        parcel_note(parcel,
                    "the weights in the tests' names count only where the site is in OI mode");
}

bool export_problem(const Problem *problem, const Suite *suite, const ExportOptions *options,
                    Arena *arena, Words *notes, Error *error) {
    if (!suite->count)
        return fail_user(error, "%s has no tests to export", problem->name);
    Parcel parcel = {problem, options, arena, .notes = notes};
    parcel_add_tests(&parcel, suite);
    if (!parcel_add_code(&parcel, error))
        return false;
    note_what_hustoj_lacks(&parcel);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (streq(options->format, formats[i].name))
            return formats[i].write(&parcel, error);
    return fail_user(error, "there is no format %s to export to", options->format);
}
