#include "workflow/doctor.h"

#include "base/file.h"
#include "base/interrupt.h"

/* Builds and runs the language's sample as a submission would be. */
static Feature try_language(Context *context, const Language *language, const BuildExtras *extras) {
    Arena *arena = &context->results.arena;
    Worker *worker = engine_worker(context->engine);
    const Problem problem = {.limits = {10000, 1024 * MIB}, .rules = *rules_named("classroom")};
    if (!language->sample)
        return (Feature){language->name, false, MSG("not tried: its row has no `sample`")};
    Error error;
    AUTO_FREE char *folder = engine_new_folder(context->engine, &error);
    const char *path =
        arena_printf(arena, "%s/sample%s", folder ? folder : "", language->extensions.items[0]);
    Invocation invocation = problem_invocation(&problem, &(TestCase){0}, 0);
    invocation.sanitized = extras != NULL;
    ARENA_PUSH(arena, &invocation.environment, "ASAN_OPTIONS=detect_leaks=0");
    AUTO(program_free) Program program = {0};
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    const bool works = folder && file_create(path, str_of(language->sample), &error) &&
                       program_build(worker, &problem, &(Submission){language, .path = path},
                                     extras, &program, &error) &&
                       (program.path || fail_judge(&error, "%s", program.messages)) &&
                       program_run(worker, &program, &invocation, &execution, &error) &&
                       execution_succeeded(&execution, "a sample program", &error);
    return (Feature){language->name, works,
                     works ? message_of_text(arena, program.compiler)
                           : message_copy(arena, error_message(&error))};
}

static Feature try_sanitizers(Context *context) {
    BuildExtras extras = {.compile_flags =
                              words_split(&context->results.arena, "-fsanitize=address,undefined")};
    const bool works =
        try_language(context, language_named(&context->languages, "C"), &extras).works;
    const Message with = MSG("notes can name the faulty line");
    const Message without =
        MSG("notes cannot name the faulty line; install GCC's libasan and libubsan");
    return (Feature){"ASan, UBSan", works, works ? with : without};
}

static Features describe_layers(Arena *arena, Layers layers) {
    const struct {
        const char *name;
        bool works;
        Message with, without;
    } rows[] = {
        {"Landlock", layers.landlock_abi > 0,
         message_new(arena, "ABI %d; guards files", layers.landlock_abi),
         MSG("programs can read your files and the answers; it needs Linux 5.13")},
        {"seccomp", layers.seccomp, MSG("refuses sockets, processes and other calls"),
         MSG("programs can open sockets, start processes and change files' modes")},
        {"ptrace", layers.tracing, MSG("finds the cause of a failure"),
         MSG("some failures lose their cause, and an MLE may show as RE")},
        {"no ASLR", layers.fixed_addresses, MSG("addresses are the same on every run"),
         MSG("a program with undefined behaviour may vary between runs")},
    };
    Features features = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ARENA_PUSH(
            arena, &features,
            (Feature){rows[i].name, rows[i].works, rows[i].works ? rows[i].with : rows[i].without});
    return features;
}

bool try_machine(Context *context, Features *compilers, Features *confinement, Error *error) {
    Arena *arena = &context->results.arena;
    for (size_t i = 0; i < context->languages.count; i++)
        ARENA_PUSH(arena, compilers, try_language(context, &context->languages.items[i], NULL));
    ARENA_PUSH(arena, compilers, try_sanitizers(context));
    *confinement = describe_layers(arena, engine_layers(context->engine));
    return keep_going(error);
}
