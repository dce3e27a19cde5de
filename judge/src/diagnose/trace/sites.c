#include "diagnose/trace/sites.h"

enum { MOST_SITES = 1024, MOST_NESTING = 200 };

#define INTEGER_WORDS "int`long`short`char`unsigned`signed`bool`size_t`int64_t`uint64_t`ll`LL"
#define TYPE_WORDS INTEGER_WORDS "`float`double"

const Lexeme *separator_in(const Lexeme *open, const Lexeme *from, const char *mark) {
    while (from < open->closer && !code_matches(from, mark))
        from = token_after(from);
    return MIN(from, open->closer);
}

/* The last token of the statement that starts at `at`; NULL if that is not clear. */
static const Lexeme *statement_last(const Lexeme *at, int depth) {
    if (depth > MOST_NESTING || at->in_directive)
        return NULL;
    if (code_matches(at, "{"))
        return at->closer;
    if (code_matches(at, "do")) {
        const Lexeme *last = statement_last(at + 1, depth + 1);
        return last && code_matches(last + 1, "while (") ? statement_last(last + 1, depth + 1)
                                                         : NULL;
    }
    /* After a call only an operator can follow, so anything else makes it the head of a loop. */
    if (code_matches(at, "@ (") && at[1].closer &&
        (code_matches(at, "if`while`for`switch") || code_matches(at[1].closer + 1, "@`{"))) {
        const Lexeme *last = statement_last(at[1].closer + 1, depth + 1);
        const bool goes_on = last && code_matches(at, "if") && code_matches(last + 1, "else");
        return goes_on ? statement_last(last + 2, depth + 1) : last;
    }
    while (at->text.len && !code_matches(at, ";`}"))
        at = token_after(at);
    return code_matches(at, ";") ? at : NULL;
}

static bool is_in_block(const Lexeme *at) {
    return at->inside && code_matches(at->inside, "{") &&
           code_matches(at->inside - 1, ")`else`do`;`{`}`:`const`try");
}

static bool starts_statement(const Lexeme *at) {
    return is_in_block(at) && (code_matches(at - 1, ";`{`}`)`else`do`:") || at[-1].in_directive);
}

/* A compiler may have to work these out itself, so they cannot call the tracer. */
static bool is_constexpr(const Lexeme *name) {
    for (const Lexeme *at = name; at->text.len && !code_matches(at, ";`{`}"); at--)
        if (code_matches(at, "constexpr`consteval"))
            return true;
    return false;
}

typedef struct {
    Arena *arena;
    const Code *code;
    Sites sites;
    bool cplusplus, has_goto;
} SiteSearch;

static void add_site(SiteSearch *search, Site site) {
    if (site.last && site.last->file == site.at->file && search->sites.count < MOST_SITES)
        ARENA_PUSH(search->arena, &search->sites, site);
}

static void add_loop(SiteSearch *search, const Lexeme *at) {
    for (size_t i = 1; i < search->sites.count; i++)
        if (search->sites.items[i].open == at + 1)
            return; /* the `while` of a `do` */
    const Lexeme *last = statement_last(at, 0);
    if (!last)
        return;
    const Lexeme *open = code_matches(at, "do") ? statement_last(at + 1, 0) + 2 : at + 1;
    if (open->closer && code_matches(open, "("))
        add_site(search, (Site){.kind = SITE_LOOP, .at = at, .last = last, .open = open});
}

/* As in `#define rep(i, n) for (int i = 0; i < n; i++)`. */
static bool is_loop_macro(const Code *code, const Lexeme *name) {
    if (!code_matches(name, "@ (") || !name[1].closer || !code_matches(name[1].closer + 1, "@`{"))
        return false;
    for (const Lexeme *at = code->first; at < name; at++) {
        if (!at->in_directive || !code_matches(at, "define") || !str_equal(at[1].text, name->text))
            continue;
        while (at < name && !code_matches(at, ")"))
            at++;
        return code_matches(at, ") for (");
    }
    return false;
}

bool has_condition(const Site *loop) {
    const Lexeme *open = loop->open;
    return code_matches(loop->at, "while`do") ||
           (code_matches(loop->at, "for") && separator_in(open, open + 1, ";") != open->closer);
}

static void add_variables(SiteSearch *search, const Lexeme *at) {
    const Lexeme *block = at->inside, *head = block[-1].text.len ? block[-2].inside : NULL;
    /* C++ refuses a jump past an initialiser. */
    if (search->cplusplus && (search->has_goto || (head && code_matches(head - 1, "switch"))))
        return;
    bool of_char = false;
    if (code_matches(at, "struct @") && !search->cplusplus)
        at += code_matches(at + 2, "{") && at[2].closer ? at[2].closer + 1 - at : 2;
    for (; code_matches(at, TYPE_WORDS); at++)
        of_char |= code_matches(at, "char");
    for (; at < block->closer; at++) {
        const Lexeme *name = at;
        while (code_matches(name, "*"))
            name++;
        if (!code_matches(name, "@ [`,`;`=") || code_matches(name, "const"))
            return;
        const Lexeme *end = name + 1;
        while (code_matches(end, "["))
            end = token_after(end);
        if (code_matches(end, ",`;"))
            add_site(search, (Site){.kind = SITE_VARIABLE,
                                    .at = name,
                                    .last = end - 1,
                                    .is_text = of_char && name == at && end > name + 1});
        at = separator_in(block, end, ",`;");
        if (!code_matches(at, ","))
            return;
    }
}

static void add_call(SiteSearch *search, const Lexeme *at) {
    const bool prints = code_matches(at, "printf`puts`putchar`fprintf`fputs`fputc`putc`fwrite");
    const bool gets = code_matches(at, "getchar") || code_matches(at, "getc`fgetc ( stdin");
    const bool declared = code_matches(at - 1, "@") && !code_matches(at - 1, "return`else`do");
    if ((!prints && !gets && !code_matches(at, "scanf")) || declared ||
        code_matches(at - 1, ".`->`::"))
        return;
    const SiteKind kind = prints ? SITE_PRINT : gets ? SITE_GETCHAR : SITE_SCANF;
    add_site(search, (Site){.kind = kind, .at = at, .last = at[1].closer});
}

static const Lexeme *body_of(const Lexeme *name) {
    if (!code_matches(name, "@ (") || !name[1].closer || !code_matches(name - 1, "@`*`&`>`::") ||
        code_matches(name, "if`while`for`switch`catch") || is_in_block(name))
        return NULL;
    const Lexeme *body = name[1].closer + 1;
    return code_matches(body, "{") && body->closer ? body : NULL;
}

/* Macros and #if can leave a source that compiles with brackets that do not pair. */
static bool brackets_pair(const Code *code) {
    for (const Lexeme *at = code->first; at->text.len; at++) {
        if (at->in_directive || !code_matches(at, "(`[`{"))
            continue;
        const char *end = str_is(at->text, "(") ? ")" : str_is(at->text, "[") ? "]" : "}";
        if (!at->closer || !str_is(at->closer->text, end))
            return false;
    }
    return true;
}

Sites sites_find(Arena *arena, const Code *code, bool cplusplus) {
    SiteSearch search = {arena, code, {0}, cplusplus, code_has(code->first, NULL, "goto")};
    ARENA_PUSH(arena, &search.sites, (Site){0});
    if (!brackets_pair(code))
        return search.sites;
    for (const Lexeme *at = code->first;
         at->text.len && at->file == code->files && search.sites.count < MOST_SITES; at++) {
        if (at->in_directive || at->kind != TOKEN_WORD)
            continue;
        const Lexeme *body = body_of(at);
        const bool starts = starts_statement(at);
        if (body && is_constexpr(at))
            at = body->closer;
        else if (body && !code_matches(at, "main"))
            add_site(&search, (Site){SITE_FUNCTION, at, body->closer, at + 1, false});
        else if (starts && (code_matches(at, "while`for`do") ||
                            (!code_matches(at, "if`switch") && is_loop_macro(code, at))))
            add_loop(&search, at);
        else if (starts && (code_matches(at, "cout <<") || code_matches(at, "std :: cout <<")))
            add_site(
                &search,
                (Site){.kind = SITE_COUT, .at = at, .last = separator_in(at->inside, at, ";") - 1});
        else if (code_matches(at, TYPE_WORDS "`struct") && at->inside &&
                 (starts || (at->inside == at - 1 && code_matches(at - 2, "for"))))
            add_variables(&search, at);
        else if (code_matches(at, "sync_with_stdio ( 0`false )"))
            add_site(&search, (Site){.kind = SITE_UNSYNC, .at = at, .last = at + 3});
        else if (at->inside && code_matches(at + 1, "("))
            add_call(&search, at);
    }
    return search.sites;
}

/* Whether each call of the function in its own body gives `name` alone as that argument. */
static bool is_passed_on(const Site *function, const Lexeme *name, size_t place) {
    for (const Lexeme *call = function->open; call < function->last; call++) {
        if (!str_equal(call->text, function->at->text) || !call[1].closer)
            continue;
        const Lexeme *argument = call + 2;
        for (size_t i = 0; i < place; i++)
            argument = MIN(separator_in(call + 1, argument, ",") + 1, call[1].closer);
        if (!str_equal(argument->text, name->text) || !code_matches(argument + 1, ",`)"))
            return false;
    }
    return true;
}

IntegerParameters integer_parameters(const Site *function) {
    IntegerParameters found = {.complete = true};
    const Lexeme *open = function->open;
    size_t place = 0;
    for (const Lexeme *at = open + 1, *end; at < open->closer; at = end + 1, place++) {
        end = separator_in(open, at, ",");
        const Lexeme *name = at;
        while (code_matches(name, INTEGER_WORDS "`const"))
            name++;
        if (name > at && name + 1 == end && code_matches(name, "@") && found.count < MOST_ARGUMENTS)
            found.names[found.count++] = name;
        else
            found.complete &= is_passed_on(function, separator_in(open, at, ",`[") - 1, place);
    }
    return found;
}

unsigned scanf_conversions(const Site *call) {
    const Lexeme *format = call->at + 2;
    unsigned count = 0;
    if (format->kind != TOKEN_STRING || !code_matches(format + 1, ","))
        return 0;
    for (size_t i = 0; i + 1 < format->text.len; i++)
        if (format->text.data[i] == '%')
            count += !strchr("%*n", format->text.data[++i]);
    return count;
}
