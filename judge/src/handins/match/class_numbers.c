#include "handins/match/class_numbers.h"

#include <ctype.h>

#include "handins/match/name_words.h"

enum {
    SHORTEST_NUMBER = 3,
    LONGEST_AFFIX = 2,
    DATE_DIGITS = 8,
    TIME_DIGITS = 6,
    MOST_DUE_DAYS = 7
};

#define NUMBER_CAPTIONS "stu student sid id 号"

typedef enum { IS_NUMBER, MAY_BE_DATE, IS_DATE } DigitsKind;

/* A long number or a date in a name. */
typedef struct {
    DigitsKind kind;
    size_t start, end; /* with any time of day */
    const char *digits;
    size_t length; /* of the digits, with those of a time that has seconds */
    int year;
} NamedDigits;

typedef VEC(NamedDigits) DigitsRow;

/* One that stands in the name of a hand-in or of its source. */
typedef struct {
    NamedDigits digits;
    const char *text, *letters; /* the hand-in's name, and its own words */
    bool follows_name, in_source;
} DigitsUse;

typedef VEC(DigitsUse) DigitsUses;

/* Whether word `index` is a letter or two, and word `joined` touches the one before it. */
static bool is_affix(WordRow row, size_t index, size_t joined) {
    return index < row.count && row.items[index].kind == WORD_LETTERS &&
           row.items[index].end - row.items[index].start <= LONGEST_AFFIX && joined < row.count &&
           row.items[joined].gap == GAP_NONE;
}

static bool follows(WordRow row, size_t index, const char *words) {
    return index > 0 && str_among(row.items[index - 1].text, words);
}

static bool may_be_number(const ClassNumbers *numbers, WordRow row, size_t index) {
    const Word word = row.items[index];
    if (!is_student_number(word) && follows(row, index, "sub attempt try version rev run"))
        return false;
    const bool apart = word.gap != GAP_NONE && word.text.len >= SHORTEST_NUMBER;
    return word.kind == WORD_DIGITS && (apart || is_student_number(word)) &&
           problem_match_by_name(&numbers->context->problems, word.text).exercise == NO_EXERCISE;
}

static size_t uses_of(const ClassNumbers *numbers, Word word) {
    return index_find(numbers->uses, str_copy(numbers->arena, word.text).data).count;
}

/* A number that most of the class has in its names is the course's, or a date. */
static bool is_common(const ClassNumbers *numbers, size_t uses) {
    return uses > 2 && uses * 2 > numbers->authors;
}

NumberSpan find_student_number(const ClassNumbers *numbers, const char *text) {
    const WordRow row = words_of(numbers->arena, str_of(text));
    NumberSpan best = {0};
    for (size_t i = 0; i < row.count; i++) {
        if (!may_be_number(numbers, row, i))
            continue;
        const Word word = row.items[i];
        const bool has_check_letter = is_affix(row, i + 1, i + 1) && toupper(text[word.end]) == 'X';
        const NumberSpan number = {row.items[i - is_affix(row, i - 1, i)].start,
                                   row.items[i + has_check_letter].end, uses_of(numbers, word),
                                   follows(row, i, NUMBER_CAPTIONS)};
        if (number.is_marked)
            return number;
        const bool longer = number.end - number.start > best.end - best.start;
        if (!is_common(numbers, number.uses) &&
            (!best.end || number.uses < best.uses || (number.uses == best.uses && longer)))
            best = number;
    }
    return best;
}

static bool has_digits(WordRow row, size_t index, size_t least, size_t most) {
    return index < row.count && row.items[index].kind == WORD_DIGITS &&
           row.items[index].text.len >= least && row.items[index].text.len <= most;
}

static bool is_time_at(WordRow row, size_t index) {
    return has_digits(row, index, 4, TIME_DIGITS) && is_compact_time(row.items[index].text);
}

/* How many words from `first` on are a date such as `2026-03-01`, `2026年3月1日` or `1.3.2026`. */
static size_t spelt_date_at(WordRow row, size_t first) {
    const size_t year =
        first + (has_digits(row, first, 1, 2) && has_digits(row, first + 1, 1, 2) ? 2 : 0);
    if (!has_digits(row, year, 4, 4) || !str_starts(row.items[year].text, "20"))
        return 0;
    size_t end = year + 1, parts = year - first;
    for (; end < row.count &&
           (has_digits(row, end, 1, 2) || str_among(row.items[end].text, "年 月 日"));
         end++)
        parts += row.items[end].kind == WORD_DIGITS;
    return parts >= 2 ? end - first + is_time_at(row, end) : 0;
}

/* Only a name that was typed by hand has dates. */
static DigitsRow digits_in(const ClassNumbers *numbers, const char *text, bool typed) {
    Arena *arena = numbers->arena;
    const WordRow row = words_of(arena, str_of(text));
    DigitsRow found = {0};
    for (size_t i = 0; i < row.count; i++) {
        const Word word = row.items[i];
        const size_t spelt = spelt_date_at(row, i);
        if (spelt) {
            i += spelt - 1;
            ARENA_PUSH(arena, &found, (NamedDigits){IS_DATE, word.start, .end = row.items[i].end});
            continue;
        }
        if (!is_student_number(word) || !may_be_number(numbers, row, i))
            continue;
        const char *digits = str_copy(arena, word.text).data;
        const char *dated = word.text.len < DATE_DIGITS && *digits == '2'
                                ? arena_printf(arena, "20%s", digits)
                                : digits;
        const bool is_marked = follows(row, i, NUMBER_CAPTIONS) ||
                               (is_affix(row, i - 1, i) && !follows(row, i, "v hw"));
        const bool common = is_common(numbers, uses_of(numbers, word));
        NamedDigits next = {IS_NUMBER,     word.start,
                            word.end,      digits,
                            word.text.len, (int)strtol(arena_copy(arena, dated, 4), NULL, 10)};
        if (typed && !is_marked && is_compact_date(str_of(dated))) {
            next.kind = common ? IS_DATE : MAY_BE_DATE;
            if (next.length == DATE_DIGITS && is_time_at(row, i + 1)) {
                next.end = row.items[++i].end;
                next.length += is_student_number(row.items[i]) ? TIME_DIGITS : 0;
            }
        }
        if (next.kind != IS_NUMBER || !common)
            ARENA_PUSH(arena, &found, next);
    }
    return found;
}

/* Whether, of two in one text, `a` is the student's number rather than `b`. A student came no
 * later than they handed in, and mostly writes number, name and date in that order. */
static bool is_likelier(const ClassNumbers *numbers, const char *text, NamedDigits a,
                        NamedDigits b) {
    if (a.kind != b.kind)
        return a.kind < b.kind;
    if (a.year != b.year)
        return a.year < b.year;
    if (streq(a.digits, b.digits))
        return a.start <= b.start;
    if ((a.length > DATE_DIGITS) != (b.length > DATE_DIGITS))
        return a.length < b.length;
    return a.end < b.start && strcmp(a.digits, b.digits) < 0 &&
           has_own_word(numbers->context,
                        arena_copy(numbers->arena, text + a.end, b.start - a.end));
}

/* A name has one student number at most, so the others that may be dates are. */
static DigitsRow digits_with_one_number(const ClassNumbers *numbers, const char *text, bool typed) {
    const DigitsRow all = digits_in(numbers, text, typed);
    DigitsRow row = {0};
    for (size_t i = 0; i < all.count; i++) {
        NamedDigits each = all.items[i];
        for (size_t k = 0; k < all.count && each.kind == MAY_BE_DATE; k++)
            if (!is_likelier(numbers, text, each, all.items[k]))
                each.kind = IS_DATE;
        ARENA_PUSH(numbers->arena, &row, each);
    }
    return row;
}

static const char *series_of(Arena *arena, NamedDigits digits) {
    return arena_printf(arena, "%d/%zu", digits.year, digits.length);
}

/* Appends `text` without the marks around it, after a space. */
static void add_trimmed(Buf *out, Str text) {
    while (text.len && strchr(" _-+.,", text.data[0]))
        str_take(&text, 1);
    while (text.len && strchr(" _-+.,", text.data[text.len - 1]))
        text.len--;
    buf_puts(out, out->len && text.len ? " " : "");
    buf_add(out, text);
}

const char *cut_out(Arena *arena, const char *text, size_t start, size_t end) {
    Buf rest = {0};
    add_trimmed(&rest, (Str){text, start});
    add_trimmed(&rest, str_of(text + end));
    return arena_take(arena, buf_take(&rest));
}

const char *without_dates(const ClassNumbers *numbers, const char *text) {
    const DigitsRow row = digits_with_one_number(numbers, text, true);
    Buf rest = {0};
    size_t done = 0;
    for (const NamedDigits *at = row.items; at && at < row.items + row.count; at++) {
        if (at->kind != IS_DATE && !index_has(numbers->date_series, series_of(numbers->arena, *at)))
            continue;
        add_trimmed(&rest, (Str){text + done, at->start - done});
        done = at->end;
    }
    if (!done)
        return text;
    add_trimmed(&rest, str_of(text + done));
    return arena_take(numbers->arena, buf_take(&rest));
}

/* What the class shows of one series. */
typedef struct {
    size_t authors, values, consecutive;
    bool has_sure_number; /* one that is no date, or is marked as a number */
    bool has_leading;     /* one that no name stands before */
    bool has_nameless;
    bool has_clash; /* one value with two names, or one name with two values */
} SeriesEvidence;

/* `values` has the uses of one series by their digits. */
static SeriesEvidence evidence_of(const ClassNumbers *numbers, const DigitsUse *uses,
                                  Index values) {
    SeriesEvidence evidence = {0};
    Index names = {0};
    uint64_t last = 0;
    for (Index same; index_next_key(&values, &same); evidence.values++) {
        const uint64_t value = strtoull(same.items->key, NULL, 10);
        evidence.consecutive += value == last + 1;
        last = value;
        evidence.authors += index_find(numbers->uses, same.items->key).count;
        const char *first = uses[same.items->value].text;
        for (size_t i = 0; i < same.count; i++) {
            const DigitsUse *use = &uses[same.items[i].value];
            evidence.has_sure_number |= use->digits.kind == IS_NUMBER;
            evidence.has_leading |= !use->follows_name;
            evidence.has_nameless |= !*use->letters;
            evidence.has_clash |=
                use->text != first && !may_be_same_name(numbers->context, first, use->text);
            index_add(numbers->arena, &names, use->letters, evidence.values);
        }
    }
    index_sort(&names);
    for (Index same; index_next_key(&names, &same);) {
        /* A word that goes with nearly every number is the assignment's, and no name. */
        if (same.count > 1 && same.count * 4 > numbers->authors * 3 &&
            !has_known_name(numbers->context, same.items->key))
            evidence.has_leading = evidence.has_nameless = true;
        evidence.has_clash |= same.count > 1;
    }
    return evidence;
}

/* `has_rival`: the class has numbers of an earlier year, or of another length. A student
 * whose number is taken for a date is still told apart by name, or else is asked about. */
static bool are_dates(SeriesEvidence evidence, bool has_time, bool has_rival) {
    /* An assignment is handed in on a few days, and seldom in minutes that follow each other. */
    const bool counts_students =
        has_time ? evidence.consecutive > 1 && evidence.consecutive * 2 >= evidence.values
                 : evidence.values > MOST_DUE_DAYS && evidence.values * 4 > evidence.authors * 3;
    if (evidence.has_sure_number || counts_students)
        return false;
    return has_time || has_rival || !evidence.has_leading ||
           (evidence.has_clash && !evidence.has_nameless);
}

static void find_date_series(ClassNumbers *numbers, DigitsUses uses) {
    Arena *arena = numbers->arena;
    Index series = {0};
    const NamedDigits *earliest = NULL, *sure = NULL;
    for (size_t i = 0; i < uses.count; i++) {
        const NamedDigits *digits = &uses.items[i].digits;
        index_add(arena, &series, series_of(arena, *digits), i);
        if (uses.items[i].in_source)
            continue;
        earliest = earliest && earliest->year <= digits->year ? earliest : digits;
        sure = !sure && digits->kind == IS_NUMBER ? digits : sure;
    }
    index_sort(&series);
    for (Index same; index_next_key(&series, &same);) {
        Index values = {0};
        for (size_t i = 0; i < same.count; i++)
            index_add(arena, &values, uses.items[same.items[i].value].digits.digits,
                      same.items[i].value);
        index_sort(&values);
        const NamedDigits first = uses.items[same.items->value].digits;
        const bool has_rival =
            (earliest && earliest->year < first.year) || (sure && sure->length != first.length);
        if (are_dates(evidence_of(numbers, uses.items, values), first.length > DATE_DIGITS,
                      has_rival))
            ARENA_PUSH(arena, &numbers->date_series, *same.items);
    }
}

static void add_uses(const ClassNumbers *numbers, const HandIn *hand_in, const char *text,
                     DigitsUses *uses) {
    const ClassContext *context = numbers->context;
    const char *name = hand_in->label.name, *letters = NULL;
    const bool in_source = text != name;
    const DigitsRow row =
        digits_with_one_number(numbers, text, in_source || hand_in->label.naming == BY_HAND);
    for (const NamedDigits *at = row.items; at && at < row.items + row.count; at++) {
        if (at->kind == IS_DATE)
            continue;
        letters = letters ? letters : own_letters(numbers->arena, context, name);
        const bool follows_name =
            in_source || (has_own_word(context, arena_copy(numbers->arena, text, at->start)) &&
                          !has_known_name(context, text + at->end));
        ARENA_PUSH(numbers->arena, uses, (DigitsUse){*at, name, letters, follows_name, in_source});
    }
}

static void count_digits(ClassNumbers *numbers, const char *text) {
    const WordRow row = words_of(numbers->arena, str_of(text));
    for (size_t i = 0; i < row.count; i++)
        if (row.items[i].kind == WORD_DIGITS)
            index_add(numbers->arena, &numbers->uses,
                      str_copy(numbers->arena, row.items[i].text).data, numbers->authors);
}

ClassNumbers class_numbers_of(Arena *arena, const ClassContext *context, HandIns hand_ins,
                              Index authors) {
    ClassNumbers numbers = {.arena = arena, .context = context};
    for (Index same; index_next_key(&authors, &same); numbers.authors++) {
        for (size_t i = 0; i < same.count; i++) {
            const Words names = hand_in_names(arena, &hand_ins.items[same.items[i].value]);
            for (size_t k = 0; k < names.count; k++)
                count_digits(&numbers, names.items[k]);
        }
    }
    index_sort(&numbers.uses);
    DigitsUses uses = {0};
    for (size_t i = 0; i < hand_ins.count; i++) {
        const Words names = hand_in_names(arena, &hand_ins.items[i]);
        for (size_t k = 0; k < names.count; k++)
            add_uses(&numbers, &hand_ins.items[i], names.items[k], &uses);
    }
    if (uses.count)
        find_date_series(&numbers, uses);
    return numbers;
}
