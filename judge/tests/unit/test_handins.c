#include "unit.h"

#include <archive.h>
#include <archive_entry.h>
#include <time.h>

#include "archive/archive.h"
#include "archive/folder.h"
#include "base/file.h"
#include "base/rng.h"
#include "config/assignment.h"
#include "config/datetime.h"
#include "handins/match/student_index.h"
#include "handins/roster/grid.h"

static int64_t moment(const char *text, DateTimeKind kind) {
    int64_t seconds;
    return datetime_parse(text, kind, &seconds) ? seconds : -1;
}

enum { MARCH_4 = 1772582400, QUARTER_PAST_NINE = MARCH_4 + 21 * 3600 + 15 * 60 };

TEST(moments_in_every_spelling) {
    static const char *const same[] = {"2026-03-04 21:15",
                                       "2026/3/4 21:15:00",
                                       "2026-03-04-21-15-00",
                                       "2026-03-05T05:15:00+08:00",
                                       "2026-03-04 16:15 -0500",
                                       "2026-03-04T21:15:00.000Z",
                                       "20260304_2115",
                                       "Mar 4th 2026 at 9:15 pm",
                                       "Wednesday, 4 March 2026, 9:15 PM",
                                       "2026年03月4日 星期三 21:15",
                                       "2026年3月4日 下午9点15分"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_int_equal(moment(same[i], DATETIME_EXACT), QUARTER_PAST_NINE);
    assert_int_equal(moment("2026年3月3日 晚上12点", DATETIME_DEADLINE), MARCH_4);
    assert_int_equal(moment("4 March 2026 12:00 AM", DATETIME_EXACT), MARCH_4);
    assert_int_equal(moment("2026-03-04", DATETIME_EXACT), MARCH_4);
    assert_int_equal(moment("2026-03-04", DATETIME_DEADLINE), MARCH_4 + 86399);
    assert_int_equal(moment("2026-03-04 23:59", DATETIME_DEADLINE), MARCH_4 + 86399);
}

TEST(doubtful_moments_are_refused) {
    static const char *const bad[] = {"",           "04/03/2026",       "2026-02-30",
                                      "2026-13-01", "2026-03-04 25:00", "2026-03-04 21:15 EST",
                                      "March 2026", "26-03-04",         "2026-03-04 21:15+99"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(moment(bad[i], DATETIME_EXACT), -1);
}

TEST(late_policies) {
    static const struct {
        const char *text;
        int64_t period;
    } good[] = {{"10%", 0},
                {"10%/day", 86400},
                {"10 % per hour", 3600},
                {"10%/15min", 900},
                {"10%/天", 86400}};
    LatePolicy policy;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(late_policy_parse(good[i].text, &policy));
        assert_true(policy.percent == 10 && policy.period == good[i].period);
    }
    static const char *const bad[] = {"", "10", "-5%", "101%", "10%/", "10%/0d", "10%/month"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(late_policy_parse(bad[i], &policy));
}

TEST(quoted_cells_come_back_whole) {
    Rng rng = {1};
    for (int round = 0; round < 500; round++) {
        AUTO(arena_free) Arena arena = {0};
        AUTO(buf_free) Buf text = {0};
        char cells[6][8] = {0};
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            for (size_t k = 0; k + 1 < sizeof cells[i]; k++)
                cells[i][k] = "a,\"\r\n; "[k ? rng_below(&rng, 7) : 0];
            buf_putc(&text, '"');
            buf_add_replacing(&text, str_of(cells[i]), "\"", "\"\"");
            buf_puts(&text, i % 3 == 2 ? "\"\r\n" : "\",");
        }
        Grid grid;
        Error error;
        assert_true(csv_parse(&arena, "t", buf_str(&text), ',', &grid, &error));
        assert_int_equal(grid.rows.count, 2);
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            assert_string_equal(grid_cell(grid.rows.items[i / 3], i % 3), cells[i]);
    }
}

static Person person(const char *number, const char *name) {
    return (Person){.number = number, .name = name, .login = "", .email = "", .platform_id = ""};
}

TEST(names_match_in_any_order_case_and_width) {
    AUTO(arena_free) Arena arena = {0};
    Person people[] = {person("B230101", "Zoë O'Test"), person("230101", "王林"),
                       person("230103", "林王"), person("230104", "王林甲")};
    const StudentIndex directory = student_index_of(&arena, &(Roster){.people = {people, 4, 4}});
    static const struct {
        const char *name;
        size_t student;
    } cases[] = {{"b230101", 0}, {"OTEST_zoe_v2", 0}, {"otestzoe", 0}, {"２３０１０１", 1},
                 {"王林", 1},    {"林王", 2},         {"王林甲-2", 3}, {"lab230104x", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Label label = label_read(&arena, cases[i].name, strlen(cases[i].name));
        const StudentMatch match = student_index_match(&directory, &label);
        assert_int_equal(match.count, 1);
        assert_int_equal(match.students[0], cases[i].student);
    }
    assert_int_equal(student_index_match_text(&directory, "2301011").count, 0);
    assert_int_equal(student_index_match_text(&directory, "23_0101").count, 0);
}

static void write_7z(const char *path, const char *name, Str content) {
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_write_set_format_7zip(archive);
    assert_int_equal(archive_write_open_filename(archive, path), ARCHIVE_OK);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)content.len);
    archive_write_header(archive, entry);
    archive_write_data(archive, content.data, content.len);
    archive_entry_free(entry);
    archive_write_free(archive);
}

static Listing list_within(Arena *arena, const char *file, uint64_t bytes) {
    Listing listing;
    Error error;
    assert_true(
        unpack_list(arena, file, &(ArchiveCaps){bytes, 1, 0}, (KnownNames){0}, &listing, &error));
    return listing;
}

TEST(an_archive_unpacks_within_its_caps_and_its_folder) {
    char folder[] = "/tmp/judge-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    AUTO_FREE char *file = path_join(folder, "a.7z"), *member = path_join(folder, "e.txt");
    AUTO(buf_free) Buf content = {0};
    Error error;
    write_7z(file, "./d//e.txt", STR("hello"));
    AUTO(arena_free) Arena arena = {0};
    assert_int_equal(list_within(&arena, file, 4).flaw, FLAW_TOO_BIG);
    const Members members = list_within(&arena, file, 5).members;
    assert_string_equal(members.items[0].name, "d/e.txt");
    members.items[0].path = member;
    assert_true(unpack_chosen(file, members, &error));
    assert_true(file_read(member, 5, &content, &error) && str_is(buf_str(&content), "hello"));
    write_7z(file, "d/../../e.txt", STR("hello"));
    assert_contains(flaw_message(list_within(&arena, file, 5).members.items[0].flaw).packed,
                    "climbs out");
    tree_remove(folder);
}

TEST(a_folder_of_too_many_files_is_refused) {
    char folder[] = "/tmp/judge-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    AUTO(arena_free) Arena arena = {0};
    Members members;
    Error error;
    for (int i = 0; i < 3; i++)
        assert_true(file_create(arena_printf(&arena, "%s/%d", folder, i), STR(""), &error));
    assert_true(folder_members(&arena, folder, (Words){0}, 3, (KnownNames){0}, &members, &error));
    assert_int_equal(members.count, 3);
    assert_false(folder_members(&arena, folder, (Words){0}, 2, (KnownNames){0}, &members, &error));
    assert_contains(error.text, "more than 2 files");
    tree_remove(folder);
}

int main(void) {
    setenv("TZ", "UTC", 1);
    tzset();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moments_in_every_spelling),
        cmocka_unit_test(doubtful_moments_are_refused),
        cmocka_unit_test(late_policies),
        cmocka_unit_test(quoted_cells_come_back_whole),
        cmocka_unit_test(names_match_in_any_order_case_and_width),
        cmocka_unit_test(an_archive_unpacks_within_its_caps_and_its_folder),
        cmocka_unit_test(a_folder_of_too_many_files_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
