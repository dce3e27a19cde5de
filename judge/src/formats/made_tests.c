#include "formats/made_tests.h"

#include "base/file.h"
#include "config/problem_file.h"
#include "engine/run/program.h"
#include "testgen/plan.h"

typedef struct {
    ImportProblem *incoming;
    const char *folder; /* the problem without its tests */
    ImportTestList tests;
    ImportTest *made; /* for each test, the paths of its new files */
    Words sources;    /* of the generators */
    Program *generators;
    Problem *problem; /* NULL if no answer is to be made */
    Program reference;
} TestMaker;

static void maker_free(TestMaker *maker) {
    for (size_t i = 0; maker->generators && i < maker->sources.count; i++)
        program_free(&maker->generators[i]);
    program_free(&maker->reference);
    problem_free(maker->problem);
}

/* The last is the reference. */
static bool build(Worker *worker, size_t index, void *context, Error *error) {
    TestMaker *maker = context;
    if (index == maker->sources.count)
        return !maker->problem ||
               program_build_reference(worker, maker->problem, NULL, &maker->reference, error);
    AUTO_FREE char *path = path_join(maker->folder, maker->sources.items[index]);
    return program_build_tool(worker, path, &maker->generators[index], error);
}

static bool generate(Worker *worker, const TestMaker *maker, const ImportTest *test,
                     const char *path, Error *error) {
    const char *source = test->generator.items[0];
    size_t index = 0;
    while (!streq(maker->sources.items[index], source))
        index++;
    Invocation invocation = tool_invocation((Data){0});
    invocation.arguments = (Words){test->generator.items + 1, test->generator.count - 1, 0};
    invocation.has_own_folder = invocation.keeps_all_files = test->generated_file != NULL;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!program_run(worker, &maker->generators[index], &invocation, &execution, error) ||
        !execution_succeeded(&execution, source, error))
        return false;
    if (!test->generated_file)
        return execution_save(&execution, path, error);
    const NamedFile *file = named_files_find(&execution.files, test->generated_file);
    return file ? file_create(path, file->bytes, error)
                : fail_user(error, "%s did not write the file `%s`", source, test->generated_file);
}

static bool answer(Worker *worker, const TestMaker *maker, const char *input, const char *path,
                   Error *error) {
    Invocation invocation = tool_invocation((Data){.path = input});
    invocation.input_file = maker->incoming->input_file;
    invocation.output_file = maker->incoming->output_file;
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    return program_run(worker, &maker->reference, &invocation, &execution, error) &&
           execution_succeeded(&execution, maker->incoming->reference, error) &&
           execution_save(&execution, path, error);
}

/* On Windows a program reads CRLF as LF, and here a strict validator would refuse it. */
static bool use_lf(const char **path, const char *new_path, Error *error) {
    AUTO(buf_free) Buf text = {0};
    if (!*path)
        return true;
    if (!file_read(*path, MOST_TEST_BYTES, &text, error))
        return false;
    if (!str_find(buf_str(&text), "\r\n") || text_has_binary_bytes(buf_str(&text)))
        return true;
    buf_replace(&text, "\r\n", "\n");
    *path = new_path;
    return file_write(new_path, buf_str(&text), error);
}

static bool make_test(Worker *worker, size_t index, void *context, Error *error) {
    const TestMaker *maker = context;
    ImportTest *test = maker->tests.items[index];
    const ImportTest *made = &maker->made[index];
    const bool needs_answer = !test->answer && maker->problem;
    if (test->generator.count)
        test->input = made->input;
    if ((test->generator.count && !generate(worker, maker, test, made->input, error)) ||
        !use_lf(&test->input, made->input, error) || !use_lf(&test->answer, made->answer, error) ||
        (needs_answer && !answer(worker, maker, test->input, made->answer, error)))
        return fail_within(error, "test %s", test->name);
    test->answer = needs_answer ? made->answer : test->answer;
    return true;
}

static bool can_answer(const ImportProblem *incoming, Error *error) {
    if (incoming->interactor.source)
        return !incoming->needs_answers ||
               fail_user(error, "its checker needs answers, which only a run against the "
                                "interactor gives; download the full package, which has them");
    return incoming->reference ||
           fail_user(error, "it lacks answers, and no accepted solution is in a language that this "
                            "judge has; download the full package, which has them");
}

static bool write_programs(TestMaker *maker, bool answers, Error *error) {
    ImportProblem bare = *maker->incoming;
    bare.arena = (Arena){0};
    bare.groups.count = 0;
    const bool written = import_write(&bare, maker->folder, maker->folder, error);
    arena_free(&bare.arena);
    if (!written || !answers)
        return written;
    maker->problem = problem_load(maker->folder, NULL, error);
    return maker->problem;
}

bool make_missing_tests(Engine *engine, ImportProblem *incoming, const char *scratch,
                        Error *error) {
    Arena *arena = &incoming->arena;
    AUTO(maker_free)
    TestMaker maker = {incoming, arena_take(arena, path_join(scratch, "problem")),
                       .tests = import_all_tests(incoming)};
    maker.made = ARENA_NEW(arena, ImportTest, maker.tests.count);
    size_t inputs = 0, answers = 0;
    for (size_t i = 0; i < maker.tests.count; i++) {
        const ImportTest *test = maker.tests.items[i];
        maker.made[i].input = arena_printf(arena, "%s/%zu.in", scratch, i);
        maker.made[i].answer = arena_printf(arena, "%s/%zu.out", scratch, i);
        inputs += test->generator.count > 0;
        answers += !test->answer;
        if (test->generator.count && !words_contain(maker.sources, test->generator.items[0]))
            ARENA_PUSH(arena, &maker.sources, test->generator.items[0]);
    }
    if (answers && !can_answer(incoming, error))
        return false;
    answers = incoming->interactor.source ? 0 : answers;
    maker.generators = ARENA_NEW(arena, Program, maker.sources.count);
    if (!write_programs(&maker, answers > 0, error) ||
        !engine_each(engine, maker.sources.count + 1, build, &maker, error) ||
        !engine_each(engine, maker.tests.count, make_test, &maker, error)) {
        const Message reason = error_within_folder(arena, error, maker.folder, KEEP_LINES);
        return error->kind == ERROR_USER &&
               fail_user(error, "its tests could not be made: %p", &reason);
    }
    if (inputs || answers)
        import_note(incoming, "made here by its own programs: %zu inputs and %zu answers", inputs,
                    answers);
    return true;
}
