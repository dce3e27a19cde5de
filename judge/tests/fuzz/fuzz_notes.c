/* The same bytes as a source, a program's output, a compiler's messages, a sanitizer's report and
 * a trace. */
#include "diagnose/checks/checks.h"
#include "diagnose/output_form.h"
#include "diagnose/rerun/sanitizer_notes.h"
#include "diagnose/trace/instrument.h"
#include "diagnose/trace/trace_notes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_as_trace(Diagnosis *diagnosis, const Failure *failure, Str text) {
    const Sites sites = sites_find(&diagnosis->arena, &diagnosis->code, false);
    const TracedProgram traced = {diagnosis, NULL, sites};
    instrument_c(&diagnosis->arena, diagnosis->code.files, sites);
    has_doubtful_read(sites);
    has_doubtful_variable(sites, false);
    for (size_t i = 0; i < MIN(sites.count, 8); i++) {
        const char *records = arena_printf(
            &diagnosis->arena, "starved %zu %zu 1\nloop %zu 999 1 1 %zu\n%s %zu 9 999", i, i + 1, i,
            i % 2, sites.items[i].kind == SITE_LOOP ? "scan" : "recursion", i);
        const TracedRun trace = {.records = i ? str_of(records) : text, .flooded = true};
        note_failed_reads(&traced, failure, &trace);
        note_time(&traced, failure, &trace);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Verdict verdicts[] = {VERDICT_WA, VERDICT_CE, VERDICT_OLE, VERDICT_RE};
    AUTO(arena_free) Arena arena = {0};
    const Str text = str_copy(&arena, (Str){(const char *)data, size});
    const char *extension = ".c";
    const Language language = {.extensions = {.items = &extension, .count = 1}};
    const Job job = {.submission.language = &language};
    const SourceRecord file = {.name = "a.c", .text = text, .encoding = ENCODING_GBK};
    const Problem problem = {0};
    const ProblemRecord record = {0};
    Result result = {.problem = &record, .verdict = verdicts[size % 4], .messages = text.data};
    const Str answer = str_slice(text, size - MIN(size, 4), SIZE_MAX);
    Failure failure = {.verdict = result.verdict,
                       .cause = CAUSE_STACK_OVERFLOW,
                       .output = excerpt_of(&arena, text, size),
                       .answer = {answer, answer.len},
                       .from_start = true};
    Diagnosis diagnosis = {.job = &job,
                           .problem = &problem,
                           .result = &result,
                           .code = code_scan(&arena, &file, 1, false, ""),
                           .failures = {.items = &failure, .count = 1}};
    note_encoding(&diagnosis);
    note_nonportable_code(&diagnosis);
    note_reading(&diagnosis);
    note_output(&diagnosis);
    note_warnings(&diagnosis, text.data, WARNINGS_ALL);
    note_warnings(&diagnosis, text.data, WARNINGS_LIKELY);
    note_silence(&diagnosis);
    form_difference(&diagnosis, str_slice(text, 0, size / 2), str_slice(text, size / 2, size),
                    true);
    try_as_trace(&diagnosis, &failure, text);
    Str rest = text;
    for (SanitizerReport finding; sanitizer_report_next(&rest, &finding);)
        note_fault(&diagnosis, &finding, &failure, NULL);
    diagnosis_close(&diagnosis);
    arena_free(&result.arena);
    return 0;
}
