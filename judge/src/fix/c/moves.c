#include "fix/c/moves.h"

#include "fix/c/operators.h"

/* Whether the gap's scope has all the variables that the statement names. `finder` is outside. */
static bool stays_in_scope(const Finder *finder, TokenRange statement) {
    for (const Lexeme *at = statement.first; at < statement.end; at++)
        if (at->kind == TOKEN_WORD && !is_among(at + 1, "( ::") && !is_among(at - 1, ". -> ::") &&
            !is_among(at, "cout cin endl true false else") &&
            !scope_find(&finder->scope, at->text) &&
            !scope_number(&finder->scope, at, &(int32_t){0}))
            return false;
    return true;
}

static void offer_move(Finder *finder, Movable statement, const Gap *gap) {
    if (statement.site == NO_SITE || gap->site == NO_SITE || gap->needs_braces ||
        !stays_in_scope(finder, statement.range))
        return;
    Edit edit = gap_edit(finder, gap, EDIT_MOVE, text_of(finder, statement.range));
    edit.splices[1] = (Splice){range_text(statement.range), ""};
    edit.settings[1] = (HookSetting){.site = (uint16_t)statement.site, ACTION_SKIP};
    edit.gate = statement.site;
    /* A call in another place may do anything. */
    edit.surcharge = range_has(statement.range, "(") &&
                             !range_has(statement.range, "printf putchar scanf getchar")
                         ? 8
                         : 0;
    add_edit(finder, edit);
}

void edit_pair(Finder *finder, TokenRange first, TokenRange second) {
    const Lexeme *open = first.first + 1;
    if (!is_among(first.first, "if while for") || !open->closer || type_end(second))
        return;
    const TokenRange body = {open->closer + 1,
                             statement_end((TokenRange){open->closer + 1, first.end})};
    const bool has_else = body.end < first.end;
    Choice choice = schema_choice(finder->schema, (TokenRange){first.first, second.end},
                                  CHOICE_STATEMENT, NO_SITE);
    if (!range_length(body) || has_else)
        return;
    if (range_length(body) == 1)
        schema_offer(finder->schema, &choice, replacing(EDIT_SEMICOLON, body.first->text, ""));
    else if (str_is(first.first->text, "if") && str_is(second.first->text, "if"))
        schema_offer(finder->schema, &choice,
                     replacing(EDIT_KEYWORD, second.first->text, "else if"));
    else if (str_is(first.first->text, "if") && range_length(second) < 24 &&
             !str_is(second.first->text, "return"))
        schema_offer(finder->schema, &choice,
                     replacing(EDIT_JUMP, start_of(second.first->text), "else "));
    if (range_length(body) > 1 && !str_is(body.first->text, "{") && range_length(second) < 24)
        schema_offer(finder->schema, &choice,
                     (Edit){.kind = EDIT_BRACES,
                            .splices = {{end_of(open->closer->text), " {"},
                                        {end_of(range_text(second)), " }"}}});
}

void offer_repeats(Finder *finder, const BlockStatement *loop) {
    enum { LONGEST = 40, MOST = 6 };
    size_t count = 0;
    for (const Lexeme *at = loop->range.first + 1; at < loop->range.end && count < MOST; at++) {
        const bool starts = is_among(at - 1, "; { } ) else") && at->kind == TOKEN_WORD &&
                            (!at->inside || !str_is(at->inside->text, "("));
        const TokenRange copied = {at, starts && !is_among(at, "else for while do case default")
                                           ? statement_end((TokenRange){at, loop->range.end})
                                           : at};
        const bool telling =
            str_is(at->text, "if") || is_output(copied) || range_has(copied, "+= -=");
        if (!range_length(copied) || range_length(copied) > LONGEST || !telling ||
            type_end(copied) || range_has(copied, "break continue return scanf getchar cin") ||
            !stays_in_scope(finder, copied))
            continue;
        count++;
        Edit edit = gap_edit(finder, &loop->after, EDIT_REPEAT, text_of(finder, copied));
        edit.surcharge = (unsigned)range_length(copied) / 8;
        add_edit(finder, edit);
    }
}

void offer_moves(Finder *finder, const BlockStatement *last, const BlockStatement *this) {
    offer_move(finder, this->inner.last, &this->after);
    offer_move(finder, this->inner.first, &this->before);
    offer_move(finder, last->movable, &this->inner.start);
    offer_move(finder, last->movable, &this->after);
    offer_move(finder, this->movable, &last->inner.end);
    if (!last->movable.site && last->range.first && !type_end(last->range))
        offer_move(finder, this->movable, &last->before);
}
