#include "formats/export.h"

static void note_what_hustoj_lacks(const ExportProblem *exported) {
    const Problem *problem = exported->problem;
    for (size_t i = 0; i < problem->groups.count; i++) {
        const Group *group = &problem->groups.items[i];
        if (group->needs.count && exported->weighted)
            export_note(exported, "left out: that %s needs other groups", group->name);
        if (group->hint.en || group->hint.zh || group->hidden)
            export_note(exported, "left out: the groups' hints and which are hidden");
    }
    if (problem->has_commands)
        export_note(exported,
                    "left out: the tests' `args`, `exit`, `given`, `writes` and `regex`; the site "
                    "gives a program only standard input, so right programs will fail there");
    if (problem->ignores_prompts)
        export_note(exported, "left out: `prompts: ignore`; the site compares all that is printed");
    if (problem->provided.count)
        export_note(exported,
                    "left out: `provide`; the site builds a submission alone, so one that "
                    "needs those files fails there");
    if (problem->source_rules.languages.count)
        export_note(exported, "left out: which languages the problem takes");
    if (problem->source_rules.forbidden.count || problem->source_rules.recursive.count)
        export_note(exported, "left out: `forbid` and `recursive`; the site accepts a program that "
                              "breaks them");
    if (problem->input || problem->validator)
        export_note(exported, "left out: how inputs are made and validated");
    const Comparer comparer = problem->rules.comparer;
    if (comparer != COMPARE_HUSTOJ_2015 && comparer != COMPARE_HUSTOJ_TODAY)
        export_note(exported,
                    "left out: the rules (%s); the site compares, compiles and scores by its own",
                    problem->rules.name);
    if (exported->weighted)
        export_note(exported,
                    "the weights in the tests' names count only where the site is in OI mode");
}

bool export_problem(const Problem *problem, const Suite *suite, const ExportOptions *options,
                    Arena *arena, FormatNotes *notes, Error *error) {
    if (!suite->count)
        return fail_user(error, "%s has no tests to export", problem->name);
    ExportProblem exported = {problem, options, arena, .notes = notes};
    export_add_tests(&exported, suite);
    if (!export_add_code(&exported, error))
        return false;
    note_what_hustoj_lacks(&exported);
    return (streq(options->format, "fps") ? write_fps : write_hustoj)(&exported, error);
}
