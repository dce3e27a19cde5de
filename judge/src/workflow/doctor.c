#include "workflow/doctor.h"

#include "base/interrupt.h"
#include "engine/verdict/flags_probe.h"

static Feature try_language(Context *context, const Language *language, const BuildExtras *extras) {
    Arena *arena = &context->results.arena;
    if (!language->sample)
        return (Feature){language->name, false, MSG("not tried: its row has no `sample`")};
    AUTO(program_free) Program program = {0};
    Error error = {0};
    const bool works = sample_runs(engine_worker(context->engine), rules_named("classroom"),
                                   language, extras, &program, &(bool){false}, &error);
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
