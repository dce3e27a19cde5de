#include "handins/roster/roster_file.h"

#include <math.h>
#include <time.h>

#include "base/file.h"
#include "config/datetime.h"
#include "handins/roster/moodle_columns.h"
#include "handins/roster/moodle_status.h"
#include "handins/roster/sheet_file.h"
#include "handins/roster/worksheet.h"
#include "handins/words.h"

enum { MOST_PEOPLE = 100000 };

typedef struct {
    Arena *arena;
    const char *file; /* with the sheet's name, if it has one */
    Roster *roster;
    Grid grid;
    Headings headings;
} RosterReader;

static const char *cell_of(const RosterReader *reader, GridRow row, Holds holds) {
    return cell_tidied(reader->arena, grid_cell(row, reader->headings.columns[holds]));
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

/* A total, a signature line, or a row of dashes. */
static bool is_no_student(const RosterReader *reader, GridRow row, const Person *person) {
    Arena *arena = reader->arena;
    const Roster *roster = reader->roster;
    /* A count or a mean is not written like the number of the student above it. */
    const char *above =
        roster->people.count ? roster->people.items[roster->people.count - 1].number : "";
    const bool odd_number =
        strlen(person->number) + 1 < strlen(above) || strchr(person->number, '.');
    if (cell_is_total(arena, person->number, !streq(person->login, person->number)) ||
        cell_is_total(arena, person->name, odd_number))
        return true;
    /* The caption may stand in any column, with only counts in these two. */
    const bool is_bare =
        (odd_number || !*person->number) && (!*person->name || is_digit(*person->name));
    for (size_t i = 0; i < row.cells.count && is_bare; i++)
        if (cell_is_total(arena, grid_cell(row, i), false))
            return true;
    const char *first = *person->number ? person->number : person->name;
    if (!*key_of(arena, first) && (!*person->number || !*person->name))
        return true;
    const bool has_names = reader->headings.columns[HOLDS_NAME] != NO_COLUMN;
    const bool is_prose = strpbrk(first, has_names && first == person->number ? " :#" : ":") ||
                          strstr(first, "：") || (uint8_t)*person->number >= 0x80;
    return is_prose && (!*person->number || !*person->name);
}

static const char *number_of(const RosterReader *reader, GridRow row) {
    const size_t *columns = reader->headings.columns;
    const char *number = cell_of(reader, row, HOLDS_NUMBER);
    if (*number || reader->roster->worksheet.platform != PLATFORM_NONE)
        return number;
    const bool bare = columns[HOLDS_NUMBER] == NO_COLUMN && columns[HOLDS_BARE_ID] != NO_COLUMN;
    return cell_of(reader, row, bare ? HOLDS_BARE_ID : HOLDS_LOGIN);
}

/* `shift` is the first column of the person's block, in a list that has several side by side. */
static bool read_person(RosterReader *reader, size_t index, size_t shift, Error *error) {
    Arena *arena = reader->arena;
    Roster *roster = reader->roster;
    const GridRow whole = reader->grid.rows.items[index];
    shift = MIN(shift, whole.cells.count);
    const GridRow row = {{whole.cells.items + shift, whole.cells.count - shift, 0}, whole.line};
    const Place place = {reader->file, row.line, 0};
    const char *number = cell_unwrapped(arena, number_of(reader, row));
    const char *login = cell_of(reader, row, HOLDS_LOGIN);
    Person person = {.number = cell_restored(arena, number, reader->grid.name != NULL),
                     .name = name_in_row(arena, &reader->headings, row),
                     .login = *login ? login : cell_of(reader, row, HOLDS_CANVAS_LOGIN),
                     .email = cell_of(reader, row, HOLDS_EMAIL),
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
    if (!*person.platform_id && is_no_student(reader, whole, &person)) {
        ARENA_PUSH(arena, &roster->warnings,
                   message_new(arena, "%s:%u: passed over `%s`, which is no student", place.file,
                               place.line, *person.number ? person.number : person.name));
        return true;
    }
    const char *submitted = cell_of(reader, row, HOLDS_SUBMITTED);
    if (strpbrk(submitted, DIGITS) &&
        !read_time(&reader->grid, submitted, &person.timing.submitted) &&
        !datetime_parse(moodle_plain_time(arena, submitted), DATETIME_EXACT,
                        &person.timing.submitted))
        person.timing.unread_time = submitted;
    person.timing.has_offset = datetime_has_offset(submitted);
    if (roster->people.count == MOST_PEOPLE)
        return fail_at(error, place, "a roster has at most %d students", MOST_PEOPLE);
    ARENA_PUSH(arena, &roster->people, person);
    return true;
}

/* Whether a row heads a further table, such as the next section's, whose columns may differ. */
static bool follow_headings(RosterReader *reader, GridRow row) {
    Headings again;
    if (strpbrk(number_of(reader, row), DIGITS) ||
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

static bool read_sheets(RosterReader *reader, Grids sheets, Error *error) {
    const char *file = reader->file;
    Roster *roster = reader->roster;
    for (size_t i = 0; i < sheets.count; i++) {
        const size_t before = roster->people.count;
        const Grid grid = reader->grid = sheets.items[i];
        reader->file = sheet_title(reader->arena, file, grid);
        if (!(sheets.count == 1 && moodle_columns_find(grid, &reader->headings)) &&
            !headings_find(grid, &reader->headings) &&
            (before || !headings_infer(grid, &reader->headings)))
            continue;
        if (sheets.count == 1)
            worksheet_recognise(reader->arena, grid, &reader->headings, roster);
        roster->worksheet.semicolons = grid.separator == ';';
        if (!read_people(reader, error))
            return false;
        if (before && roster->people.count > before)
            ARENA_PUSH(reader->arena, &roster->warnings,
                       message_new(reader->arena,
                                   "%s lists students too; hide the sheet to leave them out",
                                   reader->file));
    }
    return true;
}

/* How well a separator suits the text; 0 if it gives no roster. */
static unsigned rate_grid(Grid grid, const void *unused) {
    (void)unused;
    Headings headings;
    if (moodle_columns_find(grid, &headings))
        return 2 + HOLDS_COUNT;
    if (headings_find(grid, &headings))
        return 2 + headings.recognised;
    if (headings_infer(grid, &headings))
        return headings.columns[HOLDS_NAME] == NO_COLUMN ? 1 : 2;
    return 0;
}

bool roster_parse(Arena *arena, const char *file, Str bytes, Roster *roster, Error *error) {
    *roster = (Roster){0};
    RosterReader reader = {.arena = arena, .file = file, .roster = roster};
    Grids sheets;
    if (!sheets_parse(arena, file, bytes, rate_grid, NULL, &sheets, error) ||
        !read_sheets(&reader, sheets, error))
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
    return file_read(path, MOST_SHEET_BYTES, &bytes, error) &&
           roster_parse(arena, path, buf_str(&bytes), roster, error);
}
