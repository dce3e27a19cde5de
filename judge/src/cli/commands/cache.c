/* `judge cache`: shows the cache, or clears it. */
#include "engine/cache/cache.h"
#include "base/units.h"
#include "cli/command.h"
#include "report/terminal/terminal.h"
#include "results/json.h"

static void print_usage(const Args *args, const char *folder, CacheUsage usage) {
    if (streq(args->format, "json")) {
        json_print(stdout,
                   json_pack("{si so sI sI sI}", "format", 1, "folder", json_of_text(folder),
                             "entries", (json_int_t)usage.entries, "bytes", (json_int_t)usage.bytes,
                             "bound", (json_int_t)usage.bound));
        putchar('\n');
        return;
    }
    const Terminal term = standard_output(args);
    term_line(&term, STYLE_PLAIN, TR(&term, "%s: %s entries, %.1fMB of at most %s"), folder,
              format_count(usage.entries).text, (double)usage.bytes / (double)MIB,
              format_size(usage.bound).text);
}

int cache_main(const Args *args, Error *error) {
    AUTO_FREE char *folder = cache_default_folder();
    const char *action = args->operands.count ? args->operands.items[0] : NULL;
    if (action && !streq(action, "clear")) {
        fail_user(error, "unknown action `%s`; expected `clear`, or nothing", action);
        return ERROR_USER;
    }
    if (!folder) {
        fail_user(error, "there is no cache folder; set JUDGE_CACHE or HOME");
        return ERROR_USER;
    }
    Cache *cache = cache_open(folder);
    if (action || args->clear)
        cache_clear(cache);
    print_usage(args, folder, cache_usage(cache));
    cache_close(cache);
    return EXIT_FINE;
}
