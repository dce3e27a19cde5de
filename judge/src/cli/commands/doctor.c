/* `judge doctor`: tries each compiler and each layer of confinement. */
#include "base/cores.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "cli/command.h"
#include "workflow/context.h"
#include "report/terminal/table.h"
#include "results/json.h"

typedef struct {
    const char *name;
    bool works;
    Message detail;
} Finding;

typedef VEC(Finding) Section;

/* Builds and runs the language's sample as a submission would be. */
static Finding try_language(Context *context, const Language *language, const BuildExtras *extras) {
    Arena *arena = &context->results.arena;
    Worker *worker = engine_worker(context->engine);
    const Problem problem = {.limits = {10000, 1024 * MIB}, .rules = *rules_named("classroom")};
    if (!language->sample)
        return (Finding){language->name, false, MSG("not tried: its row has no `sample`")};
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
    return (Finding){language->name, works,
                     works ? message_of_text(arena, program.compiler)
                           : message_copy(arena, error_message(&error))};
}

static Finding try_sanitizers(Context *context) {
    BuildExtras extras = {.compile_flags =
                              words_split(&context->results.arena, "-fsanitize=address,undefined")};
    const bool works =
        try_language(context, language_named(&context->languages, "C"), &extras).works;
    const Message with = MSG("notes can name the faulty line");
    const Message without =
        MSG("notes cannot name the faulty line; install GCC's libasan and libubsan");
    return (Finding){"ASan, UBSan", works, works ? with : without};
}

static Section describe_layers(Arena *arena, Layers layers) {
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
    Section section = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ARENA_PUSH(
            arena, &section,
            (Finding){rows[i].name, rows[i].works, rows[i].works ? rows[i].with : rows[i].without});
    return section;
}

static json_t *json_of_section(Section section, Lang lang) {
    json_t *array = json_array();
    for (size_t i = 0; i < section.count; i++) {
        AUTO_FREE char *detail = message_text(NULL, section.items[i].detail, lang);
        json_array_append_new(
            array, json_pack("{so sb so}", "name", json_of_text(section.items[i].name), "works",
                             section.items[i].works, "detail", json_of_text(detail)));
    }
    return array;
}

static void print_section(const Terminal *term, const char *title, Section section) {
    static const Column columns[3] = {{.alignment = ALIGN_LEFT}};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.indent = 2;
    for (size_t i = 0; i < section.count; i++) {
        const Finding *finding = &section.items[i];
        table_add(&table, STYLE_PLAIN, "%s", finding->name);
        table_add(&table, finding->works ? STYLE_GOOD : STYLE_BAD, "%s",
                  finding->works ? TR(term, "yes") : TR(term, "no"));
        table_add(&table, STYLE_PLAIN, "%s",
                  message_text(&table.arena, finding->detail, term->lang));
    }
    term_line(term, STYLE_BOLD, "%s", title);
    table_print(term, &table);
}

int doctor_main(const Args *args, Error *error) {
    Args uncached = *args;
    uncached.no_cache = true;
    AUTO(context_close) Context context = {0};
    if (!context_open(&context, &uncached, error))
        return (int)error->kind;
    Arena *arena = &context.results.arena;
    Section compilers = {0};
    for (size_t i = 0; i < context.languages.count; i++)
        ARENA_PUSH(arena, &compilers, try_language(&context, &context.languages.items[i], NULL));
    ARENA_PUSH(arena, &compilers, try_sanitizers(&context));
    if (!keep_going(error))
        return (int)error->kind;
    const Layers layers = engine_layers(context.engine);
    const Section confinement = describe_layers(arena, layers);
    const unsigned jobs = engine_jobs(context.engine), cores = usable_cores();
    if (streq(args->format, "json")) {
        json_print(stdout,
                   json_pack("{si ss si si sb si so so}", "format", 1, "version", JUDGE_VERSION,
                             "jobs", (int)jobs, "cores", (int)cores, "confined",
                             layers_confine(layers), "landlock_abi", layers.landlock_abi,
                             "compilers", json_of_section(compilers, args->lang), "layers",
                             json_of_section(confinement, args->lang)));
        putchar('\n');
        return EXIT_FINE;
    }
    const Terminal term = terminal_of(stdout, args->lang, args->color);
    term_line(&term, STYLE_PLAIN, TR(&term, "judge %s; jobs: %u; cores: %u"), JUDGE_VERSION, jobs,
              cores);
    print_section(&term, TR(&term, "Compilers"), compilers);
    print_section(&term, TR(&term, "Confinement"), confinement);
    return EXIT_FINE;
}
