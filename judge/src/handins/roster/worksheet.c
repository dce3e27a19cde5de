#include "handins/roster/worksheet.h"

#include "handins/roster/moodle_columns.h"
#include "handins/roster/moodle_status.h"
#include "handins/words.h"

const char *worksheet_cell(const Worksheet *sheet, size_t row, size_t column) {
    return grid_cell((GridRow){.cells = sheet->rows.items[row]}, column);
}

/* `100.00`, `100,00`, `1,000.00` or `1.000,00`; negative if it is no number. */
static double parse_marks(const char *cell) {
    const char *comma = strrchr(cell, ','), *point = strrchr(cell, '.');
    AUTO(buf_free) Buf plain = {0};
    buf_add_replacing(&plain, str_of(cell), comma && (!point || comma > point) ? "." : ",", "");
    buf_replace(&plain, ",", ".");
    buf_replace(&plain, "\u00A0", "");
    buf_replace(&plain, "\u202F", "");
    buf_replace(&plain, " ", "");
    char *end;
    const double marks = strtod(buf_str(&plain).data, &end);
    return plain.len && !*end && marks >= 0 && marks < 1e9 ? marks : -1;
}

static bool is_points_row(GridRow row) {
    AUTO(arena_free) Arena arena = {0};
    for (size_t i = 0; i < row.cells.count; i++)
        if (streq(key_of(&arena, row.cells.items[i]), "pointspossible"))
            return true;
    return false;
}

/* An instructor who may not see logins gets a gradebook without them. */
static bool is_canvas(Grid grid, const Headings *headings) {
    const size_t *columns = headings->columns;
    bool has_points = false;
    for (size_t row = headings->first; row < MIN(headings->first + 3, grid.rows.count); row++)
        has_points |= is_points_row(grid.rows.items[row]);
    return columns[HOLDS_BARE_ID] != NO_COLUMN &&
           (columns[HOLDS_CANVAS_LOGIN] != NO_COLUMN ||
            (columns[HOLDS_SECTION] != NO_COLUMN && has_points));
}

void worksheet_recognise(Arena *arena, Grid grid, const Headings *headings, Roster *roster) {
    Worksheet *sheet = &roster->worksheet;
    if (moodle_columns_find(grid, &(Headings){0}))
        sheet->platform = PLATFORM_MOODLE;
    else if (is_canvas(grid, headings))
        sheet->platform = PLATFORM_CANVAS;
    if (sheet->platform == PLATFORM_NONE) {
        const size_t id = headings->columns[HOLDS_BARE_ID];
        if (*moodle_participant(grid_cell(grid.rows.items[grid.rows.count - 1], id)))
            ARENA_PUSH(arena, &roster->warnings,
                       MSG("if the roster is Moodle's worksheet, its columns were changed; "
                           "download it again"));
        return;
    }
    sheet->header = headings->row;
    for (size_t i = 0; i < grid.rows.count; i++)
        ARENA_PUSH(arena, &sheet->rows, grid.rows.items[i].cells);
    if (sheet->platform != PLATFORM_MOODLE)
        return;
    sheet->column = headings->columns[HOLDS_GRADE];
    sheet->comment_column = moodle_comment_column(grid, headings);
    sheet->has_scale = headings->columns[HOLDS_SCALE] != NO_COLUMN;
    roster->limit_column = headings->columns[sheet->has_scale ? HOLDS_SCALE : HOLDS_FULL_MARKS];
    roster->group_column = headings->columns[HOLDS_GROUP];
}

bool worksheet_read_person(Arena *arena, const Worksheet *worksheet, const Headings *headings,
                           GridRow row, Person *person) {
    if (worksheet->platform == PLATFORM_NONE)
        return true;
    const char *id = grid_cell(row, headings->columns[HOLDS_BARE_ID]);
    if (worksheet->platform == PLATFORM_MOODLE) {
        person->platform_id = str_copy(arena, str_trim(str_of(moodle_participant(id)))).data;
        person->name = *person->name ? person->name : str_copy(arena, str_trim(str_of(id))).data;
        person->is_anonymous = starts_with(key_of(arena, person->name), key_of(arena, id));
        moodle_read_status(arena, grid_cell(row, headings->columns[HOLDS_STATUS]), &person->timing);
        return *person->platform_id;
    }
    Str whole = str_trim(str_of(id)), plain = {0};
    str_next(&whole, '.', &plain); /* a spreadsheet may have made it `4021.0` */
    person->platform_id = str_copy(arena, plain).data;
    /* Canvas lists the account of its "student view" along with the class. */
    const bool pretend = !*person->number && (streq(person->name, "Student, Test") ||
                                              streq(person->name, "Test Student"));
    return *person->platform_id && !pretend;
}

/* An assignment's heading is `Lab 3 (88213)`. Gives the title, or NULL for any other heading. */
static const char *assignment_title(Arena *arena, const char *heading) {
    const char *open = strrchr(heading, '(');
    const size_t digits = open ? strspn(open + 1, DIGITS) : 0;
    if (!digits || !str_is(str_trim(str_of(open + 1 + digits)), ")"))
        return NULL;
    return arena_copy(arena, heading, (size_t)(open - heading));
}

static bool has_grades(const Roster *roster, size_t column) {
    for (size_t i = 0; i < roster->people.count; i++) {
        const Str cell = str_trim(
            str_of(worksheet_cell(&roster->worksheet, roster->people.items[i].row, column)));
        if (cell.len && !str_among(cell, "EX N/A"))
            return true;
    }
    return false;
}

/* The row of "Points Possible", or that of the headings if there is none. */
static size_t points_row(const Roster *roster) {
    const Worksheet *sheet = &roster->worksheet;
    for (size_t row = sheet->header + 1; row < roster->people.items[0].row; row++)
        if (is_points_row((GridRow){.cells = sheet->rows.items[row]}))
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
               message_new(arena,
                           "the grades go into a new Canvas column, `%s`; to fill one that is "
                           "there, name it with --column",
                           title));
}

/* Grades are scaled to the full marks, so those are never guessed. */
static bool set_full_marks(Roster *roster, const char *cell, Error *error) {
    Worksheet *sheet = &roster->worksheet;
    const char *file = roster->people.items[0].place.file;
    if (!str_trim(str_of(cell)).len)
        return true;
    const double marks = parse_marks(cell);
    if (marks < 0 || (sheet->full_marks > 0 && marks != sheet->full_marks))
        return fail_user(error, "%s: cannot take `%s` for the full marks; download the file again",
                         file, cell);
    sheet->full_marks = marks;
    return true;
}

static void note_missing_full_marks(Roster *roster) {
    if (roster->worksheet.full_marks <= 0 && !roster->notice.packed)
        roster->notice =
            MSG("the roster gives no full marks, so the upload file has the totals as they are");
}

static bool read_moodle_marks(Roster *roster, Error *error) {
    const Worksheet *sheet = &roster->worksheet;
    if (sheet->platform != PLATFORM_MOODLE || sheet->has_scale)
        return true;
    for (size_t i = 0; i < roster->people.count; i++)
        if (!set_full_marks(
                roster, worksheet_cell(sheet, roster->people.items[i].row, roster->limit_column),
                error))
            return false;
    note_missing_full_marks(roster);
    return true;
}

bool worksheet_choose_column(Arena *arena, Roster *roster, const char *wanted, const char *title,
                             double points, Error *error) {
    Worksheet *sheet = &roster->worksheet;
    if (sheet->platform != PLATFORM_CANVAS)
        return wanted ? fail_user(error, "--column needs a Canvas gradebook as the --roster")
                      : read_moodle_marks(roster, error);
    const char *key = key_of(arena, wanted ? wanted : title);
    VEC(size_t) all = {0}, named = {0}, blank = {0};
    AUTO(buf_free) Buf listed = {0};
    for (size_t column = 0; column < sheet->rows.items[sheet->header].count; column++) {
        const char *heading = worksheet_cell(sheet, sheet->header, column);
        const char *name = assignment_title(arena, heading);
        /* An earlier upload file may have a column of ours, which has points but no id yet. */
        const bool takes_grades =
            name || parse_marks(worksheet_cell(sheet, points_row(roster), column)) > 0;
        if (takes_grades &&
            (streq(key_of(arena, heading), key) || (name && streq(key_of(arena, name), key))))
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
    const size_t *chosen = named.count == 1 ? named.items : blank.count == 1 ? blank.items : NULL;
    if (chosen && named.count != 1 && all.count > 1)
        roster->notice = message_new(
            arena,
            "`%s` was filled in as the only assignment without grades; confirm it with --column",
            worksheet_cell(sheet, sheet->header, *chosen));
    if (chosen)
        sheet->column = *chosen;
    else
        add_column(arena, roster, title, points);
    const size_t row = points_row(roster);
    if (row != sheet->header &&
        !set_full_marks(roster, worksheet_cell(sheet, row, sheet->column), error))
        return false;
    if (chosen)
        note_missing_full_marks(roster);
    return true;
}

/* Moodle lists the words on lines of their own, or with blanks between them. */
static bool has_word(const char *scale, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = scale; length && (at = strstr(at, word)); at++)
        if ((at == scale || is_space(at[-1])) && (!at[length] || is_space(at[length])))
            return true;
    return false;
}

static int compare_steps(const void *left, const void *right) {
    const ScaleStep *a = left, *b = right;
    return ORDER(a->least, b->least);
}

static bool read_steps(Arena *arena, Worksheet *sheet, const char *scale, const char *steps) {
    for (Str rest = str_of(steps), step; str_next(&rest, ',', &step);) {
        const char *text = str_copy(arena, str_trim(step)).data, *sign = strrchr(text, '=');
        if (!sign)
            return false;
        char *end;
        const ScaleStep read = {str_copy(arena, str_trim((Str){text, (size_t)(sign - text)})).data,
                                strtod(sign + 1, &end)};
        if (end == sign + 1 || (*end && !streq(end, "%")) || !has_word(scale, read.word) ||
            !(read.least >= 0 && read.least <= 100))
            return false;
        ARENA_PUSH(arena, &sheet->scale, read);
    }
    if (!sheet->scale.count)
        return false;
    qsort(sheet->scale.items, sheet->scale.count, sizeof(ScaleStep), compare_steps);
    for (size_t i = 1; i < sheet->scale.count; i++)
        if (sheet->scale.items[i].least == sheet->scale.items[i - 1].least)
            return false;
    return sheet->scale.items[0].least == 0;
}

bool worksheet_set_scale(Arena *arena, Roster *roster, const char *steps, Error *error) {
    Worksheet *sheet = &roster->worksheet;
    if (!sheet->has_scale)
        return !steps ||
               fail_user(error, "--scale needs a Moodle worksheet with a scale as the --roster");
    const char *scale = worksheet_cell(sheet, roster->people.items[0].row, roster->limit_column);
    AUTO(buf_free) Buf words = {0};
    buf_add_replacing(&words, str_of(scale), "\r", "");
    buf_replace(&words, "\n", ", ");
    if (!steps)
        roster->notice =
            message_new(arena,
                        "Moodle takes only the words of its scale (%s); for an upload file, "
                        "give each its least score, as in --scale Fail=0,Pass=60",
                        buf_str(&words).data);
    return !steps || read_steps(arena, sheet, scale, steps) ||
           fail_user(error,
                     "--scale expects words of the worksheet's scale (%s), each with its own least "
                     "score and one with 0, as in Fail=0,Pass=60; not `%s`",
                     buf_str(&words).data, steps);
}
