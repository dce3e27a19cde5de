#include "cli/options.h"

#define FIELD(value_kind, member) .kind = VALUE_##value_kind, .field = offsetof(Args, member)
#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }

/* clang-format off */
const Option option_table[OPTION_COUNT] = {
    [OPTION_OUT] = {"--out", "PATH", FIELD(FILE, out),
        .help = N_("where to write")},
    [OPTION_WATCH] = {"--watch", NULL, FIELD(NONE, watch),
        .help = N_("judge again on each save")},
    [OPTION_INPUT] = {"--input", "FILE", FIELD(FILE, input),
        .help = N_("run the source and the reference on your own input; - is standard input")},
    [OPTION_CHECK] = {"--check", NULL, FIELD(NONE, check),
        .help = N_("only compare with the stored data, and write nothing")},
    [OPTION_SOLUTIONS] = {"--solutions", "DIR", FIELD(FOLDER, solutions),
        .help = N_("check this folder in place of the problem's own solutions")},
    [OPTION_CHANGED_SINCE] = {"--changed-since", "REF", FIELD(TEXT, changed_since),
        .help = N_("judge only what has changed since this git revision")},
    [OPTION_REFERENCE] = {"--reference", "FILE", FIELD(FILE, search.reference),
        .help = N_("a right solution to compare with, such as a brute force")},
    [OPTION_GENERATOR] = {"--generator", "FILE", FIELD(FILE, search.generator),
        .help = N_("your own program that prints one input; its argument is a seed")},
    [OPTION_SAVE] = {"--save", "DIR", FIELD(FOLDER, save),
        .help = N_("keep the failing input and its answer as a test in this folder")},
    [OPTION_ALL] = {"--all", NULL, FIELD(NONE, search.all),
        .help = N_("try every valid input")},
    [OPTION_WRITE] = {"--write", NULL, FIELD(NONE, write),
        .help = N_("add what is proposed to the problem's file")},
    [OPTION_FOR] = {"--for", "TIME", FIELD(DURATION, search.budget_ms),
        .help = N_("how long to search, such as 30s")},
    [OPTION_SEED] = {"--seed", "N", FIELD(SEED, search.seed),
        .help = N_("the seed of the random inputs")},
    [OPTION_FRESH] = {"--fresh", NULL, FIELD(NONE, search.fresh),
        .help = N_("start a fresh process for each input")},
    [OPTION_ROSTER] = {"--roster", "FILE", FIELD(FILE, grade.roster),
        .help = N_("the class list, as CSV or xlsx")},
    [OPTION_COLUMN] = {"--column", "NAME", FIELD(TEXT, grade.column),
        .help = N_("the column of a Canvas gradebook to fill in")},
    [OPTION_SCALE] = {"--scale", "STEPS", FIELD(TEXT, grade.scale),
        .help = N_("the words of a Moodle scale with their least scores, such as Fail=0,Pass=60")},
    [OPTION_PATTERN] = {"--pattern", "PATTERN", FIELD(TEXT, grade.pattern),
        .help = N_("how paths name students, for a layout that is not recognised")},
    [OPTION_OVERRIDES] = {"--overrides", "FILE", FIELD(FILE, grade.overrides_file),
        .help = N_("matches and scores that you have settled")},
    [OPTION_MARKS] = {"--marks", "FILE", FIELD(FILE, grade.marks_file),
        .help = N_("marks and comments that you gave by hand, as CSV or xlsx")},
    [OPTION_ATTEMPT] = {"--attempt", "WHICH", FIELD(CHOICE, grade.attempt), CHOICES("last", "best"),
        .help = N_("the attempt that counts")},
    [OPTION_RANKLIST] = {"--ranklist", "KIND", FIELD(CHOICE, grade.ranklist), CHOICES("icpc", "score"),
        .help = N_("how the ranklist is ordered")},
    [OPTION_DEADLINE] = {"--deadline", "TIME", FIELD(TEXT, grade.deadline),
        .help = N_("hand-ins after this time are late")},
    [OPTION_LATE_PENALTY] = {"--late-penalty", "RULE", FIELD(TEXT, grade.late_penalty),
        .help = N_("what a late hand-in loses")},
    [OPTION_STARTER] = {"--starter", "FILE", FIELD(FILES, grade.starters),
        .help = N_("code that students were given, which is no sign of copying; may be repeated")},
    [OPTION_COMPARE_WITH] = {"--compare-with", "PATH", FIELD(FILES, grade.compare_with),
        .help = N_("an earlier download or results folder that may have been copied from; may be repeated")},
    [OPTION_WEIGHTS] = {"--weights", "LIST", FIELD(TEXT, total.weights),
        .help = N_("the points that each folder is worth, in order, such as 20,30,50")},
    [OPTION_DROP_LOWEST] = {"--drop-lowest", "N", FIELD(TEXT, total.drop_lowest),
        .help = N_("leave out each student's N lowest assignments")},
    [OPTION_NEVER_DROP] = {"--never-drop", "DIR", FIELD(FILES, total.never_drop),
        .help = N_("a folder that always counts, such as an exam's; may be repeated")},
    [OPTION_ALLOW_UNCONFINED] = {"--allow-unconfined", NULL, FIELD(NONE, judging.allow_unconfined),
        .help = N_("go on although the kernel lacks a layer of confinement")},
    [OPTION_CLEAR] = {"--clear", NULL, FIELD(NONE, clear),
        .help = N_("empty the cache")},
    [OPTION_SHARD] = {"--shard", "I/N", FIELD(SHARD, judging.shard),
        .help = N_("judge only part I of N; `judge merge` joins the parts")},
    [OPTION_FORMAT] = {"--format", "FORMAT", FIELD(FORMAT, format),
        .help = N_("the form of the output")},
    [OPTION_RULES] = {"--rules", "NAME", FIELD(CHOICE, judging.overrides.rules), .choices = rules_names,
        .help = N_("the rule set, in place of the problem's")},
    [OPTION_TIME_LIMIT] = {"--time-limit", "TIME", FIELD(DURATION, judging.overrides.limits.time_ms),
        .help = N_("the time limit, such as 500ms or 2s")},
    [OPTION_MEMORY_LIMIT] = {"--memory-limit", "SIZE", FIELD(SIZE, judging.overrides.limits.memory_bytes),
        .help = N_("the memory limit, such as 64MB")},
    [OPTION_SKIP_GROUP] = {"--skip-group", "NAME", FIELD(TEXTS, judging.overrides.skip_groups),
        .help = N_("leave out a group of tests; may be repeated")},
    [OPTION_ALL_TESTS] = {"--all-tests", NULL, FIELD(NONE, judging.all_tests),
        .help = N_("run the tests after a failure too; the verdict stays the same")},
    [OPTION_NO_EXPLAIN] = {"--no-explain", NULL, FIELD(NONE, judging.no_explain),
        .help = N_("no notes, and no further inputs besides the tests")},
    [OPTION_NO_CACHE] = {"--no-cache", NULL, FIELD(NONE, judging.no_cache),
        .help = N_("neither read nor write the cache")},
    [OPTION_JOBS] = {"--jobs", "N", FIELD(JOBS, judging.jobs), .letter = 'j',
        .help = N_("programs at a time; one for each core by default")},
    [OPTION_LANG] = {"--lang", "LANG", FIELD(CHOICE, lang_name), .choices = lang_codes,
        .help = N_("the language of the output, in place of the locale's")},
    [OPTION_COLOR] = {"--color", "WHEN", FIELD(CHOICE, color_when), CHOICES("auto", "always", "never"),
        .help = N_("when to use colour")},
    [OPTION_HELP] = {"--help", NULL, FIELD(NONE, help), .letter = 'h',
        .help = N_("show help")},
    [OPTION_VERSION] = {"--version", NULL, FIELD(NONE, version), .letter = 'V',
        .help = N_("show the version")},
};

#define O(name) ((OptionSet)1 << OPTION_##name)
#define UNIVERSAL (O(LANG) | O(COLOR) | O(HELP) | O(VERSION))
#define ENGINE (O(JOBS) | O(NO_CACHE))
#define OVERRIDES (O(RULES) | O(TIME_LIMIT) | O(MEMORY_LIMIT) | O(SKIP_GROUP))
#define JUDGING (ENGINE | OVERRIDES | O(ALL_TESTS) | O(NO_EXPLAIN))
#define RESULT_FORMATS "table", "json", "junit", "markdown", "gradescope"

const Command command_table[] = {
    {"run", "[PROBLEM] PATH...", 1, ANY_NUMBER,
     .takes = JUDGING | O(ALLOW_UNCONFINED) | O(WATCH) | O(INPUT) | O(OUT) | O(SHARD),
     .formats = {RESULT_FORMATS},
     .summary = N_("judge source files, or every source under a folder"),
     .description = N_("Prints the status table. For one source it also shows each test, what went wrong on the "
         "failing one, and the smallest failing input that a short search finds. --out saves the "
         "results in a folder. Exits 0 if every source is accepted, and 1 if not."),
     .examples = {
         {"run guohezu mine.c", N_("judge one source on a shipped problem")},
         {"run sol.cpp", N_("use the samples that lie beside the source")},
         {"run guohezu mine.c --watch", N_("judge again on each save")},
         {"run guohezu class/ --format json", N_("judge a folder, for a script to read")}}},
    {"hunt", "[PROBLEM] SOURCE", 1, 2,
     .takes = JUDGING | O(WATCH) | O(REFERENCE) | O(GENERATOR) | O(SAVE) | O(ALL) | O(FOR) | O(SEED) | O(FRESH),
     .formats = {"table", "json"},
     .summary = N_("find the smallest input that a source fails on"),
     .description = N_("Compares the source with the reference on many inputs, small ones first. They come from "
         "the problem's declaration, from what its tests or the samples beside the source show, or "
         "from --generator. It shrinks a failure, and says what the failing inputs share. Exits 1 if it finds one."),
     .examples = {
         {"hunt guohezu mine.c", N_("search for ten seconds")},
         {"hunt guohezu mine.c --all", N_("try every valid input")},
         {"hunt sol.cpp --reference brute.cpp", N_("compare with a brute force, on inputs like the samples")},
         {"hunt sol.cpp --reference brute.cpp --generator gen.py --save test", N_("use your own inputs, and keep the failure")}}},
    {"grade", "PROBLEM [HANDINS]", 1, 2,
     .takes = JUDGING | O(OUT) | O(ROSTER) | O(COLUMN) | O(SCALE) |
               O(PATTERN) | O(OVERRIDES) | O(MARKS) | O(COMPARE_WITH) | O(ATTEMPT) |
              O(RANKLIST) | O(DEADLINE) | O(LATE_PENALTY) | O(STARTER) | O(ALLOW_UNCONFINED) | O(SHARD),
     .needs = O(OUT),
     .formats = {RESULT_FORMATS},
     .summary = N_("turn a class's hand-ins into a gradebook and reports"),
     .description = N_("HANDINS is the download as the platform gave it: a folder or an archive. PROBLEM may also "
         "be an assignment file, or a LemonLime contest folder, which needs no HANDINS. Exits 0 when everyone is graded, whatever the verdicts, and 1 when "
         "something needs your attention."),
     .examples = {
         {"grade guohezu export.zip --roster class.xlsx --out graded", N_("grade a class")},
         {"grade guohezu handins/ --rules classroom --out graded", N_("give partial scores, and forgive spacing")}}},
    {"report", "DIR", 1, 1,
     .formats = {RESULT_FORMATS},
     .summary = N_("draw the reports of a results folder again"),
     .description = N_("Reads DIR/results.json, and judges nothing."),
     .examples = {{"report graded --lang zh", N_("draw them in Chinese")}}},
    {"merge", "DIR...", 1, ANY_NUMBER,
     .takes = O(OUT) | O(JOBS) | O(MARKS), .needs = O(OUT),
     .formats = {RESULT_FORMATS},
     .summary = N_("join the results of shards"),
     .description = N_("Gives the reports that one run would give. Refuses a missing or doubled shard, and shards "
         "that were judged with different tests."),
     .examples = {{"merge part1 part2 --out graded", N_("join --shard 1/2 and --shard 2/2")}}},
    {"total", "DIR...", 1, ANY_NUMBER,
     .takes = O(OUT) | O(WEIGHTS) | O(DROP_LOWEST) | O(NEVER_DROP), .needs = O(OUT),
     .summary = N_("join the gradebooks of several assignments"),
     .description = N_("Each DIR is a folder that `grade` wrote. A student's total is the sum of their totals, "
         "unless weights are given. It stays blank while one of them awaits a decision or a mark. "
         "Exits 1 when something needs your attention."),
     .examples = {
         {"total lab1 lab2 lab3 --drop-lowest 1 --out course", N_("add up each student's best two")},
         {"total lab1 lab2 exam --weights 25,25,50 --out course", N_("make the exam worth half")}}},
    {"new", "NAME", 1, 1,
     .takes = ENGINE,
     .summary = N_("start a problem"),
     .description = N_("Makes a commented problem that passes `judge check` as it stands."),
     .examples = {{"new sum", N_("make the folder sum/")}}},
    {"gen", "PROBLEM", 1, 1,
     .takes = JUDGING | O(CHECK),
     .formats = {"table", "json"},
     .summary = N_("write a problem's test data from its reference"),
     .description = N_("The same problem gives the same bytes on every machine. With --check, exits 1 if the "
         "stored data is stale."),
     .examples = {
         {"gen sum", N_("write the data")},
         {"gen sum --check", N_("see whether it is current")}}},
    {"check", "[PROBLEM...]", 0, ANY_NUMBER,
     .takes = JUDGING | O(SOLUTIONS) | O(CHANGED_SINCE) | O(OUT),
     .formats = {RESULT_FORMATS},
     .summary = N_("check that data is current and solutions get their expected verdicts"),
     .description = N_("With no PROBLEM, checks every problem.yaml under the current folder. The reference must "
         "be accepted. A solution must get the verdict that its folder names (ac/, wa/, tle/, ...), "
         "or that a comment such as `// expected: WA` states. Exits 1 if anything is not as expected."),
     .examples = {
         {"check", N_("check every problem")},
         {"check guohezu --solutions mine/", N_("check another folder of solutions")},
         {"check --changed-since origin/main --format junit", N_("in CI, check what a branch touches")}}},
    {"harden", "PROBLEM PATH...", 2, ANY_NUMBER,
     .takes = JUDGING | O(ALLOW_UNCONFINED) | O(WRITE) | O(FOR) | O(SEED) | O(FRESH),
     .formats = {"table", "json"},
     .summary = N_("add tests for wrong programs that still pass"),
     .description = N_("Hunts in every accepted source, and proposes the fewest new tests that fail all those "
         "found faulty. Given a folder that `grade` wrote, it proposes the inputs that were found there."),
     .examples = {
         {"harden sum class/", N_("propose tests")},
         {"harden sum class/ --write", N_("add them to the problem")}}},
    {"infer", "PROBLEM", 1, 1,
     .takes = ENGINE | O(WRITE),
     .formats = {"table", "json"},
     .summary = N_("read a declaration of the input off the tests"),
     .description = N_("Prints the layout, the ranges and the conditions that hold in every test, for you to "
         "correct. Where a problem declares no input, hunt and harden assume the same."),
     .examples = {
         {"infer sum", N_("print the declaration")},
         {"infer sum --write", N_("add it to the problem")}}},
    {"import", "FILE", 1, 1,
     .takes = ENGINE | O(OUT), .needs = O(OUT),
     .formats = {"table", "json"},
     .summary = N_("read problems from another judge"),
     .description = N_("Recognises FPS XML, HUSTOJ and Luogu data, LemonLime contests, and Hydro, Kattis and Polygon packages. Writes one "
         "folder for each problem, and lists what it could not carry over."),
     .examples = {{"import old.xml --out problems", N_("import an FPS file")}}},
    {"export", "PROBLEM", 1, 1,
     .takes = ENGINE | OVERRIDES | O(OUT), .needs = O(FORMAT) | O(OUT),
     .formats = {"fps", "hustoj", "student"},
     .summary = N_("write a problem for another judge, or for students"),
     .description = N_("Writes one file for `fps`, and a data folder for `hustoj`. For `student`, writes a "
         "problem or an assignment with only its visible tests, and no reference or solutions."),
     .examples = {
         {"export guohezu --format fps --out guohezu.xml", N_("make a file to upload to HUSTOJ")},
         {"export guohezu --format student --out kit", N_("make a folder to hand out")}}},
    {"doctor", "", 0, 0,
     .takes = ENGINE,
     .formats = {"table", "json"},
     .summary = N_("describe this machine"),
     .description = N_("Tries each compiler and each layer of confinement."),
     .examples = {{"doctor", N_("see what works here")}}},
    {"cache", "[clear]", 0, 1,
     .takes = O(CLEAR),
     .formats = {"table", "json"},
     .summary = N_("show or clear the cache"),
     .description = N_("The cache is $JUDGE_CACHE, else judge/ in the XDG cache folder."),
     .examples = {{"cache --clear", N_("empty it")}}},
    {"help", "[COMMAND]", 0, 1,
     .formats = {"text", "man", "bash", "zsh"},
     .summary = N_("show help, the man page or shell completions"),
     .description = N_("With a COMMAND, shows its options and examples."),
     .examples = {
         {"help grade", N_("show the options of `grade`")},
         {"help --format bash", N_("print the completions for bash")}}},
    {0},
};

const char *const judge_summary = N_("compile, run and grade programs against a problem's tests");

const char *const problem_operand_help = N_("PROBLEM is a problem's folder or YAML file, the name of a shipped problem (guohezu, 1013), or a "
    "folder of NAME.in and NAME.out files. Options may stand anywhere; `--` ends them.");

const Term exit_statuses[] = {
    {"0", N_("all is as it should be")},
    {"1", N_("a verdict is not the one wanted, data is stale, or something needs attention")},
    {"2", N_("the call or the problem is wrong, or there is nothing to judge")},
    {"3", N_("the judge or the machine failed; never a student's zero")},
    {0},
};

const Term environment_variables[] = {
    {"JUDGE_CACHE", N_("the cache folder, in place of judge/ in the XDG cache folder")},
    {"JUDGE_CACHE_SIZE", N_("the most that the cache may hold, such as 500MB")},
    {"JUDGE_LANG", N_("the language of the output, in place of the locale's")},
    {"JUDGE_LANGUAGES", N_("a YAML table that adds or changes languages")},
    {"LC_ALL, LC_MESSAGES, LANG", N_("a Chinese locale selects Chinese output")},
    {"NO_COLOR", N_("if not empty, no colour unless --color always")},
    {"GITHUB_ACTIONS", N_("if `true`, `run` and `check` add annotations and a step summary")},
    {0},
};
/* clang-format on */

const Command *command_named(const char *name, Error *error) {
    const char *names[COUNT_OF(command_table)];
    size_t count = 0;
    for (const Command *command = command_table; command->name; command++) {
        if (streq(command->name, name))
            return command;
        names[count++] = command->name;
    }
    const char *nearest = nearest_word(name, names, count);
    if (nearest)
        fail_user(error, "unknown command `%s`; did you mean `%s`?", name, nearest);
    else
        fail_user(error, "unknown command `%s`; `judge --help` lists them", name);
    return NULL;
}

OptionSet universal_options(void) {
    return UNIVERSAL;
}

OptionSet command_options(const Command *command) {
    return command->takes | UNIVERSAL | (command->formats[0] ? O(FORMAT) : 0);
}

const char *const *option_choices(const Option *option, const Command *command) {
    return option->kind == VALUE_FORMAT ? command->formats : option->choices;
}
