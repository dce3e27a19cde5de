#include "formats/import.h"

#include <strings.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "config/foreign_packages.h"
#include "formats/lemon/task.h"
#include "formats/readers.h"

enum { MOST_FILES = 200000, MOST_GIGABYTES = 8, MOST_ARCHIVE_DEPTH = 3, MOST_FOLDER_DEPTH = 16 };

typedef struct {
    const char *name;
    Recogniser *recognises;
    PackageReader *read;
} PackageFormat;

/* The name of a file at the top of the package with settings that we do not read, or NULL. */
static const char *unread_settings(Package package) {
    for (size_t i = 0; i < package.count; i++) {
        const char *name = package_name(package, i);
        if (!strchr(name, '/') && unread_settings_judge(name))
            return name;
    }
    return NULL;
}

static bool has_unread_settings(Package package) {
    return unread_settings(package) != NULL;
}

static bool refuse_unread_settings(Package package, ImportProblem *incoming, Error *error) {
    (void)incoming;
    return fail_unread_settings(unread_settings(package), error);
}

/* The first that recognises a folder reads it, with all that is under it. */
static const PackageFormat formats[] = {
    {"a Kattis package", is_kattis, read_kattis},
    {"a Polygon package", is_polygon, read_polygon},
    {"a Hydro package", is_hydro, read_hydro},
    {"another judge's package", has_unread_settings, refuse_unread_settings},
    {"Luogu data", is_luogu, read_luogu},
};

/* Tests alone claim nothing else: problems may lie beside or under them. */
static const PackageFormat bare_tests = {"HUSTOJ data", is_hustoj, read_hustoj};

/* A file or a folder inside what is imported. */
typedef struct {
    const char *origin;         /* as the user knows it */
    const char *name;           /* for a problem that has no better one */
    unsigned archives, folders; /* that it lies in */
} ImportSource;

static bool import_item(ImportDir *out, FpsFile *file, const char *origin, Error *error) {
    AUTO(import_free)
    ImportProblem incoming = {.languages = out->options->engine.languages, .format = "FPS"};
    AUTO_FREE char *folder = import_dir_new_folder(out, error);
    if (!folder)
        return false;
    FpsFields fields = {0};
    const bool parsed = fps_read_item(file, folder, &incoming.arena, &fields, error);
    read_fps_title(fields, &incoming);
    const bool read = parsed && read_fps(fields, file->version, &incoming, error);
    const bool done = import_dir_put(out, &incoming, read, origin, error);
    tree_remove(folder);
    return done;
}

static bool import_fps(ImportDir *out, const char *path, const char *origin, Error *error) {
    FpsFile file = {.source = XML_SOURCE_NONE};
    bool going = xml_source_open(&file.source, path, error);
    for (bool more = true; going && more;) {
        if (!fps_seek_item(&file, &more, error)) {
            going = import_dir_reject(out, NULL, origin, error);
            more = true;
        } else if (more) {
            AUTO_FREE char *place = xasprintf("%s:%u", origin, file.source.line);
            going = keep_going(error) && import_item(out, &file, place, error);
        }
    }
    xml_source_close(&file.source);
    return going;
}

static bool import_problem(ImportDir *out, const PackageFormat *format, Package package,
                           ImportSource source, Error *error) {
    AUTO(import_free)
    ImportProblem incoming = {
        .languages = out->options->engine.languages, .format = format->name, .name = source.name};
    const bool read = format->read(package, &incoming, error);
    FormatNotes rest = {0};
    package_list_rest(&incoming.arena, package, &rest);
    for (size_t i = 0; i < rest.count; i++)
        import_note(&incoming, "%p", &rest.items[i]);
    return import_dir_put(out, &incoming, read, source.origin, error);
}

/* The source of a file or a folder inside `outer`. A name such as `data` says less than the outer
 * one. */
static ImportSource source_inside(Arena *arena, ImportSource outer, const char *name,
                                  bool is_file) {
    static const char *const plain[] = {"data", "testdata", "tests", "test", "down", "."};
    const char *base = path_base(name);
    const size_t ending = MAX(archive_ending(base), strlen(path_extension(base)));
    const size_t length = strlen(base) - (is_file ? ending : 0);
    ImportSource source = {arena_take(arena, path_join(outer.origin, name)),
                           arena_copy(arena, base, length), outer.archives, outer.folders + 1};
    for (size_t i = 0; outer.name && i < COUNT_OF(plain); i++)
        source.name = strcasecmp(source.name, plain[i]) == 0 ? outer.name : source.name;
    return source;
}

static bool import_archive(ImportDir *out, const char *path, ImportSource source, Error *error);

static bool import_loose_file(ImportDir *out, Package package, const char *name,
                              ImportSource source, Error *error) {
    const char *extension = path_extension(name);
    if (is_archive_name(name) || streq(extension, ".kpp"))
        return import_archive(out, package_take(package, name), source, error) ||
               import_dir_reject(out, NULL, source.origin, error);
    if ((strcasecmp(extension, ".xml") == 0 || streq(extension, ".fps")) &&
        is_fps_file(package_find(package, name)))
        return import_fps(out, package_take(package, name), source.origin, error);
    return true;
}

static bool import_task(ImportDir *out, const LemonTask *task, Package data, const char *origin,
                        Error *error) {
    AUTO(import_free) ImportProblem incoming = {.languages = out->options->engine.languages};
    if (lemon_task_points(task) != 100)
        import_note(&incoming,
                    "it is worth %g in its contest: give it that `weight` in an assignment",
                    lemon_task_points(task));
    const bool read = read_lemon_task(task, data, &incoming, error);
    return import_dir_put(out, &incoming, read, origin, error);
}

/* `name` is a .cdf at the top of the package. */
static bool import_contest(ImportDir *out, Package package, const char *name, const char *origin,
                           Error *error) {
    AUTO(arena_free) Arena arena = {0};
    LemonContest contest;
    if (!cdf_load(&arena, package_take(package, name), &contest, error))
        return import_dir_reject(out, NULL, origin, error);
    for (size_t i = 0; i < contest.tasks.count; i++)
        if (!import_task(out, &contest.tasks.items[i], package_under(package, "data"), origin,
                         error))
            return false;
    return true;
}

static bool search(ImportDir *out, Package package, ImportSource source, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const Words files = package_files(&arena, package), folders = package_folders(&arena, package);
    bool is_contest = false;
    for (size_t i = 0; i < files.count; i++) {
        if (!is_cdf_name(files.items[i]))
            continue;
        is_contest = true;
        const char *origin = source_inside(&arena, source, files.items[i], true).origin;
        if (!import_contest(out, package, files.items[i], origin, error))
            return false;
    }
    if (is_contest)
        return true;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].recognises(package))
            return import_problem(out, &formats[i], package, source, error);
    bool going = keep_going(error);
    for (size_t i = 0; going && i < files.count; i++)
        going = import_loose_file(out, package, files.items[i],
                                  source_inside(&arena, source, files.items[i], true), error);
    for (size_t i = 0; going && i < folders.count && source.folders < MOST_FOLDER_DEPTH; i++)
        going = search(out, package_under(package, folders.items[i]),
                       source_inside(&arena, source, folders.items[i], false), error);
    return going && (!bare_tests.recognises(package) ||
                     import_problem(out, &bare_tests, package, source, error));
}

static bool import_package(ImportDir *out, Package package, ImportSource source, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    if (!search(out, package, source, error))
        return false;
    Imported stray = {IMPORT_STRAY, .origin = source.origin};
    package_list_rest(&arena, package, &stray.notes);
    if (stray.notes.count)
        out->options->report(&stray, out->options->context);
    return true;
}

static bool import_archive(ImportDir *out, const char *path, ImportSource source, Error *error) {
    if (++source.archives > MOST_ARCHIVE_DEPTH)
        return fail_user(error, "archives are nested more than %d deep", MOST_ARCHIVE_DEPTH);
    AUTO(arena_free) Arena arena = {0};
    AUTO_FREE char *folder = import_dir_new_folder(out, error);
    if (!folder)
        return false;
    Package package;
    const bool done = package_of_archive(&arena, path, folder, &out->left, &package, error) &&
                      import_package(out, package, source, error);
    tree_remove(folder);
    return done;
}

static bool has_content(const char *path, Error *error) {
    uint64_t size = 0;
    AUTO_CLOSE int fd = file_open(path, &size, error);
    return fd >= 0 && (size || fail_user(error, "%s is empty", path));
}

static bool import_path(ImportDir *out, const char *path, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO_FREE char *canonical = realpath(path, NULL);
    if (!canonical)
        return fail_errno(error, "cannot read %s", path);
    const bool folder = is_folder(path);
    ImportSource source =
        source_inside(&arena, (ImportSource){.origin = ""}, folder ? canonical : path, !folder);
    source.origin = path;
    Package package;
    if (!folder && is_cdf_name(path))
        return fail_user(
            error, "%s is a part of a LemonLime contest; import the folder that holds it", path);
    if (folder ? !package_of_folder(&arena, path, &package, error) : !has_content(path, error))
        return false;
    if (!import_dir_open(out, error))
        return false;
    if (folder)
        return import_package(out, package, source, error);
    if (is_fps_file(path))
        return import_fps(out, path, path, error);
    if (import_archive(out, path, source, error))
        return true;
    if (error->kind != ERROR_USER || is_archive_name(path) || ends_with(path, ".kpp"))
        return fail_within(error, "%s", path);
    return fail_user(
        error, "%s is neither FPS XML nor an archive; give one of those, or a package's folder",
        path);
}

bool import_problems(const char *path, const ImportOptions *options, Error *error) {
    ImportDir out = {.options = options, .left = {MOST_GIGABYTES * KIB * MIB, MOST_FILES}};
    const bool read = import_path(&out, path, error);
    import_dir_close(&out);
    return read && (out.found ||
                    fail_user(error,
                              "%s holds no problem: expected FPS XML, NAME.in and NAME.out "
                              "files, a LemonLime contest, or a Hydro, Kattis or Polygon package",
                              path));
}
