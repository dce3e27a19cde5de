#include "fix/c/operands.h"

#include "fix/c/separators.h"
#include "fix/literal.h"

static const char *bracketed(Finder *finder, ValueUse use, const char *sum) {
    return use.binds > BINDS_SUM ? arena_printf(finder->arena, "(%s)", sum) : sum;
}

static void offer(Finder *finder, const Lexeme *at, EditKind kind, unsigned surcharge,
                  const char *text, HookSetting setting) {
    Edit edit = replacing(kind, at->text, text);
    edit.surcharge = surcharge;
    edit.settings[0] = setting;
    edit.gate = setting.site;
    add_edit(finder, edit);
}

/* A comparison of a thing with itself is only a way to write a constant. */
static bool is_other(ValueUse use, Str text) {
    return range_length(use.other) == 1 && str_equal(use.other.first->text, text);
}

static void offer_terms(Finder *finder, const Lexeme *at, const Variable *own, ValueUse use,
                        HookSetting setting) {
    const VariableScope *scope = &finder->scope;
    const char *name = operand_text(finder, own, 0);
    for (size_t i = 0; i < 2 * scope->variables.count; i++) {
        const Variable *other = &scope->variables.items[i / 2];
        if (other == own || !scope_offers(scope, other) || other->scalar != own->scalar ||
            !mentions(finder->function, other->name))
            continue;
        setting.action = i % 2 ? ACTION_SUBTRACT : ACTION_ADD;
        setting.a = operand_of(scope, other, 0);
        offer(finder, at, EDIT_ADD_TERM, 0,
              bracketed(finder, use,
                        arena_printf(finder->arena, "%s %c %s", name, i % 2 ? '-' : '+',
                                     operand_text(finder, other, 0))),
              setting);
    }
    setting.action = ACTION_ADD;
    setting.a = operand_number(-'0');
    if (is_whole(own->scalar) && (use.binds == BINDS_ASSIGNMENT || use.binds >= BINDS_SUM) &&
        (own->scalar == SCALAR_CHAR || range_has(finder->function, "getchar")))
        offer(finder, at, EDIT_DIGIT, 0,
              bracketed(finder, use, arena_printf(finder->arena, "%s - '0'", name)), setting);
}

static void edit_variable(Finder *finder, const Lexeme *at, const Variable *own, ValueUse use) {
    const VariableScope *scope = &finder->scope;
    HookSetting setting = {.site = (uint16_t)schema_site(finder->schema),
                           .detail = (uint8_t)own->scalar};
    const char *name = operand_text(finder, own, 0);
    schema_wrap(finder->schema, one_token(at),
                arena_printf(finder->arena, "(*(__typeof__(%s)*)" HOOKS ".variable(%u," SLOTS ",&",
                             name, setting.site),
                "))");
    for (size_t i = 0; i < scope->variables.count; i++) {
        const Variable *other = &scope->variables.items[i];
        const bool alike = other->scalar == own->scalar;
        if (other == own || !scope_offers(scope, other) || is_other(use, other->name) ||
            (use.changed && (!alike || other->constant)) ||
            is_whole(other->scalar) != is_whole(own->scalar))
            continue;
        setting.action = alike ? ACTION_ALIAS : ACTION_VALUE;
        setting.a = operand_of(scope, other, 0);
        offer(finder, at, EDIT_VARIABLE, use.changed + 2U * !alike, operand_text(finder, other, 0),
              setting);
    }
    if (!use.changed && !use.bounded)
        offer_terms(finder, at, own, use, setting);
    setting.action = ACTION_VALUE;
    for (int32_t plus = -2; !use.changed && !use.bounded && is_whole(own->scalar) && plus <= 2;
         plus++) {
        setting.a = operand_of(scope, own, plus);
        if (plus && scope_offers(scope, own))
            offer(finder, at, abs(plus) == 1 ? EDIT_BY_ONE : EDIT_CONSTANT, abs(plus) == 1 ? 2 : 5,
                  bracketed(finder, use, operand_text(finder, own, plus)), setting);
    }
    for (int32_t number = 0; !use.changed && use.print == LITERAL_OTHER && number <= 1; number++) {
        setting.a = operand_number(number);
        offer(finder, at, EDIT_CONSTANT, 4, number ? "1" : "0", setting);
    }
}

/* Arrays, strings and containers: each other one of the same type is compiled. */
static void edit_object(Finder *finder, const Lexeme *at, const Variable *own) {
    const VariableScope *scope = &finder->scope;
    Choice choice = schema_choice(finder->schema, one_token(at), CHOICE_VALUE, finder->gate);
    for (size_t i = 0; i < scope->variables.count && choice.count < 4; i++) {
        const Variable *other = &scope->variables.items[i];
        if (other != own && streq(other->type, own->type) && !strstr(own->type, "**") &&
            !strstr(own->type, "auto") && scope_find(scope, other->name) == other)
            schema_offer(finder->schema, &choice,
                         replacing(EDIT_VARIABLE, at->text, operand_text(finder, other, 0)));
    }
}

typedef struct {
    Finder *finder;
    const Lexeme *at;
    HookSetting setting;
    VEC(int32_t) taken;
} NumberSite;

/* NULL `text` stands for the value, written as the token is. */
static void offer_number(NumberSite *site, EditKind kind, unsigned surcharge, int32_t value,
                         const char *text) {
    Arena *arena = site->finder->arena;
    for (size_t i = 0; i < site->taken.count; i++)
        if (site->taken.items[i] == value)
            return;
    ARENA_PUSH(arena, &site->taken, value);
    const char byte = (char)value;
    if (!text && site->at->kind == TOKEN_CHARACTER)
        text = literal_token(arena, (Str){&byte, 1}, '\'');
    if (!text)
        text =
            arena_printf(arena, value < 0 && is_among(site->at - 1, "- +") ? "(%d)" : "%d", value);
    site->setting.a = operand_number(value);
    offer(site->finder, site->at, kind, surcharge, text, site->setting);
}

/* The numbers that the student wrote elsewhere, in the same way. */
static void offer_own_numbers(NumberSite *site) {
    enum { MOST_TAKEN = 24 };
    const VariableScope *scope = &site->finder->scope;
    for (const Lexeme *at = scope->code->first; at->text.len && site->taken.count < MOST_TAKEN;
         at++) {
        int32_t value;
        if (at->kind == site->at->kind && !at->in_directive && at < site->finder->function.end &&
            scope_number(scope, at, &value))
            offer_number(site, EDIT_CONSTANT, 0, value, str_copy(scope->arena, at->text).data);
    }
}

static void offer_characters(NumberSite *site, int32_t own, ValueUse use) {
    const bool compared = use.binds >= BINDS_EQUALITY && use.binds <= BINDS_SHIFT;
    if (compared && !range_has(use.other, "[ *"))
        offer_number(site, EDIT_END_OF_INPUT, 4, -1, "EOF");
    for (const char *byte = "\n 0"; *byte; byte++)
        offer_number(site, EDIT_CONSTANT, 0, *byte, NULL);
    offer_number(site, EDIT_CONSTANT, 0, 0, "'\\0'");
    if (is_letter(own))
        offer_number(site, EDIT_CONSTANT, 0, own ^ ('a' - 'A'), NULL);
}

static void offer_integers(NumberSite *site, int32_t own, ValueUse use) {
    static const int32_t usual[] = {0, 1, -1, 2, 10};
    const char *name = str_copy(site->finder->arena, site->at->text).data;
    const bool named = site->at->kind == TOKEN_WORD;
    /* A first value that makes up for a loop's wrong bound is not the natural fix. */
    const bool first_value =
        use.binds == BINDS_ASSIGNMENT && !(site->at->inside && str_is(site->at->inside->text, "("));
    if (named)
        offer_own_numbers(site);
    else if (own <= 9 && range_has(site->finder->function, "char getchar"))
        offer_number(site, EDIT_CHARACTER, 0, '0' + own,
                     arena_printf(site->finder->arena, "'%d'", own));
    for (int32_t plus = -1; plus <= 1 && own >= 0; plus += 2) {
        const char *sum = arena_printf(site->finder->arena, "%s %c 1", name, plus < 0 ? '-' : '+');
        if (!named || own > 2)
            offer_number(site, EDIT_BY_ONE, first_value ? 3 : 0, own + plus,
                         named ? bracketed(site->finder, use, sum) : NULL);
    }
    if (streq(name, "EOF"))
        offer_number(site, EDIT_END_OF_INPUT, 4, '\n', "'\\n'");
    for (size_t i = 0; !named && i < (first_value ? 3 : COUNT_OF(usual)); i++)
        offer_number(site, EDIT_CONSTANT, 1, usual[i], NULL);
    /* A divisor or a factor is often a unit, or has a zero too many or too few. */
    const int32_t units[] = {own < INT32_MAX / 10 ? own * 10 : own, own / 10, 24, 60, 100, 3600};
    for (size_t i = 0; !named && own >= 10 && i < COUNT_OF(units); i++)
        offer_number(site, EDIT_CONSTANT, 2, units[i], NULL);
    if (use.binds == BINDS_ASSIGNMENT && !named) {
        offer_number(site, EDIT_CONSTANT, 3, -INT32_MAX, NULL);
        offer_number(site, EDIT_CONSTANT, 3, INT32_MAX, NULL);
    }
}

static void add_literal(Finder *finder, const Lexeme *at, Str value, LiteralUse use,
                        unsigned site) {
    if (site != NO_SITE && !memchr(value.data, 0, value.len))
        ARENA_PUSH(
            finder->arena, &finder->schema->space->literals,
            (Literal){at->text, value, use, .single = at->kind == TOKEN_CHARACTER, .site = site});
}

/* A wrong constant is mostly wrong wherever it is written. Joins each edit from `first` on with the
 * same edit of the last such token. */
static void pair_with_twin(Finder *finder, const Lexeme *at, size_t first) {
    const Edits *edits = &finder->schema->space->edits;
    const size_t end = edits->count;
    size_t twin = first;
    while (twin > 0 && !(str_equal(edits->items[twin - 1].splices[0].old, at->text) &&
                         edits->items[twin - 1].settings[0].action == ACTION_VALUE))
        twin--;
    for (size_t i = first; twin > 0 && i < end; i++) {
        Edit both = edits->items[i];
        both.splices[1] = (Splice){edits->items[twin - 1].splices[0].old, both.splices[0].text};
        both.settings[1] = both.settings[0];
        both.settings[1].site = edits->items[twin - 1].settings[0].site;
        both.surcharge++;
        if (!strchr(both.splices[0].text, ' '))
            add_edit(finder, both);
    }
}

static void edit_number(Finder *finder, const Lexeme *at, int32_t own, ValueUse use) {
    const VariableScope *scope = &finder->scope;
    NumberSite site = {finder, at,
                       .setting = {.site = (uint16_t)schema_site(finder->schema), ACTION_VALUE}};
    const bool character = at->kind == TOKEN_CHARACTER;
    schema_wrap(finder->schema, one_token(at),
                arena_printf(finder->arena, "(%s" HOOKS ".number(%u," SLOTS ",",
                             character && finder->cplusplus ? "(char)" : "", site.setting.site),
                "))");
    ARENA_PUSH(finder->arena, &site.taken, own);
    if (character)
        add_literal(finder, at, literal_value(finder->arena, at->text), use.print,
                    site.setting.site);
    if (use.print != LITERAL_OTHER && character)
        return;
    const size_t first = finder->schema->space->edits.count;
    (character ? offer_characters : offer_integers)(&site, own, use);
    if (own > 2)
        pair_with_twin(finder, at, first);
    if (character || own > 1 || use.binds != BINDS_ASSIGNMENT)
        offer_own_numbers(&site);
    for (size_t i = 0; !character && i < scope->variables.count; i++) {
        const Variable *other = &scope->variables.items[i];
        site.setting.a = operand_of(scope, other, 0);
        if (is_whole(other->scalar) && scope_offers(scope, other) && !is_other(use, other->name))
            offer(finder, at, EDIT_VARIABLE, 4, operand_text(finder, other, 0), site.setting);
    }
}

static void edit_string(Finder *finder, const Lexeme *at, ValueUse use) {
    const Str value = literal_value(finder->arena, at->text);
    if (!value.data)
        return;
    const unsigned site = schema_site(finder->schema);
    schema_wrap(finder->schema, one_token(at),
                arena_printf(finder->arena, HOOKS ".string(%u," SLOTS ",", site), ")");
    if (use.print == LITERAL_PRINTED || use.print == LITERAL_PRINT_FORMAT)
        find_two_texts(finder, at, site);
    add_literal(finder, at, value, use.print, site);
}

static void edit_keyword(Finder *finder, const Lexeme *at) {
    Choice choice = schema_choice(finder->schema, one_token(at), CHOICE_VALUE, finder->gate);
    const char *text = str_is(at->text, "true") ? "false" : "true";
    schema_offer(finder->schema, &choice, replacing(EDIT_KEYWORD, at->text, text));
}

void find_operand_edits(Finder *finder, const Lexeme *at, ValueUse use) {
    const Variable *variable = at->kind == TOKEN_WORD ? scope_find(&finder->scope, at->text) : NULL;
    int32_t number;
    if (variable && variable->scalar)
        edit_variable(finder, at, variable, use);
    else if (variable && (finder->cplusplus || !use.changed))
        edit_object(finder, at, variable);
    else if (at->kind == TOKEN_STRING)
        edit_string(finder, at, use);
    else if (scope_number(&finder->scope, at, &number))
        edit_number(finder, at, number, use);
    else if (is_among(at, "true false"))
        edit_keyword(finder, at);
}
