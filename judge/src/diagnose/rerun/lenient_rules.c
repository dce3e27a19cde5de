/* Whether a failing program would pass under the lenient `classroom` rules. */
#include "config/problem_file.h"
#include "diagnose/output_match.h"
#include "diagnose/rerun/experiments.h"

#define LENIENT "classroom"

static const NoteText passes = {
    "passes-under-classroom",
    N_("It fails only by the strict `%1$s` rules: with `--rules classroom` it passes every test.")};
static const NoteText passes_one = {"passes-under-classroom",
                                    N_("On this input it fails only by the strict `%1$s` rules: "
                                       "with `--rules classroom` it passes.")};

/* What a compiler says of code that a newer or a GNU dialect would take. */
static bool blames_dialect(const char *messages) {
    static const char *const clues[] = {"M_PI",
                                        "M_E",
                                        "M_SQRT",
                                        "M_L",
                                        "-std=",
                                        "typeof",
                                        "asm",
                                        "C++14",
                                        "C++17",
                                        "is not a member of",
                                        "implicit declaration"};
    for (size_t i = 0; i < COUNT_OF(clues); i++)
        if (strstr(messages, clues[i]))
            return true;
    return false;
}

static bool may_be_forgiven(const Diagnosis *diagnosis, const Failure *failure) {
    const Result *result = diagnosis->result;
    const bool undeclared = strstr(result->messages, "implicit declaration");
    switch (failure->verdict) {
    case VERDICT_PE:
        return true;
    case VERDICT_WA:
        return undeclared || (result->problem->rules.comparer == COMPARE_LINES &&
                              (!excerpt_is_whole(failure->answer) ||
                               same_words(failure->output.text, failure->answer.text)));
    case VERDICT_RE:
        return undeclared || failure->cause == CAUSE_STARTS_PROCESS ||
               failure->cause == CAUSE_EXIT_STATUS || failure->cause == CAUSE_STACK_OVERFLOW;
    case VERDICT_TLE:
        /* -O2 may save it, but to find out can cost the whole limit again. It would always save the
         * smallest input that times out. */
        return diagnosis->thorough && !has_one_test(diagnosis) &&
               diagnosis->job->submission.language->c_family && failure->cause != CAUSE_IDLE &&
               !strstr(result->flags ?: "", "-O") && !diagnosis_noted(diagnosis, "end-of-input");
    default:
        return false;
    }
}

static bool is_plausible(const Diagnosis *diagnosis) {
    if (diagnosis->result->verdict == VERDICT_CE)
        return blames_dialect(diagnosis->result->messages ?: "");
    for (size_t i = 0; i < diagnosis->failures.count; i++)
        if (!may_be_forgiven(diagnosis, &diagnosis->failures.items[i]))
            return false;
    return diagnosis->failures.count;
}

/* As the option gives them: a problem file's own settings stay on top. */
static bool load_lenient_rules(Diagnosis *diagnosis, Rules *rules) {
    *rules = *rules_named(LENIENT);
    if (!diagnosis->problem->file)
        return true;
    Error ignored;
    Problem *problem =
        problem_load(diagnosis->problem->file, &(ProblemOverrides){.rules = LENIENT}, &ignored);
    if (!problem)
        return false;
    *rules = problem->rules;
    for (LanguageFlags *row = rules->flags; row < rules->flags + MOST_FLAG_ROWS; row++)
        *row = (LanguageFlags){arena_strdup(&diagnosis->arena, row->language),
                               arena_strdup(&diagnosis->arena, row->flags)};
    problem_free(problem);
    return true;
}

static bool plan(Diagnosis *diagnosis, Rebuild *rebuild) {
    /* In a batch, a program that turns out to be slow is dropped early. */
    if (!diagnosis->thorough)
        rebuild->problem.limits.time_ms = MAX(rebuild->problem.limits.time_ms / 4, 1);
    return !streq(diagnosis->problem->rules.name, LENIENT) && is_plausible(diagnosis) &&
           load_lenient_rules(diagnosis, &rebuild->problem.rules);
}

static bool conclude(Diagnosis *diagnosis, const Rebuild *rebuild, Error *error) {
    const uint64_t budget_ms = 4 * (uint64_t)rebuild->problem.limits.time_ms;
    Rejudging rejudging;
    if (!rejudge_rebuild(diagnosis, rebuild, budget_ms, &rejudging, error))
        return false;
    if (rejudging.verdict == VERDICT_AC)
        diagnosis_note(diagnosis, has_one_test(diagnosis) ? &passes_one : &passes,
                       (NoteDetails){.words = {diagnosis->problem->rules.name}});
    return true;
}

const Experiment with_classroom_rules = {plan, conclude};
