#include "formats/hustoj/hustoj.h"

#include <strings.h>

const char *hustoj_extension(const char *language) {
    static const char *const rows[][2] = {
        {"C", ".c"},        {"C++", ".cc"},     {"cpp", ".cc"},        {"Clang", ".c"},
        {"Clang++", ".cc"}, {"Pascal", ".pas"}, {"Python", ".py"},     {"Python3", ".py"},
        {"Java", ".java"},  {"Ruby", ".rb"},    {"Bash", ".sh"},       {"PHP", ".php"},
        {"Perl", ".pl"},    {"C#", ".cs"},      {"JavaScript", ".js"}, {"Go", ".go"},
        {"Lua", ".lua"},    {"SQL", ".sql"},    {"Fortran", ".f95"},   {"Scheme", ".scm"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strcasecmp(language, rows[i][0]) == 0 || strcasecmp(language, rows[i][1] + 1) == 0)
            return rows[i][1];
    return NULL;
}

static const char *const role_names[] = {
    [ROLE_SPJ] = "spj",           [ROLE_TPJ] = "tpj",
    [ROLE_UPJ] = "upj",           [ROLE_INTERACTOR] = "interactor",
    [ROLE_PREPEND] = "prepend",   [ROLE_APPEND] = "append",
    [ROLE_TEMPLATE] = "template", [ROLE_SOLUTION] = "solution",
};

HustojRole hustoj_role(const char *name) {
    for (HustojRole role = ROLE_SPJ; role <= ROLE_SOLUTION; role++)
        if (streq(name, role_names[role]))
            return role;
    return streq(name, "Main") || streq(name, "std") ? ROLE_SOLUTION : ROLE_NONE;
}

const char *hustoj_role_name(HustojRole role) {
    return role_names[role];
}

/* Other judges write their testlib checkers into FPS as `spj`. */
static Convention spj_convention(Str source) {
    const bool testlib = str_find(source, "testlib.h") && str_find(source, "registerTestlibCmd");
    return testlib && !str_find(source, ADAPTER_MARK) ? CONVENTION_TESTLIB : CONVENTION_HUSTOJ;
}

bool import_add_hustoj_code(ImportProblem *incoming, HustojRole role, ImportCode code,
                            Error *error) {
    switch (role) {
    case ROLE_INTERACTOR:
        return import_set_interactor(incoming, code, CONVENTION_TESTLIB, error);
    case ROLE_SPJ:
        return import_set_checker(incoming, code, spj_convention(code.text), error);
    case ROLE_TPJ:
        return import_set_checker(incoming, code, CONVENTION_TESTLIB, error);
    case ROLE_UPJ:
        import_set_scoring(incoming, SCORE_PARTIAL);
        return import_set_checker(incoming, code, CONVENTION_UPJ, error);
    case ROLE_PREPEND:
        import_add_around(incoming, AROUND_BEFORE, code);
        break;
    case ROLE_APPEND:
        import_add_around(incoming, AROUND_AFTER, code);
        break;
    case ROLE_TEMPLATE:
        import_add_around(incoming, AROUND_STARTER, code);
        break;
    case ROLE_SOLUTION:
        import_add_solution(incoming, VERDICT_AC, code);
        break;
    case ROLE_NONE:
        break;
    }
    return true;
}
