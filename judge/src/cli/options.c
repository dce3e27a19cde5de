#include "cli/options.h"

#define FIELD(value_kind, member) .kind = VALUE_##value_kind, .field = offsetof(Args, member)
#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }

/* clang-format off */
const Option option_table[OPTION_COUNT] = {
    [OPTION_OUT] = {"--out", "PATH", FIELD(FILE, out),
        .help = {"where to write", "写入的位置"}},
    [OPTION_WATCH] = {"--watch", NULL, FIELD(NONE, watch),
        .help = {"judge again on each save", "每次保存后重新评测"}},
    [OPTION_INPUT] = {"--input", "FILE", FIELD(FILE, input),
        .help = {"run the source and the reference on your own input; - is standard input",
                 "用自己的输入对比源程序与标准程序；- 表示标准输入"}},
    [OPTION_CHECK] = {"--check", NULL, FIELD(NONE, check),
        .help = {"only compare with the stored data, and write nothing", "只与现有数据比较，不写入"}},
    [OPTION_SOLUTIONS] = {"--solutions", "DIR", FIELD(FOLDER, solutions),
        .help = {"check this folder in place of the problem's own solutions",
                 "检查这个文件夹，而不是题目自带的解答"}},
    [OPTION_CHANGED_SINCE] = {"--changed-since", "REF", FIELD(TEXT, changed_since),
        .help = {"judge only what has changed since this git revision",
                 "只评测这个 git 版本之后改动的部分"}},
    [OPTION_ALL] = {"--all", NULL, FIELD(NONE, all),
        .help = {"try every valid input", "尝试所有合法输入"}},
    [OPTION_WRITE] = {"--write", NULL, FIELD(NONE, write),
        .help = {"add the proposed tests to the problem", "把建议的测试点加入题目"}},
    [OPTION_FOR] = {"--for", "TIME", FIELD(DURATION, budget_ms),
        .help = {"how long to search, such as 30s", "搜索多长时间，例如 30s"}},
    [OPTION_SEED] = {"--seed", "N", FIELD(SEED, seed),
        .help = {"the seed of the random inputs", "随机输入的种子"}},
    [OPTION_FRESH] = {"--fresh", NULL, FIELD(NONE, fresh),
        .help = {"start a fresh process for each input", "每个输入都启动一个新进程"}},
    [OPTION_ROSTER] = {"--roster", "FILE", FIELD(FILE, roster),
        .help = {"the class list, as CSV or xlsx", "学生名单（CSV 或 xlsx）"}},
    [OPTION_COLUMN] = {"--column", "NAME", FIELD(TEXT, column),
        .help = {"the column of a Canvas gradebook to fill in", "要填写的 Canvas 成绩册列名"}},
    [OPTION_SCALE] = {"--scale", "STEPS", FIELD(TEXT, scale),
        .help = {"the words of a Moodle scale with their least scores, such as Fail=0,Pass=60",
                 "Moodle 等级及各自的最低分，例如 不及格=0,及格=60"}},
    [OPTION_PATTERN] = {"--pattern", "PATTERN", FIELD(TEXT, pattern),
        .help = {"how paths name students, for a layout that is not recognised",
                 "无法自动识别时，说明路径如何表示学生"}},
    [OPTION_OVERRIDES] = {"--overrides", "FILE", FIELD(FILE, overrides_file),
        .help = {"matches and scores that you have settled", "手工指定的匹配和分数"}},
    [OPTION_ATTEMPT] = {"--attempt", "WHICH", FIELD(CHOICE, attempt), CHOICES("last", "best"),
        .help = {"the attempt that counts", "多次提交时以哪一次为准"}},
    [OPTION_RANKLIST] = {"--ranklist", "KIND", FIELD(CHOICE, ranklist), CHOICES("icpc", "score"),
        .help = {"how the ranklist is ordered", "排名方式"}},
    [OPTION_DEADLINE] = {"--deadline", "TIME", FIELD(TEXT, deadline),
        .help = {"hand-ins after this time are late", "截止时间，之后的提交算迟交"}},
    [OPTION_LATE_PENALTY] = {"--late-penalty", "RULE", FIELD(TEXT, late_penalty),
        .help = {"what a late hand-in loses", "迟交如何扣分"}},
    [OPTION_STARTER] = {"--starter", "FILE", FIELD(FILES, starters),
        .help = {"code that students were given, which is no sign of copying; may be repeated",
                 "发给学生的初始代码，不算抄袭；可重复"}},
    [OPTION_ALLOW_UNCONFINED] = {"--allow-unconfined", NULL, FIELD(NONE, allow_unconfined),
        .help = {"go on although the kernel lacks a layer of confinement",
                 "内核缺少隔离机制时仍然继续"}},
    [OPTION_CLEAR] = {"--clear", NULL, FIELD(NONE, clear),
        .help = {"empty the cache", "清空缓存"}},
    [OPTION_SHARD] = {"--shard", "I/N", FIELD(SHARD, shard),
        .help = {"judge only part I of N; `judge merge` joins the parts",
                 "只评测 N 份中的第 I 份；用 `judge merge` 合并"}},
    [OPTION_FORMAT] = {"--format", "FORMAT", FIELD(FORMAT, format),
        .help = {"the form of the output", "输出格式"}},
    [OPTION_RULES] = {"--rules", "NAME", FIELD(CHOICE, overrides.rules), .choices = rules_names,
        .help = {"the rule set, in place of the problem's", "评测规则，代替题目的设定"}},
    [OPTION_TIME_LIMIT] = {"--time-limit", "TIME", FIELD(DURATION, overrides.limits.time_ms),
        .help = {"the time limit, such as 500ms or 2s", "时间限制，例如 500ms 或 2s"}},
    [OPTION_MEMORY_LIMIT] = {"--memory-limit", "SIZE", FIELD(SIZE, overrides.limits.memory_bytes),
        .help = {"the memory limit, such as 64MB", "内存限制，例如 64MB"}},
    [OPTION_SKIP_GROUP] = {"--skip-group", "NAME", FIELD(TEXTS, overrides.skip_groups),
        .help = {"leave out a group of tests; may be repeated", "跳过一组测试点；可重复"}},
    [OPTION_ALL_TESTS] = {"--all-tests", NULL, FIELD(NONE, all_tests),
        .help = {"run the tests after a failure too; the verdict stays the same",
                 "出错后继续运行其余测试点；结果不变"}},
    [OPTION_NO_EXPLAIN] = {"--no-explain", NULL, FIELD(NONE, no_explain),
        .help = {"no notes, and no search for a small failing input", "不给出说明，也不寻找最小反例"}},
    [OPTION_NO_CACHE] = {"--no-cache", NULL, FIELD(NONE, no_cache),
        .help = {"neither read nor write the cache", "不读写缓存"}},
    [OPTION_JOBS] = {"--jobs", "N", FIELD(JOBS, jobs), .letter = 'j',
        .help = {"programs at a time; one for each core by default", "同时运行的程序数；默认每个核心一个"}},
    [OPTION_LANG] = {"--lang", "LANG", FIELD(CHOICE, lang_name), CHOICES("en", "zh"),
        .help = {"the language of the output, in place of the locale's", "输出语言，代替系统设定"}},
    [OPTION_COLOR] = {"--color", "WHEN", FIELD(CHOICE, color_when), CHOICES("auto", "always", "never"),
        .help = {"when to use colour", "何时使用颜色"}},
    [OPTION_HELP] = {"--help", NULL, FIELD(NONE, help), .letter = 'h',
        .help = {"show help", "显示帮助"}},
    [OPTION_VERSION] = {"--version", NULL, FIELD(NONE, version), .letter = 'V',
        .help = {"show the version", "显示版本"}},
};

#define O(name) ((OptionSet)1 << OPTION_##name)
#define UNIVERSAL (O(LANG) | O(COLOR) | O(HELP) | O(VERSION))
#define ENGINE (O(JOBS) | O(NO_CACHE))
#define OVERRIDES (O(RULES) | O(TIME_LIMIT) | O(MEMORY_LIMIT) | O(SKIP_GROUP))
#define JUDGING (ENGINE | OVERRIDES | O(ALL_TESTS) | O(NO_EXPLAIN))
#define RESULT_FORMATS "table", "json", "junit", "markdown", "gradescope"

const Command command_table[] = {
    {"run", run_main, "PROBLEM PATH...", 2, ANY_NUMBER,
     .takes = JUDGING | O(WATCH) | O(INPUT) | O(OUT) | O(SHARD),
     .formats = {RESULT_FORMATS},
     .summary = {"judge source files, or every source under a folder", "评测源文件，或文件夹下的所有源文件"},
     .description = {
         "Prints the status table. For one source it also shows each test, what went wrong on the "
         "failing one, and the smallest failing input that a short search finds. --out saves the "
         "results in a folder. Exits 0 if every source is accepted, and 1 if not.",
         "输出状态表。只有一个源文件时，还会显示每个测试点、出错的原因，以及短暂搜索得到的最小反例。"
         "--out 把结果保存到文件夹。全部正确时退出状态为 0，否则为 1。"},
     .examples = {
         {"run guohezu mine.c", {"judge one source on a shipped problem", "用自带的题目评测一个源文件"}},
         {"run tests/ mine.c", {"use a folder of NAME.in and NAME.out files", "使用存放 NAME.in 和 NAME.out 的文件夹"}},
         {"run guohezu mine.c --watch", {"judge again on each save", "每次保存后重新评测"}},
         {"run guohezu class/ --format json", {"judge a folder, for a script to read", "评测整个文件夹，供脚本读取"}}}},
    {"hunt", hunt_main, "PROBLEM SOURCE", 2, 2,
     .takes = JUDGING | O(ALL) | O(FOR) | O(SEED) | O(FRESH),
     .formats = {"table", "json"},
     .summary = {"find the smallest input that a source fails on", "寻找使程序出错的最小输入"},
     .description = {
         "Compares the source with the reference on inputs from the problem's declaration, small "
         "ones first, and shrinks a failure. Exits 1 if it finds one.",
         "按题目的输入声明从小到大生成输入，对比源程序与标准程序，并缩小反例。找到反例时退出状态为 1。"},
     .examples = {
         {"hunt guohezu mine.c", {"search for ten seconds", "搜索十秒"}},
         {"hunt guohezu mine.c --all", {"try every valid input", "尝试所有合法输入"}}}},
    {"grade", grade_main, "PROBLEM HANDINS", 2, 2,
     .takes = JUDGING | O(OUT) | O(ROSTER) | O(COLUMN) | O(SCALE) |
               O(PATTERN) | O(OVERRIDES) | O(ATTEMPT) |
              O(RANKLIST) | O(DEADLINE) | O(LATE_PENALTY) | O(STARTER) | O(ALLOW_UNCONFINED) | O(SHARD),
     .needs = O(OUT),
     .formats = {RESULT_FORMATS},
     .summary = {"turn a class's hand-ins into a gradebook and reports", "评测全班的作业，生成成绩册和报告"},
     .description = {
         "HANDINS is the download as the platform gave it: a folder or an archive. PROBLEM may also "
         "be an assignment file. Exits 0 when everyone is graded, whatever the verdicts, and 1 when "
         "something needs your attention.",
         "HANDINS 是从教学平台下载的文件夹或压缩包，PROBLEM 也可以是作业文件。"
         "所有人都已评分时退出状态为 0，有需要处理的事项时为 1。"},
     .examples = {
         {"grade guohezu export.zip --roster class.xlsx --out graded", {"grade a class", "给一个班评分"}},
         {"grade guohezu handins/ --rules classroom --out graded", {"give partial scores, and forgive spacing", "按测试点给分，不计较空白"}}}},
    {"report", report_main, "DIR", 1, 1,
     .formats = {RESULT_FORMATS},
     .summary = {"draw the reports of a results folder again", "根据保存的结果重新生成报告"},
     .description = {"Reads DIR/results.json, and judges nothing.", "读取 DIR/results.json，不重新评测。"},
     .examples = {{"report graded --lang zh", {"draw them in Chinese", "生成中文报告"}}}},
    {"merge", merge_main, "DIR...", 1, ANY_NUMBER,
     .takes = O(OUT) | O(JOBS), .needs = O(OUT),
     .formats = {RESULT_FORMATS},
     .summary = {"join the results of shards", "合并各分片的结果"},
     .description = {
         "Gives the reports that one run would give. Refuses a missing or doubled shard, and shards "
         "that were judged with different tests.",
         "生成与一次评测相同的报告。分片缺失、重复或测试数据不同时会拒绝合并。"},
     .examples = {{"merge part1 part2 --out graded", {"join --shard 1/2 and --shard 2/2", "合并 --shard 1/2 和 --shard 2/2"}}}},
    {"new", new_main, "NAME", 1, 1,
     .takes = ENGINE,
     .summary = {"start a problem", "新建题目"},
     .description = {"Makes a commented problem that passes `judge check` as it stands.",
                     "生成一道带注释的题目，无需修改即可通过 `judge check`。"},
     .examples = {{"new sum", {"make the folder sum/", "生成文件夹 sum/"}}}},
    {"gen", gen_main, "PROBLEM", 1, 1,
     .takes = JUDGING | O(CHECK),
     .formats = {"table", "json"},
     .summary = {"write a problem's test data from its reference", "用标准程序生成测试数据"},
     .description = {
         "The same problem gives the same bytes on every machine. With --check, exits 1 if the "
         "stored data is stale.",
         "同一道题在任何机器上生成的数据都相同。使用 --check 时，数据过期则退出状态为 1。"},
     .examples = {
         {"gen sum", {"write the data", "写入数据"}},
         {"gen sum --check", {"see whether it is current", "检查数据是否最新"}}}},
    {"check", check_main, "[PROBLEM...]", 0, ANY_NUMBER,
     .takes = JUDGING | O(SOLUTIONS) | O(CHANGED_SINCE) | O(OUT),
     .formats = {RESULT_FORMATS},
     .summary = {"check that data is current and solutions get their expected verdicts",
                 "检查数据是否最新、各解答的结果是否符合预期"},
     .description = {
         "With no PROBLEM, checks every problem.yaml under the current folder. The reference must "
         "be accepted. A solution must get the verdict that its folder names (ac/, wa/, tle/, ...), "
         "or that a comment such as `// expected: WA` states. Exits 1 if anything is not as expected.",
         "不指定 PROBLEM 时，检查当前文件夹下的每个 problem.yaml。标准程序必须正确；每份解答的结果必须与所在文件夹"
         "（ac/、wa/、tle/ 等）或注释（如 `// expected: WA`）一致。有不符之处时退出状态为 1。"},
     .examples = {
         {"check", {"check every problem", "检查所有题目"}},
         {"check guohezu --solutions mine/", {"check another folder of solutions", "检查另一个文件夹中的解答"}},
         {"check --changed-since origin/main --format junit", {"in CI, check what a branch touches", "在 CI 中只检查分支改动的部分"}}}},
    {"harden", harden_main, "PROBLEM PATH...", 2, ANY_NUMBER,
     .takes = JUDGING | O(WRITE) | O(FOR) | O(SEED) | O(FRESH),
     .formats = {"table", "json"},
     .summary = {"add tests for wrong programs that still pass", "为仍能通过的错误程序补充测试点"},
     .description = {
         "Hunts in every accepted source, and proposes the fewest new tests that fail all those "
         "found faulty.",
         "在每个已通过的程序中寻找反例，并给出能让它们全部出错的最少测试点。"},
     .examples = {
         {"harden sum class/", {"propose tests", "给出建议的测试点"}},
         {"harden sum class/ --write", {"add them to the problem", "把它们加入题目"}}}},
    {"import", import_main, "FILE", 1, 1,
     .takes = ENGINE | O(OUT), .needs = O(OUT),
     .formats = {"table", "json"},
     .summary = {"read problems from another judge", "从其他评测系统导入题目"},
     .description = {
         "Recognises FPS XML, HUSTOJ and Luogu data, and Hydro and Kattis packages. Writes one "
         "folder for each problem, and lists what it could not carry over.",
         "支持 FPS XML、HUSTOJ 和洛谷数据包，以及 Hydro 和 Kattis 题目包。每道题生成一个文件夹，并列出无法导入的内容。"},
     .examples = {{"import old.xml --out problems", {"import an FPS file", "导入 FPS 文件"}}}},
    {"export", export_main, "PROBLEM", 1, 1,
     .takes = ENGINE | OVERRIDES | O(OUT), .needs = O(FORMAT) | O(OUT),
     .formats = {"fps", "hustoj"},
     .summary = {"write a problem for another judge", "把题目导出到其他评测系统"},
     .description = {"Writes one file for `fps`, and a data folder for `hustoj`.",
                     "`fps` 生成一个文件，`hustoj` 生成一个数据文件夹。"},
     .examples = {{"export guohezu --format fps --out guohezu.xml", {"make a file to upload to HUSTOJ", "生成可上传到 HUSTOJ 的文件"}}}},
    {"doctor", doctor_main, "", 0, 0,
     .takes = ENGINE,
     .formats = {"table", "json"},
     .summary = {"describe this machine", "检查本机环境"},
     .description = {"Tries each compiler and each layer of confinement.", "逐一试用各编译器和各层隔离机制。"},
     .examples = {{"doctor", {"see what works here", "查看本机支持的功能"}}}},
    {"cache", cache_main, "[clear]", 0, 1,
     .takes = O(CLEAR),
     .formats = {"table", "json"},
     .summary = {"show or clear the cache", "查看或清空缓存"},
     .description = {"The cache is $JUDGE_CACHE, else judge/ in the XDG cache folder.",
                     "缓存位于 $JUDGE_CACHE，未设置时位于 XDG 缓存文件夹下的 judge/。"},
     .examples = {{"cache --clear", {"empty it", "清空缓存"}}}},
    {"help", help_main, "[COMMAND]", 0, 1,
     .formats = {"text", "man", "bash", "zsh"},
     .summary = {"show help, the man page or shell completions", "显示帮助、手册页或命令补全脚本"},
     .description = {"With a COMMAND, shows its options and examples.", "指定 COMMAND 时，显示它的选项和示例。"},
     .examples = {
         {"help grade", {"show the options of `grade`", "显示 `grade` 的选项"}},
         {"help --format bash", {"print the completions for bash", "输出 bash 的补全脚本"}}}},
    {0},
};

const Phrase judge_summary = {"compile, run and grade programs against a problem's tests",
                              "按题目的测试数据编译、运行程序并评分"};

const Phrase problem_operand_help = {
    "PROBLEM is a problem's folder or YAML file, the name of a shipped problem (guohezu, 1013), or a "
    "folder of NAME.in and NAME.out files. Options may stand anywhere; `--` ends them.",
    "PROBLEM 可以是题目文件夹或其 YAML 文件、自带题目的名称（guohezu、1013），或存放 NAME.in 和 NAME.out "
    "的文件夹。选项可以写在任何位置；`--` 之后不再识别选项。"};

const Term exit_statuses[] = {
    {"0", {"all is as it should be", "一切正常"}},
    {"1", {"a verdict is not the one wanted, data is stale, or something needs attention",
           "结果不符合预期、数据过期，或有需要处理的事项"}},
    {"2", {"the call or the problem is wrong, or there is nothing to judge", "命令或题目有误，或没有可评测的内容"}},
    {"3", {"the judge or the machine failed; never a student's zero", "评测程序或机器出错；绝不算作学生的零分"}},
    {0},
};

const Term environment_variables[] = {
    {"JUDGE_CACHE", {"the cache folder, in place of judge/ in the XDG cache folder",
                     "缓存文件夹，代替 XDG 缓存文件夹下的 judge/"}},
    {"JUDGE_CACHE_SIZE", {"the most that the cache may hold, such as 500MB", "缓存的容量上限，例如 500MB"}},
    {"JUDGE_LANGUAGES", {"a YAML table that adds or changes languages", "添加或修改语言的 YAML 表"}},
    {"LC_ALL, LC_MESSAGES, LANG", {"a Chinese locale selects Chinese output", "中文区域设置下输出中文"}},
    {"NO_COLOR", {"if not empty, no colour unless --color always", "非空时不使用颜色，除非指定 --color always"}},
    {"GITHUB_ACTIONS", {"if `true`, `run` and `check` add annotations and a step summary",
                        "为 `true` 时，`run` 和 `check` 会添加注解和步骤摘要"}},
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
