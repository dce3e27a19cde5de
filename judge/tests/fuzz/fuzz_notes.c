/* The same bytes as a source, a program's output, a compiler's messages and a sanitizer's report.
 */
#include "diagnose/checks/checks.h"
#include "diagnose/rerun/sanitizer_notes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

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
    Str rest = text;
    for (SanitizerReport finding; sanitizer_report_next(&rest, &finding);)
        note_fault(&diagnosis, &finding, &failure, NULL);
    diagnosis_close(&diagnosis);
    arena_free(&result.arena);
    return 0;
}
