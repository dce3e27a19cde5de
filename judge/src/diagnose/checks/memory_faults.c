/* Puts what `memory: clean` found on its line. The evidence names it, as in `list.c:14` or
 * `list.c:14 (free: list.c:12)`. */
#include "diagnose/checks/checks.h"

#include "diagnose/message_text.h"

static const NoteText leak = {"memory-leak",
                              N_("The block that this line allocates is never freed.")};
static const NoteText leak_of_given = {
    "memory-leak", N_("A block that the provided code allocates at %1$s is never freed.")};
static const NoteText use_of_freed = {"use-after-free",
                                      N_("This line uses a block that was freed at %2$s.")};
static const NoteText freed_too_early = {
    "use-after-free", N_("This line frees a block that the provided code still uses, at %1$s.")};
static const NoteText freed_twice = {"invalid-free",
                                     N_("This line frees a block that was already freed at %2$s.")};
static const NoteText bad_free = {
    "invalid-free", N_("This line frees memory that it may not: it is not the start of a block, or "
                       "`free`, `delete` and `delete[]` are mixed up.")};
static const NoteText bad_access = {"invalid-access",
                                    N_("This line reads or writes memory that is not the program's "
                                       "to use, such as past the end of an array or a block.")};
static const NoteText block_too_small = {
    "invalid-access",
    N_("The provided code, at %1$s, reaches outside the block that this line allocates.")};

static Location locate(const Diagnosis *diagnosis, Str place) {
    const Position position = position_parse(place);
    for (size_t i = 0; i < diagnosis->code.file_count; i++)
        if (str_is(position.path, diagnosis->code.files[i].name))
            return (Location){&diagnosis->code.files[i], position.line};
    return (Location){0};
}

static const NoteText *wording_for(Cause cause, bool in_own_code, bool has_second) {
    if (cause == CAUSE_LEAK)
        return in_own_code ? &leak : &leak_of_given;
    if (!in_own_code && !has_second)
        return NULL;
    if (cause == CAUSE_INVALID_ACCESS)
        return in_own_code ? &bad_access : &block_too_small;
    if (!in_own_code)
        return &freed_too_early;
    if (cause == CAUSE_INVALID_FREE)
        return has_second ? &freed_twice : &bad_free;
    return has_second ? &use_of_freed : &bad_access;
}

void note_memory_faults(Diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->failures.count; i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        const Cause cause = failure->cause;
        if (!failure->detail || (cause != CAUSE_LEAK && cause != CAUSE_USE_AFTER_FREE &&
                                 cause != CAUSE_INVALID_FREE && cause != CAUSE_INVALID_ACCESS))
            continue;
        const Str detail = str_of(failure->detail);
        const char *bracket = str_find(detail, " (free: ") ?: str_find(detail, " (malloc: ");
        const Str first = bracket ? (Str){detail.data, (size_t)(bracket - detail.data)} : detail;
        Str second = bracket ? text_after(str_of(bracket), ": ") : STR("");
        second.len -= second.len > 0;
        const Location own = locate(diagnosis, first);
        const Location location = own.file ? own : locate(diagnosis, second);
        const NoteText *wording = wording_for(cause, own.file, second.len);
        /* The sanitizers' own notes say more, such as the index. */
        if (wording && (cause == CAUSE_LEAK || !diagnosis_noted_at(diagnosis, location)))
            diagnosis_note(diagnosis, wording,
                           (NoteDetails){.location = location,
                                         .test = failure->test,
                                         .words = {diagnosis_quote(diagnosis, first),
                                                   diagnosis_quote(diagnosis, second)}});
    }
}
