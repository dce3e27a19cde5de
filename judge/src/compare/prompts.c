#include "compare/prompts.h"

#include <strings.h>

/* These change what the text beside them means, whatever the answers are. */
static const char *const deciding[] = {"yes",   "no",    "not",   "non",      "isn", "true",
                                       "false", "never", "minus", "negative", "不",  "非",
                                       "否",    "无",    "没",    "负"};

enum { SHORTEST_RULE = 3, MOST_LINE_BYTES = 60 };

typedef VEC(Str) Texts;

struct AnswerWords {
    Texts atoms;     /* but for numbers; sorted, each once */
    Texts lines;     /* the short ones that have a word; likewise */
    Wording prompts; /* the reference's */
};

/* An atom is a word, a number with its sign, or any other one character. */

static size_t digits_end(Str text, size_t at) {
    while (at < text.len && is_digit(text.data[at]))
        at++;
    return at;
}

static size_t atom_end(Str text, size_t start) {
    const char first = text.data[start], before = (char)(start ? text.data[start - 1] : ' ');
    size_t at = start + 1;
    if (is_letter(first)) {
        while (at < text.len && is_letter(text.data[at]))
            at++;
        return at;
    }
    const bool leads = (first == '-' || (first == '.' && is_space(before))) && !is_digit(before);
    if (is_digit(first) || (leads && digits_end(text, at) > at)) {
        at = digits_end(text, at);
        const bool point =
            at < text.len && text.data[at] == '.' && digits_end(text, at + 1) > at + 1;
        return point ? digits_end(text, at + 1) : at;
    }
    while (at < text.len && (text.data[at] & 0xC0) == 0x80)
        at++;
    return at;
}

static Str atom_at(Str text, size_t start) {
    return str_slice(text, start, atom_end(text, start) - start);
}

static bool is_number(Str atom) {
    return is_digit(atom.data[atom.len - 1]);
}

static bool is_word(Str atom) {
    return is_letter(atom.data[0]) || (uint8_t)atom.data[0] >= 0xE4 /* from the Han script on */ ||
           ((uint8_t)atom.data[0] >= 0xC3 && (uint8_t)atom.data[0] < 0xE2);
}

static bool has_word(Str text) {
    for (size_t at = 0; at < text.len; at = atom_end(text, at))
        if (is_word(atom_at(text, at)))
            return true;
    return false;
}

/* In any letter case. */
static int compare_atoms(const void *left, const void *right) {
    const Str *a = left, *b = right;
    return ORDER(a->len, b->len) ?: strncasecmp(a->data, b->data, a->len);
}

static bool texts_have(Texts texts, Str text) {
    return texts.count && bsearch(&text, texts.items, texts.count, sizeof text, compare_atoms);
}

static Texts distinct(Arena *arena, Texts texts) {
    Texts kept = {0};
    if (texts.count)
        qsort(texts.items, texts.count, sizeof(Str), compare_atoms);
    for (size_t i = 0; i < texts.count; i++)
        if (!i || compare_atoms(&texts.items[i - 1], &texts.items[i]))
            ARENA_PUSH(arena, &kept, str_copy(arena, texts.items[i]));
    return kept;
}

static bool ends_as_question(Str text) {
    static const char *const endings[] = {":", "?", ">", "=", "：", "？"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (ends_with(text.data, endings[i]))
            return true;
    return false;
}

static bool starts_with_prompt(Str answer, Wording reference) {
    for (size_t i = 0; i < reference.count; i++)
        if (reference.items[i].asks && ends_as_question(reference.items[i].text) &&
            str_starts(str_trim(answer), reference.items[i].text.data))
            return true;
    return false;
}

/* Whether the reference prints it in every test, and never as the whole answer. An answer that
 * does not open with one of its prompts was typed by hand, unless none does. */
static bool is_always_printed(Str text, Wording reference, const Str *answers, size_t count) {
    bool prompted = false;
    for (size_t i = 0; i < count && !prompted; i++)
        prompted = starts_with_prompt(answers[i], reference);
    size_t holders = 0;
    for (size_t i = 0; i < count; i++) {
        const Str answer = str_trim(answers[i]);
        if (!answer.len || (prompted && !starts_with_prompt(answer, reference)))
            continue;
        if (answer.len == text.len || !str_find(answer, text.data))
            return false;
        holders++;
    }
    return holders;
}

/* One output being stripped. */
typedef struct {
    const AnswerWords *known[2]; /* of the problem, and of this answer */
    Wording wording;
    unsigned mode;
    bool whole_phrases; /* every phrase goes whole */
    bool keeps_indents, keeps_blank_lines;
} Stripper;

static bool is_deciding(Str atom) {
    for (size_t i = 0; i < COUNT_OF(deciding); i++)
        if (compare_atoms(&atom, &(Str){deciding[i], strlen(deciding[i])}) == 0)
            return true;
    return false;
}

static bool may_be_answer(const Stripper *stripper, Str atom) {
    return is_number(atom) || is_deciding(atom) || texts_have(stripper->known[0]->atoms, atom) ||
           texts_have(stripper->known[1]->atoms, atom);
}

static bool holds_answer_line(const Stripper *stripper, Str text) {
    for (size_t from = 0; from < text.len; from = atom_end(text, from)) {
        for (size_t to = from; to < text.len && to - from < MOST_LINE_BYTES;) {
            to = atom_end(text, to);
            const Str part = str_slice(text, from, to - from);
            if (texts_have(stripper->known[0]->lines, part) ||
                texts_have(stripper->known[1]->lines, part))
                return true;
        }
    }
    return false;
}

typedef enum { PHRASE_UNSEEN, PHRASE_STAYS, PHRASE_GOES_BY_WORD, PHRASE_GOES } PhraseFate;

static PhraseFate fate_of(const Stripper *stripper, const Phrase *phrase) {
    const Str text = phrase->text;
    size_t own_words = 0, kept = 0;
    bool decides = false, ends_in_number = false;
    for (size_t at = 0; at < text.len; at = atom_end(text, at)) {
        const Str atom = atom_at(text, at);
        const bool stays = !is_space(atom.data[0]) && may_be_answer(stripper, atom);
        own_words += !stays && is_word(atom);
        kept += stays;
        ends_in_number = is_number(atom);
        decides |= ends_in_number || is_deciding(atom);
    }
    const bool question = ends_as_question(text);
    /* Signs alone may be the layout that the problem asks for, as in "3/4". */
    if (!has_word(text))
        return !kept && (phrase->ends_words || text.len >= SHORTEST_RULE ||
                         (phrase->asks && question))
                   ? PHRASE_GOES
                   : PHRASE_STAYS;
    if (!own_words)
        return PHRASE_STAYS;
    if (!kept || (phrase->asks && question))
        return PHRASE_GOES;
    const bool may_go = phrase->asks
                            ? !ends_in_number || own_words >= 3
                            : (stripper->mode & STRIP_WHOLE_LABELS) && question && !decides;
    return may_go && !holds_answer_line(stripper, text) ? PHRASE_GOES : PHRASE_GOES_BY_WORD;
}

/* The longest phrase that stands at `start`, and does not end inside an atom; else the count. */
static size_t phrase_at(const Stripper *stripper, Str line, size_t start) {
    const Wording wording = stripper->wording;
    size_t best = wording.count, longest = 0;
    for (size_t i = 0; i < wording.count; i++) {
        const Str text = wording.items[i].text;
        if (text.data[0] != line.data[start] || text.len <= longest ||
            !str_equal(str_slice(line, start, text.len), text))
            continue;
        size_t end = start;
        while (end < start + text.len)
            end = atom_end(line, end);
        if (end == start + text.len) {
            best = i;
            longest = text.len;
        }
    }
    return best;
}

/* Leaves one blank where something went, so that its neighbours do not run together. */
static void part_words(Buf *line) {
    if (line->len && !is_space(line->data[line->len - 1]))
        buf_putc(line, ' ');
}

static size_t blanks_end(Str text, size_t at) {
    while (at < text.len && is_space(text.data[at]))
        at++;
    return at;
}

static bool has_own_word(const Stripper *stripper, Str text) {
    for (size_t at = 0; at < text.len; at = atom_end(text, at))
        if (is_word(atom_at(text, at)) && !may_be_answer(stripper, atom_at(text, at)))
            return true;
    return false;
}

static bool starts_as_request(Str text) {
    static const char *const starts[] = {"enter ", "please enter ", "please input ", "请输入"};
    AUTO_FREE char *spaced = xasprintf("%s ", text.data);
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncasecmp(spaced, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* From the first mark that may end a sentence; empty if there is none. */
static Str after_sentence(Str text) {
    for (size_t at = 0; at < text.len; at = atom_end(text, at))
        if (str_among(atom_at(text, at), ". ! ; 。 ！ ；"))
            return str_slice(text, at, SIZE_MAX);
    return STR("");
}

/* Where the phrases from `first` up to a read end, if they stand at `start` with whole numbers
 * between them; else `start`. They must be one question or request in the program's own words. A
 * number after a label or in an earlier sentence is a result: "Sum: 5, next:" and "Sum is 5. Next:"
 * stay. */
static size_t numbered_prompt_end(const Stripper *stripper, const Phrase *first, Str line,
                                  size_t start) {
    const Phrase *last = first + first->until_read - 1;
    bool numbered = false, worded = false;
    size_t at = start;
    for (const Phrase *phrase = first; phrase <= last; phrase++) {
        const Str text = phrase->text;
        if (!str_starts(str_slice(line, at, SIZE_MAX), text.data))
            return start;
        const bool value_follows = phrase < last || phrase->value_ends;
        const Str rest = numbered ? after_sentence(text) : STR("");
        if (rest.len && (value_follows || has_word(rest)))
            return start;
        worded |= has_own_word(stripper, text);
        at = blanks_end(line, at + text.len);
        const size_t end = value_follows ? digits_end(line, at) : at;
        if (end > at && (ends_as_question(text) || after_sentence(text).len))
            return start;
        numbered |= end > at;
        at = blanks_end(line, end);
    }
    const bool asks =
        (!last->value_ends && ends_as_question(last->text)) || starts_as_request(first->text);
    return numbered && worded && asks ? at : start;
}

/* Takes the prompts with computed numbers out of a line. True if there was one. */
static bool strip_numbered_prompts(const Stripper *stripper, Str line, Buf *out) {
    const Wording wording = stripper->wording;
    bool changed = false;
    for (size_t at = 0; at < line.len;) {
        size_t end = at;
        for (size_t i = 0; i < wording.count && end == at; i++)
            if (wording.items[i].text.data[0] == line.data[at] &&
                phrase_may_open_numbered(&wording.items[i]))
                end = numbered_prompt_end(stripper, &wording.items[i], line, at);
        changed |= end > at;
        if (end > at)
            part_words(out);
        else
            buf_add(out, atom_at(line, at));
        at = end > at ? end : atom_end(line, at);
    }
    return changed;
}

static void add_kept_words(const Stripper *stripper, Str text, Buf *out) {
    for (size_t at = 0; at < text.len; at = atom_end(text, at)) {
        const Str atom = atom_at(text, at);
        if (!is_space(atom.data[0]) && may_be_answer(stripper, atom))
            buf_add(out, atom);
        else
            part_words(out);
    }
}

/* True if anything went. */
static bool strip_line(const Stripper *stripper, PhraseFate *fates, Str line, Buf *out) {
    bool changed = false, gap = false;
    for (size_t at = 0; at < line.len;) {
        const size_t found = phrase_at(stripper, line, at);
        if (found == stripper->wording.count) {
            const Str atom = atom_at(line, at);
            at += atom.len;
            const bool blank = is_space(atom.data[0]);
            if (gap && blank && !stripper->keeps_indents)
                continue;
            if (gap && !blank)
                part_words(out);
            gap = false;
            buf_add(out, atom);
            continue;
        }
        const Phrase *phrase = &stripper->wording.items[found];
        if (!fates[found])
            fates[found] = stripper->whole_phrases ? PHRASE_GOES : fate_of(stripper, phrase);
        if (gap)
            part_words(out);
        at += phrase->text.len;
        if (fates[found] == PHRASE_STAYS)
            buf_add(out, phrase->text);
        else if (fates[found] == PHRASE_GOES_BY_WORD)
            add_kept_words(stripper, phrase->text, out);
        gap = fates[found] == PHRASE_GOES;
        for (size_t i = 0; gap && i < phrase->blanks && at < line.len && is_space(line.data[at]);
             i++)
            at++;
        gap |=
            fates[found] == PHRASE_GOES_BY_WORD && (!out->len || is_space(out->data[out->len - 1]));
        changed |= fates[found] != PHRASE_STAYS;
    }
    return changed;
}

/* A line that was only wording goes, and so do the blank lines around such lines. */
static void strip(const Stripper *stripper, Str text, Buf *out) {
    AUTO_FREE PhraseFate *fates = xcalloc(stripper->wording.count + 1, sizeof *fates);
    AUTO(buf_free) Buf left = {0}, plain = {0};
    bool after_change = false;
    size_t filled = out->len; /* the end of the last line that is not blank */
    for (Str line; str_next(&text, '\n', &line);) {
        buf_truncate(&left, 0);
        buf_truncate(&plain, 0);
        const bool numbered = (stripper->mode & STRIP_NUMBERED_PROMPTS) &&
                              strip_numbered_prompts(stripper, line, &plain);
        const bool changed =
            strip_line(stripper, fates, numbered ? buf_str(&plain) : line, &left) || numbered;
        const Str kept = buf_str(&left), trimmed = str_trim(kept);
        if (changed && !stripper->keeps_blank_lines)
            buf_truncate(out, filled);
        if (!trimmed.len && (changed || (after_change && !stripper->keeps_blank_lines))) {
            after_change = true;
            continue;
        }
        after_change = changed;
        const char *from = changed && !stripper->keeps_indents ? trimmed.data : kept.data;
        buf_add(out, changed ? (Str){from, (size_t)(trimmed.data + trimmed.len - from)} : line);
        buf_putc(out, '\n');
        filled = trimmed.len ? out->len : filled;
    }
}

void answer_without_prompts(const AnswerWords *words, Str answer, Buf *out) {
    if (!words || !words->prompts.count) {
        buf_add(out, answer);
        return;
    }
    const Stripper stripper = {.wording = words->prompts,
                               .whole_phrases = true,
                               .keeps_indents = true,
                               .keeps_blank_lines = true};
    strip(&stripper, answer, out);
}

const AnswerWords *answer_words_new(Arena *arena, const Str *answers, size_t count,
                                    Wording reference) {
    AnswerWords *words = ARENA_NEW(arena, AnswerWords, 1);
    for (size_t i = 0; i < reference.count; i++) {
        Phrase phrase = reference.items[i];
        phrase.text = str_copy(arena, phrase.text);
        if (phrase.asks && has_word(phrase.text) &&
            is_always_printed(phrase.text, reference, answers, count) &&
            (ends_as_question(phrase.text) || str_find(phrase.text, " ")))
            ARENA_PUSH(arena, &words->prompts, phrase);
    }
    AUTO(arena_free) Arena scratch = {0};
    Texts atoms = {0}, lines = {0};
    for (size_t i = 0; i < count; i++) {
        AUTO(buf_free) Buf plain = {0};
        answer_without_prompts(words, answers[i], &plain);
        Str rest = str_copy(&scratch, buf_str(&plain));
        for (size_t at = 0; at < rest.len; at = atom_end(rest, at))
            if (!is_space(rest.data[at]) && !is_number(atom_at(rest, at)))
                ARENA_PUSH(&scratch, &atoms, atom_at(rest, at));
        for (Str line; str_next(&rest, '\n', &line);)
            if (line.len <= MOST_LINE_BYTES && has_word(line))
                ARENA_PUSH(&scratch, &lines, str_trim(line));
    }
    words->atoms = distinct(arena, atoms);
    words->lines = distinct(arena, lines);
    return words;
}

Hash answer_words_hash(const AnswerWords *words) {
    Hasher hasher;
    hasher_start(&hasher, "answer words");
    const Texts *lists[] = {&words->atoms, &words->lines};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        hasher_number(&hasher, lists[list]->count);
        for (size_t i = 0; i < lists[list]->count; i++)
            hasher_bytes(&hasher, lists[list]->items[i]);
    }
    for (size_t i = 0; i < words->prompts.count; i++)
        hasher_bytes(&hasher, words->prompts.items[i].text);
    return hasher_finish(&hasher);
}

void output_without_prompts(const AnswerWords *words, Str answer, Wording wording, unsigned mode,
                            Str output, Buf *out) {
    AUTO(arena_free) Arena arena = {0};
    const AnswerWords *own = answer_words_new(&arena, &answer, 1, (Wording){0});
    const Stripper stripper = {{words ?: own, own},
                               wording,
                               mode,
                               .keeps_indents = str_starts(answer, " ") ||
                                                str_find(answer, "\n ") || str_find(answer, "\t"),
                               .keeps_blank_lines =
                                   str_starts(answer, "\n") || str_find(str_trim(answer), "\n\n")};
    strip(&stripper, output, out);
}
