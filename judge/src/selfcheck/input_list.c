#include "selfcheck/input_list.h"

#include "base/interrupt.h"
#include "hunt/random_inputs.h"
#include "input_format/infer/infer.h"

enum {
    MOST_SMALLEST = 1000,
    ROUND_INPUTS = 40,
    MOST_INPUT_BYTES = 4 * KIB,
    MOST_TESTS = 16,
    ESSENTIAL_INPUTS = 48,
    CHECKED_INPUTS = 128, /* where each takes a process of the checker or the validator */
    MOST_READ_BYTES = 1 * MIB,
};

static bool is_hidden(const CheckState *check, size_t test) {
    return group_of_test(check->loaded->record, test)->hidden;
}

/* Of one that is not kept in memory, only the start. */
static Str known_input(const CheckState *check, size_t test) {
    const Data input = check->loaded->tests[test].input;
    return input.path ? check->loaded->record->tests.items[test].input.text : input.bytes;
}

/* Blanks play no part. */
static Hash hash_words(Str input) {
    AUTO(buf_free) Buf words = {0};
    input = str_trim(input);
    for (size_t i = 0; i < input.len; i++)
        if (!is_space(input.data[i]))
            buf_putc(&words, input.data[i]);
        else if (!is_space(input.data[i - 1]))
            buf_putc(&words, ' ');
    return hash_bytes(buf_str(&words));
}

static Inputs test_inputs(CheckState *check, bool with_hidden) {
    Inputs inputs = {0};
    size_t room = MOST_READ_BYTES;
    for (size_t i = 0; i < check->loaded->record->tests.count; i++) {
        const TestCase *test = &check->loaded->tests[i];
        const Str input = test->input.bytes;
        if (test->input.path || input.len > room / 2 || (is_hidden(check, i) && !with_hidden) ||
            test_settings_fit_one_input(&test->settings) ||
            (test_settings_for_command(&test->settings) && !input.len))
            continue;
        room -= input.len;
        ARENA_PUSH(&check->arena, &inputs, input);
    }
    return inputs;
}

static InferredFormat infer_from(CheckState *check, Inputs inputs) {
    InferredFormat inferred;
    return inputs.count && input_format_infer(&check->arena, inputs.items, inputs.count, &inferred,
                                              &(Error){0})
               ? inferred
               : (InferredFormat){0};
}

static bool ends_line(Str text) {
    return text.len && text.data[text.len - 1] == '\n';
}

void input_list_declare(CheckState *check) {
    Problem *problem = &check->setup.problem;
    for (size_t i = 0; i < check->loaded->record->tests.count; i++)
        if (is_hidden(check, i))
            ARENA_PUSH(&check->arena, &check->hidden, hash_words(known_input(check, i)));
    /* An interactor's input holds secrets whose rules no test shows. */
    if (problem->input || problem->interactor.source)
        return;
    const Inputs tests = test_inputs(check, true);
    const InferredFormat inferred = infer_from(check, tests);
    problem->input = inferred.format;
    problem->assumed = inferred.assumed;
    check->omits_newline = true;
    for (size_t i = 0; i < tests.count; i++)
        check->omits_newline &= !ends_line(tests.items[i]);
    if (inferred.format && check->hidden.count)
        check->visible_format = infer_from(check, test_inputs(check, false)).format;
}

/* A declaration that was read off hidden tests has their extremes and their words in it. */
static bool is_shareable(const CheckState *check, Str input) {
    return !check->hidden.count || !check->setup.problem.assumed.packed ||
           (check->visible_format &&
            input_format_validate(check->visible_format, "input", input, &(Error){0}));
}

bool input_list_admit(Worker *worker, const CheckState *check, Str input, FurtherInput *listed) {
    *listed = (FurtherInput){.input = input, .shareable = is_shareable(check, input)};
    listed->input.len -= check->omits_newline && ends_line(input);
    const Hash words = check->hidden.count ? hash_words(input) : (Hash){0};
    for (size_t i = 0; i < check->hidden.count; i++)
        if (hash_equal(words, check->hidden.items[i]))
            return false;
    return check->setup.problem.validator
               ? validator_run(worker, &check->setup.validator, NULL, listed->input, &(Error){0})
               : guess_check_resembles(&check->setup.guesses, input);
}

static Inputs small_tests(CheckState *check) {
    const Inputs tests = test_inputs(check, false);
    Inputs small = {0};
    for (size_t i = 0; i < tests.count && small.count < MOST_TESTS; i++) {
        AUTO(buf_free) Buf input = {0};
        buf_add(&input, tests.items[i]);
        buf_end_line(&input);
        if (input.len <= MOST_INPUT_BYTES &&
            input_format_validate(check->setup.problem.input, "test", buf_str(&input), &(Error){0}))
            ARENA_PUSH(&check->arena, &small, str_copy(&check->arena, buf_str(&input)));
    }
    return small;
}

/* The whole domain if it is small, or else all of it below one of the ordered inputs. */
static void list_smallest(const InputFormat *format, Inputs ordered, Domain *domain) {
    Error too_hard;
    if (input_format_enumerate(format, MOST_SMALLEST, domain, &too_hard) && domain->listed)
        return;
    for (size_t below = ordered.count / 2; below > 0; below /= 2) {
        domain_free(domain);
        if (input_format_enumerate_up_to(format, ordered.items[below - 1], MOST_SMALLEST, domain,
                                         &too_hard) &&
            domain->listed)
            return;
    }
    domain_free(domain);
}

/* Picks `wanted` of `count`: a third of them from the start, and the rest evenly. */
static bool is_picked(size_t place, size_t count, size_t wanted) {
    const size_t first = wanted / 3, spread = wanted - first;
    return count <= wanted || place < first || (place - first) * spread % (count - first) < spread;
}

static bool is_among(Inputs inputs, Str input) {
    for (size_t i = 0; i < inputs.count; i++)
        if (str_equal(inputs.items[i], input))
            return true;
    return false;
}

bool input_list_draw(CheckState *check, Error *error) {
    const Problem *problem = &check->setup.problem;
    Arena *arena = &check->arena;
    const Inputs tests = small_tests(check);
    Inputs inputs = {0};
    for (size_t round = 0; round < SMALL_ROUNDS; round++)
        if (!draw_round(problem->input, 0, round, ROUND_INPUTS, arena, &inputs, error))
            return false;
    for (size_t i = 0; i < tests.count; i++)
        ARENA_PUSH(arena, &inputs, tests.items[i]);
    inputs_order(problem->input, &inputs);
    AUTO(domain_free) Domain smallest = {0};
    list_smallest(problem->input, inputs, &smallest);
    for (size_t i = 0; i < smallest.inputs.count; i++)
        ARENA_PUSH(arena, &inputs, str_copy(arena, smallest.inputs.items[i]));
    inputs_order(problem->input, &inputs);

    const bool costly = problem->checker.source || problem->validator;
    const size_t wanted = costly ? CHECKED_INPUTS : inputs.count;
    Worker *worker = engine_worker(check->setup.engine);
    for (size_t i = 0; i < inputs.count && !interrupted(); i++) {
        const Str input = inputs.items[i];
        const bool essential =
            is_picked(i, inputs.count, ESSENTIAL_INPUTS) || is_among(tests, input);
        FurtherInput listed;
        if (input.len > MOST_INPUT_BYTES || !(essential || is_picked(i, inputs.count, wanted)) ||
            !input_list_admit(worker, check, input, &listed))
            continue;
        listed.essential = essential;
        listed.least =
            i < (costly ? MIN(smallest.inputs.count, wanted / 3) : smallest.inputs.count);
        ARENA_PUSH(arena, &check->list, listed);
    }
    return keep_going(error);
}
