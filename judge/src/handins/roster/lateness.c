#include "handins/roster/lateness.h"

static Message unread(Arena *arena, const char *text, const char *key) {
    return message_new(
        arena, "cannot tell from `%s` whether it is late; set `%s:` in the overrides", text, key);
}

static double percent_lost(LatePolicy policy, int64_t seconds) {
    if (seconds <= 0)
        return 0;
    const int64_t periods = policy.period ? (seconds - 1) / policy.period + 1 : 1;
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

/* A time with no offset may be on this machine's clock, or on the deadline's. */
static bool zone_decides(LatePolicy policy, int64_t seconds_late, int64_t zone_gap) {
    const int64_t otherwise = seconds_late - zone_gap;
    return (seconds_late > 0) != (otherwise > 0) ||
           percent_lost(policy, seconds_late) != percent_lost(policy, otherwise);
}

static Message nothing_tells(const Label *label) {
    if (label->naming == BY_MOODLE && !label->submitted)
        return MSG("Moodle's download does not say who was late; give its grading worksheet as the "
                   "--roster");
    if (label->submitted)
        return MSG("there is a late penalty, but no deadline; give --deadline");
    return MSG("nothing says when it came; set `late:` in the overrides, where {student: '*', "
               "late: no} settles all the rest");
}

static Message settle(Arena *arena, const Terms *terms, const Timing *timing, const Label *label,
                      const Override *override, Attempt *attempt) {
    const int64_t submitted = label->submitted, extension = override->deadline;
    const int64_t deadline = extension ? extension : terms->deadline;
    const int64_t zone_gap = deadline == terms->deadline ? terms->zone_gap : override->zone_gap;
    if (deadline && submitted && !label->has_offset &&
        zone_decides(terms->late, submitted - deadline, zone_gap))
        return MSG("its time has no zone, and the deadline is not in this machine's; set TZ to the "
                   "platform's zone, and give the deadline in it");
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
    if (!label->has_late_marks && !label->marked_late)
        return !override->presumed_on_time ? nothing_tells(label) : (Message){0};
    if (extension)
        return (Message){0};
    if (timing->unread_remark)
        return unread(arena, timing->unread_remark, "late");
    return settle_by_mark(terms->late, timing, attempt);
}

Message lateness_settle(Arena *arena, const Terms *terms, const Timing *timing, const Label *label,
                        Override *override, Attempt *attempt) {
    if (override->sets_lateness) {
        attempt->lateness = LATENESS_GIVEN;
        attempt->seconds_late = override->seconds_late;
        return (Message){0};
    }
    if (!override->deadline && timing->extension && label->submitted)
        override->deadline = MAX(timing->extension, terms->deadline);
    if (!terms->deadline && !override->deadline && terms->late.percent <= 0)
        return (Message){0};
    const Message doubt = settle(arena, terms, timing, label, override, attempt);
    if (doubt.packed)
        attempt->lateness = LATENESS_UNKNOWN;
    return doubt;
}
