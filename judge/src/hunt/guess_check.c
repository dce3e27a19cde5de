#include "hunt/guess_check.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "config/expected.h"
#include "model/expectation.h"
#include "testgen/suite.h"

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
        verdict_on(worker, check, witness, &check->shortest) != VERDICT_AC)
        program_free(witness);
    return keep_going(error);
}

static TestCase shortest_test(Suite suite) {
    TestCase shortest = {0};
    off_t least = 0;
    for (const Test *test = suite.items; test < suite.items + suite.count; test++) {
        struct stat status;
        if (!test->answer_path || stat(test->input_path, &status) ||
            (shortest.input.path && status.st_size >= least))
            continue;
        least = status.st_size;
        shortest = (TestCase){.input.path = test->input_path,
                              .answer.path = test->answer_path,
                              .settings = test->settings};
    }
    return shortest;
}

/* A validator knows what the rest can only guess. */
static bool is_needed(const GuessCheck *check) {
    return check->problem && !check->problem->validator;
}

bool guess_check_open(GuessCheck *check, Engine *engine, const Problem *problem,
                      const TestRunner *runner, Error *error) {
    *check = (GuessCheck){.problem = problem, .runner = runner};
    Suite suite = {0};
    if (!suite_prepare(engine, problem, &check->arena, &suite, error))
        return error->kind == ERROR_USER;
    check->shortest = shortest_test(suite);
    if (!is_needed(check) || !check->shortest.input.path)
        return true;
    if (!problem->interactor.source)
        check->answers = answer_forms_of(suite);
    WitnessBuilds builds = {check, witness_sources(engine, problem, &check->arena)};
    return engine_each(engine, builds.sources.count, build_witness, &builds, error);
}

void guess_check_free(GuessCheck *check) {
    for (size_t i = 0; i < MOST_WITNESSES; i++)
        program_free(&check->witnesses[i]);
    arena_free(&check->arena);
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

bool guess_check_allows(Worker *worker, const GuessCheck *check, const Program *accused,
                        const TestCase *test) {
    if (!is_needed(check))
        return true;
    if (answer_has_new_form(&check->answers, test->answer.bytes) ||
        !checker_accepts_answer(worker, check, test))
        return false;
    for (const Program *witness = check->witnesses; witness < check->witnesses + MOST_WITNESSES;
         witness++)
        if (witness->path &&
            !hash_equal(witness->files.items[0].hash, accused->files.items[0].hash) &&
            verdict_on(worker, check, witness, test) != VERDICT_AC)
            return false;
    return true;
}

bool guess_check_blames_input(Worker *worker, const GuessCheck *check, const Program *program) {
    return check->shortest.input.path &&
           (check->problem->checker.source || check->problem->interactor.source) &&
           verdict_on(worker, check, program, &check->shortest) != VERDICT_JE;
}
