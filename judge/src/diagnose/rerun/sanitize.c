/* Runs the program again under ASan and UBSan. */
#include <stdatomic.h>

#include "diagnose/rerun/experiments.h"
#include "diagnose/rerun/sanitizer_notes.h"
#include "diagnose/rerun/subscripts.h"

#define CHECKS                                                                                     \
    "-fsanitize=address,signed-integer-overflow,shift-exponent,integer-divide-by-zero,null,"       \
    "vla-bound,return,"
/* After a fault in memory, what follows is noise; after an overflow it may be a second mistake. */
#define COMMON_FLAGS                                                                               \
    " -fno-sanitize-recover=all -fsanitize-recover=signed-integer-overflow,shift-exponent,"        \
    "vla-bound -fno-sanitize-address-use-after-scope -O0 -g1 -w"

/* CPU time for one input, and for all the inputs that the program passed. */
enum { LEAST_RUN_MS = 700, MOST_RUN_MS = 3000, SLOWDOWN = 5, BUDGET_US = 2000000 };
enum { MOST_ERROR_BYTES = 32 * MIB };

/* The sandbox keeps only the start of standard error, and a report may follow any amount of the
 * program's own debugging output. So all of it goes to descriptor 3. */
static const char errors_to_file[] =
    "long __judge_dup2(long, long) __asm__(\"dup2\");\n"
    "__attribute__((__constructor__(101))) static void __judge_start(void) { __judge_dup2(3, 2); "
    "}\n";

/* The library's debug mode knows the sizes of these, but makes the build a third longer. */
static const char *library_checks(const Diagnosis *diagnosis) {
    const Lexeme *first = diagnosis->code.first;
    const bool contains =
        !first->text.len ||
        code_has(first, NULL,
                 "vector`deque`list`stack`queue`priority_queue`set`multiset`map`multimap`"
                 "unordered_set`unordered_map <");
    return contains ? "-D_GLIBCXX_DEBUG" : "-D_GLIBCXX_ASSERTIONS";
}

bool plan_sanitized_build(Diagnosis *diagnosis, Rebuild *rebuild) {
    if (!diagnosis->job->submission.language->c_family || diagnosis->problem->interactor.source)
        return false;
    /* Only GCC has the strict form, which also checks an array at the end of a struct. */
    const bool clang = strstr(diagnosis->result->compiler ?: "", "clang");
    const char *flags = clang ? CHECKS "bounds" COMMON_FLAGS : CHECKS "bounds-strict" COMMON_FLAGS;
    rebuild->extras.compile_flags = words_split(&diagnosis->arena, flags);
    ARENA_PUSH(&diagnosis->arena, &rebuild->extras.compile_flags, library_checks(diagnosis));
    rebuild_append(diagnosis, rebuild, errors_to_file);
    return true;
}

static bool plan(Diagnosis *diagnosis, Rebuild *rebuild) {
    const Result *result = diagnosis->result;
    const bool evident =
        diagnosis_noted(diagnosis, "prompt") || diagnosis_noted(diagnosis, "system-pause") ||
        diagnosis_fix_explains(diagnosis) ||
        (result->verdict == VERDICT_WA && (diagnosis_noted(diagnosis, "output-form") ||
                                           diagnosis_noted(diagnosis, "uninitialised")));
    const bool wanted = diagnosis->thorough || (is_wrong_or_crash(result->verdict) && !evident);
    return wanted && result->tests && !diagnosis_explains_all(diagnosis) &&
           plan_sanitized_build(diagnosis, rebuild);
}

typedef struct {
    const TestCase *test_case;
    uint64_t answer_bytes;
    const char *test;
    const Failure *failure; /* NULL if the usual build passed */
    Buf report;
} SanitizedRun;

typedef struct {
    const Diagnosis *diagnosis;
    const Rebuild *rebuild;
    VEC(SanitizedRun) runs;
    atomic_bool found;
    _Atomic uint64_t spent_us;
} SanitizerSearch;

static Invocation sanitized_invocation(const Diagnosis *diagnosis, const SanitizedRun *run) {
    const Result *result = diagnosis->result;
    const uint32_t usual_ms = result->verdict == VERDICT_TLE ? 0 : result->time_ms;
    Invocation invocation =
        problem_invocation(diagnosis->problem, run->test_case, run->answer_bytes);
    invocation.sanitized = true;
    invocation.stack_bytes = invocation.stack_bytes ?: invocation.limits.memory_bytes;
    invocation.limits.time_ms = MIN(LEAST_RUN_MS + SLOWDOWN * usual_ms, MOST_RUN_MS);
    invocation.limits.memory_bytes = 2 * invocation.limits.memory_bytes + 256 * MIB;
    invocation.output_bytes += MOST_ERROR_BYTES; /* the cap is for each file */
    invocation.process_is_error = false;
    return invocation;
}

static bool run_for_report(Worker *worker, SanitizerSearch *search, SanitizedRun *run,
                           bool with_frames, Error *error) {
    const char *environment[] = {
        "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:allocator_may_return_null=1:redzone=64:"
        "detect_stack_use_after_return=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
        "quarantine_size_mb=16:malloc_context_size=0:print_summary=0:print_legend=0:"
        "external_symbolizer_path=:" FRAME_FORMAT,
        with_frames ? "UBSAN_OPTIONS=print_stacktrace=1:" FRAME_FORMAT
                    : "UBSAN_OPTIONS=" FRAME_FORMAT};
    Invocation invocation = sanitized_invocation(search->diagnosis, run);
    invocation.environment = (Words){.items = environment, .count = COUNT_OF(environment)};
    uint64_t cpu_us;
    buf_truncate(&run->report, 0);
    if (!rebuild_run(worker, search->rebuild, invocation, &run->report, &cpu_us, error))
        return false;
    search->spent_us += cpu_us;
    return true;
}

/* Frames are slow to name, and UBSan needs them only to get out of a C++ header. */
static bool needs_frames(const Diagnosis *diagnosis, Str report) {
    for (SanitizerReport finding; diagnosis->cplusplus && sanitizer_report_next(&report, &finding);)
        if (finding.frame_count == 1 && !sanitizer_report_location(diagnosis, &finding, NULL).file)
            return true;
    return false;
}

static bool run_sanitized(Worker *worker, size_t index, void *context, Error *error) {
    SanitizerSearch *search = context;
    SanitizedRun *run = &search->runs.items[index];
    if (!run->failure && (search->found || search->spent_us > BUDGET_US))
        return true;
    if (!run_for_report(worker, search, run, false, error) ||
        (needs_frames(search->diagnosis, buf_str(&run->report)) &&
         !run_for_report(worker, search, run, true, error)))
        return false;
    Str report = buf_str(&run->report);
    SanitizerReport finding;
    if (sanitizer_report_next(&report, &finding))
        search->found = true;
    else
        buf_free(&run->report);
    return true;
}

/* The counterexample, and the first test that fails in each way. */
static void add_failures(Diagnosis *diagnosis, SanitizerSearch *search) {
    unsigned seen = 0;
    for (size_t i = 0; i < diagnosis->failures.count; i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        const unsigned way = failure->test ? 1U << failure->verdict : 1;
        /* A program that is merely slow would use up its time once more. */
        const bool slow = failure->verdict == VERDICT_TLE && search->runs.count;
        if (seen & way || slow || !(diagnosis->thorough || is_wrong_or_crash(failure->verdict)))
            continue;
        seen |= way;
        ARENA_PUSH(&diagnosis->arena, &search->runs,
                   (SanitizedRun){.test_case = &failure->test_case,
                                  .answer_bytes = failure->answer.total_bytes,
                                  .test = failure->test,
                                  .failure = failure});
    }
}

static void add_passes(Diagnosis *diagnosis, SanitizerSearch *search) {
    const Result *result = diagnosis->result;
    for (size_t i = 0; i < result->problem->tests.count; i++) {
        const TestRecord *test = &result->problem->tests.items[i];
        const Verdict verdict = result->tests[i].verdict;
        if (verdict == VERDICT_AC || verdict == VERDICT_PE)
            ARENA_PUSH(&diagnosis->arena, &search->runs,
                       (SanitizedRun){.test_case = &diagnosis->job->loaded->tests[i],
                                      .answer_bytes = test->answer.total_bytes,
                                      .test = test->name});
    }
}

static bool note_report(Diagnosis *diagnosis, const SanitizedRun *run, Error *error) {
    Str report = buf_str(&run->report);
    bool measured = false; /* a real report has one fault in memory at most */
    /* An array of the wrong size explains whatever follows. */
    for (SanitizerReport finding;
         !diagnosis_noted(diagnosis, "array-size") && sanitizer_report_next(&report, &finding);) {
        if (!measured && lacks_size(&finding)) {
            measured = true;
            if (!measure_subscripts(diagnosis, sanitized_invocation(diagnosis, run), &finding,
                                    error))
                return false;
        }
        note_fault(diagnosis, &finding, run->failure, run->test);
    }
    return true;
}

/* Of the passes only the first with a report counts, however the workers shared them out. */
static bool note_reports(Diagnosis *diagnosis, const SanitizerSearch *search, Error *error) {
    bool reported = false;
    for (size_t i = 0; i < search->runs.count; i++) {
        const SanitizedRun *run = &search->runs.items[i];
        if ((run->failure || !reported) && !note_report(diagnosis, run, error))
            return false;
        reported |= run->report.len > 0;
    }
    return true;
}

static bool lacks_runtime(const char *messages) {
    const bool names_it =
        strstr(messages, "asan") || strstr(messages, "ubsan") || strstr(messages, "sanitize");
    return names_it && (strstr(messages, "cannot ") || strstr(messages, "No such file") ||
                        strstr(messages, "unrecognized") || strstr(messages, "not supported"));
}

static bool conclude(Diagnosis *diagnosis, const Rebuild *rebuild, Error *error) {
    if (rebuild->program.status != BUILD_OK) {
        diagnosis->lacks_sanitizers = lacks_runtime(rebuild->program.messages);
        diagnosis->provisional |= diagnosis->lacks_sanitizers;
        return true;
    }
    SanitizerSearch search = {.diagnosis = diagnosis, .rebuild = rebuild};
    add_failures(diagnosis, &search);
    if (diagnosis->result->verdict <= VERDICT_PE)
        add_passes(diagnosis, &search);
    const bool ran = diagnosis_each(diagnosis, search.runs.count, run_sanitized, &search, error) &&
                     note_reports(diagnosis, &search, error);
    for (size_t i = 0; i < search.runs.count; i++)
        buf_free(&search.runs.items[i].report);
    return ran;
}

const Experiment with_sanitizers = {plan, conclude};
