#include <inttypes.h>

#include "diagnose/message_text.h"
#include "diagnose/output_match.h"
#include "diagnose/trace/trace_notes.h"

static const NoteText characters_past_end = {
    "end-of-input", N_("The input ends before this loop meets the character that it waits for, so "
                       "it goes on reading. Also stop when `getchar()` returns `EOF`.")};
static const NoteText values_past_end = {
    "end-of-input", N_("This loop goes on reading after the input has ended. Stop it when `scanf` "
                       "returns `EOF`.")};
static const NoteText end_not_noticed = {
    "end-of-input", N_("This loop goes on reading after the input has ended, so its test for `EOF` "
                       "does not stop it. Check that test, and whether `&&` or `||` is meant.")};
static const NoteText stuck_scan = {
    "input-format",
    N_("This `scanf` meets text that does not fit %1$s. It leaves that text unread, so the loop "
       "tries it again and again.")};
static const NoteText short_scan = {
    "input-format", N_("The input does not fit the format %1$s, so this `scanf` reads only %2$s of "
                       "its %3$s values. Compare the format with the input.")};

static const NoteText failed_scan = {
    "input-format", N_("The input does not fit the format %1$s, so this `scanf` reads nothing. "
                       "Compare the format with the input.")};
static const NoteText needs_last_break = {"end-of-input",
                                          N_("This input ends without a line break, and with one "
                                             "the program gets it right. Treat the end "
                                             "of the input as the end of the last line too.")};

static bool reads_characters(const Site *site) {
    return site->kind == SITE_GETCHAR ||
           (site->kind == SITE_SCANF && str_find(site->at[2].text, "%c"));
}

static bool tests_for_end(const Site *loop) {
    return code_has(loop->at, loop->last, "EOF`feof");
}

static bool is_unchecked(const Site *call) {
    return code_matches(call->at - 1, ";`{`}`)`else") && code_matches(call->last + 1, ";");
}

/* Numbers with only blanks between them fit any input of numbers. */
static bool has_fixed_text(const Site *scan) {
    const Str format = scan->at[2].text;
    for (size_t i = 0; scanf_conversions(scan) && i < format.len; i++)
        if (!strchr("\"% \\ndifluhsc0123456789", format.data[i]))
            return true;
    return false;
}

/* The first read of characters or of a line. One in a loop is the one that meets the end. */
static const Lexeme *text_read(const Diagnosis *diagnosis, Sites sites) {
    const Site *loop = NULL, *first = NULL;
    for (size_t i = 1; i < sites.count; i++) {
        const Site *site = &sites.items[i];
        if (site->kind == SITE_LOOP && (!loop || site->at > loop->last))
            loop = site;
        if (reads_characters(site) && loop && site->at < loop->last)
            return loop->open;
        if (reads_characters(site) && !first)
            first = site;
    }
    return code_find_call(&diagnosis->code, diagnosis->code.first, "fgets")
               ?: first ? first->at
                        : NULL;
}

bool may_need_last_break(const Diagnosis *diagnosis, Sites sites, const Failure *failure) {
    return (failure->verdict == VERDICT_WA || failure->verdict == VERDICT_PE) &&
           excerpt_is_whole(failure->input) && failure->input.text.len &&
           !text_ends_in(failure->input.text, "\n") && text_read(diagnosis, sites);
}

bool note_last_break(const TracedProgram *traced, const Failure *failure, const TracedRun *trace,
                     TraceSettings settings, Error *error) {
    Diagnosis *diagnosis = traced->diagnosis;
    const Str answer = str_trim(failure->answer.text);
    if (!may_need_last_break(diagnosis, traced->sites, failure) || !failure->from_start ||
        !excerpt_is_whole(failure->answer) || str_equal(str_trim(trace->output), answer))
        return true;
    AUTO(buf_free) Buf input = {0};
    buf_add(&input, failure->input.text);
    buf_end_line(&input);
    TestCase ended = failure->test_case;
    ended.input = (Data){.bytes = buf_str(&input)};
    TracedRun other;
    if (!trace_run(traced, &ended, answer.len, settings, &other, error))
        return false;
    if (other.finished && str_equal(str_trim(other.output), answer))
        diagnosis_note(diagnosis, &needs_last_break,
                       (NoteDetails){.location = location_of(text_read(diagnosis, traced->sites)),
                                     .test = failure->test});
    return true;
}

bool has_doubtful_read(Sites sites) {
    const Site *loop = NULL;
    for (const Site *site = sites.items + 1; site < sites.items + sites.count; site++) {
        if (site->kind == SITE_LOOP)
            loop = site;
        if ((reads_characters(site) && loop && site->at < loop->last && !tests_for_end(loop)) ||
            (site->kind == SITE_SCANF && is_unchecked(site) && has_fixed_text(site)))
            return true;
    }
    return false;
}

static bool note_starved_loop(const TracedProgram *traced, const Failure *failure,
                              const TracedRun *trace) {
    const TraceRecord starved = trace_record(trace->records, "starved");
    const Site *loop = traced_site(traced, starved.values[0], SITE_LOOP);
    const Site *scan = traced_site(traced, starved.values[1], SITE_SCANF);
    const Site *read = scan ?: traced_site(traced, starved.values[1], SITE_GETCHAR);
    if (!loop || !read)
        return false;
    /* A loop that counts up to the size of an array may do no harm. */
    const bool ended = trace->finished || trace_record(starved.rest, "left").found;
    if (ended && (!reads_characters(read) || tests_for_end(loop)))
        return false;
    const bool at_end = starved.values[2];
    const NoteText *wording = !at_end               ? &stuck_scan
                              : tests_for_end(loop) ? &end_not_noticed
                              : scan                ? &values_past_end
                                                    : &characters_past_end;
    const Lexeme *at = at_end ? loop->open : read->at;
    diagnosis_note(traced->diagnosis, wording,
                   (NoteDetails){.location = location_of(at),
                                 .test = failure->test,
                                 .words = {diagnosis_quote(traced->diagnosis, read->at[2].text)}});
    return true;
}

void note_failed_reads(const TracedProgram *traced, const Failure *failure,
                       const TracedRun *trace) {
    Diagnosis *diagnosis = traced->diagnosis;
    if (note_starved_loop(traced, failure, trace))
        return;
    const TraceRecord fell_short = trace_record(trace->records, "scan");
    const Site *scan = traced_site(traced, fell_short.values[0], SITE_SCANF);
    if (!scan || fell_short.values[3] || !is_unchecked(scan) ||
        diagnosis_noted_at(diagnosis, location_of(scan->at)))
        return;
    Arena *arena = &diagnosis->arena;
    diagnosis_note(diagnosis, fell_short.values[1] > 0 ? &short_scan : &failed_scan,
                   (NoteDetails){.location = location_of(scan->at),
                                 .test = failure->test,
                                 .words = {diagnosis_quote(diagnosis, scan->at[2].text),
                                           arena_printf(arena, "%" PRId64, fell_short.values[1]),
                                           arena_printf(arena, "%u", scanf_conversions(scan))}});
}
