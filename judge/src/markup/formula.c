#include "markup/formula.h"

/* Formulas inside a formula's `\text{...}`. The limit keeps the search for an end short. */
enum { MOST_INNER_DELIMITERS = 16 };

/* The length of the TeX before `close`; 0 if it is never closed. */
static size_t tex_length(Str text, const char *open, const char *close) {
    size_t depth = 0, inner = 0;
    for (size_t at = 0; at < text.len && inner <= MOST_INNER_DELIMITERS; at++) {
        const Str rest = str_slice(text, at, SIZE_MAX);
        if (!depth && str_starts(rest, close))
            return at;
        inner += str_starts(rest, open);
        depth += text.data[at] == '{';
        depth -= text.data[at] == '}' && depth;
        at += text.data[at] == '\\';
    }
    return 0;
}

TexFormula formula_at(Str text) {
    static const struct {
        const char *open, *close;
        bool display;
    } kinds[] = {{"$$$", "$$$", false},
                 {"$$", "$$", true},
                 {"$", "$", false},
                 {"\\(", "\\)", false},
                 {"\\[", "\\]", true}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!str_starts(text, kinds[i].open))
            continue;
        const size_t fence = strlen(kinds[i].open);
        const Str rest = str_slice(text, fence, SIZE_MAX);
        const Str tex = str_slice(rest, 0, tex_length(rest, kinds[i].open, kinds[i].close));
        return (TexFormula){tex.len ? tex.len + 2 * fence : 0, tex, kinds[i].display};
    }
    return (TexFormula){0};
}

/* Several words, or none, with no sign of maths among them. */
static bool reads_as_words(Str text) {
    bool word = false, operand = false;
    for (size_t i = 0; i < text.len; i++) {
        const char byte = text.data[i];
        if (byte && strchr("\\^_{=<>+", byte))
            return false;
        operand |= is_letter(byte) || is_digit(byte) || (uint8_t)byte >= 0x80;
        word |= i && is_letter(byte) && is_letter(text.data[i - 1]);
    }
    return !operand || (word && str_find(text, " "));
}

/* A code span, a fence, an element or a paragraph ends there. */
static bool crosses_markup(Str tex) {
    return str_find(tex, "`") || str_find(tex, "\n~~~") || str_find(tex, "</") ||
           str_find(tex, "\n\n") || str_find(tex, "\n\r\n");
}

TexFormula formula_in_prose(Str text) {
    const TexFormula formula = formula_at(text);
    if (!formula.length || text.data[0] != '$')
        return formula;
    const Str tex = formula.tex, trimmed = str_trim(tex);
    const int next = formula.length < text.len ? text.data[formula.length] : 0;
    const uint8_t last = (uint8_t)tex.data[tex.len - 1];
    const bool price = is_digit(tex.data[0]);
    const bool second_opens =
        (is_space(last) || last == '(' || last >= 0x80) && (is_letter(next) || next == '\\');
    /* The second dollar starts a price or a formula, or a sentence lies between the two. */
    const bool dollars = (is_digit(next) && (price || is_space(last))) || (price && second_opens) ||
                         (trimmed.len < tex.len && reads_as_words(trimmed));
    if ((dollars && !formula.display) || crosses_markup(tex))
        return (TexFormula){0};
    return formula;
}
