#include "handins/programs/contest_programs.h"

#include <strings.h>

#include "archive/folder.h"
#include "base/path.h"

enum { MOST_CONTEST_FILES = 1000000 };

/* Without a roster, the folder's name is all that a contestant is known by. */
static HandIn contestant(Arena *arena, const ClassContext *context, const char *name) {
    HandIn hand_in = {name, name, .is_folder = true, .in_source_folder = true,
                      .student = NO_STUDENT};
    hand_in.label = blank_label(context->students.count ? BY_HAND : BY_PATTERN);
    hand_in.label.name = name;
    if (context->pattern.compiled)
        pattern_read(arena, &context->pattern, name, &hand_in.label);
    return hand_in;
}

bool contest_hand_ins(Arena *arena, const ClassContext *context, const char *source, Words excluded,
                      HandIns *hand_ins, Words *loose, Error *error) {
    Members members = {0};
    if (!folder_members(arena, source, excluded, MOST_CONTEST_FILES, (KnownNames){0}, &members,
                        error))
        return false;
    for (size_t i = 0; i < members.count; i++) {
        const Member *member = &members.items[i];
        const Str top = {member->name, strcspn(member->name, "/")};
        const bool is_top = !member->name[top.len];
        if (is_top && !member->is_folder) {
            ARENA_PUSH(arena, loose, member->name);
            continue;
        }
        /* The members of one folder are listed together. */
        if (!hand_ins->count || !str_is(top, hand_ins->items[hand_ins->count - 1].shown))
            ARENA_PUSH(arena, hand_ins, contestant(arena, context, str_copy(arena, top).data));
        HandIn *hand_in = &hand_ins->items[hand_ins->count - 1];
        const char *name = is_top ? "" : member->name + top.len + 1;
        if (!member->is_folder || member->flaw)
            ARENA_PUSH(arena, &hand_in->files,
                       (HandInFile){member->name, name, member->path,
                                    kind_of_name(context->languages, name), member->flaw,
                                    NO_EXERCISE});
    }
    return true;
}

/* The extensions that LemonLime looks for, in the order of its usual compilers. */
static const char *const extensions[] = {".c",  ".cpp", ".cc",   ".cxx", ".pas",
                                         ".pp", ".bas", ".java", ".py"};

enum { NOT_FOUND = COUNT_OF(extensions) };

/* The place of the file's extension, if LemonLime finds the file. It ignores letter case. */
static size_t turn_of(const InspectedFile *file, const char *required) {
    const char *name = file->entry->name;
    const size_t length = strlen(required);
    for (size_t i = 0; i < NOT_FOUND && strncasecmp(name, required, length) == 0; i++)
        if (strcasecmp(name + length, extensions[i]) == 0)
            return i;
    return NOT_FOUND;
}

static bool is_taken(const InspectedFile *file, const Assignment *contest) {
    for (size_t e = 0; e < contest->items.count; e++)
        if (turn_of(file, contest->items.items[e].required_path) != NOT_FOUND)
            return true;
    return file->entry->chosen_for != NO_EXERCISE;
}

static ProgramPick pick_found(Arena *arena, const InspectedFile *file, size_t exercise) {
    ProgramPick pick = {exercise, STATUS_GRADED, .file = file};
    if (!file->flaw && file->language)
        return pick;
    pick.status = STATUS_UNREADABLE;
    pick.remark =
        file->flaw || file->kind != KIND_OTHER
            ? describe_fault(arena, file)
            : message_new(arena, "%s is in a language that this judge lacks", file->entry->shown);
    return pick;
}

/* False if no file has the right name. */
static bool pick_rightly_named(Arena *arena, InspectedFiles files, const char *required,
                               size_t exercise, ProgramPick *pick) {
    const InspectedFile *first = NULL, *other = NULL;
    for (const InspectedFile *file = files.items; file < files.items + files.count; file++) {
        if (file->entry->chosen_for == exercise && file->language) {
            *pick = pick_found(arena, file, exercise);
            return true;
        }
        /* A folder that cannot be read may hold it. */
        const char *name = file->entry->name;
        const bool hides_it =
            file->flaw &&
            (!*name || (starts_with(required, name) && required[strlen(name)] == '/'));
        if (turn_of(file, required) == NOT_FOUND && !hides_it)
            continue;
        const bool is_sooner = !first || turn_of(file, required) < turn_of(first, required);
        other = is_sooner ? first : file;
        first = is_sooner ? file : first;
    }
    if (!first)
        return false;
    *pick = pick_found(arena, first, exercise);
    const char *name = first->entry->name;
    const size_t folder = (size_t)(path_base(required) - required);
    if (pick->status != STATUS_GRADED)
        return true;
    if (other)
        pick->remark = message_new(arena, "%s was judged, but LemonLime may be set to prefer %s",
                                   first->entry->shown, other->entry->shown);
    else if (strncmp(name, required, folder) != 0)
        pick->remark = message_new(arena,
                                   "%s was judged, but LemonLime finds a folder in another letter "
                                   "case only on Windows",
                                   first->entry->shown);
    if (!starts_with(name, required))
        pick->note = message_new(
            arena, "%s differs from %s in letter case, which LemonLime allows and NOI does not",
            name, required);
    return true;
}

/* How surely a stray source was meant for the exercise; 0 if nothing says so. */
static int likeness(const InspectedFile *file, const Assignment *contest, size_t exercise) {
    if (file->exercise != NO_EXERCISE)
        return file->exercise == exercise ? 2 + file->named_for_it : 0;
    const char *base = path_base(file->entry->name);
    AUTO_FREE char *stem = xstrndup(base, strcspn(base, "."));
    return contest->items.count == 1 ||
           nearest_word(stem, &contest->items.items[exercise].exercise.name, 1);
}

static ProgramPick pick_misnamed(Arena *arena, InspectedFiles files, const Assignment *contest,
                                 size_t exercise) {
    const char *required = contest->items.items[exercise].required_path;
    const InspectedFile *best = NULL, *stray = NULL;
    int most = 0;
    for (const InspectedFile *file = files.items; file < files.items + files.count; file++) {
        if (is_taken(file, contest))
            continue;
        const int like = file_is_source(file) ? likeness(file, contest, exercise) : 0;
        best = like > most ? file : best;
        most = MAX(most, like);
        if ((file_is_source(file) || file->kind == KIND_ARCHIVE) &&
            (file->exercise == NO_EXERCISE || file->exercise == exercise))
            stray = stray ?: file;
    }
    ProgramPick pick = {exercise, best ? STATUS_GRADED : STATUS_MISSING, .file = best};
    if (best)
        pick.note = message_new(arena, "%s scores 0, because the contest looks only for %s%s",
                                best->entry->name, required, best->language->extensions.items[0]);
    else if (stray)
        pick.note = message_new(arena, "there is no source named %s; the contest does not read %s",
                                required, stray->entry->name);
    pick.is_misnamed = best || stray;
    return pick;
}

ProgramPicks contest_programs_find(Arena *arena, InspectedFiles files, const Assignment *contest) {
    ProgramPicks picks = {0};
    for (size_t e = 0; e < contest->items.count; e++) {
        ProgramPick pick;
        if (!pick_rightly_named(arena, files, contest->items.items[e].required_path, e, &pick))
            pick = pick_misnamed(arena, files, contest, e);
        ARENA_PUSH(arena, &picks, pick);
    }
    return picks;
}
