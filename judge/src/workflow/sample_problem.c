#include "workflow/sample_problem.h"

#include "base/file.h"
#include "config/locate.h"
#include "config/samples.h"
#include "workflow/sources.h"

enum { MOST_NAMED = 4, ROUNDED_PLACES = 7, MOST_ANSWER_BYTES = 1 << 20 };

#define USUAL_TOLERANCE 1e-6

static const char *write_text(Arena *arena, const char *folder, const char *name,
                              const char *ending, Str text, Error *error) {
    const char *path = arena_printf(arena, "%s/%s%s", folder, name, ending);
    AUTO(buf_free) Buf lines = {0};
    buf_add(&lines, text);
    buf_end_line(&lines);
    return file_create(path, buf_str(&lines), error) ? path : NULL;
}

/* Tests are files, so the texts that cph keeps are written out. */
static bool write_texts(Context *context, SampleList samples, Error *error) {
    Arena *arena = &context->results.arena;
    AUTO_FREE char *folder = engine_new_folder(context->engine, error);
    for (size_t i = 0; folder && i < samples.count; i++) {
        SavedSample *sample = &samples.items[i];
        if (sample->input_path)
            continue;
        sample->input_path = write_text(arena, folder, sample->name, ".in", sample->input, error);
        if (!sample->input_path)
            return false;
        if (!str_trim(sample->answer).len)
            continue;
        sample->answer_path =
            write_text(arena, folder, sample->name, ".out", sample->answer, error);
        if (!sample->answer_path)
            return false;
    }
    return folder;
}

/* An answer with so many decimals is one that judges compare within a tolerance. */
static bool is_rounded(const char *path) {
    AUTO(buf_free) Buf answer = {0};
    if (!path || !file_read(path, MOST_ANSWER_BYTES, &answer, &(Error){0}))
        return false;
    for (const char *at = buf_str(&answer).data; (at = strchr(at, '.')); at++)
        if (strspn(at + 1, "0123456789") >= ROUNDED_PLACES)
            return true;
    return false;
}

static Message describe(Arena *arena, const SavedSamples *samples, Suite taken, bool rounded) {
    AUTO(buf_free) Buf names = {0};
    size_t named = 0;
    for (size_t i = 0; i < taken.count; i++) {
        const Test *test = &taken.items[i];
        const bool from_cph = samples->cph_file && !ends_with(test->input_path, test->name);
        if ((from_cph && i) || (++named >= MOST_NAMED && i + 1 < taken.count))
            continue;
        buf_puts(&names, named == 1 ? "" : named > MOST_NAMED ? ", ..., " : ", ");
        buf_puts(&names, from_cph ? ".cph/" : test->name);
        if (from_cph)
            buf_puts(&names, path_base(samples->cph_file));
        else if (test->answer_path)
            buf_printf(&names, " + %s", path_base(test->answer_path));
    }
    return message_new(arena,
                       rounded ? N_("Samples (%zu): %s. Decimals may differ by 1e-6.")
                               : N_("Samples (%zu): %s"),
                       taken.count, buf_str(&names).data);
}

static bool fail_no_samples(const char *source, Error *error) {
    const char *base = path_base(source);
    const int stem = (int)(strlen(base) - strlen(path_extension(base)));
    return fail_user(error,
                     "no samples lie beside %s. Save them as %.*s_1.in with %.*s_1.ans, as in1.txt "
                     "with ans1.txt, or in test/; or name a problem, as in `judge run guohezu %s`",
                     source, stem, base, stem, base, source);
}

static bool add_samples(Context *context, Problem *problem, const char *source, bool answers_needed,
                        Message *taken, Error *error) {
    Arena *arena = &problem->arena;
    SavedSamples samples;
    if (!samples_find(arena, &context->languages, source, &samples, error) ||
        !write_texts(context, samples.list, error))
        return false;
    const Limits *given = &context->options.overrides.limits;
    problem->limits.time_ms = given->time_ms ?: samples.limits.time_ms ?: problem->limits.time_ms;
    problem->limits.memory_bytes =
        given->memory_bytes ?: samples.limits.memory_bytes ?: problem->limits.memory_bytes;
    bool rounded = false;
    for (size_t i = 0; i < samples.list.count; i++) {
        const SavedSample *sample = &samples.list.items[i];
        if (answers_needed && !sample->answer_path) {
            print_warning("the sample %s has no answer, so it is not judged", sample->name);
            continue;
        }
        if (samples.doubtful && sample->answer_path)
            print_warning("%s is taken as the right answer; see that it is not what your program "
                          "printed",
                          sample->answer_path);
        rounded |= is_rounded(sample->answer_path);
        ARENA_PUSH(
            arena, &problem->samples,
            (Test){sample->name, 0, 1, sample->input_path, .answer_path = sample->answer_path});
    }
    if (rounded)
        problem->tolerance = (Tolerance){USUAL_TOLERANCE, .relative = USUAL_TOLERANCE};
    if (problem->samples.count)
        *taken = describe(arena, &samples, problem->samples, rounded);
    return problem->samples.count || !answers_needed || fail_no_samples(source, error);
}

const Problem *context_open_beside(Context *context, const JudgingOptions *options,
                                   const char *source, bool answers_needed, Message *taken,
                                   Error *error) {
    Arena *arena = &context->results.arena;
    *taken = (Message){0};
    if (!context_open(context, options, error) ||
        !source_require_one(&context->languages, (ProvidedFiles){0}, (Words){&source, 1, 1}, arena,
                            &(Submission){0}, error))
        return NULL;
    AUTO_FREE char *home = path_folder(source);
    const char *file = problem_file_in(arena, home);
    if (file) {
        *taken = message_new(arena, "Problem: %s", file);
        const Problem *problem = context_add_problem(context, file, error);
        return problem && context_check_skips(context, error) ? problem : NULL;
    }
    Problem *problem = problem_of_source(source, &options->overrides, error);
    if (!problem)
        return NULL;
    ARENA_PUSH(arena, &context->problems, problem);
    return add_samples(context, problem, source, answers_needed, taken, error) ? problem : NULL;
}
