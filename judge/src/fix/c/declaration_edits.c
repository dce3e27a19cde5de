#include "fix/c/declaration_edits.h"

#include "diagnose/output_match.h"
#include "fix/c/scope.h"
#include "fix/difference.h"
#include "fix/literal.h"

/* What the numbers in the failed runs show. */
typedef struct {
    bool too_long, imprecise;
    bool wraps;          /* in each of them */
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

/* Its words, or the bytes of its longest line. */
static uint64_t longest_item_count(Str input) {
    uint64_t words = 1, line = 0, longest = 0;
    for (size_t i = 0; i < input.len; i++) {
        words += is_space(input.data[i]);
        line = input.data[i] == '\n' ? 0 : line + 1;
        longest = MAX(longest, line);
    }
    return MAX(words, longest);
}

/* Sizes come first in an input. */
static uint64_t largest_early_number(Str input) {
    uint64_t largest = 0;
    for (size_t words = 0; input.len && words < 8; words++) {
        const Str word = take_word(&input);
        uint64_t number = 0;
        for (size_t i = 0; i < MIN(word.len, 9) && is_digit(word.data[i]); i++)
            number = 10 * number + (uint64_t)(word.data[i] - '0');
        largest = MAX(largest, number);
    }
    return largest;
}

static NumberEvidence evidence_of(Diagnosis *diagnosis) {
    NumberEvidence evidence = {.wraps = true};
    for (size_t i = 0; i < MIN(diagnosis->failures.count, 4); i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        const Str output = failure->output.text, answer = failure->answer.text;
        const size_t digits = longest_digits(answer);
        evidence.too_long |= digits >= 10 && digits <= 19 && longest_digits(output) <= 10;
        evidence.wraps &=
            wrap_between(failure->output, failure->answer, &(Str){0}, &(Str){0}) == WRAP_NARROW;
        const Data *input = &failure->test_case.input;
        const uint64_t items =
            input->path ? UINT32_MAX
                        : MAX(longest_item_count(input->bytes), largest_early_number(input->bytes));
        evidence.most_items = MAX(evidence.most_items, items);
        evidence.too_long |= digits >= 5 && str_find(output, "-") && !str_find(answer, "-");
        const Hunks hunks = text_hunks(&diagnosis->arena, output, answer);
        const Hunk *hunk = hunks.items;
        if (!hunks.count || !hunk->added.len || !is_digit(hunk->added.data[0]))
            continue;
        const bool fraction = hunk->added.data > answer.data && hunk->added.data[-1] == '.';
        evidence.imprecise |= fraction || hunk->added.len > 6;
    }
    return evidence;
}

typedef struct {
    const char *from, *to;         /* types */
    const char *letters;           /* of the conversions that the first has */
    const char *scanned, *printed; /* what those of the second have before the letter */
} Widening;

typedef struct {
    Arena *arena;
    const Widening *widening;
    TokenRange source;
    bool all;    /* else only the declarations of `names` */
    Words names; /* that are to have the wider type */
    DeclarationEdit edit;
} Widener;

static bool is_listed(const Widener *widener, const Lexeme *at) {
    return at->kind == TOKEN_WORD &&
           words_contain(widener->names, str_copy(widener->arena, at->text).data);
}

static void list_name(Widener *widener, const Lexeme *at) {
    enum { MOST_NAMES = 64 };
    if (at && at->kind == TOKEN_WORD && widener->names.count < MOST_NAMES &&
        !is_listed(widener, at))
        ARENA_PUSH(widener->arena, &widener->names, str_copy(widener->arena, at->text).data);
}

/* The names whose values an expression passes on: those outside subscripts and arguments. */
static void list_sources(Widener *widener, TokenRange range) {
    for (const Lexeme *at = range.first; at < range.end; at++) {
        list_name(widener, at);
        if (at->closer && (str_is(at->text, "[") || (at[-1].kind == TOKEN_WORD &&
                                                     !is_among(at - 1, "printf max min return"))))
            at = at->closer;
    }
}

/* What is printed, and the arrays, functions and results that flow into that. */
static void list_printed(Widener *widener) {
    const Lexeme *function = NULL;
    for (const Lexeme *at = widener->source.first; at < widener->source.end; at++) {
        const Lexeme *parameters = function_parameters(at);
        function = parameters ? parameters - 1 : function;
        const bool copies = is_listed(widener, at) && code_matches(at + 1, "= @ [`(`;");
        if (is_among(at, "printf cout") || copies ||
            (str_is(at->text, "return") && function && is_listed(widener, function)))
            list_sources(
                widener,
                (TokenRange){at + 1, range_find((TokenRange){at, widener->source.end}, ";")});
    }
}

/* `type` is a word of a declaration. If that is to be widened, so are all of its names. */
static bool widens_declaration(Widener *widener, const Lexeme *type) {
    const Lexeme *first = type + 1;
    while (is_among(first, "> >>"))
        first++;
    const bool parameter = type->inside && str_is(type->inside->text, "(");
    const bool function = first->text.len && str_is(first[1].text, "(");
    const TokenRange names = {first, function ? first + 1
                                              : range_find((TokenRange){first, widener->source.end},
                                                           parameter ? ", ) ;" : ";")};
    TokenRange rest = names, part;
    bool wanted = widener->all;
    while (range_next(&rest, &part))
        wanted |= declarator_of(part).name && is_listed(widener, declarator_of(part).name);
    for (rest = names; wanted && range_next(&rest, &part);)
        list_name(widener, declarator_of(part).name);
    return wanted;
}

static void widen_format(Widener *widener, const Lexeme *format) {
    if (!format->inside)
        return;
    const Lexeme *call = format->inside - 1;
    if (!is_among(call, "printf scanf fprintf fscanf sprintf sscanf") || !format->inside->closer)
        return;
    const char *end =
        str_find(call->text, "scanf") ? widener->widening->scanned : widener->widening->printed;
    const Literal literal = {.use = LITERAL_PRINT_FORMAT};
    TokenRange values = {format + 2, format->inside->closer}, value;
    for (Str rest = format->text; end && rest.len;) {
        const Str conversion = str_take(&rest, conversion_length(&literal, rest) ?: 1);
        if (conversion.len == 1 || str_is(conversion, "%%") || !range_next(&values, &value))
            continue;
        bool wide = false;
        for (const Lexeme *at = value.first; at < value.end;
             at = str_is(at->text, "[") ? skip_token(at) : at + 1)
            wide |= is_listed(widener, at);
        if (wide && !str_find(conversion, "l") &&
            strchr(widener->widening->letters, conversion.data[conversion.len - 1]))
            ARENA_PUSH(widener->arena, &widener->edit.splices,
                       (Splice){start_of(str_slice(conversion, conversion.len - 1, 1)), end});
    }
}

static DeclarationEdit widen(Diagnosis *diagnosis, const Widening *widening, bool all, bool wraps) {
    Widener widener = {&diagnosis->arena,
                       widening,
                       {diagnosis->code.first, diagnosis->code.first},
                       all,
                       .edit.kind = EDIT_TYPE};
    while (widener.source.end->file == diagnosis->code.files)
        widener.source.end++;
    for (int round = 0; round < 3; round++)
        list_printed(&widener);
    for (const Lexeme *at = widener.source.first; at < widener.source.end; at++) {
        const bool counter = code_matches(at - 1, "( int") && code_matches(at - 2, "for");
        const bool lone_unsigned = streq(widening->from, "int") && str_is(at->text, "unsigned") &&
                                   !is_among(at + 1, "int long char short");
        if (lone_unsigned && widens_declaration(&widener, at))
            ARENA_PUSH(widener.arena, &widener.edit.splices,
                       (Splice){at->text, "unsigned long long"});
        if (str_is(at->text, widening->from) && !counter && !is_among(at + 1, "main argc )") &&
            !is_among(at - 1, "long short define") && widens_declaration(&widener, at))
            ARENA_PUSH(widener.arena, &widener.edit.splices, (Splice){at->text, widening->to});
    }
    widener.edit.evident = wraps && widener.edit.splices.count == 1;
    for (const Lexeme *at = widener.source.first;
         widener.edit.splices.count && at < widener.source.end; at++)
        if (at->kind == TOKEN_STRING)
            widen_format(&widener, at);
    return widener.edit;
}

/* The sizes of arrays, where they are written or where their names are defined. */
static DeclarationEdit enlarge(Diagnosis *diagnosis, uint64_t most_items, bool by_one) {
    Arena *arena = &diagnosis->arena;
    const Code *code = &diagnosis->code;
    const VariableScope scope = scope_open(arena, code);
    DeclarationEdit edit = {.kind = EDIT_ARRAY_SIZE};
    for (const Lexeme *at = code->first; at->file == code->files; at++) {
        const Lexeme *start = at;
        if (at->in_directive || !code_matches(at, "@ [") || !at[1].closer || at[1].closer == at + 2)
            continue;
        while (start[-1].text.len && !start[-1].in_directive &&
               (start[-1].inside > at->inside || !is_among(start - 1, "; { } (")))
            start--;
        if (!type_end((TokenRange){start, at + 1}) ||
            !(is_among(at - 1, ", *") || at[-1].kind == TOKEN_WORD) ||
            start->inside != at->inside ||
            (code_matches(at[1].closer + 1, "= {") && !code_matches(at[1].closer + 3, "0`} }`;`,")))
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
    static const Widening to_long = {"int", "long long", "diu", "ll", "ll"},
                          to_double = {"float", "double", "feg", "l", NULL};
    const NumberEvidence evidence = evidence_of(diagnosis);

    const DeclarationEdit none = {0},
                          all[] = {
                              evidence.too_long ? widen(diagnosis, &to_long, false, evidence.wraps)
                                                : none,
                              evidence.too_long ? widen(diagnosis, &to_long, true, false) : none,
                              enlarge(diagnosis, evidence.most_items, true),
                              enlarge(diagnosis, evidence.most_items, false),
                              evidence.imprecise ? widen(diagnosis, &to_double, true, false) : none,
                          };
    DeclarationEdits edits = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (edits.count < (diagnosis->cplusplus ? 2U : 3U) && all[i].splices.count &&
            (i != 1 || all[1].splices.count > all[0].splices.count))
            ARENA_PUSH(&diagnosis->arena, &edits, all[i]);
    return edits;
}
