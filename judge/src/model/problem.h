/* A problem as plain data. Paths are ready to open; what is absent is NULL, 0 or empty. */
#pragma once

#include "base/text.h"
#include "base/yaml.h"
#include "input_format/test_settings.h"
#include "model/course_code.h"
#include "model/rules.h"

typedef struct {
    uint32_t time_ms;
    uint64_t memory_bytes;
} Limits;

/* Decimal tokens match when they are within either bound. Both 0: no tolerance. */
typedef struct {
    double absolute, relative;
    bool integers; /* the bounds hold between two integers too, as on Kattis */
} Tolerance;

typedef enum {
    CONVENTION_TESTLIB,
    CONVENTION_HUSTOJ,
    CONVENTION_KATTIS,
    CONVENTION_UPJ,
    CONVENTION_LEMON
} Convention;

/* A checker or an interactor. */
typedef struct {
    const char *source;
    Convention convention;
    Words arguments;       /* after those of the convention */
    double full_points;    /* the score with which it gives a whole test; 0: its convention's */
    bool accepts_anything; /* it is meant to accept even empty output and nonsense */
    bool ignore_output;    /* an interactor's output file is only a log */
} CheckerSpec;

/* Code that the problem puts around a submission in one language. */
typedef struct {
    const char *language;
    Str before, after;
} Wrapper;

typedef struct {
    const char *name;
    Bilingual hint;
    Bilingual disputed;  /* why an instructor may skip it; shown when only such groups fail */
    bool hidden;         /* its data stays out of what students get */
    bool skipped;        /* by --skip-group: none of its tests is in the suite */
    bool all_or_nothing; /* its points need every one of its tests */
    double points;       /* negative: the sum of its tests' weights */
    VEC(size_t) needs;   /* earlier groups that must pass whole for this one to score */
    const struct Recipe *recipe; /* how its tests are made; NULL when they are only stored */
} Group;

typedef struct {
    const char *name;
    size_t group;
    double weight; /* 1 unless the problem says otherwise */
    const char *input_path, *answer_path;
    TestSettings settings;
} Test;

/* A problem's tests, in the order that they run. */
typedef VEC(Test) Suite;

typedef struct {
    Arena arena;      /* owns the problem and all that it points to */
    const char *file; /* the YAML file; NULL for a bare folder of tests */
    const char *name; /* its folder's name, such as "guohezu" */
    /* The YAML files that it was read from, and each file that they name; for a group's
     * hand-written inputs, that may be a pattern. */
    Words files;
    const char *id;
    Bilingual title;
    Bilingual statement; /* paths of Markdown files */
    Limits limits;
    Limits forced; /* those of them that an option set, which replace the tests' own too */
    Rules rules;
    Tolerance tolerance;
    bool ignores_prompts;
    bool has_commands; /* some test has `args`, `exit`, `given`, `writes` or a `regex` */
    CheckerSpec checker, interactor;
    const char *input_file, *output_file; /* NOIP file I/O, such as "sum.in" */
    VEC(Wrapper) wrappers;
    ProvidedFiles provided;
    SourceRules source_rules;
    const char *reference, *validator, *drawer; /* sources */
    Words starters;                             /* sources that students were given */
    const char *testdata, *solutions;           /* folders */
    const struct InputFormat *input;            /* the input declaration */
    Message assumed;   /* if `input` was read off the tests: what it says, in one line */
    VEC(Group) groups; /* at least one */
    /* It was made for one source, and its tests are the samples beside that. Only for a hunt may
     * one lack its answer. */
    bool from_samples;
    Suite samples;
} Problem;
