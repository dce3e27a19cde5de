/* The functions that a schema calls at its sites. */
#pragma once

#include <stdbool.h>

#include "fix/embedded/trial_file.h"

/* Makes the hooks follow the row's settings, and mark the sites that they reach in `reached`. */
void hooks_start(ExchangeFile *exchange, const TrialRow *row, uint8_t *reached);
/* Gives the steps that the run took, and whether it was stopped for taking or printing too much. */
uint32_t hooks_finish(bool *stopped);
