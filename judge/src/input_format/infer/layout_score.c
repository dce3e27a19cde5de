#include "input_format/infer/layout_score.h"

enum {
    COST_RAGGED = 4, /* a fixed number of rows whose words differ in length */
    COST_MIXED = 30, /* a name that takes both numbers and words */
    COST_FALSE_TAGS = 1000,
    LINES_FOR_EACH_TAG = 3,
};

/* What one step has read. */
typedef struct {
    uint32_t numbers, words; /* a bit for each slot that took one */
    bool word_first;         /* some series starts with a word */
    bool ragged;
    bool lone_number; /* in the current test, a line is one number */
    size_t lines, tests_with_lone_number;
    int64_t previous[MOST_SLOTS]; /* a number, or the length of a word */
} StepValues;

typedef struct {
    const LayoutReader *reader;
    StepValues steps[MOST_STEPS];
    size_t values, roughness;
} ValuesSeen;

static unsigned bits_between(int64_t a, int64_t b) {
    return a == b ? 0 : 64 - (unsigned)__builtin_clzll((uint64_t)MAX(a, b) - (uint64_t)MIN(a, b));
}

static void note_value(void *context, SlotId id, TextRange extent, size_t index) {
    ValuesSeen *seen = context;
    const LayoutReader *reader = seen->reader;
    const LayoutStep *step = &reader->layout->steps[id.step];
    StepValues *values = &seen->steps[id.step];
    const char *word = extent_text(reader->text, extent).data;
    const bool number = is_digit(word[extent.len > 1 && word[0] == '-']);
    *(number ? &values->numbers : &values->words) |= 1U << id.slot;
    values->word_first |= !number && !index;
    values->lone_number |= number && reader->latest[id.step]->width == 1;
    values->lines += !id.slot;
    seen->values++;
    /* Of a matrix, the diagonal is what runs on from row to row. */
    const bool in_array = step->kind != STEP_SINGLES && id.slot == step->head;
    if (step->parent == NO_STEP || (in_array && index != reader->repetition[step->parent]))
        return;
    const int64_t value = number ? strtoll(word, NULL, 10) : extent.len;
    const unsigned bits = index ? bits_between(value, values->previous[id.slot]) : 0;
    seen->roughness += bits;
    values->ragged |= bits && !number;
    values->previous[id.slot] = value;
}

static unsigned cost_of_step(const LayoutReader *reader, int at, const StepValues *values,
                             size_t tests) {
    const LayoutStep *steps = reader->layout->steps, *step = &steps[at];
    /* First words that hardly recur are no tags. */
    if (values->lines < LINES_FOR_EACH_TAG * (size_t)reader->tables[at].count)
        return COST_FALSE_TAGS;
    /* Free text has numbers among its words, but hardly a line with only a number in each test. */
    const bool prose = step->kind == STEP_LIST && !step->head && values->word_first &&
                       values->tests_with_lone_number < tests;
    const bool fixed_rows = step->parent != NO_STEP && steps[step->parent].kind == STEP_REPEAT &&
                            steps[step->parent].count.kind == COUNT_CONSTANT;
    return (!prose && values->numbers & values->words ? COST_MIXED : 0U) +
           (fixed_rows && values->ragged ? COST_RAGGED : 0U);
}

LayoutScore layout_score(LayoutReader *reader, const TextTest *const *tests, size_t count) {
    ValuesSeen seen = {.reader = reader};
    const LayoutListener listener = {note_value, .context = &seen};
    reader->listener = &listener;
    for (size_t i = 0; i < count; i++) {
        layout_read(reader, tests[i]);
        for (StepValues *values = seen.steps; values < seen.steps + MOST_STEPS; values++) {
            values->tests_with_lone_number += values->lone_number;
            values->lone_number = false;
        }
    }
    reader->listener = NULL;
    reader->work += seen.values;
    LayoutScore score = {.roughness = seen.roughness};
    for (int at = 0; at < reader->layout->count; at++)
        score.cost += cost_of_step(reader, at, &seen.steps[at], count);
    return score;
}
