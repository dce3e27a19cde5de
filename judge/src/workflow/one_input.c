#include "workflow/one_input.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "hunt/hunt_setup.h"

enum { MOST_INPUT_BYTES = 64 * MIB, BLOCK_BYTES = 64 * KIB };

#define TEST_NAME "input"

static LoadedProblem *load_single_test(Context *context, const Problem *problem,
                                       const TestSettings *settings, Str input, Str answer,
                                       Error *error) {
    Arena *arena = &context->results.arena;
    AUTO_FREE char *folder = engine_new_folder(context->engine, error);
    if (!folder)
        return NULL;
    Test *test = ARENA_NEW(arena, Test, 1);
    *test = (Test){.name = TEST_NAME,
                   .weight = 1,
                   .settings = *settings,
                   .input_path = arena_take(arena, path_join(folder, TEST_NAME ".in")),
                   .answer_path = arena_take(arena, path_join(folder, TEST_NAME ".out"))};
    if (!file_write(test->input_path, input, error) ||
        !file_write(test->answer_path, answer, error))
        return NULL;
    Problem *single = ARENA_NEW(arena, Problem, 1);
    *single = *problem;
    single->groups = (__typeof__(single->groups)){0};
    ARENA_PUSH(arena, &single->groups, (Group){.name = TEST_NAME, .points = -1});
    return loaded_problem_open(context->engine, single, &(Suite){test, 1, 1}, arena, error);
}

const Result *judge_on_input(Context *context, const Problem *problem, const Submission *source,
                             const TestSettings *settings, Str input, Str answer, Error *error) {
    LoadedProblem *loaded = load_single_test(context, problem, settings, input, answer, error);
    if (!loaded)
        return NULL;
    Results *results = &context->results;
    VEC_PUSH(&results->submissions, (Result){.source = source->path});
    const Job job = {loaded, *source, &results->submissions.items[results->submissions.count - 1]};
    const bool judged = judge_jobs(context, &job, 1, (BatchOptions){0}, error) &&
                        explain_jobs(context, &job, 1, true, error);
    loaded_problem_close(loaded);
    if (judged && job.result->status != STATUS_GRADED)
        (job.result->status == STATUS_ERROR ? fail_judge : fail_user)(error, "%s: %p", source->path,
                                                                      &job.result->reason);
    return judged && job.result->status == STATUS_GRADED ? job.result : NULL;
}

/* From a file, a pipe or a terminal. */
static bool read_stream(int fd, const char *name, Buf *bytes, Error *error) {
    for (ssize_t got = 1; got != 0;) {
        got = read(fd, buf_reserve(bytes, BLOCK_BYTES), BLOCK_BYTES);
        if (got < 0 && errno != EINTR)
            return fail_user(error, "cannot read %s: %p", name, &(Message){strerror(errno)});
        buf_commit(bytes, (size_t)MAX(got, 0));
        if (bytes->len > MOST_INPUT_BYTES)
            return fail_user(error, "%s has more than %s, the most that --input takes", name,
                             format_size(MOST_INPUT_BYTES).text);
        if (!keep_going(error))
            return false;
    }
    return true;
}

static bool read_input(const char *path, const HuntSetup *setup, Lang lang, Buf *input,
                       Error *error) {
    const bool standard = streq(path, "-");
    const char *name = standard ? tr(lang, "standard input") : path;
    AUTO_CLOSE int file = standard ? -1 : open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (!standard && file < 0)
        return fail_errno(error, "cannot read %s", name);
    if (standard && isatty(STDIN_FILENO))
        print_diagnostic("type the input, then press Ctrl-D");
    AUTO(buf_free) Buf saved = {0};
    if (!read_stream(standard ? STDIN_FILENO : file, name, &saved, error))
        return false;
    if (text_decode_test(input, buf_str(&saved)))
        buf_end_line(input);
    else if (!text_check_test(buf_str(input), name, error))
        return false;
    return validator_check(engine_worker(setup->engine), &setup->validator, name, buf_str(input),
                           error);
}

/* Sets `*run` unless the source could not be built. */
static bool describe_run(Context *context, const HuntSetup *setup, const Submission *source,
                         const Result *result, Counterexample *run, Error *error) {
    AUTO(program_free) Program program = {0};
    if (!program_build(engine_worker(context->engine), &setup->problem, source, NULL, &program,
                       error))
        return false;
    if (program.status != BUILD_OK || !result->tests)
        return true;
    counterexample_judged(run, &result->tests[0]);
    return hunt_setup_complete(engine_worker(setup->engine), setup, &program,
                               &context->results.arena, run, error);
}

const Result *compare_on_file(Context *context, const Problem *problem, const Submission *source,
                              const char *path, Counterexample *run, Error *error) {
    AUTO(hunt_setup_close) HuntSetup setup = {0};
    AUTO(buf_free) Buf input = {0};
    AUTO(buf_free) Buf answer = {0};
    if (!hunt_setup_open(&setup, context->engine, problem,
                         (HuntSetupOptions){.fresh = true, .counts_memory = true}, error) ||
        !read_input(path, &setup, context->lang, &input, error) ||
        !hunt_setup_answer(engine_worker(context->engine), &setup, buf_str(&input), &answer, error))
        return NULL;
    Arena *arena = &context->results.arena;
    *run = (Counterexample){.input = str_copy(arena, buf_str(&input)),
                            .expected = str_copy(arena, buf_str(&answer))};
    const Result *result =
        judge_on_input(context, problem, source, &setup.settings, run->input, run->expected, error);
    return result && describe_run(context, &setup, source, result, run, error) ? result : NULL;
}
