#include "diagnose/trace/trace.h"

#include <inttypes.h>

#include "base/file.h"
#include "diagnose/message_text.h"

enum { MOST_READ_BYTES = 1 * MIB, TRACER_BYTES = 16 * MIB, MOST_MS = 3000, MARGIN_MS = 500 };

bool trace_run(const TracedProgram *traced, const TestCase *test, uint64_t answer_bytes,
               TraceSettings settings, TracedRun *trace, Error *error) {
    Diagnosis *diagnosis = traced->diagnosis;
    Arena *arena = &diagnosis->arena;
    Invocation invocation = problem_invocation(diagnosis->problem, test, answer_bytes);
    /* The clock ends only a run whose time goes where no steps are counted, as in a library. */
    const uint32_t ms = MIN(MAX(2 * invocation.limits.time_ms, 1000), MOST_MS);
    Words environment = {0};
    words_append(arena, &environment, invocation.environment);
    ARENA_PUSH(arena, &environment,
               arena_printf(arena, "JUDGE_TRACE=%" PRId64 " %" PRId64 " %" PRId64 " %u %u",
                            settings.most_steps, settings.byte, settings.junk, ms / 1000,
                            ms % 1000 * 1000));
    invocation.environment = environment;
    invocation.limits.time_ms = ms + MARGIN_MS;
    invocation.limits.memory_bytes += TRACER_BYTES;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    AUTO_CLOSE int file = fd_in_memory(STR(""), error);
    invocation.extra_fd = &file;
    AUTO(buf_free) Buf records = {0}, output = {0};
    if (file < 0 ||
        !program_run(diagnosis->worker, &traced->rebuild->program, &invocation, &execution,
                     error) ||
        !execution_read(&execution, MOST_READ_BYTES, &output, error))
        return false;
    if (!fd_read_at(file, 0, MOST_READ_BYTES, &records))
        return fail_system(error, "cannot read what a program reported");
    *trace = (TracedRun){.records = str_copy(arena, buf_str(&records)),
                         .output = str_copy(arena, buf_str(&output)),
                         .flooded = execution.outcome.end == END_FILE_SIZE};
    const bool crashed =
        traced->rebuild->program.language->crashes_by_exit && execution.outcome.code != 0;
    trace->finished = execution.outcome.end == END_EXIT && !crashed &&
                      !trace_record(trace->records, "stopped").found;
    return true;
}

TraceRecord trace_record(Str records, const char *kind) {
    TraceRecord record = {0};
    for (Str from = records, line, word; str_next(&records, '\n', &line); from = records) {
        if (!str_next(&line, ' ', &word) || !str_is(word, kind))
            continue;
        record = (TraceRecord){.found = true, .rest = from};
        for (size_t i = 0; i < COUNT_OF(record.values) && str_next(&line, ' ', &word); i++)
            record.values[i] = leading_number(word);
    }
    return record;
}

const Site *traced_site(const TracedProgram *traced, int64_t number, SiteKind kind) {
    const bool known = number > 0 && (size_t)number < traced->sites.count;
    return known && traced->sites.items[number].kind == kind ? &traced->sites.items[number] : NULL;
}

Location traced_location(const TracedProgram *traced, int64_t number) {
    const SourceRecord *file = traced->diagnosis->code.files;
    if (number <= 0)
        return (Location){0};
    if (!traced->sites.count)
        return (size_t)number <= file->text.len ? (Location){file, (unsigned)number}
                                                : (Location){0};
    return location_of((size_t)number < traced->sites.count ? traced->sites.items[number].at
                                                            : NULL);
}
