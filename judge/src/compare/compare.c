/* A text is tokens with gaps between them. Tokens must agree under every comparer; the comparers
 * differ only in which gaps match. */
#include "compare/compare.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

enum { WINDOW = 64 * 1024, END = -1, LONGEST_NUMBER = 511 };

typedef struct {
    const char *at, *end;
    uint64_t end_offset; /* of `end` in the text */
    int fd;
    int failure; /* an errno */
    char *window;
} Stream;

static Stream stream_of(Text text) {
    if (text.fd >= 0)
        return (Stream){.fd = text.fd, .window = xmalloc(WINDOW)};
    const Str bytes = str_slice(text.bytes, 0, SIZE_MAX);
    return (Stream){bytes.data, bytes.data + bytes.len, bytes.len, -1, 0, NULL};
}

static int refill(Stream *stream) {
    if (stream->fd < 0)
        return END;
    const ssize_t got =
        TEMP_FAILURE_RETRY(pread(stream->fd, stream->window, WINDOW, (off_t)stream->end_offset));
    if (got <= 0) {
        stream->failure = got < 0 ? errno : 0;
        stream->fd = -1;
        return END;
    }
    stream->at = stream->window;
    stream->end = stream->window + got;
    stream->end_offset += (uint64_t)got;
    return (uint8_t)*stream->at;
}

static inline int peek(Stream *stream) {
    return stream->at != stream->end ? (uint8_t)*stream->at : refill(stream);
}

static uint64_t offset_of(const Stream *stream) {
    return stream->end_offset - (uint64_t)(stream->end - stream->at);
}

static inline bool in_gap(Stream *stream) {
    return is_space(peek(stream));
}

/* A NUL is a token by itself, so it neither continues nor separates one. */
static inline bool in_word(Stream *stream) {
    return peek(stream) > 0 && !in_gap(stream);
}

static void drop_from_gap(Stream *stream) {
    if (in_gap(stream))
        stream->at++;
}

static void skip_gap(Stream *stream) {
    while (in_gap(stream))
        stream->at++;
}

static void skip_to_line_end(Stream *stream) {
    while (in_gap(stream) && peek(stream) != '\n')
        stream->at++;
}

typedef enum { GAPS_MATCH, GAPS_MATCH_IF_FINAL, GAPS_DIFFER } Gaps;

static Gaps by_leftovers(Stream *a, Stream *b) {
    return in_gap(a) || in_gap(b) ? GAPS_MATCH_IF_FINAL : GAPS_MATCH;
}

static Gaps gaps_2015(Stream *a, Stream *b) {
    while (in_gap(a) && in_gap(b)) {
        const int x = peek(a), y = peek(b);
        if (x != y && !(x == '\r' && y == '\n') && !(x == '\n' && y == '\r'))
            return GAPS_DIFFER;
        a->at++;
        b->at++;
        if (x != y)
            drop_from_gap(x == '\r' ? a : b);
    }
    return by_leftovers(a, b);
}

static Gaps gaps_today(Stream *a, Stream *b) {
    while (in_gap(a) && in_gap(b)) {
        if (peek(a) == '\n')
            skip_to_line_end(b);
        else if (peek(b) == '\n')
            skip_to_line_end(a);
        drop_from_gap(a);
        drop_from_gap(b);
    }
    return by_leftovers(a, b);
}

static Gaps gaps_by_line(Stream *a, Stream *b) {
    for (;; a->at++, b->at++) {
        if (in_gap(a) && peek(a) == peek(b))
            continue;
        if (!in_gap(a) && !in_gap(b))
            return GAPS_MATCH;
        skip_to_line_end(a);
        skip_to_line_end(b);
        if (peek(a) != '\n' || peek(b) != '\n')
            return GAPS_MATCH_IF_FINAL;
    }
}

static Gaps gaps_ignored(Stream *a, Stream *b) {
    (void)a, (void)b;
    return GAPS_MATCH;
}

static size_t take_line_ends(Stream *stream) {
    size_t count = 0;
    for (; in_gap(stream); stream->at++)
        count += peek(stream) == '\n';
    return count;
}

static Gaps gaps_by_line_ends(Stream *a, Stream *b) {
    return take_line_ends(a) == take_line_ends(b) ? GAPS_MATCH : GAPS_MATCH_IF_FINAL;
}

static void skip_either(Stream *stream, int one, int other) {
    while (peek(stream) == one || peek(stream) == other)
        stream->at++;
}

static Gaps gaps_exact(Stream *a, Stream *b) {
    for (;; a->at++, b->at++) {
        skip_either(a, '\r', '\r');
        skip_either(b, '\r', '\r');
        if (!in_gap(a) && !in_gap(b))
            return GAPS_MATCH;
        if (peek(a) != peek(b))
            break;
    }
    skip_either(a, '\r', '\n');
    skip_either(b, '\r', '\n');
    return in_gap(a) || in_gap(b) ? GAPS_DIFFER : GAPS_MATCH_IF_FINAL;
}

static const struct {
    Gaps (*match)(Stream *, Stream *);
    Verdict on_mismatch;
} comparers[] = {
    [COMPARE_HUSTOJ_2015] = {gaps_2015, VERDICT_PE},
    [COMPARE_HUSTOJ_TODAY] = {gaps_today, VERDICT_PE},
    [COMPARE_LINES] = {gaps_by_line, VERDICT_WA},
    [COMPARE_TOKENS] = {gaps_ignored, VERDICT_AC},
    [COMPARE_LINE_TOKENS] = {gaps_by_line_ends, VERDICT_PE},
    [COMPARE_EXACT] = {gaps_exact, VERDICT_WA},
};

static size_t common_length(const char *a, const char *b, size_t most) {
    if (memcmp(a, b, most) == 0)
        return most;
    size_t length = 0;
    while (a[length] == b[length])
        length++;
    return length;
}

/* Takes one token, or as many as are equal along with their gaps: equal gaps match under every
 * comparer. That makes a right output cost little more than memcmp. */
static bool take_equal_tokens(Stream *a, Stream *b) {
    bool ends_in_word = false, took = false;
    while (peek(a) != END && !in_gap(a) && peek(a) == peek(b)) {
        const size_t most = (size_t)MIN(a->end - a->at, b->end - b->at);
        size_t length = common_length(a->at, b->at, most);
        while (is_space(a->at[length - 1]))
            length--;
        ends_in_word = a->at[length - 1] != '\0';
        took = true;
        a->at += length;
        b->at += length;
    }
    return took && !(ends_in_word && (in_word(a) || in_word(b)));
}

static size_t take_word(Stream *stream, char word[LONGEST_NUMBER + 1]) {
    size_t length = 0;
    while (length < LONGEST_NUMBER && in_word(stream))
        word[length++] = *stream->at++;
    word[length] = '\0';
    return length;
}

/* Plain decimals only, so `nan`, `inf` and hexadecimal match nothing but themselves. */
static bool parse_decimal(const char *word, long double *value) {
    char *end;
    *value = strtold(word, &end);
    return !word[strspn(word, "0123456789+-.eE")] && end != word && !*end && isfinite(*value);
}

/* The digits of an integer, from the first that is not 0; NULL for any other word. */
static const char *integer_digits(const char *word) {
    word += *word == '+' || *word == '-';
    return *word && !word[strspn(word, "0123456789")] ? word + strspn(word, "0") : NULL;
}

static bool take_close_tokens(Stream *answer, Stream *output, Tolerance tolerance) {
    if (peek(answer) == 0 && peek(output) == 0) {
        answer->at++;
        output->at++;
        return true;
    }
    char wanted[LONGEST_NUMBER + 1], given[LONGEST_NUMBER + 1];
    if (!take_word(answer, wanted) || !take_word(output, given))
        return false;
    if (in_word(answer) || in_word(output)) {
        for (; in_word(answer) && peek(answer) == peek(output); output->at++)
            answer->at++;
        return streq(wanted, given) && !in_word(answer) && !in_word(output);
    }
    if (streq(wanted, given))
        return true;
    const char *a = integer_digits(wanted), *b = integer_digits(given);
    if (a && b && !tolerance.integers)
        return streq(a, b) && (!*a || (*wanted == '-') == (*given == '-'));
    long double x, y;
    if (!parse_decimal(wanted, &x) || !parse_decimal(given, &y))
        return false;
    /* The slack keeps a difference of exactly the tolerance inside it, despite binary rounding. */
    const long double slack = 1 + 1e-9L;
    return fabsl(x - y) <= slack * MAX(tolerance.absolute, tolerance.relative * fabsl(x));
}

static Comparison here(Verdict verdict, const Stream *answer, const Stream *output) {
    return (Comparison){verdict, offset_of(answer), offset_of(output)};
}

static Comparison compare_streams(Comparer comparer, Tolerance tolerance, Stream *answer,
                                  Stream *output) {
    const bool tolerant = tolerance.absolute > 0 || tolerance.relative > 0;
    Comparison found = {.verdict = VERDICT_AC};
    for (;;) {
        const Comparison at_gap = here(comparers[comparer].on_mismatch, answer, output);
        const Gaps gaps = comparers[comparer].match(answer, output);
        skip_gap(answer);
        skip_gap(output);
        const bool final = peek(answer) == END && peek(output) == END;
        if (found.verdict == VERDICT_AC &&
            (gaps == GAPS_DIFFER || (gaps == GAPS_MATCH_IF_FINAL && !final)))
            found = at_gap;
        if (final || found.verdict == VERDICT_WA)
            return found;
        if (!(tolerant ? take_close_tokens(answer, output, tolerance)
                       : take_equal_tokens(answer, output)))
            return here(VERDICT_WA, answer, output);
    }
}

/* Sets errno. */
static bool streams_close(Stream *a, Stream *b) {
    free(a->window);
    free(b->window);
    errno = a->failure ? a->failure : b->failure;
    return errno == 0;
}

bool compare_texts(Comparer comparer, Tolerance tolerance, Text answer, Text output,
                   Comparison *comparison) {
    Stream a = stream_of(answer), b = stream_of(output);
    *comparison = compare_streams(comparer, tolerance, &a, &b);
    return streams_close(&a, &b);
}

static Comparison compare_bytes(Stream *a, Stream *b) {
    while (peek(a) != END && peek(a) == peek(b)) {
        const size_t length =
            common_length(a->at, b->at, (size_t)MIN(a->end - a->at, b->end - b->at));
        a->at += length;
        b->at += length;
    }
    return here(peek(a) == peek(b) ? VERDICT_AC : VERDICT_WA, a, b);
}

static bool has_binary_bytes(Text text) {
    Stream stream = stream_of(text);
    bool found = false;
    for (; !found && peek(&stream) != END; stream.at = stream.end)
        found = text_has_binary_bytes((Str){stream.at, (size_t)(stream.end - stream.at)});
    free(stream.window);
    return found;
}

bool compare_outputs(Comparer comparer, Tolerance tolerance, Text answer, Text output, bool binary,
                     Comparison *comparison) {
    Stream a = stream_of(answer), b = stream_of(output);
    *comparison = compare_bytes(&a, &b);
    return streams_close(&a, &b) &&
           (comparison->verdict == VERDICT_AC || binary || has_binary_bytes(answer) ||
            compare_texts(comparer, tolerance, answer, output, comparison));
}
