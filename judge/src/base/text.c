#include "base/text.h"

#include <errno.h>
#include <iconv.h>

const char *encoding_name(Encoding encoding) {
    static const char *const names[] = {"UTF-8", "UTF-8 with BOM", "UTF-16", "GBK", "unknown"};
    return names[encoding];
}

size_t text_convert_prefix(Buf *out, Str text, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return 0;
    char *in = (char *)text.data;
    size_t in_left = text.len;
    for (bool valid = true; valid && in_left;) {
        const size_t room = in_left + 16;
        size_t out_left = room;
        char *cursor = buf_reserve(out, room);
        valid = iconv(converter, &in, &in_left, &cursor, &out_left) != (size_t)-1 || errno == E2BIG;
        buf_commit(out, room - out_left);
    }
    iconv_close(converter);
    return text.len - in_left;
}

bool text_convert(Buf *out, Str text, const char *from, const char *to) {
    const size_t start = out->len;
    /* glibc passes on codes beyond Unicode's last, which some GBK looks like. */
    const bool valid =
        text_convert_prefix(out, text, from, to) == text.len &&
        (!streq(to, "UTF-8") || text_is_utf8(str_slice(buf_str(out), start, SIZE_MAX)));
    if (!valid)
        buf_truncate(out, start);
    return valid;
}

ByteOrderMark text_mark(Str raw) {
    if (str_starts(raw, "\xFF\xFE") || str_starts(raw, "\xFE\xFF"))
        return (ByteOrderMark){2, raw.data[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE"};
    return (ByteOrderMark){str_starts(raw, "\xEF\xBB\xBF") ? 3 : 0, NULL};
}

Encoding text_decode(Buf *out, Str raw) {
    const ByteOrderMark mark = text_mark(raw);
    const Str text = str_slice(raw, mark.length, SIZE_MAX);
    if (!mark.utf16 && (mark.length || text_is_utf8(text))) {
        buf_add(out, text);
        return mark.length ? ENCODING_UTF8_BOM : ENCODING_UTF8;
    }
    if (text_convert(out, text, mark.utf16 ?: "GB18030", "UTF-8"))
        return mark.utf16 ? ENCODING_UTF16 : ENCODING_GBK;
    buf_add(out, raw);
    return ENCODING_UNKNOWN;
}

bool text_has_binary_bytes(Str text) {
    /* DOS editors end a text with Ctrl-Z. */
    const size_t length = text.len - (text.len && text.data[text.len - 1] == '\x1A');
    bool found = false;
    for (size_t i = 0; i < length; i++) {
        const uint8_t byte = (uint8_t)text.data[i];
        found |= byte < '\a' || (byte > '\r' && byte < ' ' && byte != '\x1B') || byte == 0xFF;
    }
    return found;
}

bool text_decode_test(Buf *out, Str raw) {
    AUTO(buf_free) Buf decoded = {0};
    const Str text = text_decode(&decoded, raw) == ENCODING_GBK ? raw : buf_str(&decoded);
    const bool binary = text_has_binary_bytes(text);
    if (binary)
        buf_add(out, raw);
    else
        buf_add_replacing(out, text, str_find(text, "\n") ? "\r\n" : "\r", "\n");
    return !binary;
}

bool text_has_early_nul(Str text) {
    Str rest = text, line;
    return str_next(&rest, '\n', &line) && memchr(text.data, 0, MIN(line.len + 2, text.len));
}

bool text_check_no_nul(Str text, const char *file, Error *error) {
    return !text_has_early_nul(text) ||
           fail_user(error,
                     "%s has NUL bytes, as UTF-16 without a byte order mark does; save it as UTF-8",
                     file);
}

bool text_check_test(Str text, const char *file, Error *error) {
    const bool big_endian = text.len && !text.data[0];
    for (size_t i = 0; i < text.len; i++) {
        const char byte = text.data[i];
        if (i % 2 == big_endian ? !is_space(byte) && (byte < ' ' || byte > '~') : byte != 0)
            return true;
    }
    return text_check_no_nul(text, file, error);
}

int natural_compare(const char *a, const char *b) {
    const char *x = a, *y = b;
    while (*x && *y) {
        if (is_digit(*x) && is_digit(*y)) {
            x += strspn(x, "0");
            y += strspn(y, "0");
            const size_t x_digits = strspn(x, "0123456789"), y_digits = strspn(y, "0123456789");
            if (x_digits != y_digits)
                return x_digits < y_digits ? -1 : 1;
            const int order = memcmp(x, y, x_digits);
            if (order)
                return order;
            x += x_digits;
            y += y_digits;
        } else if (*x == *y) {
            x++;
            y++;
        } else {
            break;
        }
    }
    return *x == *y ? strcmp(a, b) : (uint8_t)*x - (uint8_t)*y;
}

static int compare_words(const void *a, const void *b) {
    return natural_compare(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(Words words) {
    if (words.count)
        qsort(words.items, words.count, sizeof *words.items, compare_words);
}

enum { LONGEST_WORD = 63 };

static int folded(char byte) {
    return byte == '-' || byte == ' ' ? '_' : byte >= 'A' && byte <= 'Z' ? byte + 32 : byte;
}

/* Edits between two words; swapping neighbours counts as one. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, LONGEST_WORD), columns = strnlen(b, LONGEST_WORD);
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

const char *nearest_word(const char *word, const char *const *candidates, size_t count) {
    const size_t length = strlen(word);
    const char *nearest = NULL;
    size_t least = MAX(length / 3, 2) + 1;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(word, candidates[i]);
        if (length >= 3 && (starts_with(candidates[i], word) || starts_with(word, candidates[i])))
            distance = MIN(distance, 2);
        const bool shorter = nearest && distance == least && starts_with(nearest, word) &&
                             starts_with(candidates[i], word) &&
                             strlen(candidates[i]) < strlen(nearest);
        if (shorter || (distance < least && distance < MAX(length, 2))) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

Message with_suggestion(Arena *arena, Message mistake, const char *nearest) {
    return nearest ? message_new(arena, "%p; did you mean `%s`?", &mistake, nearest) : mistake;
}
