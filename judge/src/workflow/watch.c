/* A save is a change in the size, times or inode of a file that matters. inotify only says when to
 * look, and it watches folders, because many editors save by renaming a new file over the old one.
 * We also look once a second: Windows drives under WSL2 and network folders send no events. */
#include "workflow/watch.h"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "config/languages.h"
#include "config/locate.h"
#include "config/problem_file.h"
#include "config/samples.h"
#include "config/test_folder.h"
#include "handins/programs/local_programs.h"
#include "workflow/save_failure.h"

enum { LOOK_EVERY_MS = 1000, SETTLE_MS = 60 };

/* The state of all the files, as one hash. */
typedef struct {
    const FileWatch *watch;
    ProvidedFiles provided; /* they decide which sources are parts of a program */
    Arena arena;
    Hasher state;
} FileSnapshot;

static void watch_folder(const FileWatch *watch, const char *folder) {
    inotify_add_watch(watch->events, folder,
                      IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB);
}

static void add_file(FileSnapshot *snapshot, const char *path) {
    AUTO_FREE char *folder = path_folder(path);
    watch_folder(snapshot->watch, folder);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (snapshot->watch->saves_failures && test_file_kind(path) != TEST_FILE_KINDS &&
         starts_with(path_base(path), SAVED_FAILURE_PREFIX)))
        return;
    hasher_text(&snapshot->state, path);
    hasher_number(&snapshot->state, status.st_ino);
    hasher_number(&snapshot->state, (uint64_t)status.st_size);
    hasher_number(&snapshot->state, (uint64_t)status.st_ctim.tv_sec);
    hasher_number(&snapshot->state, (uint64_t)status.st_ctim.tv_nsec);
}

static void add_files(FileSnapshot *snapshot, Words paths) {
    for (size_t i = 0; i < paths.count; i++)
        add_file(snapshot, paths.items[i]);
}

static void add_programs(FileSnapshot *snapshot, Words paths) {
    Sources programs = {0};
    Words unused = {0};
    Error ignored; /* the run reports it */
    for (size_t i = 0; i < paths.count; i++)
        if (is_folder(paths.items[i]))
            watch_folder(snapshot->watch, paths.items[i]);
    local_programs(&snapshot->arena, &snapshot->watch->languages, snapshot->provided, paths,
                   &programs, &unused, &ignored);
    for (size_t i = 0; i < programs.count; i++) {
        add_file(snapshot, programs.items[i].path);
        add_files(snapshot, programs.items[i].others);
        add_files(snapshot, programs.items[i].headers);
    }
}

static bool is_problem_data(const char *path) {
    return test_file_kind(path) != TEST_FILE_KINDS || ends_with(path, ".yaml");
}

static void add_problem(FileSnapshot *snapshot, const char *path) {
    if (!is_folder(path)) {
        add_file(snapshot, path);
        return;
    }
    watch_folder(snapshot->watch, path);
    Words files = {0};
    Error ignored;
    folder_walk(path, &snapshot->arena, &files, &ignored);
    /* A folder of tests often holds the sources too, and with them an `a.out` that is no test. */
    for (size_t i = 0; i < files.count && !interrupted(); i++)
        if (is_problem_data(files.items[i]) && !streq(path_base(files.items[i]), "a.out"))
            add_file(snapshot, files.items[i]);
}

static void add_beside(FileSnapshot *snapshot, const char *source) {
    AUTO_FREE char *home = path_folder(source);
    if (problem_file_in(&snapshot->arena, home)) {
        add_problem(snapshot, home);
        return;
    }
    SavedSamples samples;
    Error ignored;
    samples_find(&snapshot->arena, &snapshot->watch->languages, source, &samples, &ignored);
    if (samples.cph_file)
        add_file(snapshot, samples.cph_file);
    for (size_t i = 0; i < samples.list.count; i++) {
        const SavedSample *sample = &samples.list.items[i];
        if (sample->input_path)
            add_file(snapshot, sample->input_path);
        if (sample->answer_path)
            add_file(snapshot, sample->answer_path);
    }
}

static Hash take_snapshot(const FileWatch *watch) {
    FileSnapshot snapshot = {.watch = watch};
    hasher_start(&snapshot.state, "watch");
    if (watch->problem)
        add_problem(&snapshot, watch->problem);
    else
        add_beside(&snapshot, watch->sources.items[0]);
    Problem *problem = watch->problem ? problem_load(watch->problem, NULL, &(Error){0}) : NULL;
    if (problem) {
        snapshot.provided = problem->provided;
        add_files(&snapshot, problem->files);
    }
    add_programs(&snapshot, watch->sources);
    problem_free(problem);
    for (size_t i = 0; i < COUNT_OF(watch->files); i++)
        if (watch->files[i])
            add_file(&snapshot, watch->files[i]);
    arena_free(&snapshot.arena);
    return hasher_finish(&snapshot.state);
}

static void wait_for_event(const FileWatch *watch) {
    struct pollfd ready = {.fd = watch->events, .events = POLLIN};
    poll(&ready, 1, LOOK_EVERY_MS);
    for (char events[4096]; read(watch->events, events, sizeof events) > 0;)
        continue;
}

/* A save may take several steps, so the files must differ from `seen` and then hold still. */
void watch_wait(FileWatch *watch) {
    const Hash seen = watch->seen;
    Hash before = seen;
    while (!interrupted()) {
        const Hash now = take_snapshot(watch);
        if (!hash_equal(now, seen) && hash_equal(now, before))
            break;
        if (hash_equal(now, seen))
            wait_for_event(watch);
        if (!interrupted())
            poll(NULL, 0, SETTLE_MS);
        before = now;
    }
    watch->seen = before;
}

bool watch_start(FileWatch *watch, Error *error) {
    watch->events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (!languages_load(&watch->arena, &watch->languages, error))
        return false;
    watch->seen = take_snapshot(watch);
    return true;
}

void watch_free(FileWatch *watch) {
    fd_close(&watch->events);
    arena_free(&watch->arena);
}
