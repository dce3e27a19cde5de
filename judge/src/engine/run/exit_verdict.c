#include "engine/run/exit_verdict.h"

#include <signal.h>

#include "base/text.h"
#include "sandbox/filter.h"

enum { LONGEST_DETAIL = 200 };

static const char *detail_of(Arena *arena, Str text) {
    return str_copy(arena, text_prefix(str_trim(text), LONGEST_DETAIL)).data;
}

/* What follows `opener` up to `closer` or the line's end; NULL data if there is no `opener`. */
static Str text_after(Str text, const char *opener, const char *closer) {
    const char *start = str_find(text, opener);
    if (!start)
        return (Str){0};
    Str rest = str_slice(text, (size_t)(start - text.data) + strlen(opener), SIZE_MAX), line = rest;
    str_next(&rest, '\n', &line);
    const char *end = str_find(line, closer);
    return end ? (Str){line.data, (size_t)(end - line.data)} : line;
}

static Str last_line(Str text) {
    Str rest = str_trim(text), line = rest;
    while (str_next(&rest, '\n', &line))
        continue;
    return line;
}

/* The C and C++ libraries say on standard error why they abort. */
static ExitVerdict aborted(Arena *arena, Str errors) {
    static const char *const damage[] = {
        "stack smashing", "buffer overflow",  "double free", "free(): ",         "malloc(): ",
        "realloc(): ",    "munmap_chunk(): ", "corrupted ",  "malloc assertion", "sysmalloc"};
    const Str type = text_after(errors, "after throwing an instance of '", "'");
    if (type.data) {
        const Str what = str_trim(text_after(errors, "what():", "\n"));
        AUTO_FREE char *both =
            xasprintf("%.*s%s%.*s", (int)type.len, type.data, what.len ? ": " : "", (int)what.len,
                      what.len ? what.data : "");
        return (ExitVerdict){VERDICT_RE, CAUSE_EXCEPTION, detail_of(arena, str_of(both))};
    }
    const Str line = last_line(errors);
    for (size_t i = 0; i < COUNT_OF(damage); i++)
        if (str_find(line, damage[i]))
            return (ExitVerdict){VERDICT_RE, CAUSE_HEAP_DAMAGE, detail_of(arena, line)};
    const Str condition = text_after(line, "Assertion `", "' failed");
    if (condition.data)
        return (ExitVerdict){VERDICT_RE, CAUSE_ASSERTION, detail_of(arena, condition)};
    return (ExitVerdict){VERDICT_RE, CAUSE_ABORT, NULL};
}

static ExitVerdict signalled(Arena *arena, const Outcome *outcome, Str errors) {
    const ExitVerdict by_message = aborted(arena, errors);
    switch (outcome->code) {
    case SIGSEGV:
    case SIGBUS:
        if (outcome->stack_overflow)
            return (ExitVerdict){VERDICT_RE, CAUSE_STACK_OVERFLOW, NULL};
        /* Where a program may not signal itself, abort() ends in a fault. */
        return by_message.detail ? by_message
                                 : (ExitVerdict){VERDICT_RE, CAUSE_INVALID_ACCESS, NULL};
    case SIGFPE:
        return (ExitVerdict){VERDICT_RE, CAUSE_DIVISION_BY_ZERO, NULL};
    case SIGILL:
    case SIGTRAP:
        return (ExitVerdict){VERDICT_RE, CAUSE_ILLEGAL_INSTRUCTION, NULL};
    case SIGABRT:
        return by_message;
    default:
        return (ExitVerdict){VERDICT_RE, CAUSE_SIGNAL,
                             arena_strdup(arena, strsignal(outcome->code))};
    }
}

/* What ended a Java thread, as `java.lang.Error: text`, or the last of its causes; or NULL data. */
static Str java_exception(Str errors) {
    /* With no memory left, the JVM cannot print the usual report. */
    Str thrown = text_after(errors, "\nException: ", " thrown from the UncaughtExceptionHandler");
    if (thrown.data && str_starts(thrown, "java.lang.OutOfMemoryError"))
        return thrown;
    const char *report = str_find(errors, "Exception in thread \"");
    if (!report)
        return (Str){0};
    Str rest = str_slice(errors, (size_t)(report - errors.data), SIZE_MAX);
    thrown = text_after(rest, "\" ", "\n");
    for (Str line; str_next(&rest, '\n', &line);)
        if (str_starts(line, "Caused by: "))
            thrown = text_after(line, "Caused by: ", "\n");
    return thrown;
}

static ExitVerdict thrown_in_java(Arena *arena, Str exception) {
    if (str_starts(exception, "java.lang.OutOfMemoryError"))
        return (ExitVerdict){VERDICT_MLE, CAUSE_ALLOCATION_REFUSED, NULL};
    if (str_starts(exception, "java.lang.StackOverflowError"))
        return (ExitVerdict){VERDICT_RE, CAUSE_STACK_OVERFLOW, NULL};
    return (ExitVerdict){VERDICT_RE, CAUSE_EXCEPTION, detail_of(arena, exception)};
}

static ExitVerdict exited(Arena *arena, const Outcome *outcome, Str errors) {
    if (str_find(errors, "Traceback (most recent call last):"))
        return (ExitVerdict){VERDICT_RE, CAUSE_EXCEPTION, detail_of(arena, last_line(errors))};
    return (ExitVerdict){VERDICT_RE, CAUSE_EXIT_STATUS, arena_printf(arena, "%d", outcome->code)};
}

static ExitVerdict forbidden(Arena *arena, const Outcome *outcome) {
    const char *name = arena_take(arena, forbidden_call_name(outcome));
    return (ExitVerdict){
        VERDICT_RE, call_starts_process(name) ? CAUSE_STARTS_PROCESS : CAUSE_FORBIDDEN_CALL, name};
}

bool ran_out_of_memory(const Outcome *outcome) {
    return outcome->asked_bytes || outcome->end == END_RESIDENT;
}

static ExitVerdict verdict_by_end(Arena *arena, const Outcome *outcome, Str errors,
                                  bool exit_status_is_error) {
    const Str exception = java_exception(errors);
    switch (outcome->end) {
    case END_EXIT:
        if (exception.len) /* the status is 0 if it ended any thread but the main one */
            return thrown_in_java(arena, exception);
        return outcome->code && exit_status_is_error ? exited(arena, outcome, errors)
                                                     : (ExitVerdict){.verdict = VERDICT_AC};
    case END_SIGNAL:
        return signalled(arena, outcome, errors);
    case END_FORBIDDEN:
        return forbidden(arena, outcome);
    case END_IDLE:
        return (ExitVerdict){VERDICT_TLE, CAUSE_IDLE, NULL};
    case END_FILE_SIZE:
        return (ExitVerdict){VERDICT_OLE, outcome->code ? CAUSE_FOLDER_FULL : CAUSE_NONE, NULL};
    default:
        return (ExitVerdict){.verdict = VERDICT_TLE};
    }
}

ExitVerdict exit_verdict_of(Arena *arena, const Outcome *outcome, Str errors,
                            bool exit_status_is_error) {
    const ExitVerdict ending = verdict_by_end(arena, outcome, errors, exit_status_is_error);
    /* Without a tracer, only the runtime's own word tells of a refusal. */
    const bool says_so =
        ending.cause == CAUSE_EXCEPTION &&
        (starts_with(ending.detail, "std::bad_alloc") || streq(ending.detail, "MemoryError"));
    if (ending.verdict != VERDICT_AC && (ran_out_of_memory(outcome) || says_so))
        return (ExitVerdict){VERDICT_MLE, CAUSE_ALLOCATION_REFUSED, NULL};
    return ending;
}
