/* Results that depend on how the program happens to be compiled. For a single source only. */
#include "diagnose/rerun/rejudge.h"

enum { BUDGET_MS = 1500 };

static const Wording fails_otherwise = {
    "optimisation", N_("It passes only by luck: compiled with `%1$s`, it gets %2$s on test %3$s. "
                       "Look for a variable "
                       "without a value, an index outside its array, or a missing `return`.")};
static const Wording passes_zeroed = {
    "uninitialised",
    N_("It passes when it is optimised and its local variables start at 0, so it most "
       "likely reads one that has no value yet. Unlike globals, they do not start at 0: write `int "
       "sum = 0;` or `int a[100] = {0};`.")};

static bool applies(const Inquiry *inquiry) {
    return inquiry->thorough && inquiry->result->tests &&
           inquiry->job->submission.language->c_family;
}

/* A note that names a line has already found the cause. */
static bool has_cause(const Inquiry *inquiry) {
    for (size_t i = 0; i < inquiry->result->notes.count; i++)
        if (inquiry->result->notes.items[i].line)
            return true;
    return inquiry_noted(inquiry, "wraps-32-bits");
}

static const char *other_level(const Inquiry *inquiry) {
    const char *flags = inquiry->result->flags ?: "";
    return strstr(flags, "-O") && !strstr(flags, "-O0") ? "-O0" : "-O2";
}

static bool plan_other_optimisation(Inquiry *inquiry, Rebuild *rebuild) {
    const Result *result = inquiry->result;
    if (!applies(inquiry) || result->verdict != VERDICT_AC || result->time_ms > BUDGET_MS / 5)
        return false;
    rebuild->extras.compile_flags = words_split(&inquiry->arena, other_level(inquiry));
    return true;
}

static bool conclude_other_optimisation(Inquiry *inquiry, const Rebuild *rebuild, Error *error) {
    Retrial retrial;
    if (!retrial_run(inquiry, rebuild, BUDGET_MS, &retrial, error))
        return false;
    /* Frames are larger without optimisation, and a program that draws lots may lose. */
    const bool too_deep = retrial.verdict == VERDICT_RE && streq(other_level(inquiry), "-O0");
    if (!is_wrong_or_crash(retrial.verdict) || too_deep ||
        code_has(inquiry->code.first, NULL, "time`clock`random_device`chrono"))
        return true;
    const char *test = inquiry->result->problem->tests.items[retrial.test].name;
    inquiry_note(inquiry, &fails_otherwise,
                 (Remark){.test = test,
                          .words = {other_level(inquiry), verdict_code(retrial.verdict), test}});
    note_warnings(inquiry, rebuild->program.messages, WARNINGS_ALL);
    return true;
}

/* GCC sees most uninitialised variables only when it optimises. */
static bool plan_zeroed_locals(Inquiry *inquiry, Rebuild *rebuild) {
    const Result *result = inquiry->result;
    if (!applies(inquiry) || !is_wrong_or_crash(result->verdict) || has_cause(inquiry))
        return false;
    const Cause cause = result->tests[result->deciding].evidence->cause;
    rebuild->extras.compile_flags =
        words_split(&inquiry->arena, "-O2 -ftrivial-auto-var-init=zero");
    return result->verdict == VERDICT_WA || cause == CAUSE_INVALID_ACCESS;
}

static bool conclude_zeroed_locals(Inquiry *inquiry, const Rebuild *rebuild, Error *error) {
    Retrial retrial;
    if (has_cause(inquiry))
        return true;
    if (!retrial_run(inquiry, rebuild, BUDGET_MS, &retrial, error))
        return false;
    if (retrial.mended)
        note_warnings(inquiry, rebuild->program.messages, WARNINGS_ALL);
    if (retrial.verdict == VERDICT_AC && !has_cause(inquiry))
        inquiry_note(inquiry, &passes_zeroed, (Remark){0});
    return true;
}

const Experiment with_other_optimisation = {plan_other_optimisation, conclude_other_optimisation};
const Experiment with_zeroed_locals = {plan_zeroed_locals, conclude_zeroed_locals};
