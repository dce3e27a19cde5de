#include "hunt/guess_trial.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "hunt/input_set.h"

enum {
    TRIAL_INPUTS = 16,
    TOO_MANY_OBJECTIONS = 4,
    MOST_DRAWS = 200,
    /* Ordinary inputs are small, but clear of the corners where real mistakes lie. */
    SIZE_REACH = 12,
    VALUE_REACH = 30,
    TESTS_US = 3000000,
};

GuessTrial guess_trial_run(Worker *worker, const HuntSetup *setup, Arena *arena) {
    const GuessCheck *check = &setup->guesses;
    GuessTrial trial = {0};
    if (!guess_check_is_needed(check) || !setup->reference.path)
        return trial;
    AUTO(input_set_free) InputSet seen = {0};
    for (uint64_t seed = 0; seed < MOST_DRAWS && trial.count < TRIAL_INPUTS; seed++) {
        AUTO(buf_free) Buf text = {0}, answer = {0};
        const Draw draw = {seed, .sizes.reach = SIZE_REACH,
                           .values.reach = seed % 2 ? 0 : VALUE_REACH};
        if (interrupted() ||
            !input_format_generate(setup->problem.input, &draw, &text, &(Error){0}))
            break;
        const Str input = buf_str(&text);
        if (!input_set_add(&seen, input) || !guess_check_resembles(check, input) ||
            slow_inputs_exclude(setup->slow, input))
            continue;
        TrialInput tried = {.answered =
                                hunt_setup_answer(worker, setup, input, &answer, &(Error){0})};
        if (!tried.answered && slow_inputs_exclude(setup->slow, input))
            continue;
        tried.test =
            hunt_setup_case(setup, str_copy(arena, input), str_copy(arena, buf_str(&answer)));
        for (size_t i = 0; i < MOST_WITNESSES && tried.answered; i++)
            tried.differs[i] =
                check->witnesses[i].path &&
                !guess_check_passes(worker, check, &check->witnesses[i], &tried.test);
        ARENA_PUSH(arena, &trial, tried);
    }
    return trial;
}

/* A program that is wrong or slow on a real test may be so on any valid input. Such a test is often
 * a long one, so the shortest and the longest take turns, for as long as there is time. */
static bool passes_tests(Worker *worker, const GuessCheck *check, const Program *program) {
    const uint64_t deadline_us = now_us() + TESTS_US;
    const size_t count = check->tests.count;
    for (size_t i = 0; i < count && (i < 2 || now_us() < deadline_us); i++)
        if (!guess_check_passes(worker, check, program,
                                &check->tests.items[i % 2 ? count - 1 - i / 2 : i / 2]))
            return false;
    return true;
}

static bool is_objected(const TrialInput *input, const bool *heard) {
    bool objected = !input->answered;
    for (size_t i = 0; i < MOST_WITNESSES; i++)
        objected |= heard[i] && input->differs[i];
    return objected;
}

static unsigned count_objections(GuessTrial trial, const bool *heard) {
    unsigned objections = 0;
    for (size_t i = 0; i < trial.count; i++)
        objections += is_objected(&trial.items[i], heard);
    return objections;
}

/* The tests take long, so a program runs them only when its objections would decide. */
bool guess_trial_upholds(Worker *worker, const GuessCheck *check, GuessTrial trial,
                         const Program *accused) {
    bool heard[MOST_WITNESSES] = {false};
    for (size_t i = 0; i < MOST_WITNESSES; i++)
        for (size_t k = 0; k < trial.count; k++)
            heard[i] |= trial.items[k].differs[i] && guess_check_asks(check, i, accused);
    for (size_t i = 0; i < MOST_WITNESSES; i++)
        if (heard[i] && count_objections(trial, heard) >= TOO_MANY_OBJECTIONS)
            heard[i] = passes_tests(worker, check, &check->witnesses[i]);
    unsigned objections = count_objections(trial, heard);
    if (objections >= TOO_MANY_OBJECTIONS)
        return false;
    /* One test comes first, so that a program that never ends costs one timeout. */
    if (!trial.count || check->tests.count < MANY_TESTS ||
        !guess_check_passes(worker, check, accused, check->tests.items))
        return true;
    for (size_t i = 0; i < trial.count && objections < TOO_MANY_OBJECTIONS; i++)
        objections += !is_objected(&trial.items[i], heard) &&
                      !guess_check_passes(worker, check, accused, &trial.items[i].test);
    return objections < TOO_MANY_OBJECTIONS || !passes_tests(worker, check, accused);
}
