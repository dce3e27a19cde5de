#include "model/verdict.h"

#include <strings.h>

static const struct {
    const char *code;
    const char *name;
} verdicts[] = {
    [VERDICT_NONE] = {NULL, N_("Not run")},
    [VERDICT_AC] = {"AC", N_("Accepted")},
    [VERDICT_PE] = {"PE", N_("Presentation Error")},
    [VERDICT_WA] = {"WA", N_("Wrong Answer")},
    [VERDICT_TLE] = {"TLE", N_("Time Limit Exceed")},
    [VERDICT_MLE] = {"MLE", N_("Memory Limit Exceed")},
    [VERDICT_OLE] = {"OLE", N_("Output Limit Exceed")},
    [VERDICT_RE] = {"RE", N_("Runtime Error")},
    [VERDICT_CE] = {"CE", N_("Compile Error")},
    [VERDICT_JE] = {"JE", N_("Judge Error")},
};

static const struct {
    const char *key;
    const char *words;
} causes[CAUSE_COUNT] = {
    [CAUSE_NONE] = {NULL, ""},
    [CAUSE_INVALID_ACCESS] = {"invalid-access", N_("invalid memory access")},
    [CAUSE_STACK_OVERFLOW] = {"stack-overflow", N_("stack overflow")},
    [CAUSE_DIVISION_BY_ZERO] = {"division-by-zero", N_("division by zero")},
    [CAUSE_ASSERTION] = {"assertion", N_("failed assertion")},
    [CAUSE_EXCEPTION] = {"exception", N_("uncaught exception")},
    [CAUSE_HEAP_DAMAGE] = {"memory-corruption", N_("memory corruption")},
    [CAUSE_ABORT] = {"abort", N_("the program called abort")},
    [CAUSE_ILLEGAL_INSTRUCTION] = {"illegal-instruction", N_("illegal instruction")},
    [CAUSE_SIGNAL] = {"signal", N_("ended by a signal")},
    [CAUSE_EXIT_STATUS] = {"exit-status", N_("exit status is not 0")},
    [CAUSE_STARTS_PROCESS] = {"starts-process",
                              N_("forbidden call that starts a process or thread")},
    [CAUSE_FORBIDDEN_CALL] = {"forbidden-call", N_("forbidden call")},
    [CAUSE_IDLE] = {"idle", N_("idle: it slept or waited instead of computing")},
    [CAUSE_ALLOCATION_REFUSED] = {"allocation-refused",
                                  N_("it asked for more memory than the limit")},
    [CAUSE_STATIC_DATA] = {"static-data",
                           N_("its global or static arrays exceed the memory limit")},
    [CAUSE_CHECKER] = {"checker", N_("the checker says")},
    [CAUSE_WRONG_EXIT] = {"wrong-exit-status", N_("wrong exit status")},
    [CAUSE_NO_MATCH] = {"no-match", N_("the output does not match the regular expression")},
    [CAUSE_FILE_MISSING] = {"file-missing", N_("it did not write the file")},
    [CAUSE_FILE_DIFFERS] = {"file-differs", N_("a file differs")},
    [CAUSE_FOLDER_FULL] = {"folder-full", N_("its files are too large or too many")},
    [CAUSE_LEAK] = {"memory-leak", N_("memory leak")},
    [CAUSE_USE_AFTER_FREE] = {"use-after-free", N_("use of freed memory")},
    [CAUSE_INVALID_FREE] = {"invalid-free", N_("invalid free")},
};

const char *verdict_code(Verdict verdict) {
    return verdicts[verdict].code;
}

const char *verdict_name(Verdict verdict, Lang lang) {
    return tr(lang, verdicts[verdict].name);
}

Verdict verdict_parse(const char *code) {
    for (Verdict verdict = VERDICT_AC; code && verdict <= VERDICT_JE; verdict++)
        if (strcasecmp(code, verdicts[verdict].code) == 0)
            return verdict;
    return VERDICT_NONE;
}

const char *cause_key(Cause cause) {
    return causes[cause].key;
}

Cause cause_parse(const char *key) {
    for (Cause cause = CAUSE_NONE + 1; key && cause < CAUSE_COUNT; cause++)
        if (streq(key, causes[cause].key))
            return cause;
    return CAUSE_NONE;
}

void cause_describe(Buf *out, Cause cause, const char *detail, Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    message_add(out, cause_message(&arena, cause, detail), lang);
}

Message cause_message(Arena *arena, Cause cause, const char *detail) {
    const Message words = {causes[cause].words};
    const char *comma = detail ? strrchr(detail, ',') : NULL;
    if (comma && comma[1] && (cause == CAUSE_WRONG_EXIT || cause == CAUSE_FILE_DIFFERS)) {
        const char *first = arena_copy(arena, detail, (size_t)(comma - detail));
        return cause == CAUSE_WRONG_EXIT
                   ? message_new(arena, "the exit status is %s, but should be %s", first, comma + 2)
                   : message_new(arena, "the file %s differs at offset %s", first, comma + 2);
    }
    return detail && detail[0] ? message_new(arena, "%p: %s", &words, detail) : words;
}
