#include "handins/marks_sheet.h"

#include <math.h>
#include <utf8proc.h>

#include "base/file.h"
#include "handins/match/name_words.h"
#include "handins/roster/sheet_file.h"

enum {

    LONGEST_HEADING = 200,
    LONGEST_COMMENT = 10000,
    MOST_STRANGERS_NAMED = 100
};

/* A row of headings. A column that is not there is NO_COLUMN. */
typedef struct {
    Headings person;
    size_t marks[MOST_CRITERIA], comment;
    size_t width, doubled; /* the second is a column whose heading an earlier one has too */
    unsigned rating;       /* 0: this is no row of headings */
} MarkColumns;

typedef struct {
    Arena *arena; /* for what the gradebook keeps */
    Arena work;
    Gradebook *gradebook;
    MarksSheet *sheet;
    StudentIndex students;
    Index users;
    const char *file; /* with the sheet's name, if it has one */
    Grid grid;
    MarkColumns columns;
    size_t strangers;
} MarksReader;

static void reader_free(MarksReader *reader) {
    arena_free(&reader->work);
}

/* `Style`, and also `Style (20)`, `style /20` or `Style, 20 points`. */
static bool heads_criterion(Arena *arena, const char *heading, const Criterion *criterion) {
    const char *key = key_of(arena, criterion->name);
    const WordRow row = words_of(arena, str_of(heading));
    if (streq(key_of(arena, heading), key))
        return true;
    for (size_t i = 1; i < row.count; i++) {
        if (row.items[i].kind == WORD_DIGITS && row.items[i].gap == GAP_NONE &&
            row.items[i - 1].kind == WORD_LETTERS)
            continue;
        if (!streq(key_of(arena, arena_copy(arena, heading, row.items[i].start)), key))
            continue;
        const char *points = arena_printf(arena, "%g", criterion->points);
        const char *rest = heading + row.items[i].start, *number = rest + strcspn(rest, DIGITS);
        number += starts_with(number, "0-") ? 2 : 0;
        return !strchr(rest, '%') && starts_with(number, points) &&
               !is_digit(number[strlen(points)]);
    }
    return false;
}

/* The slot of `columns` that a heading is for, or NULL. An exact name goes before a longer one. */
static size_t *column_for(Arena *arena, const Gradebook *gradebook, const char *heading,
                          MarkColumns *columns) {
    if (strlen(heading) > LONGEST_HEADING)
        return NULL;
    const char *key = key_of(arena, heading);
    size_t *found = NULL;
    for (size_t c = 0; *key && c < gradebook->criteria.count; c++) {
        if (streq(key, key_of(arena, gradebook->criteria.items[c].name)))
            return &columns->marks[c];
        if (heads_criterion(arena, heading, &gradebook->criteria.items[c]))
            found = &columns->marks[c];
    }
    const bool is_comment = str_among(str_of(key), "comment comments feedback feedbackcomments "
                                                   "评语 評語 评论 反馈");
    return found ?: is_comment ? &columns->comment : NULL;
}

static MarkColumns columns_of_row(const Gradebook *gradebook, GridRow row) {
    AUTO(arena_free) Arena arena = {0};
    MarkColumns columns = {.comment = NO_COLUMN, .doubled = NO_COLUMN, .width = row.cells.count};
    for (size_t c = 0; c < MOST_CRITERIA; c++)
        columns.marks[c] = NO_COLUMN;
    GridRow others = {0};
    unsigned found = 0;
    for (size_t i = 0; i < row.cells.count; i++) {
        size_t *column = column_for(&arena, gradebook, row.cells.items[i], &columns);
        ARENA_PUSH(&arena, &others.cells, column ? "" : row.cells.items[i]);
        if (!column)
            continue;
        columns.doubled = *column == NO_COLUMN ? columns.doubled : i;
        *column = i;
        found++;
    }
    columns.person = headings_of_row((Grid){.rows = {&others, 1, 1}}, 0);
    columns.rating = columns.person.recognised ? columns.person.recognised + 2 * found : 0;
    return columns;
}

static MarkColumns find_columns(const Gradebook *gradebook, Grid grid) {
    MarkColumns best = {0};
    for (size_t i = 0; i < MIN(grid.rows.count, MOST_TITLE_ROWS); i++) {
        MarkColumns columns = columns_of_row(gradebook, grid.rows.items[i]);
        columns.person.row = i;
        if (columns.rating > best.rating)
            best = columns;
    }
    return best;
}

static unsigned rate_grid(Grid grid, const void *gradebook) {
    return find_columns(gradebook, grid).rating;
}

static const char *cell_of(MarksReader *reader, GridRow row, size_t column) {
    return cell_unwrapped(&reader->work, cell_tidied(&reader->work, grid_cell(row, column)));
}

static size_t number_column(const MarkColumns *columns) {
    const size_t *holds = columns->person.columns;
    return holds[HOLDS_NUMBER] != NO_COLUMN    ? holds[HOLDS_NUMBER]
           : holds[HOLDS_BARE_ID] != NO_COLUMN ? holds[HOLDS_BARE_ID]
                                               : holds[HOLDS_LOGIN];
}

static StudentMatch find(const MarksReader *reader, const char *text) {
    const Index same = index_find(reader->users, text);
    if (same.count == 1)
        return match_of_one(same.items[0].value);
    return *text ? student_index_find(&reader->students, text) : (StudentMatch){0};
}

/* Whether two names have nothing in common, not even as Chinese and its pinyin. */
static bool are_unrelated(Arena *arena, const char *one, const char *other) {
    const char *a = key_of(arena, one), *b = key_of(arena, other);
    return !strstr(a, b) && !strstr(b, a) && !shares_a_word(arena, one, other) &&
           !may_be_pinyin_of(a, other) && !may_be_pinyin_of(b, one);
}

/* Gives NO_STUDENT for a row that is nobody's. A name decides only where no number can: a
 * spreadsheet that saves CSV cuts long numbers short. */
static bool find_student(MarksReader *reader, GridRow row, size_t *student, Error *error) {
    const Place place = {reader->file, row.line, 0};
    const char *typed = cell_of(reader, row, number_column(&reader->columns));
    const char *name = name_in_row(&reader->work, &reader->columns.person, row);
    const char *number = cell_restored(&reader->work, typed, reader->grid.name != NULL);
    const StudentMatch by_number = find(reader, number ?: ""), by_name = find(reader, name);
    const Student *students = reader->gradebook->students.items;
    *student = NO_STUDENT;
    if (by_number.count == 1) {
        if (!by_name.count &&
            are_unrelated(&reader->work, name, students[by_number.students[0]].name))
            return true;
        *student = by_number.students[0];
        return !by_name.count || by_name.count == MOST_CANDIDATES ||
               match_includes(by_name, *student) ||
               fail_at(error, place,
                       "the number %s is %s's, but the name is %s; was one column sorted alone?",
                       number, students[*student].name, name);
    }
    if (by_name.count == 1 && (!number || !*number || !*students[by_name.students[0]].number))
        *student = by_name.students[0];
    else if (!number)
        return fail_at(error, place,
                       "a spreadsheet has cut digits off the student number %s; type it again, "
                       "with that column as text",
                       typed);
    else if (by_number.count || (by_name.count > 1 && !*number))
        return fail_at(error, place, "`%s` fits several students; write it as in grades.csv",
                       *number ? number : name);
    return true;
}

/* `17`, `17.5`, `17,5` or `17/20`. A blank or a dash is no mark yet. */
static bool parse_mark(Arena *arena, const char *cell, double most, HandMark *mark) {
    AUTO_FREE char *plain = (char *)utf8proc_NFKC((const uint8_t *)cell);
    if (!plain)
        return false;
    if (!*plain || str_among(str_of(plain), "- -- – —"))
        return true;
    char *slash = strchr(plain, '/');
    if (slash && !str_is(str_trim(str_of(slash + 1)), arena_printf(arena, "%g", most)))
        return false;
    char *text = (char *)str_copy(arena, str_trim((Str){plain, strcspn(plain, "/")})).data, *end;
    char *point = strpbrk(text, ".,");
    if (point && most >= 1000 && strlen(point + 1) == 3)
        return false; /* 1,000 or 1.000 */
    if (point)
        *point = '.';
    const double points = strtod(text, &end);
    *mark = (HandMark){true, round(points * 100) / 100};
    return end > text && !*end && !text[strspn(text, DIGITS ".+-eE")] && *text != '-' &&
           mark->points <= most;
}

static bool read_marks(MarksReader *reader, GridRow row, Student *student, Error *error) {
    const Place place = {reader->file, row.line, 0};
    for (size_t c = 0; c < reader->gradebook->criteria.count; c++) {
        const Criterion *criterion = &reader->gradebook->criteria.items[c];
        const char *cell = cell_of(reader, row, reader->columns.marks[c]);
        HandMark mark = {0}, *earlier = &student->hand_marks[c];
        if (!parse_mark(&reader->work, cell, criterion->points, &mark))
            return fail_at(error, place,
                           criterion->points < 1000
                               ? N_("expected points from 0 to %g for `%s`, not `%s`")
                               : N_("expected points from 0 to %g for `%s`, with no mark between "
                                    "thousands, not `%s`"),
                           criterion->points, criterion->name, cell);
        if (mark.given && earlier->given && mark.points != earlier->points)
            return fail_at(error, place, "an earlier row gives %s another mark for `%s`; keep one",
                           student->user, criterion->name);
        if (mark.given)
            *earlier = mark;
    }
    return true;
}

static bool read_comment(MarksReader *reader, GridRow row, Student *student, Error *error) {
    const Place place = {reader->file, row.line, 0};
    const char *cell = grid_cell(row, reader->columns.comment);
    AUTO(buf_free) Buf text = {0};
    buf_add_replacing(&text, str_trim(str_of(cell)), "\r\n", "\n");
    if (!*cell_tidied(&reader->work, cell) || str_is(str_of(student->comment), text.data))
        return true;
    if (reader->grid.separator == ',' && text.len <= 2 && !text.data[strspn(text.data, DIGITS)] &&
        reader->gradebook->criteria.count)
        return fail_at(error, place,
                       "the comment `%s` looks like the end of a mark; write 17.5, not 17,5",
                       text.data);
    student->comment = student->comment
                           ? arena_printf(reader->arena, "%s\n%s", student->comment, text.data)
                           : arena_strdup(reader->arena, text.data);
    return strlen(student->comment) <= LONGEST_COMMENT ||
           fail_at(error, place, "a comment has at most %d bytes", LONGEST_COMMENT);
}

static bool gives_anything(MarksReader *reader, GridRow row) {
    bool any = *cell_of(reader, row, reader->columns.comment);
    for (size_t c = 0; c < reader->gradebook->criteria.count; c++)
        any = any || *cell_of(reader, row, reader->columns.marks[c]);
    return any;
}

static void note_stranger(MarksReader *reader, GridRow row) {
    for (size_t i = 0; i < row.cells.count; i++)
        if (i != reader->columns.comment && cell_is_total(&reader->work, row.cells.items[i], true))
            return;
    const char *number = cell_of(reader, row, number_column(&reader->columns));
    if (++reader->strangers > MOST_STRANGERS_NAMED)
        return;
    const Message notice = message_new(
        reader->arena, "line %u of the marks is for `%s`, who is not in the class", row.line,
        *number && !find(reader, number).count
            ? number
            : name_in_row(&reader->work, &reader->columns.person, row));
    const Gradebook *gradebook = reader->gradebook;
    for (size_t i = 0; i < gradebook->notices.count; i++)
        if (streq(gradebook->notices.items[i].packed, notice.packed))
            return; /* a shard has read the same sheet */
    ARENA_PUSH(reader->arena, &reader->gradebook->notices, notice);
}

static bool read_row(MarksReader *reader, GridRow row, Error *error) {
    MarksSheet *sheet = reader->sheet;
    for (size_t i = 0; i < row.cells.count; i++) {
        if (!*cell_of(reader, row, i) || i == sheet->number_column || i == sheet->name_column)
            continue;
        sheet->is_filled = true;
        if (i >= reader->columns.width && !reader->grid.name)
            return fail_at(error, (Place){reader->file, row.line, 0},
                           "this row has more cells than there are headings; put quotes around a "
                           "cell that holds `%c`",
                           reader->grid.separator);
    }
    size_t student;
    const bool gives = gives_anything(reader, row);
    if (!find_student(reader, row, &student, error))
        return !gives;
    if (student == NO_STUDENT) {
        if (gives)
            note_stranger(reader, row);
        return true;
    }
    sheet->listed[student] = true;
    return read_marks(reader, row, &reader->gradebook->students.items[student], error) &&
           read_comment(reader, row, &reader->gradebook->students.items[student], error);
}

static bool read_grid(MarksReader *reader, Error *error) {
    const MarkColumns *columns = &reader->columns;
    const Grid grid = reader->grid;
    reader->sheet->separator = grid.separator;
    reader->sheet->columns = columns->width;
    reader->sheet->number_column = number_column(columns);
    reader->sheet->name_column = columns->person.columns[HOLDS_NAME];
    for (size_t i = columns->person.row; i < grid.rows.count; i++) {
        const GridRow row = grid.rows.items[i];
        /* The next section's table may have its columns in another order. */
        const bool may_head = !strpbrk(grid_cell(row, number_column(columns)), DIGITS);
        const MarkColumns again = may_head ? columns_of_row(reader->gradebook, row) : *columns;
        if (may_head && again.rating > again.person.recognised)
            reader->columns = again;
        else if (i > reader->columns.person.row && !read_row(reader, row, error))
            return false;
        if (columns->doubled != NO_COLUMN)
            return fail_at(error, (Place){reader->file, row.line, 0},
                           "two columns are headed like `%s`; rename one",
                           grid_cell(row, columns->doubled));
    }
    return true;
}

static void index_students(MarksReader *reader) {
    const Gradebook *gradebook = reader->gradebook;
    Roster *roster = ARENA_NEW(&reader->work, Roster, 1);
    for (size_t s = 0; s < gradebook->students.count; s++) {
        Student *student = &gradebook->students.items[s];
        student->hand_marks = ARENA_NEW(reader->arena, HandMark, gradebook->criteria.count);
        student->comment = NULL;
        ARENA_PUSH(&reader->work, &roster->people,
                   (Person){.number = student->number,
                            .name = student->name,
                            .login = "",
                            .email = "",
                            .platform_id = ""});
        index_add(&reader->work, &reader->users, student->user, s);
    }
    index_sort(&reader->users);
    reader->students = student_index_of(&reader->work, roster);
}

static bool check_columns(const Gradebook *gradebook, const char *file, const bool *has_column,
                          bool any, Error *error) {
    for (size_t c = 0; c < gradebook->criteria.count; c++)
        if (!has_column[c])
            return fail_user(error,
                             "%s needs a row of headings with `number` or `name`, and with `%s`",
                             file, gradebook->criteria.items[c].name);
    return any || fail_user(error,
                            "%s has no columns `number` and `comment`, and the assignment lists no "
                            "`marks:`",
                            file);
}

/* Without it, an assignment that lacks its `marks:` would lose the marks in silence. */
static void warn_of_unlisted_marks(MarksReader *reader) {
    const GridRow top = reader->grid.rows.items[reader->columns.person.row];
    if (!reader->gradebook->criteria.count && top.cells.count > reader->columns.rating - 1)
        print_warning("the assignment lists no `marks:`, so only the comments in %s are read",
                      reader->file);
}

bool marks_sheet_parse(Arena *arena, const char *file, Str bytes, Gradebook *gradebook,
                       MarksSheet *sheet, Error *error) {
    AUTO(reader_free) MarksReader reader = {.arena = arena, .gradebook = gradebook, .sheet = sheet};
    *sheet = (MarksSheet){.listed = ARENA_NEW(arena, bool, gradebook->students.count)};
    Grids grids;
    if (!sheets_parse(&reader.work, file, bytes, rate_grid, gradebook, &grids, error))
        return false;
    index_students(&reader);
    bool has_column[MOST_CRITERIA] = {0}, any = false;
    for (size_t i = 0; i < grids.count; i++) {
        reader.grid = grids.items[i];
        reader.file = sheet_title(&reader.work, file, reader.grid);
        reader.columns = find_columns(gradebook, reader.grid);
        if (reader.columns.rating <= reader.columns.person.recognised)
            continue;
        any = true;
        for (size_t c = 0; c < gradebook->criteria.count; c++)
            has_column[c] |= reader.columns.marks[c] != NO_COLUMN;
        warn_of_unlisted_marks(&reader);
        if (!read_grid(&reader, error))
            return false;
    }
    return check_columns(gradebook, file, has_column, any, error);
}

bool marks_sheet_load(Arena *arena, const char *path, Gradebook *gradebook, MarksSheet *sheet,
                      Error *error) {
    AUTO(buf_free) Buf bytes = {0};
    return file_read(path, MOST_SHEET_BYTES, &bytes, error) &&
           marks_sheet_parse(arena, path, buf_str(&bytes), gradebook, sheet, error);
}
