/* The standard input and output of each run. They are real descriptors, unless the program reaches
 * them only through stdio and iostreams: those are then served from memory, which saves five system
 * calls a run. */
#pragma once

#include "base/bytes.h"
#include "hunt/sweep/embedded/exchange_file.h"

void streams_open(ExchangeFile *exchange);
/* Before a run. */
void streams_rewind(Str input);
/* What that run printed. It lasts until the next one. */
Str streams_output(void);
