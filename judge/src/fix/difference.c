#include "fix/difference.h"

enum { WINDOW_BYTES = 512, WINDOW_WORDS = 160, LIMBS = WINDOW_BYTES / 64 };

/* The length of the longest common subsequence, with a bit for each byte of `a`. */
static size_t common_length(Str a, Str b) {
    const size_t limbs = (a.len + 63) / 64;
    uint64_t places[256 * LIMBS], row[LIMBS];
    memset(places, 0, 256 * limbs * sizeof *places);
    memset(row, 0xFF, sizeof row);
    for (size_t i = 0; i < a.len; i++)
        places[(uint8_t)a.data[i] * limbs + i / 64] |= 1ULL << i % 64;
    for (size_t k = 0; k < b.len; k++) {
        const uint64_t *matches = &places[(uint8_t)b.data[k] * limbs];
        bool carry = false;
        for (size_t i = 0; i < limbs; i++) {
            uint64_t sum;
            const bool over = __builtin_add_overflow(row[i], row[i] & matches[i], &sum);
            carry = __builtin_add_overflow(sum, carry, &sum) || over;
            row[i] = sum | (row[i] & ~matches[i]);
        }
    }
    size_t length = 0;
    for (size_t i = 0; i < limbs; i++)
        length += (size_t)__builtin_popcountll(~row[i]);
    return length;
}

static size_t shared_start(Str a, Str b) {
    size_t length = 0;
    while (length < MIN(a.len, b.len) && a.data[length] == b.data[length])
        length++;
    return length;
}

static double byte_distance(Str a, Str b) {
    const size_t all = a.len + b.len, start = shared_start(a, b);
    a = str_slice(a, start, WINDOW_BYTES);
    b = str_slice(b, start, WINDOW_BYTES);
    return all ? 1 - 2.0 * (double)(start + common_length(a, b)) / (double)all : 0;
}

static Str without_space(Str text, char *room, size_t most) {
    size_t length = 0;
    for (size_t i = 0; i < text.len && length < most; i++)
        if (!is_space(text.data[i]))
            room[length++] = text.data[i];
    return (Str){room, length};
}

double text_distance(Str output, Str answer) {
    char a[4 * WINDOW_BYTES], b[4 * WINDOW_BYTES];
    return 0.4 * byte_distance(output, answer) +
           0.6 * byte_distance(without_space(output, a, sizeof a),
                               without_space(answer, b, sizeof b));
}

static int class_of(char byte) {
    return is_digit(byte) ? 1 : is_letter(byte) || (uint8_t)byte >= 0x80 ? 2 : 0;
}

Str take_word(Str *rest) {
    const int class = rest->len ? class_of(rest->data[0]) : 0;
    size_t length = 1;
    while (class && length < rest->len && class_of(rest->data[length]) == class)
        length++;
    return str_take(rest, length);
}

/* After the last word comes an empty one. */
typedef struct {
    Str items[WINDOW_WORDS + 1];
    size_t count;
} WordWindow;

static void split_words(Str text, WordWindow *words) {
    for (words->count = 0; text.len && words->count < WINDOW_WORDS;)
        words->items[words->count++] = take_word(&text);
    words->items[words->count] = (Str){text.data, 0};
}

/* Numbers are values, so one that is wrong stands for the right one more than a blank does. */
static uint16_t likeness(Str a, Str b) {
    if (a.data[0] == b.data[0] && str_equal(a, b))
        return class_of(a.data[0]) ? 4 : 2;
    return is_digit(a.data[0]) && is_digit(b.data[0]);
}

static void add_hunk(Arena *arena, Hunks *hunks, Str removed, Str added) {
    Hunk *last = hunks->count ? &hunks->items[hunks->count - 1] : NULL;
    const bool numbers = removed.len && added.len;
    const bool last_numbers = last && last->removed.len && last->added.len &&
                              is_digit(last->removed.data[0]) && is_digit(last->added.data[0]);
    if (last && !numbers && !last_numbers &&
        last->removed.data + last->removed.len == removed.data &&
        last->added.data + last->added.len == added.data) {
        last->removed.len += removed.len;
        last->added.len += added.len;
    } else {
        ARENA_PUSH(arena, hunks, (Hunk){removed, added});
    }
}

Hunks text_hunks(Arena *arena, Str output, Str answer) {
    size_t start = shared_start(output, answer);
    while (start && output.data[start - 1] != '\n' && start + 80 > shared_start(output, answer))
        start--;
    WordWindow a, b;
    split_words(str_slice(output, start, SIZE_MAX), &a);
    split_words(str_slice(answer, start, SIZE_MAX), &b);
    const size_t width = b.count + 1;
    AUTO_FREE uint16_t *best = xcalloc((a.count + 1) * width, sizeof *best);
    for (size_t i = a.count; i-- > 0;)
        for (size_t k = b.count; k-- > 0;) {
            uint16_t *cell = &best[i * width + k];
            const uint16_t paired = cell[width + 1] + likeness(a.items[i], b.items[k]);
            *cell = MAX(paired, MAX(cell[1], cell[width]));
        }
    Hunks hunks = {0};
    for (size_t i = 0, k = 0; i < a.count || k < b.count;) {
        const uint16_t *cell = &best[i * width + k];
        const uint16_t like = i < a.count && k < b.count ? likeness(a.items[i], b.items[k]) : 0;
        const bool paired = like && *cell == cell[width + 1] + like;
        const bool removes = paired || k == b.count || (i < a.count && *cell == cell[width]);
        const bool adds = paired || !removes;
        if (!paired || like == 1)
            add_hunk(arena, &hunks, str_slice(a.items[i], 0, removes ? SIZE_MAX : 0),
                     str_slice(b.items[k], 0, adds ? SIZE_MAX : 0));
        i += removes;
        k += adds;
    }
    return hunks;
}
