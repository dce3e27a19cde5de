/* The man page and the shells' completions, drawn from the table of options. */
#pragma once

#include <stdio.h>

#include "base/text.h"

void print_man_page(FILE *out, Lang lang);
void print_bash_completions(FILE *out);
void print_zsh_completions(FILE *out, Lang lang);
