/* HUSTOJ's data folder, and any plain folder of tests. */
#include "base/path.h"
#include "formats/import_code.h"
#include "formats/hustoj/hustoj.h"
#include "formats/test_pairs.h"
#include "formats/readers.h"

static Role role_of_file(const char *name) {
    const char *extension = path_extension(name);
    AUTO_FREE char *stem = xstrndup(name, strlen(name) - strlen(extension));
    return extension[0] && hustoj_extension(extension + 1) ? hustoj_role(stem) : ROLE_NONE;
}

/* An input alone may be a Makefile.in, unless a program is there to judge by. */
bool is_hustoj(Package package) {
    bool arbiter = false;
    for (size_t i = 0; !arbiter && i < package.count; i++) {
        const Role role = role_of_file(package_name(package, i));
        arbiter = role && role <= ROLE_INTERACTOR;
    }
    return arbiter ? has_inputs(package) : has_pairs(package);
}

/* input.name and output.name hold the names for NOIP file I/O. */
static bool read_file_name(Package package, const char *file, Draft *draft, const char **name,
                           Error *error) {
    Str text;
    if (!package_text(&draft->arena, package, file, &text, error))
        return false;
    *name = safe_name(&draft->arena,
                      str_of(path_base(str_copy(&draft->arena, str_trim(text)).data)), NULL);
    return true;
}

bool read_hustoj(Package package, Draft *draft, Error *error) {
    add_hustoj_tests(draft, (DraftTests){0}, take_pairs(&draft->arena, package));
    const Words names = package_files(&draft->arena, package);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const Role role = role_of_file(name);
        Code code;
        if (role && (!code_take(draft, package, name, NULL, &code, error) ||
                     !draft_add_hustoj_code(draft, role, code, error)))
            return false;
    }
    if (!draft->checker.source && (package_find(package, "spj") || package_find(package, "tpj") ||
                                   package_find(package, "upj")))
        return fail_user(error, "its checker is there only compiled; put its source beside it, "
                                "under the same name with .c or .cc");
    draft_note(draft, "a data folder holds no statement and no limits: the defaults apply");
    return read_file_name(package, "input.name", draft, &draft->input_file, error) &&
           read_file_name(package, "output.name", draft, &draft->output_file, error);
}
