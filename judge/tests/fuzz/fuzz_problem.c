/* Problem files. Beside each lie a source and a second problem, so that paths can be right. */
#include "base/file.h"
#include "config/problem_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void put(const char *folder, const char *name, Str bytes) {
    AUTO_FREE char *path = path_join(folder, name);
    Error error;
    if (!file_write(path, bytes, &error))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char folder[] = "/tmp/judge-fuzz-XXXXXX";
    if (!mkdtemp(folder))
        abort();
    put(folder, "problem.yaml", (Str){(const char *)data, size});
    put(folder, "a.c", STR("int a;"));
    put(folder, "base.yaml",
        STR("{rules: noip, checker: a.c, input: {lines: [n], values: {n: 1..9}}}"));
    Error error = {0};
    Problem *problem = problem_load(folder, NULL, &error);
    tree_remove(folder);
    if (problem ? !problem->groups.count : error.kind != ERROR_USER)
        abort();
    problem_free(problem);
    return 0;
}
