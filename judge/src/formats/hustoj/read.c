/* HUSTOJ's data folder, and any plain folder of tests. */
#include "base/path.h"
#include "formats/hustoj/hustoj.h"
#include "formats/import_code.h"
#include "formats/readers.h"
#include "formats/test_pairs.h"

static HustojRole role_of_file(const char *name) {
    const char *extension = path_extension(name);
    AUTO_FREE char *stem = xstrndup(name, path_stem(name).len);
    return extension[0] && hustoj_extension(extension + 1) ? hustoj_role(stem) : ROLE_NONE;
}

/* An input alone may be a Makefile.in, unless a program is there to judge by. */
bool is_hustoj(Package package) {
    bool checker = false;
    for (size_t i = 0; !checker && i < package.count; i++) {
        const HustojRole role = role_of_file(package_name(package, i));
        checker = role && role <= ROLE_INTERACTOR;
    }
    return checker ? has_inputs(package) : has_pairs(package);
}

/* input.name and output.name hold the names for NOIP file I/O. */
static bool read_file_name(Package package, const char *file, ImportProblem *incoming,
                           const char **name, Error *error) {
    Str text;
    if (!package_text(&incoming->arena, package, file, &text, error))
        return false;
    *name = safe_name(&incoming->arena,
                      str_of(path_base(str_copy(&incoming->arena, str_trim(text)).data)), NULL);
    return true;
}

bool read_hustoj(Package package, ImportProblem *incoming, Error *error) {
    add_hustoj_tests(incoming, (ImportTests){0}, take_pairs(&incoming->arena, package));
    const Words names = package_files(&incoming->arena, package);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const HustojRole role = role_of_file(name);
        ImportCode code;
        if (role && (!code_take(incoming, package, name, NULL, &code, error) ||
                     !import_add_hustoj_code(incoming, role, code, error)))
            return false;
    }
    if (!incoming->checker.source && (package_find(package, "spj") ||
                                      package_find(package, "tpj") || package_find(package, "upj")))
        return fail_user(error, "its checker is there only compiled; put its source beside it, "
                                "under the same name with .c or .cc");
    import_note(incoming, "a data folder holds no statement and no limits: the defaults apply");
    return read_file_name(package, "input.name", incoming, &incoming->input_file, error) &&
           read_file_name(package, "output.name", incoming, &incoming->output_file, error);
}
