#include "handins/roster/lateness.h"

static Message unread(Arena *arena, const char *text, const char *key) {
    return message_new(
        arena, "cannot tell from `%s` whether it is late; set `%s:` in the overrides", text, key);
}

static double percent_lost(LatePolicy policy, int64_t seconds) {
    const int64_t periods = (seconds - 1) / policy.period + 1;
    return MIN(policy.percent * (double)periods, 100);
}

/* With no time to set against a deadline. */
static Message settle_by_mark(LatePolicy policy, const Timing *timing, Attempt *attempt) {
    if (!attempt->marked_late || !policy.period || policy.percent <= 0)
        return (Message){0};
    if (!timing->most_late ||
        percent_lost(policy, timing->least_late) != percent_lost(policy, timing->most_late))
        return MSG("it is marked late, but the penalty depends on how late; set `late:` in "
                   "the overrides");
    attempt->lateness = LATENESS_GIVEN;
    attempt->seconds_late = timing->least_late;
    return (Message){0};
}

static Message settle(Arena *arena, const Terms *terms, const Timing *timing, int64_t submitted,
                      int64_t extension, Attempt *attempt) {
    const int64_t deadline = extension ? extension : terms->deadline;
    if (deadline && submitted && (extension || submitted <= deadline))
        return (Message){0};
    if (timing->unread_extension && !extension)
        return unread(arena, timing->unread_extension, "deadline");
    if (deadline && submitted)
        return timing->has_later_due_date && !timing->unread_remark
                   ? MSG("it came after the deadline, but Moodle gives this student a later "
                         "due date; set `deadline:` in the overrides")
                   : (Message){0};
    if (deadline && timing->unread_time)
        return unread(arena, timing->unread_time, "late");
    if (extension)
        return (Message){0};
    if (timing->unread_remark)
        return unread(arena, timing->unread_remark, "late");
    return settle_by_mark(terms->late, timing, attempt);
}

Message lateness_settle(Arena *arena, const Terms *terms, const Timing *timing, int64_t submitted,
                        Override *override, Attempt *attempt) {
    if (override->sets_lateness) {
        attempt->lateness = LATENESS_GIVEN;
        attempt->seconds_late = override->seconds_late;
        return (Message){0};
    }
    if (!override->deadline && timing->extension && submitted)
        override->deadline = MAX(timing->extension, terms->deadline);
    if (!terms->deadline && !override->deadline && terms->late.percent <= 0)
        return (Message){0};
    const Message doubt = settle(arena, terms, timing, submitted, override->deadline, attempt);
    if (doubt.packed)
        attempt->lateness = LATENESS_UNKNOWN;
    return doubt;
}
