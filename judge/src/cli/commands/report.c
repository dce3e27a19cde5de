/* judge report DIR */
#include "cli/command.h"
#include "cli/print.h"
#include "config/datetime.h"
#include "model/shard.h"
#include "results/results_json.h"

static bool redraw(const Args *args, const char *folder, Results *results, Error *error) {
    if (!results_load(folder, results, error))
        return false;
    if (results->shard && results->gradebook)
        return fail_user(error, "%s holds only shard %u of %u; join the shards with `judge merge`",
                         folder, results->shard->index, results->shard->count);
    if (results->gradebook && !time_zone_check(error))
        return false;
    /* A CI job asks for the results of `run` in another format, maybe from a read-only folder. */
    const bool only_prints = !results->gradebook && !streq(args->format, "table");
    return only_prints || output_folder_draw(folder, results, args->lang, error);
}

int report_main(const Args *args, Error *error) {
    const char *folder = args->operands.items[0];
    AUTO(results_free) Results results = {0};
    if (!redraw(args, folder, &results, error))
        return (int)error->kind;
    if (!results.gradebook)
        return print_run(args, &results, error);
    print_class(args, folder, &results, NULL);
    return EXIT_FINE;
}
