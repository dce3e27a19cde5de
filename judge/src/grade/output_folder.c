#include "grade/output_folder.h"

#include <errno.h>
#include <unistd.h>

#include "archive/folder.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "cli/command.h"
#include "results/staging.h"
#include "model/shard.h"
#include "report/formats.h"
#include "report/html/pages.h"
#include "report/sheet/grade_sheet.h"
#include "report/terminal/grade_report.h"
#include "results/results_json.h"

static const char *const upload_names[] = {
    [PLATFORM_MOODLE] = "moodle-upload.csv", [PLATFORM_CANVAS] = "canvas-upload.csv"};

static const char *inside(Arena *arena, const char *folder, const char *name) {
    return arena_take(arena, path_join(folder, name));
}

/* For a folder that holds no gradebook. `results_are_ours` if it holds the results of `run`. */
static bool refuse_foreign_files(const char *folder, bool results_are_ours, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    if (is_file(inside(&arena, folder, OUTPUTS_MARK)))
        return true;
    Words names = words_split(&arena, "index.html grades.csv grades.xlsx feedback");
    ARENA_PUSH(&arena, &names, upload_names[PLATFORM_MOODLE]);
    ARENA_PUSH(&arena, &names, upload_names[PLATFORM_CANVAS]);
    if (!results_are_ours)
        words_append(&arena, &names, words_split(&arena, RESULTS_NAME " " TEXTS_NAME));
    for (size_t i = 0; i < names.count; i++)
        if (!refuse_if_there(inside(&arena, folder, names.items[i]), error))
            return false;
    return true;
}

static Holding holding_of(const Results *results) {
    return !results->gradebook ? HOLDING_RUN : results->shard ? HOLDING_SHARD : HOLDING_CLASS;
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

bool outputs_match(const char *folder, const Earlier *earlier, const Results *coming,
                   Error *error) {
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

bool outputs_inspect(const char *folder, Holding coming, Earlier *earlier, Error *error) {
    Arena *arena = &earlier->arena;
    if (access(folder, F_OK) != 0 && errno == ENOENT)
        return true;
    if (!is_folder(folder))
        return fail_user(error, "--out %s is not a folder", folder);
    if (access(folder, W_OK | X_OK) != 0)
        return fail_errno(error, "cannot write into %s", folder);
    AUTO(results_free) Results results = {0};
    const bool has_results = is_file(inside(arena, folder, RESULTS_NAME));
    Error unread = {0};
    const bool loaded = has_results && results_load(folder, &results, &unread);
    if (loaded && holding_of(&results) > coming)
        return fail_user(error, "%s holds %sa gradebook; choose another --out", folder,
                         results.shard ? "a shard of " : "");
    if (loaded && results.gradebook) {
        if (!results.shard)
            earlier->standings = standings_of(arena, results.gradebook);
        for (size_t i = 0; i < results.problems.count; i++)
            ARENA_PUSH(arena, &earlier->problems, graded_problem(arena, results.problems.items[i]));
        earlier->overrides_file = arena_strdup(arena, results.gradebook->overrides_file);
        return true;
    }
    if (!keep_going(error) || !refuse_foreign_files(folder, loaded, error))
        return false;
    if (has_results && !loaded)
        print_warning("changes cannot be shown: %p", ERROR_MESSAGE(&unread));
    return true;
}

void earlier_free(Earlier *earlier) {
    arena_free(&earlier->arena);
}

static bool draw_reports(const char *folder, const Results *results, Lang lang, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const Gradebook *gradebook = results->gradebook;
    if (!write_class_page(inside(&arena, folder, "index.html"), results, lang, error))
        return false;
    if (!gradebook)
        return true;
    const Worksheet *sheet = &gradebook->worksheet;
    const char *upload = worksheet_can_be_filled(sheet) ? upload_names[sheet->platform] : NULL;
    return write_grades_csv(inside(&arena, folder, "grades.csv"), results, lang, error) &&
           write_grades_xlsx(inside(&arena, folder, "grades.xlsx"), results, lang, error) &&
           (!upload || write_worksheet_csv(inside(&arena, folder, upload), gradebook, error)) &&
           write_feedback(inside(&arena, folder, "feedback"), results, lang, error);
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

static bool publish(const char *folder, const Results *results, bool save, Lang lang,
                    Error *error) {
    const bool draw = !save || (results->gradebook && !results->shard);
    AUTO(delivery_free) Delivery delivery = {folder, .lock = -1};
    const Words spared = save ? (Words){0} : left_by_drawing(&delivery.arena, results->gradebook);
    return delivery_open(&delivery, error) &&
           (!draw || draw_reports(delivery.staging, results, lang, error)) &&
           (!save || results_save(delivery.staging, results, lang, error)) &&
           delivery_finish(&delivery, spared, error);
}

bool outputs_draw(const char *folder, const Results *results, Lang lang, Error *error) {
    return (results->gradebook || refuse_foreign_files(folder, true, error)) &&
           publish(folder, results, false, lang, error);
}

bool outputs_save(const char *folder, const Results *results, Lang lang, Error *error) {
    return publish(folder, results, true, lang, error);
}

static void print_files(const Terminal *term, const char *folder, const Gradebook *gradebook) {
    const Worksheet *sheet = &gradebook->worksheet;
    term_line(term, STYLE_PLAIN, "%s%s: index.html, grades.xlsx, grades.csv, feedback/",
              TR(term, "Written to "), folder);
    if (sheet->platform != PLATFORM_NONE && !sheet->rows.count)
        term_line(
            term, STYLE_PLAIN,
            TR(term, "These results lack the platform's worksheet; for a new %s, grade again."),
            upload_names[sheet->platform]);
    else if (worksheet_can_be_filled(sheet))
        term_line(term, STYLE_PLAIN, TR(term, "Ready to upload: %s, with `%s` filled in."),
                  upload_names[sheet->platform],
                  sheet->rows.items[sheet->header].items[sheet->column]);
}

void outputs_print(const Args *args, const char *folder, const Results *results,
                   const Earlier *earlier) {
    const Gradebook *gradebook = results->gradebook;
    Terminal term = terminal_of(stdout, args->lang, args->color);
    if (!streq(args->format, "table")) {
        results_print(&term, args->format, results);
        fflush(stdout);
        term = terminal_of(stderr, args->lang, false);
    } else if (!results->shard) {
        print_grades(&term, results);
        print_files(&term, folder, gradebook);
    }
    if (results->shard) {
        term_line(&term, STYLE_PLAIN,
                  TR(&term, "Shard %u of %u is in %s; `judge merge` joins them all."),
                  results->shard->index, results->shard->count, folder);
        return;
    }
    if (earlier && earlier->standings.count)
        print_changes(&term, earlier->standings, gradebook);
    AUTO_FREE char *usual = path_join(folder, OVERRIDES_NAME);
    print_attention(&term, gradebook,
                    gradebook->overrides_file ? gradebook->overrides_file : usual);
}

int outputs_status(const Results *results, Error *error) {
    size_t failures = 0;
    for (size_t i = 0; i < results->submissions.count; i++)
        failures += results->submissions.items[i].status == STATUS_ERROR;
    if (!failures)
        return results->gradebook->attention.count ? EXIT_UNWANTED : EXIT_FINE;
    fail_judge(error, "the judge failed on %zu of the programs, which have no score; grade again",
               failures);
    return ERROR_JUDGE;
}
