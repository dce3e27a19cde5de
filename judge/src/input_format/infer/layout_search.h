#pragma once

#include "input_format/infer/layout.h"

/* Finds the simplest layout that reads every test whole. False if a bounded search meets none. */
bool layout_search(const TestText *text, Layout *layout);
