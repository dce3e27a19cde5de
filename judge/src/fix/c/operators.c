#include "fix/c/operators.h"

#include "fix/c/operands.h"
#include "fix/literal.h"

enum { DEEPEST_EXPRESSION = 60 };

typedef struct {
    Finder *finder;
    Choice *whole;
    unsigned depth;
} ExpressionWalk;

static const struct {
    const char *from, *to; /* `to` has one or more, with spaces between */
    EditKind kind;
} exchanges[] = {
    {"<", "<=", EDIT_BOUNDARY},        {"<=", "<", EDIT_BOUNDARY},
    {">", ">=", EDIT_BOUNDARY},        {">=", ">", EDIT_BOUNDARY},
    {"<", "> >= !=", EDIT_RELATION},   {"<=", ">= > ==", EDIT_RELATION},
    {">", "< <= !=", EDIT_RELATION},   {">=", "<= < ==", EDIT_RELATION},
    {"==", "!= <= >=", EDIT_RELATION}, {"!=", "== < >", EDIT_RELATION},
    {"&&", "||", EDIT_RELATION},       {"||", "&&", EDIT_RELATION},
    {"&", "&& %", EDIT_OPERATOR},      {"|", "||", EDIT_OPERATOR},
    {"+", "- *", EDIT_OPERATOR},       {"-", "+", EDIT_OPERATOR},
    {"*", "/ +", EDIT_OPERATOR},       {"/", "% *", EDIT_OPERATOR},
    {"%", "/", EDIT_OPERATOR},         {"=", "+=", EDIT_OPERATOR},
    {"+=", "= -=", EDIT_OPERATOR},     {"-=", "+= =", EDIT_OPERATOR},
    {"*=", "= +=", EDIT_OPERATOR},     {"/=", "%=", EDIT_OPERATOR},
    {"%=", "/=", EDIT_OPERATOR},
};

static void walk(ExpressionWalk *self, TokenRange range, ValueUse use);

static void offer_whole(ExpressionWalk *self, Edit edit) {
    schema_offer(self->finder->schema, self->whole, edit);
}

static Edit around(EditKind kind, TokenRange range, const char *open, const char *close) {
    const Str text = range_text(range);
    return (Edit){.kind = kind, .splices = {{start_of(text), open}, {end_of(text), close}}};
}

/* Whether a token shows that it is a real number, or with `objects` no number at all. */
static bool has_other_type(const Finder *finder, TokenRange range, bool objects) {
    for (const Lexeme *at = range.first; at < range.end; at++) {
        const Variable *variable =
            at->kind == TOKEN_WORD ? scope_find(&finder->scope, at->text) : NULL;
        const char *type = variable ? variable->type : "";
        const bool element = is_among(at + 1, "[ . ->") ||
                             (at->inside >= range.first && at->inside[-1].kind == TOKEN_WORD);
        if (objects ? at->kind == TOKEN_STRING ||
                          is_among(at, "NULL nullptr begin end cin substr find malloc calloc "
                                       "realloc new true false") ||
                          (variable && !variable->scalar && !element)
                    : strstr(type, "float") || strstr(type, "double") ||
                          is_among(at, "float double sqrt pow floor ceil round fabs log log10") ||
                          (at->kind == TOKEN_NUMBER &&
                           (str_find(at->text, ".") || str_find(at->text, "e"))))
            return true;
    }
    return false;
}

/* Whether every name in it is known to give a number. */
static bool is_arithmetic(const Finder *finder, TokenRange range) {
    for (const Lexeme *at = range.first; at < range.end; at++) {
        const Variable *variable =
            at->kind == TOKEN_WORD ? scope_find(&finder->scope, at->text) : NULL;
        const bool element = variable && variable->array && str_is(at[1].text, "[") &&
                             (str_starts(str_of(variable->type), "int ") ||
                              str_starts(str_of(variable->type), "char "));
        if (code_matches(at, "getchar`strlen ("))
            at = at[1].closer ? at[1].closer : at;
        else if (at->kind == TOKEN_STRING || str_is(at->text, "&") ||
                 (at->kind == TOKEN_WORD && !(variable && variable->scalar) && !element &&
                  !scope_number(&finder->scope, at, &(int32_t){0})))
            return false;
    }
    return true;
}

/* A comparison of numbers becomes a call, so that its operands can be edited at the same time. */
static unsigned hook_comparison(Finder *finder, TokenRange range, const Lexeme *mark) {
    if (!relation_of(mark->text) || range.first->line != range.end[-1].line ||
        !is_arithmetic(finder, range))
        return NO_SITE;
    const unsigned site = schema_site(finder->schema);
    schema_wrap(
        finder->schema, range,
        arena_printf(finder->arena, HOOKS ".comparison(%u,%u,", site, relation_of(mark->text)),
        ")");
    schema_wrap(finder->schema, one_token(mark), ",/*", "*/");
    return site;
}

static void exchange_operator(ExpressionWalk *self, Choice *own, const Lexeme *mark) {
    Finder *finder = self->finder;
    const Binding binding = binding_of(mark->text);
    const unsigned site = hook_comparison(finder, own->range, mark);
    const bool real = has_other_type(finder, own->range, false);
    const bool objects =
        binding != BINDS_AND && binding != BINDS_OR && has_other_type(finder, own->range, true);
    for (size_t i = 0; i < COUNT_OF(exchanges); i++) {
        Str rest = str_of(exchanges[i].to), to;
        while (str_is(mark->text, exchanges[i].from) && str_next(&rest, ' ', &to)) {
            if ((real && to.data[0] == '%') || (objects && !str_among(to, "== !=")))
                continue;
            Edit edit = replacing(exchanges[i].kind, mark->text, str_copy(finder->arena, to).data);
            if (site != NO_SITE) {
                edit.settings[0] =
                    (HookSetting){.site = (uint16_t)site, ACTION_RELATION, relation_of(to)};
                add_edit(finder, edit);
                continue;
            }
            const bool alone =
                !last_operator((TokenRange){own->range.first, mark}) &&
                (own->range.first == self->whole->range.first ||
                 is_among(own->range.first - 1, "( [ , =")) &&
                (own->range.end == self->whole->range.end || is_among(own->range.end, ") ] ,"));
            const bool comparison = binding == BINDS_EQUALITY || binding == BINDS_ORDER;
            schema_offer(finder->schema,
                         binding_of(to) == binding || comparison || alone ? own : self->whole,
                         edit);
        }
    }
}

static Edit swapping(Finder *finder, TokenRange a, TokenRange b) {
    return (Edit){
        .kind = EDIT_SWAP,
        .splices = {{range_text(a), text_of(finder, b)}, {range_text(b), text_of(finder, a)}}};
}

static void drop_operand(ExpressionWalk *self, Choice *own, const Lexeme *mark, bool left) {
    const Str all = range_text(own->range);
    const char *from = left ? all.data : end_of(mark[-1].text).data;
    const char *to = left ? mark[1].text.data : all.data + all.len;
    schema_offer(self->finder->schema, own,
                 replacing(EDIT_DROP_PART, (Str){from, (size_t)(to - from)}, ""));
}

static void edit_arithmetic(ExpressionWalk *self, Choice *own, const Lexeme *mark) {
    Finder *finder = self->finder;
    const TokenRange left = {own->range.first, mark}, right = {mark + 1, own->range.end};
    const Lexeme *in_left = last_operator(left), *in_right = last_operator(right);
    if (has_other_type(finder, own->range, true))
        return;
    drop_operand(self, own, mark, false);
    if (is_among(mark, "- / %") && !in_left && !in_right)
        schema_offer(finder->schema, own, swapping(finder, left, right));
    const bool plain =
        !range_has(self->whole->range, "% [") && !has_other_type(finder, own->range, false);
    if (plain && is_among(mark, "/ *"))
        offer_whole(self, replacing(EDIT_CAST, start_of(left.first->text),
                                    str_is(mark->text, "/") ? "(double)" : "(long long)"));
    /* a + b / 2 for (a + b) / 2, and a / b * c for a / (b * c) or a - b + c for a - (b + c) */
    if (in_right)
        offer_whole(self, around(EDIT_BRACKETS, (TokenRange){left.first, in_right}, "(", ")"));
    if (in_left && !(is_among(in_left, "+") && is_among(mark, "+ -")))
        offer_whole(self, around(EDIT_BRACKETS, (TokenRange){in_left + 1, right.end}, "(", ")"));
}

static void edit_comparison(ExpressionWalk *self, Choice *own, const Lexeme *mark) {
    Finder *finder = self->finder;
    const TokenRange left = {own->range.first, mark};
    const Lexeme *in_left = last_operator(left);
    if (str_is(mark->text, "!=") && str_is(mark[-1].text, "]") && mark[1].kind == TOKEN_CHARACTER &&
        !in_left && !range_has(left, "++ --"))
        schema_offer(
            finder->schema, own,
            replacing(EDIT_END_OF_INPUT, end_of(range_text(own->range)),
                      arena_printf(finder->arena, " && %s != '\\%c'", text_of(finder, left),
                                   str_is(mark[1].text, "'\\0'") ? 'n' : '0')));
    /* a < b < c */
    if (in_left && binding_of(in_left->text) == binding_of(mark->text))
        schema_offer(finder->schema, own,
                     replacing(EDIT_BRACKETS, start_of(mark->text),
                               arena_printf(finder->arena, "&& %s ",
                                            text_of(finder, (TokenRange){in_left + 1, mark}))));
    if (str_is(mark->text, "==") && self->whole->form == CHOICE_EFFECT &&
        own->range.first == self->whole->range.first &&
        scope_find(&finder->scope, left.first->text) && !in_left)
        offer_whole(self, replacing(EDIT_EQUALITY, mark->text, "="));
}

/* `c == 'a' || 'e'` and `c == ('a' || 'e')`, for a comparison with each. */
static void spell_out_choices(ExpressionWalk *self, Choice *own) {
    const TokenRange range = own->range;
    const Lexeme *equals = range_find(range, "== !=");
    if (equals == range.end || equals == range.first ||
        last_operator((TokenRange){range.first, equals}))
        return;
    const TokenRange values = equals[1].closer && equals[1].closer + 1 == range.end
                                  ? inside_of(equals + 1)
                                  : (TokenRange){equals + 1, range.end};
    const char *subject = text_of(self->finder, (TokenRange){range.first, equals + 1});
    AUTO(buf_free) Buf text = {0};
    for (const Lexeme *at = values.first; at < values.end; at += 2) {
        if (at->kind == TOKEN_PUNCTUATION || (at + 1 < values.end && !is_among(at + 1, "|| &&")))
            return;
        buf_printf(&text, "%s%s %.*s",
                   !text.len                    ? ""
                   : str_is(equals->text, "==") ? " || "
                                                : " && ",
                   subject, (int)at->text.len, at->text.data);
    }
    if (range_length(values) > 2)
        schema_offer(self->finder->schema, own,
                     replacing(EDIT_BRACKETS, range_text(range),
                               arena_strdup(self->finder->arena, text.data)));
}

/* A list such as `c == 'a' || c == 'e'` that lacks a letter. */
static void offer_letters(ExpressionWalk *self, TokenRange range, const Lexeme *mark) {
    Finder *finder = self->finder;
    if (!str_is(mark->text, "||") || is_among(range.end, "||") || range.end - mark < 4 ||
        range.end[-1].kind != TOKEN_CHARACTER || !str_is(range.end[-2].text, "==") ||
        mark[-1].kind != TOKEN_CHARACTER || !is_letter(mark[-1].text.data[1]))
        return;
    const unsigned site = schema_site(finder->schema);
    const char *subject = text_of(finder, (TokenRange){mark + 1, range.end - 1});
    schema_wrap(finder->schema, range, "(",
                arena_printf(finder->arena, "||(" HOOKS ".chosen[%u]&&%s " HOOKS ".chosen[%u]))",
                             site, subject, site));
    for (uint8_t letter = mark[-1].text.data[1] < 'a' ? 'A' : 'a'; is_letter(letter); letter++) {
        Edit edit = replacing(EDIT_ADD_LETTER, end_of(range_text(range)),
                              arena_printf(finder->arena, " || %s '%c'", subject, letter));
        edit.settings[0] = (HookSetting){.site = (uint16_t)site, ACTION_CHOOSE, letter};
        add_edit(finder, edit);
    }
}

static void edit_assignment(ExpressionWalk *self, const Lexeme *mark, TokenRange range,
                            ValueUse use) {
    const TokenRange left = {range.first, mark}, right = {mark + 1, range.end};
    const Lexeme *in_right = last_operator(right);
    if (!str_is(mark->text, "=") || has_other_type(self->finder, range, true))
        return;
    if (self->whole->form == CHOICE_VALUE || use.binds > BINDS_ASSIGNMENT)
        offer_whole(self, replacing(EDIT_EQUALITY, mark->text, "=="));
    /* c = getchar() != EOF */
    if (in_right && binding_of(in_right->text) == BINDS_EQUALITY)
        offer_whole(self, around(EDIT_BRACKETS, (TokenRange){left.first, in_right}, "(", ")"));
    const Variable *source = scope_find(&self->finder->scope, right.first->text);
    if (source && !source->constant && !in_right && !range_has(right, "( ++ --"))
        offer_whole(self, swapping(self->finder, left, right));
}

static void walk_operator(ExpressionWalk *self, TokenRange range, const Lexeme *mark,
                          ValueUse use) {
    const Binding binding = binding_of(mark->text);
    const TokenRange left = {range.first, mark}, right = {mark + 1, range.end};
    Choice own = schema_choice(self->finder->schema, range, CHOICE_VALUE, self->finder->gate);
    ValueUse on_left = {.binds = binding}, on_right = {.binds = binding + 1};
    exchange_operator(self, &own, mark);
    switch (binding) {
    case BINDS_CHOICE: {
        const Lexeme *colon = range_find(right, ":");
        const TokenRange yes = {mark + 1, colon}, no = {colon + 1, range.end};
        if (range_length(yes) && range_length(no) && range_find(right, "?") == right.end)
            schema_offer(self->finder->schema, &own, swapping(self->finder, yes, no));
        use.binds = binding;
        walk(self, left, on_left);
        walk(self, yes, use);
        walk(self, no, use);
        return;
    }
    case BINDS_ASSIGNMENT:
        edit_assignment(self, mark, range, use);
        on_left = (ValueUse){binding, .changed = true, .other = right};
        on_right = (ValueUse){binding, .other = left};
        break;
    case BINDS_OR:
    case BINDS_AND:
        spell_out_choices(self, &own);
        offer_letters(self, range, mark);
        drop_operand(self, &own, mark, false);
        drop_operand(self, &own, mark, true);
        break;
    case BINDS_EQUALITY:
    case BINDS_ORDER:
        edit_comparison(self, &own, mark);
        spell_out_choices(self, &own);
        on_left.other = right;
        on_left.bounded = !scope_number(&self->finder->scope, right.first, &(int32_t){0}) ||
                          binding == BINDS_ORDER;
        on_right.other = left;
        break;
    case BINDS_SHIFT:
        on_right.changed = range_has(left, "cin");
        on_right.print = is_output(range) ? LITERAL_PRINTED : LITERAL_OTHER;
        if (on_right.print && last_operator(left))
            drop_operand(self, &own, mark, false);
        if (on_right.print && code_matches(range.end - 1, "endl"))
            schema_offer(self->finder->schema, &own,
                         replacing(EDIT_SPACING, range_text(right), "\" \""));
        break;
    case BINDS_SUM:
    case BINDS_PRODUCT:
        edit_arithmetic(self, &own, mark);
        on_right.other = left;
        break;
    default:
        break;
    }
    walk(self, left, on_left);
    walk(self, right, on_right);
}

static void edit_call(ExpressionWalk *self, const Lexeme *name) {
    static const char *const opposites[][2] = {{"max", "min"},
                                               {"floor", "ceil"},
                                               {"toupper", "tolower"},
                                               {"isupper", "islower"},
                                               {"fmax", "fmin"}};
    const TokenRange call = {name, name[1].closer + 1};
    for (size_t i = 0; i < 2 * COUNT_OF(opposites); i++)
        if (str_is(name->text, opposites[i / 2][i % 2]) &&
            !code_defines(self->finder->scope.code, name->text))
            offer_whole(self, replacing(EDIT_KEYWORD, name->text, opposites[i / 2][1 - i % 2]));
    if (str_is(name->text, "abs") && has_other_type(self->finder, call, false))
        offer_whole(self, replacing(EDIT_KEYWORD, name->text, "fabs"));
    if (is_among(name, "strlen size length") && !is_among(call.end, "- +")) {
        offer_whole(self, replacing(EDIT_BY_ONE, end_of(range_text(call)), " - 1"));
        offer_whole(self, replacing(EDIT_BY_ONE, end_of(range_text(call)), " + 1"));
    }
}

/* printf("%d\nCount: %d\n", a, n) for printf("%d\n", a) */
static void drop_last_value(ExpressionWalk *self, const Lexeme *format, TokenRange value) {
    Arena *arena = self->finder->arena;
    const Literal literal = {.use = LITERAL_PRINT_FORMAT};
    const Str text = format->kind == TOKEN_STRING ? literal_value(arena, format->text) : (Str){0};
    Str last = {0}, earlier = {0};
    for (Str rest = text; rest.len;) {
        const Str part = str_take(&rest, conversion_length(&literal, rest) ?: 1);
        if (part.len > 1) {
            earlier = last;
            last = part;
        }
    }
    if (!earlier.data)
        return;
    const char *kept = arena_printf(arena, "%.*s%s", (int)(end_of(earlier).data - text.data),
                                    text.data, text.data[text.len - 1] == '\n' ? "\n" : "");
    offer_whole(self,
                (Edit){.kind = EDIT_DROP_PART,
                       .splices = {{format->text, literal_token(arena, str_of(kept), '"')},
                                   {range_text((TokenRange){value.first - 1, value.end}), ""}}});
}

static void walk_arguments(ExpressionWalk *self, const Lexeme *open) {
    Finder *finder = self->finder;
    const Lexeme *name = open - 1;
    const bool prints = is_output(one_token(name)), scans = is_among(name, "scanf fscanf sscanf");
    const size_t format = is_among(name, "fprintf fscanf sscanf sprintf");
    TokenRange rest = inside_of(open), argument, last = {0};
    edit_call(self, name);
    for (size_t i = 0; range_next(&rest, &argument) && range_length(argument); i++) {
        ValueUse use = {BINDS_COMMA, .print = prints ? LITERAL_PRINTED : LITERAL_OTHER};
        if (i == format && (scans || is_among(name, "printf fprintf sprintf")))
            use.print = scans ? LITERAL_SCAN_FORMAT : LITERAL_PRINT_FORMAT;
        const Variable *variable = scope_find(&finder->scope, argument.first->text);
        const bool element = variable && variable->array && str_is(argument.end[-1].text, "]");
        if (scans && i > format && variable && (variable->scalar || element))
            offer_whole(self, replacing(EDIT_ADDRESS, start_of(argument.first->text), "&"));
        const Variable *before = last.first ? scope_find(&finder->scope, last.end[-1].text) : NULL;
        const Variable *here = scope_find(&finder->scope, argument.end[-1].text);
        const bool listed = last.first && i > format + 1 && (prints || scans);
        /* Reading three values in another order mostly just suits the tests. */
        const bool shuffles = scans && (i > format + 2 || range_length(rest));
        const bool alike = before && here && streq(before->type, here->type) &&
                           range_length(last) == range_length(argument);
        if (listed || alike) {
            Edit swap = swapping(finder, last, argument);
            swap.surcharge = shuffles ? 24 : 0;
            offer_whole(self, swap);
        }
        if (str_is(name->text, "printf") && i > 1 && !range_length(rest))
            drop_last_value(self, open + 1, argument);
        walk(self, argument, use);
        last = argument;
    }
}

/* One operand, with its signs, casts, subscripts, members and calls. */
static void walk_operand(ExpressionWalk *self, TokenRange range, ValueUse use) {
    Finder *finder = self->finder;
    for (const Lexeme *at = range.first; at < range.end; at = skip_token(at)) {
        const bool applied =
            at > range.first && (at[-1].kind == TOKEN_WORD || is_among(at - 1, ") ]"));
        const Str before = at > range.first ? at[-1].text : STR("");
        if (is_among(at, "sizeof new delete {") ||
            words_contain(finder->scope.macros, str_copy(finder->arena, at->text).data))
            return;
        if (is_among(at, "++ --"))
            offer_whole(self,
                        replacing(EDIT_OPERATOR, at->text, at->text.data[0] == '+' ? "--" : "++"));
        else if (is_among(at, "! -"))
            offer_whole(self, replacing(EDIT_DROP_PART, at->text, ""));
        else if (at->closer && str_is(at->text, "["))
            walk(self, inside_of(at), (ValueUse){.binds = BINDS_COMMA});
        else if (at->closer && applied && at[-1].kind == TOKEN_WORD)
            walk_arguments(self, at);
        else if (at->closer && !type_end(inside_of(at)))
            walk(self, inside_of(at),
                 (ValueUse){BINDS_COMMA, use.changed, use.print, .other = use.other});
        else if (at->kind != TOKEN_PUNCTUATION && !(before.len && str_among(before, ". -> ::")) &&
                 !is_among(at + 1, "( ::") && at[-1].kind != TOKEN_STRING &&
                 at[1].kind != TOKEN_STRING &&
                 (at->kind != TOKEN_STRING || at[1].kind != TOKEN_WORD)) {
            const bool stepped = range_find(range, "++ -- &") < range.end;
            const ValueUse part = {BINDS_OPERAND,
                                   (stepped || use.changed) && !is_among(at + 1, "[ ->"), use.print,
                                   .other = use.other};
            find_operand_edits(finder, at, range_length(range) == 1 ? use : part);
        }
    }
}

static void walk(ExpressionWalk *self, TokenRange range, ValueUse use) {
    if (!range_length(range) || self->depth > DEEPEST_EXPRESSION)
        return;
    self->depth++;
    const Lexeme *mark = last_operator(range);
    if (mark)
        walk_operator(self, range, mark, use);
    else
        walk_operand(self, range, use);
    self->depth--;
}

/* The angle brackets of a template would be taken for comparisons. */
static bool has_template(TokenRange range) {
    for (const Lexeme *at = range.first; at < range.end; at++)
        if (str_is(at->text, "<") &&
            (is_among(at + 1, "int long double char float string bool ll unsigned >") ||
             is_among(at - 1, "vector pair static_cast greater")))
            return true;
    return false;
}

void find_expression_edits(Finder *finder, Choice *whole, ValueUse use) {
    if (!has_template(whole->range) && !range_has(whole->range, "# tie sync_with_stdio"))
        walk(&(ExpressionWalk){finder, whole, 0}, whole->range, use);
}
