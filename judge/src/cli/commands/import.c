/* judge import */
#include "formats/import.h"

#include "cli/command.h"
#include "cli/print.h"
#include "config/languages.h"
#include "results/json.h"

typedef struct {
    Lang lang;
    bool json;
    size_t counts[IMPORT_STRAY + 1], reports;
} ImportCounts;

static void print_json(const Imported *imported, bool first) {
    static const char *const outcomes[] = {"written", "unchanged", "failed", "stray"};
    json_t *notes = json_array();
    for (size_t i = 0; i < imported->notes.count; i++)
        json_array_append_new(notes, json_of_message(imported->notes.items[i], LANG_EN));
    fputs(first ? "{\"format\": 1, \"problems\": [\n" : ",\n", stdout);
    json_print(stdout,
               json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:I, s:I, s:o}", "outcome",
                         outcomes[imported->outcome], "origin", json_of_text(imported->origin),
                         "from", json_of_text(imported->format), "title",
                         json_of_text(imported->title), "folder", json_of_text(imported->folder),
                         "reason", json_of_message(imported->reason, LANG_EN), "tests",
                         (json_int_t)imported->tests, "solutions", (json_int_t)imported->solutions,
                         "notes", notes));
}

static void print_problem(const Imported *imported, Lang lang) {
    AUTO(buf_free) Buf line = {0};
    buf_printf(&line, "%s: ", imported->folder ? imported->folder : imported->origin);
    if (imported->outcome == IMPORT_STRAY) {
        buf_puts(&line, tr(lang, "files of no problem"));
    } else {
        buf_printf(&line, "%s (", imported->title ? imported->title : "");
        buf_printf(&line, tr_plural(lang, "%zu test", "%zu tests", imported->tests),
                   imported->tests);
        buf_puts(&line, ", ");
        buf_printf(&line, tr_plural(lang, "%zu solution", "%zu solutions", imported->solutions),
                   imported->solutions);
        buf_puts(&line, imported->outcome == IMPORT_UNCHANGED ? tr(lang, "; already there)") : ")");
    }
    print_with_notes(buf_str(&line).data, imported->notes, lang);
}

static void report(const Imported *imported, void *context) {
    ImportCounts *totals = context;
    totals->counts[imported->outcome]++;
    if (imported->outcome == IMPORT_FAILED)
        print_diagnostic("%s: %s%snot imported: %p", imported->origin,
                         imported->title ? imported->title : "", imported->title ? ": " : "",
                         &imported->reason);
    if (totals->json)
        print_json(imported, !totals->reports++);
    else if (imported->outcome != IMPORT_FAILED)
        print_problem(imported, totals->lang);
    fflush(stdout);
}

int import_main(const Args *args, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Languages languages = {0};
    ImportCounts totals = {args->lang, .json = streq(args->format, "json")};
    const ImportOptions options = {
        args->out, {&languages, args->judging.jobs, args->judging.no_cache}, report, &totals};
    const bool read = languages_load(&arena, &languages, error) &&
                      import_problems(args->operands.items[0], &options, error);
    if (totals.reports)
        puts("\n]}");
    const size_t good = totals.counts[IMPORT_WRITTEN] + totals.counts[IMPORT_UNCHANGED];
    const size_t failed = totals.counts[IMPORT_FAILED];
    if (read && !good)
        fail_user(error, "nothing was imported");
    if (!read || !good)
        return (int)error->kind;
    if (!totals.json && good + failed > 1)
        printf(tr(args->lang, "%zu imported, %zu failed.\n"), good, failed);
    return failed ? EXIT_UNWANTED : EXIT_FINE;
}
