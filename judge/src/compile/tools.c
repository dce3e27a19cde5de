#include "compile/tools.h"

#include <glob.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

enum { KEPT_PRINTED_BYTES = 64 * 1024, GENEROUS_FACTOR = 6 };

static bool is_script(const char *path) {
    Error ignored;
    AUTO_CLOSE int fd = file_open(path, NULL, &ignored);
    AUTO(buf_free) Buf start = {0};
    return fd >= 0 && fd_read_at(fd, 0, 2, &start) && str_is(buf_str(&start), "#!");
}

static bool is_compiler_cache(const char *path) {
    AUTO_FREE char *real = realpath(path, NULL);
    return real &&
           (ends_with(real, "ccache") || ends_with(real, "distcc") || ends_with(real, "icecc"));
}

char *tool_find(const char *name, bool binary) {
    const char *variable = getenv("PATH");
    Str rest = strchr(name, '/') ? STR(".") : str_of(variable ? variable : "/usr/bin:/bin"), entry;
    char *script = NULL;
    while (str_next(&rest, ':', &entry)) {
        AUTO_FREE char *folder = xstrndup(entry.data, entry.len), *path = path_join(folder, name);
        if (access(path, X_OK) != 0 || !is_file(path) || is_compiler_cache(path))
            continue;
        AUTO_FREE char *here = path[0] == '/' ? NULL : getcwd(NULL, 0);
        char *absolute = path_join(here ? here : "/", path);
        if (!binary || !is_script(path)) {
            free(script);
            return absolute;
        }
        if (script)
            free(absolute);
        else
            script = absolute;
    }
    return script;
}

static void add_matches(Arena *arena, const char *pattern, Words *paths) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!words_contain(*paths, found.gl_pathv[i]))
            ARENA_PUSH(arena, paths, arena_strdup(arena, found.gl_pathv[i]));
    globfree(&found);
}

/* A tool in PREFIX/bin needs parts of PREFIX. Never all of it: that may be the user's home. */
static void add_installation(Arena *arena, const char *tool, Words *readable) {
    static const char *const parts[] = {"bin",     "lib",       "lib64",      "libexec",
                                        "include", "*-linux-*", "pyvenv.cfg", "conf/security"};
    ARENA_PUSH(arena, readable, tool);
    AUTO_FREE char *folder = path_folder(tool), *prefix = path_folder(folder);
    if (!streq(path_base(folder), "bin") || streq(prefix, "/usr") || streq(prefix, "/"))
        return;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        AUTO_FREE char *pattern = path_join(prefix, parts[i]);
        add_matches(arena, pattern, readable);
    }
}

static void hash_status(Hasher *hasher, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    hasher_text(hasher, path);
    hasher_number(hasher, (uint64_t)status.st_size);
    hasher_number(hasher, (uint64_t)status.st_mtim.tv_sec);
    hasher_number(hasher, (uint64_t)status.st_mtim.tv_nsec);
}

static bool locate(Arena *arena, const char *name, bool binary, Tools *tools, Hasher *hasher,
                   const char **path, Error *error) {
    const Language *language = tools->language;
    *path = arena_take(arena, tool_find(name, binary));
    const char *real = *path ? arena_take(arena, realpath(*path, NULL)) : NULL;
    if (!real) {
        const Message advice = language->package
                                   ? message_new(arena, "install %s", language->package)
                                   : MSG("install it");
        return fail_judge(error, "%s needs `%s`, which is not on PATH; %p", language->name, name,
                          &advice);
    }
    add_installation(arena, *path, &tools->readable);
    add_installation(arena, real, &tools->readable);
    hash_status(hasher, real);
    return true;
}

bool tools_locate(Arena *arena, const Language *language, Tools *tools, Error *error) {
    *tools = (Tools){.language = language};
    Hasher hasher;
    hasher_start(&hasher, "tools");
    hash_status(&hasher, "/etc/ld.so.cache");
    /* An interpreter starts no process, so it cannot be a version manager's script. */
    const char *runner = language->run.items[0];
    if (!strchr(runner, '{') &&
        !locate(arena, runner, true, tools, &hasher, &tools->interpreter, error))
        return false;
    if (language->compile.count) {
        const char *name = language->compile.items[0];
        if (!locate(arena, name, streq(name, runner), tools, &hasher, &tools->compiler, error))
            return false;
    }
    const char *first = tools->compiler ? tools->compiler : tools->interpreter;
    if (!first)
        return fail_user(error, "%s names neither a compiler nor an interpreter", language->name);
    tools->scripted = is_script(first);
    for (size_t i = 0; i < language->readable.count; i++)
        add_matches(arena, language->readable.items[i], &tools->readable);
    AUTO_FREE char *folder = path_folder(first);
    /* Of two with one name, the first counts. */
    words_append(arena, &tools->environment, language->environment);
    /* A script usually calls the tool of its own name, and must not find itself. */
    ARENA_PUSH(arena, &tools->environment,
               tools->scripted ? "PATH=/usr/bin:/bin"
                               : arena_printf(arena, "PATH=%s:/usr/bin:/bin", folder));
    ARENA_PUSH(arena, &tools->environment, "LC_ALL=C");
    ARENA_PUSH(arena, &tools->environment, "TMPDIR=.");
    ARENA_PUSH(arena, &tools->environment, "HOME=.");
    hasher_words(&hasher, language->environment);
    hasher_words(&hasher, language->readable);
    for (size_t i = 0; i < language->gcc_flags.count; i++) {
        hasher_number(&hasher, (uint64_t)language->gcc_flags.items[i].from);
        hasher_words(&hasher, language->gcc_flags.items[i].flags);
    }
    tools->identity = hasher_finish(&hasher);
    return true;
}

void launch_as_jvm(Launch *launch) {
    launch->policy |= POLICY_JVM;
    launch->caps.resident_bytes = launch->caps.address_bytes ?: launch->caps.resident_bytes;
    launch->caps.address_bytes = 0;
}

static bool wait_unless_stopped(const CompilerSession *session, Outcome *outcome, Error *error) {
    struct pollfd ends[] = {{session->stop ? *session->stop : -1, POLLIN, 0},
                            {sandbox_descriptor(session->sandbox), POLLIN, 0}};
    if (!session->stop || poll(ends, COUNT_OF(ends), -1) <= 0 || !ends[0].revents)
        return sandbox_wait(session->sandbox, outcome, NULL, error);
    sandbox_abandon(session->sandbox);
    return fail_judge(error, "the build is no longer needed");
}

bool compiler_run(const CompilerSession *session, Words command, Outcome *outcome, Buf *printed,
                  Error *error) {
    AUTO(arena_free) Arena arena = {0};
    /* Messages go to a file: `#include "/dev/stderr"` would wait for ever on a pipe. */
    AUTO_CLOSE int input = fd_in_memory(STR(""), error), log = fd_in_memory(STR(""), error);
    if (input < 0 || log < 0)
        return false;
    const uint64_t factor = session->generous ? GENEROUS_FACTOR : 1;
    Launch launch = {
        .executable = command.items[0],
        .folder = session->folder ? session->folder : "/",
        .arguments = command,
        .environment = session->tools->environment,
        .input = input,
        .output = log,
        .merge_errors = true,
        .policy = POLICY_COMPILER,
        .caps = {.cpu_us = factor * COMPILE_SECONDS * 1000000,
                 .address_bytes =
                     factor * COMPILE_MEMORY_MB * MIB + session->tools->language->runtime_bytes,
                 .stack_bytes = 64 * MIB,
                 .file_bytes = COMPILE_FILE_MB * MIB},
    };
    if (session->tools->language->jvm)
        launch_as_jvm(&launch);
    words_append(&arena, &launch.access.readable, session->tools->readable);
    words_append(&arena, &launch.access.readable, session->also_readable);
    if (session->folder)
        ARENA_PUSH(&arena, &launch.access.writable, session->folder);
    if (!sandbox_start(session->sandbox, &launch, NULL, error) ||
        !wait_unless_stopped(session, outcome, error))
        return false;
    if (outcome->end == END_STARVED)
        return fail_judge(error, "%s was killed, or got no CPU time", command.items[0]);
    return fd_read_at(log, 0, KEPT_PRINTED_BYTES, printed) ||
           fail_system(error, "cannot read the compiler's messages");
}

bool compiler_ask(const CompilerSession *session, Words arguments, Buf *printed, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const Tools *tools = session->tools;
    Words command = {0};
    ARENA_PUSH(&arena, &command, tools->compiler ? tools->compiler : tools->interpreter);
    words_append(&arena, &command, arguments);
    CompilerSession steady = *session;
    steady.stop = NULL;
    Outcome outcome;
    return compiler_run(&steady, command, &outcome, printed, error) &&
           ((outcome.end == END_EXIT && outcome.code == 0) ||
            fail_judge(error, "%s does not work: %.1000s", command.items[0],
                       str_trim(buf_str(printed)).data));
}

static const char *fill_in(Arena *arena, const char *word, const Placeholders *values) {
    const char *const known[][2] = {
        {"{program}", values->program},  {"{folder}", values->folder ?: "."},
        {"{class}", values->main_class}, {"{memory}", values->memory},
        {"{stack}", values->stack},      {"{source}", values->source}};
    size_t at = 0;
    while (at + 1 < COUNT_OF(known) && !strstr(word, known[at][0]))
        at++;
    Buf filled = {0};
    buf_add_replacing(&filled, str_of(word), known[at][0], known[at][1] ?: "");
    return arena_take(arena, buf_take(&filled));
}

Words command_expand(Arena *arena, Words pattern, const Placeholders *values) {
    Words command = {0};
    for (size_t i = 0; i < pattern.count; i++) {
        const char *word = pattern.items[i];
        if (streq(word, "{flags}")) {
            words_append(arena, &command, values->flags);
        } else if (streq(word, "{sources}")) {
            words_append(arena, &command, values->sources);
        } else if (strchr(word, '{')) {
            ARENA_PUSH(arena, &command, fill_in(arena, word, values));
        } else {
            ARENA_PUSH(arena, &command, word);
        }
    }
    return command;
}
