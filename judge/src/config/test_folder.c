#include "config/test_folder.h"

#include <strings.h>

#include "base/file.h"
#include "base/interrupt.h"

enum { MOST_LEVELS = 16, MOST_ENTRIES = 500000 };

typedef struct {
    Arena *arena;
    const char *root;
    bool shared;
    Words *names;
    size_t entries;
    const char *program; /* one in the current subfolder of the root, or NULL */
    Error *error;
} TestWalk;

TestFileKind test_file_kind(const char *name) {
    static const char *const extensions[TEST_FILE_KINDS] = {".in", ".out", ".ans"};
    AUTO_FREE char *meant = path_without_txt(name);
    TestFileKind kind = 0;
    while (kind < TEST_FILE_KINDS && strcasecmp(path_extension(meant), extensions[kind]) != 0)
        kind++;
    return kind;
}

size_t test_stem_length(const char *name) {
    AUTO_FREE char *meant = path_without_txt(name);
    return path_stem(meant).len;
}

/* A generator often lies beside its tests. */
static bool is_program(const char *name) {
    return str_among(str_of(path_extension(name)), ".c .C .cpp .cc .cxx .py .pas .java") &&
           !strcasestr(name, "gen");
}

static bool is_apart(const char *folder) {
    static const char *const marks[] = {"problem.yaml", "problem.yml", "results.json"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        AUTO_FREE char *mark = path_join(folder, marks[i]);
        if (is_file(mark))
            return true;
    }
    return false;
}

/* A link to a folder that is walked anyway, or that holds the link. */
static bool leads_back(const TestWalk *walk, const char *parent, const char *child) {
    AUTO_FREE char *root = realpath(walk->root, NULL), *from = realpath(parent, NULL);
    AUTO_FREE char *to = realpath(child, NULL);
    AUTO_FREE char *plain = from ? path_join(from, path_base(child)) : NULL;
    return root && from && to && !streq(plain, to) &&
           (path_is_under(to, root) || path_is_under(root, to) || path_is_under(from, to));
}

/* Drops the names from `first` on, which lie among programs, unless they look like whole tests. */
static bool drop_among_programs(const TestWalk *walk, const char *folder, size_t first) {
    bool input = false, answer = false;
    for (size_t i = first; i < walk->names->count; i++) {
        const char *name = path_base(walk->names->items[i]);
        input |= test_file_kind(name) == TEST_FILE_IN;
        answer |= test_file_kind(name) != TEST_FILE_IN && !streq(name, "a.out");
    }
    walk->names->count = first;
    return !input || !answer ||
           fail_user(walk->error,
                     "%s holds tests and also programs, such as %s; if the tests are the "
                     "problem's, move the programs out, and otherwise move the folder out of %s",
                     folder, walk->program, walk->root);
}

static bool walk_tests(TestWalk *walk, const char *folder, const char *prefix, unsigned level) {
    AUTO(arena_free) Arena local = {0};
    Words entries;
    if (!keep_going(walk->error) || !folder_list(folder, &local, &entries, walk->error))
        return false;
    walk->entries += entries.count;
    if (level > MOST_LEVELS || walk->entries > MOST_ENTRIES)
        return fail_user(walk->error, "%s has more than %d levels or %d files to look for tests in",
                         walk->root, MOST_LEVELS, MOST_ENTRIES);
    const bool sorts_out = walk->shared && !level;
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i];
        AUTO_FREE char *path = path_join(folder, name);
        if (name[0] == '.')
            continue;
        if (!is_folder(path)) {
            if (test_file_kind(name) != TEST_FILE_KINDS)
                ARENA_PUSH(walk->arena, walk->names,
                           arena_printf(walk->arena, "%s%s", prefix, name));
            else if (!walk->program && is_program(name))
                walk->program = arena_strdup(walk->arena, path);
            continue;
        }
        if ((sorts_out && streq(name, "solutions")) || is_apart(path) ||
            leads_back(walk, folder, path))
            continue;
        const size_t first = walk->names->count;
        if (sorts_out)
            walk->program = NULL;
        if (!walk_tests(walk, path, arena_printf(&local, "%s%s/", prefix, name), level + 1) ||
            (sorts_out && walk->program && !drop_among_programs(walk, path, first)))
            return false;
    }
    return true;
}

bool test_files_list(Arena *arena, const char *folder, bool shared, Words *names, Error *error) {
    *names = (Words){0};
    TestWalk walk = {arena, folder, shared, names, .error = error};
    return !is_folder(folder) || walk_tests(&walk, folder, "", 0);
}

bool holds_tests_below(const char *folder) {
    AUTO(arena_free) Arena arena = {0};
    Words names;
    Error ignored;
    test_files_list(&arena, folder, true, &names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        if (test_file_kind(names.items[i]) == TEST_FILE_IN)
            return true;
    return false;
}
