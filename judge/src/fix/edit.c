#include "fix/edit.h"

#include "base/translate.h"

static const EditTraits traits[EDIT_KIND_COUNT] = {
    [EDIT_SPACING] = {TIER_OUTPUT, 3, N_("other spaces or line ends in the output")},
    [EDIT_TEXT] = {TIER_OUTPUT, 5, N_("another text in the output")},
    [EDIT_FORMAT] = {TIER_OUTPUT, 6, N_("another format")},
    [EDIT_DROP_OUTPUT] = {TIER_OUTPUT, 4, N_("one output statement less")},
    [EDIT_ADD_OUTPUT] = {TIER_OUTPUT, 9, N_("one output statement more")},
    [EDIT_SEPARATOR] = {TIER_OUTPUT, 8, N_("a separator only between the items")},
    [EDIT_LEFTOVER] = {TIER_TOKENS, 3, N_("no call of `freopen` or `system`")},
    [EDIT_SEMICOLON] = {TIER_TOKENS, 4, N_("no `;` after the condition")},
    [EDIT_EQUALITY] = {TIER_TOKENS, 5, N_("`%s` in place of `%s`")},
    [EDIT_ADDRESS] = {TIER_TOKENS, 4, N_("`&` before the variable that is read")},
    [EDIT_BOUNDARY] = {TIER_TOKENS, 8, N_("`%s` in place of `%s`")},
    [EDIT_INITIALISER] = {TIER_TOKENS, 6, N_("a first value for a variable")},
    [EDIT_CAST] = {TIER_TOKENS, 8, N_("arithmetic in a wider type")},
    [EDIT_TYPE] = {TIER_TOKENS, 8, N_("a wider type")},
    [EDIT_ARRAY_SIZE] = {TIER_TOKENS, 8, N_("a larger array")},
    [EDIT_BY_ONE] = {TIER_TOKENS, 10, N_("a value that is one more or one less")},
    [EDIT_RELATION] = {TIER_TOKENS, 12, N_("`%s` in place of `%s`")},
    [EDIT_BRACES] = {TIER_TOKENS, 10, N_("other statements in the body")},
    [EDIT_BRACKETS] = {TIER_TOKENS, 11, N_("an expression that is put together in another way")},
    [EDIT_END_OF_INPUT] = {TIER_TOKENS, 8,
                           N_("a loop that stops where the input or its line ends")},
    [EDIT_OPERATOR] = {TIER_TOKENS, 13, N_("`%s` in place of `%s`")},
    [EDIT_KEYWORD] = {TIER_TOKENS, 12, N_("`%s` in place of `%s`")},
    [EDIT_SWAP] = {TIER_TOKENS, 12, N_("two values in the other order")},
    [EDIT_VARIABLE] = {TIER_TOKENS, 13, N_("another variable")},
    [EDIT_JUMP] = {TIER_TOKENS, 14, N_("a missing `%s`")},
    [EDIT_MOVE] = {TIER_TOKENS, 15, N_("a statement in another place")},
    [EDIT_DROP_STATEMENT] = {TIER_TOKENS, 15, N_("one statement less")},
    [EDIT_DROP_PART] = {TIER_TOKENS, 16, N_("a part of an expression less")},
    [EDIT_CONSTANT] = {TIER_TOKENS, 16, N_("another constant")},
    [EDIT_NEGATION] = {TIER_TOKENS, 16, N_("the opposite condition")},
    [EDIT_ADD_STATEMENT] = {TIER_NEW_CODE, 20, N_("one statement more")},
    [EDIT_SEPARATOR_CASE] = {TIER_NEW_CODE, 16, N_("a separator only between the items")},
    [EDIT_ADD_TERM] = {TIER_NEW_CODE, 20, N_("one more term in a sum")},
    [EDIT_REPEAT] = {TIER_TOKENS, 16, N_("a statement of the loop once more after it")},
    [EDIT_DIGIT] = {TIER_TOKENS, 12, N_("the value of a digit in place of its character")},
    [EDIT_CHARACTER] = {TIER_TOKENS, 9, N_("`%s` in place of `%s`")},
    [EDIT_LAST_CASE] = {TIER_TOKENS, 12, N_("`else` for all the cases that are left")},
    [EDIT_ADD_LETTER] = {TIER_TOKENS, 15, N_("one more case in a condition")},
    [EDIT_GUARD] = {TIER_NEW_CODE, 20, N_("a statement that runs only under a condition")},
    [EDIT_ADD_CONDITION] = {TIER_NEW_CODE, 24, N_("one more case in a condition")},
};

const EditTraits *edit_traits(EditKind kind) {
    return &traits[kind];
}

void variant_list(const SourceVariant *variant, AllEdits *all) {
    all->count = 0;
    for (size_t i = 0; i < variant->count; i++)
        for (const Edit *edit = variant->edits[i]; edit; edit = edit->also)
            all->items[all->count++] = edit;
}

unsigned edit_cost(const Edit *edit) {
    return traits[edit->kind].cost + edit->surcharge;
}

static bool is_repeat(const SourceVariant *variant, size_t index) {
    const Edit *edit = variant->edits[index];
    for (size_t i = 0; i < index; i++) {
        const Edit *other = variant->edits[i];
        if (other->kind == edit->kind &&
            (edit->kind <= EDIT_DROP_OUTPUT || edit->kind == EDIT_ADDRESS ||
             edit->kind == EDIT_LEFTOVER || edit->kind == EDIT_INITIALISER ||
             (str_equal(other->splices[0].old, edit->splices[0].old) &&
              streq(other->splices[0].text, edit->splices[0].text))))
            return true;
    }
    return false;
}

size_t variant_mistakes(const SourceVariant *variant) {
    size_t count = 0;
    for (size_t i = 0; i < variant->count; i++)
        count += !is_repeat(variant, i);
    return count;
}

unsigned variant_cost(const SourceVariant *variant) {
    unsigned cost = 0;
    for (size_t i = 0; i < variant->count; i++)
        cost += edit_cost(variant->edits[i]) / (is_repeat(variant, i) ? 2 : 1);
    return cost;
}

unsigned variant_logic_cost(const SourceVariant *variant) {
    unsigned cost = 0;
    for (size_t i = 0; i < variant->count; i++)
        cost +=
            traits[variant->edits[i]->kind].tier == TIER_OUTPUT ? 0 : edit_cost(variant->edits[i]);
    return cost;
}

/* Two insertions overlap if they are at one place. */
static bool overlap(Str a, Str b) {
    if (!a.data || !b.data)
        return false;
    return (a.data < b.data + b.len && b.data < a.data + a.len) ||
           (a.data == b.data && a.len == b.len);
}

static bool collide(const Edit *a, const Edit *b) {
    for (size_t i = 0; i < EDIT_PARTS; i++) {
        if (overlap(a->splices[i].old, b->shadow) || overlap(b->splices[i].old, a->shadow))
            return true;
        for (size_t k = 0; k < EDIT_PARTS; k++)
            if (overlap(a->splices[i].old, b->splices[k].old) ||
                (a->settings[i].action && b->settings[k].action &&
                 a->settings[i].site == b->settings[k].site))
                return true;
    }
    return false;
}

bool variant_add(SourceVariant *variant, const Edit *edit) {
    for (size_t i = 0; i < variant->count; i++) {
        const Edit *other = variant->edits[i];
        if (edit->kind <= EDIT_FORMAT && other->kind <= EDIT_FORMAT &&
            edit->splices[0].old.data == other->splices[0].old.data) {
            variant->edits[i] = edit;
            return true;
        }
        for (; other; other = other->also)
            for (const Edit *part = edit; part; part = part->also)
                if (collide(other, part))
                    return false;
    }
    if (variant->count == MOST_EDITS)
        return false;
    variant->edits[variant->count++] = edit;
    return true;
}

static int compare_splices(const void *left, const void *right) {
    const Splice *a = left, *b = right;
    return ORDER(a->old.data, b->old.data) ?: ORDER(a->old.len, b->old.len);
}

void splices_apply(Str source, Splice *splices, size_t count, Buf *out) {
    qsort(splices, count, sizeof *splices, compare_splices);
    const char *at = source.data;
    for (const Splice *splice = splices; splice < splices + count; splice++) {
        if (!splice->text || splice->old.data < at)
            continue;
        buf_add(out, (Str){at, (size_t)(splice->old.data - at)});
        buf_puts(out, splice->text);
        for (size_t i = 0; i < splice->old.len; i++)
            if (splice->old.data[i] == '\n')
                buf_putc(out, '\n');
        at = splice->old.data + splice->old.len;
    }
    buf_add(out, (Str){at, (size_t)(source.data + source.len - at)});
}

void variant_apply(const SourceVariant *variant, Str source, Buf *out) {
    AllEdits all;
    variant_list(variant, &all);
    Splice splices[COUNT_OF(all.items) * EDIT_PARTS] = {0};
    for (size_t i = 0; i < all.count; i++)
        memcpy(&splices[i * EDIT_PARTS], all.items[i]->splices, sizeof(Splice[EDIT_PARTS]));
    splices_apply(source, splices, all.count * EDIT_PARTS, out);
}
