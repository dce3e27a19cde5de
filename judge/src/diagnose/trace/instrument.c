#include "diagnose/trace/instrument.h"

#include "base/embed.h"

EMBED(c_tracer, "diagnose/trace/embedded/tracer.c")
EMBED(python_tracer, "diagnose/trace/embedded/tracer.py")

#define FRAME "JudgeDepth judge_depth __attribute__((__cleanup__(judge_leave))) = "

typedef struct {
    const char *place, *text;
    long order; /* at one place, inner sites close first, and then outer ones open first */
} TracerCall;

typedef struct {
    Arena *arena;
    VEC(TracerCall) all;
} TracerCalls;

static void before(TracerCalls *insertions, const Lexeme *at, const char *text) {
    const TracerCall insertion = {at->text.data, text, (long)insertions->all.count + 1};
    ARENA_PUSH(insertions->arena, &insertions->all, insertion);
}

static void after(TracerCalls *insertions, const Lexeme *at, const char *text) {
    const TracerCall insertion = {at->text.data + at->text.len, text, -(long)insertions->all.count};
    ARENA_PUSH(insertions->arena, &insertions->all, insertion);
}

static int compare_insertions(const void *left, const void *right) {
    const TracerCall *a = left, *b = right;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place)
                                : (a->order > b->order) - (a->order < b->order);
}

static void watch_loop(TracerCalls *insertions, const Site *loop, size_t number) {
    before(insertions, loop->at,
           arena_printf(insertions->arena, "{ " FRAME "judge_enter_loop(%zu); ", number));
    after(insertions, loop->last, " }");
    const Lexeme *open = loop->open;
    const Lexeme *lead = code_matches(loop->at, "for") ? separator_in(open, open + 1, ";") : open;
    /* A condition that declares a variable takes no comma. */
    if (!has_condition(loop) || code_matches(lead + 1, "@ @ ="))
        after(insertions, open->closer, " if (judge_turn(), 0) {} else ");
    else
        after(insertions, lead, code_matches(lead + 1, ";") ? "judge_turn(), 1" : "judge_turn(), ");
}

static void watch_function(TracerCalls *insertions, const Site *function, size_t number) {
    const IntegerParameters parameters = integer_parameters(function);
    Buf text = {0};
    buf_printf(&text, FRAME "judge_enter_call(%zu", number);
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        buf_puts(&text, ", ");
        buf_add(&text, i < parameters.count ? parameters.names[i]->text : STR("0"));
    }
    buf_puts(&text, "); ");
    after(insertions, function->open->closer + 1, arena_take(insertions->arena, buf_take(&text)));
}

/* Another declarator, so that the variable is filled before the next one's initialiser runs. */
static void watch_variable(TracerCalls *insertions, const Site *variable, size_t number) {
    const char *name = str_copy(insertions->arena, variable->at->text).data;
    after(insertions, variable->last,
          arena_printf(insertions->arena,
                       ", *judge_%zu = (__typeof__(judge_%zu))judge_fill(%zu, &%s, sizeof %s, %d)",
                       number, number, number, name, name, variable->is_text));
}

static void surround(TracerCalls *insertions, const Site *site, const char *start,
                     const char *end) {
    before(insertions, site->at, start);
    after(insertions, site->last, end);
}

static void watch(TracerCalls *insertions, const Site *site, size_t number) {
    Arena *arena = insertions->arena;
    switch (site->kind) {
    case SITE_LOOP:
        watch_loop(insertions, site, number);
        break;
    case SITE_FUNCTION:
        watch_function(insertions, site, number);
        break;
    case SITE_VARIABLE:
        watch_variable(insertions, site, number);
        break;
    case SITE_UNSYNC: /* `cin` must read through `stdin`, whose place the tracer knows */
        after(insertions, site->at + 1, "!");
        break;
    case SITE_PRINT:
        surround(insertions, site,
                 arena_printf(arena, "judge_printed(%zu, (judge_printed(0, 0), ", number), "))");
        break;
    case SITE_COUT:
        surround(insertions, site, "judge_printed(0, 0), ",
                 arena_printf(arena, ", std::cout.flush(), judge_printed(%zu, 0)", number));
        break;
    case SITE_GETCHAR:
        surround(insertions, site, arena_printf(arena, "judge_read(%zu, ", number), ")");
        break;
    case SITE_SCANF:
        surround(insertions, site,
                 arena_printf(arena, "judge_scanned(%zu, %u, ", number, scanf_conversions(site)),
                 ")");
        break;
    }
}

Str instrument_c(Arena *arena, const SourceRecord *file, Sites sites) {
    TracerCalls insertions = {.arena = arena};
    for (size_t i = 1; i < sites.count; i++)
        watch(&insertions, &sites.items[i], i);
    if (insertions.all.count)
        qsort(insertions.all.items, insertions.all.count, sizeof(TracerCall), compare_insertions);
    AUTO(buf_free) Buf out = {0};
    buf_add(&out, c_tracer());
    buf_puts(&out, "#line 1\n");
    Str rest = file->text;
    for (size_t i = 0; i < insertions.all.count; i++) {
        buf_add(&out, str_take(&rest, (size_t)(insertions.all.items[i].place - rest.data)));
        buf_puts(&out, insertions.all.items[i].text);
    }
    buf_add(&out, rest);
    return str_copy(arena, buf_str(&out));
}

Str instrument_python(Arena *arena, const SourceRecord *file) {
    AUTO(buf_free) Buf out = {0};
    buf_add(&out, python_tracer());
    buf_puts(&out, "trace(b'");
    for (size_t i = 0; i < file->text.len; i++)
        buf_printf(&out, "\\x%02x", (uint8_t)file->text.data[i]);
    buf_puts(&out, "')\n");
    return str_copy(arena, buf_str(&out));
}
