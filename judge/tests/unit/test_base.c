#include "unit.h"

#include "archive/member.h"
#include "base/pack.h"
#include "base/path.h"
#include "base/rng.h"
#include "base/text.h"
#include "base/units.h"
#include "base/yaml.h"

TEST(limits_parse_as_people_write_them) {
    static const char *const seconds[] = {"1", "1s", "1 Sec", "1000ms", "1.0 second", "1秒"};
    static const char *const sizes[] = {"128", "128MB", "128 MiB", "128m", "131072 KB", "0.125G"};
    static const char *const bad[] = {"",      "0",        "-1",  "1e3", "0x10",
                                      "1.2.3", "1 parsec", "nan", "s"};
    uint32_t milliseconds;
    uint64_t bytes;
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        assert_true(parse_duration(seconds[i], &milliseconds) && milliseconds == 1000);
        assert_true(parse_size(sizes[i], MIB, &bytes) && bytes == 128 * MIB);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_duration(bad[i], &milliseconds) || parse_size(bad[i], MIB, &bytes));
    assert_string_equal(format_count(175600).text, "175,600");
}

TEST(saved_text_decodes_to_utf8) {
    static const struct {
        Str raw;
        Encoding encoding;
    } cases[] = {
        {{"a 卒", 5}, ENCODING_UTF8},
        {{"\xEF\xBB\xBF\x61 卒", 8}, ENCODING_UTF8_BOM},
        {{"a \xD7\xE4", 4}, ENCODING_GBK},
        {{"\xFF\xFE\x61\0 \0\x52\x53", 8}, ENCODING_UTF16},
        {{"\xFE\xFF\0a\0 \x53\x52", 8}, ENCODING_UTF16},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(buf_free) Buf text = {0};
        assert_int_equal(text_decode(&text, cases[i].raw), cases[i].encoding);
        assert_string_equal(text.data, "a 卒");
    }
}

TEST(gbk_is_not_taken_for_a_code_beyond_unicode) {
    AUTO(arena_free) Arena arena = {0};
    assert_string_equal(path_tidied(&arena, "\xF5\xA0\x84\x91.c"), "鯛剳.c");
}

TEST(any_bytes_become_safe_to_print) {
    Rng rng = {7};
    for (int round = 0; round < 5000; round++) {
        char bytes[12];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)rng_next(&rng);
        AUTO(buf_free) Buf printable = {0}, repaired = {0};
        text_add_printable(&printable, (Str){bytes, sizeof bytes}, ONE_LINE);
        text_add_repaired(&repaired, (Str){bytes, sizeof bytes});
        assert_true(text_is_utf8(buf_str(&printable)) && text_is_utf8(buf_str(&repaired)));
        assert_null(str_find(buf_str(&printable), "\xC2\x9B"));
        for (size_t i = 0; i < printable.len; i++)
            assert_true((uint8_t)printable.data[i] >= ' ');
    }
    assert_int_equal(text_width(STR("a过河")), 5);
}

TEST(names_sort_naturally) {
    static const char *const sorted[] = {"", "02", "2", "2a", "10", "a", "a2", "a10", "a10b", "b"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++)
        for (size_t k = 0; k < COUNT_OF(sorted); k++)
            assert_int_equal(ORDER(natural_compare(sorted[i], sorted[k]), 0), ORDER(i, k));
}

TEST(paths_that_leave_are_known) {
    static const char *const leaving[] = {"", "/a", "..", "a/../b", "a//b", "./a", "a/"};
    for (size_t i = 0; i < COUNT_OF(leaving); i++)
        assert_false(path_stays_inside(leaving[i]));
    assert_true(path_stays_inside("a/..b/c"));
    assert_true(path_is_under("/a/b", "/a") && !path_is_under("/ab", "/a"));
}

TEST(packed_values_come_back) {
    AUTO(buf_free) Buf out = {0};
    AUTO(arena_free) Arena arena = {0};
    pack_number(&out, UINT64_MAX);
    pack_text(&out, NULL);
    pack_text(&out, "");
    pack_bytes(&out, STR("a\0b"));
    Str in = buf_str(&out);
    assert_true(unpack_number(&in) == UINT64_MAX);
    assert_null(unpack_text(&arena, &in));
    assert_string_equal(unpack_text(&arena, &in), "");
    assert_true(str_equal(unpack_bytes(&in), STR("a\0b")));
    assert_int_equal(unpack_number(&in), 0);
}

TEST(bad_yaml_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"a: 1\nb: 2\na: 3\n", "f:3:1: duplicate key `a`, first given on line 1"},
        {"a: &x [1, *x]\n", "f:1:11: alias loop"},
        {"a: *x\n", "f:1:4: unknown alias"},
        {"a:\n\t- 1\n", "not tabs"},
        {"a: 1\nb：2\nc: 3\n", "full-width colon"},
        {"a: 1\nb:2\nc: 3\n", "a space after its colon"},
        {"title: Week 3: Sums\n", "put quotes around"},
        {"title: [NOIP] Sums\n", "put quotes around"},
        {"a: 1\n---\nb: 2\n", "f:3:1: expected one document"},
        {"? [a]\n: 1\n", "expected a key"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(arena_free) Arena arena = {0};
        Error error;
        assert_null(yaml_parse(&arena, "f", str_of(cases[i][0]), &error));
        assert_contains(error.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_parse_as_people_write_them),
        cmocka_unit_test(saved_text_decodes_to_utf8),
        cmocka_unit_test(gbk_is_not_taken_for_a_code_beyond_unicode),
        cmocka_unit_test(any_bytes_become_safe_to_print),
        cmocka_unit_test(names_sort_naturally),
        cmocka_unit_test(paths_that_leave_are_known),
        cmocka_unit_test(packed_values_come_back),
        cmocka_unit_test(bad_yaml_is_refused_with_its_place),
    };
    return cmocka_run_group_tests_name("base", tests, NULL, NULL);
}
