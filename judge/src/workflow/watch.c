/* A save is a change in the size, times or inode of a file that matters. inotify only says when to
 * look, and it watches folders, because many editors save by renaming a new file over the old one.
 * We also look once a second: Windows drives under WSL2 and network folders send no events. */
#include "workflow/watch.h"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "config/languages.h"
#include "config/test_folder.h"
#include "handins/layout/local_programs.h"

enum { LOOK_EVERY_MS = 1000, SETTLE_MS = 60 };

typedef struct {
    const Args *args;
    Languages languages;
    int events; /* inotify, or -1 */
} Watch;

/* One look at the files. */
typedef struct {
    const Watch *watch;
    Arena arena;
    Hasher state;
} Survey;

static void listen_to(const Watch *watch, const char *folder) {
    inotify_add_watch(watch->events, folder,
                      IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB);
}

static void survey_file(Survey *survey, const char *path) {
    AUTO_FREE char *folder = path_folder(path);
    listen_to(survey->watch, folder);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    hasher_text(&survey->state, path);
    hasher_number(&survey->state, status.st_ino);
    hasher_number(&survey->state, (uint64_t)status.st_size);
    hasher_number(&survey->state, (uint64_t)status.st_ctim.tv_sec);
    hasher_number(&survey->state, (uint64_t)status.st_ctim.tv_nsec);
}

static void survey_files(Survey *survey, Words paths) {
    for (size_t i = 0; i < paths.count; i++)
        survey_file(survey, paths.items[i]);
}

static void survey_programs(Survey *survey, Words paths) {
    Sources programs = {0};
    Words unused = {0};
    Error ignored; /* the run reports it */
    for (size_t i = 0; i < paths.count; i++)
        if (is_folder(paths.items[i]))
            listen_to(survey->watch, paths.items[i]);
    local_programs(&survey->arena, &survey->watch->languages, paths, &programs, &unused, &ignored);
    for (size_t i = 0; i < programs.count; i++) {
        survey_file(survey, programs.items[i].path);
        survey_files(survey, programs.items[i].others);
        survey_files(survey, programs.items[i].headers);
    }
}

static bool is_problem_data(const char *path) {
    return test_file_kind(path) != TEST_FILE_KINDS || ends_with(path, ".yaml");
}

static void survey_problem(Survey *survey, const char *path) {
    if (!is_folder(path)) {
        survey_file(survey, path);
        return;
    }
    listen_to(survey->watch, path);
    Words files = {0};
    Error ignored;
    folder_walk(path, &survey->arena, &files, &ignored);
    /* A folder of tests often holds the sources too, and with them an `a.out` that is no test. */
    for (size_t i = 0; i < files.count && !interrupted(); i++)
        if (is_problem_data(files.items[i]) && !streq(path_base(files.items[i]), "a.out"))
            survey_file(survey, files.items[i]);
}

static Hash look(const Watch *watch) {
    Survey survey = {.watch = watch};
    hasher_start(&survey.state, "watch");
    const Words operands = watch->args->operands;
    survey_problem(&survey, operands.items[0]);
    survey_programs(&survey, (Words){operands.items + 1, operands.count - 1, 0});
    if (watch->args->input)
        survey_file(&survey, watch->args->input);
    arena_free(&survey.arena);
    return hasher_finish(&survey.state);
}

static void wait_for_event(const Watch *watch) {
    struct pollfd ready = {.fd = watch->events, .events = POLLIN};
    poll(&ready, 1, LOOK_EVERY_MS);
    for (char events[4096]; read(watch->events, events, sizeof events) > 0;)
        continue;
}

/* A save may take several steps, so the files must differ from `seen` and then hold still. */
static Hash wait_for_save(const Watch *watch, Hash seen) {
    Hash before = seen;
    while (!interrupted()) {
        const Hash now = look(watch);
        if (!hash_equal(now, seen) && hash_equal(now, before))
            break;
        if (hash_equal(now, seen))
            wait_for_event(watch);
        if (!interrupted())
            poll(NULL, 0, SETTLE_MS);
        before = now;
    }
    return before;
}

static void say_waiting(Lang lang) {
    char clock[16] = "";
    const time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local))
        strftime(clock, sizeof clock, "%T", &local);
    fprintf(stderr, "\n[%s] %s\n", clock, tr(lang, "Save to judge again; Ctrl-C stops."));
}

static void clear_screen(const Args *args) {
    if (args->color && isatty(STDOUT_FILENO))
        fputs("\033[H\033[2J", stdout);
}

int watch_run(CommandMain *run, const Args *args, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO_CLOSE int events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    Watch watch = {.args = args, .events = events};
    if (args->input && streq(args->input, "-")) {
        fail_user(error, "--watch cannot read standard input twice: give --input a file");
        return (int)error->kind;
    }
    if (!languages_load(&arena, &watch.languages, error))
        return (int)error->kind;
    Hash seen = look(&watch);
    for (bool first = true; keep_going(error); first = false) {
        if (!first)
            clear_screen(args);
        *error = (Error){0};
        run(args, error);
        if (interrupted() || (first && error->kind == ERROR_USER))
            break;
        if (fflush(stdout) != 0 || ferror(stdout)) {
            fail_system(error, "cannot write the results");
            break;
        }
        if (error->kind)
            print_diagnostic("%p", ERROR_MESSAGE(error));
        say_waiting(args->lang);
        seen = wait_for_save(&watch, seen);
    }
    return (int)error->kind;
}
