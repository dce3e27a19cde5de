/* A variable is read before it is set if the output depends on what it held at first. */
#include "diagnose/trace/trace_notes.h"

enum { MOST_TRIED = 24, MOST_NAMED = 2 };

static const NoteText unset_variable = {
    "uninitialised", N_("`%1$s` is read before it has been given a value, so the result depends on "
                        "whatever was in memory. Give it a value here.")};
static const NoteText unset_array = {
    "uninitialised",
    N_("The program reads elements of `%1$s` that it never set, so the result depends on whatever "
       "was in memory. Read only those that you set, or start the array with `= {0}`.")};
static const NoteText unset_text = {
    "uninitialised",
    N_("The program reads characters of `%1$s` that it never set, so the result depends on "
       "whatever was in memory. End the string with `'\\0'`, and read no further than that.")};
static const NoteText never_read = {
    "end-of-input", N_("The input has already ended when this `scanf` runs, so `%1$s` gets no "
                       "value. Read less, or check what `scanf` returns.")};

static bool is_array(const Site *variable) {
    return variable->last > variable->at;
}

/* Whether the next mention of a plain variable gives it a value, whichever way the program goes. */
static bool is_set_at_once(const Site *variable) {
    const Lexeme *block = variable->at->inside;
    for (const Lexeme *at = variable->at + 1; at < block->closer; at++) {
        if (!str_equal(at->text, variable->at->text))
            continue;
        const bool assigned = code_matches(at - 1, ";`{`}") && code_matches(at + 1, "=");
        return code_matches(at - 1, "&`>>") || (assigned && at->inside == block) ||
               (code_matches(at - 1, "( @ =") && code_matches(at - 2, "for"));
    }
    return true;
}

bool has_doubtful_variable(Sites sites, bool arrays_only) {
    for (const Site *site = sites.items + 1; site < sites.items + sites.count; site++)
        if (site->kind == SITE_VARIABLE &&
            (is_array(site) || (!arrays_only && !is_set_at_once(site))))
            return true;
    return false;
}

static bool same_result(const TracedRun *a, const TracedRun *b) {
    return a->finished == b->finished && (!a->finished || str_equal(a->output, b->output));
}

static bool names(const Site *call, const Site *variable) {
    for (const Lexeme *at = call->at; at < call->last; at++)
        if (str_equal(at->text, variable->at->text))
            return true;
    return false;
}

static void note_variable(const TracedProgram *traced, const Failure *failure,
                          const TracedRun *trace, const Site *variable) {
    Diagnosis *diagnosis = traced->diagnosis;
    const TraceRecord fell_short = trace_record(trace->records, "scan");
    const Site *scan = traced_site(traced, fell_short.values[0], SITE_SCANF);
    const bool unread = scan && names(scan, variable);
    if (unread && !fell_short.values[3])
        return; /* the format is at fault */
    const NoteText *wording = unread               ? &never_read
                              : variable->is_text  ? &unset_text
                              : is_array(variable) ? &unset_array
                                                   : &unset_variable;
    NoteDetails details = {.location = location_of(unread ? scan->at : variable->at),
                           .test = failure->test,
                           .words = {diagnosis_quote(diagnosis, variable->at->text)}};
    if (failure->verdict == VERDICT_AC)
        details.postscript = RIGHT_BY_LUCK;
    diagnosis_note(diagnosis, wording, details);
}

bool note_unset_variables(const TracedProgram *traced, const Failure *failure,
                          const TracedRun *trace, TraceSettings settings, Error *error) {
    const uint64_t bytes = failure->answer.total_bytes;
    TracedRun other;
    settings.junk = ALL_VARIABLES;
    if (!trace_run(traced, &failure->test_case, bytes, settings, &other, error))
        return false;
    if (same_result(trace, &other))
        return true;
    /* A program that varies by itself proves nothing. */
    settings.junk = 0;
    if (!trace_run(traced, &failure->test_case, bytes, settings, &other, error))
        return false;
    if (!same_result(trace, &other))
        return true;
    size_t tried = 0, named = 0;
    for (size_t i = 1; i < traced->sites.count && tried < MOST_TRIED && named < MOST_NAMED; i++) {
        if (traced->sites.items[i].kind != SITE_VARIABLE)
            continue;
        tried++;
        settings.junk = (int64_t)i;
        if (!trace_run(traced, &failure->test_case, bytes, settings, &other, error))
            return false;
        if (!same_result(trace, &other)) {
            note_variable(traced, failure, trace, &traced->sites.items[i]);
            named++;
        }
    }
    return true;
}
