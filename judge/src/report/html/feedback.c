/* One page for each student. It has no script, so mail programs and platforms can show it. */
#include <utf8proc.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "report/html/grade_sum_table.h"
#include "report/html/pages.h"
#include "report/html/submission.h"

enum { MOST_STEM_BYTES = 120 };

/* One student's submissions. */
typedef struct {
    const Result *const *results;
    size_t count;
    const char *stem; /* of the file's name */
    const char *key;  /* equal for stems that a file system may take for the same */
} FeedbackFile;

static bool is_name_character(int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return code == '-' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO);
}

/* Letters, digits and inner hyphens stay; anything else becomes `_`. */
static const char *stem_of(Arena *arena, const char *user) {
    AUTO(buf_free) Buf repaired = {0}, stem = {0};
    text_add_repaired(&repaired, str_of(user));
    for (Str rest = text_prefix(buf_str(&repaired), MOST_STEM_BYTES); rest.len;) {
        int32_t code;
        const size_t length =
            (size_t)utf8proc_iterate((const uint8_t *)rest.data, (ssize_t)rest.len, &code);
        const bool stays = is_name_character(code) && (code != '-' || stem.len);
        const Str character = str_take(&rest, length);
        buf_add(&stem, stays ? character : STR("_"));
    }
    return arena_strdup(arena, stem.len ? stem.data : "_");
}

/* Windows keeps these for devices, whatever the extension. */
static bool is_reserved(const char *key) {
    const bool is_port = (starts_with(key, "com") || starts_with(key, "lpt")) && is_digit(key[3]);
    return (is_port && !key[4]) || streq(key, "con") || streq(key, "prn") || streq(key, "aux") ||
           streq(key, "nul");
}

static int by_key(const void *left, const void *right) {
    return strcmp(((const FeedbackFile *)left)->key, ((const FeedbackFile *)right)->key);
}

/* Where stems clash, each gets a `~` and a hash of its user, so no name depends on an order. */
static void name_files(Arena *arena, FeedbackFile *pages, size_t count) {
    for (FeedbackFile *each = pages; each < pages + count; each++) {
        each->stem = stem_of(arena, each->results[0]->user);
        each->key = arena_take(arena, (char *)utf8proc_NFKC_Casefold((const uint8_t *)each->stem));
    }
    qsort(pages, count, sizeof *pages, by_key);
    for (size_t i = 0; i < count; i++) {
        FeedbackFile *each = &pages[i];
        if (is_reserved(each->key) || (i > 0 && by_key(each, each - 1) == 0) ||
            (i + 1 < count && by_key(each, each + 1) == 0))
            each->stem = arena_printf(arena, "%s~%.12s", each->stem,
                                      hash_hex(hash_bytes(str_of(each->results[0]->user))).text);
    }
}

static void put_heading(const Html *html, const Gradebook *gradebook, const Result *first) {
    html_put(html, "<header><h1>%s", first->user);
    if (!gradebook) {
        html_put(html, "</h1></header>\n");
        return;
    }
    const Student *student = &gradebook->students.items[first->attempt->student];
    html_put(html, " %s</h1><p>%s", streq(student->name, first->user) ? "" : student->name,
             gradebook->terms.title);
    if (student->scored)
        html_put(html, " <b>%s %g / %g</b>", TR(html, "Total:"), student->total, gradebook->points);
    html_put(html, "</header>\n");
}

static void put_attempt(const Html *html, const Results *results, const Result *result,
                        size_t index) {
    const Mark *mark = mark_of_result(results, result);
    const bool is_folded = mark && mark->result != result;
    html_put(html, "<section id=run-%zu>", index + 1);
    if (is_folded)
        html_put(html, "<details><summary>");
    html_put(html, "<h2>%s", title_of_problem(html, result->problem));
    if (mark && mark->attempts > 1)
        html_tr(html, " <small>attempt %u of %zu</small>", result->attempt->number, mark->attempts);
    html_put(html, "</h2>");
    if (is_folded)
        html_put(html, "</summary>");
    put_submission(html, results, result, FOR_STUDENT);
    if (is_folded)
        html_put(html, "</details>");
    html_put(html, "</section>\n");
}

/* With several problems, each one's result comes first, as a link to its details. */
static void put_contents(const Html *html, const Results *results, const Result *const *own,
                         size_t count) {
    if (own[0]->problem == own[count - 1]->problem)
        return;
    html_put(html, "<ul class=contents>");
    for (size_t i = 0; i < count; i++) {
        const Mark *mark = mark_of_result(results, own[i]);
        if (mark && mark->result != own[i])
            continue;
        html_put(html, "<li><a href=#run-%zu>%s</a> ", i + 1,
                 title_of_problem(html, own[i]->problem));
        if (mark && mark->override.reason)
            html_put(html, "<b>%g / 100</b>", mark->score);
        else
            html_put(html, "<b class=%s>%s</b>", outcome_class(own[i]),
                     outcome_label(own[i], html->lang));
    }
    html_put(html, "</ul>\n");
}

void print_feedback_page(FILE *out, const Results *results, const Result *const *own, size_t count,
                         Lang lang) {
    AUTO(arena_free) Arena arena = {0};
    const Html html = {out, lang, &arena};
    const Gradebook *gradebook = results->gradebook;
    const Student *student =
        gradebook ? &gradebook->students.items[own[0]->attempt->student] : NULL;
    html_begin(&html, own[0]->user, STR(""), STR(""));
    put_heading(&html, gradebook, own[0]);
    html_put(&html, "<main>\n");
    put_contents(&html, results, own, count);
    if (student && has_grade_sum(gradebook, student)) {
        html_put(&html, "<div class=summary><h2>%s</h2>", TR(&html, "Your grade"));
        put_grade_sum(&html, gradebook, student, FOR_STUDENT);
        html_put(&html, "</div>\n");
    }
    for (size_t i = 0; i < count; i++)
        put_attempt(&html, results, own[i], i);
    html_put(&html, "</main>\n");
    html_end(&html);
}

static bool write_one(const char *folder, const Results *results, const FeedbackFile *page,
                      Lang lang, Error *error) {
    AUTO_FREE char *path = xasprintf("%s/%s.html", folder, page->stem);
    AUTO(new_file_discard) NewFile file = {0};
    if (!new_file_open(&file, path, error))
        return false;
    print_feedback_page(file.stream, results, page->results, page->count, lang);
    return new_file_commit(&file, error);
}

static int by_user(const void *left, const void *right) {
    const Result *a = *(const Result *const *)left, *b = *(const Result *const *)right;
    return streq(a->user, b->user) ? ORDER(a, b) : strcmp(a->user, b->user);
}

bool write_feedback(const char *folder, const Results *results, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const Result **owned = ARENA_NEW(&arena, const Result *, results->submissions.count);
    size_t count = 0;
    for (size_t i = 0; i < results->submissions.count; i++)
        if (!results->gradebook || mark_of_result(results, &results->submissions.items[i]))
            owned[count++] = &results->submissions.items[i];
    qsort((void *)owned, count, sizeof *owned, by_user);

    FeedbackFile *pages = ARENA_NEW(&arena, FeedbackFile, count);
    size_t students = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !streq(owned[i]->user, owned[i - 1]->user))
            pages[students++].results = &owned[i];
        pages[students - 1].count++;
    }
    name_files(&arena, pages, students);

    bool ok = folder_make(folder, error);
    for (size_t i = 0; ok && i < students; i++)
        ok = keep_going(error) && write_one(folder, results, &pages[i], lang, error);
    return ok;
}
