/* `judge new NAME`: a small, whole problem to edit. */
#include "cli/command.h"
#include "workflow/new_problem.h"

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
    if (!new_problem(folder, &args->judging, error))
        return (int)error->kind;
    print_next_steps(folder, args->lang);
    return EXIT_FINE;
}
