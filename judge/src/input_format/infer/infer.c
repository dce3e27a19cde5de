#include "input_format/infer/infer.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "base/units.h"
#include "input_format/infer/bounds.h"
#include "input_format/infer/columns.h"
#include "input_format/infer/gaps.h"
#include "input_format/infer/layout_search.h"
#include "input_format/infer/links.h"
#include "input_format/infer/matrix_facts.h"
#include "input_format/infer/rows.h"
#include "input_format/infer/series_facts.h"
#include "input_format/infer/string_facts.h"
#include "input_format/infer/write.h"

enum { MOST_SUMMARY_BYTES = 300, FEWEST_PARTIAL_TESTS = 3 };

static bool check_inputs(const Str *inputs, size_t count, Error *error) {
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += inputs[i].len;
        if (text_has_binary_bytes(inputs[i]))
            return fail_to_infer(error, MSG("they are not text"));
    }
    if (bytes > MOST_INFERRED_BYTES)
        return fail_user(error, "a declaration can be read off at most %s of tests",
                         format_size(MOST_INFERRED_BYTES).text);
    return bytes || fail_to_infer(error, MSG("none has any input"));
}

/* Any number of lines with any number of values would fit every input, and so says nothing. */
static bool is_shapeless(const Inference *inference, const InputColumn *column) {
    const LayoutStep *step = step_of(inference, column);
    return step->kind == STEP_LIST && column->type != COLUMN_STRING && step->parent != NO_STEP &&
           inference->layout.steps[step->parent].kind == STEP_UNTIL_END &&
           inference->lengths[step->parent].most > 2;
}

/* Whether longer tests nearly always start with a greater number. That number then decides the
 * length by a rule that was not found, and so the length is not free. */
static bool has_hidden_count(const Inference *inference, int step) {
    enum { FEWEST_PAIRS = 20, MOST_COMPARED = 100, PERCENT = 90 };
    const LayoutStep *open = &inference->layout.steps[step];
    const InputColumn *items = column_at(
        inference, open->kind == STEP_LIST ? (SlotId){step, open->head} : (SlotId){step + 1, 0});
    const InputColumn *first = inference->columns;
    if (!items || !is_integer(first) || first->is_count || open->parent != NO_STEP)
        return false;
    Wide values[MOST_COMPARED];
    size_t lengths[MOST_COMPARED], count = 0, agree = 0, pairs = 0;
    ColumnCursor cursor = {.column = first};
    for (size_t start = 0; start < items->seen.count && count < MOST_COMPARED;
         start += lengths[count++]) {
        lengths[count] = series_end(items, start) - start;
        values[count] =
            cursor_value(&cursor, (TextRange){items->seen.items[start].extent.at + 1, 0});
        for (size_t i = 0; i < count; i++) {
            const int order = ORDER(values[i], values[count]) * ORDER(lengths[i], lengths[count]);
            pairs += order != 0;
            agree += order > 0;
        }
    }
    return pairs >= FEWEST_PAIRS && agree * 100 >= pairs * PERCENT &&
           inference->lengths[step].most > 2;
}

static bool describe(Inference *inference, Error *error) {
    if (!layout_search(inference->text, &inference->layout))
        return fail_to_infer(error, MSG("their lines follow no common layout"));
    if (!columns_gather(inference, error))
        return false;
    for (int i = 0; i < inference->layout.count; i++) {
        const LayoutStepKind kind = inference->layout.steps[i].kind;
        if ((kind == STEP_LIST || kind == STEP_UNTIL_END) && has_hidden_count(inference, i))
            return fail_to_infer(
                error, MSG("their first number decides their length, by an unknown rule"));
    }
    rows_find_graphs(inference);
    columns_name(inference);
    for (size_t i = 0; i < inference->column_count; i++) {
        InputColumn *column = &inference->columns[i];
        bounds_find(inference, column);
        gaps_find(inference, column);
        if (!keep_going(error) ||
            (column->type == COLUMN_STRING && !strings_describe(inference, column, error)))
            return false;
        if (is_shapeless(inference, column))
            return fail_to_infer(error, MSG("their lines follow no common layout"));
        matrix_facts_find(inference, column);
        series_facts_find(inference, column);
    }
    rows_find_distinct(inference);
    return links_find(inference, error);
}

static const InputFormat *parse_and_check(Arena *arena, const char *yaml, const TestText *text,
                                          Error *error) {
    const Yaml *root = yaml_parse(arena, "input", str_of(yaml), error);
    const InputFormat *format =
        root ? input_format_parse(arena, yaml_get(root, "input"), error) : NULL;
    for (size_t i = 0; format && i < text->tests.count; i++)
        if (!input_format_validate(format, "test", text->tests.items[i].input, error))
            return NULL;
    return format;
}

/* Whether the format allows more than one input, and a small one can be drawn. */
static bool check_use(const InputFormat *format, Error *error) {
    enum { DRAWS = 12, FAILURES = 3 };
    AUTO(buf_free) Buf first = {0}, input = {0};
    for (uint64_t seed = 0, failures = 0; seed < DRAWS && failures < FAILURES; seed++) {
        const Draw draw = {
            seed, {PICK_ANY, 3 + seed}, .values.pick = seed % 2 ? PICK_ANY : PICK_EDGES};
        if (!input_format_generate(format, &draw, &input, error))
            failures++;
        else if (!first.len)
            buf_add(&first, buf_str(&input));
        else if (!str_equal(buf_str(&first), buf_str(&input)))
            return true;
    }
    return keep_going(error) &&
           fail_to_infer(error, first.len ? MSG("they show no value that varies")
                                          : MSG("random inputs do not meet what holds in them"));
}

bool input_format_infer(Arena *arena, const Str *inputs, size_t count, InferredFormat *inferred,
                        Error *error) {
    if (!check_inputs(inputs, count, error))
        return false;
    AUTO(test_text_free) TestText text = test_text_of(inputs, count);
    const Inference start = {arena, &text, .many_tests = text.tests.count >= MANY_TESTS};
    AUTO(inference_free) Inference inference = start;
    inferred->partial = false;
    while (!describe(&inference, error)) {
        if (!inference.too_many_words || text.tests.count <= FEWEST_PARTIAL_TESTS)
            return false;
        text.tests.count = MAX(text.tests.count / 2, FEWEST_PARTIAL_TESTS);
        inferred->partial = true;
        inference_free(&inference);
        inference = start;
    }
    AUTO(buf_free) Buf yaml = {0}, line = {0};
    inference_write(&inference, &yaml, &line);
    inferred->yaml = str_copy(arena, buf_str(&yaml)).data;
    inferred->format = parse_and_check(arena, inferred->yaml, &text, error);
    if (!inferred->format)
        return error->kind == ERROR_USER &&
               fail_to_infer(error, message_new(arena, "the best guess does not hold: %p",
                                                ERROR_MESSAGE(error)));
    const Str summary = text_prefix(buf_str(&line), MOST_SUMMARY_BYTES);
    inferred->summary = arena_printf(arena, "%.*s%s", (int)summary.len, summary.data,
                                     summary.len < line.len ? " ..." : "");
    inferred->assumed = message_new(arena, "Assumed from the tests: %s", inferred->summary);
    return check_use(inferred->format, error);
}
