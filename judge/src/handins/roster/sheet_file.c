#include "handins/roster/sheet_file.h"

#include <ctype.h>

#include "base/text.h"
#include "handins/words.h"

enum { LONGEST_CELL = 256 };
enum { EXACT_DIGITS = 15 }; /* of a number in a spreadsheet */

const char *cell_tidied(Arena *arena, const char *cell) {
    static const char *const blanks[] = {" ",      "\t",     "\r",     "\n",
                                         "\u00A0", "\u3000", "\u200B", "\uFEFF"};
    AUTO(buf_free) Buf text = {0};
    bool gap = false;
    while (*cell) {
        size_t blank = 0;
        while (blank < COUNT_OF(blanks) && !starts_with(cell, blanks[blank]))
            blank++;
        if (blank < COUNT_OF(blanks)) {
            cell += strlen(blanks[blank]);
            gap = text.len > 0;
            continue;
        }
        if (gap)
            buf_putc(&text, ' ');
        buf_putc(&text, *cell++);
        gap = false;
    }
    return str_copy(arena, text_prefix(buf_str(&text), LONGEST_CELL)).data;
}

const char *cell_unwrapped(Arena *arena, const char *cell) {
    const size_t length = strlen(cell);
    if (length >= 3 && starts_with(cell, "=\"") && ends_with(cell, "\""))
        return arena_copy(arena, cell + 2, length - 3);
    return cell + (*cell == '\'');
}

const char *name_in_row(Arena *arena, const Headings *headings, GridRow row) {
    const char *name = cell_tidied(arena, grid_cell(row, headings->columns[HOLDS_NAME]));
    const char *given = cell_tidied(arena, grid_cell(row, headings->columns[HOLDS_GIVEN_NAME]));
    const char *family = cell_tidied(arena, grid_cell(row, headings->columns[HOLDS_FAMILY_NAME]));
    if (!*family)
        return cell_unwrapped(arena, *name ? name : given);
    if (!*given && (!*name || strstr(name, family)))
        return cell_unwrapped(arena, *name ? name : family);
    given = cell_unwrapped(arena, *given ? given : name);
    const WordRow words = words_of(arena, str_of(family));
    return words.count && words.items[0].kind == WORD_HAN
               ? arena_printf(arena, "%s%s", family, given)
               : arena_printf(arena, "%s %s", given, family);
}

static bool is_grouped(const char *text) {
    const size_t head = strspn(text, DIGITS), length = strlen(text);
    bool grouped = head >= 1 && head <= 3 && length > head && (length - head) % 4 == 0;
    for (size_t i = head; grouped && i < length; i++)
        grouped = (i - head) % 4 ? is_digit(text[i]) : text[i] == ',';
    return grouped;
}

/* A workbook stores 15 digits, and leaves out final zeros; CSV holds only the digits on show. */
const char *cell_restored(Arena *arena, const char *text, bool from_workbook) {
    const size_t whole = strspn(text, DIGITS);
    if (is_grouped(text)) {
        AUTO(buf_free) Buf digits = {0};
        buf_add_replacing(&digits, str_of(text), ",", "");
        return arena_strdup(arena, digits.data);
    }
    const bool has_point = whole && (text[whole] == '.' || text[whole] == ',');
    const char *fraction = text + whole + has_point;
    const size_t decimals = strspn(fraction, DIGITS);
    if (has_point && decimals && decimals <= 2 && !fraction[strspn(fraction, "0")])
        return arena_copy(arena, text, whole);
    const char *mark = fraction + decimals;
    if (whole != 1 || tolower((uint8_t)*mark) != 'e' || (!has_point && mark[1] != '+'))
        return text;
    char *end;
    const long exponent = strtol(mark + 1, &end, 10);
    if (*end || exponent < 1)
        return text;
    if (from_workbook ? exponent >= EXACT_DIGITS : (size_t)exponent > decimals)
        return NULL;
    return arena_printf(arena, "%.0f", strtod(arena_printf(arena, "%c.%s", *text, fraction), NULL));
}

bool cell_is_total(Arena *arena, const char *cell, bool or_name) {
    static const char *const captions = "total totals totale subtotal average averages avg median "
                                        "maximum minimum highest lowest students headcount summe "
                                        "gesamt anzahl moyenne promedio итого всего";
    static const char *const chinese[] = {"合计", "总计", "共计",   "小计",   "总数",
                                          "人数", "平均", "最高分", "最低分", "总分",
                                          "汇总", "合計", "總計",   "小計",   "人數"};
    const char *key = key_of(arena, cell);
    for (size_t i = 0; i < COUNT_OF(chinese); i++)
        if (strstr(key, chinese[i]))
            return true;
    if (starts_with(key, "共") && strpbrk(key, DIGITS))
        return true;
    const WordRow row = words_of(arena, str_of(cell));
    bool found = false;
    for (size_t i = 0; i < row.count; i++) {
        const Str word = row.items[i].text;
        if (str_among(word, captions) || (or_name && str_among(word, "sum count mean max min")))
            found = true;
        else if (row.items[i].kind != WORD_DIGITS && word.len > 1 &&
                 !str_among(word, "grand sub class section group number no of in all student "
                                  "enrolled enrollment enrolment count score"))
            return false;
    }
    return found;
}

/* Judged on the rows before any fault, so that the fault is reported, not read around. */
static char choose_separator(Str text, GridRater *rate, const void *context) {
    char best = ',';
    unsigned best_rating = 0;
    for (const char *separator = ",;\t| "; *separator; separator++) {
        AUTO(arena_free) Arena local = {0};
        Grid grid;
        Error ignored;
        csv_parse(&local, NULL, text, *separator, &grid, &ignored);
        const unsigned rating = rate(grid, context);
        if (rating > best_rating) {
            best_rating = rating;
            best = *separator;
        }
    }
    return best;
}

/* `Müller` in Windows-1252 is also valid GBK, with a Chinese character inside a Latin word. It is
 * no Chinese sheet without one word of two common characters, which is four high bytes. */
static bool is_accented_latin(Str bytes) {
    bool in_word = false;
    for (size_t i = 0, run = 0; i < bytes.len; i++) {
        run = (uint8_t)bytes.data[i] >= 0x80 ? run + 1 : 0;
        if (run == 4)
            return false;
        in_word |= run && ((i && is_letter(bytes.data[i - 1])) ||
                           (i + 1 < bytes.len && is_letter(bytes.data[i + 1])));
    }
    return in_word;
}

static bool decode(Buf *text, const char *file, Str bytes, Error *error) {
    AUTO(buf_free) Buf decoded = {0};
    const Encoding encoding = text_decode(&decoded, bytes);
    if (!text_check_no_nul(buf_str(&decoded), file, error))
        return false;
    if (encoding == ENCODING_UNKNOWN)
        return fail_user(
            error, "%s is not text in UTF-8, UTF-16 or GBK; save it as xlsx or as CSV UTF-8", file);
    if (encoding == ENCODING_GBK && is_accented_latin(bytes))
        return fail_user(error,
                         "%s has accented letters in an encoding such as Windows-1252; save it as "
                         "xlsx or as CSV UTF-8",
                         file);
    text_add_repaired(text, buf_str(&decoded));
    return true;
}

bool sheets_parse(Arena *arena, const char *file, Str bytes, GridRater *rate, const void *context,
                  Grids *sheets, Error *error) {
    *sheets = (Grids){0};
    if (str_starts(bytes, "\xD0\xCF\x11\xE0"))
        return fail_user(error, "%s is an old .xls file, or has a password; save it as xlsx or CSV",
                         file);
    if (str_starts(bytes, "PK\3\4"))
        return xlsx_parse(arena, file, bytes, sheets, error);
    AUTO(buf_free) Buf text = {0};
    if (!decode(&text, file, bytes, error))
        return false;
    const char separator = choose_separator(buf_str(&text), rate, context);
    Grid grid;
    if (!csv_parse(arena, file, buf_str(&text), separator, &grid, error))
        return false;
    grid.separator = separator;
    ARENA_PUSH(arena, sheets, grid);
    return true;
}

const char *sheet_title(Arena *arena, const char *file, Grid sheet) {
    return sheet.name ? arena_printf(arena, "%s[%s]", file, sheet.name) : file;
}
