/* `judge doctor`: tries each compiler and each layer of confinement. */
#include "workflow/doctor.h"
#include "base/cores.h"
#include "cli/command.h"
#include "report/terminal/table.h"
#include "results/json.h"

static json_t *json_of_features(Features features, Lang lang) {
    json_t *array = json_array();
    for (size_t i = 0; i < features.count; i++) {
        AUTO_FREE char *detail = message_text(NULL, features.items[i].detail, lang);
        json_array_append_new(
            array, json_pack("{so sb so}", "name", json_of_text(features.items[i].name), "works",
                             features.items[i].works, "detail", json_of_text(detail)));
    }
    return array;
}

static void print_features(const Terminal *term, const char *title, Features features) {
    static const Column columns[3] = {{.alignment = ALIGN_LEFT}};
    AUTO(table_free) Table table = TABLE_OF(columns);
    table.indent = 2;
    for (size_t i = 0; i < features.count; i++) {
        const Feature *feature = &features.items[i];
        table_add(&table, STYLE_PLAIN, "%s", feature->name);
        table_add(&table, feature->works ? STYLE_GOOD : STYLE_BAD, "%s",
                  feature->works ? TR(term, "yes") : TR(term, "no"));
        table_add(&table, STYLE_PLAIN, "%s",
                  message_text(&table.arena, feature->detail, term->lang));
    }
    term_line(term, STYLE_BOLD, "%s", title);
    table_print(term, &table);
}

int doctor_main(const Args *args, Error *error) {
    const JudgingOptions uncached = {.jobs = args->judging.jobs, .no_cache = true};
    AUTO(context_close) Context context = {0};
    Features compilers = {0}, confinement;
    if (!context_open(&context, &uncached, error) ||
        !try_machine(&context, &compilers, &confinement, error))
        return (int)error->kind;
    const Layers layers = engine_layers(context.engine);
    const unsigned jobs = engine_jobs(context.engine), cores = usable_cores();
    if (streq(args->format, "json")) {
        json_print(stdout,
                   json_pack("{si ss si si sb si so so}", "format", 1, "version", JUDGE_VERSION,
                             "jobs", (int)jobs, "cores", (int)cores, "confined",
                             layers_confine(layers), "landlock_abi", layers.landlock_abi,
                             "compilers", json_of_features(compilers, args->lang), "layers",
                             json_of_features(confinement, args->lang)));
        putchar('\n');
        return EXIT_FINE;
    }
    const Terminal term = standard_output(args);
    term_line(&term, STYLE_PLAIN, TR(&term, "judge %s; jobs: %u; cores: %u"), JUDGE_VERSION, jobs,
              cores);
    print_features(&term, TR(&term, "Compilers"), compilers);
    print_features(&term, TR(&term, "Confinement"), confinement);
    return EXIT_FINE;
}
