#include "report/feedback_zip.h"

#include "archive/archive.h"
#include "archive/zip_writer.h"
#include "base/file.h"
#include "base/index.h"
#include "base/interrupt.h"
#include "handins/layout/label.h"
#include "report/grade_sum.h"
#include "report/html/pages.h"
#include "report/outcome.h"
#include "report/terminal/detail.h"

/* One student's attempts, which lie together, and the hand-in that the feedback answers. */
typedef struct {
    const Result *attempts;
    size_t count;
    const char *upload; /* NULL if they have none on this platform */
    Label label;
} Recipient;

typedef VEC(Recipient) Recipients;

const char *feedback_zip_name(Platform platform) {
    static const char *const names[] = {
        [PLATFORM_MOODLE] = "moodle-feedback.zip", [PLATFORM_CANVAS] = "canvas-feedback.zip"};
    return names[platform];
}

/* Canvas takes comments only on files, and not on text that was typed in. */
static bool takes_feedback(const Label *label, const char *upload, Platform platform) {
    if (platform == PLATFORM_MOODLE)
        return label->naming == BY_MOODLE && *label->platform_id;
    return label->naming == BY_CANVAS && is_digit(upload[label->own_name - 2]) &&
           !str_among(str_of(upload + label->own_name), "text.html link.html");
}

static Recipients recipients_of(Arena *arena, const Results *results, Platform platform) {
    Recipients all = {0};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        if (result->attempt->student == NO_STUDENT)
            continue;
        if (!all.count || result[-1].attempt->student != result->attempt->student)
            ARENA_PUSH(arena, &all, (Recipient){.attempts = result});
        Recipient *recipient = &all.items[all.count - 1];
        const char *upload = result->attempt->upload;
        const Label label = upload ? label_read(arena, upload, strlen(upload)) : (Label){0};
        recipient->count++;
        if (upload && takes_feedback(&label, upload, platform)) {
            recipient->upload = upload;
            recipient->label = label;
        }
    }
    return all;
}

FeedbackReach feedback_zip_reach(Arena *arena, const Results *results, Platform platform) {
    const Recipients all = recipients_of(arena, results, platform);
    FeedbackReach reach = {0};
    for (const Recipient *each = all.items; each < all.items + all.count; each++) {
        bool handed_in = false;
        for (size_t i = 0; i < each->count; i++)
            handed_in |= each->attempts[i].source && *each->attempts[i].source;
        reach.reached += each->upload != NULL;
        if (handed_in && !each->upload)
            ARENA_PUSH(arena, &reach.unreached, each->attempts->user);
    }
    return reach;
}

static const Result *as_team_result(Arena *arena, const Results *results, const Result *result,
                                    const char *team) {
    Result *copy = memcpy(ARENA_NEW(arena, Result, 1), result, sizeof *result);
    copy->user = team;
    copy->notes.items = ARENA_NEW(arena, Note, result->notes.count);
    for (size_t i = 0; i < result->notes.count; i++)
        copy->notes.items[i] = note_as_shown(results, &result->notes.items[i], FOR_STUDENT);
    return copy;
}

/* A team's file goes to all its members, so it has the programs' results and nobody's own marks. */
static void add_page(Buf *out, const Results *results, const Recipient *recipient, bool is_team,
                     Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    const Result **shown = ARENA_NEW(&arena, const Result *, recipient->count);
    Results view = *results;
    view.gradebook = is_team ? NULL : results->gradebook;
    size_t count = 0;
    for (size_t i = 0; i < recipient->count; i++) {
        const Result *result = &recipient->attempts[i];
        if (!is_team)
            shown[count++] = result;
        else if (result->attempt->upload)
            shown[count++] = as_team_result(&arena, results, result, recipient->label.name);
    }
    const Terminal page = terminal_into(out, lang);
    print_feedback_page(page.out, &view, shown, count, lang);
    fclose(page.out);
}

static void add_text(Buf *out, const Results *results, const Recipient *recipient, bool is_team,
                     Lang lang) {
    const Gradebook *gradebook = results->gradebook;
    const Student *student = &gradebook->students.items[recipient->attempts->attempt->student];
    AUTO(buf_free) Buf text = {0};
    buf_printf(&text, "%s\n\n", gradebook->terms.title);
    if (!is_team)
        add_grade_summary(&text, gradebook, student, false, lang);
    for (size_t e = 0; e < gradebook->exercises.count; e++) {
        const Result *result = student->marks[e].result;
        if (result->status != STATUS_GRADED || (is_team && !result->attempt->upload))
            continue;
        AUTO_FREE char *diagnosis = public_diagnosis(results, result, lang);
        buf_puts(&text, "\n== ");
        add_problem_title(&text, result->problem, lang);
        buf_printf(&text, " ==\n%s", diagnosis);
        buf_end_line(&text);
    }
    buf_puts(out, "\xEF\xBB\xBF");
    text_add_printable(out, buf_str(&text), KEEP_LINES);
}

/* Canvas shows the file under the name of the hand-in that it answers, so it must open as that
 * would: an archive holds the page, and in place of a source stands plain text. */
static bool make_member(Arena *arena, const Results *results, const Recipient *recipient,
                        bool is_team, Lang lang, ZipMember *member, Error *error) {
    AUTO(buf_free) Buf content = {0}, page = {0}, start = {0};
    const bool is_moodle = recipient->label.naming == BY_MOODLE;
    const bool is_archive = !is_moodle && archive_ending(recipient->upload);
    if (is_moodle || is_archive)
        add_page(is_archive ? &page : &content, results, recipient, is_team, lang);
    else
        add_text(&content, results, recipient, is_team, lang);
    if (is_archive &&
        !zip_add_all(&content, &(ZipMember){"feedback.html", buf_str(&page)}, 1, error))
        return false;
    /* Moodle passes over a name that starts like a hidden file's. */
    const size_t hidden = is_moodle ? strspn(recipient->upload, ".~") : 0;
    text_add_repaired(&start,
                      (Str){recipient->upload + hidden, recipient->label.own_name - hidden});
    member->name =
        arena_printf(arena, "%s%sfeedback.%s", start.data, ends_with(start.data, "_") ? "" : "_",
                     is_moodle    ? "html"
                     : is_archive ? "zip"
                                  : "txt");
    member->content = str_copy(arena, buf_str(&content));
    return keep_going(error);
}

bool write_feedback_zip(const char *folder, const Results *results, Platform platform, Lang lang,
                        Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const Recipients all = recipients_of(&arena, results, platform);
    Index accounts = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].upload)
            index_add(&arena, &accounts, all.items[i].label.platform_id, i);
    index_sort(&accounts);
    VEC(ZipMember) members = {0};
    for (Index rest = accounts, same; all.count && index_next_key(&rest, &same);) {
        ZipMember member;
        if (!make_member(&arena, results, &all.items[same.items->value], same.count > 1, lang,
                         &member, error))
            return false;
        ARENA_PUSH(&arena, &members, member);
    }
    AUTO(buf_free) Buf zip = {0};
    AUTO_FREE char *path = path_join(folder, feedback_zip_name(platform));
    return !members.count || (zip_add_all(&zip, members.items, members.count, error) &&
                              file_write(path, buf_str(&zip), error));
}
