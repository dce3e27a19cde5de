#include "intake/lateness.h"

#include "intake/hand_in.h"

static Phrase unread(Arena *arena, const char *text, const char *key) {
    return PHRASE(arena, "cannot tell from `%s` whether it is late; set `%s:` in the overrides",
                  "无法从“%s”判断是否迟交；请在调整文件中设置 `%s:`", text, key);
}

static double percent_lost(LatePolicy policy, int64_t seconds) {
    const int64_t periods = (seconds - 1) / policy.period + 1;
    return MIN(policy.percent * (double)periods, 100);
}

/* With no time to set against a deadline. */
static Phrase settle_by_mark(LatePolicy policy, const Timing *timing, Attempt *attempt) {
    if (!attempt->marked_late || !policy.period || policy.percent <= 0)
        return (Phrase){0};
    if (!timing->most_late ||
        percent_lost(policy, timing->least_late) != percent_lost(policy, timing->most_late))
        return (Phrase){"it is marked late, but the penalty depends on how late; set `late:` in "
                        "the overrides",
                        "平台标记为迟交，但扣分取决于迟交多久；请在调整文件中设置 `late:`"};
    attempt->lateness = LATENESS_GIVEN;
    attempt->seconds_late = timing->least_late;
    return (Phrase){0};
}

static Phrase settle(Arena *arena, const Terms *terms, const Timing *timing, int64_t submitted,
                     int64_t extension, Attempt *attempt) {
    const int64_t deadline = extension ? extension : terms->deadline;
    if (deadline && submitted && (extension || submitted <= deadline))
        return (Phrase){0};
    if (timing->unread_extension && !extension)
        return unread(arena, timing->unread_extension, "deadline");
    if (deadline && submitted && timing->unread_remark)
        return (Phrase){0};
    if (deadline && submitted)
        return timing->has_later_due_date
                   ? (Phrase){"it came after the deadline, but Moodle gives this student a later "
                              "due date; set `deadline:` in the overrides",
                              "提交晚于截止时间，但 Moodle "
                              "中该生的截止时间更晚；请在调整文件中设置 "
                              "`deadline:`"}
                   : (Phrase){0};
    if (deadline && timing->unread_time)
        return unread(arena, timing->unread_time, "late");
    if (extension)
        return (Phrase){0};
    if (timing->unread_remark)
        return unread(arena, timing->unread_remark, "late");
    return settle_by_mark(terms->late, timing, attempt);
}

Phrase lateness_settle(Arena *arena, const Terms *terms, const Timing *timing, int64_t submitted,
                       Override *override, Attempt *attempt) {
    if (override->sets_lateness) {
        attempt->lateness = LATENESS_GIVEN;
        attempt->seconds_late = override->seconds_late;
        return (Phrase){0};
    }
    if (!override->deadline && timing->extension && submitted)
        override->deadline = MAX(timing->extension, terms->deadline);
    if (!terms->deadline && !override->deadline && terms->late.percent <= 0)
        return (Phrase){0};
    const Phrase doubt = settle(arena, terms, timing, submitted, override->deadline, attempt);
    if (doubt.en)
        attempt->lateness = LATENESS_UNKNOWN;
    return doubt;
}
