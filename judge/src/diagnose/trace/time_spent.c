/* Where the time went, and whether the program never ends or its work grows too fast. */
#include <inttypes.h>

#include "base/units.h"
#include "diagnose/message_text.h"
#include "diagnose/trace/trace_notes.h"

enum { MANY_REPEATS = 100, MANY_TURNS = 100000, MOST_CALL_DEPTH = 1, MOST_TOKENS = 1000 };

static const NoteText cycle = {
    "endless-loop", N_("This loop never ends: it comes back to the same values again and again, so "
                       "its condition stays true. Check what should change in each turn.")};
static const NoteText fixed_condition = {
    "endless-loop",
    N_("This loop never ends: nothing in it changes its condition `%1$s`, and nothing leaves it.")};
static const NoteText wrong_way = {
    "endless-loop", N_("This loop never ends, or not in time: `%1$s` moves away from the limit in "
                       "its condition. Check the direction of the step.")};
static const NoteText runs_away = {
    "endless-loop", N_("This loop most likely never ends: it was still going after %1$s turns, far "
                       "more than any number in the input. Check its condition and its step.")};
static const NoteText reads_on = {
    "end-of-input", N_("This loop goes on reading after the input has ended. Make the read its "
                       "condition: `while (scanf(...) != EOF)` or `while (cin >> x)`.")};
static const NoteText long_loop = {
    "too-slow", N_("The time goes in this loop, which was still going after %1$s turns. If it is "
                   "meant to run that long, the work grows too fast: look for a shorter way.")};
static const NoteText nested_loops = {
    "too-slow", N_("The work grows too fast: line %2$s had run %3$s times when this loop was only "
                   "in its turn %1$s. Look for a way that does less in each turn.")};
static const NoteText slow_turns = {
    "too-slow", N_("The time goes in this loop, where each turn does much work. Look for a call "
                   "that goes through a whole string or container each time.")};
static const NoteText endless_recursion = {
    "endless-loop", N_("This recursion never ends: with `%2$s`, `%1$s` comes to call itself with "
                       "the same values. Check the case that should stop it.")};
static const NoteText repeated_work = {
    "repeated-work",
    N_("`%1$s` solves the same subproblem again and again, so the work grows too fast: it had "
       "solved `%2$s` %3$s times when it was stopped. Keep each result in a table, and work it out "
       "only once.")};
static const NoteText repeated_square = {
    "repeated-work",
    N_("`%1$s` solves the same square again and again, so the work grows too fast: it had solved "
       "`%2$s` %3$s times when it was stopped. Keep each square's result in a table, and work it "
       "out only once.")};
static const NoteText wide_recursion = {
    "too-slow",
    N_("The time goes in the recursion of `%1$s`, whose work grows too fast: it had "
       "been called %2$s times when it was stopped. Look for a way to try fewer cases.")};

#define WRITES "=`+=`-=`*=`/=`%=`|=`&=`^=`<<=`>>=`++`--"

static const char *count_text(Diagnosis *diagnosis, int64_t count) {
    return arena_strdup(&diagnosis->arena, format_count((uint64_t)MAX(count, 0)).text);
}

static size_t mentions(const Lexeme *from, const Lexeme *end, Str name) {
    size_t count = 0;
    for (; from < end; from++)
        count += str_equal(from->text, name);
    return count;
}

static bool is_declared_in(const Site *function, Str name) {
    for (const Lexeme *at = function->open; at < function->last; at++)
        if (str_equal(at->text, name))
            return code_matches(at - 1, "@`,") && !code_matches(at - 1, "return`else") &&
                   (at->inside == function->open || code_matches(at + 1, "=`,`;"));
    return false;
}

/* A total that is never read, or a table of the function's results, leaves its work the same. */
static bool is_harmless_write(const Site *function, const Lexeme *name, const Lexeme *sign) {
    if (sign <= name + 1)
        return is_declared_in(function, name->text) ||
               mentions(function->open, function->last, name->text) == 1;
    const Lexeme *end = separator_in(name->inside, sign, ";");
    return mentions(sign, end, function->at->text) || code_matches(name - 1, "return") ||
           (code_matches(end + 1, "return") && !code_matches(function->at - 1, "void"));
}

/* False for a search that backtracks, whose calls differ in more than their arguments. */
static bool changes_nothing(Sites sites, const Site *function, int depth) {
    if (function->last - function->at > MOST_TOKENS)
        return false;
    for (const Lexeme *at = function->open->closer; at < function->last; at++) {
        if (at->kind != TOKEN_WORD)
            continue;
        const Lexeme *next = at + 1;
        while (code_matches(next, "["))
            next = token_after(next);
        const bool written = code_matches(next, WRITES) || code_matches(at - 1, "++`--");
        if ((written &&
             (code_matches(at - 1, ".`->`*") || !is_harmless_write(function, at, next))) ||
            code_matches(at, "swap`push_back`push`insert`erase`pop_back`pop`printf`cout`scanf`cin"))
            return false;
        for (const Site *callee = sites.items + 1;
             code_matches(next, "(") && callee < sites.items + sites.count; callee++)
            if (callee != function && callee->kind == SITE_FUNCTION &&
                str_equal(callee->at->text, at->text) &&
                (depth == MOST_CALL_DEPTH || !changes_nothing(sites, callee, depth + 1)))
                return false;
    }
    return true;
}

/* The function's name, and then those of its parameters if they alone decide what it does. */
static Words function_words(const TracedProgram *traced, const TracedRun *trace, int64_t number) {
    Arena *arena = &traced->diagnosis->arena;
    const Site *function = traced_site(traced, number, SITE_FUNCTION);
    if (!function) {
        const char *mark = arena_printf(arena, "function %" PRId64 " ", number);
        return words_split(arena, str_copy(arena, text_between(trace->records, mark, "\n")).data);
    }
    Words words = {0};
    ARENA_PUSH(arena, &words, str_copy(arena, function->at->text).data);
    const IntegerParameters parameters = integer_parameters(function);
    if (parameters.complete && changes_nothing(traced->sites, function, 0))
        for (size_t i = 0; i < parameters.count; i++)
            ARENA_PUSH(arena, &words, str_copy(arena, parameters.names[i]->text).data);
    return words;
}

/* Whether its two parameters are a row and a column, from which it steps to a neighbour. */
static bool walks_on_grid(Arena *arena, const Site *function, Words words) {
    if (!function || words.count != 3)
        return false;
    const char *name = words.items[0], *row = words.items[1], *column = words.items[2];
    const Lexeme *from = function->open, *end = function->last;
    return code_has(from, end, arena_printf(arena, "[ %s ] [ %s ]", row, column)) &&
           code_has(from, end, arena_printf(arena, "%s ( %s , %s +`- 1 )", name, row, column));
}

static const NoteText *describe_recursion(const TracedProgram *traced, const TracedRun *trace,
                                          TraceRecord recursion, NoteDetails *details) {
    Diagnosis *diagnosis = traced->diagnosis;
    const Words words = function_words(traced, trace, recursion.values[0]);
    if (!words.count)
        return NULL;
    details->location = traced_location(traced, recursion.values[0]);
    details->words[0] = diagnosis_quote(diagnosis, str_of(words.items[0]));
    details->words[1] = count_text(diagnosis, recursion.values[1]);
    if (words.count == 1 || words.count > 1 + MOST_ARGUMENTS || recursion.values[2] < MANY_REPEATS)
        return &wide_recursion;
    AUTO(buf_free) Buf arguments = {0};
    for (size_t i = 1; i < words.count; i++)
        buf_printf(&arguments, "%s%s = %" PRId64, i > 1 ? ", " : "", words.items[i],
                   recursion.values[3 + i]);
    details->words[1] = diagnosis_quote(diagnosis, buf_str(&arguments));
    details->words[2] = count_text(diagnosis, recursion.values[2]);
    if (recursion.values[3] > MANY_REPEATS)
        return &endless_recursion;
    const Site *function = traced_site(traced, recursion.values[0], SITE_FUNCTION);
    return walks_on_grid(&diagnosis->arena, function, words) ? &repeated_square : &repeated_work;
}

typedef struct {
    const Lexeme *first, *end;
} LoopCondition;

static LoopCondition condition_of(const Site *loop) {
    if (!code_matches(loop->at, "for"))
        return (LoopCondition){loop->open + 1, loop->open->closer};
    const Lexeme *first =
        MIN(separator_in(loop->open, loop->open + 1, ";") + 1, loop->open->closer);
    return (LoopCondition){first, separator_in(loop->open, first, ";")};
}

/* How often the loop may change a plain variable, and by which operator the last time. */
static size_t count_changes(const Site *loop, Str name, const Lexeme **sign) {
    size_t count = 0;
    const Lexeme *from = code_matches(loop->at, "for") ? condition_of(loop).first : loop->at;
    for (const Lexeme *at = from; at < loop->last; at++) {
        const bool prefixed = code_matches(at - 1, "++`--`&`>>");
        if (str_equal(at->text, name) && (prefixed || code_matches(at + 1, WRITES))) {
            *sign = prefixed ? at - 1 : at + 1;
            count++;
        }
    }
    return count;
}

/* Whether only its condition ends it, and only its own statements change variables. */
static bool is_self_contained(const Site *loop) {
    for (const Lexeme *at = loop->at; at < loop->last; at++)
        if (code_matches(at, "break`return`goto`throw") || code_matches(at, ";`{`}`) *") ||
            (code_matches(at, "@ (") && !code_matches(at, "if`while`for`printf`putchar`puts")))
            return false;
    return true;
}

static const NoteText *fault_in_condition(Diagnosis *diagnosis, const Site *loop,
                                          NoteDetails *details) {
    const LoopCondition condition = condition_of(loop);
    const Lexeme *first = condition.first, *sign = NULL;
    if (!has_condition(loop) || first >= condition.end || !is_self_contained(loop) ||
        code_has(first, condition.end, "[`.`->`*`>>"))
        return NULL;
    size_t changes = 0;
    for (const Lexeme *at = first; at < condition.end; at++)
        changes += at->kind == TOKEN_WORD ? count_changes(loop, at->text, &sign) : 0;
    if (!changes) {
        details->words[0] = diagnosis_quote(diagnosis, code_between(first, condition.end - 1));
        return &fixed_condition;
    }
    if (changes > 1 || code_has(first, condition.end, "&&`||") ||
        !count_changes(loop, first->text, &sign) ||
        !((code_matches(first + 1, "<`<=") && code_matches(sign, "--")) ||
          (code_matches(first + 1, ">`>=") && code_matches(sign, "++"))))
        return NULL;
    details->words[0] = diagnosis_quote(diagnosis, first->text);
    return &wrong_way;
}

/* Whether nothing in a short input or in the source, even squared, asks for that many turns. */
static bool is_out_of_proportion(const Diagnosis *diagnosis, const Failure *failure,
                                 int64_t turns) {
    const Str input = failure->input.text;
    const Str texts[] = {input, diagnosis->code.files->text};
    if (failure->input.total_bytes > input.len || str_find(texts[1], "<<"))
        return false;
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        for (size_t i = 0; i < texts[k].len; i++) {
            const Str digits = str_slice(texts[k], i, 10);
            const int64_t number = is_digit(digits.data[0]) ? leading_number(digits) : 0;
            if (number > turns / 100 || (k == 0 && number * number > turns) ||
                str_starts(digits, "1e"))
                return false;
        }
    }
    return true;
}

static bool reads_in_each_turn(const Site *loop) {
    const Lexeme *body = code_matches(loop->at, "do") ? loop->at + 1 : loop->open->closer + 1;
    for (const Lexeme *at = loop->at; at < loop->last; at++)
        if (code_matches(at, "cin`getline`fgets`gets") &&
            (at->inside == loop->open || at == body ||
             (at->inside == body && code_matches(at - 1, ";`{`}`::"))))
            return true;
    return false;
}

static const NoteText *describe_loop(const TracedProgram *traced, const Failure *failure,
                                     const TracedRun *trace, TraceRecord record,
                                     NoteDetails *details) {
    Diagnosis *diagnosis = traced->diagnosis;
    const Site *loop = traced_site(traced, record.values[0], SITE_LOOP);
    const int64_t turns = record.values[1];
    details->location = loop ? location_of(loop->open) : traced_location(traced, record.values[0]);
    if (loop && record.values[4] && turns > MANY_REPEATS && reads_in_each_turn(loop))
        return &reads_on;
    /* The tracer does not see the state of the clock, or of the library's random numbers. */
    if (trace_record(trace->records, "cycle").found)
        return code_has(diagnosis->code.first, NULL, "rand`random`time`clock`chrono`strtok")
                   ? NULL
                   : (loop ? fault_in_condition(diagnosis, loop, details) : NULL) ?: &cycle;
    const NoteText *fault = loop && turns ? fault_in_condition(diagnosis, loop, details) : NULL;
    if (fault)
        return fault;
    if (trace_record(trace->records, "stopped").values[0])
        return turns > 1 && turns < 100 * MANY_TURNS ? &slow_turns : NULL;
    details->words[0] = count_text(diagnosis, turns);
    if ((turns >= MANY_TURNS || trace->flooded) && is_out_of_proportion(diagnosis, failure, turns))
        return &runs_away;
    if (trace->flooded)
        return NULL;
    const Location busiest = traced_location(traced, record.values[2]);
    if (!busiest.file || record.values[3] / 10 < turns)
        return &long_loop;
    details->words[1] = arena_printf(&diagnosis->arena, "%u", busiest.line);
    details->words[2] = count_text(diagnosis, record.values[3]);
    return &nested_loops;
}

void note_time(const TracedProgram *traced, const Failure *failure, const TracedRun *trace) {
    if (!trace->flooded && !trace_record(trace->records, "stopped").found)
        return;
    const TraceRecord loop = trace_record(trace->records, "loop");
    const TraceRecord recursion = trace_record(loop.rest, "recursion");
    NoteDetails details = {.test = failure->test};
    const NoteText *wording = recursion.found && !trace_record(trace->records, "cycle").found
                                  ? describe_recursion(traced, trace, recursion, &details)
                                  : describe_loop(traced, failure, trace, loop, &details);
    if (wording && details.location.file)
        diagnosis_note(traced->diagnosis, wording, details);
}
