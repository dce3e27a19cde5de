#include "cli/source_call.h"

#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "workflow/sample_problem.h"
#include "workflow/watch.h"

static bool names_problem(const Args *args) {
    return args->operands.count > 1;
}

Words call_sources(const Args *args) {
    return names_problem(args) ? source_paths(args) : args->operands;
}

const Problem *call_open_problem(Context *context, const Args *args, bool answers_needed,
                                 Error *error) {
    if (names_problem(args))
        return open_problem(context, args, error);
    const char *source = args->operands.items[0];
    if (is_folder(source) || str_among(str_of(path_extension(source)), ".yaml .yml") ||
        !*path_extension(source)) {
        fail_user(error, "a source file must follow the problem `%s`, as in `%s mine.c`", source,
                  source);
        return NULL;
    }
    Message taken;
    const Problem *problem =
        context_open_beside(context, &args->judging, source, answers_needed, &taken, error);
    if (!problem || !taken.packed)
        return problem;
    const Terminal term = standard_output(args);
    if (streq(args->format, "table"))
        term_paragraph(&term, 0, STYLE_DIM, taken);
    else
        print_diagnostic("%p", &taken);
    fflush(stdout);
    return problem;
}

static void say_waiting(Lang lang) {
    char clock[16] = "";
    const time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local))
        strftime(clock, sizeof clock, "%T", &local);
    fprintf(stderr, "\n[%s] %s\n", clock, tr(lang, "Save to judge again; Ctrl-C stops."));
}

/* An error is printed and waited out, but a user's error in the first run ends the watch. */
int call_repeat(const Args *args, CommandMain *once, Error *error) {
    if (!args->watch)
        return once(args, error);
    AUTO(watch_free)
    FileWatch watch = {.problem = names_problem(args) ? args->operands.items[0] : NULL,
                       .sources = call_sources(args),
                       .files = {args->input, args->search.reference, args->search.generator},
                       .saves_failures = args->save,
                       .events = -1};
    if (!watch_start(&watch, error))
        return (int)error->kind;
    for (bool first = true; keep_going(error); first = false) {
        if (!first && args->color && isatty(STDOUT_FILENO))
            fputs("\033[H\033[2J", stdout); /* clears the screen */
        *error = (Error){0};
        once(args, error);
        if (interrupted() || (first && error->kind == ERROR_USER))
            break;
        if (fflush(stdout) != 0 || ferror(stdout)) {
            fail_system(error, "cannot write the results");
            break;
        }
        if (error->kind)
            print_diagnostic("%p", ERROR_MESSAGE(error));
        say_waiting(args->lang);
        watch_wait(&watch);
    }
    return (int)error->kind;
}
