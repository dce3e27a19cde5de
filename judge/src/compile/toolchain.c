#include "compile/toolchain.h"

#include <pthread.h>
#include <sys/stat.h>

#include "base/file.h"
#include "compile/driver.h"
#include "compile/short_header.h"

typedef struct {
    Hash command;
    Commands steps;
} CachedSteps;

/* What we know of one language's tools. */
typedef struct {
    Tools tools;
    const char *version; /* NULL until asked */
    bool sought_gold;
    const char *gold;
    VEC(CachedSteps) cached;
} ToolFacts;

struct Toolchain {
    pthread_mutex_t lock; /* over all the rest */
    Arena arena;
    VEC(ToolFacts *) facts;
    bool plain;
};

Toolchain *toolchain_new(void) {
    Toolchain *toolchain = xcalloc(1, sizeof *toolchain);
    pthread_mutex_init(&toolchain->lock, NULL);
    const char *plain = getenv("JUDGE_PLAIN");
    toolchain->plain = plain && *plain;
    return toolchain;
}

void toolchain_free(Toolchain *toolchain) {
    if (!toolchain)
        return;
    pthread_mutex_destroy(&toolchain->lock);
    arena_free(&toolchain->arena);
    free(toolchain);
}

bool toolchain_is_plain(const Toolchain *toolchain) {
    return toolchain->plain;
}

static ToolFacts *facts_of(Toolchain *toolchain, const Language *language, Error *error) {
    for (size_t i = 0; i < toolchain->facts.count; i++)
        if (toolchain->facts.items[i]->tools.language == language)
            return toolchain->facts.items[i];
    ToolFacts *facts = ARENA_NEW(&toolchain->arena, ToolFacts, 1);
    if (!tools_locate(&toolchain->arena, language, &facts->tools, error))
        return NULL;
    ARENA_PUSH(&toolchain->arena, &toolchain->facts, facts);
    return facts;
}

const Tools *toolchain_tools(Toolchain *toolchain, const Language *language, Error *error) {
    pthread_mutex_lock(&toolchain->lock);
    const ToolFacts *facts = facts_of(toolchain, language, error);
    pthread_mutex_unlock(&toolchain->lock);
    return facts ? &facts->tools : NULL;
}

const char *toolchain_version(Toolchain *toolchain, const CompilerSession *session, Error *error) {
    pthread_mutex_lock(&toolchain->lock);
    ToolFacts *facts = facts_of(toolchain, session->tools->language, error);
    AUTO(buf_free) Buf printed = {0};
    if (facts && !facts->version &&
        compiler_ask(session, session->tools->language->version, &printed, error)) {
        Str rest = str_trim(buf_str(&printed)), line = STR("");
        str_next(&rest, '\n', &line);
        const bool bare = line.len && is_digit(line.data[0]) && facts->tools.compiler;
        facts->version = arena_printf(&toolchain->arena, "%s%s%.*s",
                                      bare ? path_base(facts->tools.compiler) : "", bare ? " " : "",
                                      (int)MIN(line.len, 200), line.data);
    }
    const char *version = facts ? facts->version : NULL;
    pthread_mutex_unlock(&toolchain->lock);
    return version;
}

bool language_makes_program(const Language *language) {
    for (size_t i = 0; i < language->run.count; i++)
        if (strstr(language->run.items[i], "{program}"))
            return true;
    return false;
}

/* A file's name must never read as an option or as a response file. */
static const char *as_argument(Arena *arena, const char *name) {
    return name[0] == '-' || name[0] == '@' ? arena_printf(arena, "./%s", name) : name;
}

static bool sources_say(const Bundle *bundle, const char *words) {
    for (size_t i = 0; i < bundle_file_count(bundle); i++)
        if (str_find(bundle_file(bundle, i)->text, words))
            return true;
    return false;
}

/* From `gcc (GCC) 14.2.1 20240912 (Red Hat 14.2.1-3)`; 0 for other compilers. */
static long gcc_major(const char *version) {
    const char *close = strstr(version, ") ");
    return close && !strstr(version, "clang") ? strtol(close + 1, NULL, 10) : 0;
}

static void add_gcc_flags(Arena *arena, const Language *language, const char *version,
                          Words *command) {
    for (size_t i = 0; version && i < language->gcc_flags.count; i++)
        if (gcc_major(version) >= language->gcc_flags.items[i].from)
            words_append(arena, command, language->gcc_flags.items[i].flags);
}

Words toolchain_command(Arena *arena, const BuildOrder *order, const char *version) {
    const Bundle *bundle = order->bundle;
    Placeholders values = {.flags = order->flags, .program = PROGRAM_NAME};
    /* All sources are built in the main one's language, but for C that is declared to be C. */
    const bool mixed = bundle->language->c_family && sources_say(bundle, "extern \"C\"");
    Words in_c = words_split(arena, "-x c");
    for (size_t i = 0; i < bundle_file_count(bundle); i++) {
        const BundleFile *file = bundle_file(bundle, i);
        if (file->compiled)
            ARENA_PUSH(arena, mixed && i && ends_with(file->name, ".c") ? &in_c : &values.sources,
                       as_argument(arena, file->name));
    }
    if (in_c.count > 2)
        words_append(arena, &values.sources, in_c);
    values.source = as_argument(arena, bundle->entry ?: bundle->files.items[0].name);
    Words command = command_expand(arena, bundle->language->compile, &values);
    words_append(arena, &command, order->link_flags);
    add_gcc_flags(arena, bundle->language, version, &command);
    return command;
}

Words toolchain_options(Arena *arena, const BuildOrder *order, const char *version) {
    const Language *language = order->bundle->language;
    const Words pattern = language->compile;
    size_t end = 1;
    while (end < pattern.count && !starts_with(pattern.items[end], "{source"))
        end++;
    const Placeholders values = {.flags = order->flags, .program = "unused"};
    Words options = command_expand(arena, (Words){pattern.items + 1, end - 1, 0}, &values);
    add_gcc_flags(arena, language, version, &options);
    return options;
}

/* The steps for a command, with the shortcuts that this compiler allows. They live as long as the
 * toolchain if they are worth remembering, and else in `arena`. */
static Commands steps_for(Toolchain *toolchain, const CompilerSession *session, Arena *arena,
                          Words command, bool lone_source) {
    Commands steps = {0};
    Error ignored;
    pthread_mutex_lock(&toolchain->lock);
    ToolFacts *facts = facts_of(toolchain, session->tools->language, &ignored);
    if (facts && !toolchain->plain && facts->tools.language->c_family && !facts->tools.scripted &&
        gcc_major(facts->version)) {
        if (!facts->sought_gold)
            facts->gold = driver_find_gold(session, &toolchain->arena);
        facts->sought_gold = true;
        if (facts->gold)
            ARENA_PUSH(arena, &command, "-fuse-ld=gold");
        ARENA_PUSH(arena, &command, "-fno-use-linker-plugin");
        Hasher hasher;
        hasher_start(&hasher, "plan");
        hasher_words(&hasher, command);
        const Hash key = hasher_finish(&hasher);
        for (size_t i = 0; i < facts->cached.count; i++)
            if (hash_equal(facts->cached.items[i].command, key))
                steps = facts->cached.items[i].steps;
        if (!steps.count && lone_source) {
            Words kept = {0};
            for (size_t i = 0; i < command.count; i++)
                ARENA_PUSH(&toolchain->arena, &kept,
                           arena_strdup(&toolchain->arena, command.items[i]));
            steps = driver_steps(session, &toolchain->arena, kept, facts->gold);
            ARENA_PUSH(&toolchain->arena, &facts->cached, (CachedSteps){key, steps});
        }
    }
    pthread_mutex_unlock(&toolchain->lock);
    if (!steps.count)
        ARENA_PUSH(arena, &steps, command);
    return steps;
}

/* The messages say it, and did not get it from the source. */
static bool compiler_says(const Bundle *bundle, Str messages, const char *words) {
    return str_find(messages, words) && !sources_say(bundle, words);
}

void compiler_report_free(CompilerReport *report) {
    buf_free(&report->messages);
    free((char *)report->refusal.packed);
    *report = (CompilerReport){0};
}

static bool explain_failure(const Bundle *bundle, const Outcome *outcome, CompilerReport *report,
                            Error *error) {
    static const char *const machine_faults[] = {"No space left on device",
                                                 "Disk quota exceeded",
                                                 "Too many open files",
                                                 "Input/output error",
                                                 "Resource temporarily unavailable",
                                                 "Killed signal terminated",
                                                 "Terminated signal terminated"};
    static const char *const too_big[] = {"relocation truncated to fit", "relocation overflow",
                                          "failed to convert GOTPCREL"};
    const Str messages = buf_str(&report->messages);
    report->end = BUILD_REJECTED;
    for (size_t i = 0; outcome->end != END_CPU && i < COUNT_OF(machine_faults); i++)
        if (compiler_says(bundle, messages, machine_faults[i]))
            return fail_judge(error, "the compiler failed: %s", machine_faults[i]);
    if (sandbox_address_cap_is_lower(COMPILE_MEMORY_MB * MIB) &&
        (compiler_says(bundle, messages, "out of memory") ||
         compiler_says(bundle, messages, "memory exhausted")))
        return fail_judge(error,
                          "the compiler ran out of memory under this shell's `ulimit -H -v`");
    for (size_t i = 0; i < COUNT_OF(too_big); i++)
        if (compiler_says(bundle, messages, too_big[i]))
            report->end = BUILD_OVERSIZED;
    if (outcome->end == END_CPU)
        report->refusal =
            message_new(NULL, "Compiling took more than %d seconds.", COMPILE_SECONDS);
    else if (outcome->end == END_FILE_SIZE)
        report->refusal =
            message_new(NULL,
                        "The program takes more than %d MB on disk. An array with an initialiser "
                        "is stored whole.",
                        COMPILE_FILE_MB);
    else if (outcome->end == END_SIGNAL)
        report->refusal =
            message_new(NULL, "The compiler crashed on this source (signal %d).", outcome->code);
    return true;
}

bool toolchain_build(Toolchain *toolchain, const CompilerSession *session, const BuildOrder *order,
                     CompilerReport *report, Error *error) {
    const Language *language = session->tools->language;
    const char *version = toolchain_version(toolchain, session, error);
    report->end = BUILT;
    if (!version || !language->compile.count)
        return version != NULL;
    AUTO(arena_free) Arena arena = {0};
    Words command = toolchain_command(&arena, order, version);
    command.items[0] = session->tools->compiler;
    CompilerSession placed = *session;
    if (order->short_header)
        words_append(&arena, &command, short_header_flags(&arena));
    if (order->precompiled) {
        ARENA_PUSH(&arena, &command, "-isystem");
        ARENA_PUSH(&arena, &command, order->precompiled);
        ARENA_PUSH(&arena, &placed.also_readable, order->precompiled);
        /* It may be a link into the cache. */
        ARENA_PUSH(
            &arena, &placed.also_readable,
            arena_printf(&arena, "%s/%s.gch", order->precompiled, order->bundle->first_header));
    }
    bool lone_source = starts_with(order->bundle->files.items[0].name, "main.");
    for (size_t i = 1; i < bundle_file_count(order->bundle); i++)
        lone_source &= !bundle_file(order->bundle, i)->compiled;
    const Commands steps = steps_for(toolchain, &placed, &arena, command, lone_source);
    for (size_t i = 0; i < steps.count; i++) {
        Outcome outcome;
        if (!compiler_run(&placed, steps.items[i], &outcome, &report->messages, error))
            return false;
        if (outcome.end != END_EXIT || outcome.code != 0)
            return explain_failure(order->bundle, &outcome, report, error);
    }
    AUTO_FREE char *program = path_join(session->folder, PROGRAM_NAME);
    if (language_makes_program(language) && chmod(program, 0700) != 0) {
        report->end = BUILD_REJECTED;
        report->refusal = message_new(NULL, "The source is not a whole program.");
    }
    return true;
}

char *toolchain_precompiled_path(const char *folder, const char *header, Error *error) {
    /* The compiler uses the precompiled file once; a second #include needs a real header here. */
    AUTO_FREE char *path = path_join(folder, header), *parent = path_folder(path);
    AUTO_FREE char *text = xasprintf("#include_next <%s>\n", header);
    return folder_make(parent, error) && file_create(path, str_of(text), error)
               ? xasprintf("%s.gch", path)
               : NULL;
}

bool toolchain_precompile(Toolchain *toolchain, const CompilerSession *session, Words flags,
                          const char *header, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    const char *version = toolchain_version(toolchain, session, error);
    AUTO_FREE char *path = toolchain_precompiled_path(session->folder, header, error);
    AUTO_FREE char *source = path_join(session->folder, "precompiled.hpp");
    if (!version || !path ||
        !file_create(source, str_of(arena_printf(&arena, "#include <%s>\n", header)), error))
        return false;
    /* The options before the sources are those that decide how a header compiles. */
    const Words pattern = session->tools->language->compile;
    size_t options = 1;
    while (options < pattern.count && !streq(pattern.items[options], "-x") &&
           !starts_with(pattern.items[options], "{source"))
        options++;
    const Placeholders values = {.flags = flags, .source = source, .program = path};
    Words arguments = command_expand(&arena, (Words){pattern.items + 1, options - 1, 0}, &values);
    add_gcc_flags(&arena, session->tools->language, version, &arguments);
    const char *rest[] = {"-c", source, "-o", path};
    words_append(&arena, &arguments, (Words){rest, COUNT_OF(rest), 0});
    AUTO(buf_free) Buf printed = {0};
    return compiler_ask(session, arguments, &printed, error);
}
