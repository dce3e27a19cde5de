#include "results/similarity_json.h"

#include "results/json.h"

static const JsonField starter_fields[] = {
    {JSON_FIELD("problem", TEXT, Starter, problem)},
    {JSON_FIELD("text", BYTES, Starter, text)},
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
    const Result *a = &results->submissions.items[pair->sides[0]];
    const Result *b = &results->submissions.items[pair->sides[1]];
    return json_pack("{so s[oo] si s[II] so}", "problem", json_of_text(a->problem->name), "users",
                     json_of_text(a->user), json_of_text(b->user), "percent", pair->percent,
                     "submissions", (json_int_t)pair->sides[0], (json_int_t)pair->sides[1],
                     "passages", passages);
}

json_t *similarities_to_json(const Results *results) {
    const Similarities *similarities = results->similarities;
    json_t *pairs = json_array();
    for (size_t i = 0; i < similarities->pairs.count; i++)
        json_array_append_new(pairs, pair_to_json(results, &similarities->pairs.items[i]));
    return json_pack("{so so}", "starters",
                     JSON_OF_VEC(starter_fields, similarities->starters, LANG_EN), "pairs", pairs);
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

static bool pair_from_json(Results *results, json_t *json, SimilarPair *pair) {
    json_int_t percent, sides[2];
    json_t *passages;
    if (json_unpack(json, "{sI s[II] so}", "percent", &percent, "submissions", &sides[0], &sides[1],
                    "passages", &passages) != 0 ||
        percent < 1 || percent > 100 || !json_is_array(passages))
        return false;
    pair->percent = (unsigned)percent;
    for (size_t side = 0; side < 2; side++) {
        pair->sides[side] = (size_t)sides[side];
        if (pair->sides[side] >= results->submissions.count)
            return false;
    }
    for (size_t i = 0; i < json_array_size(passages); i++) {
        Passage passage;
        if (!passage_from_json(json_array_get(passages, i), &passage))
            return false;
        ARENA_PUSH(&results->arena, &pair->passages, passage);
    }
    return true;
}

bool similarities_from_json(Results *results, const json_t *json, Error *error) {
    Arena *arena = &results->arena;
    Similarities *similarities = ARENA_NEW(arena, Similarities, 1);
    const json_t *pairs;
    if (!JSON_GET_VEC(json, "starters", starter_fields, similarities->starters, arena, error) ||
        !json_get_array(json, "pairs", &pairs, error))
        return false;
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        SimilarPair pair = {0};
        if (!pair_from_json(results, json_array_get(pairs, i), &pair))
            return fail_user(error, "similar pair %zu is damaged; grade again", i + 1);
        ARENA_PUSH(arena, &similarities->pairs, pair);
    }
    results->similarities = similarities;
    return true;
}
