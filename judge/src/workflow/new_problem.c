/* `judge new NAME`: a small, whole problem to edit. */
#include <errno.h>
#include <sys/stat.h>

#include "base/embed.h"
#include "base/file.h"
#include "cli/command.h"
#include "workflow/context.h"
#include "testgen/testdata.h"

EMBED(problem_text, "workflow/template/problem.yaml.txt")
EMBED(statement_text, "workflow/template/statement.md.txt")
EMBED(reference_text, "workflow/template/reference.c.txt")
EMBED(accepted_text, "workflow/template/accepted.c.txt")
EMBED(wrong_text, "workflow/template/wrong.c.txt")

static const struct {
    const char *name;
    Str (*text)(void);
} files[] = {
    {"problem.yaml", problem_text},         {"statement.md", statement_text},
    {"reference.c", reference_text},        {"solutions/ac/running-sum.c", accepted_text},
    {"solutions/wa/int-sum.c", wrong_text},
};

/* The folder's name, as it stands between YAML's single quotes. */
static char *title_of(const char *folder) {
    AUTO_FREE char *real = realpath(folder, NULL);
    AUTO(buf_free) Buf name = {0};
    text_add_printable(&name, str_of(path_base(real ? real : folder)), ONE_LINE);
    Buf title = {0};
    buf_add_replacing(&title, buf_str(&name), "'", "''");
    return buf_take(&title);
}

static bool write_files(const char *folder, Error *error) {
    AUTO_FREE char *title = title_of(folder);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        AUTO_FREE char *path = path_join(folder, files[i].name);
        AUTO_FREE char *parent = path_folder(path);
        AUTO(buf_free) Buf text = {0};
        buf_add_replacing(&text, files[i].text(), "@TITLE@", title);
        if (!folder_make(parent, error) || !file_write(path, buf_str(&text), error))
            return false;
    }
    return true;
}

static bool write_tests(const Args *args, const char *folder, Error *error) {
    AUTO(context_close) Context context = {0};
    if (!context_open(&context, args, error))
        return false;
    const Problem *problem = context_problem(&context, folder, error);
    DataReport report = {0};
    return problem &&
           testdata_write(context.engine, problem, &context.results.arena, &report, error);
}

/* Only a folder made here may be removed again on failure, so an existing one is refused. */
static bool make_folder(const char *folder, Error *error) {
    AUTO_FREE char *parent = path_folder(folder);
    if (!folder_make(parent, error))
        return false;
    if (mkdir(folder, 0777) == 0)
        return true;
    return errno == EEXIST ? fail_user(error, "%s exists already; choose another name", folder)
                           : fail_errno(error, "cannot make the folder %s", folder);
}

static void print_next_steps(const char *folder, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    buf_add_replacing(&text,
                      str_of(tr(lang, "Made @, a small problem that works as it stands.\n"
                                      "Edit its problem.yaml, statement.md and reference.c, then:\n"
                                      "  judge gen @    # write the tests\n"
                                      "  judge check @  # judge what is under solutions/\n")),
                      "@", folder);
    AUTO(buf_free) Buf shown = {0};
    text_add_printable(&shown, buf_str(&text), KEEP_LINES);
    fputs(buf_str(&shown).data, stdout);
}

int new_main(const Args *args, Error *error) {
    AUTO_FREE char *folder = xstrdup(args->operands.items[0]);
    for (size_t end = strlen(folder); end > 1 && folder[end - 1] == '/'; end--)
        folder[end - 1] = '\0';
    if (!make_folder(folder, error))
        return (int)error->kind;
    if (!write_files(folder, error) || !write_tests(args, folder, error)) {
        tree_remove(folder);
        return (int)error->kind;
    }
    print_next_steps(folder, args->lang);
    return EXIT_FINE;
}
