/* The parts of the Kattis reader. */
#pragma once

#include "formats/import_problem.h"
#include "formats/package.h"

typedef struct {
    Package package;
    ImportProblem *incoming;
    const Yaml *about, *constants; /* problem.yaml, and its key of that name; either may be NULL */
    bool legacy, scoring, interactive;
    /* Set while the tests are read. */
    bool states_maxima;   /* some group is scored by the keys that came after the legacy format */
    bool input_arguments; /* the input validators take some */
} Kattis;

/* Each test gets the output validator's arguments that the folders and its own file give it. */
bool read_kattis_tests(Kattis *kattis, Error *error);
bool read_kattis_statements(const Kattis *kattis, Error *error);
