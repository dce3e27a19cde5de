/* The parts of the Kattis reader. */
#pragma once

#include "exchange/draft.h"
#include "exchange/package.h"

typedef struct {
    Package package;
    Draft *draft;
    const Yaml *about, *constants; /* problem.yaml, and its key of that name; either may be NULL */
    bool legacy, scoring, interactive;
    /* Set while the tests are read. */
    Words output_arguments;
    bool has_arguments;   /* a group has set those */
    bool input_arguments; /* the input validators take some */
} Kattis;

bool read_kattis_tests(Kattis *kattis, Error *error);
bool read_kattis_statements(const Kattis *kattis, Error *error);
