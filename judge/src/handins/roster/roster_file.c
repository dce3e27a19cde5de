#include "handins/roster/roster_file.h"

#include <ctype.h>
#include <math.h>
#include <time.h>

#include "base/file.h"
#include "config/datetime.h"
#include "handins/roster/moodle_columns.h"
#include "handins/roster/moodle_status.h"
#include "handins/roster/worksheet.h"
#include "handins/words.h"

enum { MOST_ROSTER_BYTES = 32 << 20, MOST_PEOPLE = 100000, LONGEST_CELL = 256 };
enum { EXACT_DIGITS = 15 }; /* of a number in a spreadsheet */

typedef struct {
    Arena *arena;
    const char *file; /* with the sheet's name, if it has one */
    Roster *roster;
    Grid grid;
    Headings headings;
} RosterReader;

/* Without the blanks of any kind around it, and with single spaces inside. */
static const char *tidy(Arena *arena, const char *cell) {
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

static const char *cell_of(const RosterReader *reader, GridRow row, size_t shift, Holds holds) {
    const size_t column = reader->headings.columns[holds];
    return column == NO_COLUMN ? "" : tidy(reader->arena, grid_cell(row, column + shift));
}

/* Undoes what people do to keep a number as text: `="007"` and `'007`. */
static const char *unwrapped(Arena *arena, const char *cell) {
    const size_t length = strlen(cell);
    if (length >= 3 && starts_with(cell, "=\"") && ends_with(cell, "\""))
        return arena_copy(arena, cell + 2, length - 3);
    return cell + (*cell == '\'');
}

static bool is_grouped(const char *text) {
    const size_t head = strspn(text, "0123456789"), length = strlen(text);
    bool grouped = head >= 1 && head <= 3 && length > head && (length - head) % 4 == 0;
    for (size_t i = head; grouped && i < length; i++)
        grouped = (i - head) % 4 ? is_digit(text[i]) : text[i] == ',';
    return grouped;
}

/* Undoes what spreadsheets do to one: `2.0230101E+7`, `20230101.0` and `20,230,101`. NULL if they
 * have cut digits off. A workbook stores 15 digits, and leaves out final zeros; CSV holds only the
 * digits that were on show. */
static const char *restored(Arena *arena, const char *text, bool from_workbook) {
    const size_t whole = strspn(text, "0123456789");
    if (is_grouped(text)) {
        AUTO(buf_free) Buf digits = {0};
        buf_add_replacing(&digits, str_of(text), ",", "");
        return arena_strdup(arena, digits.data);
    }
    const bool has_point = whole && (text[whole] == '.' || text[whole] == ',');
    const char *fraction = text + whole + has_point;
    const size_t decimals = strspn(fraction, "0123456789");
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

/* A spreadsheet keeps a time as days since 1899-12-30 or 1904-01-01, on the local clock. */
static bool read_time(const Grid *grid, const char *text, int64_t *seconds) {
    enum { DAY_OF_1904 = 1462, DAY_OF_1970 = 25569, DAY_OF_2000 = 36526, DAY_OF_2100 = 73051 };
    char *end, spelt[32];
    const double days = strtod(text, &end) + (grid->from_1904 ? DAY_OF_1904 : 0);
    if (!*end && days >= DAY_OF_2000 && days < DAY_OF_2100) {
        const time_t clock = (time_t)llround((days - DAY_OF_1970) * 86400);
        strftime(spelt, sizeof spelt, "%F %T", gmtime_r(&clock, &(struct tm){0}));
        text = spelt;
    }
    return datetime_parse(text, DATETIME_EXACT, seconds);
}

static const char *name_of(const RosterReader *reader, GridRow row, size_t shift) {
    const char *name = cell_of(reader, row, shift, HOLDS_NAME);
    const char *given = cell_of(reader, row, shift, HOLDS_GIVEN_NAME);
    const char *family = cell_of(reader, row, shift, HOLDS_FAMILY_NAME);
    if (!*family)
        return *name ? name : given;
    if (!*given && (!*name || strstr(name, family)))
        return *name ? name : family;
    given = *given ? given : name;
    const WordRow words = words_of(reader->arena, str_of(family));
    return words.count && words.items[0].kind == WORD_HAN
               ? arena_printf(reader->arena, "%s%s", family, given)
               : arena_printf(reader->arena, "%s %s", given, family);
}

/* Whether a cell is the caption of a total: `Total`, `Number of students:`, `合计（人）`, `共30人`.
 * A few such words are names too, and count only with `or_name`. */
static bool is_total(Arena *arena, const char *cell, bool or_name) {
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
    if (starts_with(key, "共") && strpbrk(key, "0123456789"))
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

/* A total, a signature line, or a row of dashes. */
static bool is_no_student(const RosterReader *reader, GridRow row, const Person *person) {
    Arena *arena = reader->arena;
    const Roster *roster = reader->roster;
    /* A count or a mean is not written like the number of the student above it. */
    const char *above =
        roster->people.count ? roster->people.items[roster->people.count - 1].number : "";
    const bool odd_number =
        strlen(person->number) + 1 < strlen(above) || strchr(person->number, '.');
    if (is_total(arena, person->number, !streq(person->login, person->number)) ||
        is_total(arena, person->name, odd_number))
        return true;
    /* The caption may stand in any column, with only counts in these two. */
    const bool is_bare =
        (odd_number || !*person->number) && (!*person->name || is_digit(*person->name));
    for (size_t i = 0; i < row.cells.count && is_bare; i++)
        if (is_total(arena, grid_cell(row, i), false))
            return true;
    const char *first = *person->number ? person->number : person->name;
    if (!*key_of(arena, first) && (!*person->number || !*person->name))
        return true;
    const bool has_names = reader->headings.columns[HOLDS_NAME] != NO_COLUMN;
    const bool is_prose = strpbrk(first, has_names && first == person->number ? " :#" : ":") ||
                          strstr(first, "：") || (uint8_t)*person->number >= 0x80;
    return is_prose && (!*person->number || !*person->name);
}

static const char *number_of(const RosterReader *reader, GridRow row, size_t shift) {
    const size_t *columns = reader->headings.columns;
    const char *number = cell_of(reader, row, shift, HOLDS_NUMBER);
    if (*number || reader->roster->worksheet.platform != PLATFORM_NONE)
        return number;
    const bool bare = columns[HOLDS_NUMBER] == NO_COLUMN && columns[HOLDS_BARE_ID] != NO_COLUMN;
    return cell_of(reader, row, shift, bare ? HOLDS_BARE_ID : HOLDS_LOGIN);
}

static bool read_person(RosterReader *reader, size_t index, size_t shift, Error *error) {
    Arena *arena = reader->arena;
    Roster *roster = reader->roster;
    const GridRow row = reader->grid.rows.items[index];
    const Place place = {reader->file, row.line, 0};
    const char *number = unwrapped(arena, number_of(reader, row, shift));
    const char *login = cell_of(reader, row, shift, HOLDS_LOGIN);
    Person person = {.number = restored(arena, number, reader->grid.name != NULL),
                     .name = unwrapped(arena, name_of(reader, row, shift)),
                     .login = *login ? login : cell_of(reader, row, shift, HOLDS_CANVAS_LOGIN),
                     .email = cell_of(reader, row, shift, HOLDS_EMAIL),
                     .platform_id = "",
                     .place = place,
                     .row = index};
    if (!person.number)
        return fail_at(error, place,
                       "a spreadsheet has cut digits off the student number %s; export the roster "
                       "again, with that column as text",
                       number);
    if (!*person.number && !*person.name)
        person.name = person.email;
    if (!worksheet_read_person(arena, &roster->worksheet, &reader->headings, row, &person) ||
        (!*person.number && !*person.name))
        return true;
    if (!*person.platform_id && is_no_student(reader, row, &person)) {
        ARENA_PUSH(arena, &roster->warnings,
                   message_new(arena, "%s:%u: passed over `%s`, which is no student", place.file,
                               place.line, *person.number ? person.number : person.name));
        return true;
    }
    const char *submitted = cell_of(reader, row, shift, HOLDS_SUBMITTED);
    if (strpbrk(submitted, "0123456789") &&
        !read_time(&reader->grid, submitted, &person.timing.submitted) &&
        !datetime_parse(moodle_plain_time(arena, submitted), DATETIME_EXACT,
                        &person.timing.submitted))
        person.timing.unread_time = submitted;
    if (roster->people.count == MOST_PEOPLE)
        return fail_at(error, place, "a roster has at most %d students", MOST_PEOPLE);
    ARENA_PUSH(arena, &roster->people, person);
    return true;
}

/* Whether a row heads a further table, such as the next section's, whose columns may differ. */
static bool follow_headings(RosterReader *reader, GridRow row) {
    Headings again;
    if (strpbrk(number_of(reader, row, 0), "0123456789") ||
        !headings_find((Grid){.rows = {&row, 1, 1}}, &again) ||
        again.recognised != reader->headings.recognised)
        return false;
    if (!reader->headings.stride && !reader->roster->worksheet.platform)
        memcpy(reader->headings.columns, again.columns, sizeof again.columns);
    return true;
}

static bool read_people(RosterReader *reader, Error *error) {
    const Headings *headings = &reader->headings;
    const GridRow top = reader->grid.rows.items[headings->row];
    const size_t number = headings->columns[HOLDS_NUMBER];
    size_t shift = 0;
    do {
        for (size_t i = headings->first; i < reader->grid.rows.count; i++)
            if (!follow_headings(reader, reader->grid.rows.items[i]) &&
                !read_person(reader, i, shift, error))
                return false;
        shift += headings->stride;
    } while (shift && streq(grid_cell(top, number + shift), grid_cell(top, number)));
    return true;
}

/* One student listed twice counts once. Two students with one number cannot be told apart. */
static bool drop_repeats(const RosterReader *reader, Error *error) {
    AUTO(arena_free) Arena local = {0};
    Roster *roster = reader->roster;
    Index numbers = {0};
    for (size_t i = 0; i < roster->people.count; i++)
        index_add(&local, &numbers, roster->people.items[i].number, i);
    index_sort(&numbers);
    Person *kept = ARENA_NEW(reader->arena, Person, roster->people.count);
    size_t count = 0;
    for (size_t i = 0; i < roster->people.count; i++) {
        const Person *person = &roster->people.items[i];
        const size_t first = index_find(numbers, person->number).items[0].value;
        const char *earlier = roster->people.items[first].name;
        if (first == i || !*person->number)
            kept[count++] = *person;
        else if (*person->name && !streq(key_of(&local, earlier), key_of(&local, person->name)))
            return fail_at(error, person->place, "%s has the number %s, and so has %s on line %u",
                           person->name, person->number, earlier,
                           roster->people.items[first].place.line);
    }
    roster->people.items = kept;
    roster->people.count = count;
    return true;
}

static bool read_workbook(RosterReader *reader, Str bytes, Error *error) {
    const char *file = reader->file;
    Grids sheets;
    if (!xlsx_parse(reader->arena, file, bytes, &sheets, error))
        return false;
    for (size_t i = 0; i < sheets.count; i++) {
        const size_t before = reader->roster->people.count;
        reader->grid = sheets.items[i];
        reader->file = arena_printf(reader->arena, "%s[%s]", file, reader->grid.name);
        if (!(sheets.count == 1 && moodle_columns_find(reader->grid, &reader->headings)) &&
            !headings_find(reader->grid, &reader->headings) &&
            (before || !headings_infer(reader->grid, &reader->headings)))
            continue;
        if (sheets.count == 1)
            worksheet_recognise(reader->arena, reader->grid, &reader->headings, reader->roster);
        if (!read_people(reader, error))
            return false;
        if (before && reader->roster->people.count > before)
            ARENA_PUSH(reader->arena, &reader->roster->warnings,
                       message_new(reader->arena,
                                   "%s lists students too; hide the sheet to leave them out",
                                   reader->file));
    }
    return true;
}

/* How well a separator suits the text; 0 if it gives no roster. */
static unsigned rate_grid(Grid grid, Headings *headings) {
    if (moodle_columns_find(grid, headings))
        return 2 + HOLDS_COUNT;
    if (headings_find(grid, headings))
        return 2 + headings->recognised;
    if (headings_infer(grid, headings))
        return headings->columns[HOLDS_NAME] == NO_COLUMN ? 1 : 2;
    return 0;
}

/* Judged on the rows before any fault, so that the fault is reported, not read around. */
static char choose_separator(Str text) {
    char best = ',';
    unsigned best_rating = 0;
    for (const char *separator = ",;\t| "; *separator; separator++) {
        AUTO(arena_free) Arena local = {0};
        Grid grid;
        Headings headings;
        Error ignored;
        csv_parse(&local, NULL, text, *separator, &grid, &ignored);
        const unsigned rating = rate_grid(grid, &headings);
        if (rating > best_rating) {
            best_rating = rating;
            best = *separator;
        }
    }
    return best;
}

/* `Müller` in Windows-1252 is also valid GBK, with a Chinese character inside a Latin word. It is
 * no Chinese roster without one word of two common characters, which is four high bytes. */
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

static bool read_csv(RosterReader *reader, Str bytes, Error *error) {
    AUTO(buf_free) Buf decoded = {0}, text = {0};
    const Encoding encoding = text_decode(&decoded, bytes);
    if (!text_check_no_nul(buf_str(&decoded), reader->file, error))
        return false;
    if (encoding == ENCODING_UNKNOWN)
        return fail_user(error,
                         "%s is not text in UTF-8, UTF-16 or GBK; save it as xlsx or as CSV UTF-8",
                         reader->file);
    if (encoding == ENCODING_GBK && is_accented_latin(bytes))
        return fail_user(error,
                         "%s has accented letters in an encoding such as Windows-1252; save it as "
                         "xlsx or as CSV UTF-8",
                         reader->file);
    text_add_repaired(&text, buf_str(&decoded));
    const char separator = choose_separator(buf_str(&text));
    if (!csv_parse(reader->arena, reader->file, buf_str(&text), separator, &reader->grid, error))
        return false;
    if (!rate_grid(reader->grid, &reader->headings))
        return true;
    worksheet_recognise(reader->arena, reader->grid, &reader->headings, reader->roster);
    reader->roster->worksheet.semicolons = separator == ';';
    return read_people(reader, error);
}

bool roster_parse(Arena *arena, const char *file, Str bytes, Roster *roster, Error *error) {
    *roster = (Roster){0};
    RosterReader reader = {.arena = arena, .file = file, .roster = roster};
    if (str_starts(bytes, "\xD0\xCF\x11\xE0"))
        return fail_user(error, "%s is an old .xls file, or has a password; save it as xlsx or CSV",
                         file);
    if (!(str_starts(bytes, "PK\3\4") ? read_workbook : read_csv)(&reader, bytes, error))
        return false;
    if (!roster->people.count)
        return fail_user(error,
                         "%s lists no students: it needs a row of headings such as `Student ID` "
                         "and `Name`, or 学号 and 姓名, and a row for each student",
                         file);
    if (roster->worksheet.platform == PLATFORM_MOODLE)
        moodle_find_later_due_dates(roster);
    return drop_repeats(&reader, error);
}

bool roster_load(Arena *arena, const char *path, Roster *roster, Error *error) {
    AUTO(buf_free) Buf bytes = {0};
    return file_read(path, MOST_ROSTER_BYTES, &bytes, error) &&
           roster_parse(arena, path, buf_str(&bytes), roster, error);
}
