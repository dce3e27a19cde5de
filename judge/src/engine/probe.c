#include "engine/probe.h"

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
    const Bench bench = {worker->sandbox, tools, .folder = folder};
    BuildEnd end;
    if (!folder || !bundle_write(&bundle, folder, error) ||
        !toolchain_build(worker->engine->toolchain, &bench, &order, &end, messages, error))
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

/* A missing or broken compiler is left for the submissions that need it. */
static bool probe_row(Worker *worker, const Problem *problem, LanguageFlags row, Error *error) {
    Engine *engine = worker->engine;
    const Language *language = language_named(engine->languages, row.language);
    Error ignored;
    const Tools *tools = language && language->sample
                             ? toolchain_tools(engine->toolchain, language, &ignored)
                             : NULL;
    if (!tools)
        return true;
    AUTO(arena_free) Arena arena = {0};
    const Words flags = words_split(&arena, row.flags);
    const Hash key = key_of(tools, flags);
    AUTO(buf_free) Buf messages = {0};
    if (cache_get(engine->cache, key, &messages) ||
        !build_sample(worker, tools, flags, &messages, &ignored))
        return true;
    if (!messages.len)
        cache_put(engine->cache, key, STR(""));
    return !messages.len || !probe_compiler(worker, tools, (Words){0}, &ignored) ||
           fail_at(error, (Place){.file = problem->file},
                   "nothing builds with the `flags` for %s under `rules`; correct them:\n%.1000s",
                   row.language, str_copy(&arena, str_trim(buf_str(&messages))).data);
}

bool probe_flags(Worker *worker, const Problem *problem, Error *error) {
    const Rules *shipped = rules_named(problem->rules.name);
    const LanguageFlags *rows = problem->rules.flags;
    for (size_t i = 0; i < MOST_FLAG_ROWS && rows[i].language; i++)
        if (!(shipped && streq(rows[i].flags, rules_flags(shipped, rows[i].language))) &&
            !probe_row(worker, problem, rows[i], error))
            return false;
    return true;
}
