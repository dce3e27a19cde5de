#include "cli/github.h"

#include <fcntl.h>
#include <sodium.h>
#include <sys/stat.h>

#include "base/file.h"
#include "report/ci/annotations.h"
#include "report/formats.h"
#include "report/visibility.h"

/* GitHub drops a step's whole summary if it passes 1 MiB. */
#define MOST_SUMMARY_BYTES (1000 * KIB)

bool on_github_actions(void) {
    return streq(getenv("GITHUB_ACTIONS") ?: "", "true");
}

static bool append_summary(const char *path, const Results *results, Lang lang) {
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return false;
    AUTO(buf_free) Buf text = {0};
    const Terminal term = terminal_into(&text, lang);
    print_markdown(&term, results);
    fclose(term.out);
    const size_t room = MOST_SUMMARY_BYTES - MIN((uint64_t)status.st_size, MOST_SUMMARY_BYTES);
    if (text.len > room) {
        const char *end = memrchr(text.data, '\n', room);
        buf_truncate(&text, end ? (size_t)(end - text.data) : 0);
        buf_puts(&text, tr(lang, "\n\nThe rest is in the log.\n"));
    }
    return fd_write(fd, buf_str(&text));
}

/* The runner obeys commands in whatever is logged, and results quote programs' output. */
static void print_with_commands_off(const Terminal *term, FILE *log, const char *format,
                                    const Results *results) {
    Hash token;
    randombytes_buf(&token, sizeof token);
    fprintf(log, "::stop-commands::%.32s\n", hash_hex(token).text);
    results_print(term, format, results);
    fflush(term->out);
    fprintf(log, "::%.32s::\n", hash_hex(token).text);
}

/* Canonical and on the heap, or NULL. */
static char *workspace(void) {
    return realpath(getenv("GITHUB_WORKSPACE") ?: ".", NULL);
}

void github_annotate_error(const Error *error) {
    if (!on_github_actions() || error->kind != ERROR_USER)
        return;
    AUTO_FREE char *root = workspace();
    print_error_annotation(stderr, error, root);
}

void github_publish(const Terminal *term, const char *format, const Results *results) {
    const Terminal log =
        terminal_of(streq(format, "table") ? term->out : stderr, term->lang, false);
    /* Whoever can push can read the log. */
    AUTO(arena_free) Arena arena = {0};
    const Results shown = results_for_students(&arena, results);
    print_with_commands_off(term, log.out, format, streq(format, "table") ? &shown : results);
    AUTO_FREE char *root = workspace();
    print_annotations(&log, &shown, root);
    const char *summary = getenv("GITHUB_STEP_SUMMARY");
    Error error;
    if (summary && summary[0] && !append_summary(summary, &shown, term->lang)) {
        fail_errno(&error, "cannot write the step summary %s", summary);
        print_warning("%p", ERROR_MESSAGE(&error));
    }
}
