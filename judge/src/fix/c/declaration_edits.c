#include "fix/c/declaration_edits.h"

#include "fix/c/scope.h"
#include "fix/difference.h"
#include "fix/literal.h"

/* What the numbers in the failed runs show. */
typedef struct {
    bool too_long, imprecise;
    uint64_t most_items; /* that a failed input may ask the program to hold */
} NumberEvidence;

static size_t longest_digits(Str text) {
    size_t longest = 0;
    for (char before = 0; text.len;) {
        const Str word = take_word(&text);
        if (is_digit(word.data[0]) && before != '.')
            longest = MAX(longest, word.len);
        before = word.data[0];
    }
    return longest;
}

static NumberEvidence evidence_of(Diagnosis *diagnosis) {
    NumberEvidence evidence = {0};
    for (size_t i = 0; i < MIN(diagnosis->failures.count, 4); i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        const Str output = failure->output.text, answer = failure->answer.text;
        const size_t digits = longest_digits(answer);
        evidence.too_long |= digits >= 10 && digits <= 19 && longest_digits(output) <= 10;
        const Data *input = &failure->test_case.input;
        const Str start = str_copy(&diagnosis->arena, str_slice(input->bytes, 0, 20));
        const uint64_t items =
            input->path ? UINT32_MAX : MAX(input->bytes.len, strtoul(start.data, NULL, 10));
        evidence.most_items = MAX(evidence.most_items, items);
        evidence.too_long |= digits >= 5 && str_find(output, "-") && !str_find(answer, "-");
        const Hunks hunks = text_hunks(&diagnosis->arena, output, answer);
        const Hunk *hunk = hunks.items;
        if (!hunks.count || !hunk->added.len || !str_find(answer, "."))
            continue;
        const bool fraction = hunk->added.data > answer.data && hunk->added.data[-1] == '.';
        evidence.imprecise |= fraction || hunk->added.len > 6;
    }
    return evidence;
}

typedef struct {
    const char *from, *to;         /* types */
    const char *letters;           /* of the conversions that the first has */
    const char *scanned, *printed; /* the ends of those of the second */
} Widening;

static void widen_format(Arena *arena, const Lexeme *at, const Widening *widening,
                         DeclarationEdit *edit) {
    const Lexeme *call = at->inside ? at->inside - 1 : at;
    if (!is_among(call, "printf scanf fprintf fscanf sprintf sscanf"))
        return;
    const Literal literal = {.use = LITERAL_PRINT_FORMAT};
    for (Str rest = at->text; rest.len;) {
        const Str conversion = str_take(&rest, conversion_length(&literal, rest) ?: 1);
        const char *end = str_find(call->text, "scanf") ? widening->scanned : widening->printed;
        if (end && conversion.len > 1 && !str_find(conversion, "l") &&
            strchr(widening->letters, conversion.data[conversion.len - 1]))
            ARENA_PUSH(arena, &edit->splices,
                       (Splice){str_slice(conversion, conversion.len - 1, 1), end});
    }
}

static DeclarationEdit widen(Diagnosis *diagnosis, const Widening *widening) {
    DeclarationEdit edit = {.kind = EDIT_TYPE};
    bool found = false;
    for (const Lexeme *at = diagnosis->code.first; at->file == diagnosis->code.files; at++) {
        const bool counter = code_matches(at - 1, "( int") && code_matches(at - 2, "for");
        if (at->kind == TOKEN_STRING)
            widen_format(&diagnosis->arena, at, widening, &edit);
        if (!str_is(at->text, widening->from) || counter || is_among(at + 1, "main argc") ||
            is_among(at - 1, "long short define"))
            continue;
        ARENA_PUSH(&diagnosis->arena, &edit.splices, (Splice){at->text, widening->to});
        found = true;
    }
    edit.splices.count *= found;
    return edit;
}

/* The sizes of arrays, where they are written or where their names are defined. */
static DeclarationEdit enlarge(Diagnosis *diagnosis, uint64_t most_items, bool by_one) {
    Arena *arena = &diagnosis->arena;
    const Code *code = &diagnosis->code;
    const Scope scope = scope_open(arena, code);
    DeclarationEdit edit = {.kind = EDIT_ARRAY_SIZE};
    for (const Lexeme *at = code->first; at->file == code->files; at++) {
        const Lexeme *start = at;
        if (at->in_directive || !code_matches(at, "@ [") || !at[1].closer || at[1].closer == at + 2)
            continue;
        while (start[-1].text.len && !start[-1].in_directive &&
               (start[-1].inside > at->inside || !is_among(start - 1, "; { } (")))
            start--;
        if (!type_end((TokenRange){start, at + 1}) ||
            !(is_among(at - 1, ", *") || at[-1].kind == TOKEN_WORD) || start->inside != at->inside)
            continue;
        for (const Lexeme *open = at + 1; str_is(open->text, "[") && open->closer;
             open = open->closer + 1) {
            int32_t size = 0;
            const bool known = open->closer == open + 2 && scope_number(&scope, open + 1, &size);
            const bool written = known && open[1].kind == TOKEN_NUMBER;
            if (known ? (uint64_t)size > most_items + 1
                      : !code_find(
                            at, arena_printf(arena, "<= %s", str_copy(arena, open[1].text).data)))
                continue;
            if (written)
                ARENA_PUSH(arena, &edit.splices,
                           (Splice){open[1].text, arena_printf(arena, "%lld",
                                                               by_one ? size + 1LL : size * 10LL)});
            else if (by_one || known)
                ARENA_PUSH(arena, &edit.splices,
                           (Splice){start_of(open->closer->text), by_one ? " + 1" : " * 10"});
        }
    }
    return edit;
}

DeclarationEdits declaration_edits(Diagnosis *diagnosis) {
    static const Widening to_long = {"int", "long long", "di", "lld", "lld"},
                          to_double = {"float", "double", "feg", "lf", NULL};
    const NumberEvidence evidence = evidence_of(diagnosis);

    const DeclarationEdit none = {0}, all[] = {
                                          evidence.too_long ? widen(diagnosis, &to_long) : none,
                                          enlarge(diagnosis, evidence.most_items, true),
                                          enlarge(diagnosis, evidence.most_items, false),
                                          evidence.imprecise ? widen(diagnosis, &to_double) : none,
                                      };
    DeclarationEdits edits = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].splices.count)
            ARENA_PUSH(&diagnosis->arena, &edits, all[i]);
    return edits;
}
