#include "report/ci/gradescope.h"

#include <math.h>

#include "model/expectation.h"
#include "model/score.h"
#include "report/outcome.h"
#include "report/terminal/detail.h"
#include "report/visibility.h"
#include "results/json.h"

static json_t *points(double value) {
    return json_of_number(round(value * 10000) / 10000);
}

static json_t *new_item(const char *name, double earned, double possible, bool passed,
                        const char *output) {
    return json_pack("{so so so ss so ss ss}", "name", json_of_text(name), "score", points(earned),
                     "max_score", points(possible), "status", passed ? "passed" : "failed",
                     "output", json_of_text(output), "output_format", "text", "visibility",
                     "visible");
}

static void print_test(const Terminal *term, const Result *result, size_t index) {
    const Verdict verdict = result->tests[index].verdict;
    term_line(term, STYLE_PLAIN, "%s", verdict_name(verdict, term->lang));
    if (verdict_is_failure(verdict) && may_see_test(result->problem, index, FOR_STUDENT))
        print_test_failure(term, result, index);
}

typedef struct {
    double weight, credit; /* sums over a group's tests; the second is weighted */
} GroupWeight;

/* Each group's points are spread over its tests, so that the items add up to the score. */
static void add_tests(json_t *items, const Result *result, Lang lang) {
    const ProblemRecord *problem = result->problem;
    AUTO_FREE GroupScore *scores = xcalloc(problem->groups.count, sizeof *scores);
    AUTO_FREE GroupWeight *sums = xcalloc(problem->groups.count, sizeof *sums);
    score_groups(problem, result->tests, scores);
    double total = 0;
    for (size_t g = 0; g < problem->groups.count; g++)
        total += scores[g].possible;
    for (size_t i = 0; i < problem->tests.count; i++) {
        const TestRecord *test = &problem->tests.items[i];
        sums[test->group].weight += test->weight;
        sums[test->group].credit += test->weight * result->tests[i].credit;
    }
    for (size_t i = 0; i < problem->tests.count; i++) {
        const TestRecord *test = &problem->tests.items[i];
        const GroupScore score = scores[test->group];
        const GroupWeight sum = sums[test->group];
        const double unit = total > 0 && sum.weight > 0 ? 100 * test->weight / total : 0;
        const double possible = unit > 0 ? unit * score.possible / sum.weight : 0;
        const double earned = result_score(result) > 0 && sum.credit > 0
                                  ? unit * score.earned * result->tests[i].credit / sum.credit
                                  : 0;
        AUTO(buf_free) Buf output = {0};
        const Terminal term = terminal_into(&output, lang);
        print_test(&term, result, i);
        fclose(term.out);
        json_t *item = new_item(test->name, earned, possible,
                                result->tests[i].verdict == VERDICT_AC, output.data);
        if (!may_see_test(problem, i, FOR_STUDENT))
            json_object_set_new(item, "visibility", json_string("hidden"));
        json_array_append_new(items, item);
    }
}

/* One item for each submission, of equal worth. Gives their sum. */
static double add_submissions(json_t *items, const Results *results, Lang lang) {
    const double share = 1 / (double)results->submissions.count;
    double sum = 0;
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i];
        const bool passed = result_as_expected(result);
        const double earned = share * (result->expected ? 100 * passed : result_score(result));
        AUTO_FREE char *output = public_diagnosis(results, result, lang);
        json_array_append_new(items,
                              new_item(result->source ?: "", earned, 100 * share, passed, output));
        sum += earned;
    }
    return sum;
}

/* Its index, or the number of submissions if all have a score. */
static size_t first_unscored(const Results *results) {
    size_t i = 0;
    while (i < results->submissions.count && result_is_scored(&results->submissions.items[i]))
        i++;
    return i;
}

/* The score, or a negative number if there is none. */
static double describe(const Results *results, Lang lang, json_t *items, Buf *output) {
    const size_t first = first_unscored(results);
    const bool unscored = first < results->submissions.count;
    if (unscored || (results->submissions.count == 1 && !results->findings)) {
        const Result *result = &results->submissions.items[unscored ? first : 0];
        AUTO_FREE char *diagnosis = public_diagnosis(results, result, lang);
        add_problem_terms(output, result->problem, lang);
        buf_printf(output, "\n\n%s", diagnosis);
        if (!unscored && result->tests)
            add_tests(items, result, lang);
        /* A student who sent no program must be told, and Gradescope shows that only with a score.
         */
        if (results->submissions.count == 1 && result->status == STATUS_UNREADABLE)
            return 0;
        return unscored ? -1 : result_score(result);
    }
    add_conclusion(output, results, lang);
    return results->submissions.count ? add_submissions(items, results, lang) : -1;
}

static json_t *new_document(Str output) {
    return json_pack("{so ss ss}", "output", json_of_bytes(output), "output_format", "text",
                     "stdout_visibility", "hidden");
}

void print_gradescope(const Terminal *term, const Results *results) {
    AUTO(buf_free) Buf output = {0};
    json_auto_t *items = json_array();
    const double score = describe(results, term->lang, items, &output);
    json_t *document = new_document(buf_str(&output));
    /* With neither of these, Gradescope reports a failed autograder instead of a zero. */
    if (score >= 0) {
        json_object_set_new(document, "score", points(score));
        json_object_set(document, "tests", items);
    }
    json_print(term->out, document);
    term_newline(term);
}

void print_gradescope_failure(const Terminal *term) {
    const char *text =
        TR(term, "The autograder could not run, so there is no score. Please tell your "
                 "instructor, who will find the cause in its log.");
    json_print(term->out, new_document(str_of(text)));
    term_newline(term);
}
