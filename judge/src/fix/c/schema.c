#include "fix/c/schema.h"

/* `signed`, as some programs define `int` to be something else. */
static const char declarations[] =
    "struct judge_hooks_type_ { const unsigned char *chosen; signed (*step)(void);"
    " signed (*statement)(signed, void **); signed (*condition)(signed, void **, signed);"
    " void *(*variable)(signed, void **, const volatile void *);"
    " signed (*number)(signed, void **, signed); char *(*string)(signed, void **, const char *);"
    " signed (*comparison)(signed, signed, long double, long double); } " HOOKS ";";

unsigned schema_site(Schema *schema) {
    return schema->space->site_count + 1 < MOST_SITES ? ++schema->space->site_count : NO_SITE;
}

void schema_wrap(Schema *schema, TokenRange range, const char *open, const char *close) {
    ARENA_PUSH(schema->space->arena, &schema->insertions, (Insertion){range, open, close, true});
}

void schema_require(Schema *schema, TokenRange range, const char *open, const char *close) {
    ARENA_PUSH(schema->space->arena, &schema->insertions, (Insertion){range, open, close, false});
}

Choice schema_choice(Schema *schema, TokenRange range, ChoiceForm form, unsigned gate) {
    schema_wrap(schema, range, "", "");
    return (Choice){range, form, .insertion = schema->insertions.count - 1, .gate = gate};
}

const char *schema_one_line(Schema *schema, Str text) {
    Buf line = {0};
    Tokenizer tokenizer = {.source = text};
    const char *last = text.data;
    for (Token token; token_next(&tokenizer, &token);) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        buf_puts(&line, line.len && token.text.data > last ? " " : "");
        buf_add_replacing(&line, token.text, "\\\n", "");
        last = token.text.data + token.text.len;
    }
    return arena_take(schema->space->arena, buf_take(&line));
}

void schema_offer(Schema *schema, Choice *choice, Edit edit) {
    enum { LONGEST_CHOICE = 120, MOST_ALTERNATIVES = 32 };
    static const struct {
        const char *start, *test, *before, *after, *own, *close;
    } forms[] = {
        [CHOICE_VALUE] = {"(", "", "?(", "):", "(", "))"},
        [CHOICE_EFFECT] = {"(", "", "?(void)(", "):", "(void)(", "))"},
        [CHOICE_STATEMENT] = {"{", "if(", "){", "}else ", "{", "}}"},
    };
    Arena *arena = schema->space->arena;
    if (range_length(choice->range) > LONGEST_CHOICE || choice->count == MOST_ALTERNATIVES ||
        range_has(choice->range, "# static") ||
        !(choice->site = choice->site ?: schema_site(schema)))
        return;
    Splice splices[EDIT_PARTS] = {edit.splices[0], edit.splices[1]};
    AUTO(buf_free) Buf changed = {0};
    splices_apply(range_text(choice->range), splices, EDIT_PARTS, &changed);
    const char *text = schema_one_line(schema, buf_str(&changed));
    Insertion *insertion = &schema->insertions.items[choice->insertion];
    const char *own = forms[choice->form].own;
    Buf open = {0};
    buf_add(&open, choice->count ? (Str){insertion->open, strlen(insertion->open) - strlen(own)}
                                 : str_of(forms[choice->form].start));
    buf_printf(&open, "%s" HOOKS ".chosen[%u]==%u%s%s%s", forms[choice->form].test, choice->site,
               ++choice->count, forms[choice->form].before, text, forms[choice->form].after);
    buf_puts(&open, own);
    insertion->open = arena_take(arena, buf_take(&open));
    insertion->close = forms[choice->form].close;
    edit.settings[0] = (HookSetting){.site = (uint16_t)choice->site, ACTION_CHOOSE, choice->count};
    edit.gate = choice->gate;
    edit.shadow = range_text(choice->range);
    ARENA_PUSH(arena, &schema->space->edits, edit);
}

/* One side of an insertion. */
typedef struct {
    const char *at, *text;
    bool opens;
    size_t length, index; /* of the insertion */
} InsertionSide;

static int compare_sides(const void *left, const void *right) {
    const InsertionSide *a = left, *b = right;
    const int outer_first = ORDER(b->length, a->length) ?: ORDER(a->index, b->index);
    return ORDER(a->at, b->at) ?: ORDER(a->opens, b->opens) ?: a->opens ? outer_first : -outer_first;
}

static void write_insertions(const Schema *schema, const char *from, Buf *out) {
    const Str source = schema->space->source;
    const size_t count = 2 * schema->insertions.count;
    AUTO_FREE InsertionSide *sides = xcalloc(count + 1, sizeof *sides);
    for (size_t i = 0; i < schema->insertions.count; i++) {
        const Insertion *insertion = &schema->insertions.items[i];
        const Str text = range_text(insertion->range);
        sides[2 * i] = (InsertionSide){text.data, insertion->open, true, text.len, i};
        sides[2 * i + 1] =
            (InsertionSide){text.data + text.len, insertion->close, false, text.len, i};
    }
    qsort(sides, count, sizeof *sides, compare_sides);
    for (const InsertionSide *side = sides; side < sides + count; from = side++->at) {
        buf_add(out, (Str){from, (size_t)(side->at - from)});
        if (*side->text)
            buf_printf(out, " %s ", side->text);
    }
    buf_add(out, (Str){from, (size_t)(source.data + source.len - from)});
}

/* Each turn of a loop counts as a step: in alternatives, lambdas and macros too. */
static void add_steps(Str text, Buf *out) {
    Tokenizer tokenizer = {.source = text};
    const char *from = text.data;
    Str last = {0};
    unsigned depth = 0; /* of brackets, in the head of a `for` */
    for (Token token; token_next(&tokenizer, &token); last = token.text) {
        const char *end = token.text.data + token.text.len, *step = NULL;
        const bool opens = str_is(token.text, "(");
        if (opens && str_is(last, "while"))
            step = HOOKS ".step(),";
        else if (opens && (depth || str_is(last, "for")))
            depth++;
        else if (depth && str_is(token.text, ")") && !--depth)
            step = "if(!" HOOKS ".step());else ";
        else if (str_among(token.text, "freopen system")) { /* see write_stand_ins */
            buf_add(out, (Str){from, (size_t)(token.text.data - from)});
            buf_printf(out, "judge_%.*s_", (int)token.text.len, token.text.data);
            from = end;
        } else if (str_is(token.text, "goto")) {
            end = token.text.data;
            step = "if(!" HOOKS ".step());else ";
        }
        if (step) {
            buf_add(out, (Str){from, (size_t)(end - from)});
            buf_puts(out, step);
            from = end;
        }
    }
    buf_add(out, (Str){from, (size_t)(text.data + text.len - from)});
}

/* The start of the line after the #include lines at the top, where a precompiled header must be. */
static const char *after_includes(const Schema *schema, unsigned *line) {
    const Str source = schema->space->source;
    Tokenizer tokenizer = {.source = source};
    const char *at = source.data;
    *line = 1;
    for (Token token; token_next(&tokenizer, &token);) {
        const char *end = token.text.data + token.text.len;
        const char *newline = memchr(end, '\n', (size_t)(source.data + source.len - end));
        if (token.kind == TOKEN_HEADER && newline) {
            at = newline + 1;
            *line = token.line + 1;
        } else if (token.kind != TOKEN_COMMENT && !str_among(token.text, "# include"))
            break;
    }
    return at;
}

/* The runtime serves the standard streams and must not be ended, so these two calls only act as
 * they would for the verdict: they work, or the run fails. */
static void write_stand_ins(const Problem *problem, Buf *out) {
    static const char fail[] = "__builtin_trap(),";
    buf_printf(out,
               "#define judge_freopen_(name, mode, stream) (%sstream)\n#define "
               "judge_system_(command) (%s-1)\n",
               problem->input_file || problem->output_file ? "" : fail,
               problem->rules.process_is_error ? fail : "");
}

void schema_write(const Schema *schema, const Problem *problem, bool cplusplus, Buf *out) {
    const Str source = schema->space->source;
    unsigned line;
    const char *rest = after_includes(schema, &line);
    buf_add(out, (Str){source.data, (size_t)(rest - source.data)});
    write_stand_ins(problem, out);
    /* The 3 makes the rest a system header, of which the compiler gives no warnings. */
    buf_printf(out, "# 1 \"schema\" 3\n%s\n%s\n# %u \"schema\" 3\n", declarations,
               cplusplus ? "#pragma GCC optimize(\"O0\")" : "", line);
    AUTO(buf_free) Buf text = {0};
    write_insertions(schema, rest, &text);
    add_steps(buf_str(&text), out);
}

bool schema_drop_refused(Schema *schema, const char *messages) {
    bool dropped = false;
    Str rest = str_of(messages), message;
    while (str_next(&rest, '\n', &message)) {
        if (!str_starts(message, "schema:") ||
            !(str_find(message, "error") || str_find(message, "in expansion of")))
            continue;
        const unsigned long line = strtoul(message.data + strlen("schema:"), NULL, 10);
        for (size_t i = 0; i < schema->insertions.count; i++) {
            Insertion *insertion = &schema->insertions.items[i];
            if (insertion->optional && (*insertion->open || *insertion->close) &&
                (insertion->range.first->line == line || insertion->range.end[-1].line == line)) {
                insertion->open = insertion->close = "";
                dropped = true;
            }
        }
    }
    return dropped;
}
