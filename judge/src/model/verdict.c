#include "model/verdict.h"

#include <strings.h>

static const struct {
    const char *code;
    Phrase name;
} verdicts[] = {
    [VERDICT_NONE] = {NULL, {"Not run", "未运行"}},
    [VERDICT_AC] = {"AC", {"Accepted", "正确"}},
    [VERDICT_PE] = {"PE", {"Presentation Error", "格式错误"}},
    [VERDICT_WA] = {"WA", {"Wrong Answer", "答案错误"}},
    [VERDICT_TLE] = {"TLE", {"Time Limit Exceed", "时间超限"}},
    [VERDICT_MLE] = {"MLE", {"Memory Limit Exceed", "内存超限"}},
    [VERDICT_OLE] = {"OLE", {"Output Limit Exceed", "输出超限"}},
    [VERDICT_RE] = {"RE", {"Runtime Error", "运行错误"}},
    [VERDICT_CE] = {"CE", {"Compile Error", "编译错误"}},
    [VERDICT_JE] = {"JE", {"Judge Error", "评测错误"}},
};

static const struct {
    const char *key;
    Phrase words;
} causes[CAUSE_COUNT] = {
    [CAUSE_NONE] = {NULL, {"", ""}},
    [CAUSE_INVALID_ACCESS] = {"invalid-access", {"invalid memory access", "非法内存访问"}},
    [CAUSE_STACK_OVERFLOW] = {"stack-overflow", {"stack overflow", "栈溢出"}},
    [CAUSE_DIVISION_BY_ZERO] = {"division-by-zero", {"division by zero", "除以零"}},
    [CAUSE_ASSERTION] = {"assertion", {"failed assertion", "断言失败"}},
    [CAUSE_EXCEPTION] = {"exception", {"uncaught exception", "未捕获的异常"}},
    [CAUSE_HEAP_DAMAGE] = {"memory-corruption", {"memory corruption", "内存被破坏"}},
    [CAUSE_ABORT] = {"abort", {"the program called abort", "程序调用了 abort"}},
    [CAUSE_ILLEGAL_INSTRUCTION] = {"illegal-instruction", {"illegal instruction", "非法指令"}},
    [CAUSE_SIGNAL] = {"signal", {"ended by a signal", "被信号终止"}},
    [CAUSE_EXIT_STATUS] = {"exit-status", {"exit status is not 0", "退出状态不为 0"}},
    [CAUSE_STARTS_PROCESS] = {"starts-process",
                              {"forbidden call that starts a process or thread",
                               "禁止启动进程或线程的系统调用"}},
    [CAUSE_FORBIDDEN_CALL] = {"forbidden-call", {"forbidden call", "禁止的系统调用"}},
    [CAUSE_IDLE] = {"idle",
                    {"idle: it slept or waited instead of computing",
                     "程序空闲：一直在休眠或等待，没有计算"}},
    [CAUSE_ALLOCATION_REFUSED] = {"allocation-refused",
                                  {"it asked for more memory than the limit",
                                   "申请的内存超过了限制"}},
    [CAUSE_STATIC_DATA] = {"static-data",
                           {"its global or static arrays exceed the memory limit",
                            "全局或静态数组超过了内存限制"}},
    [CAUSE_CHECKER] = {"checker", {"the checker says", "检查器信息"}},
};

const char *verdict_code(Verdict verdict) {
    return verdicts[verdict].code;
}

const char *verdict_name(Verdict verdict, Lang lang) {
    return phrase_in(verdicts[verdict].name, lang);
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
    buf_puts(out, phrase_in(causes[cause].words, lang));
    if (detail && detail[0])
        buf_printf(out, "%s%s", tr(lang, ": ", "："), detail);
}
