#include "report/html/failures.h"

#include <sodium.h>

#include "base/file.h"
#include "report/html/excerpt.h"
#include "results/text_store.h"

enum { LONG_INPUT_BYTES = 100, MOST_CARRIED_BYTES = 2 << 20 };

/* The failed tests of one submission. */
typedef struct {
    const Html *html;
    const Result *result;
    Viewer viewer;
    uint64_t room; /* bytes of whole tests that a student's page may still carry */
    Arena arena;
} FailureList;

void put_verdict_and_cause(const Html *html, Verdict verdict, Cause cause, const char *detail) {
    html_put(html, "<b class=%s>%s</b>", verdict_code(verdict), verdict_name(verdict, html->lang));
    if (cause == CAUSE_NONE)
        return;
    AUTO(buf_free) Buf text = {0};
    cause_describe(&text, cause, detail, html->lang);
    html_put(html, " · %s", buf_str(&text).data);
}

static void link_saved(Arena *arena, ExcerptBlock *block, WholeText whole, Hash hash) {
    if (block_is_cut(block) && whole_text_is_known(whole))
        block->whole = arena_printf(arena, TEXTS_NAME "/%s", hash_hex(hash).text);
}

static void carry(FailureList *list, ExcerptBlock *block, WholeText whole, const char *name) {
    AUTO(buf_free) Buf read = {0};
    Error ignored; /* the page then says that it lacks the test */
    if (!block_is_cut(block) || !whole_text_is_known(whole) ||
        block->excerpt.total_bytes > list->room ||
        (whole.path && !file_read(whole.path, list->room, &read, &ignored)))
        return;
    const Str bytes = whole.path ? buf_str(&read) : whole.bytes;
    const size_t size = sodium_base64_ENCODED_LEN(bytes.len, sodium_base64_VARIANT_ORIGINAL);
    AUTO_FREE char *encoded = xcalloc(size, 1);
    sodium_bin2base64(encoded, size, (const uint8_t *)bytes.data, bytes.len,
                      sodium_base64_VARIANT_ORIGINAL);
    block->whole = arena_printf(&list->arena, "data:application/octet-stream;base64,%s", encoded);
    block->file_name = name;
    list->room -= MIN(bytes.len, list->room);
}

static ExcerptBlock input_block(const TestRecord *record) {
    return (ExcerptBlock){N_("Input"), .excerpt = record->input};
}

void put_stored_inputs(const Html *html, const ProblemRecord *problem) {
    for (size_t t = 0; t < problem->tests.count; t++) {
        const TestRecord *record = &problem->tests.items[t];
        if (record->input.text.len <= LONG_INPUT_BYTES)
            continue;
        ExcerptBlock block = input_block(record);
        link_saved(html->arena, &block, record->whole_input, record->input_hash);
        html_put(html, "<script type=text/html id=data-input-%s>",
                 arena_copy(html->arena, hash_hex(record->input_hash).text, 16));
        put_excerpt(html, &block);
        html_put(html, "</script>\n");
    }
}

static void put_call(FailureList *list, size_t test, const ExcerptBlock *input) {
    const TestRecord *record = &list->result->problem->tests.items[test];
    const char *command = result_command(&list->arena, list->result, test);
    if (command)
        put_whole_text(list->html, N_("Command"), str_of(command));
    if (list->viewer == FOR_INSTRUCTOR && record->input.text.len > LONG_INPUT_BYTES)
        html_put(list->html, "<i data-stored=input-%s></i>",
                 arena_copy(&list->arena, hash_hex(record->input_hash).text, 16));
    else if (record->input.text.len || !command)
        put_excerpt(list->html, input);
}

/* The first release saved that it skipped the start, but not how much of it. */
static ExcerptBlock compared_block(const Evidence *evidence, const char *title, Excerpt excerpt,
                                   uint64_t line) {
    const bool unplaced = evidence->skipped && !evidence->output.offset && !evidence->answer.offset;
    const bool is_dump = evidence->cause == CAUSE_FILE_DIFFERS && !evidence->line;
    if (unplaced && line)
        excerpt.lines_before = line - 1;
    return (ExcerptBlock){title, excerpt, line, .unnumbered = is_dump || (unplaced && !line),
                          .starts_inside = unplaced && excerpt.text.len < excerpt.total_bytes};
}

static ExcerptBlock answer_block(const TestRecord *record, const Evidence *evidence) {
    const bool of_file = evidence->cause == CAUSE_FILE_DIFFERS;
    if (!evidence->answer.total_bytes && !of_file)
        return (ExcerptBlock){N_("Expected"), .excerpt = record->answer};
    return compared_block(evidence, of_file ? N_("Expected file") : N_("Expected"),
                          evidence->answer, evidence->answer_line);
}

static void put_outputs(const FailureList *list, const Evidence *evidence,
                        const ExcerptBlock *answer, const ExcerptBlock *output) {
    const Html *html = list->html;
    if (evidence->exchange.total_bytes) {
        put_excerpt(html, &(ExcerptBlock){N_("The exchange in a second run: > is from the program, "
                                             "and < is to it"),
                                          evidence->exchange, .is_exchange = true});
    } else if (!list->result->problem->interactive) {
        if (answer->excerpt.total_bytes || evidence->cause == CAUSE_FILE_DIFFERS ||
            !cause_is_of_command(evidence->cause))
            put_excerpt(html, answer);
        put_excerpt(html, output);
    }
    if (evidence->errors.text.len)
        put_excerpt(html, &(ExcerptBlock){N_("Standard error"), .excerpt = evidence->errors});
    if (evidence->staff_message && list->viewer == FOR_INSTRUCTOR)
        put_whole_text(html, N_("The checker's message for staff"),
                       str_of(evidence->staff_message));
}

static void put_failure(FailureList *list, size_t test, bool open) {
    const Html *html = list->html;
    const TestRecord *record = &list->result->problem->tests.items[test];
    const TestResult *outcome = &list->result->tests[test];
    const Evidence *evidence = outcome->evidence;
    const bool of_file = evidence->cause == CAUSE_FILE_DIFFERS;
    const bool shows_answer = !of_file && !list->result->problem->interactive;
    ExcerptBlock input = input_block(record), answer = answer_block(record, evidence);
    const ExcerptBlock output = compared_block(evidence, of_file ? N_("Actual file") : N_("Output"),
                                               evidence->output, evidence->line);
    if (list->viewer == FOR_STUDENT)
        carry(list, &input, record->whole_input, arena_printf(&list->arena, "%s.in", record->name));
    if (shows_answer && list->viewer == FOR_STUDENT)
        carry(list, &answer, record->whole_answer,
              arena_printf(&list->arena, "%s.out", record->name));
    else if (shows_answer)
        link_saved(&list->arena, &answer, record->whole_answer, record->answer_hash);

    html_put(html, "<details class=failure%s><summary><code>%s</code> ", open ? " open" : "",
             record->name);
    put_verdict_and_cause(html, outcome->verdict, evidence->cause, evidence->detail);
    if (evidence->line)
        html_tr(html, " · differs at line %zu", (size_t)evidence->line);
    /* Side by side, the first lines of the three would seem to belong together. */
    const bool apart = block_is_cut(&input) || block_is_cut(&answer) || block_is_cut(&output);
    html_put(html, "</summary><div class=\"blocks%s\">", apart ? " apart" : "");
    put_call(list, test, &input);
    if (apart)
        html_put(html, "</div>");
    if (apart && evidence->line > 1 && record->input.text.len)
        html_put(html, "<p class=aside>%s</p>",
                 TR(html, "The input is shown from its start. The lines below may answer a later "
                          "part of it."));
    if (apart)
        html_put(html, "<div class=blocks>");
    put_outputs(list, evidence, &answer, &output);
    html_put(html, "</div>");
    if (list->viewer == FOR_STUDENT && ((block_is_cut(&input) && !input.whole) ||
                                        (shows_answer && block_is_cut(&answer) && !answer.whole)))
        html_put(html, "<p class=aside>%s</p>",
                 TR(html, "For the whole of this test, ask your instructor."));
    html_put(html, "</details>");
}

static bool is_listed(const FailureList *list, size_t test) {
    return test != NO_TEST && list->result->tests[test].evidence &&
           may_see_test(list->result->problem, test, list->viewer);
}

void put_failures(const Html *html, const Result *result, bool counts, Viewer viewer) {
    FailureList list = {html, result, viewer, .room = counts ? MOST_CARRIED_BYTES : 0};
    size_t shown = 0;
    /* The test that gave the verdict comes first. */
    for (size_t i = 0; i <= result->problem->tests.count; i++) {
        const size_t test = i ? i - 1 : result->deciding;
        if (!is_listed(&list, test) || (i && test == result->deciding))
            continue;
        if (!shown)
            html_put(html, "<h3>%s</h3>", TR(html, "Failed tests"));
        put_failure(&list, test, !shown++);
    }
    arena_free(&list.arena);
}
