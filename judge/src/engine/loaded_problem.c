#include "engine/loaded_problem.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "compare/prompts.h"
#include "engine/test_command.h"
#include "engine/test_files.h"
#include "engine/verdict/command_check.h"
#include "engine/verdict/flags_probe.h"
#include "markup/inline_images.h"

static const uint64_t MOST_STATEMENT_BYTES = 16 * MIB;

static Bilingual copy_bilingual(Arena *arena, Bilingual text) {
    return (Bilingual){arena_strdup(arena, text.en), arena_strdup(arena, text.zh)};
}

static bool read_statement(Arena *arena, const char *path, const char **statement, Error *error) {
    AUTO(buf_free) Buf raw = {0}, text = {0}, whole = {0};
    if (!path)
        return true;
    if (!file_read(path, MOST_STATEMENT_BYTES, &raw, error))
        return false;
    text_decode(&text, buf_str(&raw));
    if (!text_check_no_nul(buf_str(&text), path, error))
        return false;
    AUTO_FREE char *folder = path_folder(path);
    statement_inline_images(&whole, buf_str(&text), folder);
    *statement = str_copy(arena, buf_str(&whole)).data;
    return true;
}

static Group copy_group(Arena *arena, const Group *group) {
    Group copy = *group;
    copy.name = arena_strdup(arena, group->name);
    copy.hint = copy_bilingual(arena, group->hint);
    copy.disputed = copy_bilingual(arena, group->disputed);
    copy.recipe = NULL;
    memset(&copy.needs, 0, sizeof copy.needs);
    for (size_t i = 0; i < group->needs.count; i++)
        ARENA_PUSH(arena, &copy.needs, group->needs.items[i]);
    return copy;
}

static ProblemRecord *record_of(Arena *arena, const Problem *problem, Error *error) {
    ProblemRecord *record = ARENA_NEW(arena, ProblemRecord, 1);
    *record = (ProblemRecord){
        .name = arena_strdup(arena, problem->name),
        .id = arena_strdup(arena, problem->id),
        .title = copy_bilingual(arena, problem->title),
        .limits = problem->limits,
        .rules = problem->rules,
        .tolerance = problem->tolerance,
        .has_checker = problem->checker.source != NULL,
        .interactive = problem->interactor.source != NULL,
        .ignores_prompts = problem->ignores_prompts,
    };
    record->rules.name = arena_strdup(arena, problem->rules.name);
    for (LanguageFlags *row = record->rules.flags; row < record->rules.flags + MOST_FLAG_ROWS;
         row++)
        *row = (LanguageFlags){arena_strdup(arena, row->language), arena_strdup(arena, row->flags)};
    for (size_t i = 0; i < problem->groups.count; i++)
        ARENA_PUSH(arena, &record->groups, copy_group(arena, &problem->groups.items[i]));
    for (size_t i = 0; i < problem->provided.count; i++) {
        const ProvidedFile *file = &problem->provided.items[i];
        ARENA_PUSH(arena, &record->provided,
                   (ProvidedFile){arena_strdup(arena, file->name), arena_strdup(arena, file->path),
                                  arena_strdup(arena, file->language), file->c_family,
                                  str_copy(arena, file->text)});
    }
    for (size_t i = 0; i < problem->source_rules.languages.count; i++)
        ARENA_PUSH(arena, &record->languages,
                   arena_strdup(arena, problem->source_rules.languages.items[i]));
    return read_statement(arena, problem->statement.en, &record->statement.en, error) &&
                   read_statement(arena, problem->statement.zh, &record->statement.zh, error)
               ? record
               : NULL;
}

static void add_case(Hasher *hasher, const TestRecord *record, const TestCase *test) {
    hasher_hash(hasher, record->input_hash);
    hasher_hash(hasher, record->answer_hash);
    test_settings_hash(hasher, &test->settings);
}

static Hash hash_case(const TestRecord *record, const TestCase *test) {
    Hasher hasher;
    hasher_start(&hasher, "test case");
    add_case(&hasher, record, test);
    hasher_number(&hasher, test->binary);
    return hasher_finish(&hasher);
}

/* A problem with none of this adds nothing. */
static void add_course_code(Hasher *hasher, const Problem *problem) {
    const SourceRules rules = problem->source_rules;
    for (size_t i = 0; i < problem->provided.count; i++) {
        hasher_text(hasher, problem->provided.items[i].name);
        hasher_bytes(hasher, problem->provided.items[i].text);
    }
    if (rules.languages.count || rules.forbidden.count || rules.recursive.count) {
        hasher_words(hasher, rules.languages);
        hasher_words(hasher, rules.forbidden);
        hasher_words(hasher, rules.recursive);
    }
}

/* The same on every machine, so that shards can be compared. */
static Hash hash_tests(const Problem *problem, const ProblemRecord *record, const TestCase *cases,
                       const TestRunner *runner) {
    Hasher hasher;
    hasher_start(&hasher, "tests");
    for (size_t i = 0; i < record->tests.count; i++) {
        const TestRecord *test = &record->tests.items[i];
        hasher_text(&hasher, test->name);
        hasher_text(&hasher, record->groups.items[test->group].name);
        hasher_number(&hasher, (uint64_t)(test->weight * 1e6));
        add_case(&hasher, test, &cases[i]);
    }
    test_runner_hash_checkers(runner, &hasher);
    add_course_code(&hasher, problem);
    if (record->ignores_prompts)
        hasher_text(&hasher, "prompts: ignore");
    return hasher_finish(&hasher);
}

/* A short binary answer may look like text, and a text may have a stray control character. */
static bool answers_are_binary(const ProblemRecord *record) {
    size_t binary = 0, filled = 0;
    for (size_t i = 0; i < record->tests.count; i++) {
        binary += text_has_binary_bytes(record->tests.items[i].answer.text);
        filled += record->tests.items[i].answer.total_bytes > 0;
    }
    return binary && 2 * binary >= filled;
}

/* Adds what the reference and the other tests say of each test, and hashes it. */
static bool complete_tests(Engine *engine, const TestRunner *runner, const ProblemRecord *record,
                           TestCase *cases, Arena *arena, Error *error) {
    const TestRecord *tests = record->tests.items;
    const size_t count = record->tests.count;
    const bool binary = answers_are_binary(record);
    for (size_t i = 0; i < count; i++) {
        cases[i].binary = binary;
        cases[i].hash = hash_case(&tests[i], &cases[i]); /* what is supplied is cached under this */
        if (!test_runner_supply(engine_worker(engine), runner, &cases[i], arena, error))
            return fail_within(error, "test %s", tests[i].name);
    }
    if (!command_mark_binary(arena, cases, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (test_settings_for_command(&cases[i].settings))
            cases[i].hash = hash_case(&tests[i], &cases[i]);
    return true;
}

/* What counts as a prompt in one test depends on the answers of all. */
static Hash key_of(const Engine *engine, const Problem *problem, const TestRunner *runner,
                   const AnswerWords *words) {
    const Hash key = test_runner_key(runner, engine);
    if (!problem->ignores_prompts || !words)
        return key;
    const Hash both[] = {key, answer_words_hash(words)};
    return hash_bytes((Str){(const char *)both, sizeof both});
}

LoadedProblem *loaded_problem_open(Engine *engine, const Problem *problem, const Suite *suite,
                                   Arena *arena, Error *error) {
    if (!suite->count) {
        fail_user(error, "%s has no tests to judge with", problem->name);
        return NULL;
    }
    ProblemRecord *record = record_of(arena, problem, error);
    if (!record || !probe_flags(engine_worker(engine), problem, error))
        return NULL;
    TestCase *cases = ARENA_NEW(arena, TestCase, suite->count);
    TestFileLoader loader = {.engine = engine, .arena = arena};
    for (size_t i = 0; i < suite->count; i++) {
        const Test *test = &suite->items[i];
        LoadedFile input, answer;
        if (!keep_going(error) || !test_file_load(&loader, test->input_path, true, &input, error) ||
            !test_file_load(&loader, test->answer_path, false, &answer, error))
            return NULL;
        cases[i] = (TestCase){input.data, answer.data, .settings = test->settings};
        ARENA_PUSH(
            arena, &record->tests,
            (TestRecord){arena_strdup(arena, test->name), test->group, test->weight, input.hash,
                         answer.hash, input.start, answer.start,
                         .command = command_line_of(arena, problem, &test->settings, input.start,
                                                    path_base(test->input_path))});
    }
    test_files_warn(&loader);
    TestRunner *runner = test_runner_open(engine_worker(engine), problem, error);
    if (!runner)
        return NULL;
    if (!complete_tests(engine, runner, record, cases, arena, error) ||
        !test_runner_probe_checkers(engine_worker(engine), runner, cases, suite->count, error)) {
        test_runner_close(runner);
        return NULL;
    }
    record->tests_hash = hash_tests(problem, record, cases, runner);
    LoadedProblem *loaded = ARENA_NEW(arena, LoadedProblem, 1);
    *loaded = (LoadedProblem){problem, record, runner, cases,
                              .key = key_of(engine, problem, runner, cases->settings.answer_words)};
    return loaded;
}

void loaded_problem_close(LoadedProblem *loaded) {
    if (!loaded)
        return;
    test_runner_close(loaded->runner);
    loaded->runner = NULL;
}
