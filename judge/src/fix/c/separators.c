#include "fix/c/separators.h"

#include "fix/c/new_code.h"
#include "fix/literal.h"

static const char *all_but_last(Finder *finder, TokenRange condition) {
    const Lexeme *mark = last_operator(condition);
    if (mark != condition.first + 1 || !is_among(mark, "< <= > >=") ||
        range_has(condition, "++ -- ="))
        return NULL;
    const char *name = text_of(finder, one_token(condition.first));
    const char *bound = text_of(finder, (TokenRange){mark + 1, condition.end});
    const char sign = mark->text.data[0];
    int32_t number;
    if (mark->text.len == 2)
        return arena_printf(finder->arena, "%s %c %s", name, sign, bound);
    if (mark + 2 == condition.end && mark[1].kind == TOKEN_NUMBER &&
        scope_number(&finder->scope, mark + 1, &number))
        return arena_printf(finder->arena, "%s %c %d", name, sign,
                            sign == '<' ? number - 1 : number + 1);
    return arena_printf(finder->arena, "%s %c %s %c 1", name, sign, bound, sign == '<' ? '-' : '+');
}

LoopTurns loop_turns(Finder *finder, const Lexeme *word) {
    const TokenRange head = inside_of(word + 1);
    if (str_is(word->text, "while"))
        return (LoopTurns){.not_last = all_but_last(finder, head)};
    TokenRange start = {head.first, range_find(head, ";")};
    if (start.end == head.end)
        return (LoopTurns){0};
    LoopTurns turns = {
        all_but_last(finder, (TokenRange){start.end + 1,
                                          range_find((TokenRange){start.end + 1, head.end}, ";")}),
        NULL};
    start = (TokenRange){type_end(start) ?: start.first, range_find(start, ",")};
    if (code_matches(start.first, "@ =") && range_length(start) > 2 && !range_has(start, "getchar"))
        turns.not_first =
            arena_printf(finder->arena, "%s %c %s", text_of(finder, one_token(start.first)),
                         range_has(head, "-- -=") ? '<' : '>',
                         text_of(finder, (TokenRange){start.first + 2, start.end}));
    return turns;
}

static bool is_separator(char byte) {
    return is_space(byte) || byte == ',';
}

static bool prints_only_separator(Finder *finder, TokenRange statement) {
    size_t literals = 0;
    for (const Lexeme *at = statement.first; at < statement.end; at++) {
        if (scope_find(&finder->scope, at->text))
            return false;
        literals +=
            at->kind == TOKEN_STRING || at->kind == TOKEN_CHARACTER || str_is(at->text, "endl");
    }
    return literals;
}

/* Then it is more natural to change that condition. */
static bool follows_if(TokenRange statement) {
    const Lexeme *close = statement.first - 1;
    if (str_is(close->text, "{") && close->closer == statement.end)
        close--;
    return str_is(close->text, ")") && close[-1].inside && str_is(close[-1].inside[-1].text, "if");
}

void find_separator_edits(Finder *finder, TokenRange statement) {
    if (str_is(statement.end->text, "else") || !prints_only_separator(finder, statement))
        return;
    Choice choice = schema_choice(finder->schema, statement, CHOICE_STATEMENT, finder->gate);
    for (size_t i = 0; i < 2 * COUNT_OF(finder->turns); i++) {
        const char *condition =
            i % 2 ? finder->turns[i / 2].not_first : finder->turns[i / 2].not_last;
        Edit edit = replacing(EDIT_SEPARATOR, start_of(statement.first->text),
                              arena_printf(finder->arena, "if (%s) ", condition ?: ""));
        edit.surcharge = follows_if(statement) ? 20 : 0;
        if (condition)
            schema_offer(finder->schema, &choice, edit);
    }
}

/* The compiled conditions come first, and are inside the string's hook. */
static void offer_by_turn(Finder *finder, const Lexeme *string, Str value, Str bare, bool leading) {
    Arena *arena = finder->arena;
    Choice choice = schema_choice(finder->schema, one_token(string), CHOICE_VALUE, finder->gate);
    const char *own = text_of(finder, one_token(string));
    const char *texts[] = {
        literal_token(arena, bare, '"'),
        literal_token(arena, str_of(arena_printf(arena, "%.*s\n", (int)bare.len, bare.data)), '"')};
    const bool ends_line = value.data[value.len - 1] == '\n';
    for (size_t i = 0; i < COUNT_OF(finder->turns); i++) {
        const char *condition = leading ? finder->turns[i].not_first : finder->turns[i].not_last;
        for (size_t k = 0; condition && k < (leading || i || ends_line ? 1U : 2U); k++) {
            Edit edit = replacing(
                EDIT_SEPARATOR, string->text,
                arena_printf(arena, is_among(string - 1, "( ,") ? "%s ? %s : %s" : "(%s ? %s : %s)",
                             condition, own, texts[k]));
            edit.surcharge = (unsigned)(i + k);
            schema_offer(finder->schema, &choice, edit);
        }
    }
}

void find_two_texts(Finder *finder, const Lexeme *string, unsigned site) {
    const Str value = literal_value(finder->arena, string->text);
    if (!range_length(finder->loop) || !value.len || memchr(value.data, 0, value.len))
        return;
    Str bare = value;
    while (bare.len && is_separator(bare.data[bare.len - 1]))
        bare.len--;
    const bool leading = bare.len == value.len;
    while (leading && bare.len && is_separator(bare.data[0]))
        str_take(&bare, 1);
    if (bare.len == value.len || (!bare.len && is_among(string - 1, "(")))
        return;
    offer_by_turn(finder, string, value, bare, leading);
    const bool argument = is_among(string - 1, "( ,");
    Edit edit = replacing(EDIT_SEPARATOR_CASE, string->text, "");
    edit.settings[0] = (HookSetting){.site = (uint16_t)site, ACTION_TEXT};
    edit.setting_text = str_copy(finder->arena, bare).data;
    find_relations(finder, edit, argument ? "" : "(",
                   arena_printf(finder->arena, " ? %s : %s%s", text_of(finder, one_token(string)),
                                literal_token(finder->arena, bare, '"'), argument ? "" : ")"));
}
