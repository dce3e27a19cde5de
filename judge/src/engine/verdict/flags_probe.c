#include "engine/verdict/flags_probe.h"

#include "base/file.h"
#include "engine/run/compiler_probe.h"
#include "engine/scratch.h"
#include "engine/test_case.h"

bool sample_runs(Worker *worker, const Rules *rules, const Language *language,
                 const BuildExtras *extras, Program *program, bool *crashed, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(scratch_release) char *folder = engine_new_folder(worker_engine(worker), error);
    *crashed = false;
    if (!folder)
        return false;
    const Problem problem = {.limits = {10000, 1024 * MIB}, .rules = *rules};
    const Submission sample = {
        language, .path = arena_printf(&arena, "%s/main%s", folder, language->extensions.items[0])};
    Invocation invocation = problem_invocation(&problem, &(TestCase){0}, MIB);
    invocation.sanitized = extras != NULL;
    if (extras)
        ARENA_PUSH(&arena, &invocation.environment, "ASAN_OPTIONS=detect_leaks=0");
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!file_create(sample.path, str_of(language->sample), error) ||
        !program_build(worker, &problem, &sample, extras, program, error) ||
        !(program->path || fail_judge(error, "%s", program->messages)) ||
        !program_run(worker, program, &invocation, &execution, error))
        return false;
    const Message failure = execution_failure(&arena, &execution);
    *crashed = failure.packed;
    return !*crashed || fail_user(error, "an empty program failed: %p", &failure);
}

typedef enum { SAMPLE_RUNS, SAMPLE_REJECTED, SAMPLE_CRASHES, SAMPLE_UNTRIED } SampleEnd;

/* `why` says what went wrong. */
static SampleEnd try_flags(Worker *worker, const Rules *rules, const Tools *tools,
                           const char *flags, Error *why) {
    const Rules own = {.process_is_error = rules->process_is_error,
                       .stack_bytes = 64 * MIB,
                       .most_source_bytes = MIB,
                       .flags = {{tools->language->name, flags}}};
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf messages = {0};
    if (!build_sample(worker, tools, words_split(&arena, flags), &messages, why))
        return SAMPLE_UNTRIED;
    if (messages.len) {
        fail_user(why, "%.1000s", str_copy(&arena, str_trim(buf_str(&messages))).data);
        return SAMPLE_REJECTED;
    }
    AUTO(program_free) Program program = {0};
    bool crashed;
    if (sample_runs(worker, &own, tools->language, NULL, &program, &crashed, why))
        return SAMPLE_RUNS;
    return crashed ? SAMPLE_CRASHES : SAMPLE_UNTRIED;
}

/* A missing or broken compiler is left for the submissions that need it. */
static bool probe_language(Worker *worker, const Problem *problem, const Language *language,
                           Error *error) {
    Engine *engine = worker_engine(worker);
    const Rules *rules = &problem->rules, *shipped = rules_named(rules->name);
    const char *flags = rules_flags(rules, language->name);
    const bool own_flags = !streq(flags, shipped ? rules_flags(shipped, language->name) : "");
    const bool own_command = language->own_compile && language->c_family;
    Error why, ignored;
    const Tools *tools = language->sample && (own_flags || own_command)
                             ? toolchain_tools(engine_toolchain(engine), language, &ignored)
                             : NULL;
    if (!tools)
        return true;
    AUTO(arena_free) Arena arena = {0};
    Words settings = words_split(&arena, flags);
    ARENA_PUSH(&arena, &settings, rules->process_is_error ? "runs alone" : "runs");
    const Hash key = probe_key(tools, settings);
    AUTO(buf_free) Buf nothing = {0};
    if (cache_get(engine_cache(engine), key, &nothing))
        return true;
    const SampleEnd end = try_flags(worker, rules, tools, flags, &why);
    if (end == SAMPLE_RUNS)
        cache_put(engine_cache(engine), key, STR(""));
    if (end == SAMPLE_RUNS || end == SAMPLE_UNTRIED)
        return true;
    const SampleEnd plain = try_flags(worker, rules, tools, "", &ignored);
    if (plain != end && plain != SAMPLE_UNTRIED)
        return fail_at(
            error, (Place){.file = problem->file},
            end == SAMPLE_REJECTED
                ? N_("nothing builds with the `flags` for %s under `rules`; correct them:\n%p")
                : N_("nothing runs with the `flags` for %s under `rules`; correct them:\n%p"),
            language->name, ERROR_MESSAGE(&why));
    return !own_command || end != SAMPLE_CRASHES ||
           fail_user(error,
                     "nothing runs that is built with the `compile` for %s in your table of "
                     "languages; correct it:\n%p",
                     language->name, ERROR_MESSAGE(&why));
}

bool probe_flags(Worker *worker, const Problem *problem, Error *error) {
    const Languages *languages = engine_languages(worker_engine(worker));
    for (size_t i = 0; i < languages->count; i++)
        if (!probe_language(worker, problem, &languages->items[i], error))
            return false;
    return true;
}
