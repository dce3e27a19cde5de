/* What `run` prints: headings and status tables, then one source in full or several in brief. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

void print_run_report(const Terminal *term, const Results *results);
/* How it starts for one submission: the heading, its row and its groups. detail.h has the rest. */
void print_lone_verdict(const Terminal *term, const Results *results);
/* Part of that report: who would pass under `--rules classroom` or with `--skip-group`. */
void print_suggestions(const Terminal *term, const Results *results);
