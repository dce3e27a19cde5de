#include "hunt/harden/harden.h"

#include "hunt/harden/set_cover.h"
#include "hunt/random_inputs.h"
#include "hunt/try_inputs.h"

enum {
    /* A test that a program only just fails in time would give a different verdict each day. */
    TIMEOUT_MARGIN = 2,
    POOL_ROUND_INPUTS = 64,
    MOST_CHOOSINGS = 8,
};

typedef struct {
    HuntSetup setup;
    const HardenOptions *options;
    Arena *arena; /* the result's */
    Hardening *hardening;
    Arena scratch;
    VEC(Program) programs; /* one for each culprit */
    /* The candidates: the domain, then inputs that were drawn or found. */
    Inputs extras;
    Family fails; /* for each candidate, the culprits that it fails */
} Smithy;

static void smithy_free(Smithy *smithy) {
    for (size_t i = 0; i < smithy->programs.count; i++)
        program_free(&smithy->programs.items[i]);
    hunt_setup_close(&smithy->setup);
    arena_free(&smithy->scratch);
}

static HuntOptions hunt_options(const Smithy *smithy, bool all) {
    return (HuntOptions){
        .all = all, .budget_ms = smithy->options->budget_ms, .seed = smithy->options->seed};
}

typedef struct {
    Hash key;
    HuntResult findings;
} Hunted;
typedef VEC(Hunted) HuntedList;

/* Identical programs are hunted once. */
static const HuntResult *findings_of(Smithy *smithy, const Program *program, HuntedList *hunted,
                                     Error *error) {
    for (size_t i = 0; i < hunted->count; i++)
        if (hash_equal(hunted->items[i].key, program->key))
            return &hunted->items[i].findings;
    const HuntOptions options = hunt_options(smithy, false);
    ARENA_PUSH(&smithy->scratch, hunted, (Hunted){.key = program->key});
    HuntResult *findings = &hunted->items[hunted->count - 1].findings;
    return hunt_program(&smithy->setup, program, (TestInputs){0}, &options, smithy->arena, findings,
                        error)
               ? findings
               : NULL;
}

static bool examine(Smithy *smithy, const Job *job, HuntedList *hunted, Error *error) {
    HuntSetup *setup = &smithy->setup;
    AUTO(program_free) Program program = {0};
    if (!program_build(engine_worker(setup->engine), &setup->problem, &job->submission, NULL,
                       &program, error))
        return false;
    if (program.status != BUILD_OK)
        return fail_user(error, "%s changed while it was being judged", job->result->source);
    const HuntResult *findings = findings_of(smithy, &program, hunted, error);
    if (!findings)
        return false;
    smithy->hardening->proven += findings->exhaustive && !findings->smallest;
    if (!findings->smallest)
        return true;
    ARENA_PUSH(smithy->arena, &smithy->hardening->culprits,
               (Culprit){.source = job->result->source, .smallest = findings->smallest});
    ARENA_PUSH(&smithy->scratch, &smithy->programs, program);
    program = (Program){0};
    return true;
}

static bool find_culprits(Smithy *smithy, const Job *jobs, size_t count, Error *error) {
    const HardenOptions *options = smithy->options;
    HuntedList hunted = {0};
    for (size_t i = 0, done = 0; i < count; i++) {
        if (jobs[i].result->verdict != VERDICT_AC)
            continue;
        if (options->progress)
            options->progress(done++, smithy->hardening->accepted, options->context);
        if (!examine(smithy, &jobs[i], &hunted, error))
            return false;
    }
    return true;
}

static size_t listed_count(const Smithy *smithy) {
    return smithy->setup.domain.inputs.count;
}

static Str candidate(const Smithy *smithy, size_t index) {
    return index < listed_count(smithy) ? smithy->setup.domain.inputs.items[index]
                                        : smithy->extras.items[index - listed_count(smithy)];
}

static bool gather_extras(Smithy *smithy, Error *error) {
    const InputFormat *format = smithy->setup.problem.input;
    const Hardening *hardening = smithy->hardening;
    for (size_t i = 0; i < hardening->culprits.count; i++)
        ARENA_PUSH(&smithy->scratch, &smithy->extras, hardening->culprits.items[i].smallest->input);
    for (size_t round = 0; round < LADDER_ROUNDS && hardening->culprits.count > 1; round++)
        if (!draw_round(format, smithy->options->seed, round, POOL_ROUND_INPUTS, &smithy->scratch,
                        &smithy->extras, error))
            return false;
    inputs_order(format, &smithy->extras);
    return true;
}

/* Finds which candidates one culprit fails, as far as its budget goes. */
static bool mark_failures(Smithy *smithy, size_t culprit, Error *error) {
    const size_t listed = listed_count(smithy), count = smithy->fails.count;
    AUTO_FREE bool *failed = xcalloc(count, sizeof *failed);
    InputList extras = {smithy->extras.items, smithy->extras.count, true, failed + listed, 0};
    InputList domain = {smithy->setup.domain.inputs.items, listed, true, failed, 0};
    const HuntOptions options = hunt_options(smithy, true);
    AUTO(hunt_state_close) HuntState state = {0};
    hunt_state_open(&state, &smithy->setup, &smithy->programs.items[culprit], &options);
    for (bool again = smithy->programs.count > 1; again; again = hunt_state_restart(&state)) {
        memset(failed, 0, count * sizeof *failed);
        if (!try_inputs_parallel(&state, &extras, error) ||
            (!state.sweeper.obstacle && !try_inputs_parallel(&state, &domain, error)))
            return false;
    }
    const Str own = smithy->hardening->culprits.items[culprit].smallest->input;
    for (size_t i = 0; i < count; i++)
        family_put(&smithy->fails, i, culprit,
                   failed[i] || (i >= listed && str_equal(candidate(smithy, i), own)));
    return true;
}

/* Runs the culprits that a candidate is thought to fail in fresh processes, and corrects `fails`.
 */
static bool propose(Smithy *smithy, size_t chosen, bool *as_thought, Error *error) {
    const HuntSetup *setup = &smithy->setup;
    Worker *worker = engine_worker(setup->engine);
    AUTO(buf_free) Buf answer = {0};
    Proposal proposal = {.input = str_copy(smithy->arena, candidate(smithy, chosen))};
    size_t owner;
    if (!hunt_setup_answer(worker, setup, proposal.input, &answer, error) ||
        !input_owner(&setup->problem, proposal.input, buf_str(&answer), &owner, error))
        return false;
    proposal.expected = str_copy(smithy->arena, buf_str(&answer));
    proposal.group = owner == NO_GROUP ? HARDENED_GROUP : setup->problem.groups.items[owner].name;
    for (size_t i = 0; i < smithy->programs.count; i++) {
        if (!family_has(&smithy->fails, chosen, i))
            continue;
        Counterexample run;
        if (!hunt_setup_compare(worker, setup, &smithy->programs.items[i], proposal.input,
                                proposal.expected, &smithy->scratch, &run, error))
            return false;
        if (run.verdict != VERDICT_AC) {
            ARENA_PUSH(smithy->arena, &proposal.fails, i);
        } else {
            family_put(&smithy->fails, chosen, i, false);
            *as_thought = false;
        }
    }
    if (proposal.fails.count)
        ARENA_PUSH(smithy->arena, &smithy->hardening->proposals, proposal);
    return true;
}

static bool choose_tests(Smithy *smithy, Error *error) {
    Hardening *hardening = smithy->hardening;
    bool as_thought = false;
    for (int attempt = 0; attempt < MOST_CHOOSINGS && !as_thought; attempt++) {
        const Choice choice = cover_choose(&smithy->fails, &smithy->scratch);
        hardening->proposals.count = 0;
        as_thought = true;
        for (size_t i = 0; i < choice.count; i++)
            if (!propose(smithy, choice.items[i], &as_thought, error))
                return false;
    }
    for (size_t i = 0; i < hardening->proposals.count; i++) {
        const Proposal *proposal = &hardening->proposals.items[i];
        for (size_t k = 0; k < proposal->fails.count; k++)
            hardening->culprits.items[proposal->fails.items[k]].caught = true;
    }
    return true;
}

bool harden_propose(Engine *engine, const Problem *problem, const Job *jobs, size_t count,
                    const HardenOptions *options, Arena *arena, Hardening *hardening,
                    Error *error) {
    *hardening = (Hardening){.sources = count};
    for (size_t i = 0; i < count; i++)
        hardening->accepted += jobs[i].result->verdict == VERDICT_AC;
    AUTO(smithy_free) Smithy smithy = {.options = options, .arena = arena, .hardening = hardening};
    const HuntSetupOptions setup = {options->fresh, problem->limits.time_ms * TIMEOUT_MARGIN};
    if (!hunt_setup_open(&smithy.setup, engine, problem, setup, error) ||
        !hunt_setup_count_domain(&smithy.setup, domain_within(options->budget_ms, options->fresh),
                                 error) ||
        !find_culprits(&smithy, jobs, count, error) || !gather_extras(&smithy, error))
        return false;
    if (!smithy.programs.count)
        return true;
    smithy.fails = family_new(&smithy.scratch, listed_count(&smithy) + smithy.extras.count,
                              smithy.programs.count);
    for (size_t i = 0; i < smithy.programs.count; i++)
        if (!mark_failures(&smithy, i, error))
            return false;
    return choose_tests(&smithy, error);
}
