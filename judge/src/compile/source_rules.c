#include "compile/source_rules.h"

#include "base/index.h"
#include "base/path.h"
#include "compile/preprocessed.h"
#include "source/code.h"
#include "source/names.h"

enum { MOST_BREACHES = 10, MOST_FOR_ONE_RULE = 3 };

typedef struct {
    NameUse use;
    LineOrigin origin;
    size_t unit;
} PlacedName;

typedef struct {
    const Bundle *bundle;
    Syntax syntax;
    Arena work;
    Code written; /* C and C++: before the preprocessor */
    bool pastes;  /* its macros may make a word that is written nowhere */
    VEC(Preprocessed) units;
    VEC(PlacedName) names;
    Arena *arena;
    Breaches *breaches;
} RuleCheck;

static void rule_check_free(RuleCheck *check) {
    arena_free(&check->work);
}

static void add_breach(RuleCheck *check, LineOrigin origin, Message text) {
    const Breach breach = {origin.file ? (size_t)(origin.file - check->bundle->files.items) : 0,
                           origin.line, text};
    size_t alike = 0;
    for (size_t i = 0; i < check->breaches->count; i++) {
        const Breach *other = &check->breaches->items[i];
        if (streq(other->text.packed, text.packed))
            alike +=
                other->file == breach.file && other->line == breach.line ? MOST_FOR_ONE_RULE : 1;
    }
    if (alike < MOST_FOR_ONE_RULE && check->breaches->count < MOST_BREACHES)
        ARENA_PUSH(check->arena, check->breaches,
                   (Breach){breach.file, breach.line, message_copy(check->arena, text)});
}

static LineOrigin origin_of(const RuleCheck *check, const Lexeme *at) {
    return (LineOrigin){&check->bundle->files.items[at->file - check->written.files], at->line};
}

static void scan_written(RuleCheck *check, const BuildOrder *order) {
    const size_t count = check->bundle->files.count;
    SourceRecord *files = ARENA_NEW(&check->work, SourceRecord, count);
    AUTO(buf_free) Buf flags = {0};
    for (size_t i = 0; i < order->flags.count; i++)
        buf_printf(&flags, " %s", order->flags.items[i]);
    for (size_t i = 0; i < count; i++) {
        AUTO(buf_free) Buf lines = {0};
        add_plain_lines(&lines, check->bundle->files.items[i].record.text);
        const Str text = files[i].text = str_copy(&check->work, buf_str(&lines));
        check->pastes |= str_find(text, "##") || str_find(text, "%:") || str_find(text, "??");
        for (size_t k = 1; k + 1 < text.len; k++)
            check->pastes |=
                text.data[k] == '\\' && is_space(text.data[k + 1]) && !is_space(text.data[k - 1]);
    }
    check->written = code_scan(&check->work, files, count,
                               !streq(check->bundle->language->name, "C"), buf_str(&flags).data);
}

/* What a provided header's macro does is not the student's doing. */
static bool may_be_written(const RuleCheck *check, const char *word) {
    for (size_t i = 0; i < check->written.file_count; i++)
        if (str_find(check->written.files[i].text, word))
            return true;
    return check->pastes || !check->written.file_count;
}

/* These would pass the student's code off as a library's. */
static void check_disguises(RuleCheck *check) {
    for (const Lexeme *at = check->written.first; at->text.len; at++) {
        const bool marker = at->in_directive && code_matches(at, "#") && at[1].line == at->line &&
                            (at[1].kind == TOKEN_NUMBER || code_matches(at + 1, "line"));
        if (marker || code_matches(at, "pragma @ system_header") ||
            (code_matches(at, "_Pragma (") && str_find(at[2].text, "system_header")))
            add_breach(check, origin_of(check, at),
                       MSG("This directive hides where code comes from, so the problem's rules "
                           "cannot be checked. Remove it."));
    }
}

static void add_names(RuleCheck *check, const Preprocessed *unit, const BundleFile *file) {
    const NameUses uses = names_in(&check->work, unit->text, check->syntax,
                                   streq(check->bundle->language->name, "C"));
    for (size_t i = 0; i < uses.count; i++) {
        const unsigned line = uses.items[i].line;
        const LineOrigin origin = line && line <= unit->origins.count
                                      ? unit->origins.items[line - 1]
                                      : (LineOrigin){file, line};
        if (origin.file)
            ARENA_PUSH(&check->work, &check->names,
                       (PlacedName){uses.items[i], origin, check->units.count});
    }
    ARENA_PUSH(&check->work, &check->units, *unit);
}

static bool add_unit(RuleCheck *check, const CompilerSession *session, const BuildOrder *order,
                     const char *version, const BundleFile *file, Error *error) {
    Preprocessed unit = {.text = file->record.text};
    if (!file->compiled)
        return true;
    if (check->bundle->language->c_family) {
        if (!preprocess(session, order, version, file->name, &check->work, &unit, error))
            return false;
        file = NULL;
    }
    add_names(check, &unit, file);
    return true;
}

static Message forbidden_text(RuleCheck *check, const char *name) {
    return message_new(&check->work, "This problem does not allow `%s`.", name);
}

/* `string.h` and `cstring` are one header. */
static bool is_same_header(Arena *arena, const char *a, const char *b) {
    return streq(a, b) || (a[0] == 'c' && streq(arena_printf(arena, "%s.h", a + 1), b)) ||
           (b[0] == 'c' && streq(arena_printf(arena, "%s.h", b + 1), a));
}

static bool was_opened(const Preprocessed *unit, const char *header) {
    for (size_t i = 0; i < unit->opened.count; i++)
        if (streq(path_base(unit->opened.items[i]), header))
            return true;
    return false;
}

static void check_header(RuleCheck *check, const Preprocessed *unit, const char *rule) {
    Arena *work = &check->work;
    const bool bracketed = rule[0] == '<';
    const char *header = bracketed ? arena_copy(work, rule + 1, strlen(rule) - 2) : rule;
    for (size_t i = 0; i < unit->includes.count; i++) {
        const Directive *include = &unit->includes.items[i];
        if (!include->origin.file)
            continue;
        const char *name = str_copy(work, include->name).data;
        if (is_same_header(work, name, header) || streq(path_base(name), header))
            add_breach(check, include->origin, forbidden_text(check, rule));
        else if (bracketed && streq(name, "bits/stdc++.h") && was_opened(unit, header))
            add_breach(check, include->origin,
                       message_new(work,
                                   "This problem does not allow `%s`, which this header includes. "
                                   "Include only the headers that you need.",
                                   rule));
    }
}

/* A library may make a function a macro, as `isdigit` is, and then no trace of its name is left. */
static void check_macro(RuleCheck *check, const Preprocessed *unit, const char *rule) {
    const Directive *used = NULL;
    for (size_t i = 0; i < unit->macros.count && !used; i++)
        used = str_is(unit->macros.items[i].name, rule) ? &unit->macros.items[i] : NULL;
    if (!used ||
        code_has(check->written.first, NULL, arena_printf(&check->work, "define %s", rule)))
        return;
    bool placed = false;
    const Lexeme *in_macro = NULL;
    for (const Lexeme *at = check->written.first; (at = code_find(at, rule)); at++) {
        if (!code_matches(at + 1, "(") && !code_matches(at + 1, "@"))
            continue;
        if (at->in_directive)
            in_macro = at;
        else
            add_breach(check, origin_of(check, at), forbidden_text(check, rule));
        placed |= !at->in_directive;
    }
    if (!placed && used->origin.file && (in_macro || check->pastes))
        add_breach(check, in_macro ? origin_of(check, in_macro) : used->origin,
                   forbidden_text(check, rule));
}

static Str as_spelled(RuleCheck *check, const char *name) {
    return str_of(check->syntax == SYNTAX_PASCAL ? lower_case(&check->work, name) : name);
}

static void check_name(RuleCheck *check, const char *rule) {
    const Str word = as_spelled(check, rule);
    const PlacedName *const first = check->names.items, *const end = first + check->names.count;
    bool *defined = ARENA_NEW(&check->work, bool, check->units.count);
    bool shared = false, variable = false;
    for (const PlacedName *name = first; name < end; name++) {
        if (!str_equal(name->use.text, word))
            continue;
        defined[name->unit] |= name->use.role == NAME_DEFINED;
        shared |= name->use.role == NAME_DEFINED && !name->use.is_private;
        variable |= name->use.role == NAME_VARIABLE;
    }
    for (const PlacedName *name = first; name < end; name++) {
        const NameRole role = name->use.role;
        const bool own = shared || defined[name->unit];
        if (str_equal(name->use.text, word) &&
            (role == NAME_KEYWORD || role == NAME_LIBRARY || (role == NAME_CALLED && !own) ||
             (role == NAME_OTHER && !own && !variable)))
            add_breach(check, name->origin, forbidden_text(check, rule));
    }
}

/* From each function's name to the calls in its body, by their places in `names`. */
static Index index_calls(RuleCheck *check) {
    Index calls = {0};
    for (size_t i = 0; i < check->names.count; i++) {
        const NameUse *use = &check->names.items[i].use;
        if (use->role == NAME_CALLED && use->function.len)
            index_add(&check->work, &calls, str_copy(&check->work, use->function).data, i);
    }
    index_sort(&calls);
    return calls;
}

static bool calls_itself(RuleCheck *check, Index calls, Str function) {
    bool *followed = ARENA_NEW(&check->work, bool, check->names.count);
    VEC(Str) reached = {0};
    ARENA_PUSH(&check->work, &reached, function);
    for (size_t i = 0; i < reached.count; i++) {
        const Index made = index_find(calls, str_copy(&check->work, reached.items[i]).data);
        for (size_t k = 0; k < made.count && !followed[made.items[k].value]; k++) {
            const Str callee = check->names.items[made.items[k].value].use.text;
            if (str_equal(callee, function))
                return true;
            followed[made.items[k].value] = true;
            ARENA_PUSH(&check->work, &reached, callee);
        }
    }
    return false;
}

static void check_recursion(RuleCheck *check, Index calls, const char *rule) {
    const Str function = as_spelled(check, rule);
    if (calls_itself(check, calls, function))
        return;
    for (size_t i = 0; i < check->names.count; i++) {
        const PlacedName *name = &check->names.items[i];
        if (name->use.role == NAME_DEFINED && str_equal(name->use.text, function)) {
            add_breach(check, name->origin,
                       message_new(&check->work,
                                   "`%s` must be recursive in this problem, but it never calls "
                                   "itself, directly or through another function.",
                                   rule));
            return;
        }
    }
    add_breach(check, (LineOrigin){0},
               message_new(&check->work,
                           "This problem asks for a recursive function `%s`, and there is no "
                           "function of that name.",
                           rule));
}

/* Most hand-ins do not even mention what is forbidden, and then need no preprocessor. */
static bool needs_check(const RuleCheck *check, const SourceRules *rules) {
    for (size_t i = 0; i < rules->forbidden.count; i++)
        if (rules->forbidden.items[i][0] == '<' || may_be_written(check, rules->forbidden.items[i]))
            return true;
    return rules->recursive.count;
}

bool source_rules_check(const SourceRules *rules, const CompilerSession *session,
                        const BuildOrder *order, const char *version, Arena *arena,
                        Breaches *breaches, Error *error) {
    const Bundle *bundle = order->bundle;
    AUTO(rule_check_free)
    RuleCheck check = {bundle, syntax_of(bundle->language->name), .arena = arena,
                       .breaches = breaches};
    if (!rules->forbidden.count && !rules->recursive.count)
        return true;
    if (bundle->language->c_family)
        scan_written(&check, order);
    if (!needs_check(&check, rules))
        return true;
    if (bundle->language->c_family)
        check_disguises(&check);
    bool included = false;
    for (size_t i = 0; i < bundle->files.count; i++) {
        included |= i == 0 && !bundle->files.items[i].compiled;
        if (!add_unit(&check, session, order, version, &bundle->files.items[i], error))
            return false;
    }
    /* A provided source may include the student's. */
    for (size_t i = 0; i < bundle->provided.count && included; i++)
        if (!add_unit(&check, session, order, version, &bundle->provided.items[i], error))
            return false;
    for (size_t i = 0; i < rules->forbidden.count; i++) {
        const char *rule = rules->forbidden.items[i];
        if (rule[0] != '<' && !may_be_written(&check, rule))
            continue;
        for (size_t k = 0; k < check.units.count; k++) {
            check_header(&check, &check.units.items[k], rule);
            check_macro(&check, &check.units.items[k], rule);
        }
        check_name(&check, rule);
    }
    const Index calls = index_calls(&check);
    for (size_t i = 0; i < rules->recursive.count; i++)
        check_recursion(&check, calls, rules->recursive.items[i]);
    return true;
}
