#include "model/missed_inputs.h"

static int by_programs(const void *left, const void *right) {
    const MissedInput *a = left, *b = right;
    return ORDER(b->programs.count, a->programs.count)
               ?: ORDER(a->programs.items[0], b->programs.items[0]);
}

MissedInputs missed_inputs(Arena *arena, const Results *results, const ProblemRecord *problem) {
    MissedInputs missed = {0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        const Counterexample *example = result->counterexample;
        if (!example || result->problem != problem)
            continue;
        size_t at = 0;
        while (at < missed.inputs.count &&
               !str_equal(missed.inputs.items[at].example->input, example->input))
            at++;
        if (at == missed.inputs.count)
            ARENA_PUSH(arena, &missed.inputs, (MissedInput){.example = example});
        ARENA_PUSH(arena, &missed.inputs.items[at].programs, result);
        missed.programs++;
    }
    if (missed.inputs.count)
        qsort(missed.inputs.items, missed.inputs.count, sizeof(MissedInput), by_programs);
    return missed;
}
