/* The keys `provide`, `languages`, `forbid` and `recursive` of a problem file. */
#pragma once

#include "model/problem.h"

bool read_course_keys(Problem *problem, const Yaml *root, Error *error);
