/* The search for the largest sizes. Requirements are opaque, so it draws whole inputs with the
 * sizes held at caps, and raises the caps by doubling and then by halving the gap. It starts from
 * several places, since `n * m <= 10**5` is met by many shapes, and `n + m <= 1000` is met by far
 * more values at one shape than at another. */
#include "input_format/generate.h"

enum {
    PROBE_ATTEMPTS = 4,
    START_ATTEMPTS = 2000,
    RANDOM_STARTS = 4,
    PRECISION = 200,  /* a cap is found to within one part in so many */
    NEIGHBOURS = 10,  /* caps tried below one that fails at once, for `n % 10 == 0` */
    QUICK_WORK = 256, /* of a draw that fails at once */
    NEAR_PERCENT = 90,
    MOST_WORK = 2 * MOST_VALUES, /* after which no further start is tried */
};

static const int64_t HIGHEST_CAP = INT64_C(1) << 60;

typedef struct {
    InputFormat format; /* with only the requirements on sizes */
    Draw draw;
    FieldSet limited; /* the sizes to search */
    uint64_t work;
    bool too_large, failed;
    Buf input;
    Error *error;
} SizeSearch;

/* The values that the sizes' upper bounds read, as `n` in `m: 1..n`. */
static FieldSet bounding_fields(const InputFormat *format, FieldSet sizes) {
    FieldSet all = sizes;
    for (unsigned i = (unsigned)format->fields.count; i-- > 0;)
        if (all & field_bit(i))
            all |= format->fields.items[i].bounded_by;
    for (unsigned i = 0; i < format->fields.count; i++)
        if (format->fields.items[i].kind != FIELD_NUMBER || format->fields.items[i].count)
            all &= ~field_bit(i);
    return all & ~sizes;
}

static bool reads_only_sizes(const InputFormat *format, FieldSet sizes, const Expr *expr) {
    if (expr->kind == EXPR_LENGTH || expr->kind == EXPR_SERIES_LENGTH)
        return true;
    if (expr->kind == EXPR_ANSWER)
        return false;
    if (expr->kind == EXPR_VALUE || expr->kind == EXPR_ELEMENT || expr->kind > EXPR_SERIES_LENGTH) {
        const InputFieldKind kind = format->fields.items[expr->field].kind;
        if (kind == FIELD_STRING || (kind != FIELD_INDEX && !(sizes & field_bit(expr->field))))
            return false;
    }
    for (size_t i = 0; i < expr->operands.count; i++)
        if (!reads_only_sizes(format, sizes, expr->operands.items[i].expr))
            return false;
    return true;
}

/* Adds what `expr`, the condition or one of the parts that `and` joins, requires of sizes alone. */
static void require_of_sizes(SizeSearch *search, Arena *arena, FieldSet sizes,
                             const Condition *condition, const Expr *expr) {
    if (!reads_only_sizes(&search->format, sizes, expr)) {
        for (size_t i = 0; expr->kind == EXPR_AND && i < expr->operands.count; i++)
            require_of_sizes(search, arena, sizes, condition, expr->operands.items[i].expr);
        return;
    }
    Formula *formula = ARENA_NEW(arena, Formula, 1);
    Condition *part = ARENA_NEW(arena, Condition, 1);
    *formula = *condition->formula;
    *part = *condition;
    formula->root = expr;
    part->formula = formula;
    ARENA_PUSH(arena, &search->format.requirements, part);
    search->limited |= causes_of(&search->format, formula_fields(formula));
}

static DrawReport probe(SizeSearch *search, const SizeCaps *caps, unsigned attempts) {
    search->draw.caps = caps;
    search->draw.seed++;
    const DrawReport report =
        draw_input(&search->format, &search->draw, attempts, &search->input, search->error);
    search->draw.caps = NULL;
    search->work += report.work;
    search->too_large |= !report.valid && report.failure == WALK_TOO_LARGE;
    search->failed |= !report.valid && report.failure == WALK_FAILED;
    return report;
}

static bool is_over(const SizeSearch *search) {
    return search->failed || search->too_large;
}

static int64_t highest_cap(const SizeCaps *caps, FieldSet fields) {
    int64_t highest = 1;
    for (unsigned i = 0; i < MOST_FIELDS; i++)
        if (fields & field_bit(i))
            highest = MAX(highest, caps->most[i]);
    return highest;
}

/* The caps of `fields` in proportion, so that the highest becomes `top`. */
static SizeCaps scaled(const SizeCaps *caps, FieldSet fields, int64_t top) {
    const int64_t highest = highest_cap(caps, fields);
    SizeCaps result = *caps;
    for (unsigned i = 0; i < MOST_FIELDS; i++)
        if (fields & field_bit(i))
            result.most[i] = (int64_t)((Wide)MAX(caps->most[i], 1) * top / highest);
    return result;
}

/* Raises the caps of `fields` together as far as an input is valid. */
static void raise_caps(SizeSearch *search, SizeCaps *caps, FieldSet fields) {
    const SizeCaps start = *caps;
    int64_t low = highest_cap(caps, fields), high = 0; /* 0: none has failed yet */
    while (!is_over(search) && low < HIGHEST_CAP && (!high || high - low > 1 + low / PRECISION)) {
        const int64_t wanted = high ? low + (high - low) / 2 : 2 * low;
        SizeCaps tried;
        DrawReport report;
        int64_t top = wanted + 1;
        do {
            tried = scaled(&start, fields, --top);
            report = probe(search, &tried, PROBE_ATTEMPTS);
        } while (!report.valid && report.work < QUICK_WORK && top > low + 1 &&
                 wanted - top + 1 < NEIGHBOURS);
        if (!report.valid) {
            high = wanted;
            continue;
        }
        low = top;
        *caps = tried;
        caps->values = report.values;
        if (!(report.capped & fields))
            return;
    }
}

/* Raises `first` together, and then each size alone; twice, as one may wait for another. */
static void climb(SizeSearch *search, SizeCaps caps, FieldSet first, Largest *found) {
    if (is_over(search) || (search->work > MOST_WORK && found->count))
        return;
    const DrawReport start = probe(search, &caps, PROBE_ATTEMPTS);
    if (!start.valid)
        return;
    caps.values = start.values;
    raise_caps(search, &caps, first);
    for (unsigned step = 0; step < 2 * MOST_FIELDS; step++)
        if (search->limited & field_bit(step % MOST_FIELDS))
            raise_caps(search, &caps, field_bit(step % MOST_FIELDS));
    VEC_PUSH(found, caps);
}

static SizeCaps capped_at(SizeCaps caps, FieldSet fields, int64_t most) {
    for (unsigned i = 0; i < MOST_FIELDS; i++)
        if (fields & field_bit(i))
            caps.most[i] = most;
    return caps;
}

static void climb_from_everywhere(SizeSearch *search, SizeCaps top, bool top_too_large,
                                  Largest *found) {
    const SizeCaps least = capped_at(top, search->limited, 1);
    climb(search, least, search->limited, found);
    for (unsigned i = 0; i < MOST_FIELDS; i++)
        if (search->limited & field_bit(i) && search->limited != field_bit(i))
            climb(search, least, field_bit(i), found);
    for (int n = 0; n < RANDOM_STARTS && !top_too_large && !is_over(search); n++) {
        const DrawReport drawn = probe(search, NULL, START_ATTEMPTS);
        if (!drawn.valid)
            return;
        SizeCaps start = top;
        for (unsigned i = 0; i < MOST_FIELDS; i++)
            if (search->limited & field_bit(i))
                start.most[i] = MIN(drawn.least[i], HIGHEST_CAP);
        climb(search, start, search->limited, found);
    }
}

static void keep_the_largest(Largest *found) {
    size_t most = 0, kept = 0;
    for (size_t i = 0; i < found->count; i++)
        most = MAX(most, found->items[i].values);
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].values * 100 >= most * NEAR_PERCENT)
            found->items[kept++] = found->items[i];
    found->count = kept;
}

static void search_sizes(SizeSearch *search, FieldSet sizes, FieldSet bounding, Largest *found) {
    SizeCaps top = capped_at((SizeCaps){.fields = sizes | bounding}, ~(FieldSet)0, NO_CAP);
    const DrawReport report = probe(search, &top, PROBE_ATTEMPTS);
    if (report.valid) {
        top.values = report.values;
        VEC_PUSH(found, top);
        /* A bound may also fall as the value that it reads grows: `m: 1..10**5 // k`. */
        SizeCaps low = capped_at(top, bounding, -HIGHEST_CAP);
        const DrawReport other = bounding ? probe(search, &low, PROBE_ATTEMPTS) : report;
        low.values = other.values;
        if (other.valid && other.values > top.values)
            VEC_PUSH(found, low);
        return;
    }
    const bool top_too_large = search->too_large;
    search->too_large = false;
    search->limited = (search->limited | (top_too_large ? 0 : report.blame)) & top.fields;
    if (search->limited)
        climb_from_everywhere(search, top, top_too_large, found);
}

bool input_format_find_largest(const InputFormat *format, const Draw *draw, Largest *found,
                               Error *error) {
    const FieldSet sizes = size_fields(format);
    if (!sizes)
        return true;
    const FieldSet bounding = draw->sizes.reach ? 0 : bounding_fields(format, sizes);
    AUTO(arena_free) Arena arena = {0};
    SizeSearch search = {.format = *format, .error = error};
    search.draw = (Draw){.seed = draw->seed, .sizes = draw->sizes};
    memset(&search.format.requirements, 0, sizeof search.format.requirements);
    for (size_t i = 0; i < format->requirements.count; i++) {
        const Condition *condition = format->requirements.items[i];
        require_of_sizes(&search, &arena, sizes | bounding, condition, condition->formula->root);
    }
    search_sizes(&search, sizes, bounding, found);
    buf_free(&search.input);
    keep_the_largest(found);
    /* The draw itself then meets the same trouble, and reports it. */
    if (is_over(&search))
        found->count = 0;
    return keep_going(error);
}
