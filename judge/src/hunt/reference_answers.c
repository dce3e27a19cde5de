#include "hunt/reference_answers.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/pack.h"
#include "base/rng.h"

enum {
    MOST_RECORD_BYTES = 16 * MIB, /* then used answers are dropped, and none is cached */
    WORK_AHEAD_US = 20000,
};

static void record_answer(Answers *answers, bool valid, Str text) {
    pack_number(&answers->record, valid);
    pack_bytes(&answers->record, text);
}

static void index_record(Answers *answers) {
    answers->known.count = 0;
    for (Str rest = buf_str(&answers->record); rest.len;) {
        const bool valid = unpack_number(&rest);
        VEC_PUSH(&answers->known, (Answer){valid, unpack_bytes(&rest)});
    }
}

void answers_use_cache(Answers *answers) {
    const HuntSetup *setup = answers->setup;
    Hasher hasher;
    hasher_start(&hasher, "hunt answers");
    hasher_hash(&hasher, setup->reference.key);
    hasher_hash(&hasher, setup->validator.program.key);
    hasher_hash(&hasher, test_settings_call_hash(&setup->settings));
    hasher_text(&hasher, setup->problem.input_file);
    hasher_text(&hasher, setup->problem.output_file);
    hasher_number(&hasher, setup->problem.interactor.source != NULL);
    hasher_number(&hasher, setup->doubts_reference);
    for (size_t i = 0; i < answers->count; i++)
        hasher_bytes(&hasher, answers->inputs[i]);
    answers->key = hasher_finish(&hasher);
    answers->caching = true;
    cache_get(engine_cache(setup->engine), answers->key, &answers->record);
    answers->cached_bytes = answers->record.len;
    index_record(answers);
}

/* What is left out for its size may be answered another time, so the list is not cached. */
static bool leave_out_if_slow(Answers *answers, Str input) {
    if (!slow_inputs_exclude(answers->setup->slow, input))
        return false;
    answers->caching = false;
    record_answer(answers, false, STR(""));
    return true;
}

static bool add_fresh(Worker *worker, Answers *answers, Str input, Error *error) {
    HuntSetup *setup = answers->setup;
    if (leave_out_if_slow(answers, input))
        return true;
    if (setup->problem.validator &&
        !validator_check(worker, &setup->validator, "input", input, error)) {
        record_answer(answers, false, STR(""));
        return error->kind == ERROR_USER;
    }
    AUTO(buf_free) Buf text = {0};
    const bool answered = hunt_setup_answer(worker, setup, input, &text, error);
    if (!answered && error->kind == ERROR_USER && leave_out_if_slow(answers, input))
        return true;
    /* A guessed declaration may allow what the statement forbids. */
    if (!answered && (error->kind != ERROR_USER || !setup->doubts_reference))
        return false;
    if (!answered && !setup->unanswered++)
        setup->reference_failure = *error;
    answers->caching &= answered;
    record_answer(answers, answered, answered ? buf_str(&text) : STR(""));
    return true;
}

/* Adds the answers of a sweep, up to its first bad run, if a fresh process confirms one. */
static bool add_swept(Worker *worker, Answers *answers, size_t *next, size_t *fresh_next,
                      Error *error) {
    Sweeper *sweeper = &answers->setup->reference_sweeper;
    const Str *inputs = answers->inputs + *next;
    AUTO(sweep_free) Sweep sweep = {0};
    if (!sweep_run(worker, sweeper, inputs, answers->count - *next, &sweep, error))
        return false;
    const SweptRun *runs = sweep.runs.items;
    size_t good = 0;
    while (good < sweep.runs.count && !runs[good].crashed && !runs[good].exit_status)
        good++;
    *fresh_next = good < sweep.runs.count ? answers->count : sweep.fresh_next;
    if (!good)
        return true;

    const size_t sample = rng_below(&(Rng){*next + inputs->len}, good);
    AUTO(buf_free) Buf text = {0};
    if (!hunt_setup_answer(worker, answers->setup, inputs[sample], &text, error))
        return false;
    if (!str_equal(buf_str(&text), runs[sample].output)) {
        sweeper->obstacle = OBSTACLE_DISAGREED;
        *fresh_next = answers->count;
        return true;
    }
    for (size_t i = 0; i < good; i++)
        record_answer(answers, true, runs[i].output);
    slow_inputs_note(answers->setup->slow, inputs[good - 1], 0);
    *next += good;
    return true;
}

static bool extend(Worker *worker, Answers *answers, size_t from, Error *error) {
    if (answers->record.len > MOST_RECORD_BYTES) {
        buf_truncate(&answers->record, 0);
        answers->first = from;
        answers->caching = false;
    }
    const uint64_t until_us = now_us() + WORK_AHEAD_US;
    size_t next = from, fresh_next = answers->count;
    /* The reference must not meet an input before the validator has. */
    if (!answers->setup->problem.validator &&
        !slow_inputs_exclude(answers->setup->slow, answers->inputs[next]) &&
        !add_swept(worker, answers, &next, &fresh_next, error))
        return false;
    for (; next < answers->count && fresh_next && (next == from || now_us() < until_us);
         fresh_next--)
        if (!keep_going(error) || !add_fresh(worker, answers, answers->inputs[next++], error))
            return false;
    index_record(answers);
    return true;
}

const Answer *answers_from(Worker *worker, Answers *answers, size_t from, size_t *count,
                           Error *error) {
    if (from == answers->first + answers->known.count && !extend(worker, answers, from, error))
        return NULL;
    *count = answers->first + answers->known.count - from;
    return &answers->known.items[from - answers->first];
}

void answers_close(Answers *answers) {
    if (answers->caching && answers->record.len > answers->cached_bytes)
        cache_put(engine_cache(answers->setup->engine), answers->key, buf_str(&answers->record));
    free(answers->known.items);
    buf_free(&answers->record);
}
