#include "compile/driver.h"

#include "base/file.h"

/* A bare name is looked up as the driver would: beside it, then in the system's folders. */
static const char *absolute_tool(const CompilerSession *session, Arena *arena, const char *name) {
    AUTO_FREE char *beside = path_folder(session->tools->compiler);
    const char *const folders[] = {beside, "/usr/bin", "/bin"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path = arena_take(arena, path_join(folders[i], name));
        if (is_file(path))
            return path;
    }
    return NULL;
}

static const char *find_linker(const CompilerSession *session, Arena *arena) {
    const char *question[] = {"-print-prog-name=ld"};
    AUTO(buf_free) Buf answer = {0};
    Error ignored;
    if (!compiler_ask(session, (Words){question, 1, 1}, &answer, &ignored))
        return NULL;
    return absolute_tool(session, arena, str_copy(arena, str_trim(buf_str(&answer))).data);
}

const char *driver_find_gold(const CompilerSession *session, Arena *arena) {
    const char *linker = find_linker(session, arena);
    const char *gold = linker ? arena_printf(arena, "%s.gold", linker) : NULL;
    return gold && is_file(gold) ? gold : NULL;
}

/* The driver quotes a word in "..." with backslashes. Its temporary names become fixed ones, so
 * that messages are the same every time. */
static Words split_command(Arena *arena, Str line) {
    Words words = {0};
    for (line = str_trim(line); line.len; line = str_trim(line)) {
        AUTO(buf_free) Buf word = {0};
        size_t at = 0;
        for (bool quoted = false; at < line.len && (quoted || line.data[at] != ' '); at++) {
            if (line.data[at] == '"') {
                quoted = !quoted;
                continue;
            }
            at += quoted && line.data[at] == '\\' && at + 1 < line.len;
            buf_putc(&word, line.data[at]);
        }
        line = str_slice(line, at, SIZE_MAX);
        const char *text = buf_str(&word).data;
        const bool temporary = starts_with(text, "./cc") && word.len == strlen("./ccXXXXXX.o");
        ARENA_PUSH(arena, &words,
                   temporary ? arena_printf(arena, "program%s", path_extension(text))
                             : arena_strdup(arena, text));
    }
    return words;
}

/* The driver names each library folder in several spellings, and gold lists it anew for each. */
static bool repeats_folder(Arena *arena, const char *word, Words *seen) {
    AUTO_FREE char *folder = starts_with(word, "-L/") ? realpath(word + 2, NULL) : NULL;
    if (!folder)
        return false;
    if (words_contain(*seen, folder))
        return true;
    ARENA_PUSH(arena, seen, arena_strdup(arena, folder));
    return false;
}

/* collect2 only hands its arguments on to the linker. */
static Words link_directly(Arena *arena, Words step, const char *linker) {
    Words direct = {0}, folders = {0};
    ARENA_PUSH(arena, &direct, linker);
    for (size_t i = 1; i < step.count; i++)
        if (!starts_with(step.items[i], "-fuse-ld=") &&
            !repeats_folder(arena, step.items[i], &folders))
            ARENA_PUSH(arena, &direct, step.items[i]);
    return direct;
}

static bool ask_steps(const CompilerSession *session, Arena *arena, Words command,
                      Commands *steps) {
    Words question = {0};
    ARENA_PUSH(arena, &question, "-###");
    words_append(arena, &question, (Words){command.items + 1, command.count - 1, 0});
    AUTO(buf_free) Buf answer = {0};
    Error ignored;
    if (!compiler_ask(session, question, &answer, &ignored))
        return false;
    Str rest = buf_str(&answer), line;
    while (str_next(&rest, '\n', &line))
        if (str_starts(line, " ") && str_trim(line).len)
            ARENA_PUSH(arena, steps, split_command(arena, line));
    return steps->count == 3 && starts_with(path_base(steps->items[0].items[0]), "cc1") &&
           streq(path_base(steps->items[2].items[0]), "collect2");
}

Commands driver_steps(const CompilerSession *session, Arena *arena, Words command,
                      const char *gold) {
    Commands steps = {0};
    if (ask_steps(session, arena, command, &steps)) {
        Words *assemble = &steps.items[1];
        assemble->items[0] = absolute_tool(session, arena, assemble->items[0]);
        steps.items[2] = link_directly(arena, steps.items[2], gold ?: find_linker(session, arena));
        /* Mapping whole libraries doubles its page faults, and costs a fifth of its time. */
        if (gold)
            ARENA_PUSH(arena, &steps.items[2], "--no-map-whole-files");
        if (assemble->items[0] && steps.items[2].items[0])
            return steps;
    }
    steps.count = 0;
    ARENA_PUSH(arena, &steps, command);
    return steps;
}
