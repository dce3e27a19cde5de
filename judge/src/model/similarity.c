#include "model/similarity.h"

unsigned *similarity_percents(const Results *results) {
    unsigned *percents = xcalloc(results->submissions.count, sizeof *percents);
    const Similarities *similarities = results->similarities;
    for (size_t i = 0; similarities && i < similarities->pairs.count; i++) {
        const SimilarPair *pair = &similarities->pairs.items[i];
        for (size_t side = 0; side < 2; side++)
            percents[pair->sides[side]] = MAX(percents[pair->sides[side]], pair->percent);
    }
    return percents;
}
