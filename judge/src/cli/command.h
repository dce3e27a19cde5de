/* parse.c reads the command line into Args, by the table in options.c. Each command, in commands/,
 * then hands its options to a function of workflow/, check/ or grade/, and prints what comes back.
 */
#pragma once

#include "cli/args.h"
#include "report/terminal/terminal.h"

enum { EXIT_FINE = 0, EXIT_UNWANTED = 1 };

/* Gives the exit status. To fail, fill `error` and return its kind; main prints it. The number of
 * operands, and the options that the command needs, have been checked. */
typedef int CommandMain(const Args *args, Error *error);

CommandMain run_main, gen_main, check_main, hunt_main, harden_main, infer_main, grade_main,
    report_main, merge_main, total_main, import_main, export_main, new_main, doctor_main,
    cache_main, help_main;

/* For the commands whose operands are PROBLEM PATH... */
static inline const Problem *open_problem(Context *context, const Args *args, Error *error) {
    return context_open_problem(context, &args->judging, args->operands.items[0], error);
}

static inline Words source_paths(const Args *args) {
    return (Words){args->operands.items + 1, args->operands.count - 1, 0};
}

static inline Terminal standard_output(const Args *args) {
    return terminal_of(stdout, args->lang, args->color);
}
