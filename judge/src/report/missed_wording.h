/* What every report says of the inputs that the tests miss. */
#pragma once

#include "model/missed_inputs.h"

/* "9 accepted programs are wrong on these 2 inputs". */
Message missed_headline(Arena *arena, MissedInputs missed);
/* Where the expected output comes from, if not from a reference; else no message. */
Message basis_remark(const Counterexample *example);
/* The shell command that adds them as tests, from the results in `folder`; NULL if none can. */
const char *missed_command(Arena *arena, MissedInputs missed, const char *folder);
