#include "handins/words.h"

#include <utf8proc.h>

enum { MOST_FOLDED = 18 }; /* the longest decomposition in Unicode */

static bool is_han(int32_t code) {
    return (code >= 0x3040 && code <= 0x9FFF) || (code >= 0x20000 && code <= 0x3FFFF);
}

static bool kind_of(int32_t code, WordKind *kind) {
    const utf8proc_category_t category = utf8proc_category(code);
    *kind = is_digit(code) ? WORD_DIGITS : is_han(code) ? WORD_HAN : WORD_LETTERS;
    return is_digit(code) || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO);
}

typedef struct {
    Arena *arena;
    WordRow row;
    Buf folded; /* all the words' texts, one after the other */
    WordGap gap;
} Splitter;

static void add_character(Splitter *splitter, int32_t code, size_t start, size_t end) {
    WordKind kind;
    if (!kind_of(code, &kind)) {
        splitter->gap = MAX(splitter->gap, code == ' ' ? GAP_SPACE : GAP_MARK);
        return;
    }
    WordRow *row = &splitter->row;
    if (splitter->gap != GAP_NONE || kind == WORD_HAN || row->items[row->count - 1].kind != kind)
        ARENA_PUSH(splitter->arena, row,
                   (Word){.kind = kind, .gap = splitter->gap, .start = start});
    const size_t length =
        (size_t)utf8proc_encode_char(code, (uint8_t *)buf_reserve(&splitter->folded, 4));
    buf_commit(&splitter->folded, length);
    row->items[row->count - 1].text.len += length;
    row->items[row->count - 1].end = end;
    splitter->gap = GAP_NONE;
}

WordRow words_of(Arena *arena, Str text) {
    const utf8proc_option_t folding = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                      UTF8PROC_STRIPMARK | UTF8PROC_IGNORE;
    Splitter splitter = {.arena = arena, .gap = GAP_MARK};
    for (size_t at = 0, end; at < text.len; at = end) {
        int32_t code, folded[MOST_FOLDED];
        const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text.data + at,
                                                         (utf8proc_ssize_t)(text.len - at), &code);
        end = at + (size_t)MAX(length, 1);
        const utf8proc_ssize_t count =
            utf8proc_decompose_char(length > 0 ? code : '?', folded, MOST_FOLDED, folding, NULL);
        for (utf8proc_ssize_t i = 0; i < MIN(count, MOST_FOLDED); i++)
            add_character(&splitter, folded[i], at, end);
    }
    const char *texts = str_copy(arena, buf_str(&splitter.folded)).data;
    for (size_t i = 0; i < splitter.row.count; i++) {
        splitter.row.items[i].text.data = texts;
        texts += splitter.row.items[i].text.len;
    }
    buf_free(&splitter.folded);
    return splitter.row;
}

void key_add_word(Buf *key, WordRow row, size_t index) {
    /* 1_2 is not 12. */
    if (key->len && is_digit(key->data[key->len - 1]) && row.items[index].kind == WORD_DIGITS)
        buf_putc(key, '-');
    buf_add(key, row.items[index].text);
}

const char *key_of(Arena *arena, const char *text) {
    AUTO(arena_free) Arena local = {0};
    AUTO(buf_free) Buf key = {0};
    const WordRow row = words_of(&local, str_of(text));
    for (size_t i = 0; i < row.count; i++)
        key_add_word(&key, row, i);
    return str_copy(arena, buf_str(&key)).data;
}

const char *caseless(Arena *arena, const char *text) {
    char *folded = (char *)utf8proc_NFKC_Casefold((const uint8_t *)text);
    return folded ? arena_take(arena, folded) : text;
}

const char *spelling_of(Arena *arena, const char *text) {
    AUTO(arena_free) Arena local = {0};
    AUTO(buf_free) Buf spelling = {0};
    const char *folded = caseless(&local, text);
    const WordRow row = words_of(&local, str_of(folded));
    for (size_t i = 0; i < row.count; i++) {
        const Word *word = &row.items[i];
        if (i && (word->kind != word[-1].kind || (word->gap != GAP_NONE && word->kind != WORD_HAN)))
            buf_putc(&spelling, ' ');
        buf_add(&spelling, (Str){folded + word->start, word->end - word->start});
    }
    return str_copy(arena, buf_str(&spelling)).data;
}

bool shares_a_word(Arena *arena, const char *name, const char *other) {
    const WordRow row = words_of(arena, str_of(name)), others = words_of(arena, str_of(other));
    size_t halves = 0;
    for (size_t i = 0; i < row.count; i++)
        for (size_t k = 0; k < others.count; k++)
            if (str_equal(row.items[i].text, others.items[k].text))
                halves += row.items[i].kind == WORD_HAN ? 1 : 2;
    return halves >= 2 || streq(key_of(arena, name), key_of(arena, other));
}

Mentions index_mentions(Arena *arena, Index index, WordRow row) {
    AUTO(buf_free) Buf key = {0};
    Mentions mentions = {0};
    for (size_t first = 0; first < row.count; first++) {
        Mention longest = {0};
        buf_truncate(&key, 0);
        for (size_t last = first; last < row.count; last++) {
            key_add_word(&key, row, last);
            if (!index_has_prefix(index, key.data))
                break;
            const Index entries = index_find(index, key.data);
            if (entries.count)
                longest = (Mention){first, last, entries};
        }
        if (longest.entries.count &&
            (!mentions.count || longest.last > mentions.items[mentions.count - 1].last))
            ARENA_PUSH(arena, &mentions, longest);
    }
    return mentions;
}
