/* The list of similar pairs. The script shows a pair side by side, from its row's data. */
#include "model/similarity.h"
#include "report/html/class_views.h"

/* Submissions that pairs link, directly or through others, are a cluster. */
typedef struct {
    size_t parent;
    size_t size, number; /* of a root; the number is 0 until the cluster is first listed */
} ClusterNode;

static ClusterNode *root_of(ClusterNode *nodes, size_t at) {
    while (nodes[at].parent != at)
        at = nodes[at].parent = nodes[nodes[at].parent].parent;
    return &nodes[at];
}

static ClusterNode *clusters_of(const ClassPage *page) {
    const Results *results = page->results;
    const size_t count = results->submissions.count + results->similarities->earlier.count;
    ClusterNode *nodes = ARENA_NEW(page->html.arena, ClusterNode, count);
    for (size_t i = 0; i < count; i++)
        nodes[i] = (ClusterNode){.parent = i, .size = 1};
    for (size_t i = 0; i < results->similarities->pairs.count; i++) {
        const size_t *sides = results->similarities->pairs.items[i].sides;
        ClusterNode *a = root_of(nodes, sides[0]), *b = root_of(nodes, sides[1]);
        a->size += a == b ? 0 : b->size;
        b->parent = a->parent;
    }
    return nodes;
}

static void put_pair(const ClassPage *page, size_t index, const ClusterNode *cluster) {
    const Html *html = &page->html;
    const SimilarPair *pair = &page->results->similarities->pairs.items[index];
    const Result *submissions = page->results->submissions.items;
    const char *keys[] = {page->keys[pair->sides[0]], page->keys[pair->sides[1]]};
    html_put(html, "<tr data-runs=\"%s %s\" data-passages=[", keys[0], keys[1]);
    for (size_t i = 0; i < pair->passages.count; i++) {
        const LineSpan *a = &pair->passages.items[i].sides[0], *b = a + 1;
        html_put(html, "%s[[%u,%u,%u],[%u,%u,%u]]", i ? "," : "", a->file, a->first, a->last,
                 b->file, b->first, b->last);
    }
    html_put(html, "]><td>%u%%", pair->percent);
    for (size_t side = 0; side < 2; side++) {
        html_put(html, "<td>");
        if (!is_earlier_side(page->results, pair->sides[side])) {
            put_run_link(page, &submissions[pair->sides[side]]);
            continue;
        }
        html_put(html, "<a href=#run-%s>%s</a>", keys[side],
                 side_of_pair(page->results, pair->sides[side])->user);
        html_tag(html, N_("earlier work"));
    }
    html_put(html, "<td>%s<td>%zu<td>%zu<td><a href=#pair-%s-%s>%s</a>\n",
             short_name(page, submissions[pair->sides[0]].problem), cluster->number, cluster->size,
             keys[0], keys[1], TR(html, "Side by side"));
}

void put_copying(const ClassPage *page) {
    static const GridColumn columns[] = {
        {.title = N_("Shared")},
        {.title = N_("User")},
        {.title = N_("Like")},
        {N_("Problem"), .has_filter = true},
        {N_("Cluster"), .has_filter = true},
        {.title = N_("Programs in it")},
        {.title = N_("Code")},
    };
    const Html *html = &page->html;
    const Similarities *similarities = page->results->similarities;
    html_put(
        html, "<p class=lead>%s</p>\n",
        TR(html,
           "A pair is a lead, not proof, and never changes a score. The percentage is how much of "
           "the shorter program the other one shares, leaving out starter code and what much of "
           "the class has."));
    if (!similarities->pairs.count) {
        html_put(html, "<p>%s</p>\n", TR(html, "No similar programs were found."));
        return;
    }
    ClusterNode *nodes = clusters_of(page);
    grid_open(html, "pairs", columns, COUNT_OF(columns));
    html_put(html, "<tbody>\n");
    for (size_t i = 0, clusters = 0; i < similarities->pairs.count; i++) {
        ClusterNode *cluster = root_of(nodes, similarities->pairs.items[i].sides[0]);
        if (!cluster->number)
            cluster->number = ++clusters;
        put_pair(page, i, cluster);
    }
    grid_close(html);
}
