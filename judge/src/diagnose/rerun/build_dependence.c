/* Results that depend on how the program happens to be compiled. For a single source only. */
#include "diagnose/checks/checks.h"
#include "diagnose/rerun/experiments.h"

enum { BUDGET_MS = 1500 };

static const NoteText fails_otherwise = {
    "optimisation",
    N_("It passes only by luck: compiled with `%1$s`, it gets %2$s on test %3$s. Look for a "
       "variable without a value, an index outside its array, or a missing `return`.")};
static const NoteText passes_zeroed = {
    "uninitialised", N_("It passes when it is optimised and its local variables start at 0, so it "
                        "most likely reads one that has no value yet. Unlike globals, they do not "
                        "start at 0: write `int sum = 0;` or `int a[100] = {0};`.")};

static bool applies(const Diagnosis *diagnosis) {
    return diagnosis->thorough && diagnosis->result->tests &&
           diagnosis->job->submission.language->c_family;
}

/* A note that names a line has already found the cause. */
static bool has_cause(const Diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->result->notes.count; i++)
        if (diagnosis->result->notes.items[i].line)
            return true;
    return diagnosis_noted(diagnosis, "wraps-32-bits");
}

static const char *other_level(const Diagnosis *diagnosis) {
    const char *flags = diagnosis->result->flags ?: "";
    return strstr(flags, "-O") && !strstr(flags, "-O0") ? "-O0" : "-O2";
}

static bool plan_other_optimisation(Diagnosis *diagnosis, Rebuild *rebuild) {
    const Result *result = diagnosis->result;
    if (!applies(diagnosis) || result->verdict != VERDICT_AC || result->time_ms > BUDGET_MS / 5)
        return false;
    rebuild->extras.compile_flags = words_split(&diagnosis->arena, other_level(diagnosis));
    return true;
}

static bool conclude_other_optimisation(Diagnosis *diagnosis, const Rebuild *rebuild,
                                        Error *error) {
    Rejudging rejudging;
    if (!rejudge_rebuild(diagnosis, rebuild, BUDGET_MS, &rejudging, error))
        return false;
    /* Frames are larger without optimisation, and a program with random numbers may fail by chance.
     */
    const bool too_deep = rejudging.verdict == VERDICT_RE && streq(other_level(diagnosis), "-O0");
    if (!is_wrong_or_crash(rejudging.verdict) || too_deep ||
        code_has(diagnosis->code.first, NULL, "time`clock`random_device`chrono"))
        return true;
    const char *test = diagnosis->result->problem->tests.items[rejudging.test].name;
    diagnosis_note(
        diagnosis, &fails_otherwise,
        (NoteDetails){.test = test,
                      .words = {other_level(diagnosis), verdict_code(rejudging.verdict), test}});
    note_warnings(diagnosis, rebuild->program.messages, WARNINGS_ALL);
    return true;
}

/* GCC sees most uninitialised variables only when it optimises. */
static bool plan_zeroed_locals(Diagnosis *diagnosis, Rebuild *rebuild) {
    const Result *result = diagnosis->result;
    if (!applies(diagnosis) || !is_wrong_or_crash(result->verdict) || has_cause(diagnosis))
        return false;
    const Cause cause = result->tests[result->deciding].evidence->cause;
    rebuild->extras.compile_flags =
        words_split(&diagnosis->arena, "-O2 -ftrivial-auto-var-init=zero");
    return result->verdict == VERDICT_WA || cause == CAUSE_INVALID_ACCESS;
}

static bool conclude_zeroed_locals(Diagnosis *diagnosis, const Rebuild *rebuild, Error *error) {
    Rejudging rejudging;
    if (!rejudge_rebuild(diagnosis, rebuild, BUDGET_MS, &rejudging, error))
        return false;
    if (rejudging.passed_deciding)
        note_warnings(diagnosis, rebuild->program.messages, WARNINGS_ALL);
    if (rejudging.verdict == VERDICT_AC && !has_cause(diagnosis))
        diagnosis_note(diagnosis, &passes_zeroed, (NoteDetails){0});
    return true;
}

const Experiment with_other_optimisation = {plan_other_optimisation, conclude_other_optimisation};
const Experiment with_zeroed_locals = {plan_zeroed_locals, conclude_zeroed_locals};
