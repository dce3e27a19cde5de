#include "model/result.h"

#include <math.h>

const char *const status_names[] = {
    N_("graded"), N_("missing"), N_("unreadable"), N_("ambiguous"), N_("unmatched"),
    N_("error"),  NULL};

void results_free(Results *results) {
    for (size_t i = 0; i < results->submissions.count; i++)
        arena_free(&results->submissions.items[i].arena);
    free(results->submissions.items);
    arena_free(&results->arena);
    *results = (Results){0};
}

bool result_is_scored(const Result *result) {
    return result->score.count > 0;
}

double result_score(const Result *result) {
    double earned = 0, possible = 0;
    for (size_t i = 0; i < result->score.count; i++) {
        earned += result->score.items[i].earned;
        possible += result->score.items[i].possible;
    }
    return possible > 0 ? round(10000 * earned / possible) / 100 : 0;
}

Excerpt excerpt_of(Arena *arena, Str text, uint64_t total_bytes) {
    return (Excerpt){str_copy(arena, text_prefix(text, EXCERPT_BYTES)), .total_bytes = total_bytes};
}

const char *result_command(Arena *arena, const Result *result, size_t test) {
    return command_line_text(arena, result->problem->tests.items[test].command, result->language,
                             result->files.count ? result->files.items[0].name : "program");
}
