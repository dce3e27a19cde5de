/* The one table of options and commands. The parser, --help, the man page and the completions are
 * all drawn from it. main.c has the function that runs each command. */
#pragma once

#include "cli/args.h"

typedef enum {
    OPTION_OUT,
    OPTION_WATCH,
    OPTION_INPUT,
    OPTION_CHECK,
    OPTION_SOLUTIONS,
    OPTION_CHANGED_SINCE,
    OPTION_REFERENCE,
    OPTION_GENERATOR,
    OPTION_SAVE,
    OPTION_ALL,
    OPTION_WRITE,
    OPTION_FOR,
    OPTION_SEED,
    OPTION_FRESH,
    OPTION_ROSTER,
    OPTION_COLUMN,
    OPTION_SCALE,
    OPTION_PATTERN,
    OPTION_OVERRIDES,
    OPTION_MARKS,
    OPTION_ATTEMPT,
    OPTION_RANKLIST,
    OPTION_DEADLINE,
    OPTION_LATE_PENALTY,
    OPTION_STARTER,
    OPTION_COMPARE_WITH,
    OPTION_WEIGHTS,
    OPTION_DROP_LOWEST,
    OPTION_NEVER_DROP,
    OPTION_ALLOW_UNCONFINED,
    OPTION_CLEAR,
    OPTION_SHARD,
    OPTION_FORMAT,
    OPTION_RULES,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_SKIP_GROUP,
    OPTION_ALL_TESTS,
    OPTION_NO_EXPLAIN,
    OPTION_NO_CACHE,
    OPTION_JOBS,
    OPTION_LANG,
    OPTION_COLOR,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

/* A set of options: bit `1 << id` for each. */
typedef uint64_t OptionSet;

/* What an option's value is, and so what type its field of Args has. */
typedef enum {
    VALUE_NONE, /* bool */
    VALUE_TEXT, /* const char *, as are FILE, FOLDER, CHOICE and FORMAT */
    VALUE_FILE,
    VALUE_FOLDER,
    VALUE_CHOICE,
    VALUE_FORMAT,   /* one of the command's formats */
    VALUE_TEXTS,    /* Words: the option may be repeated */
    VALUE_FILES,    /* Words */
    VALUE_JOBS,     /* unsigned */
    VALUE_SEED,     /* uint64_t */
    VALUE_DURATION, /* uint32_t, in milliseconds */
    VALUE_SIZE,     /* uint64_t, in bytes */
    VALUE_SHARD,    /* sets `shard` and `shards` */
} OptionValue;

typedef struct {
    const char *name;  /* with its two dashes */
    const char *value; /* what help calls its value; NULL if it takes none */
    size_t field;      /* its offset in Args */
    const char *help;
    const char *const *choices; /* for VALUE_CHOICE, ending in NULL */
    OptionValue kind;
    char letter; /* its short form, or 0 */
} Option;

typedef struct {
    const char *line; /* after "judge " */
    const char *purpose;
} Example;

enum { MOST_FORMATS = 6, MOST_EXAMPLES = 4, ANY_NUMBER = 0x7FFFFFFF };

typedef struct {
    const char *name;
    const char *operands; /* as in the usage line */
    unsigned least, most; /* how many operands */
    OptionSet takes, needs;
    const char *formats[MOST_FORMATS + 1]; /* the default first, ending in NULL */
    const char *summary, *description;
    Example examples[MOST_EXAMPLES + 1]; /* ending in a NULL line */
} Command;

/* A term that help explains. A list of them ends in a NULL name. */
typedef struct {
    const char *name;
    const char *meaning;
} Term;

extern const char *const judge_summary, *const problem_operand_help;
extern const Term exit_statuses[], environment_variables[];
extern const Option option_table[OPTION_COUNT];
/* Ends in a row with a NULL name. */
extern const Command command_table[];

static inline bool set_has(OptionSet set, OptionId id) {
    return set >> id & 1;
}

/* NULL, with an error that names the nearest, if there is none. */
const Command *command_named(const char *name, Error *error);
/* Those that every command takes. */
OptionSet universal_options(void);
/* Those of its own, and the universal ones. */
OptionSet command_options(const Command *command);
/* The words that the option accepts under `command`, ending in NULL; NULL if it is no choice. */
const char *const *option_choices(const Option *option, const Command *command);
