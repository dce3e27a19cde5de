#include "fix/c/new_code.h"

enum { MOST_NEAR = 6 };

typedef struct {
    const Variable *items[MOST_NEAR];
    size_t count;
} NearVariables;

/* The plain numbers in scope that the range names, the innermost first. */
static NearVariables variables_in(const Finder *finder, TokenRange range) {
    NearVariables near = {0};
    for (size_t i = finder->scope.variables.count; i > 0 && near.count < MOST_NEAR; i--) {
        const Variable *variable = &finder->scope.variables.items[i - 1];
        if (scope_offers(&finder->scope, variable) && mentions(range, variable->name))
            near.items[near.count++] = variable;
    }
    return near;
}

Gap gap_open(Finder *finder, TokenRange after, bool needs_braces, bool ends_block) {
    const unsigned site = schema_site(finder->schema);
    schema_wrap(finder->schema, after, "",
                arena_printf(finder->arena, HOOKS ".statement(%u," SLOTS ");", site));
    return (Gap){after, needs_braces, ends_block, site, finder->schema->insertions.count - 1};
}

static Edit edit_without_setting(Finder *finder, const Gap *gap, EditKind kind,
                                 const char *statement) {
    const Str text = range_text(gap->after);
    Edit edit =
        replacing(kind, end_of(text),
                  arena_printf(finder->arena, " %s%s", statement, gap->needs_braces ? " }" : ""));
    if (gap->needs_braces)
        edit.splices[1] = (Splice){start_of(text), "{ "};
    edit.gate = gap->site;
    edit.surcharge = gap->needs_braces;
    return edit;
}

HookSetting gap_compile(Finder *finder, const Gap *gap, const char *statement) {
    const unsigned site = schema_site(finder->schema);
    Insertion *insertion = &finder->schema->insertions.items[gap->insertion];
    insertion->close = arena_printf(finder->arena, "%sif(" HOOKS ".chosen[%u]){%s}",
                                    insertion->close, site, statement);
    return (HookSetting){.site = (uint16_t)site, ACTION_CHOOSE, 1};
}

Edit gap_edit(Finder *finder, const Gap *gap, EditKind kind, const char *statement) {
    Edit edit = edit_without_setting(finder, gap, kind, statement);
    edit.settings[0] = gap_compile(finder, gap, statement);
    return edit;
}

static void offer_compiled(Finder *finder, const Gap *gap, EditKind kind, const char *statement) {
    add_edit(finder, gap_edit(finder, gap, kind, statement));
}

static void offer_action(Finder *finder, const Gap *gap, unsigned surcharge, const char *statement,
                         HookSetting setting) {
    Edit edit = edit_without_setting(finder, gap, EDIT_ADD_STATEMENT, statement);
    edit.surcharge += surcharge;
    edit.settings[0] = setting;
    edit.settings[0].site = (uint16_t)gap->site;
    edit.setting_text = "";
    add_edit(finder, edit);
}

static void offer_assignments(Finder *finder, const Gap *gap, const NearVariables *near,
                              const Variable *target) {
    const VariableScope *scope = &finder->scope;
    const char *name = operand_text(finder, target, 0);
    /* To overwrite what was just computed only suits the tests. */
    if (str_equal(gap->after.first->text, target->name) && str_is(gap->after.first[1].text, "="))
        return;
    HookSetting setting = {.action = ACTION_ASSIGN, .a = operand_of(scope, target, 0)};
    for (int32_t number = 0; number <= 1; number++) {
        setting.b = operand_number(number);
        offer_action(finder, gap, (unsigned)number,
                     arena_printf(finder->arena, "%s = %d;", name, number), setting);
        setting.b = operand_of(scope, target, number ? -1 : 1);
        if (is_whole(target->scalar))
            offer_action(finder, gap, 1,
                         arena_printf(finder->arena, "%s%s;", name, number ? "--" : "++"), setting);
    }
    for (size_t i = 0; i < near->count; i++) {
        setting.b = operand_of(scope, near->items[i], 0);
        if (near->items[i] != target && near->items[i]->scalar == target->scalar)
            offer_action(finder, gap, 2,
                         arena_printf(finder->arena, "%s = %s;", name,
                                      operand_text(finder, near->items[i], 0)),
                         setting);
    }
}

/* After a loop that fills an array of characters. */
static void offer_terminators(Finder *finder, const Gap *gap) {
    size_t count = 0;
    for (const Lexeme *at = gap->after.first; at < gap->after.end && count < 2; at++) {
        if (!code_matches(at, "@ [ @ ] =") && !code_matches(at, "@ [ @ ++ ] ="))
            continue;
        const Variable *array = scope_find(&finder->scope, at->text);
        if (!array || !streq(array->type, "char *") || !scope_find(&finder->scope, at[2].text))
            continue;
        count++;
        offer_compiled(
            finder, gap, EDIT_INITIALISER,
            arena_printf(finder->arena, "%s] = '\\0';", text_of(finder, (TokenRange){at, at + 3})));
    }
}

/* At the end of a `while` loop that may have forgotten to move on. */
static void offer_advances(Finder *finder, const Gap *gap) {
    const Lexeme *head = finder->loop.first;
    const Variable *variable =
        code_matches(head, "while ( @") ? scope_find(&finder->scope, head[2].text) : NULL;
    if (!variable || !is_whole(variable->scalar) || variable->constant)
        return;
    const char *name = operand_text(finder, variable, 0);
    if (range_has(finder->loop, "%"))
        offer_compiled(finder, gap, EDIT_ADD_STATEMENT,
                       arena_printf(finder->arena, "%s /= 10;", name));
    if (range_has(finder->function, "getchar"))
        offer_compiled(finder, gap, EDIT_ADD_STATEMENT,
                       arena_printf(finder->arena, "%s = getchar();", name));
}

static void offer_jumps(Finder *finder, const Gap *gap) {
    const bool in_loop = range_length(finder->loop);
    const bool ends_case = finder->in_switch && is_among(gap->after.end, "case default");
    const bool ends_branch = in_loop && gap->ends_block && gap->after.end + 1 < finder->loop.end;
    if (ends_case || ends_branch)
        offer_compiled(finder, gap, EDIT_JUMP, "break;");
    if (ends_branch)
        offer_compiled(finder, gap, EDIT_JUMP, "continue;");
    if (gap->ends_block && gap->after.end < finder->function.end && is_output(gap->after) &&
        str_is(finder->name->text, "main"))
        offer_compiled(finder, gap, EDIT_JUMP, "return 0;");
}

static void add_print_place(Finder *finder, const Gap *gap, const char *keyword) {
    const bool streams = finder->cplusplus && code_find(finder->scope.code->first, "cout");
    const bool named = streams && code_find(finder->scope.code->first, "std :: cout");
    const bool last = str_is(finder->name->text, "main") && finder->depth == 1 &&
                      (gap->ends_block || str_is(gap->after.end->text, "return"));
    if (gap->site != NO_SITE)
        ARENA_PUSH(finder->arena, &finder->schema->space->print_places,
                   (PrintPlace){range_text(gap->after), gap->needs_braces,
                                arena_printf(finder->arena, " %s%s", keyword,
                                             named     ? "std::cout << "
                                             : streams ? "cout << "
                                                       : "printf("),
                                streams ? ";" : ");", gap->site, last});
}

void find_gap_edits(Finder *finder, const Gap *gap) {
    const NearVariables near = variables_in(finder, finder->function);
    const bool after_loop = is_among(gap->after.first, "for while do");
    for (size_t i = 0; i < near.count; i++) {
        const Variable *variable = near.items[i];
        if (!variable->constant)
            offer_assignments(finder, gap, &near, variable);
        if (variable->scalar == SCALAR_INT && after_loop && !finder->cplusplus)
            offer_action(finder, gap, 0,
                         arena_printf(finder->arena, "printf(\"%%d\", %s);",
                                      operand_text(finder, variable, 0)),
                         (HookSetting){.action = ACTION_PRINT,
                                       .a = operand_of(&finder->scope, variable, 0)});
    }
    if (range_has(gap->after, "scanf getchar"))
        offer_action(finder, gap, 0, "getchar();", (HookSetting){.action = ACTION_READ_BYTE});
    if (range_length(finder->loop) && code_matches(gap->after.first, "@ = getchar")) {
        const char *name = text_of(finder, one_token(gap->after.first));
        offer_compiled(finder, gap, EDIT_END_OF_INPUT,
                       arena_printf(finder->arena, "if (%s == EOF) break;", name));
        offer_compiled(
            finder, gap, EDIT_END_OF_INPUT,
            arena_printf(finder->arena, "if (%s == '\\n' || %s == EOF) break;", name, name));
    }
    if (gap->ends_block && range_length(finder->loop) && gap->after.end + 1 == finder->loop.end)
        offer_advances(finder, gap);
    if (gap->ends_block && gap->after.end + !gap->needs_braces == finder->loop.end &&
        finder->turns[0].not_last && range_has(finder->loop, "printf putchar cout"))
        offer_compiled(
            finder, gap, EDIT_ADD_OUTPUT,
            arena_printf(finder->arena, "if (%s) %s", finder->turns[0].not_last,
                         range_has(finder->loop, "cout") ? "std::cout << ' ';" : "putchar(' ');"));
    if (after_loop)
        offer_terminators(finder, gap);
    offer_jumps(finder, gap);
    add_print_place(finder, gap, "");
}

void find_last_branch(Finder *finder, TokenRange statement) {
    const Gap gap = {statement, .site = schema_site(finder->schema)};
    schema_wrap(finder->schema, statement, "",
                arena_printf(finder->arena, "else " HOOKS ".statement(%u," SLOTS ");", gap.site));
    add_print_place(finder, &gap, "else ");
}

/* An edit with a relation between `before` and `after`, which go into its first splice. */
typedef struct {
    Finder *finder;
    Edit edit;
    const char *before, *after;
} RelationEdit;

static void offer_relation(const RelationEdit *form, const Variable *variable, uint8_t relation,
                           SlotValue other, const char *other_text, unsigned surcharge) {
    Finder *finder = form->finder;
    Edit edit = form->edit;
    edit.splices[0].text =
        arena_printf(finder->arena, "%s%.*s %s %s%s", form->before, (int)variable->name.len,
                     variable->name.data, relation_mark(relation), other_text, form->after);
    edit.surcharge += surcharge;
    edit.settings[0].detail = relation;
    edit.settings[0].a = operand_of(&finder->scope, variable, 0);
    edit.settings[0].b = other;
    add_edit(finder, edit);
}

static void offer_relations(const RelationEdit *form, const NearVariables *left, bool by_one) {
    static const uint8_t relations[] = {HOLDS_LESS, HOLDS_GREATER, HOLDS_LESS + HOLDS_GREATER,
                                        HOLDS_EQUAL};
    Finder *finder = form->finder;
    const NearVariables right = variables_in(finder, finder->function);
    for (size_t i = 0; i < left->count * COUNT_OF(relations); i++) {
        const Variable *variable = left->items[i / COUNT_OF(relations)];
        const uint8_t relation = relations[i % COUNT_OF(relations)];
        const unsigned rare = relation == HOLDS_EQUAL ? 2 : relation == HOLDS_LESS + HOLDS_GREATER;
        offer_relation(form, variable, relation, operand_number(0), "0", rare);
        offer_relation(form, variable, relation, operand_number(1), "1", rare + 1);
        for (size_t k = 0; k < right.count; k++) {
            const Variable *other = right.items[k];
            const int32_t least = by_one && relation == HOLDS_LESS ? -1 : 0;
            for (int32_t plus = 0;
                 other != variable && other->scalar == variable->scalar && plus >= least; plus--)
                offer_relation(form, variable, relation, operand_of(&finder->scope, other, plus),
                               operand_text(finder, other, plus), rare + 1 + (plus != 0));
        }
    }
}

void find_relations(Finder *finder, Edit edit, const char *before, const char *after) {
    const NearVariables near = variables_in(finder, finder->function);
    offer_relations(&(RelationEdit){finder, edit, before, after}, &near, true);
}

void find_guards(Finder *finder, TokenRange statement, unsigned site) {
    if (str_is(statement.end->text, "else") ||
        (!is_output(statement) && !range_length(finder->loop)))
        return;
    const NearVariables near =
        variables_in(finder, is_output(statement) ? finder->function : finder->loop);
    RelationEdit form = {finder, replacing(EDIT_GUARD, start_of(statement.first->text), ""), "if (",
                         ") "};
    form.edit.settings[0] = (HookSetting){.site = (uint16_t)site, ACTION_AND};
    form.edit.surcharge = is_output(statement) ? 0 : 5;
    offer_relations(&form, &near, is_output(statement));
}

/* Whether the condition compares the variable with a character, or reads one into it. */
static bool holds_character(TokenRange condition, const Variable *variable) {
    for (const Lexeme *at = condition.first; at + 2 < condition.end; at++)
        if (str_equal(at->text, variable->name) && is_among(at + 1, "= == != < <= > >=") &&
            (at[2].kind == TOKEN_CHARACTER || is_among(at + 2, "EOF getchar getc fgetc")))
            return true;
    return variable->scalar == SCALAR_CHAR;
}

static void offer_ends_of_text(const RelationEdit *form, TokenRange condition,
                               const NearVariables *near) {
    static const struct {
        const char *text;
        int32_t value;
    } ends[] = {{"EOF", -1}, {"'\\n'", '\n'}, {"' '", ' '}, {"'\\0'", 0}, {"'\\t'", '\t'}};
    const bool narrows = form->edit.settings[0].action == ACTION_AND;
    for (size_t i = 0; i < near->count * COUNT_OF(ends); i++)
        if (holds_character(condition, near->items[i / COUNT_OF(ends)]))
            offer_relation(form, near->items[i / COUNT_OF(ends)],
                           narrows ? HOLDS_LESS + HOLDS_GREATER : HOLDS_EQUAL,
                           operand_number(ends[i % COUNT_OF(ends)].value),
                           ends[i % COUNT_OF(ends)].text, 0);
}

void find_cases(Finder *finder, TokenRange condition, unsigned site, bool loops) {
    const Lexeme *mark = last_operator(condition);
    const Binding binding = mark ? binding_of(mark->text) : BINDS_OPERAND;
    const NearVariables own = variables_in(finder, condition),
                        near = variables_in(finder, finder->function);
    const Str text = range_text(condition);
    for (int narrows = loops; narrows <= 1; narrows++) {
        const bool brackets = binding < (narrows ? BINDS_AND : BINDS_OR);
        RelationEdit form = {
            finder, replacing(EDIT_ADD_CONDITION, end_of(text), ""),
            arena_printf(finder->arena, "%s %s ", brackets ? ")" : "", narrows ? "&&" : "||"), ""};
        form.edit.settings[0] =
            (HookSetting){.site = (uint16_t)site, narrows ? ACTION_AND : ACTION_OR};
        if (brackets)
            form.edit.splices[1] = (Splice){start_of(text), "("};
        if (!loops)
            offer_relations(&form, &near, false);
        form.edit.kind = EDIT_END_OF_INPUT;
        form.edit.surcharge = loops ? 0 : 8;
        offer_ends_of_text(&form, condition, &own);
    }
}
