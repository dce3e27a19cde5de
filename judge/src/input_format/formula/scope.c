/* Where in an input each name that a formula reads is known. */
#include "input_format/formula/formula.h"

/* It is known after op `from` and before op `to`. */
typedef struct {
    unsigned from, to;
} Lifetime;

static Lifetime lifetime_of(const InputFormat *format, const Field *field, bool as_series) {
    const Op *ops = format->ops.items, *repeat = &ops[field->repeat];
    if (!as_series || field->count)
        return (Lifetime){field->op, repeat->end};
    return (Lifetime){repeat->end, ops[repeat->parent].end};
}

/* The part of the input in which all that the formula reads is known, and who limits it. */
typedef struct {
    Lifetime lifetime;
    const Field *latest, *briefest;
} Overlap;

static void overlap_add(Overlap *overlap, const InputFormat *format, FieldSet fields,
                        bool as_series) {
    for (; fields; fields &= fields - 1) {
        const Field *field = &format->fields.items[__builtin_ctzll(fields)];
        const Lifetime lifetime = lifetime_of(format, field, as_series);
        if (lifetime.from > overlap->lifetime.from) {
            overlap->lifetime.from = lifetime.from;
            overlap->latest = field;
        }
        if (lifetime.to < overlap->lifetime.to) {
            overlap->lifetime.to = lifetime.to;
            overlap->briefest = field;
        }
    }
}

static Overlap overlap_of(const InputFormat *format, FieldSet values, FieldSet series) {
    Overlap overlap = {{0, UINT32_MAX}, format->fields.items, format->fields.items};
    overlap_add(&overlap, format, values, false);
    overlap_add(&overlap, format, series, true);
    return overlap;
}

static bool fail_expired(const Formula *formula, const Field *field, Error *error) {
    return fail_at(error, formula->place,
                   "in `%.200s`: `%s` is known only inside its repeat; after it, use the min, max "
                   "or sum of a single value",
                   formula->text, field->name);
}

bool formula_in_scope(const FormulaScope *scope, const Formula *formula, Error *error) {
    if (scope->op == ANY_OP)
        return true;
    const Overlap overlap =
        overlap_of(scope->format, formula->values & ~field_bit(scope->index), formula->series);
    if (overlap.lifetime.from >= scope->op)
        return fail_at(error, formula->place, "in `%.200s`: `%s` has not been read in full yet",
                       formula->text, overlap.latest->name);
    return scope->op < overlap.lifetime.to || fail_expired(formula, overlap.briefest, error);
}

bool formula_anchor(const InputFormat *format, const Formula *formula, unsigned *op, Error *error) {
    const Overlap overlap = overlap_of(format, formula->values, formula->series);
    *op = overlap.lifetime.from;
    return *op < overlap.lifetime.to || fail_expired(formula, overlap.briefest, error);
}
