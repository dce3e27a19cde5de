/* judge merge DIR... --out DIR */
#include "cli/command.h"
#include "workflow/judging.h"
#include "grade/output_folder.h"
#include "config/datetime.h"
#include "model/shard.h"
#include "results/gradebook_json.h"
#include "results/problem_json.h"
#include "results/results_json.h"
#include "similarity/copy_detection.h"

typedef struct {
    const char *folder;
    Results results;
    size_t taken; /* of its submissions */
} Part;

/* The whole points into the parts. */
typedef struct {
    VEC(Part) parts;
    Results whole;
    Gradebook gradebook;
    Earlier earlier;
} Merger;

static void merger_free(Merger *merger) {
    results_free(&merger->whole);
    for (size_t i = 0; i < merger->parts.count; i++)
        results_free(&merger->parts.items[i].results);
    free(merger->parts.items);
    earlier_free(&merger->earlier);
}

static int compare_parts(const void *left, const void *right) {
    const Part *a = left, *b = right;
    const int order = ORDER(a->results.shard->index, b->results.shard->index);
    return order ? order : natural_compare(a->folder, b->folder);
}

static bool load_parts(Merger *merger, Words folders, Error *error) {
    merger->parts.items = xcalloc(folders.count, sizeof(Part));
    merger->parts.count = folders.count;
    for (size_t i = 0; i < folders.count; i++) {
        merger->parts.items[i].folder = folders.items[i];
        Results *results = &merger->parts.items[i].results;
        if (!results_load(folders.items[i], results, error))
            return false;
        if (!results->shard)
            return fail_user(error, "%s is not a shard; judge with --shard I/N to get one",
                             folders.items[i]);
    }
    qsort(merger->parts.items, merger->parts.count, sizeof *merger->parts.items, compare_parts);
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
    gradebook.overrides_file = gradebook.terms.title = NULL;
    return gradebook_to_json(&gradebook);
}

/* What two shards differ in, or NULL. */
static const char *difference(const Results *a, const Results *b) {
    if (a->shard->count != b->shard->count)
        return "numbers of shards";
    if (a->problems.count != b->problems.count || !a->gradebook != !b->gradebook)
        return "problems or commands";
    for (size_t i = 0; i < a->problems.count; i++) {
        ProblemRecord x = *a->problems.items[i], y = *b->problems.items[i];
        if (!hash_equal(x.tests_hash, y.tests_hash))
            return "tests";
        /* These may come from the name of a folder, and decide nothing. */
        y.name = x.name;
        y.title = x.title;
        if (!same_json(problem_to_json(&x, LANG_EN), problem_to_json(&y, LANG_EN)))
            return "limits, rules or problem files";
    }
    if (a->shard->total != b->shard->total || !hash_equal(a->shard->batch, b->shard->batch))
        return "submissions";
    if (a->gradebook && !same_json(class_of(a), class_of(b)))
        return "rosters, overrides or terms";
    return NULL;
}

static bool check_parts(const Merger *merger, Error *error) {
    const Part *parts = merger->parts.items;
    const unsigned count = parts[0].results.shard->count;
    for (size_t i = 1; i < merger->parts.count; i++) {
        const char *differing = difference(&parts[0].results, &parts[i].results);
        const unsigned index = parts[i].results.shard->index;
        if (differing)
            return fail_user(error, "%s and %s were judged with different %s", parts[0].folder,
                             parts[i].folder, differing);
        if (index == parts[i - 1].results.shard->index)
            return fail_user(error, "shard %u/%u is doubled: it is in both %s and %s", index, count,
                             parts[i - 1].folder, parts[i].folder);
    }
    size_t present = 0;
    while (present < merger->parts.count && parts[present].results.shard->index == present + 1)
        present++;
    if (present != count || present != merger->parts.count)
        return fail_user(error, "shard %zu/%u is missing; %zu of the %u are here", present + 1,
                         count, merger->parts.count, count);
    return true;
}

/* Moves a part's next submission into the whole. */
static bool take_next(Merger *merger, Part *part, Error *error) {
    if (part->taken == part->results.submissions.count)
        return fail_user(error, "%s lacks some of its submissions; judge it again", part->folder);
    Result *result = &part->results.submissions.items[part->taken++];
    for (size_t i = 0; i < part->results.problems.count; i++)
        if (result->problem == part->results.problems.items[i])
            result->problem = merger->whole.problems.items[i];
    VEC_PUSH(&merger->whole.submissions, *result);
    result->arena = (Arena){0};
    return true;
}

static bool join_parts(Merger *merger, Error *error) {
    const Results *first = &merger->parts.items[0].results;
    merger->whole.problems = first->problems;
    for (size_t i = 0; i < first->shard->total; i++)
        if (!take_next(merger, &merger->parts.items[shard_of(i, first->shard->count) - 1], error))
            return false;
    for (size_t i = 0; i < merger->parts.count; i++)
        if (merger->parts.items[i].taken < merger->parts.items[i].results.submissions.count)
            return fail_user(error, "%s has submissions of other shards; judge it again",
                             merger->parts.items[i].folder);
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

static bool conclude_class(Merger *merger, Error *error) {
    const Results *first = &merger->parts.items[0].results;
    merger->gradebook = *first->gradebook;
    merger->whole.gradebook = &merger->gradebook;
    if (!time_zone_check(error) || !gradebook_check(&merger->gradebook, &merger->whole, error))
        return false;
    gradebook_tally(&merger->gradebook, &merger->whole);
    return find_similar_pairs(
        &merger->whole, first->similarities ? first->similarities->starters : (Starters){0}, error);
}

int merge_main(const Args *args, Error *error) {
    AUTO(merger_free) Merger merger = {0};
    Results *whole = &merger.whole;
    if (!load_parts(&merger, args->operands, error) || !check_parts(&merger, error) ||
        !join_parts(&merger, error))
        return (int)error->kind;
    const bool is_class = merger.parts.items[0].results.gradebook;
    if (!outputs_inspect(args->out, is_class ? HOLDING_CLASS : HOLDING_RUN, &merger.earlier,
                         error) ||
        !outputs_match(args->out, &merger.earlier, whole, error))
        return (int)error->kind;
    warn_of_compilers(whole);
    if (!is_class)
        return outputs_save(args->out, whole, args->lang, error)
                   ? results_publish(args, whole, error)
                   : (int)error->kind;
    if (!conclude_class(&merger, error) || !outputs_save(args->out, whole, args->lang, error))
        return (int)error->kind;
    outputs_print(args, args->out, whole, &merger.earlier);
    return outputs_status(whole, error);
}
