#include "fix/output_edits.h"

#include <strings.h>

#include "fix/difference.h"
#include "fix/literal.h"

enum {
    MOST_HUNKS = 3,
    MOST_OCCURRENCES = 3,
    MOST_PIECES = 12,
    LONGEST_TEXT = 160,
    MOST_FOR_LITERAL = 120
};

typedef struct {
    const WrongOutput *wrong;
    Arena *arena;
    Hunks hunks;
    Edits edits;
    /* The literal at hand. */
    const Literal *literal;
    const Edit *earlier; /* its edit in the variant, or NULL */
    Str value;
    Str pieces[MOST_PIECES]; /* of the value; a conversion lies between two */
    size_t piece_count, first_edit;
} Repair;

static Str answer_of(const FixCase *test) {
    return test->test.answer.bytes;
}

static bool has_word(Str text, Str word, bool any_case) {
    for (text = str_slice(text, 0, 4 * KIB); text.len;) {
        const Str other = take_word(&text);
        if (other.len == word.len &&
            (any_case ? strncasecmp : strncmp)(other.data, word.data, word.len) == 0)
            return true;
    }
    return false;
}

/* Whether a word of the answer is text that the statement dictates, not a value. */
static bool is_fixed_word(const Repair *repair, Str word, bool replaces_word) {
    const FixCases *cases = repair->wrong->cases;
    const FixCase *failed = repair->wrong->failed;
    size_t with = 0, others = 0;
    for (size_t i = 0; i < cases->count; i++)
        if (!str_equal(answer_of(&cases->items[i]), answer_of(failed))) {
            others++;
            with += has_word(answer_of(&cases->items[i]), word, false);
        }
    if (is_digit(word.data[0]))
        return others >= 2 && with == others;
    if (has_word(failed->test.input.bytes, word, false))
        return others && with == others;
    return with || (others && replaces_word) || !failed->test.input.bytes.len;
}

static bool is_fixed_text(const Repair *repair, Str old, Str text) {
    bool had_word = false;
    for (size_t i = 0; i < old.len; i++)
        had_word |= is_letter(old.data[i]) || (uint8_t)old.data[i] >= 0x80;
    if (text.len > LONGEST_TEXT || (text.len && memchr(text.data, 0, text.len)) ||
        !text_is_utf8(text))
        return false;
    while (text.len) {
        const Str word = take_word(&text);
        const bool mark = word.len == 1 && !is_letter(word.data[0]) && !is_digit(word.data[0]);
        if (!mark && !has_word(old, word, true) && !is_fixed_word(repair, word, had_word))
            return false;
    }
    return true;
}

static bool differ_in_space(Str a, Str b) {
    for (size_t i = 0, k = 0;; i++, k++) {
        while (i < a.len && is_space(a.data[i]))
            i++;
        while (k < b.len && is_space(b.data[k]))
            k++;
        if (i == a.len || k == b.len || a.data[i] != b.data[k])
            return i == a.len && k == b.len;
    }
}

static bool ends_line(Str text) {
    return text.len && text.data[text.len - 1] == '\n';
}

static const char *hidden_source(const Repair *repair) {
    return repair->wrong->failed->hidden ? repair->wrong->failed->name : NULL;
}

/* The same text elsewhere is as wrong, though no test may reach it. */
static const Edit *edit_twins(const Repair *repair, EditKind kind, Str value) {
    const EditSpace *space = repair->wrong->space;
    const Edit *chain = NULL;
    for (size_t i = 0, length = 1; i < space->literals.count && length < LONGEST_CHAIN; i++) {
        const Literal *other = &space->literals.items[i];
        if (other == repair->literal || other->use != repair->literal->use ||
            !str_equal(other->token, repair->literal->token))
            continue;
        Edit *link = ARENA_NEW(repair->arena, Edit, 1);
        *link = literal_edit(repair->arena, other, kind, value);
        link->also = chain;
        chain = link;
        length++;
    }
    return chain;
}

static void offer_value(Repair *repair, EditKind kind, Str value, bool from_answer) {
    const Literal *literal = repair->literal;
    if (str_equal(value, repair->value) || (literal->single && value.len != 1) ||
        repair->edits.count - repair->first_edit >= MOST_FOR_LITERAL)
        return;
    if (differ_in_space(value, literal->value))
        kind = literal->use == LITERAL_SCAN_FORMAT ? EDIT_FORMAT : EDIT_SPACING;
    Edit edit = literal_edit(repair->arena, literal, kind, value);
    for (size_t i = repair->first_edit; i < repair->edits.count; i++)
        if (streq(repair->edits.items[i].splices[0].text, edit.splices[0].text))
            return;
    /* To drop the statement is the natural way to print nothing. */
    edit.surcharge = !value.len ? 4 : kind == EDIT_TEXT && !str_trim(value).len ? 2 : 0;
    edit.surcharge += value.len > literal->value.len + 3;
    edit.surcharge += ends_line(literal->value) && !ends_line(value);
    edit.quotes = (from_answer ? hidden_source(repair) : NULL)
                      ?: repair->earlier ? repair->earlier->quotes
                                         : NULL;
    Edit all = edit;
    all.also = str_trim(literal->value).len ? edit_twins(repair, kind, value) : NULL;
    if (all.also && (!repair->earlier || repair->earlier->also))
        ARENA_PUSH(repair->arena, &repair->edits, all);
    edit.surcharge += all.also != NULL;
    ARENA_PUSH(repair->arena, &repair->edits, edit);
}

/* `old` is a view into the value. */
static void offer_change(Repair *repair, EditKind kind, Str old, Str text, bool from_answer) {
    const Str value = repair->value;
    AUTO(buf_free) Buf changed = {0};
    buf_add(&changed, (Str){value.data, (size_t)(old.data - value.data)});
    if (from_answer && repair->literal->use == LITERAL_PRINT_FORMAT && !repair->literal->braces)
        buf_add_replacing(&changed, text, "%", "%%");
    else
        buf_add(&changed, text);
    buf_add(&changed, str_slice(value, (size_t)(old.data - value.data) + old.len, SIZE_MAX));
    if (!from_answer || is_fixed_text(repair, value, text))
        offer_value(repair, kind, buf_str(&changed), from_answer);
}

static void split_pieces(Repair *repair) {
    Str rest = repair->value, piece = start_of(rest);
    repair->piece_count = 0;
    while (rest.len && repair->piece_count + 1 < MOST_PIECES) {
        const size_t length = conversion_length(repair->literal, rest);
        str_take(&rest, length ?: 1);
        piece.len += !length;
        if (length) {
            repair->pieces[repair->piece_count++] = piece;
            piece = start_of(rest);
        }
    }
    repair->pieces[repair->piece_count++] = piece;
}

/* The piece was printed at `place`: offers what the answer has there, with or without the text
 * that is added just before and just after it. */
static bool offer_aligned(Repair *repair, Str piece, Str place) {
    bool touched = false;
    for (unsigned edges = 0; edges < 4; edges++) {
        AUTO(buf_free) Buf text = {0};
        const char *at = place.data, *end = place.data + place.len;
        for (size_t i = 0; i < repair->hunks.count; i++) {
            const Hunk *hunk = &repair->hunks.items[i];
            const char *from = hunk->removed.data, *to = from + hunk->removed.len;
            const bool inside = from < end && to > place.data;
            const bool at_edge =
                from == to && ((from == place.data && edges & 1) || (from == end && edges & 2));
            if (!inside && !at_edge)
                continue;
            buf_add(&text, (Str){at, (size_t)(MAX(from, at) - at)});
            buf_add(&text, hunk->added);
            at = MIN(to, end);
            touched = true;
        }
        buf_add(&text, (Str){at, (size_t)(end - at)});
        if (!str_equal(buf_str(&text), piece))
            offer_change(repair, EDIT_TEXT, piece, buf_str(&text), true);
    }
    return touched;
}

static const char *find_bytes(Str text, Str wanted) {
    return text.len && wanted.len ? memmem(text.data, text.len, wanted.data, wanted.len) : NULL;
}

static void repair_piece(Repair *repair, Str piece) {
    const Str output = repair->wrong->output;
    const size_t first = (size_t)(repair->hunks.items[0].removed.data - output.data);
    Str rest = str_slice(output, first - MIN(first, piece.len), KIB);
    size_t found = 0;
    for (const char *at; found < MOST_OCCURRENCES && (at = find_bytes(rest, piece));) {
        found += offer_aligned(repair, piece, (Str){at, piece.len});
        str_take(&rest, (size_t)(at - rest.data) + piece.len);
    }
    for (size_t i = 0; i < MIN(repair->hunks.count, MOST_HUNKS); i++) {
        const Hunk *hunk = &repair->hunks.items[i];
        const char *at = find_bytes(piece, hunk->removed);
        if (at)
            offer_change(repair, EDIT_TEXT, (Str){at, hunk->removed.len}, hunk->added, true);
        if (!hunk->removed.len && (!piece.len || !str_trim(hunk->added).len)) {
            offer_change(repair, EDIT_TEXT, start_of(piece), hunk->added, true);
            offer_change(repair, EDIT_TEXT, end_of(piece), hunk->added, true);
        }
    }
}

/* These need no answer. */
static void vary_spacing(Repair *repair) {
    const Str value = repair->value, core = str_trim(value);
    const Str lead = {value.data, core.len ? (size_t)(core.data - value.data) : 0};
    const Str tail = str_slice(value, lead.len + core.len, SIZE_MAX);
    static const char *const spaces[] = {"", "\n", " "};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        offer_change(repair, EDIT_SPACING, tail, str_of(spaces[i]), false);
        if (core.len)
            offer_change(repair, EDIT_SPACING, lead, str_of(spaces[i]), false);
    }
    AUTO(buf_free) Buf turned = {0};
    buf_add_replacing(&turned, value, "/n", "\n");
    offer_value(repair, EDIT_SPACING, buf_str(&turned), false);
    buf_truncate(&turned, 0);
    buf_add(&turned, tail);
    buf_add(&turned, core);
    buf_add(&turned, lead);
    offer_value(repair, EDIT_SPACING, buf_str(&turned), false);
    buf_truncate(&turned, 0);
    for (size_t i = 0; i + 1 < repair->piece_count; i++) {
        const char *from = end_of(repair->pieces[i]).data;
        buf_puts(&turned, i ? " " : "");
        buf_add(&turned, (Str){from, (size_t)(repair->pieces[i + 1].data - from)});
    }
    buf_add(&turned, tail);
    if (repair->piece_count > 1)
        offer_value(repair, EDIT_TEXT, buf_str(&turned), false);
}

/* How many digits follow the answer's first decimal point; 0 if it has none. */
static int decimals_of(Str answer) {
    for (size_t i = 1; i + 1 < answer.len; i++)
        if (answer.data[i] == '.' && is_digit(answer.data[i - 1]) && is_digit(answer.data[i + 1])) {
            Str rest = str_slice(answer, i + 1, 20);
            return (int)take_word(&rest).len;
        }
    return 0;
}

static bool has_padded_number(Str answer, size_t width) {
    for (answer = str_slice(answer, 0, KIB); answer.len;) {
        const Str word = take_word(&answer);
        if (word.len == width && word.data[0] == '0')
            return true;
    }
    return false;
}

/* The conversion itself, and then each one in the literal that is written like it. */
static void offer_conversion(Repair *repair, Str conversion, const char *text) {
    const size_t first = repair->edits.count;
    offer_change(repair, EDIT_FORMAT, conversion, str_of(text), false);
    AUTO(buf_free) Buf all = {0};
    buf_add_replacing(&all, repair->value, str_copy(repair->arena, conversion).data, text);
    offer_value(repair, EDIT_FORMAT, buf_str(&all), false);
    /* A precision is read off the answer. */
    for (size_t i = first; strchr(text, '.') && i < repair->edits.count; i++)
        repair->edits.items[i].quotes = hidden_source(repair) ?: repair->edits.items[i].quotes;
}

static void vary_conversion(Repair *repair, Str conversion) {
    static const struct {
        LiteralUse use;
        const char *letters, *others;
    } table[] = {
        {LITERAL_PRINT_FORMAT, "diux", "%d,%lld,%c"},
        {LITERAL_PRINT_FORMAT, "fge", "%f,%g,%.0f,%d"},
        {LITERAL_PRINT_FORMAT, "c", "%d"},
        {LITERAL_PRINT_FORMAT, "s", "%c"},
        {LITERAL_SCAN_FORMAT, "diu", "%d,%lld,%f,%lf"},
        {LITERAL_SCAN_FORMAT, "fge", "%f,%lf,%d"},
        {LITERAL_SCAN_FORMAT, "c", " %c,%s"},
        {LITERAL_SCAN_FORMAT, "s]", "%s,%[^\n], %[^\n], %c"},
    };
    const char letter = conversion.data[conversion.len - 1];
    const int decimals = decimals_of(answer_of(repair->wrong->failed));
    if (repair->literal->braces) {
        const char *colon =
            memchr(conversion.data, ':', conversion.len) ?: &conversion.data[conversion.len - 1];
        const int length = (int)(colon - conversion.data);
        offer_conversion(
            repair, conversion,
            arena_printf(repair->arena, "%.*s:.%df}", length, conversion.data, decimals));
        offer_conversion(repair, conversion,
                         arena_printf(repair->arena, "%.*s:02d}", length, conversion.data));
        return;
    }
    const Str answer = answer_of(repair->wrong->failed);
    for (int width = 2;
         repair->literal->use == LITERAL_PRINT_FORMAT && strchr("diux", letter) && width <= 6;
         width++) {
        if (str_find(answer, "  ") || str_starts(answer, " "))
            offer_conversion(repair, conversion, arena_printf(repair->arena, "%%%dd", width));
        if (has_padded_number(answer, (size_t)width))
            offer_conversion(repair, conversion, arena_printf(repair->arena, "%%0%dd", width));
    }
    if (decimals && repair->literal->use == LITERAL_PRINT_FORMAT && strchr("fged", letter))
        offer_conversion(repair, conversion, arena_printf(repair->arena, "%%.%df", decimals));
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Str rest = str_of(table[i].others), other;
        while (table[i].use == repair->literal->use && strchr(table[i].letters, letter) &&
               str_next(&rest, ',', &other))
            offer_conversion(repair, conversion, str_copy(repair->arena, other).data);
    }
}

static void repair_literal(Repair *repair) {
    const LiteralUse use = repair->literal->use;
    split_pieces(repair);
    if (use != LITERAL_OTHER)
        vary_spacing(repair);
    for (size_t i = 0; i < repair->piece_count; i++) {
        const Str piece = repair->pieces[i];
        if (use != LITERAL_SCAN_FORMAT && repair->hunks.count &&
            (use != LITERAL_OTHER || !repair->literal->single))
            repair_piece(repair, piece);
        if (i + 1 < repair->piece_count)
            vary_conversion(repair, (Str){end_of(piece).data, (size_t)(repair->pieces[i + 1].data -
                                                                       end_of(piece).data)});
    }
}

static void offer_print(Repair *repair, const PrintPlace *place, Str text, bool from_answer) {
    if (from_answer && (str_find(text, "%") || !is_fixed_text(repair, STR(""), text)))
        return;
    const char *statement = arena_printf(repair->arena, "%s%s%s%s", place->before,
                                         literal_token(repair->arena, text, '"'), place->after,
                                         place->needs_braces ? " }" : "");
    ARENA_PUSH(repair->arena, &repair->edits,
               (Edit){EDIT_ADD_OUTPUT,
                      3U * from_answer + place->needs_braces,
                      {{end_of(place->follows), statement},
                       {place->needs_braces ? start_of(place->follows) : (Str){0},
                        place->needs_braces ? "{ " : NULL}},
                      {{.site = (uint16_t)place->site, ACTION_PRINT, .a.slot = NO_SLOT}},
                      str_copy(repair->arena, text).data,
                      place->site,
                      .quotes = from_answer ? hidden_source(repair) : NULL});
}

static void add_prints(Repair *repair, const PrintPlace *place) {
    offer_print(repair, place, STR("\n"), false);
    offer_print(repair, place, STR(" "), false);
    const Hunk *hunk = &repair->hunks.items[place->last ? repair->hunks.count - 1 : 0];
    if (!hunk->removed.len && !str_is(hunk->added, "\n") && !str_is(hunk->added, " "))
        offer_print(repair, place, hunk->added, true);
}

Edits output_edits(const WrongOutput *wrong) {
    const EditSpace *space = wrong->space;
    Repair repair = {.wrong = wrong, .arena = space->arena};
    repair.hunks = text_hunks(repair.arena, wrong->output, answer_of(wrong->failed));
    for (size_t i = 0; i < space->literals.count; i++) {
        repair.literal = &space->literals.items[i];
        repair.value = repair.literal->value;
        repair.earlier = NULL;
        repair.first_edit = repair.edits.count;
        for (size_t k = 0; k < wrong->variant->count; k++) {
            const Edit *edit = wrong->variant->edits[k];
            if (edit->kind <= EDIT_FORMAT && edit->setting_text &&
                edit->splices[0].old.data == repair.literal->token.data) {
                repair.earlier = edit;
                repair.value = str_of(edit->setting_text);
            }
        }
        repair_literal(&repair);
    }
    for (size_t i = 0; repair.hunks.count && i < space->print_places.count; i++)
        add_prints(&repair, &space->print_places.items[i]);
    return repair.edits;
}
