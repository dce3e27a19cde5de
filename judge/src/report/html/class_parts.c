#include "report/html/class_parts.h"

#include "model/similarity.h"

static const char *key_of(Arena *arena, const Results *results, const Result *result,
                          size_t twins) {
    Hasher hasher;
    hasher_start(&hasher, "run");
    hasher_text(&hasher, result->user);
    hasher_text(&hasher, result->problem->name);
    hasher_number(&hasher, (uint64_t)result->submitted);
    hasher_number(&hasher, twins);
    if (!mark_of_result(results, result))
        hasher_text(&hasher, result->source);
    for (size_t i = 0; i < result->files.count; i++)
        hasher_bytes(&hasher, result->files.items[i].text);
    return arena_printf(arena, "%.12s", hash_hex(hasher_finish(&hasher)).text);
}

const char *const *run_keys(Arena *arena, const Results *results) {
    const size_t count = results->submissions.count +
                         (results->similarities ? results->similarities->earlier.count : 0);
    const char **keys = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0, first = 0; i < count; i++) {
        const Result *result = side_of_pair(results, i), *before = side_of_pair(results, first);
        if (!streq(result->user ?: "", before->user ?: "") || !result->attempt)
            first = i;
        keys[i] = key_of(arena, results, result, 0);
        /* A student's attempts lie together, and two of them may be alike in everything. */
        for (size_t k = first, twins = 0; k < i; k++)
            if (streq(keys[k], keys[i]))
                keys[i] = key_of(arena, results, result, ++twins);
    }
    return keys;
}

const char *run_key(const ClassPage *page, const Result *result) {
    return page->keys[run_id(page, result) - 1];
}

size_t run_id(const ClassPage *page, const Result *result) {
    return (size_t)(result - page->results->submissions.items) + 1;
}

const char *student_name(const ClassPage *page, const Result *result) {
    if (!mark_of_result(page->results, result))
        return "";
    const char *name = page->results->gradebook->students.items[result->attempt->student].name;
    return streq(name, result->user) ? "" : name;
}

void put_run_link(const ClassPage *page, const Result *result) {
    const char *nick = student_name(page, result);
    html_put(&page->html, "<a href=#run-%s>%s%s%s</a>", run_key(page, result), result->user,
             *nick ? " " : "", nick);
}

const char *sum_id(const ClassPage *page, const Student *student) {
    return arena_printf(page->html.arena, "sum-%.12s",
                        hash_hex(hash_bytes(str_of(student->user))).text);
}

const char *short_name(const ClassPage *page, const ProblemRecord *problem) {
    const Gradebook *gradebook = page->results->gradebook;
    for (size_t e = 0;
         gradebook && gradebook->exercises.count > 1 && e < gradebook->exercises.count; e++)
        if (page->results->problems.items[e] == problem)
            return gradebook->exercises.items[e].label;
    return problem->id && *problem->id ? problem->id : problem->name;
}

const char *lettered_title(const ClassPage *page, const ProblemRecord *problem) {
    const char *title = title_of_problem(&page->html, problem);
    if (!page->results->gradebook || page->results->problems.count < 2)
        return title;
    return arena_printf(page->html.arena, "%s · %s", short_name(page, problem), title);
}

void put_problem_heading(const ClassPage *page, const ProblemRecord *problem) {
    if (page->results->problems.count > 1)
        html_put(&page->html, "<h2>%s</h2>", lettered_title(page, problem));
}

void grid_open(const Html *html, const char *css_class, const GridColumn *columns, size_t count) {
    const char *search = TR(html, "Search");
    html_put(html,
             "<div class=grid><div class=tools data-all=\"%s\">"
             "<input type=search placeholder=\"%s\" aria-label=\"%s\">"
             "<span class=pager><output></output><button data-step=-1>%s</button>"
             "<button data-step=1>%s</button></span></div>"
             "<div class=scroll><table class=\"%s\"><thead><tr>",
             TR(html, "all"), search, search, TR(html, NC_("page", "Previous")),
             TR(html, NC_("page", "Next")), css_class);
    for (size_t i = 0; i < count; i++)
        html_put(html, "<th%s>%s", columns[i].has_filter ? " data-filter" : "",
                 TR(html, columns[i].title));
}

void grid_close(const Html *html) {
    html_put(html, "</table></div></div>\n");
}
