#include "handins/roster/moodle_columns.h"

#include <ctype.h>

#include "handins/words.h"

enum { SHORTEST_WORD = 5 };

/* The participants' rows. */
typedef VEC(GridRow) Rows;

const char *moodle_participant(const char *identifier) {
    const size_t length = strcspn(identifier, DIGITS);
    const char *number = identifier + length, *rest = number + strspn(number, DIGITS);
    /* Student numbers and logins have letters in front too: `CS2023001`, `stu2023001`. */
    const bool is_word = length >= SHORTEST_WORD && !islower((uint8_t)identifier[0]) &&
                         !isupper((uint8_t)identifier[1]);
    return is_word && *number != '0' && !str_trim(str_of(rest)).len ? number : "";
}

/* The rows below `top` that have an identifier in `column`. None, unless they are most of the rows,
 * and have one word and different numbers. */
static Rows participants_in(Arena *arena, Grid grid, size_t top, size_t column) {
    Rows rows = {0};
    Index numbers = {0};
    for (size_t i = top + 1; i < grid.rows.count; i++) {
        const char *cell = grid_cell(grid.rows.items[i], column);
        const char *number = moodle_participant(cell);
        if (!*number)
            continue;
        if (rows.count &&
            strncmp(cell, grid_cell(rows.items[0], column), (size_t)(number - cell)) != 0)
            return (Rows){0};
        ARENA_PUSH(arena, &rows, grid.rows.items[i]);
        index_add(arena, &numbers, number, 0);
    }
    index_sort(&numbers);
    const bool most = rows.count * 2 >= grid.rows.count - top - 1;
    return most && numbers.count * 2 > rows.count ? rows : (Rows){0};
}

static size_t count_cells(Rows rows, size_t column, bool (*is)(const char *cell)) {
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
        count += is(grid_cell(rows.items[i], column));
    return count;
}

static bool is_filled(const char *cell) {
    return str_trim(str_of(cell)).len > 0;
}

static bool is_mark(const char *cell) {
    return strpbrk(cell, DIGITS) && !cell[strspn(cell, DIGITS "., ")];
}

static bool is_email(const char *cell) {
    return strchr(cell, '@');
}

static bool is_id_number(const char *cell) {
    return strpbrk(cell, DIGITS) && !strpbrk(cell, " @");
}

/* Moodle writes `-` for no time. */
static bool is_time(const char *cell) {
    for (const char *at = cell; *at; at++)
        if (is_digit(at[0]) && at[1] == ':' && is_digit(at[2]))
            return true;
    return streq(cell, "-") || streq(cell, "'-");
}

/* A status has its remarks after dashes, and lateness and extensions have numbers. */
static bool has_timed_remark(const char *cell) {
    const char *dash = strstr(cell, " - ");
    return dash && strpbrk(dash, DIGITS);
}

/* Whether every row has one maximum or scale in `column`, and at most a grade before it. */
static bool limits_grades(Rows rows, size_t column) {
    const char *limit = grid_cell(rows.items[0], column);
    for (size_t i = 0; i < rows.count; i++) {
        const char *grade = grid_cell(rows.items[i], column - 1);
        const bool fits =
            !is_filled(grade) || (is_mark(limit) && is_mark(grade)) ||
            (strlen(grade) < strlen(limit) && strstr(limit, grade) && !is_time(grade));
        if (!fits || !streq(grid_cell(rows.items[i], column), limit))
            return false;
    }
    return is_filled(limit) && !is_time(limit);
}

/* From the right, since a department or a group on the left may be the same for everybody too. */
static size_t find_grade(Rows rows) {
    for (size_t column = rows.items[0].cells.count; column-- > 3;)
        if (count_cells(rows, column + 1, is_filled) == rows.count && limits_grades(rows, column))
            return column - 1;
    return NO_COLUMN;
}

static size_t find_status(Rows rows, size_t grade) {
    for (size_t column = 1; column < grade; column++)
        if (count_cells(rows, column, has_timed_remark))
            return column;
    return grade - 1; /* or a group's column; either way, no row has a remark that matters */
}

static void find_person(Rows rows, size_t *columns) {
    const size_t status = columns[HOLDS_STATUS];
    if (columns[HOLDS_NAME] == NO_COLUMN && status > 1 && columns[HOLDS_NUMBER] != 1 &&
        count_cells(rows, 1, is_email) * 2 <= rows.count)
        columns[HOLDS_NAME] = 1;
    for (size_t column = 2; column < status && columns[HOLDS_EMAIL] == NO_COLUMN; column++)
        if (count_cells(rows, column, is_email) * 2 > rows.count)
            columns[HOLDS_EMAIL] = column;
    /* Telephone numbers come after the e-mail address. */
    const size_t email = columns[HOLDS_EMAIL];
    if (columns[HOLDS_NUMBER] == NO_COLUMN && email != NO_COLUMN && email > 2 &&
        columns[HOLDS_LOGIN] != email - 1 &&
        count_cells(rows, email - 1, is_id_number) * 2 > rows.count)
        columns[HOLDS_NUMBER] = email - 1;
}

/* The time of the grading always has a column, so that of the hand-in is the first of two. */
static size_t find_submitted(Rows rows, size_t grade) {
    size_t first = NO_COLUMN;
    for (size_t column = grade + 2; column < rows.items[0].cells.count; column++) {
        if (count_cells(rows, column, is_time) * 2 <= rows.count)
            continue;
        if (first != NO_COLUMN)
            return first;
        first = column;
    }
    return first;
}

static bool read_structure(Rows rows, Headings *headings) {
    size_t *columns = headings->columns;
    if (columns[HOLDS_GRADE] == NO_COLUMN)
        columns[HOLDS_GRADE] = find_grade(rows);
    const size_t grade = columns[HOLDS_GRADE];
    if (grade == NO_COLUMN || grade < 2)
        return false;
    if (columns[HOLDS_FULL_MARKS] == NO_COLUMN && columns[HOLDS_SCALE] == NO_COLUMN) {
        if (!limits_grades(rows, grade + 1))
            return false;
        columns[is_mark(grid_cell(rows.items[0], grade + 1)) ? HOLDS_FULL_MARKS : HOLDS_SCALE] =
            grade + 1;
    }
    if (columns[HOLDS_STATUS] == NO_COLUMN)
        columns[HOLDS_STATUS] = find_status(rows, grade);
    if (columns[HOLDS_SUBMITTED] == NO_COLUMN)
        columns[HOLDS_SUBMITTED] = find_submitted(rows, grade);
    find_person(rows, columns);
    return true;
}

/* Headings that we know may have been put in any order, and columns may have been deleted. */
static bool read_known_headings(Arena *arena, Grid grid, Headings *headings) {
    const size_t identifier = headings->columns[HOLDS_BARE_ID];
    if (identifier == NO_COLUMN || headings->columns[HOLDS_GRADE] == NO_COLUMN)
        return false;
    const Rows rows = participants_in(arena, grid, headings->row, identifier);
    return rows.count && (headings->columns[HOLDS_FULL_MARKS] != NO_COLUMN ||
                          starts_with(grid_cell(rows.items[0], identifier), "Participant"));
}

/* Of the first `count` rows, that of the headings: a title or a remark has fewer cells. */
static size_t fullest_row(Grid grid, size_t count) {
    size_t best = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        size_t filled = 0;
        for (size_t k = 0; k < grid.rows.items[i].cells.count; k++)
            filled += is_filled(grid.rows.items[i].cells.items[k]);
        best = filled > most ? i : best;
        most = MAX(most, filled);
    }
    return best;
}

bool moodle_columns_find(Grid grid, Headings *headings) {
    AUTO(arena_free) Arena arena = {0};
    size_t first = 1;
    while (first < MIN(grid.rows.count, MOST_TITLE_ROWS) &&
           !*moodle_participant(grid_cell(grid.rows.items[first], 0)))
        first++;
    const Rows rows =
        first < grid.rows.count ? participants_in(&arena, grid, first - 1, 0) : (Rows){0};
    if (rows.count) {
        *headings = headings_of_row(grid, fullest_row(grid, first));
        const bool is_class_list = headings->columns[HOLDS_NUMBER] == 0 ||
                                   headings->columns[HOLDS_NAME] == 0 ||
                                   headings->columns[HOLDS_LOGIN] == 0;
        headings->columns[HOLDS_BARE_ID] = 0;
        if (!is_class_list && read_structure(rows, headings))
            return true;
    }
    return headings_find(grid, headings) && read_known_headings(&arena, grid, headings);
}

/* In a language that we do not know, it is the last column, after the time of the grading. */
size_t moodle_comment_column(Grid grid, const Headings *headings) {
    AUTO(arena_free) Arena arena = {0};
    const Words top = grid.rows.items[headings->row].cells;
    for (size_t column = 0; column < top.count; column++)
        if (str_among(str_of(key_of(&arena, top.items[column])), "feedbackcomments 反馈评语"))
            return column;
    const Rows rows =
        participants_in(&arena, grid, headings->row, headings->columns[HOLDS_BARE_ID]);
    const size_t last = top.count - 1;
    const bool follows_time = rows.count && last > headings->columns[HOLDS_GRADE] + 2 &&
                              count_cells(rows, last - 1, is_time) == rows.count;
    const bool is_english = streq(key_of(&arena, top.items[0]), "identifier");
    return follows_time && !is_english && count_cells(rows, last, is_time) < rows.count ? last : 0;
}
