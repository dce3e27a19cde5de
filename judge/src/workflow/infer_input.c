#include "workflow/infer_input.h"

#include <unistd.h>

#include "base/file.h"
#include "config/problem_file.h"
#include "hunt/harden/yaml_edit.h"
#include "hunt/inferred_input.h"
#include "testgen/suite.h"

enum { MOST_FILE_BYTES = 64 * MIB };

/* The new text is tried under another name, beside the old so that its paths mean the same. */
static bool check_loads(const char *file, Str bytes, Error *error) {
    AUTO_FREE char *folder = path_folder(file);
    AUTO_FREE char *temporary = xasprintf("%s/.inferred-%d.yaml", folder, (int)getpid());
    if (!file_write(temporary, bytes, error))
        return false;
    Problem *edited = problem_load(temporary, NULL, error);
    unlink(temporary);
    const bool declared = edited && edited->input;
    problem_free(edited);
    return declared || fail_user(error, "its layout is one that cannot be edited");
}

static bool add_to_file(const char *file, const char *yaml, Error *error) {
    AUTO(buf_free) Buf saved = {0}, text = {0}, bytes = {0};
    const bool exists = is_file(file);
    if (exists && !file_read(file, MOST_FILE_BYTES, &saved, error))
        return false;
    const Encoding encoding = text_decode(&text, buf_str(&saved));
    const char *line_end = str_find(buf_str(&text), "\r\n") ? "\r\n" : "\n";
    if (text.len && text.data[text.len - 1] != '\n')
        buf_puts(&text, line_end);
    buf_add_replacing(&text, str_of(yaml), "\n", line_end);
    yaml_encode_as_saved(&bytes, buf_str(&text), buf_str(&saved), encoding);
    /* A link stays a link. */
    AUTO_FREE char *real = exists ? realpath(file, NULL) : xstrdup(file);
    if (!real || (exists && access(real, W_OK) != 0))
        return fail_errno(error, "cannot write it");
    return check_loads(file, buf_str(&bytes), error) && file_write(real, buf_str(&bytes), error);
}

bool infer_input(Context *context, const Problem *problem, InferredFormat *inferred,
                 const char **written, Error *error) {
    Arena *arena = &context->results.arena;
    if (written && problem->input)
        return fail_user(error,
                         "%s already has an `input`; remove that first, or leave out --write",
                         problem->file);
    Suite suite = {0};
    if (!suite_prepare(context->engine, problem, arena, &suite, error) ||
        !suite_infer_input(arena, problem, suite, MOST_INFERRED_BYTES, inferred, error))
        return false;
    /* Tests that were too long to read, or had too many words to list, may not fit. */
    Error misfit;
    if (!suite_fits_format(suite, inferred->format, &misfit)) {
        *error = misfit;
        if (written || misfit.kind != ERROR_USER)
            return fail_within(error,
                               "only the shorter tests could be used, and a longer one does not "
                               "fit; run without --write, and widen what is printed");
        print_warning("widen the declaration for a longer test that could not be used: %p",
                      ERROR_MESSAGE(&misfit));
    }
    if (!written)
        return true;
    *written = problem->file ?: arena_take(arena, path_join(problem->testdata, "problem.yaml"));
    return add_to_file(*written, inferred->yaml, error) ||
           fail_within(error, "%s is unchanged", *written);
}
