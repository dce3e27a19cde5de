#include "results/similarity_json.h"

#include "results/json.h"

static const JsonField starter_fields[] = {
    {JSON_FIELD("problem", TEXT, Starter, problem)},
    {JSON_FIELD("text", BYTES, Starter, text)},
    {0},
};

static const JsonField earlier_fields[] = {
    {JSON_FIELD("user", TEXT, Result, user)},
    {JSON_FIELD("source", TEXT, Result, source)},
    {JSON_FIELD("submitted", SIGNED, Result, submitted), .optional = true},
    {JSON_FIELD("language", TEXT, Result, language), .optional = true},
    {0},
};

static const JsonField earlier_file_fields[] = {
    {JSON_FIELD("name", TEXT, SourceRecord, name)},
    {JSON_FIELD("text", BYTES, SourceRecord, text)},
    {0},
};

/* [file, first, last] for each side. */
#define PASSAGE_SHAPE "[[iii][iii]]"

static json_t *pair_to_json(const Results *results, const SimilarPair *pair) {
    json_t *passages = json_array();
    for (size_t i = 0; i < pair->passages.count; i++) {
        const LineSpan *a = &pair->passages.items[i].sides[0], *b = a + 1;
        json_array_append_new(passages, json_pack(PASSAGE_SHAPE, a->file, a->first, a->last,
                                                  b->file, b->first, b->last));
    }
    const Result *a = side_of_pair(results, pair->sides[0]),
                 *b = side_of_pair(results, pair->sides[1]);
    const size_t skipped =
        is_earlier_side(results, pair->sides[1]) ? results->submissions.count : 0;
    return json_pack("{so s[oo] si s[II] so}", "problem", json_of_text(a->problem->name), "users",
                     json_of_text(a->user), json_of_text(b->user), "percent", pair->percent,
                     "submissions", (json_int_t)pair->sides[0],
                     (json_int_t)(pair->sides[1] - skipped), "passages", passages);
}

json_t *earlier_programs_to_json(const Results *results) {
    json_t *all = json_array();
    for (size_t i = 0; results->similarities && i < results->similarities->earlier.count; i++) {
        const Result *program = &results->similarities->earlier.items[i];
        json_t *json = json_of_record(earlier_fields, program, LANG_EN);
        for (size_t p = 0; p < results->problems.count; p++)
            if (results->problems.items[p] == program->problem)
                json_object_set_new(json, "problem_index", json_integer((json_int_t)p));
        json_object_set_new(json, "files",
                            JSON_OF_VEC(earlier_file_fields, program->files, LANG_EN));
        json_array_append_new(all, json);
    }
    return all;
}

/* Pairs with an earlier program are kept apart, so that `pairs` names only submissions. Each has
 * its place among all the pairs. */
json_t *similarities_to_json(const Results *results) {
    const Similarities *similarities = results->similarities;
    json_auto_t *pairs = json_array(), *earlier_pairs = json_array();
    for (size_t i = 0; i < similarities->pairs.count; i++) {
        const SimilarPair *pair = &similarities->pairs.items[i];
        const bool is_earlier = is_earlier_side(results, pair->sides[1]);
        json_t *json = pair_to_json(results, pair);
        if (is_earlier)
            json_object_set_new(json, "place", json_integer((json_int_t)i));
        json_array_append_new(is_earlier ? earlier_pairs : pairs, json);
    }
    json_t *json =
        json_pack("{so sO}", "starters",
                  JSON_OF_VEC(starter_fields, similarities->starters, LANG_EN), "pairs", pairs);
    if (similarities->earlier.count)
        json_object_update_new(json,
                               json_pack("{so sO}", "earlier", earlier_programs_to_json(results),
                                         "earlier_pairs", earlier_pairs));
    return json;
}

static bool passage_from_json(json_t *json, Passage *passage) {
    int spans[2][3];
    if (json_unpack(json, PASSAGE_SHAPE, &spans[0][0], &spans[0][1], &spans[0][2], &spans[1][0],
                    &spans[1][1], &spans[1][2]) != 0)
        return false;
    for (size_t side = 0; side < 2; side++) {
        const int *span = spans[side];
        if (span[0] < 0 || span[1] < 1 || span[2] < span[1])
            return false;
        passage->sides[side] = (LineSpan){(unsigned)span[0], (unsigned)span[1], (unsigned)span[2]};
    }
    return true;
}

static bool pair_from_json(Results *results, json_t *json, bool is_earlier, SimilarPair *pair) {
    json_int_t percent, sides[2];
    json_t *passages;
    if (json_unpack(json, "{sI s[II] so}", "percent", &percent, "submissions", &sides[0], &sides[1],
                    "passages", &passages) != 0 ||
        percent < 1 || percent > 100 || !json_is_array(passages))
        return false;
    pair->percent = (unsigned)percent;
    const size_t count = results->submissions.count;
    if ((size_t)sides[0] >= count ||
        (size_t)sides[1] >= (is_earlier ? results->similarities->earlier.count : count))
        return false;
    pair->sides[0] = (size_t)sides[0];
    pair->sides[1] = (size_t)sides[1] + (is_earlier ? count : 0);
    for (size_t i = 0; i < json_array_size(passages); i++) {
        Passage passage;
        if (!passage_from_json(json_array_get(passages, i), &passage))
            return false;
        ARENA_PUSH(&results->arena, &pair->passages, passage);
    }
    return true;
}

static bool read_earlier(Results *results, const json_t *json, EarlierPrograms *earlier,
                         Error *error) {
    Arena *arena = &results->arena;
    if (!JSON_GET_VEC(json, "earlier", earlier_fields, *earlier, arena, error))
        return false;
    for (size_t i = 0; i < earlier->count; i++) {
        const json_t *item = json_array_get(json_object_get(json, "earlier"), i);
        const size_t problem = (size_t)json_integer_value(json_object_get(item, "problem_index"));
        if (problem >= results->problems.count)
            return fail_user(error, "an earlier program has no problem");
        earlier->items[i].problem = results->problems.items[problem];
        earlier->items[i].deciding = NO_TEST;
        if (!JSON_GET_VEC(item, "files", earlier_file_fields, earlier->items[i].files, arena,
                          error))
            return false;
    }
    return true;
}

bool similarities_from_json(Results *results, const json_t *json, Error *error) {
    Arena *arena = &results->arena;
    Similarities *similarities = ARENA_NEW(arena, Similarities, 1);
    const json_t *pairs, *earlier_pairs;
    results->similarities = similarities;
    if (!JSON_GET_VEC(json, "starters", starter_fields, similarities->starters, arena, error) ||
        !read_earlier(results, json, &similarities->earlier, error) ||
        !json_get_array(json, "pairs", &pairs, error) ||
        !json_get_array(json, "earlier_pairs", &earlier_pairs, error))
        return false;
    for (size_t own = 0, other = 0;
         own + other < json_array_size(pairs) + json_array_size(earlier_pairs);) {
        const size_t place = own + other;
        json_t *next = json_array_get(earlier_pairs, other);
        const bool is_earlier =
            next && (size_t)json_integer_value(json_object_get(next, "place")) == place;
        SimilarPair pair = {0};
        if (!pair_from_json(results, is_earlier ? next : json_array_get(pairs, own), is_earlier,
                            &pair))
            return fail_user(error, "similar pair %zu is damaged; grade again", place + 1);
        ARENA_PUSH(arena, &similarities->pairs, pair);
        other += is_earlier;
        own += !is_earlier;
    }
    return true;
}
