/* The commands, one file each. */
#pragma once

#include "cli/args.h"

enum { EXIT_FINE = 0, EXIT_UNWANTED = 1 };

/* Gives the exit status. To fail, fill `error` and return its kind; main prints it. The number of
 * operands, and the options that the command needs, have been checked. */
typedef int CommandMain(const Args *args, Error *error);

CommandMain run_main, gen_main, check_main, hunt_main, harden_main, grade_main, report_main,
    merge_main, import_main, export_main, new_main, doctor_main, cache_main, help_main;
