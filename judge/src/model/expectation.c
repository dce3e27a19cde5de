#include "model/expectation.h"

static unsigned wanted(unsigned expected) {
    return expected ? expected : verdict_bit(VERDICT_AC);
}

bool result_as_expected(const Result *result) {
    const bool partial =
        result->verdict != VERDICT_AC && result_score(result) > 0 && result_score(result) < 100;
    const unsigned got = verdict_bit(result->verdict) | (partial ? EXPECT_PARTIAL : 0);
    return result->status == STATUS_GRADED && (wanted(result->expected) & got);
}

void add_expected(Buf *out, unsigned expected) {
    const size_t start = out->len;
    for (Verdict verdict = VERDICT_AC; verdict <= VERDICT_CE; verdict++)
        if (wanted(expected) & verdict_bit(verdict))
            buf_printf(out, "%s%s", out->len > start ? "/" : "", verdict_code(verdict));
    if (expected & EXPECT_PARTIAL)
        buf_printf(out, "%s" PARTIAL_CODE, out->len > start ? "/" : "");
}

Tally results_tally(const Results *results) {
    Tally tally = {.submissions = results->submissions.count};
    for (size_t i = 0; i < results->submissions.count; i++)
        tally.unexpected += !result_as_expected(&results->submissions.items[i]);
    const Findings findings = findings_of(results);
    for (size_t i = 0; i < findings.count; i++)
        ++*(findings.items[i].fails ? &tally.failures : &tally.warnings);
    return tally;
}
