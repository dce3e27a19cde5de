/* The one traced build that serves the notes on reading, unset variables, time and output. */
#include "base/file.h"
#include "diagnose/checks/checks.h"
#include "diagnose/output_form.h"
#include "diagnose/output_match.h"
#include "diagnose/rerun/experiments.h"
#include "diagnose/trace/instrument.h"
#include "diagnose/trace/trace_notes.h"

/* A program that timed out is followed for about a third of its limit, and others for less. */
enum { STEPS_PER_MS = 30000, MOST_STEPS = 60000000, FEW_STEPS = 2000000, PYTHON_SLOWDOWN = 100 };
enum { QUICK_MS = 100, MOST_PASSES = 4, MOST_ANSWER_BYTES = 1 * MIB };

static bool is_python(const Diagnosis *diagnosis) {
    return words_contain(diagnosis->job->submission.language->extensions, ".py");
}

static bool is_endless(const Failure *failure) {
    return (failure->verdict == VERDICT_TLE && failure->cause != CAUSE_IDLE) ||
           failure->verdict == VERDICT_OLE;
}

/* The first failure of its kind is one that the student may see, if any is. */
static const Failure *first_endless(const Diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->failures.count; i++)
        if (is_endless(&diagnosis->failures.items[i]))
            return &diagnosis->failures.items[i];
    return NULL;
}

static const Failure *first_of_wrong_form(Diagnosis *diagnosis) {
    if (diagnosis_noted(diagnosis, "fix") || diagnosis_noted(diagnosis, "prompt") ||
        diagnosis_noted(diagnosis, "output-form") || diagnosis_noted(diagnosis, "output-encoding"))
        return NULL;
    for (size_t i = 0; i < MIN(diagnosis->failures.count, MOST_MATCHES); i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        if (cause_is_of_command(failure->cause))
            continue;
        /* Excerpts from the middle are not aligned, but they tell a PE from a wrong value. */
        if (failure->verdict == VERDICT_PE ||
            (failure->verdict == VERDICT_WA &&
             form_difference(diagnosis, failure->output.text, failure->answer.text,
                             !failure->from_start || (excerpt_is_whole(failure->output) &&
                                                      excerpt_is_whole(failure->answer)))
                 .wording))
            return failure;
    }
    return NULL;
}

static bool has_unplaced_exception(const Diagnosis *diagnosis) {
    return is_python(diagnosis) && failure_with_cause(diagnosis, CAUSE_EXCEPTION) &&
           !diagnosis_noted(diagnosis, "exception");
}

/* Provided code that prints how long the student's took makes any two runs differ by chance. */
static bool is_timed(const Problem *problem) {
    static const char *const clocks[] = {"time.h", "<ctime>", "<chrono>", "getrusage"};
    for (size_t i = 0; i < problem->provided.count; i++)
        for (size_t k = 0; k < COUNT_OF(clocks); k++)
            if (str_find(problem->provided.items[i].text, clocks[k]))
                return true;
    return false;
}

static bool wants_variables(const Diagnosis *diagnosis, Sites sites) {
    const bool passed = !diagnosis->failures.count;
    return sites.count &&
           (diagnosis->thorough || (!passed && !diagnosis_fix_explains(diagnosis))) &&
           (diagnosis->result->time_ms < QUICK_MS || first_endless(diagnosis)) &&
           !is_timed(diagnosis->problem) && !diagnosis_noted(diagnosis, "uninitialised") &&
           !diagnosis_noted(diagnosis, "format-mismatch") &&
           !code_has(diagnosis->code.first, NULL, "time`clock`random_device`chrono") &&
           has_doubtful_variable(sites, passed);
}

static Sites sites_of(Diagnosis *diagnosis) {
    return diagnosis->code.first->text.len
               ? sites_find(&diagnosis->arena, &diagnosis->code, diagnosis->cplusplus)
               : (Sites){0};
}

static bool plan(Diagnosis *diagnosis, Rebuild *rebuild) {
    const bool python = is_python(diagnosis) && !diagnosis->problem->wrappers.count &&
                        !diagnosis->problem->provided.count;
    if (!diagnosis->result->tests || diagnosis->problem->interactor.source ||
        (!python && !diagnosis->code.first->text.len) || diagnosis_explains_all(diagnosis) ||
        (!diagnosis->thorough && !diagnosis->failures.count))
        return false;
    const Sites sites = sites_of(diagnosis);
    const bool doubtful = sites.count && diagnosis->failures.count &&
                          (has_doubtful_read(sites) ||
                           may_need_last_break(diagnosis, sites, diagnosis->failures.items));
    if (!doubtful && !first_endless(diagnosis) && !first_of_wrong_form(diagnosis) &&
        !has_unplaced_exception(diagnosis) && !wants_variables(diagnosis, sites))
        return false;
    const SourceRecord *file = diagnosis->code.files;
    rebuild_with_prelude(diagnosis, rebuild, file,
                         python ? instrument_python(&diagnosis->arena, file)
                                : instrument_c(&diagnosis->arena, file, sites));
    rebuild->extras.compile_flags = words_split(&diagnosis->arena, "-O0 -w -fno-sanitize=all");
    return true;
}

static TraceSettings settings_for(const Diagnosis *diagnosis, const Failure *failure) {
    const int64_t steps = (int64_t)diagnosis->problem->limits.time_ms * STEPS_PER_MS;
    const int64_t most = is_endless(failure) ? MIN(MAX(steps, FEW_STEPS), MOST_STEPS) : FEW_STEPS;
    return (TraceSettings){
        is_python(diagnosis) && is_endless(failure) ? most / PYTHON_SLOWDOWN : most, NO_BYTE, 0};
}

static bool run_on(const TracedProgram *traced, const Failure *failure, int64_t byte,
                   TracedRun *trace, Error *error) {
    TraceSettings settings = settings_for(traced->diagnosis, failure);
    settings.byte = byte;
    return trace_run(traced, &failure->test_case, failure->answer.total_bytes, settings, trace,
                     error);
}

static bool note_form(const TracedProgram *traced, const Failure *failure, Error *error) {
    Diagnosis *diagnosis = traced->diagnosis;
    AUTO(buf_free) Buf answer = {0};
    AUTO_CLOSE int file = data_open(failure->test_case.answer, error);
    TracedRun trace;
    if (file < 0 || !run_on(traced, failure, NO_BYTE, &trace, error))
        return false;
    if (!fd_read_at(file, 0, MOST_ANSWER_BYTES, &answer))
        return fail_system(error, "cannot read a program's output");
    const bool whole = MAX(answer.len, trace.output.len) < MOST_ANSWER_BYTES;
    const FormDifference difference =
        form_difference(diagnosis, trace.output, buf_str(&answer), whole);
    /* The traced program must have printed what the judged one did. */
    const size_t known =
        failure->from_start ? MIN(difference.byte + 1, failure->output.text.len) : 0;
    if (!trace.finished || !difference.wording ||
        !str_equal(str_slice(trace.output, 0, known), str_slice(failure->output.text, 0, known)))
        return true;
    if (!run_on(traced, failure, (int64_t)difference.byte, &trace, error))
        return false;
    const Location location =
        traced_location(traced, trace_record(trace.records, "printed").values[0]);
    if (location.file && !diagnosis_noted_at(diagnosis, location) &&
        (!difference.literal ||
         str_find(source_line(location.file, location.line), difference.literal)))
        diagnosis_note(diagnosis, difference.wording,
                       (NoteDetails){.location = location,
                                     .test = failure->test,
                                     .words = {difference.words[0], difference.words[1]}});
    return true;
}

static bool examine(const TracedProgram *traced, const Failure *failure, Error *error) {
    Diagnosis *diagnosis = traced->diagnosis;
    const size_t before = diagnosis->result->notes.count;
    TracedRun trace;
    if (!run_on(traced, failure, NO_BYTE, &trace, error))
        return false;
    if (failure->verdict != VERDICT_AC && failure->verdict != VERDICT_PE)
        note_failed_reads(traced, failure, &trace);
    if (diagnosis->result->notes.count == before &&
        !note_last_break(traced, failure, &trace, settings_for(diagnosis, failure), error))
        return false;
    if (diagnosis->result->notes.count > before)
        return true;
    if (failure->cause == CAUSE_EXCEPTION && has_unplaced_exception(diagnosis))
        note_exception_at(diagnosis, failure,
                          traced_location(traced, trace_record(trace.records, "raised").values[0]));
    if (is_endless(failure) && !trace.finished) {
        note_time(traced, failure, &trace);
        return true;
    }
    return !wants_variables(diagnosis, traced->sites) ||
           note_unset_variables(traced, failure, &trace, (TraceSettings){FEW_STEPS, NO_BYTE, 0},
                                error);
}

static bool examine_passes(const TracedProgram *traced, Error *error) {
    const Diagnosis *diagnosis = traced->diagnosis;
    const ProblemRecord *record = diagnosis->result->problem;
    for (size_t i = 0; i < MIN(record->tests.count, MOST_PASSES); i++) {
        const Failure pass = {.verdict = VERDICT_AC,
                              .test_case = diagnosis->job->loaded->tests[i],
                              .answer = record->tests.items[i].answer,
                              .test = record->tests.items[i].name};
        if (diagnosis->result->tests[i].verdict == VERDICT_AC &&
            wants_variables(diagnosis, traced->sites) && !examine(traced, &pass, error))
            return false;
    }
    return true;
}

static bool conclude(Diagnosis *diagnosis, const Rebuild *rebuild, Error *error) {
    if (rebuild->program.status != BUILD_OK)
        return true;
    const TracedProgram traced = {diagnosis, rebuild, sites_of(diagnosis)};
    if (!diagnosis->failures.count)
        return examine_passes(&traced, error);
    const Failure *first = diagnosis->failures.items, *endless = first_endless(diagnosis);
    const Failure *raised =
        has_unplaced_exception(diagnosis) ? failure_with_cause(diagnosis, CAUSE_EXCEPTION) : NULL;
    const Failure *other = endless ?: raised;
    if (!examine(&traced, first, error) ||
        (other && other != first && !diagnosis_explains_all(diagnosis) &&
         !examine(&traced, other, error)))
        return false;
    const Failure *misshapen = first_of_wrong_form(diagnosis);
    return !misshapen || diagnosis_explains_all(diagnosis) || note_form(&traced, misshapen, error);
}

const Experiment with_tracer = {plan, conclude};
