/* What `harden` prints. */

#include "report/terminal/block.h"
#include "report/terminal/hunting.h"
#include "report/terminal/table.h"
#include "results/json.h"
#include "results/results_json.h"

enum { WIDEST_CELL = 60 };

static void print_faulty(const Terminal *term, const Hardening *hardening) {
    static const Column columns[] = {{NC_("program", "Source"), ALIGN_LEFT},
                                     {N_("Result"), ALIGN_LEFT},
                                     {N_("Smallest failing input"), ALIGN_LEFT},
                                     {N_("Remark"), ALIGN_LEFT}};
    AUTO(table_free) Table table = TABLE_OF(columns);
    for (size_t i = 0; i < hardening->faulty.count; i++) {
        const FaultySource *wrong = &hardening->faulty.items[i];
        const Verdict verdict = wrong->smallest->verdict;
        table_add(&table, STYLE_PLAIN, "%s", wrong->source);
        table_add(&table, verdict_style(verdict), "%s", verdict_name(verdict, term->lang));
        table_add_start(&table, wrong->smallest->input, WIDEST_CELL);
        table_add(&table, STYLE_WARNING, "%s",
                  wrong->caught ? "" : TR(term, "does not fail again"));
    }
    table_print(term, &table);
}

static void print_proposal(const Terminal *term, const Hardening *hardening, size_t index) {
    const Proposal *proposal = &hardening->proposals.items[index];
    AUTO(buf_free) Buf names = {0};
    for (size_t i = 0; i < proposal->fails.count; i++)
        buf_printf(&names, "%s%s", i ? ", " : "",
                   hardening->faulty.items[proposal->fails.items[i]].source);
    term_newline(term);
    if (proposal->group)
        term_line(term, STYLE_BOLD, TR(term, "New test %zu, in group %s"), index + 1,
                  proposal->group);
    else
        term_line(term, STYLE_BOLD, TR(term, "New test %zu"), index + 1);
    print_block(term, TR(term, "Input"), proposal->input, proposal->input.len);
    print_block(term, TR(term, "Expected output"), proposal->expected, proposal->expected.len);
    term_line(term, STYLE_DIM, "  %s", TR(term, "Fails"));
    term_print(term, STYLE_PLAIN, "    ");
    term_wrap(term, 4, STYLE_PLAIN, buf_str(&names).data);
}

void print_hardening(const Terminal *term, const Hardening *hardening) {
    const size_t faulty = hardening->faulty.count, tests = hardening->proposals.count;
    term_paragraph(term, 0, STYLE_PLAIN, hardening->assumed);
    term_line(
        term, faulty ? STYLE_BAD : STYLE_GOOD,
        TR(term,
           "%zu of %zu accepted: %zu faulty, %zu correct on all inputs, %zu with no failure found"),
        hardening->accepted, hardening->sources, faulty, hardening->proven,
        hardening->accepted - faulty - hardening->proven);
    if (!faulty)
        return;
    term_newline(term);
    print_faulty(term, hardening);
    for (size_t i = 0; i < tests; i++)
        print_proposal(term, hardening, i);
    term_newline(term);
    if (hardening->written)
        term_line(term, STYLE_GOOD,
                  TR_PLURAL(term, "Added %zu test to %s, and wrote the test data.",
                            "Added %zu tests to %s, and wrote the test data.", tests),
                  tests, hardening->written);
    else if (tests)
        term_line(term, STYLE_PLAIN,
                  TR_PLURAL(term, "--write adds %zu test to the problem.",
                            "--write adds %zu tests to the problem.", tests),
                  tests);
}

static json_t *json_of_proposal(const Hardening *hardening, const Proposal *proposal) {
    json_t *fails = json_array();
    for (size_t i = 0; i < proposal->fails.count; i++)
        json_array_append_new(
            fails, json_of_text(hardening->faulty.items[proposal->fails.items[i]].source));
    return json_pack("{s:o, s:o, s:o, s:o}", "input", json_of_bytes(proposal->input), "expected",
                     json_of_bytes(proposal->expected), "group", json_of_text(proposal->group),
                     "fails", fails);
}

void write_hardening_json(const Terminal *term, const Hardening *hardening) {
    json_t *faulty = json_array(), *tests = json_array();
    for (size_t i = 0; i < hardening->faulty.count; i++) {
        const FaultySource *wrong = &hardening->faulty.items[i];
        json_array_append_new(
            faulty, json_pack("{s:o, s:o, s:b}", "source", json_of_text(wrong->source), "smallest",
                              json_of_counterexample(wrong->smallest), "caught", wrong->caught));
    }
    for (size_t i = 0; i < hardening->proposals.count; i++)
        json_array_append_new(tests, json_of_proposal(hardening, &hardening->proposals.items[i]));
    json_t *object =
        json_pack("{s:i, s:I, s:I, s:I, s:o, s:o, s:o}", "format", RESULTS_FORMAT, "sources",
                  (json_int_t)hardening->sources, "accepted", (json_int_t)hardening->accepted,
                  "proven", (json_int_t)hardening->proven, "faulty", faulty, "tests", tests,
                  "written", json_of_text(hardening->written));
    json_put_assumed(object, hardening->assumed, term->lang);
    json_print(term->out, object);
    term_newline(term);
}
