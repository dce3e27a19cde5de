/* A note for a failing program that was not allowed to write a file. */
#include "diagnose/checks/checks.h"

static const NoteText refused = {
    "refused-write",
    N_("It tried to write `%1$s`, and was refused. A program may write only in its own folder, so "
       "use a plain file name such as `temp.txt`, or the name that it is given.")};

/* The string in the source that is this path, or the call that makes one up. */
static const Lexeme *origin_of(const Diagnosis *diagnosis, const char *path) {
    for (const Lexeme *at = diagnosis->code.first; at->text.len; at++)
        if (at->kind == TOKEN_STRING ? str_is(str_slice(at->text, 1, at->text.len - 2), path)
                                     : str_is(at->text, "tmpfile") && streq(path, "/tmp"))
            return at;
    return NULL;
}

static const char *path_of(const Result *result, size_t test) {
    const Evidence *evidence = result->tests[test].evidence;
    return evidence ? evidence->refused_write : NULL;
}

void note_refused_write(Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    size_t chosen = NO_TEST;
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++)
        if (path_of(result, i) &&
            (chosen == NO_TEST || (group_of_test(result->problem, chosen)->hidden &&
                                   !group_of_test(result->problem, i)->hidden)))
            chosen = i;
    if (chosen == NO_TEST)
        return;
    const char *path = path_of(result, chosen);
    diagnosis_note(diagnosis, &refused,
                   (NoteDetails){.location = location_of(origin_of(diagnosis, path)),
                                 .test = result->problem->tests.items[chosen].name,
                                 .words = {diagnosis_quote(diagnosis, str_of(path))}});
}
