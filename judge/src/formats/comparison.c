#include "formats/comparison.h"

#include "base/embed.h"
#include "base/file.h"

EMBED(token_checker, "formats/embedded/tokens.c")

void comparison_add_source(Buf *out, ImportComparison comparison) {
    buf_printf(out,
               "#define ABSOLUTE_ERROR %.15g\n#define RELATIVE_ERROR %.15g\n"
               "#define NEAR_INTEGERS %d\n#define IGNORE_CASE %d\n#define EXACT_BLANKS %d\n\n",
               comparison.tolerance.absolute, comparison.tolerance.relative,
               comparison.tolerance.integers, comparison.ignore_case, comparison.exact_blanks);
    buf_add(out, token_checker());
}

/* A file that cannot be read counts as having one; the writer reports it. */
static bool has_letter(const char *path) {
    Error ignored;
    AUTO_CLOSE int fd = file_open(path, NULL, &ignored);
    AUTO(buf_free) Buf block = {0};
    for (uint64_t offset = 0; fd >= 0; offset += block.len) {
        buf_truncate(&block, 0);
        if (!fd_read_at(fd, offset, MIB, &block) || !block.len)
            return false;
        for (size_t i = 0; i < block.len; i++)
            if (is_letter(block.data[i]))
                return true;
    }
    return true;
}

static bool answers_have_letters(ImportProblem *incoming) {
    const ImportTestList tests = import_all_tests(incoming);
    for (size_t i = 0; i < tests.count; i++)
        if (tests.items[i]->answer && has_letter(tests.items[i]->answer))
            return true;
    return false;
}

void import_set_token_checker(ImportProblem *incoming, ImportComparison comparison) {
    AUTO(buf_free) Buf source = {0};
    comparison_add_source(&source, comparison);
    const ImportFile file = {"checker.c", .bytes = str_copy(&incoming->arena, buf_str(&source))};
    incoming->checker =
        (CheckerSpec){import_add_file(incoming, "", file), .convention = CONVENTION_HUSTOJ};
}

void import_set_comparison(ImportProblem *incoming, ImportComparison comparison) {
    if (comparison.exact_blanks || (comparison.ignore_case && answers_have_letters(incoming))) {
        import_set_token_checker(incoming, comparison);
    } else {
        incoming->tolerance = comparison.tolerance;
        import_set(incoming, "compare", "tokens");
    }
}
