#include "fix/c/statements.h"

#include "fix/c/moves.h"
#include "fix/c/operators.h"
#include "fix/c/separators.h"
#include "fix/c/tables.h"

enum { DEEPEST_STATEMENT = 40 };

static BodyEnds walk_block(Finder *finder, const Lexeme *brace);
static Movable walk_statement(Finder *finder, TokenRange range, BodyEnds *inner);

static const char *registration(Finder *finder, size_t from, char separator) {
    Buf text = {0};
    for (size_t i = from; i < finder->scope.variables.count; i++) {
        const Variable *variable = &finder->scope.variables.items[i];
        if (scope_offers(&finder->scope, variable))
            buf_printf(&text, SLOTS "[%zu]=(void*)&%.*s%c", i, (int)variable->name.len,
                       variable->name.data, separator);
    }
    return arena_take(finder->arena, buf_take(&text));
}

static void walk_expression(Finder *finder, TokenRange range, ChoiceForm form, Binding binds) {
    if (!range_length(range))
        return;
    Choice whole = schema_choice(finder->schema, range, form, finder->gate);
    find_expression_edits(finder, &whole, (ValueUse){.binds = binds});
}

static void offer_first_values(Finder *finder, const Declarator *declarator, const Gap *gap) {
    const Variable *variable = scope_find(&finder->scope, declarator->name->text);
    const Str at = end_of(declarator->end[-1].text);
    if (!variable || variable->name.data != declarator->name->text.data)
        return;
    const unsigned site = schema_site(finder->schema);
    Insertion *insertion = &finder->schema->insertions.items[gap->insertion];
    const int length = (int)variable->name.len;
    int32_t size;
    /* It gets a value that goes wrong, as the stack may hold a lucky one. */
    if (scope_offers(&finder->scope, variable) && !is_among(declarator->name + 1, "{ (")) {
        insertion->close = arena_printf(
            finder->arena, "%s%.*s=%s;" HOOKS ".statement(%u," SLOTS ");", insertion->close, length,
            variable->name.data, variable->scalar == SCALAR_CHAR ? "90" : "1515870810", site);
        for (int32_t number = 0; number <= 1; number++) {
            Edit edit = replacing(EDIT_INITIALISER, at, number ? " = 1" : " = 0");
            edit.surcharge = (unsigned)number;
            edit.settings[0] = (HookSetting){.site = (uint16_t)site,
                                             ACTION_ASSIGN,
                                             .a = operand_of(&finder->scope, variable, 0),
                                             .b = operand_number(number)};
            add_edit(finder, edit);
        }
    } else if (variable->array && scope_number(&finder->scope, declarator->name + 2, &size)) {
        Edit edit = replacing(EDIT_INITIALISER, at, " = {0}");
        edit.surcharge = 4;
        edit.settings[0] =
            gap_compile(finder, gap,
                        arena_printf(finder->arena, "__builtin_memset(%.*s,0,sizeof %.*s);", length,
                                     variable->name.data, length, variable->name.data));
        add_edit(finder, edit);
    }
}

/* `gap` follows it, unless it is in the head of a loop. */
static void walk_declaration(Finder *finder, TokenRange range, const Gap *gap) {
    const TokenRange type = {range.first, type_end(range)};
    const bool fixed = range_has(type, "static const constexpr typedef extern");
    const size_t before = finder->scope.variables.count;
    TokenRange rest = {type.end, range.end}, part;
    while (range_next(&rest, &part)) {
        const Declarator declarator = declarator_of(part);
        if (declarator.name && !fixed && str_is(declarator.name[1].text, "=") &&
            !is_among(declarator.name - 1, "* &") && !range_has(declarator.value, "{"))
            walk_expression(finder, declarator.value, CHOICE_VALUE, BINDS_ASSIGNMENT);
    }
    for (rest.first = type.end; range_next(&rest, &part);)
        scope_declare(&finder->scope, type, part);
    if (!gap)
        return;
    schema_require(finder->schema, (TokenRange){range.first, range.end + 1}, "",
                   registration(finder, before, ';'));
    for (rest.first = type.end; range_next(&rest, &part);)
        schema_wrap(finder->schema, (TokenRange){range.first, range.end + 1}, "",
                    find_table_edits(finder, type, part));
    for (rest.first = type.end; !fixed && range_next(&rest, &part);) {
        const Declarator declarator = declarator_of(part);
        if (declarator.name && !range_length(declarator.value))
            offer_first_values(finder, &declarator, gap);
    }
}

/* Forgetting that two values may be equal is one mistake, however many comparisons show it. Chains
 * the edits from `first` on that let a comparison in an `if` hold then. */
static void chain_boundaries(Finder *finder, size_t first, unsigned surcharge) {
    const Edits *edits = &finder->schema->space->edits;
    Edit *chain = NULL;
    size_t length = 0;
    for (size_t i = first; i < edits->count && length < LONGEST_CHAIN; i++) {
        const Edit *edit = &edits->items[i];
        if (edit->kind != EDIT_BOUNDARY || edit->settings[0].action != ACTION_RELATION ||
            edit->also || edit->splices[0].old.len != 1 || edit->in_loop_head)
            continue;
        Edit *link = ARENA_NEW(finder->arena, Edit, 1);
        *link = *edit;
        link->also = chain;
        chain = link;
        length++;
    }
    if (length < 2)
        return;
    chain->surcharge = surcharge;
    chain->gate = NO_SITE;
    ARENA_PUSH(finder->arena, &finder->schema->space->edits, *chain);
}

static void walk_condition(Finder *finder, TokenRange range, bool loops) {
    if (!range_length(range) || type_end(range))
        return;
    const unsigned site = finder->gate = schema_site(finder->schema);
    schema_wrap(finder->schema, range,
                arena_printf(finder->arena, HOOKS ".condition(%u," SLOTS ",!!(", site), "))");
    /* A condition may crash before its hook is called. */
    schema_wrap(finder->schema, range, arena_printf(finder->arena, HOOKS ".string(%u,0,0),(", site),
                ")");
    Edits *edits = &finder->schema->space->edits;
    const size_t first = edits->count;
    walk_expression(finder, range, CHOICE_VALUE, BINDS_COMMA);
    for (size_t i = first; i < edits->count; i++)
        edits->items[i].in_loop_head = loops;
    chain_boundaries(finder, first, 3);
    if (!loops && is_among(range.first - 3, "else") &&
        !str_is(statement_end((TokenRange){range.end + 1, finder->function.end})->text, "else"))
        add_edit(finder, (Edit){.kind = EDIT_LAST_CASE,
                                .splices = {{{end_of(range.first[-3].text).data,
                                              (size_t)(range.end->text.data + 1 -
                                                       end_of(range.first[-3].text).data)},
                                             " "}},
                                .settings = {{.site = (uint16_t)site,
                                              ACTION_OR,
                                              HOLDS_EQUAL,
                                              .a.slot = NO_SLOT,
                                              .b.slot = NO_SLOT}}});
    const Lexeme *mark = last_operator(range);
    const Str text = range_text(range);
    if (!loops && (!mark || binding_of(mark->text) < BINDS_EQUALITY) &&
        !str_is(range.first->text, "!"))
        add_edit(finder, (Edit){.kind = EDIT_NEGATION,
                                .splices = {{start_of(text), mark ? "!(" : "!"},
                                            {end_of(text), mark ? ")" : ""}},
                                .settings = {{.site = (uint16_t)site, ACTION_NOT}}});
    find_cases(finder, range, site, loops);
}

static BodyEnds walk_body(Finder *finder, TokenRange range) {
    if (!range_length(range))
        return (BodyEnds){0};
    if (str_is(range.first->text, "{") && range.first->closer)
        return walk_block(finder, range.first);
    const bool chained = code_matches(range.first - 1, "else if");
    schema_require(finder->schema, range, "{", "}");
    BodyEnds ends = {.end = gap_open(finder, range, true, true)}, inner;
    finder->depth++;
    walk_statement(finder, range, &inner);
    if (!chained && range_length(range) > 1)
        find_gap_edits(finder, &ends.end);
    finder->depth--;
    return ends;
}

static void walk_for_head(Finder *finder, const Lexeme *open) {
    const TokenRange head = inside_of(open), start = {head.first, range_find(head, "; :")};
    const TokenRange condition = {start.end + 1,
                                  range_find((TokenRange){start.end + 1, head.end}, ";")};
    const size_t before = finder->scope.variables.count;
    if (str_is(start.end->text, ":") && type_end(start)) {
        scope_declare(&finder->scope, (TokenRange){start.first, type_end(start)},
                      (TokenRange){type_end(start), start.end});
        for (size_t i = before; i < finder->scope.variables.count; i++)
            finder->scope.variables.items[i].scalar = SCALAR_NONE;
    }
    if (!str_is(start.end->text, ";") || condition.end >= head.end)
        return;
    if (type_end(start))
        walk_declaration(finder, start, NULL);
    else
        walk_expression(finder, start, CHOICE_EFFECT, BINDS_COMMA);
    schema_require(finder->schema, one_token(start.end), "",
                   arena_printf(finder->arena, "%s%s", registration(finder, before, ','),
                                range_length(condition) ? "" : "1"));
    walk_condition(finder, condition, true);
    walk_expression(finder, (TokenRange){condition.end + 1, head.end}, CHOICE_EFFECT, BINDS_COMMA);
}

/* An `if`, a loop or a `switch`. */
static BodyEnds walk_headed(Finder *finder, TokenRange range) {
    const Finder outer = *finder;
    const Lexeme *word = range.first, *open = word + 1;
    const TokenRange body = {open->closer + 1,
                             statement_end((TokenRange){open->closer + 1, range.end})};
    const bool branches = str_is(word->text, "if"), switches = str_is(word->text, "switch");
    if (branches && body.end == range.end && range_length(range) < 40 &&
        range_has(body, "= ++ -- += -= /= *=")) {
        Choice choice = schema_choice(finder->schema, range, CHOICE_STATEMENT, finder->gate);
        schema_offer(finder->schema, &choice, replacing(EDIT_KEYWORD, word->text, "while"));
    }
    if (branches && body.end < range.end && code_matches(body.end, "else if") &&
        is_among(word - 1, "; { }")) {
        Choice choice = schema_choice(finder->schema, range, CHOICE_STATEMENT, finder->gate);
        schema_offer(
            finder->schema, &choice,
            replacing(EDIT_KEYWORD, range_text((TokenRange){body.end, body.end + 2}), "if"));
    }
    if (branches && body.end == range.end && str_is(word[-1].text, "else"))
        find_last_branch(finder, range);
    if (!branches && !switches) {
        finder->loop = range;
        finder->turns[1] = finder->turns[0];
        finder->turns[0] = loop_turns(finder, word);
    }
    finder->in_switch = switches || (branches && finder->in_switch);
    if (str_is(word->text, "for"))
        walk_for_head(finder, open);
    else if (switches)
        walk_expression(finder, inside_of(open), CHOICE_VALUE, BINDS_COMMA);
    else if (is_among(word, "if while"))
        walk_condition(finder, inside_of(open), !branches);
    BodyEnds ends = walk_body(finder, body);
    if (body.end < range.end)
        walk_body(finder, (TokenRange){body.end + 1, range.end});
    finder->scope.variables.count = outer.scope.variables.count;
    finder->loop = outer.loop;
    finder->in_switch = outer.in_switch;
    memcpy(finder->turns, outer.turns, sizeof outer.turns);
    if (body.end < range.end)
        ends.start.site = ends.end.site = NO_SITE;
    return !switches ? ends : (BodyEnds){0};
}

static BodyEnds walk_do(Finder *finder, TokenRange range) {
    const TokenRange outer = finder->loop;
    const TokenRange body = {range.first + 1,
                             statement_end((TokenRange){range.first + 1, range.end})};
    finder->loop = range;
    const BodyEnds ends = walk_body(finder, body);
    if (code_matches(body.end, "while (") && body.end[1].closer)
        walk_condition(finder, inside_of(body.end + 1), true);
    finder->loop = outer;
    return ends;
}

/* An expression or a jump, with its `;`. */
static Movable walk_simple(Finder *finder, TokenRange range) {
    const unsigned site = finder->gate = schema_site(finder->schema);
    const TokenRange expression = {range.first, range.end - 1};
    const bool returns = str_is(range.first->text, "return");
    schema_wrap(finder->schema, range,
                arena_printf(finder->arena, "{if(" HOOKS ".statement(%u," SLOTS "))", site), "}");
    ARENA_PUSH(finder->arena, &finder->schema->space->statements, site);
    const bool alone = is_among(range.first - 1, ") else do");
    Edit drop = replacing(is_output(range)                          ? EDIT_DROP_OUTPUT
                          : is_among(range.first, "freopen system") ? EDIT_LEFTOVER
                                                                    : EDIT_DROP_STATEMENT,
                          range_text(range), alone ? "{}" : "");
    drop.settings[0] = (HookSetting){.site = (uint16_t)site, ACTION_SKIP};
    drop.surcharge = alone ? 4 : 0;
    if (!returns || finder->depth > 1)
        add_edit(finder, drop);
    if (is_among(range.first, "break continue") && range_length(finder->loop)) {
        Choice choice = schema_choice(finder->schema, range, CHOICE_STATEMENT, site);
        schema_offer(finder->schema, &choice,
                     replacing(EDIT_KEYWORD, range.first->text,
                               str_is(range.first->text, "break") ? "continue" : "break"));
    }
    if (returns && !range_has(range, "{"))
        walk_expression(finder, (TokenRange){range.first + 1, expression.end}, CHOICE_VALUE,
                        BINDS_COMMA);
    if (is_among(range.first, "return break continue goto throw"))
        return (Movable){0};
    if (is_output(range))
        find_separator_edits(finder, range);
    walk_expression(finder, expression, CHOICE_EFFECT, BINDS_COMMA);
    find_guards(finder, range, site);
    return (Movable){range, site};
}

static Movable walk_statement(Finder *finder, TokenRange range, BodyEnds *inner) {
    const Lexeme *at = range.first;
    *inner = (BodyEnds){0};
    if (finder->depth > DEEPEST_STATEMENT || range_length(range) < 2)
        return (Movable){0};
    if (str_is(at->text, "{") && at->closer)
        walk_block(finder, at);
    else if (str_is(at->text, "do"))
        *inner = walk_do(finder, range);
    else if (starts_headed(at) && at[1].closer + 1 < range.end)
        *inner = walk_headed(finder, range);
    else if (str_is(range.end[-1].text, ";") && !type_end(range) && !is_among(at, "using try"))
        return walk_simple(finder, range);
    return (Movable){0};
}

static BodyEnds walk_block(Finder *finder, const Lexeme *brace) {
    const size_t outer = finder->scope.variables.count;
    BodyEnds ends = {.start = gap_open(finder, one_token(brace), false, false)};
    BlockStatement last = {.after = ends.start};
    const Lexeme *paired = NULL; /* the end of the last pair, as choices must not overlap */
    finder->depth++;
    find_gap_edits(finder, &ends.start);
    for (TokenRange rest = inside_of(brace); range_length(rest);) {
        const Lexeme *label = rest.first->in_directive ? rest.first + 1 : label_end(rest);
        if (label) {
            rest.first = label;
            last = (BlockStatement){0};
            continue;
        }
        BlockStatement this = {.range = {rest.first, statement_end(rest)}, .before = last.after};
        rest.first = this.range.end;
        const TokenRange next = {rest.first, statement_end(rest)};
        this.after = gap_open(finder, this.range, false, !range_length(rest));
        if (range_length(next) && !next.first->in_directive && !label_end(rest) &&
            paired != this.range.end) {
            const size_t edits = finder->schema->space->edits.count;
            edit_pair(finder, this.range, next);
            paired = finder->schema->space->edits.count > edits ? next.end : NULL;
        }
        finder->gate = last.after.site;
        if (type_end(this.range) && str_is(this.range.end[-1].text, ";"))
            walk_declaration(finder, (TokenRange){this.range.first, this.range.end - 1},
                             &this.after);
        else
            this.movable = walk_statement(finder, this.range, &this.inner);
        if (!is_among(this.range.first, "return break continue goto"))
            find_gap_edits(finder, &this.after);
        offer_moves(finder, &last, &this);
        if (is_among(this.range.first, "for while do") && !range_length(finder->loop))
            offer_repeats(finder, &this);
        if (this.range.first == brace + 1)
            ends.first = this.movable;
        ends.last = this.movable;
        ends.end = this.after;
        last = this;
    }
    finder->depth--;
    finder->scope.variables.count = outer;
    return ends;
}

static void walk_function(Finder *finder, const Lexeme *parameters, const Lexeme *brace) {
    const size_t outer = finder->scope.variables.count;
    TokenRange rest = inside_of(parameters), part;
    while (range_next(&rest, &part))
        if (range_length(part) && type_end(part))
            scope_declare(&finder->scope, (TokenRange){part.first, type_end(part)},
                          (TokenRange){type_end(part), part.end});
    finder->function = inside_of(brace);
    finder->name = parameters - 1;
    const char *start = arena_printf(finder->arena, "void *" SLOTS "[%d];" HOOKS ".step();%s%s",
                                     MOST_SLOTS, registration(finder, 0, ';'),
                                     str_is(finder->name->text, "main") ? finder->at_start : "");
    const size_t first = finder->schema->space->edits.count;
    walk_block(finder, brace);
    chain_boundaries(finder, first, 1);
    /* It must come before the hook of the first gap, so it goes inside that. */
    schema_require(finder->schema, one_token(brace), "", start);
    finder->scope.variables.count = outer;
}

void find_c_edits(Schema *schema, bool cplusplus) {
    Arena *arena = schema->space->arena;
    Finder finder = {.schema = schema,
                     .arena = arena,
                     .scope = scope_open(arena, schema->code),
                     .cplusplus = cplusplus,
                     .at_start = ""};
    const Lexeme *start = schema->code->first; /* of the declaration at hand */
    for (const Lexeme *at = start; at->text.len; at++) {
        const Lexeme *parameters = at->in_directive ? NULL : function_parameters(at);
        if (parameters) {
            walk_function(&finder, parameters, at);
            at = at->closer;
        } else if (!at->inside && !at->in_directive && str_is(at->text, ";") &&
                   type_end((TokenRange){start, at})) {
            const TokenRange type = {start, type_end((TokenRange){start, at})};
            for (TokenRange rest = {type.end, at}, part; range_next(&rest, &part);) {
                scope_declare(&finder.scope, type, part);
                finder.at_start = arena_printf(arena, "%s%s", finder.at_start,
                                               find_table_edits(&finder, type, part));
            }
        }
        if (at->in_directive || parameters || (!at->inside && str_is(at->text, ";")))
            start = at + 1;
    }
}
