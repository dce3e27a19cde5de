#include "grade/output_folder.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#include "archive/folder.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "grade/marks_file.h"
#include "model/shard.h"
#include "report/feedback_zip.h"
#include "report/html/pages.h"
#include "report/sheet/grade_sheet.h"
#include "results/results_json.h"
#include "results/staging.h"
#include "results/text_store.h"

static const char *const upload_names[] = {
    [PLATFORM_MOODLE] = "moodle-upload.csv", [PLATFORM_CANVAS] = "canvas-upload.csv"};

/* For a folder that holds no gradebook. `results_are_ours` if it holds the results of `run`. */
static bool refuse_foreign_files(const char *folder, bool results_are_ours, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    if (is_file(path_in(&arena, folder, OUTPUTS_MARK)))
        return true;
    Words names = words_split(&arena, "index.html grades.csv grades.xlsx ranklist.csv feedback");
    ARENA_PUSH(&arena, &names, upload_names[PLATFORM_MOODLE]);
    ARENA_PUSH(&arena, &names, upload_names[PLATFORM_CANVAS]);
    ARENA_PUSH(&arena, &names, feedback_zip_name(PLATFORM_MOODLE));
    ARENA_PUSH(&arena, &names, feedback_zip_name(PLATFORM_CANVAS));
    if (!results_are_ours)
        words_append(&arena, &names, words_split(&arena, RESULTS_NAME " " TEXTS_NAME));
    for (size_t i = 0; i < names.count; i++)
        if (!refuse_if_there(path_in(&arena, folder, names.items[i]), error))
            return false;
    return true;
}

static FolderContent content_of(const Results *results) {
    return !results->gradebook ? CONTENT_RUN : results->shard ? CONTENT_SHARD : CONTENT_CLASS;
}

static Hash test_identity(const TestRecord *test) {
    Hasher hasher;
    hasher_start(&hasher, "test identity");
    hasher_hash(&hasher, test->input_hash);
    hasher_hash(&hasher, test->answer_hash);
    return hasher_finish(&hasher);
}

static int compare_hashes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Hash));
}

static GradedProblem graded_problem(Arena *arena, const ProblemRecord *record) {
    Hash *tests = ARENA_NEW(arena, Hash, record->tests.count);
    for (size_t i = 0; i < record->tests.count; i++)
        tests[i] = test_identity(&record->tests.items[i]);
    qsort(tests, record->tests.count, sizeof *tests, compare_hashes);
    return (GradedProblem){arena_strdup(arena, record->name), tests, record->tests.count};
}

/* A problem may be renamed, or get new tests. A folder's name such as `tests` says nothing, though,
 * and two problems may share a test by chance. */
static bool is_same_problem(GradedProblem old, const ProblemRecord *record) {
    size_t shared = 0;
    for (size_t i = 0; i < record->tests.count; i++) {
        const Hash test = test_identity(&record->tests.items[i]);
        shared += bsearch(&test, old.tests, old.count, sizeof test, compare_hashes) != NULL;
    }
    if (!streq(old.name, record->name))
        return shared * 2 > old.count;
    return shared || !str_among(str_of(old.name), "test tests testdata testcases test_cases cases "
                                                  "data problem 测试数据 数据");
}

bool output_folder_check_same_work(const char *folder, const EarlierGrading *earlier,
                                   const Results *coming, Error *error) {
    for (size_t i = 0; i < earlier->problems.count; i++)
        for (size_t k = 0; k < coming->problems.count; k++)
            if (is_same_problem(earlier->problems.items[i], coming->problems.items[k]))
                return true;
    return !earlier->problems.count ||
           fail_user(error,
                     "%s holds the gradebook of other work (%s%s), whose grades and overrides do "
                     "not belong to this; choose another --out",
                     folder, earlier->problems.items[0].name,
                     earlier->problems.count > 1 ? ", ..." : "");
}

bool output_folder_inspect(const char *folder, FolderContent coming, EarlierGrading *earlier,
                           Error *error) {
    Arena *arena = &earlier->arena;
    if (access(folder, F_OK) != 0 && errno == ENOENT)
        return true;
    if (!is_folder(folder))
        return fail_user(error, "--out %s is not a folder", folder);
    if (access(folder, W_OK | X_OK) != 0)
        return fail_errno(error, "cannot write into %s", folder);
    AUTO(results_free) Results results = {0};
    const bool has_results = is_file(path_in(arena, folder, RESULTS_NAME));
    Error unread = {0};
    const bool loaded = has_results && results_load(folder, &results, &unread);
    if (loaded && content_of(&results) > coming)
        return fail_user(error,
                         results.shard ? N_("%s holds a shard of a gradebook; choose another --out")
                                       : N_("%s holds a gradebook; choose another --out"),
                         folder);
    if (loaded && results.gradebook) {
        if (!results.shard)
            earlier->standings = standings_of(arena, results.gradebook);
        for (size_t i = 0; i < results.problems.count; i++)
            ARENA_PUSH(arena, &earlier->problems, graded_problem(arena, results.problems.items[i]));
        earlier->overrides_file = arena_strdup(arena, results.gradebook->overrides_file);
        earlier->marks_file = arena_strdup(arena, results.gradebook->marks_file);
        return true;
    }
    if (!keep_going(error) || !refuse_foreign_files(folder, loaded, error))
        return false;
    if (has_results && !loaded)
        print_warning("changes cannot be shown: %p", ERROR_MESSAGE(&unread));
    return true;
}

void earlier_grading_free(EarlierGrading *earlier) {
    arena_free(&earlier->arena);
}

static bool draw_reports(const char *folder, const Results *results, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const Gradebook *gradebook = results->gradebook;
    if (!write_class_page(path_in(&arena, folder, "index.html"), results, lang, error))
        return false;
    if (!gradebook)
        return true;
    const Worksheet *sheet = &gradebook->worksheet;
    const char *upload = worksheet_can_be_filled(sheet) ? upload_names[sheet->platform] : NULL;
    return write_grades_csv(path_in(&arena, folder, "grades.csv"), results, lang, error) &&
           write_ranklist_csv(path_in(&arena, folder, "ranklist.csv"), results, lang, error) &&
           write_grades_xlsx(path_in(&arena, folder, "grades.xlsx"), results, lang, error) &&
           (!upload ||
            write_worksheet_csv(path_in(&arena, folder, upload), gradebook, lang, error));
}

/* The students' pages are half of the work, so they are drawn beside the rest. */
typedef struct {
    const char *folder;
    const Results *results;
    Lang lang;
    bool drawn;
    Error error;
} FeedbackDrawing;

static void *draw_feedback(void *argument) {
    FeedbackDrawing *own = argument;
    AUTO_FREE char *pages = path_join(own->folder, "feedback");
    own->drawn =
        write_feedback_zip(own->folder, own->results, PLATFORM_MOODLE, own->lang, &own->error) &&
        write_feedback_zip(own->folder, own->results, PLATFORM_CANVAS, own->lang, &own->error) &&
        write_feedback(pages, own->results, own->lang, &own->error);
    return NULL;
}

/* Drawing alone leaves the results; without their worksheet they cannot give the upload file again,
 * so that stays too. */
static Words left_by_drawing(Arena *arena, const Gradebook *gradebook) {
    Words names = words_split(arena, RESULTS_NAME);
    const char *upload = gradebook ? upload_names[gradebook->worksheet.platform] : NULL;
    if (upload && !gradebook->worksheet.rows.count)
        ARENA_PUSH(arena, &names, upload);
    return names;
}

static bool write_folder(const char *folder, const Results *results, bool save, Lang lang,
                         Error *error) {
    const bool draw = !save || (results->gradebook && !results->shard);
    AUTO(staging_free) Staging staging = {folder, .lock = -1};
    const Words spared = !save ? left_by_drawing(&staging.arena, results->gradebook) : (Words){0};
    if (!staging_open(&staging, error))
        return false;
    FeedbackDrawing feedback = {staging.temporary, results, lang,
                                .drawn = !draw || !results->gradebook};
    pthread_t thread;
    const bool wanted = !feedback.drawn;
    const bool beside = wanted && pthread_create(&thread, NULL, draw_feedback, &feedback) == 0;
    const bool written = (!draw || draw_reports(staging.temporary, results, lang, error)) &&
                         (!save || results_save(staging.temporary, folder, results, lang, error));
    if (beside)
        pthread_join(thread, NULL);
    else if (wanted && written)
        draw_feedback(&feedback);
    if (written && !feedback.drawn)
        *error = feedback.error;
    return written && feedback.drawn && staging_finish(&staging, spared, error);
}

bool output_folder_draw(const char *folder, const Results *results, Lang lang, Error *error) {
    return (results->gradebook || refuse_foreign_files(folder, true, error)) &&
           write_folder(folder, results, false, lang, error);
}

bool output_folder_save(const char *folder, const Results *results, Lang lang, Error *error) {
    return write_folder(folder, results, true, lang, error) &&
           (content_of(results) != CONTENT_CLASS ||
            marks_file_offer(folder, results->gradebook, error));
}

const char *upload_file_name(const Worksheet *sheet) {
    return upload_names[sheet->platform];
}

bool output_folder_takes_run(const char *folder, Error *error) {
    AUTO(earlier_grading_free) EarlierGrading earlier = {0};
    return !folder || output_folder_inspect(folder, CONTENT_RUN, &earlier, error);
}
