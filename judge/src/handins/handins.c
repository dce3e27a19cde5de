#include "handins/handins.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "handins/layout/gather.h"
#include "handins/match/enrol.h"
#include "handins/match/gradescope_export.h"
#include "handins/match/overrides.h"
#include "handins/match/owners.h"
#include "handins/match/teams.h"
#include "handins/programs/contest_programs.h"
#include "handins/programs/stage.h"
#include "handins/roster/lateness.h"

typedef struct {
    const ClassRequest *request;
    Arena work; /* for all that the results do not point to */
    ClassContext context;
    Roster roster;
    HandIns hand_ins;
    Results *results;
    Gradebook *gradebook;
    Programs *programs;
} ClassReader;

/* A pick with the hand-ins that it came from. */
typedef struct {
    ProgramPick pick;
    const HandIn *hand_in; /* the first; NULL if there is none */
    size_t hand_in_count;
} FoundProgram;

typedef VEC(FoundProgram) FoundPrograms;

static void reader_free(ClassReader *reader) {
    pattern_free(&reader->context.pattern);
    arena_free(&reader->work);
}

static bool is_contest(const ClassReader *reader) {
    return reader->request->assignment->items.items[0].required_path;
}

/* `user` is unique, so namesakes without numbers get the platform's id or a count. */
static void enter_students(ClassReader *reader) {
    Arena *arena = &reader->results->arena;
    const Person *people = reader->roster.people.items;
    const size_t count = reader->roster.people.count;
    Index users = {0};
    for (size_t i = 0; i < count; i++)
        index_add(&reader->work, &users, *people[i].number ? people[i].number : people[i].name, i);
    index_sort(&users);
    for (size_t i = 0; i < count; i++) {
        Student student = {.number = arena_strdup(arena, people[i].number),
                           .name = arena_strdup(arena, people[i].name),
                           .row = reader->roster.worksheet.platform ? people[i].row : 0,
                           .marks = ARENA_NEW(arena, Mark, reader->gradebook->exercises.count)};
        student.user = *student.number ? student.number : student.name;
        if (!*student.user || (!*student.number && index_find(users, student.user).count > 1))
            student.user = *people[i].platform_id
                               ? arena_printf(arena, "%s (%s)", student.name, people[i].platform_id)
                               : arena_printf(arena, "%s (%zu)", student.name, i + 1);
        ARENA_PUSH(arena, &reader->gradebook->students, student);
    }
}

static bool stage(ClassReader *reader, const ProgramPick *pick, Result *result, Submission *program,
                  Error *error) {
    Arena *arena = &reader->results->arena;
    const char *root =
        arena_printf(arena, "%s/program-%zu", reader->request->scratch, reader->programs->count);
    if (stage_program(arena, reader->request->languages, pick, root, program, error))
        return true;
    if (error->kind != ERROR_USER)
        return false;
    error->kind = ERROR_NONE;
    *program = (Submission){0};
    result->status = STATUS_UNREADABLE;
    result->reason =
        message_new(arena, "the files of %s have names that clash or are too long", result->source);
    return true;
}

static const char *source_of(const FoundProgram *found) {
    const InspectedFile *file = found->pick.file;
    if (file)
        return found->pick.status == STATUS_AMBIGUOUS ? file->hand_in->shown : file->entry->shown;
    return found->hand_in ? found->hand_in->shown : "";
}

/* Feedback goes back to the account that a hand-in came from. So one that an override gave to a
 * student has none, unless the roster shows the account to be theirs. */
static const char *upload_of(const ClassReader *reader, const HandIn *hand_in, const char *source,
                             size_t student) {
    AUTO(arena_free) Arena local = {0};
    if (!hand_in || student == NO_STUDENT)
        return NULL;
    const Naming naming = hand_in->label.naming;
    const char *own_id = reader->roster.people.items[student].platform_id;
    if (streq(source, hand_in->shown) && hand_in->files.count)
        source = hand_in->files.items[0].shown;
    for (Str rest = str_of(source), part; str_next(&rest, '/', &part);) {
        const char *name = str_copy(&local, part).data;
        const Label label = label_read(&local, name, part.len);
        if (label.naming != BY_MOODLE && label.naming != BY_CANVAS)
            continue;
        const bool is_theirs =
            naming == label.naming || (*own_id && streq(own_id, label.platform_id));
        return is_theirs ? arena_strdup(&reader->results->arena, name) : NULL;
    }
    return NULL;
}

/* A hand-in that awaits a decision is not built, but whoever decides needs to read it. It may hold
 * a whole library, which nobody reads. The result has no language, as these are not one program. */
static void add_undecided_sources(Result *result, const HandIn *hand_in) {
    enum { MOST_SOURCES = 32, MOST_SOURCE_BYTES = 256 * 1024 };
    for (size_t i = 0; i < hand_in->files.count && result->files.count < MOST_SOURCES; i++) {
        const HandInFile *file = &hand_in->files.items[i];
        AUTO(buf_free) Buf raw = {0}, text = {0};
        Error ignored; /* the reason of the result still names the file */
        if (file->kind != KIND_SOURCE || file->flaw || !file->path ||
            !file_read(file->path, MOST_SOURCE_BYTES, &raw, &ignored))
            continue;
        const Encoding encoding = text_decode(&text, buf_str(&raw));
        if (kind_of_content(buf_str(&raw), buf_str(&text)) == KIND_SOURCE)
            ARENA_PUSH(&result->arena, &result->files,
                       (SourceRecord){arena_strdup(&result->arena, file->shown),
                                      hash_bytes(buf_str(&raw)), encoding,
                                      str_copy(&result->arena, buf_str(&text))});
    }
}

static bool add_result(ClassReader *reader, const FoundProgram *found, Attempt attempt,
                       const char *user, Error *error) {
    Arena *arena = &reader->results->arena;
    const ProgramPick *pick = &found->pick;
    const HandIn *hand_in = pick->file ? pick->file->hand_in : found->hand_in;
    Result result = {.problem = reader->results->problems.items[pick->exercise],
                     .source = arena_strdup(arena, source_of(found)),
                     .user = user,
                     .submitted = hand_in ? hand_in->label.submitted : 0,
                     .status = pick->status,
                     .deciding = NO_TEST};
    attempt.exercise = pick->exercise;
    attempt.upload = upload_of(reader, hand_in, result.source, attempt.student);
    attempt.marked_late = hand_in && hand_in->label.marked_late;
    Submission program = {0};
    if (pick->status == STATUS_GRADED) {
        attempt.doubt = message_copy(arena, pick->remark);
        const Message timing = lateness_settle(
            arena, &reader->gradebook->terms, &reader->roster.people.items[attempt.student].timing,
            &pick->file->hand_in->label,
            &reader->gradebook->students.items[attempt.student].marks[pick->exercise].override,
            &attempt);
        attempt.doubt = message_join(arena, attempt.doubt, timing);
        if (!stage(reader, pick, &result, &program, error))
            return false;
    } else {
        result.reason = message_copy(arena, pick->remark);
    }
    if (pick->status == STATUS_AMBIGUOUS || pick->status == STATUS_UNMATCHED)
        for (size_t i = 0; i < found->hand_in_count; i++)
            add_undecided_sources(&result, &found->hand_in[i]);
    if (pick->note.packed)
        ARENA_PUSH(&result.arena, &result.notes,
                   (Note){.kind = pick->is_misnamed ? MISNAMED_NOTE : "chosen-source",
                          .text = message_copy(arena, pick->note)});
    result.attempt = memcpy(ARENA_NEW(arena, Attempt, 1), &attempt, sizeof attempt);
    VEC_PUSH(&reader->results->submissions, result);
    ARENA_PUSH(arena, reader->programs, program);
    return true;
}

/* Looks through the hand-ins that one student gave at one time. */
static void find_programs(const ClassReader *reader, Arena *arena, HandIns hand_ins,
                          FoundPrograms *all_found) {
    InspectedFiles files = {0};
    for (size_t i = 0; i < hand_ins.count; i++)
        for (size_t k = 0; k < hand_ins.items[i].files.count; k++)
            ARENA_PUSH(arena, &files,
                       inspect_file(arena, &reader->context, &hand_ins.items[i],
                                    &hand_ins.items[i].files.items[k]));
    const PickPolicy policy = {reader->gradebook->exercises.count,
                               reader->request->assignment->counting_chosen,
                               .problems = reader->results->problems.items};
    const ProgramPicks picks =
        is_contest(reader) ? contest_programs_find(arena, files, reader->request->assignment)
                           : programs_find(arena, files, hand_ins.items[0].shown, policy);
    for (size_t i = 0; i < picks.count; i++)
        ARENA_PUSH(arena, all_found,
                   (FoundProgram){picks.items[i], hand_ins.items, hand_ins.count});
}

/* Takes the hand-ins of the first one's student and time off `rest`. */
static HandIns next_attempt(HandIns *rest) {
    HandIns hand_ins = {.items = rest->items};
    for (; rest->count && rest->items->student == hand_ins.items->student &&
           rest->items->label.submitted == hand_ins.items->label.submitted;
         rest->count--, rest->items++)
        hand_ins.count++;
    return hand_ins;
}

/* The student reads the remark, so it does not name a hand-in that may be somebody else's. */
static FoundProgram nothing_found(size_t exercise, bool disputed) {
    static const Message missing = MSG("nothing was handed in"),
                         undecided = MSG("a hand-in that may be theirs awaits a decision");
    return (FoundProgram){.pick = {.exercise = exercise,
                                   .status = disputed ? STATUS_AMBIGUOUS : STATUS_MISSING,
                                   .remark = disputed ? undecided : missing}};
}

static bool add_student(ClassReader *reader, size_t student, HandIns *rest, bool disputed,
                        Error *error) {
    AUTO(arena_free) Arena local = {0};
    const char *user = reader->gradebook->students.items[student].user;
    FoundPrograms all_found = {0};
    while (rest->count && rest->items->student == student)
        find_programs(reader, &local, next_attempt(rest), &all_found);
    for (size_t exercise = 0; exercise < reader->gradebook->exercises.count; exercise++) {
        Attempt attempt = {.student = student};
        for (size_t i = 0; i < all_found.count; i++) {
            if (all_found.items[i].pick.exercise != exercise)
                continue;
            attempt.number++;
            if (!add_result(reader, &all_found.items[i], attempt, user, error))
                return false;
        }
        const FoundProgram nothing = nothing_found(exercise, disputed);
        if (!attempt.number && !add_result(reader, &nothing, attempt, user, error))
            return false;
    }
    return keep_going(error);
}

static bool add_unmatched(ClassReader *reader, const HandIn *hand_in, Error *error) {
    Arena *arena = &reader->results->arena;
    size_t exercise = NO_EXERCISE;
    if (hand_in->files.count)
        exercise =
            inspect_file(&reader->work, &reader->context, hand_in, hand_in->files.items).exercise;
    const FoundProgram found = {
        .pick = {.exercise = exercise == NO_EXERCISE ? 0 : exercise,
                 .status = hand_in->match.count ? STATUS_AMBIGUOUS : STATUS_UNMATCHED,
                 .remark = hand_in->remark},
        .hand_in = hand_in,
        .hand_in_count = 1};
    const char *user =
        arena_strdup(arena, name_of_unmatched(&reader->work, &reader->context, hand_in));
    return add_result(reader, &found, (Attempt){.student = NO_STUDENT}, user, error);
}

static int compare_hand_ins(const void *left, const void *right) {
    const HandIn *a = left, *b = right;
    if (a->student != b->student)
        return ORDER(a->student, b->student);
    if (a->label.submitted != b->label.submitted)
        return ORDER(a->label.submitted, b->label.submitted);
    return natural_compare(a->shown, b->shown);
}

/* Moodle puts times and late marks into its worksheet, not into the download. */
static void add_roster_times(const ClassReader *reader) {
    for (size_t i = 0; i < reader->hand_ins.count; i++) {
        HandIn *hand_in = &reader->hand_ins.items[i];
        if (hand_in->student == NO_STUDENT || hand_in->label.submitted)
            continue;
        const Person *person = &reader->roster.people.items[hand_in->student];
        hand_in->label.submitted = person->timing.submitted;
        hand_in->label.has_offset = person->timing.has_offset;
        hand_in->label.has_late_marks |= reader->roster.worksheet.platform == PLATFORM_MOODLE;
        hand_in->label.marked_late |= person->timing.marked_late;
    }
}

/* Canvas names a group's hand-in after the group, beside the id of one member. Neither the download
 * nor the gradebook says who the others are. */
static void ask_about_canvas_groups(const ClassReader *reader) {
    Arena *arena = &reader->results->arena;
    for (size_t i = 0; i < reader->hand_ins.count; i++) {
        const HandIn *hand_in = &reader->hand_ins.items[i];
        if (teams_is_canvas_group(&reader->context.students, hand_in))
            ARENA_PUSH(arena, &reader->gradebook->notices,
                       message_new(arena,
                                   "%s may be a group's, and counts only for %s; in the overrides, "
                                   "give it that `student:`, and any other member a `score:`",
                                   hand_in->shown,
                                   reader->roster.people.items[hand_in->student].name));
    }
}

static bool add_results(ClassReader *reader, Error *error) {
    const size_t students = reader->gradebook->students.count;
    HandIns rest = reader->hand_ins;
    add_roster_times(reader);
    qsort(rest.items, rest.count, sizeof *rest.items, compare_hand_ins);
    bool *disputed = ARENA_NEW(&reader->work, bool, students);
    for (size_t i = 0; i < rest.count; i++)
        for (size_t k = 0; rest.items[i].student == NO_STUDENT && k < rest.items[i].match.count;
             k++)
            disputed[rest.items[i].match.students[k]] = true;
    for (size_t student = 0; student < students; student++)
        if (!add_student(reader, student, &rest, disputed[student], error))
            return false;
    for (size_t i = 0; i < rest.count; i++)
        if (!add_unmatched(reader, &rest.items[i], error))
            return false;
    return true;
}

static bool gather(ClassReader *reader, Error *error) {
    const ClassRequest *request = reader->request;
    Arena *arena = &reader->results->arena;
    Words loose = {0};
    if (!is_contest(reader))
        return gather_hand_ins(&reader->work, &reader->context, request->download,
                               request->excluded, request->scratch, &reader->hand_ins, error);
    if (!contest_hand_ins(&reader->work, &reader->context, request->download, request->excluded,
                          &reader->hand_ins, &loose, error))
        return false;
    for (size_t i = 0; i < loose.count; i++)
        ARENA_PUSH(arena, &reader->gradebook->notices,
                   message_new(arena, "source/%s is in no contestant's folder, and was not judged",
                               loose.items[i]));
    return true;
}

bool handins_read_class(const ClassRequest *request, Results *results, Gradebook *gradebook,
                        Programs *programs, Error *error) {
    AUTO(reader_free)
    ClassReader reader = {.request = request,
                          .roster = request->roster,
                          .results = results,
                          .gradebook = gradebook,
                          .programs = programs};
    Arena *work = &reader.work;
    ClassContext *context = &reader.context;
    *context = (ClassContext){
        .languages = request->languages,
        .students = student_index_of(work, &reader.roster),
        .problems = problem_index_of(work, request->assignment, results->problems.items)};
    OverrideRules rules = {0};
    if ((request->pattern && !pattern_compile(&context->pattern, request->pattern, error)) ||
        (request->overrides &&
         !overrides_load(&results->arena, request->overrides, gradebook, &rules, error)) ||
        !gather(&reader, error) ||
        !gradescope_label_hand_ins(work, &context->students, &reader.hand_ins, error) ||
        !overrides_apply_to_files(work, &context->students, rules, &reader.hand_ins, error))
        return false;
    teams_share_hand_ins(work, &reader.roster, &context->students, &reader.hand_ins);
    owners_find(work, context, &reader.roster, &reader.hand_ins);
    if (!reader.hand_ins.count)
        return fail_user(error, "there are no hand-ins in %s", request->download);
    enter_students(&reader);
    ask_about_canvas_groups(&reader);
    return overrides_apply_to_marks(&results->arena, &context->students, rules, gradebook, error) &&
           add_results(&reader, error);
}
