#include "diagnose/rerun/subscripts.h"

#include "diagnose/rerun/rebuild.h"
#include "diagnose/rerun/sanitizer_notes.h"

enum { MOST_SUBSCRIPTS = 32 };

/* What a failed check writes to descriptor 3. */
typedef struct {
    long subscript, index, size;
} FailedCheck;

/* Macros, since a wrapper may put the student's code inside a function. A size of -1 is not
 * checked. Only an array starts where its first element does. A string has a '\0' after its end. */
static const char for_arrays[] =
    "#define __JUDGE_SIZE(a) ((void *)&(a) == (void *)&(a)[0] ? (long)(sizeof(a) / sizeof(a)[0]) "
    ": -1)\n#define __JUDGE_SPARE 0\n";
static const char for_strings[] =
    "#define __JUDGE_SIZE(a) ({ struct __S { static long __of(const void *) { return -1; } static "
    "long __of(const std::string *__s) { return __s->size(); } }; __S::__of(&(a)); })\n"
    "#define __JUDGE_SPARE 1\n";
static const char check[] =
    "#define __JUDGE_AT(k, a, i) ({ long __m[] = {k, (long)(i), __JUDGE_SIZE(a)}; "
    "if (__m[2] >= 0 && (__m[1] < 0 || __m[1] >= __m[2] + __JUDGE_SPARE)) { "
    "extern long __judge_write(long, void *, long) __asm__(\"write\"); "
    "__judge_write(3, __m, sizeof __m); __builtin_trap(); } __m[1]; })\n";

typedef struct {
    const Lexeme *opens[MOST_SUBSCRIPTS];
    size_t count;
} Subscripts;

/* The check names the array again, so that must have no effect. A declaration has a type first. */
static bool is_checkable(const Lexeme *open) {
    const Lexeme *start = subscript_start(open);
    return start && open->closer > open + 1 && !code_has(start, open, "++`--`=`(") &&
           (!code_matches(start - 1, "@") || code_matches(start - 1, "return`else"));
}

static Subscripts subscripts_at(const Code *code, Location location) {
    Subscripts found = {0};
    size_t seen = 0;
    for (const Lexeme *at = code->first; seen < MOST_SUBSCRIPTS && (at = code_find(at, "["));
         at++) {
        seen += is_at(at, location);
        if (is_at(at, location) && is_checkable(at))
            found.opens[found.count++] = at;
    }
    return found;
}

static Str with_checks(Arena *arena, const SourceRecord *file, const Subscripts *subscripts,
                       bool of_strings) {
    Buf out = {0};
    buf_printf(&out, "%s%s", of_strings ? for_strings : for_arrays, check);
    for (const char *at = file->text.data; at < file->text.data + file->text.len; at++) {
        for (size_t i = 0; i < subscripts->count; i++)
            if (at == subscripts->opens[i]->closer->text.data)
                buf_puts(&out, "))");
        buf_putc(&out, *at);
        for (size_t i = 0; i < subscripts->count; i++) {
            const Lexeme *open = subscripts->opens[i];
            if (at != open->text.data)
                continue;
            const Str array = code_between(subscript_start(open), open - 1);
            buf_printf(&out, "__JUDGE_AT(%zu, (%.*s), (", i, (int)array.len, array.data);
        }
    }
    const size_t length = out.len;
    return (Str){arena_take(arena, buf_take(&out)), length};
}

bool lacks_size(const SanitizerReport *finding) {
    const Fault fault = finding->fault;
    return fault == FAULT_PAST_STRING || fault == FAULT_PAST_ARRAY ||
           ((fault == FAULT_INDEX || fault == FAULT_OUTSIDE) && finding->size == UNKNOWN_SIZE);
}

static bool run_checked(Diagnosis *diagnosis, Rebuild *rebuild, Invocation invocation, Buf *said,
                        Error *error) {
    if (!rebuild_make(diagnosis->worker, diagnosis, rebuild, error))
        return false;
    return rebuild->program.status != BUILD_OK ||
           rebuild_run(diagnosis->worker, rebuild, invocation, said, &(uint64_t){0}, error);
}

bool measure_subscripts(Diagnosis *diagnosis, Invocation invocation, SanitizerReport *finding,
                        Error *error) {
    const Location location = sanitizer_report_location(diagnosis, finding, NULL);
    const Subscripts subscripts = subscripts_at(&diagnosis->code, location);
    if (!subscripts.count)
        return true;
    const bool of_strings = finding->fault == FAULT_PAST_STRING;
    Rebuild rebuild = {.problem = *diagnosis->problem};
    rebuild_with_prelude(diagnosis, &rebuild, location.file,
                         with_checks(&diagnosis->arena, location.file, &subscripts, of_strings));
    /* With optimisation, the compiler may take the fault for impossible. */
    rebuild.extras.compile_flags = words_split(&diagnosis->arena, "-O0 -w");
    AUTO(buf_free) Buf said = {0};
    const bool ran = run_checked(diagnosis, &rebuild, invocation, &said, error);
    program_free(&rebuild.program);
    FailedCheck failed;
    if (said.len < sizeof failed)
        return ran;
    memcpy(&failed, said.data, sizeof failed);
    if (failed.subscript < 0 || (size_t)failed.subscript >= subscripts.count || failed.size < 0)
        return ran;
    const Lexeme *open = subscripts.opens[failed.subscript];
    finding->fault = of_strings ? FAULT_MEASURED_STRING : FAULT_MEASURED_ARRAY;
    finding->subject = code_between(subscript_start(open), open->closer);
    finding->index = failed.index;
    finding->size = failed.size;
    return ran;
}
