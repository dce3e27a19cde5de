#include "hunt/guess_check.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "config/expected.h"
#include "hunt/inferred_input.h"
#include "model/expectation.h"
#include "testgen/suite.h"

enum { MOST_TRAIT_BYTES = 1 * MIB };

static bool is_same_file(const char *a, const char *b) {
    struct stat x, y;
    return b && !stat(a, &x) && !stat(b, &y) && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

/* C and C++ come first, as the quickest to run. */
static Words witness_sources(Engine *engine, const Problem *problem, Arena *arena) {
    Words files = {0}, chosen = {0};
    if (!problem->solutions || !folder_walk(problem->solutions, arena, &files, &(Error){0}))
        return chosen;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < files.count && chosen.count < MOST_WITNESSES; i++) {
            const char *path = files.items[i];
            const Language *language = language_of_name(engine_languages(engine), path);
            /* A source outside the folders of verdicts may be anybody's. */
            if (language && language->c_family == !round &&
                expected_by_folder(problem->solutions, path) == verdict_bit(VERDICT_AC) &&
                !is_same_file(path, problem->reference))
                ARENA_PUSH(arena, &chosen, path);
        }
    }
    return chosen;
}

void guess_check_hash(Engine *engine, const Problem *problem, Hasher *hasher) {
    AUTO(arena_free) Arena arena = {0};
    const Words sources = witness_sources(engine, problem, &arena);
    for (size_t i = 0; i < sources.count; i++) {
        Hash hash;
        if (hash_file(sources.items[i], &hash, &(Error){0}))
            hasher_hash(hasher, hash);
    }
}

/* VERDICT_JE if it cannot be judged. */
static Verdict verdict_on(Worker *worker, const GuessCheck *check, const Program *program,
                          const TestCase *test) {
    AUTO(arena_free) Arena arena = {0};
    TestResult result = {0};
    return test_runner_run(worker, check->runner, program, test, &arena, &result, &(Error){0})
               ? result.verdict
               : VERDICT_JE;
}

bool guess_check_passes(Worker *worker, const GuessCheck *check, const Program *program,
                        const TestCase *test) {
    return verdict_on(worker, check, program, test) == VERDICT_AC;
}

typedef struct {
    GuessCheck *check;
    Words sources;
} WitnessBuilds;

/* One that does not work here, as for another version of its language, would refute all inputs. */
static bool build_witness(Worker *worker, size_t index, void *context, Error *error) {
    const WitnessBuilds *builds = context;
    GuessCheck *check = builds->check;
    Program *witness = &check->witnesses[index];
    Problem solved = *check->problem;
    solved.reference = builds->sources.items[index];
    if (!program_build_reference(worker, &solved, NULL, witness, &(Error){0}) ||
        !guess_check_passes(worker, check, witness, check->tests.items))
        program_free(witness);
    return keep_going(error);
}

static void list_tests(GuessCheck *check, Suite suite) {
    for (const Test *test = suite.items; test < suite.items + suite.count; test++)
        if (test->answer_path)
            ARENA_PUSH(&check->arena, &check->tests,
                       (TestCase){.input.path = test->input_path,
                                  .answer.path = test->answer_path,
                                  .settings = test->settings});
}

/* From the shortest tests. Where those are few, most traits are missing by chance. */
static void read_traits(GuessCheck *check) {
    Traits traits = {.format = check->problem->input};
    size_t room = MOST_TRAIT_BYTES, count = 0;
    for (size_t i = 0; i < check->tests.count; i++) {
        AUTO(buf_free) Buf input = {0};
        if (!read_test_text(check->tests.items[i].input.path, room, &input, &(Error){0}))
            break;
        room -= MIN(input.len, room);
        buf_end_line(&input);
        count += traits_add(&traits, buf_str(&input));
    }
    if (count >= MANY_TESTS)
        check->traits = traits;
    else
        traits_free(&traits);
}

bool guess_check_is_needed(const GuessCheck *check) {
    return check->problem && !check->problem->validator;
}

bool guess_check_open(GuessCheck *check, Engine *engine, const Problem *problem,
                      const TestRunner *runner, Error *error) {
    *check = (GuessCheck){.problem = problem, .runner = runner};
    Suite suite = {0};
    if (!suite_prepare(engine, problem, &check->arena, &suite, error))
        return error->kind == ERROR_USER;
    list_tests(check, suite_shortest_first(&check->arena, suite));
    if (!guess_check_is_needed(check) || !check->tests.count)
        return true;
    read_traits(check);
    WitnessBuilds builds = {check, witness_sources(engine, problem, &check->arena)};
    return engine_each(engine, builds.sources.count, build_witness, &builds, error);
}

void guess_check_free(GuessCheck *check) {
    for (size_t i = 0; i < MOST_WITNESSES; i++)
        program_free(&check->witnesses[i]);
    traits_free(&check->traits);
    arena_free(&check->arena);
}

bool guess_check_resembles(const GuessCheck *check, Str input) {
    return !check->traits.outcomes || traits_cover(&check->traits, input);
}

/* A checker verifies an output against the input, so it refuses what a reference makes of an input
 * that has no answer. */
static bool checker_accepts_answer(Worker *worker, const GuessCheck *check, const TestCase *test) {
    Verdict verdict;
    return !check->problem->checker.source || check->problem->interactor.source ||
           (test_runner_compare(worker, check->runner, NULL, test, test->answer.bytes, &verdict,
                                &(Error){0}) &&
            verdict == VERDICT_AC);
}

bool guess_check_asks(const GuessCheck *check, size_t witness, const Program *accused) {
    const Program *program = &check->witnesses[witness];
    return program->path && !hash_equal(program->files.items[0].hash, accused->files.items[0].hash);
}

bool guess_check_allows(Worker *worker, const GuessCheck *check, const Program *accused,
                        const TestCase *test) {
    if (!guess_check_is_needed(check))
        return true;
    if (!guess_check_resembles(check, test->input.bytes) ||
        !checker_accepts_answer(worker, check, test))
        return false;
    for (size_t i = 0; i < MOST_WITNESSES; i++)
        if (guess_check_asks(check, i, accused) &&
            !guess_check_passes(worker, check, &check->witnesses[i], test))
            return false;
    return true;
}

bool guess_check_blames_input(Worker *worker, const GuessCheck *check, const Program *program) {
    return check->tests.count &&
           (check->problem->checker.source || check->problem->interactor.source) &&
           verdict_on(worker, check, program, check->tests.items) != VERDICT_JE;
}
