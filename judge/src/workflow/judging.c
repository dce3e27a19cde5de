#include "workflow/judging.h"

#include <sys/stat.h>

#include "base/interrupt.h"
#include "cli/command.h"
#include "cli/github.h"
#include "grade/output_folder.h"
#include "workflow/progress.h"
#include "workflow/sources.h"
#include "diagnose/diagnose.h"
#include "model/expectation.h"
#include "report/formats.h"

bool judge_jobs(const Context *context, const Job *jobs, size_t count, BatchOptions options,
                Error *error) {
    AUTO(progress_end) Progress bar = {.label = tr(context->args->lang, "Judging")};
    options.progress = progress_show;
    options.context = &bar;
    return !count || batch_judge(context->engine, jobs, count, &options, error);
}

bool explain_results(const Context *context, const Job *jobs, size_t count, bool thorough,
                     Error *error) {
    AUTO(progress_end) Progress bar = {.label = tr(context->args->lang, "Explaining")};
    const DiagnoseOptions options = {.lang = context->args->lang,
                                     .thorough = thorough,
                                     .progress = progress_show,
                                     .context = &bar};
    return context->args->no_explain || !count ||
           diagnose_jobs(context->engine, jobs, count, &options, error);
}

Result result_for_source(Arena *arena, const char *path) {
    struct stat status;
    return (Result){.source = path,
                    .user = source_user(arena, path),
                    .submitted = stat(path, &status) == 0 ? status.st_mtime : 0,
                    .deciding = NO_TEST};
}

bool out_is_free(const Args *args, Error *error) {
    AUTO(earlier_free) Earlier earlier = {0};
    return !args->out || outputs_inspect(args->out, HOLDING_RUN, &earlier, error);
}

/* False if any result has that status. */
static bool none_with(const Results *results, Status status, ErrorKind kind, Error *error) {
    const Result *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < results->submissions.count; i++)
        if (results->submissions.items[i].status == status && !count++)
            first = &results->submissions.items[i];
    if (!first)
        return true;
    AUTO_FREE char *others = count > 1 ? xasprintf(" and %zu more", count - 1) : xstrdup("");
    fail_user(error, "could not judge %s%s: %p", first->source, others, &first->reason);
    error->kind = kind;
    return false;
}

int results_publish(const Args *args, const Results *results, Error *error) {
    const Terminal term = terminal_of(stdout, args->lang, args->color);
    if (on_github_actions())
        github_publish(&term, args->format, results);
    else
        results_print(&term, args->format, results);
    if (!keep_going(error) || !none_with(results, STATUS_ERROR, ERROR_JUDGE, error) ||
        !none_with(results, STATUS_UNREADABLE, ERROR_USER, error))
        return (int)error->kind;
    const Tally tally = results_tally(results);
    return tally.unexpected || tally.failures ? EXIT_UNWANTED : EXIT_FINE;
}
