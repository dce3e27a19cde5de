#include "handins/roster/headings.h"

#include "handins/words.h"

enum { LONGEST_HEADING = 80, SHORTEST_NUMBER = 4 };

/* As keys, separated by spaces. One that ends in `*` may go on, as in `学号(必填)`. */
static const char *const spellings[HOLDS_COUNT] = {
    [HOLDS_NUMBER] =
        ("学号* 學號* 学生学号 学工号 学籍号 准考证号 考号 考生号 studentid* "
         "studentnumber* studentno studentnum stuid stuno sid sisuserid sisid idnumber "
         "matriculationnumber matrikelnummer rollnumber rollno orgdefinedid"),
    [HOLDS_BARE_ID] = "id userid uid number identifier rosteridentifier 编号 选手编号",
    [HOLDS_LOGIN] =
        "username login loginid netid user githubusername githublogin github 账号 用户名",
    [HOLDS_EMAIL] = "email emailaddress 邮箱 电子邮件 电子邮件地址 email地址",
    [HOLDS_NAME] = "姓名* 学生姓名 学生 名字 全名 选手姓名 name fullname student studentname",
    [HOLDS_GIVEN_NAME] = "名 firstname givenname forename first",
    [HOLDS_FAMILY_NAME] = "姓 姓氏 lastname familyname surname last",
    [HOLDS_CANVAS_LOGIN] = "sisloginid",
    [HOLDS_GRADE] = "grade 成绩 评分",
    [HOLDS_FULL_MARKS] = "maximumgrade 最高分* 最高成绩",
    [HOLDS_SCALE] = "scale",
    [HOLDS_GROUP] = "group gruppe groupe grupo gruppo groep 小组",
    [HOLDS_SECTION] = "section",
    [HOLDS_STATUS] = "status statut estado stato статус 状态 狀態",
    [HOLDS_SUBMITTED] = ("lastmodifiedsubmission submitted submittedat submissiontime "
                         "submissiontimestamp 最后修改学生 提交时间"),
};

static Holds holds_of(const char *heading) {
    AUTO(arena_free) Arena arena = {0};
    if (strlen(heading) > LONGEST_HEADING)
        return HOLDS_COUNT;
    const char *key = key_of(&arena, heading);
    for (Holds holds = 0; holds < HOLDS_COUNT; holds++) {
        Str rest = str_of(spellings[holds]), spelling;
        while (str_next(&rest, ' ', &spelling)) {
            const bool open = spelling.data[spelling.len - 1] == '*';
            if (open ? strncmp(key, spelling.data, spelling.len - 1) == 0 : str_is(spelling, key))
                return holds;
        }
    }
    return HOLDS_COUNT;
}

static Headings no_headings(void) {
    Headings headings = {0};
    for (Holds holds = 0; holds < HOLDS_COUNT; holds++)
        headings.columns[holds] = NO_COLUMN;
    return headings;
}

Headings headings_of_row(Grid grid, size_t index) {
    const GridRow row = grid.rows.items[index];
    Headings headings = no_headings();
    headings.row = index;
    headings.first = index + 1;
    for (size_t column = 0; column < row.cells.count; column++) {
        const Holds holds = holds_of(grid_cell(row, column));
        if (holds == HOLDS_COUNT)
            continue;
        const size_t earlier = headings.columns[holds];
        if (earlier == NO_COLUMN) {
            headings.columns[holds] = column;
            headings.recognised += holds <= HOLDS_FAMILY_NAME;
        } else if (holds == HOLDS_NUMBER && !headings.stride &&
                   streq(grid_cell(row, earlier), grid_cell(row, column))) {
            headings.stride = column - earlier;
        }
    }
    return headings;
}

bool headings_find(Grid grid, Headings *headings) {
    *headings = no_headings();
    for (size_t i = 0; i < MIN(grid.rows.count, MOST_TITLE_ROWS); i++) {
        const Headings found = headings_of_row(grid, i);
        if (found.recognised > headings->recognised)
            *headings = found;
    }
    return headings->recognised > 0;
}

static bool is_number(const char *cell) {
    const Str text = str_trim(str_of(cell));
    size_t digits = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (strchr(" ,;|\t/:", text.data[i]) || (uint8_t)text.data[i] >= 0x80)
            return false;
        digits += is_digit(text.data[i]);
    }
    return digits >= SHORTEST_NUMBER;
}

bool headings_infer(Grid grid, Headings *headings) {
    *headings = no_headings();
    size_t *columns = headings->columns;
    const GridRow top = grid.rows.count ? grid.rows.items[0] : (GridRow){0};
    for (size_t column = 0; column < top.cells.count; column++) {
        size_t numbers = 0;
        while (numbers < grid.rows.count && is_number(grid_cell(grid.rows.items[numbers], column)))
            numbers++;
        const char *cell = grid_cell(top, column);
        if (numbers == grid.rows.count && columns[HOLDS_NUMBER] == NO_COLUMN)
            columns[HOLDS_NUMBER] = column;
        else if (*cell && !strpbrk(cell, DIGITS "@") && columns[HOLDS_NAME] == NO_COLUMN)
            columns[HOLDS_NAME] = column;
    }
    return columns[HOLDS_NUMBER] != NO_COLUMN;
}
