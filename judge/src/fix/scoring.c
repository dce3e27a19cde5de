#include "fix/scoring.h"

#include "fix/difference.h"

enum { KNOWN_SCORES = 4096, CHECKER_WORK = 1000, COMPARISON_WORK = 4 };

struct KnownScore {
    uint64_t hash;
    double distance;
};

/* FNV-1a. A collision only misleads the search. */
static uint64_t mix(uint64_t hash, Str bytes) {
    for (size_t i = 0; i < bytes.len; i++)
        hash = (hash ^ (uint8_t)bytes.data[i]) * 0x100000001B3ULL;
    return (hash ^ bytes.len) * 0x100000001B3ULL;
}

static bool judge_output(TrialRunner *runner, const Trial *trial, double *distance, Error *error) {
    const Diagnosis *diagnosis = runner->diagnosis;
    const Str answer = trial->test->test.answer.bytes;
    Verdict verdict = VERDICT_AC;
    if (trial->test->test.settings.regex || !str_equal(trial->output, answer)) {
        runner->work += diagnosis->problem->checker.source
                            ? CHECKER_WORK
                            : COMPARISON_WORK + MIN(answer.len, 512) / 32;
        if (!test_runner_compare(diagnosis->worker, diagnosis->job->loaded->runner,
                                 &runner->build.program, &trial->test->test, trial->output,
                                 &verdict, error))
            return false;
    }
    *distance = verdict == VERDICT_AC ? 0
                                      : (verdict == VERDICT_PE ? 0.1 : 0.25) +
                                            0.7 * text_distance(trial->output, answer);
    return true;
}

bool score_trial(Scorer *scorer, const Trial *trial, ScoredRun *run, Error *error) {
    TrialRunner *runner = scorer->runner;
    const TestCase *test = &trial->test->test;
    const bool finished =
        test->settings.checks_exit
            ? trial->end == (test->settings.exit_status ? TRIAL_FAILED : TRIAL_FINISHED)
            : trial->end == TRIAL_FINISHED ||
                  (trial->end == TRIAL_FAILED &&
                   !runner->diagnosis->problem->rules.exit_status_is_error);
    *run = (ScoredRun){1, trial->end, trial->reached, trial->output.data ? trial->output : STR("")};
    if ((trial->end == TRIAL_FAILED || trial->end == TRIAL_FINISHED) && !finished)
        run->distance = 0.5 + 0.5 * text_distance(trial->output, test->answer.bytes);
    if (!finished)
        return true;
    const uint64_t of_case =
        trial->test->name ? mix(0, str_of(trial->test->name)) : mix(1, test->input.bytes);
    run->hash = mix(of_case, trial->output) | 1U;
    scorer->known =
        scorer->known ?: ARENA_NEW(runner->space.arena, struct KnownScore, KNOWN_SCORES);
    struct KnownScore *known = &scorer->known[(run->hash >> 20) % KNOWN_SCORES];
    if (known->hash != run->hash && !judge_output(runner, trial, &known->distance, error))
        return false;
    known->hash = run->hash;
    run->distance = known->distance;
    return true;
}

unsigned most_cost_for(const FixCases *cases, const FixCases *hunt) {
    enum { FORM_ONLY = 7, ANY = 56, TELLING_BYTES = 32 };
    if (hunt->count > 20)
        return ANY;
    size_t different = 0, bytes = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const Str answer = cases->items[i].test.answer.bytes;
        bool repeated = false;
        for (size_t k = 0; k < i; k++)
            repeated |= str_equal(answer, cases->items[k].test.answer.bytes);
        different += !repeated;
        bytes += repeated ? 1 : MIN(answer.len, TELLING_BYTES);
    }
    return different < 2 ? FORM_ONLY : (unsigned)MIN(ANY, 12 + 2 * cases->count + bytes / 2);
}
