/* The command line, parsed. An option that was not given is zero. */
#pragma once

#include "grade/grade.h"
#include "grade/total.h"
#include "workflow/hunt_source.h"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped for reading */
typedef struct {
    Words operands; /* after the command's name */

    /* Shared. */
    const char *format; /* one that the command offers; its first unless given */
    JudgingOptions judging;
    Lang lang;  /* from --lang, else the locale */
    bool color; /* for standard output: from --color, NO_COLOR and whether it is a terminal */
    const char *lang_name, *color_when; /* those two options as they were typed */
    bool help, version;
    const char *out;

    /* run */
    bool watch;
    const char *input;
    /* gen */
    bool check;
    /* check */
    const char *solutions, *changed_since;
    /* hunt, harden */
    SearchOptions search;
    const char *save;
    bool write;
    /* grade */
    GradeOptions grade;
    /* total */
    TotalOptions total;
    /* cache */
    bool clear;
} Args;
