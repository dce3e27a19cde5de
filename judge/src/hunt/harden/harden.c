#include "hunt/harden/harden.h"

#include "hunt/harden/set_cover.h"
#include "hunt/random_inputs.h"
#include "hunt/try_inputs.h"

enum {
    /* A test that a program only just fails in time would give a different verdict each day. */
    TIMEOUT_MARGIN = 2,
    POOL_ROUND_INPUTS = 64,
    MOST_ATTEMPTS = 8,
};

typedef struct {
    HuntSetup setup;
    const HardenOptions *options;
    Arena *arena; /* the result's */
    Hardening *hardening;
    Arena scratch;
    VEC(Program) programs; /* one for each faulty source */
    /* The candidates: the domain, then inputs that were drawn or found. */
    Inputs extras;
    SetFamily fails; /* for each candidate, the programs that it fails */
} Hardener;

static void hardener_free(Hardener *hardener) {
    for (size_t i = 0; i < hardener->programs.count; i++)
        program_free(&hardener->programs.items[i]);
    hunt_setup_close(&hardener->setup);
    arena_free(&hardener->scratch);
}

static HuntOptions hunt_options(const Hardener *hardener, bool all) {
    return (HuntOptions){
        .all = all, .budget_ms = hardener->options->budget_ms, .seed = hardener->options->seed};
}

typedef struct {
    Hash key;
    HuntResult findings;
} Hunted;
typedef VEC(Hunted) HuntedList;

/* Identical programs are hunted once. */
static const HuntResult *findings_of(Hardener *hardener, const Program *program, HuntedList *hunted,
                                     Error *error) {
    for (size_t i = 0; i < hunted->count; i++)
        if (hash_equal(hunted->items[i].key, program->key))
            return &hunted->items[i].findings;
    const HuntOptions options = hunt_options(hardener, false);
    ARENA_PUSH(&hardener->scratch, hunted, (Hunted){.key = program->key});
    HuntResult *findings = &hunted->items[hunted->count - 1].findings;
    return hunt_program(&hardener->setup, program, (TestInputs){0}, &options, hardener->arena,
                        findings, error)
               ? findings
               : NULL;
}

static bool hunt_job(Hardener *hardener, const Job *job, HuntedList *hunted, Error *error) {
    HuntSetup *setup = &hardener->setup;
    AUTO(program_free) Program program = {0};
    if (!program_build(engine_worker(setup->engine), &setup->problem, &job->submission, NULL,
                       &program, error))
        return false;
    if (program.status != BUILD_OK)
        return fail_user(error, "%s changed while it was being judged", job->result->source);
    const HuntResult *findings = findings_of(hardener, &program, hunted, error);
    if (!findings)
        return false;
    if (findings->guess_failed)
        print_warning(
            "%s was not hunted in, since the declaration that was read off the tests seems "
            "to allow invalid inputs; correct it with `judge infer --write`",
            job->result->source);
    hardener->hardening->proven += findings->exhaustive && !findings->smallest;
    if (!findings->smallest)
        return true;
    ARENA_PUSH(hardener->arena, &hardener->hardening->faulty,
               (FaultySource){.source = job->result->source, .smallest = findings->smallest});
    ARENA_PUSH(&hardener->scratch, &hardener->programs, program);
    program = (Program){0};
    return true;
}

static bool find_faulty(Hardener *hardener, const Job *jobs, size_t count, Error *error) {
    const HardenOptions *options = hardener->options;
    HuntedList hunted = {0};
    for (size_t i = 0, done = 0; i < count; i++) {
        if (jobs[i].result->verdict != VERDICT_AC)
            continue;
        if (options->progress)
            options->progress(done++, hardener->hardening->accepted, options->context);
        if (!hunt_job(hardener, &jobs[i], &hunted, error))
            return false;
    }
    return true;
}

static size_t listed_count(const Hardener *hardener) {
    return hardener->setup.domain.inputs.count;
}

static Str candidate(const Hardener *hardener, size_t index) {
    return index < listed_count(hardener) ? hardener->setup.domain.inputs.items[index]
                                          : hardener->extras.items[index - listed_count(hardener)];
}

static bool gather_extras(Hardener *hardener, Error *error) {
    const InputFormat *format = hardener->setup.problem.input;
    const Hardening *hardening = hardener->hardening;
    for (size_t i = 0; i < hardening->faulty.count; i++)
        ARENA_PUSH(&hardener->scratch, &hardener->extras,
                   hardening->faulty.items[i].smallest->input);
    for (size_t round = 0; round < CYCLE_ROUNDS && hardening->faulty.count > 1; round++)
        if (!draw_round(format, hardener->options->seed, round, POOL_ROUND_INPUTS,
                        &hardener->scratch, &hardener->extras, error))
            return false;
    inputs_order(format, &hardener->extras);
    return true;
}

/* Finds which candidates one program fails, as far as its budget goes. */
static bool mark_failures(Hardener *hardener, size_t program, Error *error) {
    const size_t listed = listed_count(hardener), count = hardener->fails.count;
    AUTO_FREE bool *failed = xcalloc(count, sizeof *failed);
    InputList extras = {hardener->extras.items, hardener->extras.count, .cached = true,
                        .failed = failed + listed};
    InputList domain = {hardener->setup.domain.inputs.items, listed, .cached = true,
                        .failed = failed};
    const HuntOptions options = hunt_options(hardener, true);
    AUTO(hunt_state_close) HuntState state = {0};
    hunt_state_open(&state, &hardener->setup, &hardener->programs.items[program], &options);
    for (bool again = hardener->programs.count > 1; again; again = hunt_state_restart(&state)) {
        memset(failed, 0, count * sizeof *failed);
        if (!try_inputs_parallel(&state, &extras, error) ||
            (!state.sweeper.obstacle && !try_inputs_parallel(&state, &domain, error)))
            return false;
    }
    const Str own = hardener->hardening->faulty.items[program].smallest->input;
    for (size_t i = 0; i < count; i++)
        family_put(&hardener->fails, i, program,
                   failed[i] || (i >= listed && str_equal(candidate(hardener, i), own)));
    return true;
}

/* Confirms in fresh processes which programs a candidate fails, and corrects `fails`. */
static bool propose(Hardener *hardener, size_t chosen, bool *confirmed, Error *error) {
    const HuntSetup *setup = &hardener->setup;
    Worker *worker = engine_worker(setup->engine);
    AUTO(buf_free) Buf answer = {0};
    Proposal proposal = {.input = str_copy(hardener->arena, candidate(hardener, chosen))};
    size_t owner;
    if (!hunt_setup_answer(worker, setup, proposal.input, &answer, error) ||
        !input_owner(&setup->problem, proposal.input, buf_str(&answer), &owner, error))
        return false;
    proposal.expected = str_copy(hardener->arena, buf_str(&answer));
    proposal.group = owner == NO_GROUP ? HARDENED_GROUP : setup->problem.groups.items[owner].name;
    for (size_t i = 0; i < hardener->programs.count; i++) {
        if (!family_has(&hardener->fails, chosen, i))
            continue;
        Counterexample run;
        if (!hunt_setup_compare(worker, setup, &hardener->programs.items[i], proposal.input,
                                proposal.expected, &hardener->scratch, &run, error))
            return false;
        if (run.verdict != VERDICT_AC) {
            ARENA_PUSH(hardener->arena, &proposal.fails, i);
        } else {
            family_put(&hardener->fails, chosen, i, false);
            *confirmed = false;
        }
    }
    if (proposal.fails.count)
        ARENA_PUSH(hardener->arena, &hardener->hardening->proposals, proposal);
    return true;
}

static bool choose_tests(Hardener *hardener, Error *error) {
    Hardening *hardening = hardener->hardening;
    bool confirmed = false;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && !confirmed; attempt++) {
        const SetIndexes choice = cover_choose(&hardener->fails, &hardener->scratch);
        hardening->proposals.count = 0;
        confirmed = true;
        for (size_t i = 0; i < choice.count; i++)
            if (!propose(hardener, choice.items[i], &confirmed, error))
                return false;
    }
    for (size_t i = 0; i < hardening->proposals.count; i++) {
        const Proposal *proposal = &hardening->proposals.items[i];
        for (size_t k = 0; k < proposal->fails.count; k++)
            hardening->faulty.items[proposal->fails.items[k]].caught = true;
    }
    return true;
}

bool harden_propose(Engine *engine, const Problem *problem, const Job *jobs, size_t count,
                    const HardenOptions *options, Arena *arena, Hardening *hardening,
                    Error *error) {
    *hardening = (Hardening){.sources = count, .assumed = problem->assumed};
    for (size_t i = 0; i < count; i++)
        hardening->accepted += jobs[i].result->verdict == VERDICT_AC;
    AUTO(hardener_free)
    Hardener hardener = {.options = options, .arena = arena, .hardening = hardening};
    const HuntSetupOptions setup = {.fresh = options->fresh,
                                    .time_ms = problem->limits.time_ms * TIMEOUT_MARGIN};
    if (!hunt_setup_open(&hardener.setup, engine, problem, setup, error) ||
        !hunt_setup_count_domain(&hardener.setup, domain_within(options->budget_ms, options->fresh),
                                 error) ||
        !find_faulty(&hardener, jobs, count, error) || !gather_extras(&hardener, error))
        return false;
    if (!hardener.programs.count)
        return true;
    hardener.fails = family_new(&hardener.scratch, listed_count(&hardener) + hardener.extras.count,
                                hardener.programs.count);
    for (size_t i = 0; i < hardener.programs.count; i++)
        if (!mark_failures(&hardener, i, error))
            return false;
    return choose_tests(&hardener, error);
}
