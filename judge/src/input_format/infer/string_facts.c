#include "input_format/infer/string_facts.h"

#include <math.h>

#include "base/text.h"
#include "input_format/infer/letter_places.h"
#include "input_format/series.h"

enum {
    MOST_WORDS = 1000, /* in a list of choices */
    MOST_WORD_BYTES = 12000,
    MOST_VOCABULARY = 100,
    SMALL_ALPHABET = 6,
    CHARS = 128,
};

typedef struct {
    size_t counts[CHARS];
    size_t letters; /* how many occur */
    bool printable;
} Alphabet;

static Alphabet alphabet_of(const Inference *inference, const InputColumn *column) {
    Alphabet alphabet = {.printable = true};
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str text = occurrence_text(inference, column, i);
        for (size_t at = 0; at < text.len; at++) {
            const uint8_t letter = (uint8_t)text.data[at];
            if (letter < ' ' || letter > '~')
                alphabet.printable = false;
            else
                alphabet.letters += !alphabet.counts[letter]++;
        }
    }
    return alphabet;
}

/* In a large alphabet, one character stands for all digits, or all letters of one case. */
static uint8_t class_of(const Alphabet *alphabet, char letter) {
    if (alphabet->letters <= SMALL_ALPHABET && !is_digit(letter))
        return (uint8_t)letter;
    return is_digit(letter) ? '0' : !is_letter(letter) ? (uint8_t)letter : letter & 32 ? 'a' : 'A';
}

typedef struct {
    double share[CHARS]; /* of all characters, by class */
    bool first[CHARS], last[CHARS], follows[CHARS][CHARS];
    double strings, pairs;
} ClassCounts;

static void count_classes(const Inference *inference, const InputColumn *column,
                          const Alphabet *alphabet, ClassCounts *classes) {
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str text = occurrence_text(inference, column, i);
        uint8_t previous = 0;
        for (size_t at = 0; at < text.len; at++) {
            const uint8_t class = class_of(alphabet, text.data[at]);
            classes->share[class]++;
            *(at ? &classes->follows[previous][class] : &classes->first[class]) = true;
            previous = class;
        }
        classes->last[previous] = true;
        classes->strings += text.len > 0;
        classes->pairs += (double)(text.len - (text.len > 0));
    }
    for (size_t i = 0; i < CHARS; i++)
        classes->share[i] /= MAX(classes->strings + classes->pairs, 1);
}

/* Whether random strings would hardly keep to the starts, ends and neighbours that these have. */
static bool follows_pattern(const Inference *inference, const InputColumn *column,
                            const Alphabet *alphabet) {
    const double unlikely = log(0.005);
    AUTO_FREE ClassCounts *classes = xcalloc(1, sizeof *classes);
    count_classes(inference, column, alphabet, classes);
    double starts = 0, ends = 0;
    for (size_t a = 0; a < CHARS; a++) {
        const bool blank = a == ' ';
        starts += classes->first[a] || blank ? classes->share[a] : 0;
        ends += classes->last[a] || blank ? classes->share[a] : 0;
        for (size_t b = 0; b < CHARS; b++)
            if (!classes->follows[a][b] &&
                -classes->pairs * classes->share[a] * classes->share[b] < 2 * unlikely)
                return true;
    }
    return !column->border && classes->strings > 0 &&
           classes->strings * log(MIN(starts, ends)) < unlikely;
}

/* Whether numbers and other words take turns, as in `8 + 1`. */
static bool alternates(const Inference *inference, const InputColumn *column) {
    enum { FEWEST_TURNS = 4 };
    size_t turns = 0;
    for (size_t i = 1; column->role == COLUMN_ARRAY && i < column->seen.count; i++) {
        if (!column->seen.items[i].index)
            continue;
        if (is_digit(occurrence_text(inference, column, i).data[0]) ==
            is_digit(occurrence_text(inference, column, i - 1).data[0]))
            return false;
        turns++;
    }
    return turns >= FEWEST_TURNS;
}

/* Whether each series has its quotes or brackets in pairs, which random text would not. */
static bool has_paired_signs(const Inference *inference, const InputColumn *column) {
    enum { FEWEST_SERIES = 3 };
    static const char *const pairs[] = {"()", "[]", "{}", "\"\""};
    for (size_t kind = 0; kind < COUNT_OF(pairs); kind++) {
        size_t paired = 0, unpaired = 0;
        for (size_t start = 0, end; start < column->seen.count && !unpaired; start = end) {
            end = column->role == COLUMN_ARRAY ? series_end(column, start) : start + 1;
            size_t open = 0, signs = 0;
            for (size_t i = start; i < end; i++) {
                const Str text = occurrence_text(inference, column, i);
                for (size_t at = 0; at < text.len; at++) {
                    const bool closes = text.data[at] == pairs[kind][1];
                    const bool opens = text.data[at] == pairs[kind][0] && !(closes && open);
                    unpaired += closes && !opens && !open;
                    open = opens ? open + 1 : open - (closes && open);
                    signs += opens;
                }
            }
            unpaired += open;
            paired += signs > 0;
        }
        if (paired >= FEWEST_SERIES && !unpaired)
            return true;
    }
    return false;
}

static int compare_words(const void *a, const void *b) {
    const char *x = *(const char *const *)a, *y = *(const char *const *)b;
    return strlen(x) != strlen(y) ? ORDER(strlen(x), strlen(y)) : strcmp(x, y);
}

/* The different words, as YAML and shortest first; none if they are too many for a list. */
static Words vocabulary_of(const Inference *inference, const InputColumn *column) {
    AUTO_FREE Str *known = xcalloc(MOST_WORDS, sizeof *known);
    AUTO(series_free) Series keys = {0};
    size_t count = 0, bytes = 0;
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str word = occurrence_text(inference, column, i);
        if (!series_insert(&keys, text_key(word)))
            continue;
        if (count == MOST_WORDS || (bytes += word.len) > MOST_WORD_BYTES || !word.len ||
            memchr(word.data, ' ', word.len) || !text_is_utf8(word))
            return (Words){0};
        known[count++] = word;
    }
    Words words = {0};
    for (size_t i = 0; i < count; i++)
        ARENA_PUSH(inference->arena, &words, yaml_quoted(inference->arena, known[i]));
    if (count)
        qsort((void *)words.items, count, sizeof *words.items, compare_words);
    return words;
}

/* Takes the characters that each series has exactly once out of the alphabet, and notes those that
 * none lacks. */
static void find_required_letters(const Inference *inference, InputColumn *column,
                                  Alphabet *alphabet) {
    enum { FEWEST_SERIES = 3, FEWEST_OTHERS = 3, SERIES_FOR_SOME = 6 };
    size_t once[CHARS] = {0}, some[CHARS] = {0}, series = 0, total = 0;
    for (size_t start = 0, end; start < column->seen.count; start = end, series++) {
        size_t counts[CHARS] = {0};
        end = series_end(column, start);
        for (size_t i = start; i < end; i++) {
            const Str text = occurrence_text(inference, column, i);
            for (size_t at = 0; at < text.len; at++, total++)
                counts[(uint8_t)text.data[at]]++;
        }
        for (size_t letter = ' '; letter < CHARS; letter++) {
            once[letter] += counts[letter] == 1;
            some[letter] += counts[letter] > 0;
        }
    }
    const int owner = series_owner(inference, column);
    if (column->role == COLUMN_TAGGED || (owner != NO_STEP && !inference->lengths[owner].least))
        return;
    AUTO(buf_free) Buf exactly = {0}, at_least = {0};
    const bool small = alphabet->letters <= SMALL_ALPHABET;
    for (size_t letter = '!'; letter < CHARS; letter++) {
        if (letter != '-' && once[letter] == series && series >= FEWEST_SERIES &&
            (small || inference->many_tests) && total > FEWEST_OTHERS * series &&
            alphabet->letters > 1) {
            buf_putc(&exactly, (char)letter);
            alphabet->counts[letter] = 0;
            alphabet->letters--;
        } else if (letter != '-' && some[letter] == series && small && series >= SERIES_FOR_SOME) {
            buf_putc(&at_least, (char)letter);
        }
    }
    column->once = exactly.len ? yaml_quoted(inference->arena, buf_str(&exactly)) : NULL;
    column->some = at_least.len ? yaml_quoted(inference->arena, buf_str(&at_least)) : NULL;
}

static void add_runs(Buf *out, const Alphabet *alphabet, int first, int last) {
    for (int letter = first; letter <= last; letter++) {
        if (!alphabet->counts[letter])
            continue;
        int end = letter;
        while (end < last && alphabet->counts[end + 1])
            end++;
        buf_putc(out, (char)letter);
        if (end - letter >= 3) {
            buf_printf(out, "-%c", end);
            letter = end;
        }
    }
}

/* The simplest characters come first, since shrinking prefers them; a dash must be last. */
static const char *spell(const Inference *inference, const Alphabet *alphabet) {
    AUTO(buf_free) Buf chars = {0};
    add_runs(&chars, alphabet, 'a', 'z');
    add_runs(&chars, alphabet, 'A', 'Z');
    add_runs(&chars, alphabet, '0', '9');
    for (const char *sign = ".!\"#$%&'()*+,/:;<=>?@[\\]^_`{|}~ -"; *sign; sign++)
        if (alphabet->counts[(uint8_t)*sign])
            buf_putc(&chars, *sign);
    return yaml_quoted(inference->arena, buf_str(&chars));
}

/* A number too long for arithmetic still has no zero in front. */
static void keep_number_form(Inference *inference, const InputColumn *column) {
    if (column->role != COLUMN_SINGLE || column->equal)
        return;
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str word = occurrence_text(inference, column, i);
        if (strspn(word.data, "0123456789") < word.len || (word.len > 1 && word.data[0] == '0'))
            return;
    }
    bool zero = false;
    for (size_t i = 0; i < column->seen.count; i++)
        zero |= str_is(occurrence_text(inference, column, i), "0");
    add_requirement(inference, zero ? "%s[1] != \"0\" or %s == 1" : "%s[1] != \"0\"", column->name,
                    column_term(inference, column));
}

/* A line of text that never starts or ends with a space. */
static void keep_trimmed(Inference *inference, const InputColumn *column) {
    bool starts = false, ends = false;
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str line = occurrence_text(inference, column, i);
        starts |= !line.len || line.data[0] == ' ';
        ends |= !line.len || line.data[line.len - 1] == ' ';
    }
    if (!starts)
        add_requirement(inference, "%s[1] != \" \"", column->name);
    if (!ends)
        add_requirement(inference, "%s[len(%s)] != \" \"", column->name, column->name);
}

/* A word whose letters all differ, as when it stands for a set. */
static void keep_letters_distinct(Inference *inference, const InputColumn *column,
                                  const Alphabet *alphabet) {
    enum { MOST_LETTERS = 26, FEWEST_PAIRS = 4 /* for each letter */ };
    size_t pairs = 0;
    if (column->role != COLUMN_SINGLE || alphabet->letters > MOST_LETTERS)
        return;
    for (size_t i = 0; i < column->seen.count; i++) {
        const Str word = occurrence_text(inference, column, i);
        for (size_t at = 1; at < word.len; pairs += at++)
            if (memchr(word.data, word.data[at], at))
                return;
    }
    for (int letter = '0'; letter <= 'z' && pairs >= FEWEST_PAIRS * alphabet->letters; letter++)
        if (alphabet->counts[letter] && (is_letter(letter) || is_digit(letter)))
            add_requirement(inference, "count(%s, \"%c\") <= 1", column->name, letter);
}

bool strings_list_words(Inference *inference, InputColumn *column) {
    if (column->type == COLUMN_WORD)
        return true;
    column->choices = vocabulary_of(inference, column);
    column->type = COLUMN_WORD;
    column->once = column->some = column->total = column->border = column->letters = NULL;
    column->complete = false;
    inference->too_many_words = !column->choices.count;
    return column->choices.count;
}

static bool fail_on_pattern(const Inference *inference, const InputColumn *column, Error *error) {
    size_t at = column->seen.items[0].extent.at;
    const TextTest *test = inference->text->tests.items;
    const TextLine *lines = inference->text->lines.items;
    size_t line = 0;
    while (line + 1 < inference->text->lines.count && lines[line + 1].extent.at <= at)
        line++;
    while (test->end_line <= line &&
           test + 1 < inference->text->tests.items + inference->text->tests.count)
        test++;
    return fail_to_infer(error, message_new(inference->arena,
                                            "the text of line %zu follows a pattern of its own",
                                            line - MIN(line, test->first_line) + 1));
}

bool strings_describe(Inference *inference, InputColumn *column, Error *error) {
    enum { RECURRENCES = 3 };
    Alphabet alphabet = alphabet_of(inference, column);
    const bool paired = has_paired_signs(inference, column);
    if (alternates(inference, column) || (paired && step_of(inference, column)->kind == STEP_LIST))
        return fail_on_pattern(inference, column, error);
    border_find(inference, column);
    const bool free_text =
        alphabet.printable && !paired && !follows_pattern(inference, column, &alphabet);
    const Words words = !column->equal ? vocabulary_of(inference, column) : (Words){0};
    const bool recurs =
        words.count <= MOST_VOCABULARY && column->seen.count >= RECURRENCES * words.count;
    const LayoutStep *step = step_of(inference, column);
    const bool is_tag = step->kind == STEP_TAGGED && column->id.slot + 1 == step->head;
    if (words.count && (recurs || is_tag || !free_text)) {
        column->type = COLUMN_WORD;
        column->choices = words;
        return true;
    }
    inference->too_many_words = !free_text && !column->equal;
    if (!free_text || !alphabet.letters)
        return fail_on_pattern(inference, column, error);
    find_required_letters(inference, column, &alphabet);
    column->chars = spell(inference, &alphabet);
    letter_places_find(inference, column);
    keep_number_form(inference, column);
    keep_letters_distinct(inference, column, &alphabet);
    if (step->kind == STEP_TEXT)
        keep_trimmed(inference, column);
    return true;
}
