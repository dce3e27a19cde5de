/* The students' feedback as a zip that Moodle or Canvas takes as it is. Both find a file's student
 * by the start of the name that they gave the hand-in, so each file's name repeats that start. */
#pragma once

#include "model/gradebook.h"

/* Whom such a zip reaches. */
typedef struct {
    size_t reached;
    Words unreached; /* users who handed in work, but not under their own name on that platform */
} FeedbackReach;

/* NULL for PLATFORM_NONE. */
const char *feedback_zip_name(Platform platform);
FeedbackReach feedback_zip_reach(Arena *arena, const Results *results, Platform platform);
/* Writes it into `folder`, unless it would reach nobody. */
bool write_feedback_zip(const char *folder, const Results *results, Platform platform, Lang lang,
                        Error *error);
