/* The same bytes as a source, a program's output, a compiler's messages and a sanitizer's report.
 */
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
    Inquiry inquiry = {.job = &job,
                       .problem = &problem,
                       .result = &result,
                       .code = code_scan(&arena, &file, 1, false, ""),
                       .failures = {.items = &failure, .count = 1}};
    note_encoding(&inquiry);
    note_habits(&inquiry);
    note_reading(&inquiry);
    note_output(&inquiry);
    note_warnings(&inquiry, text.data, WARNINGS_ALL);
    Str rest = text;
    for (Finding finding; finding_next(&rest, &finding);)
        note_fault(&inquiry, &finding, &failure, NULL);
    inquiry_close(&inquiry);
    arena_free(&result.arena);
    return 0;
}
