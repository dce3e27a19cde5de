/* A hunt in a problem whose tests call the program with arguments and files. The calls stay as the
 * visible tests have them, and the standard input varies. */
#pragma once

#include "hunt/hunt.h"

/* Runs the tests whose input cannot vary, then hunts under each other call for a share of the time.
 * After a failure, the setup has the settings that it came under. */
bool hunt_calls(HuntSetup *setup, const Program *program, Suite suite, const HuntOptions *options,
                Arena *arena, HuntResult *findings, Error *error);
