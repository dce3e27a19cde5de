/* Layouts grow a step at a time, and one that stops fitting a sample of short tests is dropped.
 * Each step has a cost, which is high if it is rare in real problems or would fit almost anything.
 * The search is depth-first under a limit of cost that rises until a layout fits all the tests. */
#include "input_format/infer/layout_search.h"

#include "input_format/infer/layout_score.h"

enum {
    SAMPLE_TESTS = 16,
    SAMPLE_LINES = 300, /* a longer test is in the sample only if too few are short */
    FEWEST_SAMPLE_TESTS = 4,
    MOST_SAMPLE_LINES = 10000, /* and one longer than this only if it is the shortest */
    MOST_WORK = 6000000,
    MOST_PLAIN_WORK = 1500000,
    MOST_OPEN_REPEATS = 3,
    MOST_COUNT_SOURCES = 12,
    MOST_HEAD = 4,
    MOST_FACTOR = 3,
    FEWEST_FIXED_ROWS = 4,
};

enum {
    COST_BLANK_LINE = 4,
    COST_REPEAT = 6,
    COST_TWIN_LINES = 8, /* two lists one after the other are more usual than interleaved ones */
    COST_LINE = 10,
    COST_SENTINEL = 25,
    COST_TAGGED = 28,
    COST_FIXED_ROWS = 28,
    COST_UNTIL_END = 38,
    COST_LIST = 40,
    FIRST_COST_LIMIT = 40,
    LAST_COST_LIMIT = 320,
};

typedef struct {
    const TestText *text;
    const TextTest *sample[SAMPLE_TESTS];
    size_t sample_count;
    Layout layout, best;
    LayoutReader reader;
    unsigned limit;    /* a layout must cost less */
    LayoutScore score; /* of the best */
    bool found;
    bool plain; /* only the usual steps are offered */
} LayoutSearch;

typedef struct {
    LayoutStep step;
    unsigned cost;
} NextStep;

typedef VEC(NextStep) NextSteps;

typedef struct {
    CountRule rule;
    unsigned cost;
} CountChoice;

typedef VEC(CountChoice) CountChoices;

static void choose_sample(LayoutSearch *search) {
    const TextTest *tests = search->text->tests.items;
    AUTO_FREE const TextTest **small = xcalloc(search->text->tests.count + 1, sizeof(void *));
    size_t count = 0;
    for (size_t i = 0; i < search->text->tests.count; i++) {
        const size_t most = i < FEWEST_SAMPLE_TESTS ? MOST_SAMPLE_LINES : SAMPLE_LINES;
        if (!i || tests[i].end_line - tests[i].first_line <= most)
            small[count++] = &tests[i];
    }
    search->sample_count = MIN(count, SAMPLE_TESTS);
    for (size_t i = 0; i < search->sample_count; i++)
        search->sample[i] = small[i * (count - 1) / MAX(search->sample_count - 1, 1)];
}

static void forget_tags(LayoutReader *reader) {
    for (int i = 0; i < reader->layout->count; i++)
        reader->tables[i].count = reader->tables[i].slots = 0;
}

/* Whether the two have as many steps of each kind, in whatever order. */
static bool has_same_steps(const Layout *a, const Layout *b) {
    int surplus[STEP_CLOSE + 1] = {0};
    for (int i = 0; i < a->count; i++)
        surplus[a->steps[i].kind]++;
    for (int i = 0; i < b->count; i++)
        if (!surplus[b->steps[i].kind]--)
            return false;
    return a->count == b->count;
}

static void consider_whole(LayoutSearch *search, unsigned cost) {
    enum { CLEARLY_SMOOTHER = 8 };
    LayoutScore score = layout_score(&search->reader, search->sample, search->sample_count);
    score.cost += cost;
    if (score.cost >= search->limit ||
        (search->found && score.cost == search->score.cost &&
         (!has_same_steps(&search->layout, &search->best) ||
          score.roughness + CLEARLY_SMOOTHER > search->score.roughness)))
        return;
    for (size_t i = 0; i < search->text->tests.count; i++)
        if (layout_read(&search->reader, &search->text->tests.items[i]) != FIT_YES ||
            search->reader.line < search->reader.end_line)
            return;
    search->best = search->layout;
    search->score = score;
    search->limit = score.cost + 1;
    search->found = true;
}

/* The values that could be counts at the next step, whose own line has `head` of them. */
static size_t list_sources(const Layout *layout, unsigned head, SlotId *sources) {
    size_t count = 0;
    for (int at = layout->count; at >= 0; at--) {
        const bool own = at == layout->count;
        const unsigned slots = own ? head : layout->steps[at].head;
        for (unsigned slot = 0; slot < slots && count < MOST_COUNT_SOURCES; slot++)
            if (own || layout_sees(layout, layout->count, at))
                sources[count++] = (SlotId){at, slot};
    }
    return count;
}

static void list_counts(const Layout *layout, unsigned head, int parent, CountChoices *choices) {
    SlotId sources[MOST_COUNT_SOURCES];
    const size_t count = list_sources(layout, head, sources);
    choices->count = 0;
    for (size_t i = 0; i < count; i++) {
        const SlotId a = sources[i];
        VEC_PUSH(choices, (CountChoice){{COUNT_VALUE, .a = a}, 0});
        VEC_PUSH(choices, (CountChoice){{COUNT_VALUE, a, .offset = -1}, 3});
        VEC_PUSH(choices, (CountChoice){{COUNT_VALUE, a, .offset = 1}, 12});
        for (int64_t factor = 2; factor <= MOST_FACTOR; factor++)
            VEC_PUSH(choices, (CountChoice){{COUNT_MULTIPLE, a, .factor = factor},
                                            12 + 3 * (unsigned)factor});
        for (int64_t offset = -1; offset <= 1; offset += 2)
            VEC_PUSH(choices,
                     (CountChoice){{COUNT_MULTIPLE, a, .offset = offset, .factor = 2}, 22});
        VEC_PUSH(choices, (CountChoice){{COUNT_PAIRS, .a = a}, 24});
        VEC_PUSH(choices, (CountChoice){{COUNT_HALF, .a = a}, 22});
        VEC_PUSH(choices, (CountChoice){{COUNT_POWER, .a = a}, 24});
        for (int64_t offset = 0; parent != NO_STEP && offset <= 1; offset++)
            VEC_PUSH(choices, (CountChoice){{COUNT_LEFT, a, .offset = offset}, 8});
        for (size_t j = i; j < count && sources[j].step == a.step; j++) {
            VEC_PUSH(choices, (CountChoice){{COUNT_PRODUCT, a, .b = sources[j]}, 20});
            if (j > i)
                VEC_PUSH(choices, (CountChoice){{COUNT_SUM, a, .b = sources[j]}, 22});
        }
    }
    for (int64_t offset = -1; parent != NO_STEP && offset <= 0; offset++)
        VEC_PUSH(choices, (CountChoice){{COUNT_INDEX, .offset = offset}, 8});
}

static void offer_arrays(LayoutSearch *search, int parent, NextSteps *next) {
    LayoutReader *reader = &search->reader;
    const TextLine *line = reader->latest[search->layout.count] = layout_next_line(reader);
    CountChoices counts = {0};
    for (unsigned head = 0; head <= MIN(line->width, MOST_HEAD); head++) {
        list_counts(&search->layout, head, parent, &counts);
        reader->work += counts.count / 4;
        for (size_t i = 0; i < counts.count; i++) {
            const CountChoice *choice = &counts.items[i];
            const int64_t count = layout_count(reader, &choice->rule, parent);
            const int64_t tail = line->width - head - count;
            /* One or two values may agree with a count by chance. */
            const unsigned cost = (count > 2 ? COST_LINE - 1 : COST_LINE + 1) + choice->cost;
            const unsigned extras = head - (head && choice->rule.a.step == search->layout.count);
            if (count >= 0 && tail >= 0 && tail <= 2)
                VEC_PUSH(next, (NextStep){{STEP_ARRAY, head, (unsigned)tail, .count = choice->rule},
                                          cost + 2 * extras + 4 * (unsigned)tail});
        }
    }
    free(counts.items);
    if (line->width > MOST_SINGLES / 2)
        VEC_PUSH(next,
                 (NextStep){{STEP_ARRAY, .count = {COUNT_CONSTANT, .offset = line->width}},
                            line->width > MOST_SINGLES * 2 / 3 ? COST_LINE - 1 : COST_LINE + 2});
}

/* Zeros, a negative number, or no number at all. */
static bool could_be_sentinel(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if (is_digit(text.data[i]) && text.data[i] != '0' && text.data[0] != '-')
            return false;
    return text.len && text.len < 20 && !str_is(text, "end") && !str_is(text, "EOF");
}

static void offer_lines(LayoutSearch *search, int parent, NextSteps *next) {
    const TextLine *line = layout_next_line(&search->reader);
    const LayoutStep *last = &search->layout.steps[MAX(search->layout.count - 1, 0)];
    const bool twin = parent != NO_STEP && last->kind == STEP_SINGLES && last->head == line->width;
    if (line->width <= MOST_SINGLES)
        VEC_PUSH(next, (NextStep){{STEP_SINGLES, .head = line->width},
                                  !line->width ? COST_BLANK_LINE
                                               : COST_LINE + (twin ? COST_TWIN_LINES : 0U)});
    offer_arrays(search, parent, next);
    const Str end = line->width ? word_text(search->text, line, line->width - 1) : STR("");
    if (could_be_sentinel(end) && !is_letter(end.data[0]) && end.len <= 5)
        VEC_PUSH(next, (NextStep){{STEP_ENDED_LIST, .sentinel = end}, COST_SENTINEL});
    for (unsigned head = 1; parent != NO_STEP && head <= MIN(line->width, 2); head++)
        VEC_PUSH(next, (NextStep){{STEP_TAGGED, .head = head}, COST_TAGGED + head});
    VEC_PUSH(next, (NextStep){{.kind = STEP_LIST}, COST_LIST});
    for (unsigned head = 1; head <= MIN(line->width, 2); head++)
        VEC_PUSH(next, (NextStep){{STEP_LIST, .head = head}, COST_LIST + head});
}

/* Counts usually stand in the order of what they count. */
static bool is_out_of_turn(const Layout *layout, const CountRule *rule) {
    for (int i = 0; i < layout->count; i++) {
        const LayoutStep *step = &layout->steps[i];
        if (step->kind == STEP_REPEAT && step->count.a.step == rule->a.step &&
            step->count.a.slot > rule->a.slot)
            return true;
    }
    return false;
}

static void offer_repeats(LayoutSearch *search, int parent, NextSteps *next) {
    const LayoutReader *reader = &search->reader;
    if (reader->line >= reader->end_line)
        return;
    CountChoices counts = {0};
    list_counts(&search->layout, 0, parent, &counts);
    for (size_t i = 0; i < counts.count; i++)
        if (counts.items[i].rule.kind < COUNT_INDEX)
            VEC_PUSH(next, (NextStep){{STEP_REPEAT, .count = counts.items[i].rule},
                                      COST_REPEAT + counts.items[i].cost +
                                          is_out_of_turn(&search->layout, &counts.items[i].rule)});
    free(counts.items);
    const int64_t rows = layout_next_line(reader)->alike;
    if (rows >= FEWEST_FIXED_ROWS)
        VEC_PUSH(next, (NextStep){{STEP_REPEAT, .count = {COUNT_CONSTANT, .offset = rows}},
                                  COST_FIXED_ROWS});
    if (parent != NO_STEP)
        return;
    const TextLine *last = &search->text->lines.items[reader->end_line - 1];
    const Str sentinel = str_trim(extent_text(search->text, last->extent));
    if (could_be_sentinel(sentinel))
        VEC_PUSH(next, (NextStep){{STEP_UNTIL_LINE, .sentinel = sentinel}, COST_SENTINEL});
    VEC_PUSH(next, (NextStep){{.kind = STEP_UNTIL_END}, COST_UNTIL_END});
}

/* Whether the sample fits so far. If so, the reader stands in the longest test that has come this
 * far, and `*ended` says whether each was read whole. */
static bool sample_fits(LayoutSearch *search, bool *ended) {
    LayoutReader *reader = &search->reader;
    const TextTest *witness = NULL;
    forget_tags(reader);
    *ended = true;
    for (size_t i = 0; i < search->sample_count; i++) {
        const Fit fit = layout_read(reader, search->sample[i]);
        if (fit == FIT_NO)
            return false;
        const bool has_more = reader->line < reader->end_line;
        if (fit == FIT_YES && (has_more || *ended))
            witness = search->sample[i];
        *ended &= fit != FIT_YES || !has_more;
    }
    return witness && layout_read(reader, witness) == FIT_YES;
}

static int compare_costs(const void *a, const void *b) {
    const NextStep *x = a, *y = b;
    return x->cost != y->cost ? ORDER(x->cost, y->cost) : ORDER(x->step.close, y->step.close);
}

static unsigned open_repeats(const Layout *layout, int parent) {
    unsigned depth = 0;
    for (; parent != NO_STEP; parent = layout->steps[parent].parent)
        depth++;
    return depth;
}

static void extend(LayoutSearch *search, int parent, unsigned cost);

static void try_close(LayoutSearch *search, int repeat, unsigned cost) {
    Layout *layout = &search->layout;
    layout->steps[repeat].close = layout->count;
    layout->steps[layout->count++] = (LayoutStep){STEP_CLOSE, .parent = repeat};
    extend(search, layout->steps[repeat].parent, cost);
    layout->count--;
    layout->steps[repeat].close = NO_STEP;
}

/* Whether a repeat that is still open has this value for its count. */
static bool counts_open_repeat(const Layout *layout, int parent, SlotId value) {
    for (; parent != NO_STEP; parent = layout->steps[parent].parent) {
        const LayoutStep *repeat = &layout->steps[parent];
        if (repeat->count.kind == COUNT_VALUE && repeat->count.a.step == value.step &&
            repeat->count.a.slot == value.slot)
            return true;
    }
    return false;
}

static bool is_plain(const Layout *layout, const LayoutStep *step, int parent) {
    if (step->count.kind > COUNT_VALUE || step->tail || (step->kind == STEP_LIST && step->head))
        return false;
    return step->kind != STEP_REPEAT || !step->count.kind ||
           !counts_open_repeat(layout, parent, step->count.a);
}

static void try_steps(LayoutSearch *search, int parent, unsigned cost, NextSteps next) {
    Layout *layout = &search->layout;
    /* Until a step is taken, `close` keeps steps of one cost in the order of their offer. */
    for (size_t i = 0; i < next.count; i++)
        next.items[i].step.close = (int)i;
    if (next.count)
        qsort(next.items, next.count, sizeof *next.items, compare_costs);
    for (size_t i = 0; i < next.count; i++) {
        if (search->plain && !is_plain(layout, &next.items[i].step, parent))
            continue;
        LayoutStep *step = &layout->steps[layout->count++];
        *step = next.items[i].step;
        step->parent = parent;
        step->close = NO_STEP;
        extend(search, step_repeats(step) ? layout->count - 1 : parent, cost + next.items[i].cost);
        layout->count--;
    }
}

static void extend(LayoutSearch *search, int parent, unsigned cost) {
    const Layout *layout = &search->layout;
    const bool just_opened = layout->count && parent == layout->count - 1;
    bool ended;
    if (cost + (just_opened ? COST_LINE - 1 : 0) >= search->limit ||
        search->reader.work++ > MOST_WORK || !sample_fits(search, &ended))
        return;
    if (ended && parent == NO_STEP && layout->count)
        consider_whole(search, cost);
    if (layout->count == MOST_STEPS)
        return;
    NextSteps next = {0};
    if (!ended) {
        offer_lines(search, parent, &next);
        if (open_repeats(layout, parent) < MOST_OPEN_REPEATS)
            offer_repeats(search, parent, &next);
    }
    if (parent != NO_STEP && !just_opened)
        try_close(search, parent, cost);
    try_steps(search, parent, cost, next);
    free(next.items);
}

static void search_deeper(LayoutSearch *search) {
    for (unsigned limit = FIRST_COST_LIMIT; !search->found && limit <= LAST_COST_LIMIT;
         limit += limit / 3) {
        search->limit = limit;
        extend(search, NO_STEP, 0);
    }
}

bool layout_search(const TestText *text, Layout *layout) {
    AUTO_FREE LayoutSearch *search = xcalloc(1, sizeof *search);
    search->text = search->reader.text = text;
    search->reader.layout = &search->layout;
    choose_sample(search);
    search_deeper(search);
    /* Small counts fit many rules by chance, which can use up all the work on a long layout. */
    if (search->reader.work > MOST_WORK && !search->found) {
        search->plain = true;
        search->reader.work = MOST_WORK - MOST_PLAIN_WORK;
        search_deeper(search);
    }
    *layout = search->best;
    return search->found;
}
