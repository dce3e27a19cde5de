#include "cli/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "cli/command.h"
#include "engine/scratch.h"
#include "intake/folder.h"
#include "intake/words.h"
#include "model/shard.h"
#include "report/formats.h"
#include "report/grade_report.h"
#include "report/grade_sheet.h"
#include "report/pages.h"
#include "report/results_json.h"

#define RESULTS_NAME "results.json"
#define TEXTS_NAME "texts"

static const char *const upload_names[] = {
    [PLATFORM_MOODLE] = "moodle-upload.csv", [PLATFORM_CANVAS] = "canvas-upload.csv"};

static const char *inside(Arena *arena, const char *folder, const char *name) {
    return arena_take(arena, path_join(folder, name));
}

static bool refuse_if_there(const char *path, Error *error) {
    return access(path, F_OK) != 0 ||
           fail_user(error, "%s is not the judge's; move it, or use another folder", path);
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
        earlier->overrides_file = arena_strdup(arena, results.gradebook->overrides_file);
        return true;
    }
    if (!keep_going(error) || !refuse_foreign_files(folder, loaded, error))
        return false;
    if (has_results && !loaded)
        print_warning("changes cannot be shown: %s", unread.text);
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

/* Files on their way from a staging folder to their places. */
typedef struct {
    Arena arena;
    const char *folder;
    char *staging;
    int lock;
    Index names; /* of the staged files, relative to both folders */
} Delivery;

static void delivery_free(Delivery *delivery) {
    scratch_release(&delivery->staging);
    fd_close(&delivery->lock);
    arena_free(&delivery->arena);
}

/* Under the lock, a staging folder that is there was left by a run that was killed. */
static bool delivery_open(Delivery *delivery, Error *error) {
    if (!folder_make(delivery->folder, error))
        return false;
    delivery->lock = open(delivery->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (delivery->lock >= 0 && flock(delivery->lock, LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK)
        return fail_user(error, "another judge is writing into %s", delivery->folder);
    delivery->staging = path_join(delivery->folder, ".judge-staging");
    tree_remove(delivery->staging);
    return folder_make(delivery->staging, error);
}

static bool list_staged(Delivery *delivery, Error *error) {
    Words paths = {0};
    if (!folder_walk(delivery->staging, &delivery->arena, &paths, error))
        return false;
    delivery->names.count = 0;
    for (size_t i = 0; i < paths.count; i++)
        ARENA_PUSH(&delivery->arena, &delivery->names,
                   (Entry){.key = paths.items[i] + strlen(delivery->staging) + 1});
    index_sort(&delivery->names);
    return true;
}

static bool deliver(Delivery *delivery, const char *name, Error *error) {
    AUTO_FREE char *from = path_join(delivery->staging, name);
    AUTO_FREE char *to = path_join(delivery->folder, name), *parent = path_folder(to);
    return rename(from, to) == 0 || (folder_make(parent, error) && rename(from, to) == 0) ||
           fail_errno(error, "cannot write %s", to);
}

static void remove_if_stale(Delivery *delivery, const char *name) {
    if (path_stays_inside(name) && !index_find(delivery->names, name).count)
        unlink(inside(&delivery->arena, delivery->folder, name));
}

/* Replaces the list of reports, and removes those of the old list that were not drawn again. A
 * gradebook that was copied without its list has none to go by. */
static bool replace_list(Delivery *delivery, Index reports, Error *error) {
    Arena *arena = &delivery->arena;
    const char *path = inside(arena, delivery->folder, OUTPUTS_MARK);
    AUTO(buf_free) Buf text = {0}, list = {0};
    Error absent;
    const bool has_list = file_read(path, 256 * MIB, &text, &absent);
    Index old = {0};
    for (Str rest = buf_str(&text), name; str_next(&rest, '\n', &name);)
        ARENA_PUSH(arena, &old, (Entry){.key = str_copy(arena, name).data});
    index_sort(&old);
    for (size_t i = 0; i < reports.count; i++) {
        const char *name = reports.items[i].key;
        if (has_list && !index_find(old, name).count &&
            !refuse_if_there(inside(arena, delivery->folder, name), error))
            return false;
        buf_printf(&list, "%s\n", name);
    }
    for (size_t i = 0; i < old.count; i++)
        if (!index_find(reports, old.items[i].key).count)
            remove_if_stale(delivery, old.items[i].key);
    return file_write(path, buf_str(&list), error);
}

static void remove_stale_texts(Delivery *delivery) {
    Arena *arena = &delivery->arena;
    Words names = {0};
    Error absent;
    Hash hash;
    folder_list(inside(arena, delivery->folder, TEXTS_NAME), arena, &names, &absent);
    for (size_t i = 0; i < names.count; i++)
        if (hash_parse(names.items[i], &hash))
            remove_if_stale(delivery, inside(arena, TEXTS_NAME, names.items[i]));
}

/* Results that lack their worksheet cannot give the upload file again, so it stays as it is. */
static void keep_upload(Delivery *delivery, const Gradebook *gradebook, Index *reports) {
    const char *name = gradebook ? upload_names[gradebook->worksheet.platform] : NULL;
    if (!name || gradebook->worksheet.rows.count ||
        !is_file(inside(&delivery->arena, delivery->folder, name)))
        return;
    ARENA_PUSH(&delivery->arena, reports, (Entry){.key = name});
    index_sort(reports);
}

static bool publish(const char *folder, const Results *results, bool save, Lang lang,
                    Error *error) {
    const bool draw = !save || (results->gradebook && !results->shard);
    AUTO(delivery_free) Delivery delivery = {.folder = folder, .lock = -1};
    if (!delivery_open(&delivery, error) ||
        (draw && !draw_reports(delivery.staging, results, lang, error)) ||
        !list_staged(&delivery, error))
        return false;
    Index reports = delivery.names;
    if (!save)
        keep_upload(&delivery, results->gradebook, &reports);
    delivery.names = (Index){0};
    if ((save && !results_save(delivery.staging, results, lang, error)) ||
        !list_staged(&delivery, error) || !keep_going(error))
        return false;
    /* From here on an interrupt waits. results.json comes last, once its texts are there. */
    if (!replace_list(&delivery, reports, error))
        return false;
    for (size_t i = 0; i < delivery.names.count; i++)
        if (!streq(delivery.names.items[i].key, RESULTS_NAME) &&
            !deliver(&delivery, delivery.names.items[i].key, error))
            return false;
    if (save && !deliver(&delivery, RESULTS_NAME, error))
        return false;
    if (save)
        remove_stale_texts(&delivery);
    return true;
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
              TR(term, "Written to ", "已写入 "), folder);
    if (sheet->platform != PLATFORM_NONE && !sheet->rows.count)
        term_line(term, STYLE_PLAIN,
                  TR(term,
                     "These results lack the platform's worksheet; for a new %s, grade again.",
                     "这些结果缺少平台的成绩表；如需新的 %s，请重新评分。"),
                  upload_names[sheet->platform]);
    else if (worksheet_can_be_filled(sheet))
        term_line(
            term, STYLE_PLAIN,
            TR(term, "Ready to upload: %s, with `%s` filled in.", "可上传 %s，其中已填写“%s”。"),
            upload_names[sheet->platform], sheet->rows.items[sheet->header].items[sheet->column]);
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
                  TR(&term, "Shard %u of %u is in %s; `judge merge` joins them all.",
                     "第 %u 片（共 %u 片）已写入 %s；请用 `judge merge` 合并。"),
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
