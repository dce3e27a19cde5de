#include "model/similarity.h"

#include "model/gradebook.h"

unsigned *similarity_percents(const Results *results) {
    unsigned *percents = xcalloc(results->submissions.count, sizeof *percents);
    const Similarities *similarities = results->similarities;
    for (size_t i = 0; similarities && i < similarities->pairs.count; i++) {
        const SimilarPair *pair = &similarities->pairs.items[i];
        for (size_t side = 0; side < 2 && !is_earlier_side(results, pair->sides[side]); side++)
            percents[pair->sides[side]] = MAX(percents[pair->sides[side]], pair->percent);
    }
    return percents;
}

/* A gradebook keeps one student's attempts at a problem together. */
static bool is_next_attempt(const Result *result) {
    const Attempt *attempt = result->attempt, *before = result[-1].attempt;
    return attempt && before && attempt->student != NO_STUDENT &&
           attempt->student == before->student && attempt->exercise == before->exercise;
}

unsigned *similarity_percents_by_student(const Results *results) {
    unsigned *percents = similarity_percents(results);
    const size_t count = results->submissions.count;
    for (size_t i = 1; i < count; i++)
        if (is_next_attempt(&results->submissions.items[i]))
            percents[i] = MAX(percents[i], percents[i - 1]);
    for (size_t i = count; i-- > 1;)
        if (is_next_attempt(&results->submissions.items[i]))
            percents[i - 1] = percents[i];
    return percents;
}
