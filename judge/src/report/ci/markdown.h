/* GitHub-flavoured Markdown, for step summaries and comments. */
#pragma once

#include "model/result.h"
#include "report/terminal/terminal.h"

void print_markdown(const Terminal *term, const Results *results);
