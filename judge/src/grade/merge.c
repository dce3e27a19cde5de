#include "grade/merge.h"

#include "config/datetime.h"
#include "grade/grade.h"
#include "grade/marks_file.h"
#include "model/shard.h"
#include "results/gradebook_json.h"
#include "results/problem_json.h"
#include "results/results_json.h"
#include "results/similarity_json.h"

void merge_free(Merge *merge) {
    results_free(&merge->whole);
    for (size_t i = 0; i < merge->parts.count; i++)
        results_free(&merge->parts.items[i].results);
    free(merge->parts.items);
    earlier_grading_free(&merge->earlier);
}

static int compare_parts(const void *left, const void *right) {
    const ShardFolder *a = left, *b = right;
    const int order = ORDER(a->results.shard->index, b->results.shard->index);
    return order ? order : natural_compare(a->folder, b->folder);
}

static bool load_parts(Merge *merge, Words folders, Error *error) {
    merge->parts.items = xcalloc(folders.count, sizeof(ShardFolder));
    merge->parts.count = folders.count;
    for (size_t i = 0; i < folders.count; i++) {
        merge->parts.items[i].folder = folders.items[i];
        Results *results = &merge->parts.items[i].results;
        if (!results_load(folders.items[i], results, error))
            return false;
        if (!results->shard)
            return fail_user(error, "%s is not a shard; judge with --shard I/N to get one",
                             folders.items[i]);
    }
    qsort(merge->parts.items, merge->parts.count, sizeof *merge->parts.items, compare_parts);
    return true;
}

/* Releases both. */
static bool same_json(json_t *a, json_t *b) {
    const bool same = json_equal(a, b);
    json_decref(a);
    json_decref(b);
    return same;
}

/* Machines may keep the same overrides in different places, and word the title in their own
 * language. */
static json_t *class_of(const Results *results) {
    Gradebook gradebook = *results->gradebook;
    gradebook.overrides_file = gradebook.marks_file = gradebook.terms.title = NULL;
    return gradebook_to_json(&gradebook);
}

/* Fails with the first thing that two shards differ in. */
static bool check_alike(const ShardFolder *first, const ShardFolder *other, Error *error) {
    const Results *a = &first->results, *b = &other->results;
    const char *one = first->folder, *two = other->folder;
    if (a->shard->count != b->shard->count)
        return fail_user(error, "%s and %s were judged with different numbers of shards", one, two);
    if (a->problems.count != b->problems.count || !a->gradebook != !b->gradebook)
        return fail_user(error, "%s and %s were judged with different problems or commands", one,
                         two);
    for (size_t i = 0; i < a->problems.count; i++) {
        ProblemRecord x = *a->problems.items[i], y = *b->problems.items[i];
        if (!hash_equal(x.tests_hash, y.tests_hash))
            return fail_user(error, "%s and %s were judged with different tests", one, two);
        /* These may come from the name of a folder, and decide nothing. */
        y.name = x.name;
        y.title = x.title;
        if (!same_json(problem_to_json(&x, LANG_EN), problem_to_json(&y, LANG_EN)))
            return fail_user(error,
                             "%s and %s were judged with different limits, rules or problem files",
                             one, two);
    }
    if (a->shard->total != b->shard->total || !hash_equal(a->shard->batch, b->shard->batch))
        return fail_user(error,
                         a->gradebook && a->shard->total == b->shard->total
                             ? N_("%s and %s were judged with different submissions, or in "
                                  "different time zones (TZ)")
                             : N_("%s and %s were judged with different submissions"),
                         one, two);
    if (!same_json(earlier_programs_to_json(a), earlier_programs_to_json(b)))
        return fail_user(error, "%s and %s were given different work to compare with", one, two);
    if (a->gradebook && !same_json(class_of(a), class_of(b)))
        return fail_user(error,
                         "%s and %s were judged with different rosters, overrides, marks or terms",
                         one, two);
    return true;
}

static bool check_parts(const Merge *merge, Error *error) {
    const ShardFolder *parts = merge->parts.items;
    const unsigned count = parts[0].results.shard->count;
    for (size_t i = 1; i < merge->parts.count; i++) {
        const unsigned index = parts[i].results.shard->index;
        if (!check_alike(&parts[0], &parts[i], error))
            return false;
        if (index == parts[i - 1].results.shard->index)
            return fail_user(error, "shard %u/%u is doubled: it is in both %s and %s", index, count,
                             parts[i - 1].folder, parts[i].folder);
    }
    size_t present = 0;
    while (present < merge->parts.count && parts[present].results.shard->index == present + 1)
        present++;
    if (present != count || present != merge->parts.count)
        return fail_user(error, "shard %zu/%u is missing; %zu of the %u are here", present + 1,
                         count, merge->parts.count, count);
    return true;
}

/* Moves a part's next submission into the whole. */
static bool take_next(Merge *merge, ShardFolder *part, Error *error) {
    if (part->taken == part->results.submissions.count)
        return fail_user(error, "%s lacks some of its submissions; judge it again", part->folder);
    Result *result = &part->results.submissions.items[part->taken++];
    for (size_t i = 0; i < part->results.problems.count; i++)
        if (result->problem == part->results.problems.items[i])
            result->problem = merge->whole.problems.items[i];
    VEC_PUSH(&merge->whole.submissions, *result);
    result->arena = (Arena){0};
    return true;
}

/* Each shard has saved only the tests that its own submissions fail. */
static void take_whole_tests(const ProblemRecord *whole, const ProblemRecord *part) {
    for (size_t t = 0; t < whole->tests.count; t++) {
        TestRecord *test = &whole->tests.items[t];
        if (!whole_text_is_known(test->whole_input))
            test->whole_input = part->tests.items[t].whole_input;
        if (!whole_text_is_known(test->whole_answer))
            test->whole_answer = part->tests.items[t].whole_answer;
    }
}

static bool join_parts(Merge *merge, Error *error) {
    const Results *first = &merge->parts.items[0].results;
    merge->whole.problems = first->problems;
    for (size_t i = 1; i < merge->parts.count; i++)
        for (size_t p = 0; p < first->problems.count; p++)
            take_whole_tests(first->problems.items[p],
                             merge->parts.items[i].results.problems.items[p]);
    for (size_t i = 0; i < first->shard->total; i++)
        if (!take_next(merge, &merge->parts.items[shard_of(i, first->shard->count) - 1], error))
            return false;
    for (size_t i = 0; i < merge->parts.count; i++)
        if (merge->parts.items[i].taken < merge->parts.items[i].results.submissions.count)
            return fail_user(error, "%s has submissions of other shards; judge it again",
                             merge->parts.items[i].folder);
    return true;
}

static void warn_of_compilers(Results *results) {
    VEC(const Result *) seen = {0}; /* the first result of each language and compiler */
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Result *result = &results->submissions.items[i], *other = NULL;
        bool known = !result->language || !result->compiler;
        for (size_t k = 0; k < seen.count && !known; k++) {
            if (streq(seen.items[k]->language, result->language)) {
                other = seen.items[k];
                known = streq(other->compiler, result->compiler);
            }
        }
        if (!known)
            ARENA_PUSH(&results->arena, &seen, result);
        if (!known && other)
            print_warning("the shards used different compilers for %s: `%s` and `%s`",
                          result->language, other->compiler, result->compiler);
    }
}

/* The marks that the shards were given stand, unless another sheet is named. */
static bool read_marks(Merge *merge, const char *out, Error *error) {
    return (merge->gradebook.marks_file && !merge->marks_file) ||
           marks_file_read(&merge->whole.arena, merge->marks_file, merge->earlier.marks_file, out,
                           &merge->gradebook, error);
}

static bool join_gradebook(Merge *merge, const char *out, Error *error) {
    const Results *first = &merge->parts.items[0].results;
    const Similarities given = first->similarities ? *first->similarities : (Similarities){0};
    merge->gradebook = *first->gradebook;
    merge->whole.gradebook = &merge->gradebook;
    return time_zone_check(error) && gradebook_check(&merge->gradebook, &merge->whole, error) &&
           read_marks(merge, out, error) &&
           conclude_class(&merge->whole, &merge->gradebook, given.starters, given.earlier, error);
}

bool merge_shards(Merge *merge, Words folders, const char *out, Lang lang, Error *error) {
    if (!load_parts(merge, folders, error) || !check_parts(merge, error) ||
        !join_parts(merge, error))
        return false;
    const bool is_class = merge->parts.items[0].results.gradebook;
    if (!output_folder_inspect(out, is_class ? CONTENT_CLASS : CONTENT_RUN, &merge->earlier,
                               error) ||
        !output_folder_check_same_work(out, &merge->earlier, &merge->whole, error))
        return false;
    warn_of_compilers(&merge->whole);
    return (!is_class || join_gradebook(merge, out, error)) &&
           output_folder_save(out, &merge->whole, lang, error);
}
