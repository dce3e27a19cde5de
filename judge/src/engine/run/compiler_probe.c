#include "engine/run/compiler_probe.h"

#include "base/file.h"

static Hash key_of(const Tools *tools, Words flags) {
    Hasher hasher;
    hasher_start(&hasher, "working compiler");
    hasher_hash(&hasher, tools->identity);
    hasher_words(&hasher, tools->language->compile);
    hasher_words(&hasher, flags);
    return hasher_finish(&hasher);
}

/* `messages` is left empty if the sample builds. */
static bool build_sample(Worker *worker, const Tools *tools, Words flags, Buf *messages,
                         Error *error) {
    const Language *language = tools->language;
    AUTO_FREE char *name = xasprintf("main%s", language->extensions.items[0]);
    BundleFile file = {.name = name, .text = str_of(language->sample), .compiled = true};
    const Bundle bundle = {.language = language, .files = {&file, 1, 1}};
    const BuildOrder order = {.bundle = &bundle, .flags = flags};
    AUTO(scratch_release) char *folder = engine_new_folder(worker->engine, error);
    const CompilerSession session = {worker->sandbox, tools, .folder = folder};
    BuildEnd end;
    if (!folder || !bundle_write(&bundle, folder, error) ||
        !toolchain_build(worker->engine->toolchain, &session, &order, &end, messages, error))
        return false;
    if (end == BUILT)
        buf_truncate(messages, 0);
    else if (!messages->len)
        buf_puts(messages, "it says nothing");
    return true;
}

bool probe_compiler(Worker *worker, const Tools *tools, Words flags, Error *error) {
    const Hash key = key_of(tools, flags);
    if (!tools->language->sample || engine_has_noted(worker->engine, key))
        return true;
    AUTO(buf_free) Buf messages = {0};
    if (!build_sample(worker, tools, flags, &messages, error))
        return false;
    if (messages.len)
        return fail_judge(error, "%s cannot build even an empty program with these flags: %.1000s",
                          tools->compiler, messages.data);
    engine_note(worker->engine, key);
    return true;
}

typedef enum { SAMPLE_RUNS, SAMPLE_REJECTED, SAMPLE_CRASHES, SAMPLE_UNTRIED } SampleEnd;

/* Builds and runs the sample as a submission, with room to spare. `why` says what went wrong. */
static SampleEnd try_sample(Worker *worker, const Rules *rules, const Tools *tools,
                            const char *flags, Error *why) {
    const Language *language = tools->language;
    const Problem problem = {.limits = {10000, 1024 * MIB},
                             .rules = {.process_is_error = rules->process_is_error,
                                       .stack_bytes = 64 * MIB,
                                       .most_source_bytes = MIB,
                                       .flags = {{language->name, flags}}}};
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf messages = {0};
    if (!build_sample(worker, tools, words_split(&arena, flags), &messages, why))
        return SAMPLE_UNTRIED;
    if (messages.len) {
        fail_user(why, "%s", str_copy(&arena, str_trim(buf_str(&messages))).data);
        return SAMPLE_REJECTED;
    }
    AUTO(scratch_release) char *folder = engine_new_folder(worker->engine, why);
    if (!folder)
        return SAMPLE_UNTRIED;
    const Submission sample = {
        language, .path = arena_printf(&arena, "%s/main%s", folder, language->extensions.items[0])};
    const Invocation invocation = problem_invocation(&problem, &(TestCase){0}, MIB);
    AUTO(program_free) Program program = {0};
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!file_create(sample.path, str_of(language->sample), why) ||
        !program_build(worker, &problem, &sample, NULL, &program, why) || !program.path ||
        !program_run(worker, &program, &invocation, &execution, why))
        return SAMPLE_UNTRIED;
    return execution_succeeded(&execution, "an empty program", why) ? SAMPLE_RUNS : SAMPLE_CRASHES;
}

/* A missing or broken compiler is left for the submissions that need it. */
static bool probe_language(Worker *worker, const Problem *problem, const Language *language,
                           Error *error) {
    Engine *engine = worker->engine;
    const Rules *rules = &problem->rules, *shipped = rules_named(rules->name);
    const char *flags = rules_flags(rules, language->name);
    const bool own_flags = !streq(flags, shipped ? rules_flags(shipped, language->name) : "");
    const bool own_command = language->own_compile && language->c_family;
    Error why, ignored;
    const Tools *tools = language->sample && (own_flags || own_command)
                             ? toolchain_tools(engine->toolchain, language, &ignored)
                             : NULL;
    if (!tools)
        return true;
    AUTO(arena_free) Arena arena = {0};
    Words settings = words_split(&arena, flags);
    ARENA_PUSH(&arena, &settings, rules->process_is_error ? "runs alone" : "runs");
    const Hash key = key_of(tools, settings);
    AUTO(buf_free) Buf nothing = {0};
    if (cache_get(engine->cache, key, &nothing))
        return true;
    const SampleEnd end = try_sample(worker, rules, tools, flags, &why);
    if (end == SAMPLE_RUNS)
        cache_put(engine->cache, key, STR(""));
    if (end == SAMPLE_RUNS || end == SAMPLE_UNTRIED)
        return true;
    const SampleEnd plain = try_sample(worker, rules, tools, "", &ignored);
    if (plain != end && plain != SAMPLE_UNTRIED)
        return fail_at(error, (Place){.file = problem->file},
                       "nothing %s with the `flags` for %s under `rules`; correct them:\n%.1000s",
                       end == SAMPLE_REJECTED ? "builds" : "runs", language->name, why.text);
    return !own_command || end != SAMPLE_CRASHES ||
           fail_user(error,
                     "nothing runs that is built with the `compile` for %s in your table of "
                     "languages; correct it:\n%.1000s",
                     language->name, why.text);
}

bool probe_flags(Worker *worker, const Problem *problem, Error *error) {
    const Languages *languages = worker->engine->languages;
    for (size_t i = 0; i < languages->count; i++)
        if (!probe_language(worker, problem, &languages->items[i], error))
            return false;
    return true;
}
