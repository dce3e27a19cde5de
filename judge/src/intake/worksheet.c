#include "intake/worksheet.h"

#include "intake/words.h"

/* The number of the row's cell such as `Participant 48213`, or NULL. */
static const char *participant_number(GridRow row) {
    static const char *const words[] = {"Participant", "参与者", "參與者"};
    for (size_t column = 0; column < row.cells.count; column++) {
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (!starts_with(row.cells.items[column], words[i]))
                continue;
            const char *number = row.cells.items[column] + strlen(words[i]);
            number += strspn(number, " ");
            if (is_digit(*number))
                return number;
        }
    }
    return NULL;
}

/* The first row with such a number, or the number of rows. */
static size_t first_participant(Grid grid, const Headings *headings) {
    size_t row = headings->first;
    while (row < grid.rows.count && !participant_number(grid.rows.items[row]))
        row++;
    return row;
}

/* `100.00`, `100,00` or `1,000.00`; 0 if it is no number. */
static double parse_marks(const char *cell) {
    AUTO(buf_free) Buf plain = {0};
    buf_add_replacing(&plain, str_of(cell), ",", strchr(cell, '.') ? "" : ".");
    const double marks = strtod(buf_str(&plain).data, NULL);
    return marks > 0 && marks < 1e9 ? marks : 0;
}

static Platform platform_of(Grid grid, const Headings *headings) {
    const size_t *columns = headings->columns;
    if (columns[HOLDS_CANVAS_LOGIN] != NO_COLUMN && columns[HOLDS_BARE_ID] != NO_COLUMN)
        return PLATFORM_CANVAS;
    if (columns[HOLDS_GRADE] != NO_COLUMN && first_participant(grid, headings) < grid.rows.count)
        return PLATFORM_MOODLE;
    return PLATFORM_NONE;
}

Worksheet worksheet_recognise(Arena *arena, Grid grid, const Headings *headings) {
    Worksheet sheet = {.platform = platform_of(grid, headings), .header = headings->row};
    if (sheet.platform == PLATFORM_NONE)
        return sheet;
    for (size_t i = 0; i < grid.rows.count; i++)
        ARENA_PUSH(arena, &sheet.rows, grid.rows.items[i].cells);
    if (sheet.platform == PLATFORM_MOODLE) {
        sheet.column = headings->columns[HOLDS_GRADE];
        sheet.full_marks = parse_marks(grid_cell(grid.rows.items[first_participant(grid, headings)],
                                                 headings->columns[HOLDS_FULL_MARKS]));
    }
    return sheet;
}

/* Moodle's status reads `Submitted for grading - 2 hours 5 mins late`. */
static bool says_late(const char *status) {
    return ends_with(status, " late") || strstr(status, " late ") || strstr(status, "迟交");
}

bool worksheet_read_person(Arena *arena, const Worksheet *worksheet, const Headings *headings,
                           GridRow row, Person *person) {
    if (worksheet->platform == PLATFORM_NONE)
        return true;
    const char *id = worksheet->platform == PLATFORM_MOODLE
                         ? participant_number(row)
                         : grid_cell(row, headings->columns[HOLDS_BARE_ID]);
    Str whole = str_trim(str_of(id)), plain = {0};
    str_next(&whole, '.', &plain); /* a spreadsheet may have made it `4021.0` */
    person->platform_id = str_copy(arena, plain).data;
    person->marked_late = says_late(grid_cell(row, headings->columns[HOLDS_STATUS]));
    /* Canvas lists the account of its "student view" along with the class. */
    const bool pretend = !*person->number && (streq(person->name, "Student, Test") ||
                                              streq(person->name, "Test Student"));
    return *person->platform_id && !pretend;
}

static const char *cell_at(const Worksheet *sheet, size_t row, size_t column) {
    return grid_cell((GridRow){.cells = sheet->rows.items[row]}, column);
}

/* An assignment's heading is `Lab 3 (88213)`. Gives the title, or NULL for any other heading. */
static const char *assignment_title(Arena *arena, const char *heading) {
    const char *open = strrchr(heading, '(');
    const size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    if (!digits || !str_is(str_trim(str_of(open + 1 + digits)), ")"))
        return NULL;
    return arena_copy(arena, heading, (size_t)(open - heading));
}

static bool has_grades(const Roster *roster, size_t column) {
    for (size_t i = 0; i < roster->people.count; i++)
        if (*cell_at(&roster->worksheet, roster->people.items[i].row, column))
            return true;
    return false;
}

/* The row of "Points Possible", or that of the headings if there is none. */
static size_t points_row(const Roster *roster) {
    const Worksheet *sheet = &roster->worksheet;
    for (size_t row = sheet->header + 1; row < roster->people.items[0].row; row++)
        if (strcasestr(cell_at(sheet, row, 0), "Points Possible"))
            return row;
    return sheet->header;
}

static void add_column(Arena *arena, Roster *roster, const char *title, double points) {
    Worksheet *sheet = &roster->worksheet;
    Words *headings = &sheet->rows.items[sheet->header];
    Words *possible = &sheet->rows.items[points_row(roster)];
    sheet->column = headings->count;
    ARENA_PUSH(arena, headings, title);
    while (possible->count <= sheet->column)
        ARENA_PUSH(arena, possible,
                   possible->count < sheet->column ? "" : arena_printf(arena, "%g", points));
    ARENA_PUSH(arena, &roster->warnings,
               arena_printf(arena,
                            "the grades go into a new Canvas column, `%s`; to fill one that is "
                            "there, name it with --column",
                            title));
}

bool worksheet_choose_column(Arena *arena, Roster *roster, const char *wanted, const char *title,
                             double points, Error *error) {
    Worksheet *sheet = &roster->worksheet;
    if (sheet->platform != PLATFORM_CANVAS)
        return !wanted || fail_user(error, "--column needs a Canvas gradebook as the --roster");
    const char *key = key_of(arena, wanted ? wanted : title);
    VEC(size_t) all = {0}, named = {0}, blank = {0};
    AUTO(buf_free) Buf listed = {0};
    for (size_t column = 0; column < sheet->rows.items[sheet->header].count; column++) {
        const char *heading = cell_at(sheet, sheet->header, column);
        const char *name = assignment_title(arena, heading);
        if (streq(key_of(arena, heading), key) || (name && streq(key_of(arena, name), key)))
            ARENA_PUSH(arena, &named, column);
        if (!name)
            continue;
        buf_printf(&listed, "%s`%s`", listed.len ? ", " : "", heading);
        ARENA_PUSH(arena, &all, column);
        if (!has_grades(roster, column))
            ARENA_PUSH(arena, &blank, column);
    }
    if (wanted && named.count != 1)
        return fail_user(error, "--column %s must name one of the gradebook's assignments: %s",
                         wanted, buf_str(&listed).data);
    const size_t *chosen = named.count == 1   ? named.items
                           : all.count == 1   ? all.items
                           : blank.count == 1 ? blank.items
                                              : NULL;
    if (chosen)
        sheet->column = *chosen;
    else
        add_column(arena, roster, title, points);
    sheet->full_marks = parse_marks(cell_at(sheet, points_row(roster), sheet->column));
    return true;
}
