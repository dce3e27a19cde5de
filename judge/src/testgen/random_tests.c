#include "testgen/random_tests.h"

#include "base/interrupt.h"
#include "base/units.h"

enum {
    EVEN_DRAWS = 500,      /* after so many in vain, every other draw favours the ranges' ends */
    LISTING_MISSES = 2000, /* after so many in a row, the whole domain is listed if it can be */
    MOST_MISSES = 100000,
    MOST_MISSED_BYTES = 64 << 20,
    MOST_LISTED = 1000000,
    MOST_BATCH = 128,
    MOST_BATCH_BYTES = 32 << 20,
    /* What one try may cost on average; large or slow ones get fewer. */
    TRY_CPU_US = 4000,
    TRY_BYTES = 32 << 10,
};

typedef struct {
    Buf input, answer;
    Hash hash;
    uint64_t cpu_us;
    bool passes;
    char *refusal; /* the validator's, as a packed Message */
} DrawnInput;

typedef struct {
    Maker *maker;
    const Step *step;
    size_t group;
    Rng rng;
    size_t draws, found;
    Series offered;
    Domain domain;
    Largest largest;
    bool sought_largest;
    bool listing_tried, exhausted;
    struct {
        size_t tries;
        uint64_t cpu_us, bytes;
    } wasted;
    char *refusal; /* the latest */
    DrawnInput batch[MOST_BATCH];
} Sampler;

static void candidate_free(DrawnInput *candidate) {
    buf_free(&candidate->input);
    buf_free(&candidate->answer);
    free(candidate->refusal);
    *candidate = (DrawnInput){0};
}

static void sampler_free(Sampler *sampler) {
    for (size_t i = 0; i < MOST_BATCH; i++)
        candidate_free(&sampler->batch[i]);
    series_free(&sampler->offered);
    domain_free(&sampler->domain);
    free(sampler->largest.items);
    free(sampler->refusal);
}

/* From the group's name, and not its position, so that no other group matters. */
static Rng seed_of(const Group *group, const Step *step) {
    size_t earlier = 0;
    for (const Step *other = group->recipe->steps.items; other < step; other++)
        earlier += other->kind == step->kind;
    AUTO_FREE char *text = xasprintf("%s %d %zu", group->name, (int)step->kind, earlier);
    const Hash hash = hash_bytes(str_of(text));
    Rng rng = {step->sampling.draw.seed};
    for (size_t i = 0; i < sizeof rng.state; i++)
        rng.state = rng_next(&rng) ^ hash.bytes[i];
    return rng;
}

static Draw next_draw(Sampler *sampler) {
    static const Pick extremes[][2] = {
        {PICK_LEAST, PICK_LEAST}, {PICK_GREATEST, PICK_GREATEST}, {PICK_GREATEST, PICK_LEAST}};
    Draw draw = sampler->step->sampling.draw;
    const size_t number = sampler->draws++;
    draw.seed = rng_next(&sampler->rng);
    if (sampler->step->kind == STEP_EXTREMES && number < COUNT_OF(extremes)) {
        draw.sizes.pick = extremes[number][0];
        draw.values.pick = extremes[number][1];
    } else if (sampler->step->kind == STEP_EXTREMES) {
        draw.sizes.pick = number % 2 ? PICK_GREATEST : PICK_EDGES;
        draw.values.pick = PICK_EDGES;
    } else if (number >= EVEN_DRAWS + sampler->step->sampling.count && number % 2) {
        draw.sizes.pick = draw.sizes.pick == PICK_ANY ? PICK_EDGES : draw.sizes.pick;
        draw.values.pick = PICK_EDGES;
    }
    return draw;
}

static bool wants_max(const Sampler *sampler) {
    const Spread sizes = sampler->step->sampling.draw.sizes;
    return sizes.pick == PICK_GREATEST && !sizes.reach;
}

static bool list_domain(Sampler *sampler, Error *error) {
    Domain *domain = &sampler->domain;
    if (sampler->listing_tried)
        return true;
    sampler->listing_tried = true;
    if (!input_format_enumerate(sampler->step->sampling.format, MOST_LISTED, domain, error))
        return false;
    /* They are taken from the end, where the largest are. */
    if (!wants_max(sampler) || !sampler->largest.count)
        SHUFFLE(domain->inputs.items, domain->inputs.count, &sampler->rng);
    return true;
}

/* `size: max` gets the largest size or an error. Other draws of the greatest sizes may give way. */
static bool draw_next(Sampler *sampler, Buf *input, Error *error) {
    const InputFormat *format = sampler->step->sampling.format;
    Draw draw = next_draw(sampler);
    Largest *largest = &sampler->largest;
    if (draw.sizes.pick != PICK_GREATEST)
        return input_format_generate(format, &draw, input, error);
    if (!sampler->sought_largest && !input_format_find_largest(format, &draw, largest, error))
        return false;
    sampler->sought_largest = true;
    draw.caps = largest->count ? &largest->items[(sampler->draws - 1) % largest->count] : NULL;
    if (input_format_generate(format, &draw, input, error))
        return true;
    if (!draw.caps || wants_max(sampler))
        return false;
    draw.caps = NULL;
    return input_format_generate(format, &draw, input, error);
}

/* The next input that meets what of `where` does not need the answer. May set `exhausted`. */
static bool next_input(Sampler *sampler, Buf *input, Error *error) {
    Domain *domain = &sampler->domain;
    if (!domain->listed) {
        if (draw_next(sampler, input, error))
            return true;
        const Error cause = *error;
        if (cause.kind != ERROR_USER || !list_domain(sampler, error))
            return false;
        *error = cause;
        if (!domain->listed)
            return false;
    }
    sampler->exhausted = !domain->inputs.count;
    buf_truncate(input, 0);
    if (!sampler->exhausted)
        buf_add(input, domain->inputs.items[--domain->inputs.count]);
    return true;
}

/* The next input that is new, and that no `owns` is known to rule out. May set `exhausted`. */
static bool next_candidate(Sampler *sampler, DrawnInput *candidate, Error *error) {
    const Problem *problem = sampler->maker->plan->problem;
    for (size_t misses = 0, bytes = 0;; misses++, bytes += candidate->input.len) {
        const bool spent = misses >= MOST_MISSES || bytes > MOST_MISSED_BYTES;
        if (!keep_going(error) ||
            ((misses == LISTING_MISSES || spent) && !list_domain(sampler, error)))
            return false;
        sampler->exhausted = spent && !sampler->domain.listed;
        if (!sampler->exhausted && !next_input(sampler, &candidate->input, error))
            return false;
        if (sampler->exhausted)
            return true;
        const Str input = buf_str(&candidate->input);
        size_t objector;
        if (!input_objector(problem, sampler->group, input, NULL, &objector, error))
            return false;
        if (objector != NO_GROUP)
            continue;
        candidate->hash = hash_bytes(input);
        const Wide key = input_key(candidate->hash);
        if (!series_has(&sampler->maker->inputs, key) && series_insert(&sampler->offered, key))
            return true;
    }
}

static bool meets_conditions(const Sampler *sampler, DrawnInput *candidate, Error *error) {
    const Sampling *sampling = &sampler->step->sampling;
    const Str input = buf_str(&candidate->input), answer = buf_str(&candidate->answer);
    Truth truth = TRUTH_YES;
    for (size_t i = 0; i < sampling->where.count && truth == TRUTH_YES; i++)
        if (condition_uses_answer(sampling->where.items[i]) &&
            !condition_test(sampling->where.items[i], input, &answer, &truth, error))
            return false;
    size_t objector;
    if (!input_objector(sampler->maker->plan->problem, sampler->group, input, &answer, &objector,
                        error))
        return false;
    candidate->passes = truth == TRUTH_YES && objector == NO_GROUP;
    return true;
}

/* An input that the validator program refuses is passed over like one that `where` does. */
static bool try_candidate(Worker *worker, size_t index, void *context, Error *error) {
    enum { MOST_SHOWN = 100 };
    Sampler *sampler = context;
    DrawnInput *candidate = &sampler->batch[index];
    const Str input = buf_str(&candidate->input);
    if (!validator_run(worker, &sampler->maker->validator, NULL, input, error)) {
        candidate->refusal = xstrdup(error->packed);
        return error->kind == ERROR_USER;
    }
    if (maker_answer(worker, sampler->maker, sampler->step, input, &candidate->answer,
                     &candidate->cpu_us, error) &&
        meets_conditions(sampler, candidate, error))
        return true;
    const Str shown = text_prefix(str_trim(input), MOST_SHOWN);
    return fail_within(error, "on the input `%.*s%s`", (int)shown.len, shown.data,
                       input.len > MOST_SHOWN ? "..." : "");
}

static bool keep_or_count(Sampler *sampler, DrawnInput *candidate, PlannedTest *tests,
                          Error *error) {
    if (candidate->passes) {
        series_insert(&sampler->maker->inputs, input_key(candidate->hash));
        return maker_store(&tests[sampler->found++], buf_str(&candidate->input), candidate->hash,
                           buf_str(&candidate->answer), error);
    }
    sampler->wasted.tries++;
    sampler->wasted.cpu_us += candidate->cpu_us;
    sampler->wasted.bytes += candidate->input.len;
    if (candidate->refusal) {
        free(sampler->refusal);
        sampler->refusal = xstrdup(candidate->refusal);
    }
    return true;
}

/* As many as are still wanted, and more the more have been in vain. */
static bool run_batch(Sampler *sampler, PlannedTest *tests, Error *error) {
    const Sampling *sampling = &sampler->step->sampling;
    const size_t wanted = sampling->count - sampler->found + sampler->wasted.tries / 2;
    const size_t most = MIN(MIN(wanted, MOST_BATCH), sampling->tries - sampler->wasted.tries);
    size_t count = 0;
    for (size_t bytes = 0; count < most && bytes < MOST_BATCH_BYTES; count++) {
        candidate_free(&sampler->batch[count]);
        if (!next_candidate(sampler, &sampler->batch[count], error))
            return false;
        if (sampler->exhausted)
            break;
        bytes += sampler->batch[count].input.len;
    }
    if (!engine_each(sampler->maker->engine, count, try_candidate, sampler, error))
        return false;
    for (size_t i = 0; i < count && sampler->found < sampling->count; i++)
        if (!keep_or_count(sampler, &sampler->batch[i], tests, error))
            return false;
    return true;
}

static bool out_of_tries(const Sampler *sampler) {
    const size_t tries = sampler->step->sampling.tries;
    return sampler->wasted.tries >= tries || sampler->wasted.cpu_us > tries * TRY_CPU_US ||
           sampler->wasted.bytes > tries * TRY_BYTES;
}

static bool fail_short(const Sampler *sampler, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Message why =
        !sampler->exhausted
            ? message_new(&arena,
                          "%s tries were in vain; narrow `values` or `where`, or raise `tries`",
                          format_count(sampler->wasted.tries).text)
        : sampler->domain.listed
            ? MSG("no other input meets its conditions and is not a test already")
            : MSG("random draws meet no other that its conditions allow; narrow `values`");
    if (sampler->refusal)
        why = message_new(&arena, "%p; the last refusal: %p", &why, &(Message){sampler->refusal});
    return fail_user(error, "found %zu of %zu inputs: %p", sampler->found,
                     sampler->step->sampling.count, &why);
}

bool maker_sample(Maker *maker, PlannedTest *tests, Error *error) {
    const Step *step = tests->step;
    const Group *group = &maker->plan->problem->groups.items[tests->group];
    AUTO(sampler_free) Sampler sampler = {maker, step, tests->group, .rng = seed_of(group, step)};
    bool going = true;
    while (going && sampler.found < step->sampling.count)
        going = sampler.exhausted || out_of_tries(&sampler) ? fail_short(&sampler, error)
                                                            : run_batch(&sampler, tests, error);
    return going || fail_within(error, "%s:%u:%u: group `%s`", step->place.file, step->place.line,
                                step->place.column, group->name);
}
