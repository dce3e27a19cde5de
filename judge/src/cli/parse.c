#include "cli/parse.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <strings.h>
#include <unistd.h>

#include "base/units.h"
#include "cli/usage.h"

enum { MOST_JOBS = 1024, MOST_SHARDS = 1000000 };

/* An option as it was typed. Values are read only once the command is known. */
typedef struct {
    const Option *option; /* NULL: unknown */
    const char *name;
    const char *value; /* NULL: none */
} TypedOption;

typedef VEC(TypedOption) TypedOptions;

/* What getopt_long gives for an option: its letter, or else a number past all letters. */
static int option_code(const Option *option) {
    return option->letter ?: UCHAR_MAX + 1 + (int)(option - option_table);
}

/* getopt_long also takes `--form` for `--format`, and `-watch` for five letters. We take neither:
 * a later option would change what the one means, and the other is a slip to correct. */
static TypedOption read_option(const char *word, int code, Arena *arena) {
    const bool attached = word[1] != '-' && is_digit(word[2]);
    const size_t length = attached ? 2 : strcspn(word, "=");
    TypedOption typed = {.name = arena_copy(arena, word, length), .value = optarg};
    if (word[length])
        typed.value = word + length + !attached;
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++)
        if (option_code(option) == code &&
            (streq(option->name, typed.name) || (length == 2 && word[1] == code)))
            typed.option = option;
    return typed;
}

static bool looks_like_option(const char *word) {
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++)
        if (word[0] == '-' && option->letter && word[1] == option->letter)
            return true;
    return starts_with(word, "--");
}

static void sort_words(Words words, Arena *arena, Words *operands, TypedOptions *options) {
    struct option long_options[OPTION_COUNT + 1] = {0};
    /* `-` gives operands in their order, and `:` leaves the messages to us. */
    AUTO(buf_free) Buf letters = {0};
    buf_puts(&letters, "-:");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &option_table[id];
        long_options[id] =
            (struct option){.name = option->name + 2,
                            .has_arg = option->value ? required_argument : no_argument,
                            .val = option_code(option)};
        if (option->letter)
            buf_printf(&letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    const int argc = (int)words.count + 1;
    char **argv = ARENA_NEW(arena, char *, words.count + 2);
    argv[0] = (char *)"judge";
    for (size_t i = 0; i < words.count; i++)
        argv[i + 1] = (char *)words.items[i];

    optind = 0;
    for (int at = 1, code; (code = getopt_long(argc, argv, letters.data, long_options, NULL)) != -1;
         at = optind) {
        if (code == 1) {
            ARENA_PUSH(arena, operands, optarg);
        } else if (optind > at) {
            TypedOption typed =
                read_option(argv[at], code == '?' || code == ':' ? optopt : code, arena);
            /* The next word is no value after an unknown option, nor in `--out -j4`. */
            if (optind == at + 2 && (!typed.option || looks_like_option(argv[at + 1]))) {
                typed.value = NULL;
                optind--;
            }
            ARENA_PUSH(arena, options, typed);
        }
    }
    for (int i = optind; i < argc; i++)
        ARENA_PUSH(arena, operands, argv[i]);
}

/* `command` is NULL when it is not known. */
static bool fail_option(const TypedOption *typed, const Command *command, Error *error) {
    const char *names[OPTION_COUNT];
    size_t count = 0;
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (!command || set_has(command_options(command), id))
            names[count++] = option_table[id].name + 2;
    const char *nearest = nearest_word(typed->name + strspn(typed->name, "-"), names, count);
    AUTO(arena_free) Arena arena = {0};
    const Message fault =
        typed->option && command
            ? message_new(&arena, "`%s` does not take `%s`", command->name, typed->name)
            : message_new(&arena, "unknown option `%s`", typed->name);
    if (strchr(typed->name, '.'))
        return fail_user(error, "%p; for a file of that name, write `./%s`", &fault, typed->name);
    if (nearest)
        return fail_user(error, "%p; did you mean `--%s`?", &fault, nearest);
    return command ? fail_user(error, "%p; see `judge %s --help`", &fault, command->name)
                   : fail_user(error, "%p; see `judge --help`", &fault);
}

static bool read_choice(const TypedOption *typed, const char *const *choices, const char **out,
                        Error *error) {
    size_t count = 0;
    for (; choices[count]; count++) {
        if (strcasecmp(choices[count], typed->value) == 0) {
            *out = choices[count];
            return true;
        }
    }
    AUTO(buf_free) Buf text = {0};
    add_choices(&text, choices, lang_of_environment());
    const char *nearest = nearest_word(typed->value, choices, count);
    if (nearest)
        return fail_user(error, "%s takes %s, not `%s`; did you mean `%s`?", typed->name, text.data,
                         typed->value, nearest);
    return fail_user(error, "%s takes %s, not `%s`", typed->name, text.data, typed->value);
}

/* Digits that end at `end`. Gives what follows them, or NULL. */
static const char *read_number(const char *text, char end, uint64_t least, uint64_t most,
                               uint64_t *number) {
    char *rest;
    errno = 0;
    *number = strtoull(text, &rest, 10);
    const bool valid = is_digit(text[0]) && !errno && *rest == end;
    return valid && *number >= least && *number <= most ? rest : NULL;
}

static bool read_jobs(const char *text, unsigned *jobs) {
    uint64_t number;
    const bool valid = read_number(text, '\0', 1, MOST_JOBS, &number);
    *jobs = (unsigned)number;
    return valid;
}

static bool read_shard(const char *text, Args *args) {
    uint64_t shard, shards;
    const char *slash = read_number(text, '/', 1, MOST_SHARDS, &shard);
    if (!slash || !read_number(slash + 1, '\0', shard, MOST_SHARDS, &shards))
        return false;
    args->judging.shard = (unsigned)shard;
    args->judging.shards = (unsigned)shards;
    return true;
}

static bool fail_value(const TypedOption *typed, Message expected, Error *error) {
    return fail_user(error, "%s takes %p, not `%s`", typed->name, &expected, typed->value);
}

static bool store(const TypedOption *typed, const Command *command, Arena *arena, Args *args,
                  Error *error) {
    const Option *option = typed->option;
    const char *value = typed->value;
    void *field = (char *)args + option->field;
    if (option->kind == VALUE_NONE && value)
        return fail_user(error, "%s takes no value", typed->name);
    if (option->kind != VALUE_NONE && (!value || !value[0]))
        return fail_user(error, "%s needs a value: %s %s", typed->name, typed->name, option->value);
    switch (option->kind) {
    case VALUE_NONE:
        *(bool *)field = true;
        break;
    case VALUE_TEXT:
    case VALUE_FILE:
    case VALUE_FOLDER:
        *(const char **)field = value;
        break;
    case VALUE_TEXTS:
    case VALUE_FILES:
        ARENA_PUSH(arena, (Words *)field, value);
        break;
    case VALUE_CHOICE:
    case VALUE_FORMAT:
        return read_choice(typed, option_choices(option, command), field, error);
    case VALUE_JOBS:
        return read_jobs(value, field) || fail_value(typed, MSG("a number from 1 to 1024"), error);
    case VALUE_SEED:
        return read_number(value, '\0', 0, UINT64_MAX, field) ||
               fail_value(typed, MSG("a whole number"), error);
    case VALUE_DURATION:
        return parse_duration(value, field) ||
               fail_value(typed, MSG("a time such as 500ms or 2s"), error);
    case VALUE_SIZE:
        return parse_size(value, MIB, field) ||
               fail_value(typed, MSG("a size such as 64MB"), error);
    case VALUE_SHARD:
        return read_shard(value, args) ||
               fail_value(typed, MSG("I/N with I from 1 to N, such as 2/8"), error);
    }
    return true;
}

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

static bool wants_color(const char *when) {
    if (when && !streq(when, "auto"))
        return streq(when, "always");
    return !environment("NO_COLOR") && isatty(STDOUT_FILENO) &&
           !streq(environment("TERM") ?: "", "dumb");
}

static bool check_call(const Command *command, Words operands, OptionSet given, Error *error) {
    if (operands.count < command->least)
        return fail_user(error, "`%s` needs %s, as in `judge %s`", command->name, command->operands,
                         command->examples[0].line);
    if (operands.count && !command->most)
        return fail_user(error, "`%s` takes only options, so `%s` is one too many", command->name,
                         operands.items[0]);
    if (operands.count > command->most)
        return fail_user(error, "`%s` takes %s, so `%s` is one too many", command->name,
                         command->operands, operands.items[command->most]);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (set_has(command->needs & ~given, id))
            return fail_user(error, "`%s` needs %s %s, as in `judge %s`", command->name,
                             option_table[id].name, option_table[id].value,
                             command->examples[0].line);
    return true;
}

/* Only --lang and --color matter beside --help, so that it can be added to any line. */
static const Command *turn_to_help(TypedOptions *options, Words *operands, Error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < options->count; i++)
        if (options->items[i].option >= &option_table[OPTION_LANG])
            options->items[kept++] = options->items[i];
    options->count = kept;
    operands->count = MIN(operands->count, 1);
    return command_named("help", error);
}

/* Takes the command's name off `operands`. */
static const Command *find_command(TypedOptions *options, Words *operands, Error *error) {
    const TypedOption *unknown = NULL;
    for (size_t i = 0; i < options->count; i++) {
        const Option *option = options->items[i].option;
        if (option == &option_table[OPTION_HELP] || option == &option_table[OPTION_VERSION])
            return turn_to_help(options, operands, error);
        if (!option && !unknown)
            unknown = &options->items[i];
    }
    const Command *command = operands->count ? command_named(operands->items[0], error) : NULL;
    if (unknown) {
        fail_option(unknown, command, error);
        return NULL;
    }
    if (!operands->count)
        fail_user(error, "name a command, as in `judge %s`; `judge --help` lists them",
                  command_table[0].examples[0].line);
    else
        *operands = (Words){operands->items + 1, operands->count - 1, operands->count - 1};
    return command;
}

/* Through the environment, and before anything can fail, so that every error is in it too. */
static void choose_language(TypedOptions options) {
    for (size_t i = 0; i < options.count; i++)
        if (options.items[i].option == &option_table[OPTION_LANG] && options.items[i].value)
            setenv("JUDGE_LANG", options.items[i].value, 1);
}

const Command *parse_command_line(Words words, Arena *arena, Args *args, Error *error) {
    *args = (Args){0};
    TypedOptions options = {0};
    sort_words(words, arena, &args->operands, &options);
    choose_language(options);
    const Command *command = find_command(&options, &args->operands, error);
    if (!command)
        return NULL;
    args->format = command->formats[0];
    OptionSet given = 0;
    for (size_t i = 0; i < options.count; i++) {
        const TypedOption *typed = &options.items[i];
        const OptionId id = (OptionId)(typed->option - option_table);
        given |= (OptionSet)1 << id;
        if (!(set_has(command_options(command), id) || fail_option(typed, command, error)) ||
            !store(typed, command, arena, args, error))
            return NULL;
    }
    args->lang = lang_of_environment();
    args->color = wants_color(args->color_when);
    return check_call(command, args->operands, given, error) ? command : NULL;
}

bool asks_for_gradescope(Words words) {
    static const char *const format[] = {"gradescope"};
    for (size_t i = 0; i < words.count; i++) {
        if (words.items[i][0] != '-')
            continue;
        const char *equals = strchr(words.items[i], '=');
        const char *value = equals ? equals + 1 : i + 1 < words.count ? words.items[i + 1] : "";
        if (strcasecmp(value, format[0]) == 0 || nearest_word(value, format, 1))
            return true;
    }
    return false;
}
