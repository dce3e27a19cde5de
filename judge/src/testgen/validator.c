#include "testgen/validator.h"

#include "input_format/recipe.h"

enum { KATTIS_VALID = 42 };

bool validator_open(Worker *worker, const Problem *problem, Validator *validator, Error *error) {
    validator->problem = problem;
    return !problem->validator ||
           program_build_tool(worker, problem->validator, &validator->program, error);
}

void validator_close(Validator *validator) {
    program_free(&validator->program);
}

bool validator_run(Worker *worker, const Validator *validator, const char *name, Str input,
                   Error *error) {
    if (!validator->problem->validator)
        return true;
    const Invocation invocation = tool_invocation((Data){.bytes = input});
    AUTO(execution_free) Execution execution = EXECUTION_NONE;
    if (!program_run(worker, &validator->program, &invocation, &execution, error))
        return false;
    const Outcome *outcome = &execution.outcome;
    if ((outcome->end == END_EXIT && outcome->code == KATTIS_VALID) ||
        execution_succeeded(&execution, validator->problem->validator, error))
        return true;
    /* A failed assertion refuses the input; a validator that never ends has said nothing of it. */
    if (outcome->end != END_EXIT && outcome->end != END_SIGNAL) {
        error->kind = ERROR_JUDGE;
        return name ? fail_within(error, "cannot validate %s", name)
                    : fail_within(error, "cannot validate the input");
    }
    return name ? fail_within(error, "%s is not valid", name)
                : fail_within(error, "the input is not valid");
}

bool validator_check(Worker *worker, const Validator *validator, const char *name, Str input,
                     Error *error) {
    const Problem *problem = validator->problem;
    return (!problem->input || input_format_validate(problem->input, name, input, error)) &&
           validator_run(worker, validator, name, input, error);
}

static const Condition *claim_of(const Problem *problem, size_t group) {
    const Recipe *recipe = problem->groups.items[group].recipe;
    return recipe ? recipe->owns : NULL;
}

static bool owns(const Problem *problem, size_t group, Str input, const Str *answer, Truth *truth,
                 Error *error) {
    const Condition *claim = claim_of(problem, group);
    *truth = TRUTH_NO;
    return !claim || condition_test(claim, input, answer, truth, error);
}

bool input_owner(const Problem *problem, Str input, Str answer, size_t *group, Error *error) {
    for (*group = 0; *group < problem->groups.count; ++*group) {
        Truth owned;
        if (!owns(problem, *group, input, &answer, &owned, error))
            return false;
        if (owned == TRUTH_YES)
            return true;
    }
    *group = NO_GROUP;
    return true;
}

bool input_skipped(const Problem *problem, Str input, const Str *answer, Truth *skipped,
                   Error *error) {
    *skipped = TRUTH_NO;
    for (size_t i = 0; i < problem->groups.count; i++) {
        Truth owned = TRUTH_NO;
        if (problem->groups.items[i].skipped && !owns(problem, i, input, answer, &owned, error))
            return false;
        *skipped = truth_or(*skipped, owned);
    }
    return true;
}

bool input_objector(const Problem *problem, size_t group, Str input, const Str *answer,
                    size_t *objector, Error *error) {
    for (*objector = 0; *objector < problem->groups.count; ++*objector) {
        Truth owned;
        if (!owns(problem, *objector, input, answer, &owned, error))
            return false;
        if (claim_of(problem, *objector) && owned == (*objector == group ? TRUTH_NO : TRUTH_YES))
            return true;
    }
    *objector = NO_GROUP;
    return true;
}

bool input_belongs(const Problem *problem, size_t group, const char *name, Str input, Str answer,
                   Error *error) {
    size_t objector;
    if (!input_objector(problem, group, input, &answer, &objector, error))
        return false;
    if (objector == group)
        return fail_user(error, "%s does not meet the `owns` of its group; move it to another",
                         name);
    return objector == NO_GROUP || fail_user(error, "group `%s` owns %s; move it there",
                                             problem->groups.items[objector].name, name);
}
