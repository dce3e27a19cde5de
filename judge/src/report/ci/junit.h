/* JUnit XML: a suite for each problem, and a case for each submission and each failing finding. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

void print_junit(const Terminal *term, const Results *results);
