/* Byte 0 picks the convention and the scale, and byte 1 is the exit status. The rest is the
 * checker's standard error, `|`, and its score file. */
#include "compare/checker_conventions.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    const CheckerSpec checker = {.convention = (Convention)(data[0] % (CONVENTION_LEMON + 1)),
                                 .full_points = data[0] & 64 ? 10 : 0};
    CheckerReply reply = {data[1], .score = {(const char *)data + 2, size - 2}};
    reply.errors = STR("");
    str_next(&reply.score, '|', &reply.errors);
    const CheckerVerdict decision = checker_verdict(&checker, &reply);
    if (!(decision.credit >= 0 && decision.credit <= 1) ||
        (decision.verdict == VERDICT_AC) != (decision.credit == 1))
        abort();
    return 0;
}
