#include "formats/import_provided.h"

#include "handins/layout/file_kind.h"

bool import_can_provide(const ImportProblem *incoming, const char *name) {
    const FileKind kind = kind_of_name(incoming->languages, name);
    return !strchr(name, '/') && (kind == KIND_SOURCE || kind == KIND_HEADER);
}

bool import_provide(ImportProblem *incoming, ImportCode code, Error *error) {
    const char *wanted = arena_printf(&incoming->arena, "provided/%s", code.name);
    for (size_t i = 0; i < incoming->files.count; i++)
        if (streq(incoming->files.items[i].path, wanted))
            return str_equal(incoming->files.items[i].bytes, code.text) ||
                   fail_user(error,
                             "two languages each have their own %s to build with; remove the "
                             "folder of one, and import again",
                             code.name);
    ARENA_PUSH(&incoming->arena, &incoming->provided,
               import_add_file(incoming, "provided", (ImportFile){code.name, .bytes = code.text}));
    return true;
}

bool import_provide_all(ImportProblem *incoming, Package folder, Error *error) {
    for (size_t i = 0; i < folder.count; i++) {
        const char *name = package_name(folder, i);
        ImportCode code;
        if (!import_can_provide(incoming, name))
            return fail_user(error,
                             "%s is to be built with each program, but only sources and headers "
                             "without a subfolder can be; remove it, and import again",
                             folder.files[i].name);
        if (!code_take(incoming, folder, name, NULL, &code, error) ||
            !import_provide(incoming, code, error))
            return false;
    }
    return true;
}
