#include "engine/verdict/memory_check.h"

#include "base/embed.h"
#include "base/file.h"
#include "engine/run/build_plan.h"

EMBED(leak_count_source, "engine/verdict/embedded/leak_count.c")

#define LEAK_COUNT_NAME "judge-leak-count.c"
#define REPORT_MARK "==ERROR: AddressSanitizer: "

/* The checked build is this much slower and larger at the very most. */
enum { SLOWDOWN = 20, EXTRA_MS = 3000, GROWTH = 8, MOST_REPORT_BYTES = 256 * KIB };

/* It lasts as long as `program`. */
static const Program *checked_build(Worker *worker, const Program *program, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const BuildExtras extras = {
        words_split(&arena, "-fsanitize=address -fno-sanitize=undefined -fno-omit-frame-pointer "
                            "-fno-builtin -U_FORTIFY_SOURCE -O0 -g1 -w"),
        words_split(&arena, "-Wl,--wrap=exit,--wrap=_exit,--wrap=getline,--wrap=getdelim")};
    const Program *checked =
        program_variant(worker, program, &extras, LEAK_COUNT_NAME, leak_count_source(), error);
    if (!checked || checked->status == BUILD_OK)
        return checked;
    fail_judge(error,
               "`memory: clean` needs the compiler's AddressSanitizer (libasan), and the build "
               "with it failed: %.500s",
               checked->messages);
    return NULL;
}

static Invocation checked_invocation(Arena *arena, Invocation usual, const int *report) {
    Invocation checked = usual;
    checked.environment = (Words){0};
    words_append(arena, &checked.environment, usual.environment);
    ARENA_PUSH(arena, &checked.environment,
               "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=64:"
               "detect_stack_use_after_return=1:new_delete_type_mismatch=0:detect_odr_violation=0:"
               "malloc_context_size=16:print_summary=0:print_legend=0:"
               "stack_trace_format=\"@@ %s:%l\"");
    checked.sanitized = true;
    checked.extra_fd = report;
    checked.process_is_error = false;
    checked.stack_bytes = GROWTH * (usual.stack_bytes ?: usual.limits.memory_bytes);
    checked.limits.time_ms = SLOWDOWN * usual.limits.time_ms + EXTRA_MS;
    checked.limits.memory_bytes = GROWTH * usual.limits.memory_bytes + 256 * MIB;
    checked.output_bytes += MOST_REPORT_BYTES; /* the cap is for each file */
    return checked;
}

/* Takes one stack off `rest`. Gives its innermost line that is the student's, or with `any` else
 * the innermost that is provided; NULL if there is none. */
static const char *take_stack(Arena *arena, const Bundle *bundle, Str *rest, bool any) {
    const char *own = NULL, *provided = NULL;
    bool started = false;
    for (Str line; str_next(rest, '\n', &line) && (!started || str_starts(line, "@@ "));) {
        const char *colon = line.len ? memrchr(line.data, ':', line.len) : NULL;
        if (!str_starts(line, "@@ ") || !colon)
            continue;
        started = true;
        const Str path =
            str_slice(line, strlen("@@ "), (size_t)(colon - line.data) - strlen("@@ "));
        const Str number = str_slice(line, (size_t)(colon - line.data), SIZE_MAX);
        const BundleFile *file = bundle_file_at(bundle, path);
        const char *given = str_find(path, PROVIDED_FOLDER);
        if (file && !own)
            own = arena_printf(arena, "%s%.*s", file->record.name, (int)number.len, number.data);
        if (given && !provided && !str_find(path, LEAK_COUNT_NAME))
            provided = str_copy(arena, str_slice(line, (size_t)(given - line.data), SIZE_MAX)).data;
    }
    return own ?: (any ? provided : NULL);
}

static Cause cause_of(Str headline) {
    if (str_starts(headline, "leak"))
        return CAUSE_LEAK;
    if (str_find(headline, "heap-use-after-free"))
        return CAUSE_USE_AFTER_FREE;
    return str_find(headline, "attempting") || str_find(headline, "dealloc-mismatch")
               ? CAUSE_INVALID_FREE
               : CAUSE_INVALID_ACCESS;
}

/* The sanitizer's second stack says where the block was freed, or else where it was allocated. */
static const char *detail_of(Arena *arena, const Bundle *bundle, Str report) {
    const char *place = take_stack(arena, bundle, &report, true);
    const bool freed = str_find(report, "freed by thread");
    const bool in_given = place && starts_with(place, PROVIDED_FOLDER);
    const char *other = freed || (in_given && str_find(report, "allocated by thread"))
                            ? take_stack(arena, bundle, &report, false)
                            : NULL;
    return place && other
               ? arena_printf(arena, "%s (%s: %s)", place, freed ? "free" : "malloc", other)
               : place;
}

static bool read_report(Arena *arena, const Program *program, const Execution *execution,
                        int report, ExitVerdict *verdict, Error *error) {
    AUTO(buf_free) Buf text = {0};
    if (!fd_read_at(report, 0, MOST_REPORT_BYTES, &text))
        return fail_system(error, "cannot read what a program reported");
    Str rest = buf_str(&text), headline = STR("");
    if (!str_starts(rest, "counting\n"))
        return fail_judge(error, "the check of memory cannot start: %.500s",
                          buf_str(&execution->errors).data);
    const char *mark = str_find(rest, REPORT_MARK);
    if (mark) {
        str_take(&rest, (size_t)(mark - rest.data) + strlen(REPORT_MARK));
        str_next(&rest, '\n', &headline);
    }
    *verdict = execution_verdict(arena, execution, false);
    if (str_starts(headline, "stack-overflow") ||
        (!mark && verdict->verdict != VERDICT_AC && verdict->verdict != VERDICT_RE))
        return fail_judge(error, "the check of memory ran out of time or memory; give this group "
                                 "smaller tests");
    if (mark)
        *verdict = (ExitVerdict){VERDICT_RE, cause_of(headline),
                                 detail_of(arena, &program->plan->bundle, rest)};
    return true;
}

bool memory_check(Worker *worker, const BuiltChecker *interactor, const Program *program,
                  Invocation usual, const TestCase *test, Arena *arena, ExitVerdict *verdict,
                  Error *error) {
    const Program *checked = checked_build(worker, program, error);
    AUTO_CLOSE int report = checked ? fd_in_memory(STR(""), error) : -1;
    const Invocation invocation = checked_invocation(arena, usual, &report);
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    return report >= 0 &&
           run_on_test(worker, interactor, checked, &invocation, test, false, arena, &execution,
                       &(Interaction){0}, error) &&
           read_report(arena, checked, &execution, report, verdict, error);
}
