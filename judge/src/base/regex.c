#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <time.h>

enum { MOST_STEPS = 10000000, MOST_HEAP_KB = 256 * 1024, MOST_SECONDS = 1, STEPS_PER_LOOK = 256 };

typedef struct {
    pcre2_code *code;
    pcre2_match_context *context;
    pcre2_match_data *match;
    unsigned steps;
    double deadline;
} RegexSearch;

static void search_free(RegexSearch *search) {
    pcre2_match_data_free(search->match);
    pcre2_match_context_free(search->context);
    pcre2_code_free(search->code);
}

static pcre2_code *compile(const char *pattern, Place place, Error *error) {
    int failure;
    PCRE2_SIZE offset;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    if (context)
        pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT,
                                     &failure, &offset, context);
    pcre2_compile_context_free(context);
    if (code)
        return code;
    PCRE2_UCHAR reason[200];
    pcre2_get_error_message(failure, reason, sizeof reason);
    fail_at(error, place, "expected a regular expression; after %zu bytes of this one: %s", offset,
            (const char *)reason);
    return NULL;
}

bool regex_check(const char *pattern, Place place, Error *error) {
    AUTO(search_free) RegexSearch search = {.code = compile(pattern, place, error)};
    return search.code;
}

static double thread_seconds(void) {
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* PCRE2's own limit starts again at each place in the text, so it does not bound a search. */
static int watch_time(pcre2_callout_block *block, void *context) {
    (void)block;
    RegexSearch *search = context;
    const bool late = ++search->steps % STEPS_PER_LOOK == 0 && thread_seconds() > search->deadline;
    return late ? PCRE2_ERROR_CALLOUT : 0;
}

bool regex_search(const char *pattern, Str text, bool *found, Error *error) {
    AUTO(search_free)
    RegexSearch search = {compile(pattern, (Place){.file = "regex"}, error),
                          pcre2_match_context_create(NULL), pcre2_match_data_create(1, NULL),
                          .deadline = thread_seconds() + MOST_SECONDS};
    if (!search.code)
        return false;
    if (!search.context || !search.match)
        return fail_judge(error, "out of memory");
    pcre2_set_match_limit(search.context, MOST_STEPS);
    pcre2_set_heap_limit(search.context, MOST_HEAP_KB);
    pcre2_set_callout(search.context, watch_time, &search);
    const int result = pcre2_match(search.code, (PCRE2_SPTR)(text.data ?: ""), text.len, 0, 0,
                                   search.match, search.context);
    *found = result >= 0;
    return *found || result == PCRE2_ERROR_NOMATCH ||
           fail_judge(error,
                      "the regular expression `%.200s` takes too long on this output; simplify it, "
                      "or start it with ^",
                      pattern);
}
