#include "fix/c/tables.h"

enum { MOST_TABLE_TOKENS = 160 };

static void offer_entry(Finder *finder, TokenRange entry, int32_t value, HookSetting setting) {
    const int32_t others[] = {value + 1, value - 1, -value};
    for (size_t i = 0; i < COUNT_OF(others) - !value; i++) {
        Edit edit = replacing(i < 2 ? EDIT_BY_ONE : EDIT_CONSTANT, range_text(entry),
                              arena_printf(finder->arena, "%d", others[i]));
        edit.settings[0] = setting;
        edit.settings[0].b = operand_number(others[i]);
        edit.gate = setting.site;
        add_edit(finder, edit);
    }
}

const char *find_table_edits(Finder *finder, TokenRange type, TokenRange part) {
    const Declarator declarator = declarator_of(part);
    const TokenRange values = declarator.value;
    if (!declarator.name || !range_has(type, "int") || range_has(type, "long short constexpr <") ||
        words_contain(finder->scope.macros, "int") || !code_matches(declarator.name + 1, "[") ||
        !range_has(values, "{") || range_has(values, "[ (") ||
        range_length(values) > MOST_TABLE_TOKENS || range_length(values) < 5)
        return "";
    Buf statements = {0};
    size_t index = 0;
    for (const Lexeme *at = values.first; at < values.end; at++) {
        const bool negative = str_is(at->text, "-");
        int32_t value;
        if (!is_among(at - 1, "{ ,") || is_among(at, "{ }"))
            continue;
        index++;
        if (at[negative].kind != TOKEN_NUMBER || !is_among(at + negative + 1, ", }") ||
            !scope_number(&finder->scope, at + negative, &value))
            continue;
        const unsigned site = schema_site(finder->schema);
        buf_printf(&statements, "{void*entry_=(int*)%s+%zu;" HOOKS ".statement(%u,&entry_);}",
                   text_of(finder, one_token(declarator.name)), index - 1, site);
        offer_entry(finder, (TokenRange){at, at + negative + 1}, negative ? -value : value,
                    (HookSetting){.site = (uint16_t)site, ACTION_ASSIGN, .a = {0, SCALAR_INT, 0}});
    }
    /* The table must be writable. A declaration of several tables loses its `const` once. */
    const Lexeme *constant = range_find(type, "const");
    if (constant < type.end && finder->unlocked != constant)
        schema_require(finder->schema, one_token(finder->unlocked = constant), "/*", "*/");
    return arena_take(finder->arena, buf_take(&statements));
}
