/* A brute force can be wrong too, and would then get a right program blamed. */
#pragma once

#include "hunt/hunt_setup.h"

/* The user's error if the reference gives a wrong answer to one of the first small tests. Tests
 * that are hidden or have no answer, and those that it is not made for, are passed over. */
bool reference_check(HuntSetup *setup, Suite suite, Error *error);
