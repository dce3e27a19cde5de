#include "cli/print.h"

#include "base/interrupt.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/github.h"
#include "grade/marks_file.h"
#include "model/expectation.h"
#include "model/shard.h"
#include "report/feedback_zip.h"
#include "report/formats.h"
#include "report/terminal/grade_report.h"
#include "report/terminal/missed_report.h"

/* False if any result has that status. */
static bool none_with(const Results *results, Status status, ErrorKind kind, Error *error) {
    const Result *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < results->submissions.count; i++)
        if (results->submissions.items[i].status == status && !count++)
            first = &results->submissions.items[i];
    if (!first)
        return true;
    if (count > 1)
        fail_user(error, "could not judge %s and %zu more: %p", first->source, count - 1,
                  &first->reason);
    else
        fail_user(error, "could not judge %s: %p", first->source, &first->reason);
    error->kind = kind;
    return false;
}

int print_run(const Args *args, const Results *results, Error *error) {
    const Terminal term = standard_output(args);
    if (on_github_actions())
        github_publish(&term, args->format, results);
    else
        results_print(&term, args->format, results);
    if (!keep_going(error) || !none_with(results, STATUS_ERROR, ERROR_JUDGE, error) ||
        !none_with(results, STATUS_UNREADABLE, ERROR_USER, error))
        return (int)error->kind;
    const Tally tally = results_tally(results);
    return tally.unexpected || tally.failures ? EXIT_UNWANTED : EXIT_FINE;
}

static void print_feedback_zip(const Terminal *term, const Results *results, Platform platform) {
    AUTO(arena_free) Arena arena = {0};
    const FeedbackReach reach = feedback_zip_reach(&arena, results, platform);
    if (!reach.reached)
        return;
    term_line(term, STYLE_PLAIN,
              TR_PLURAL(term, "Ready to upload: %s, with feedback for %zu student.",
                        "Ready to upload: %s, with feedback for %zu students.", reach.reached),
              feedback_zip_name(platform), reach.reached);
    AUTO(buf_free) Buf users = {0};
    for (size_t i = 0; i < reach.unreached.count; i++)
        buf_printf(&users, "%s%s", i ? ", " : "", reach.unreached.items[i]);
    if (users.len)
        term_line(term, STYLE_WARNING, TR(term, "It cannot reach %s; send them their pages."),
                  users.data);
}

static void print_files(const Terminal *term, const char *folder, const Results *results) {
    const Gradebook *gradebook = results->gradebook;
    const Worksheet *sheet = &gradebook->worksheet;
    term_line(term, STYLE_PLAIN, "%s%s: index.html, grades.xlsx, grades.csv, %sfeedback/",
              TR(term, "Written to "), folder, gradebook->terms.is_contest ? "ranklist.csv, " : "");
    if (gradebook->awaits_marks) {
        AUTO_FREE char *usual = path_join(folder, MARKS_NAME);
        term_line(term, STYLE_PLAIN,
                  TR(term, "Give the marks in %s, and grade again before you hand anything back."),
                  gradebook->marks_file ?: usual);
        return;
    }
    if (sheet->platform != PLATFORM_NONE && !sheet->rows.count)
        term_line(
            term, STYLE_PLAIN,
            TR(term, "These results lack the platform's worksheet; for a new %s, grade again."),
            upload_file_name(sheet));
    else if (worksheet_can_be_filled(sheet))
        term_line(term, STYLE_PLAIN, TR(term, "Ready to upload: %s, with `%s` filled in."),
                  upload_file_name(sheet), sheet->rows.items[sheet->header].items[sheet->column]);
    print_feedback_zip(term, results, PLATFORM_MOODLE);
    print_feedback_zip(term, results, PLATFORM_CANVAS);
}

void print_class(const Args *args, const char *folder, const Results *results,
                 const EarlierGrading *earlier) {
    const Gradebook *gradebook = results->gradebook;
    Terminal term = standard_output(args);
    if (!streq(args->format, "table")) {
        results_print(&term, args->format, results);
        fflush(stdout);
        term = terminal_of(stderr, args->lang, false);
    } else if (!results->shard) {
        print_grades(&term, results);
        print_files(&term, folder, results);
    }
    if (results->shard) {
        term_line(&term, STYLE_PLAIN,
                  TR(&term, "Shard %u of %u is in %s; `judge merge` joins them all."),
                  results->shard->index, results->shard->count, folder);
        return;
    }
    if (earlier && earlier->standings.count)
        print_changes(&term, earlier->standings, gradebook);
    print_missed_inputs(&term, results, folder);
    AUTO_FREE char *usual = path_join(folder, OVERRIDES_NAME);
    print_attention(&term, gradebook,
                    gradebook->overrides_file ? gradebook->overrides_file : usual);
}

int class_status(const Results *results, Error *error) {
    size_t failures = 0;
    for (size_t i = 0; i < results->submissions.count; i++)
        failures += results->submissions.items[i].status == STATUS_ERROR;
    if (!failures)
        return results->gradebook->attention.count ? EXIT_UNWANTED : EXIT_FINE;
    fail_judge(error, "the judge failed on %zu of the programs, which have no score; grade again",
               failures);
    return ERROR_JUDGE;
}

void print_with_notes(const char *line, FormatNotes notes, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    text_add_printable(&text, str_of(line), ONE_LINE);
    for (size_t i = 0; i < notes.count; i++) {
        buf_puts(&text, "\n  - ");
        AUTO_FREE char *note = message_text(NULL, notes.items[i], lang);
        text_add_printable(&text, str_of(note), ONE_LINE);
    }
    puts(buf_str(&text).data);
}
