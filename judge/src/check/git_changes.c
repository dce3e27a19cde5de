#include "check/git_changes.h"

#include <fnmatch.h>

#include "base/path.h"
#include "engine/run/program.h"

#define MOST_GIT_OUTPUT (256 * MIB)

typedef struct {
    Worker *worker;
    Arena *arena;
} Git;

typedef struct {
    bool succeeded;
    Str output; /* with a NUL after it, and no final newline */
    const char *complaint;
} GitReply;

/* False only if git could not be run. `arguments` ends in NULL. */
static bool ask(Git git, const char *const *arguments, GitReply *reply, Error *error) {
    Words words = {0};
    ARENA_PUSH(git.arena, &words, "git");
    while (*arguments)
        ARENA_PUSH(git.arena, &words, *arguments++);
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    AUTO(buf_free) Buf output = {0};
    if (!host_run(git.worker, words, &execution, error) ||
        !execution_read(&execution, MOST_GIT_OUTPUT, &output, error))
        return false;
    if (output.len && output.data[output.len - 1] == '\n')
        buf_truncate(&output, output.len - 1);
    *reply = (GitReply){execution.outcome.end == END_EXIT && execution.outcome.code == 0,
                        str_copy(git.arena, buf_str(&output)),
                        str_copy(git.arena, str_trim(buf_str(&execution.errors))).data};
    return true;
}

#define ASK(git, reply, error, ...) ask(git, (const char *const[]){__VA_ARGS__, NULL}, reply, error)

static bool require(const GitReply *reply, Error *error) {
    return reply->succeeded || fail_user(error, "--changed-since: git says: %s", reply->complaint);
}

/* Where the branch left `revision`; or `revision` itself, if the clone is too shallow to tell. */
static const char *find_base(Git git, const char *revision, Error *error) {
    GitReply commit = {0}, base, shallow;
    if (revision[0] != '-' && !ASK(git, &commit, error, "rev-parse", "--verify", "--quiet",
                                   arena_printf(git.arena, "%s^{commit}", revision)))
        return NULL;
    if (commit.succeeded) {
        if (!ASK(git, &base, error, "merge-base", commit.output.data, "HEAD"))
            return NULL;
        return base.succeeded ? base.output.data : commit.output.data;
    }
    if (streq(revision, "HEAD")) /* before the first commit: the empty tree */
        return ASK(git, &base, error, "hash-object", "-t", "tree", "--stdin") &&
                       require(&base, error)
                   ? base.output.data
                   : NULL;
    if (!ASK(git, &shallow, error, "rev-parse", "--is-shallow-repository"))
        return NULL;
    if (str_is(shallow.output, "true"))
        fail_user(error,
                  "--changed-since: this repository has no commit `%s`. The clone is shallow: run "
                  "`git fetch --unshallow`, or check out with `fetch-depth: 0` on GitHub or "
                  "`GIT_DEPTH: 0` on GitLab",
                  revision);
    else
        fail_user(error, "--changed-since: this repository has no commit `%s`", revision);
    return NULL;
}

static bool may_be_included(const Languages *languages, const char *path) {
    return !language_of_name(languages, path) && !ends_with(path, ".md");
}

static void add_paths(Git git, const char *top, Str list, Changes *changes) {
    const Languages *languages = engine_languages(worker_engine(git.worker));
    for (Str name; str_next(&list, '\0', &name);) {
        const char *path = arena_take(git.arena, path_join(top, name.data));
        ARENA_PUSH(git.arena, &changes->paths, path);
        if (may_be_included(languages, path))
            ARENA_PUSH(git.arena, &changes->others, path);
    }
}

bool changes_since(Engine *engine, const char *revision, Arena *arena, Changes *changes,
                   Error *error) {
    const Git git = {engine_worker(engine), arena};
    GitReply top, changed, untracked;
    if (!ASK(git, &top, error, "rev-parse", "--show-toplevel") || !require(&top, error))
        return false;
    const char *root = top.output.data, *base = find_base(git, revision, error);
    if (!base ||
        !ASK(git, &changed, error, "-C", root, "diff", "--name-only", "--no-renames", "-z", base,
             "--") ||
        !require(&changed, error) ||
        !ASK(git, &untracked, error, "-C", root, "ls-files", "--others", "--exclude-standard",
             "-z") ||
        !require(&untracked, error))
        return false;
    add_paths(git, root, changed.output, changes);
    add_paths(git, root, untracked.output, changes);
    return true;
}

/* As git would name it, on the heap: its folders resolved, and the last part as it is. */
static char *name_in_git(const char *path) {
    AUTO_FREE char *folder = path_folder(path);
    AUTO_FREE char *real = realpath(folder, NULL);
    return path_join(real ?: folder, path_base(path));
}

/* A file, a folder or a pattern of names, by its own name or through a link. It may have been
 * deleted; it may also lie in a submodule, of which git names only the top. */
static bool touched(const Changes *changes, const char *path) {
    AUTO_FREE char *name = name_in_git(path);
    AUTO_FREE char *target = realpath(path, NULL);
    for (size_t i = 0; i < changes->paths.count; i++) {
        const char *changed = changes->paths.items[i];
        if (path_is_under(changed, name) || path_is_under(name, changed) ||
            fnmatch(name, changed, FNM_PATHNAME) == 0 || (target && path_is_under(changed, target)))
            return true;
    }
    return false;
}

/* Whether one of `paths` is under the folder of `file`, but not hidden and not under `spared`. */
static bool any_beside(Words paths, const char *file, const char *spared) {
    AUTO_FREE char *folder = path_folder(file);
    AUTO_FREE char *real = realpath(folder, NULL);
    for (size_t i = 0; real && i < paths.count; i++)
        if (path_is_under(paths.items[i], real) && !strstr(paths.items[i] + strlen(real), "/.") &&
            !(spared && path_is_under(paths.items[i], spared)))
            return true;
    return false;
}

bool changes_touch_problem(const Changes *changes, const Problem *problem, const char *solutions) {
    if (problem->testdata && touched(changes, problem->testdata))
        return true;
    AUTO_FREE char *spared = solutions ? realpath(solutions, NULL) : NULL;
    for (size_t i = 0; i < problem->files.count; i++)
        if (touched(changes, problem->files.items[i]) ||
            any_beside(changes->others, problem->files.items[i], spared))
            return true;
    return false;
}

bool changes_touch_source(const Changes *changes, const char *path) {
    return touched(changes, path) || any_beside(changes->others, path, NULL);
}
