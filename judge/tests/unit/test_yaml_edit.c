#include "base/yaml.h"
#include "hunt/harden/yaml_edit.h"
#include "unit.h"

static void check_case_added(const char *before, const char *after) {
    AUTO(buf_free) Buf text = {0};
    Error error;
    buf_puts(&text, before);
    assert_true(yaml_list_insert(&text, (ListPath){"t", 0, "c"}, SIZE_MAX, "\"x\"", &error));
    assert_string_equal(text.data, after);
}

TEST(an_item_joins_a_list_in_its_own_style) {
    check_case_added("t:\n- c: [1] # 一\n", "t:\n- c: [1, \"x\"] # 一\n");
    check_case_added("t: [{甲: 乙, c: []}]", "t: [{甲: 乙, c: [\"x\"]}]");
    check_case_added("t:\r\n- c:\r\n   - 1 # one\r\n  # d\r\n  d: 2\r\n",
                     "t:\r\n- c:\r\n   - 1 # one\r\n   - \"x\"\r\n  # d\r\n  d: 2\r\n");
    check_case_added("t:\n- c:\n  - |\n    #.#\n\n# end\n",
                     "t:\n- c:\n  - |\n    #.#\n  - \"x\"\n\n# end\n");
}

TEST(a_missing_empty_or_single_value_becomes_a_list) {
    check_case_added("t:\n  - g: 1", "t:\n  - g: 1\n    c:\n      - \"x\"");
    check_case_added("t: [{g: 1}]", "t: [{g: 1, c: [\"x\"]}]");
    check_case_added("t:\n- c: # none\n  d: 1\n", "t:\n- c: [\"x\"] # none\n  d: 1\n");
    check_case_added("t:\n- c: a,b\n", "t:\n- c: [\"a,b\", \"x\"]\n");
}

TEST(a_key_goes_after_a_last_value_that_is_an_alias) {
    check_case_added("h: &h 1\nt:\n- g: 1\n  h: *h\n",
                     "h: &h 1\nt:\n- g: 1\n  h: *h\n  c:\n    - \"x\"\n");
}

TEST(a_copied_list_keeps_its_comments_and_its_paths_lead_back) {
    static const char *const keys[] = {"f", NULL};
    AUTO(buf_free) Buf text = {0};
    Error error;
    buf_puts(&text, "a: 1\n");
    assert_true(yaml_list_copy(
        &text, STR("t: # all\r\n- f: [x, '/y', \"z\"]\r\n\r\n- {f: w, g: v}\r\nu: 2\r\n"), "t",
        keys, "../", &error));
    assert_string_equal(text.data,
                        "a: 1\nt: # all\n- f: [../x, '/y', \"../z\"]\n\n- {f: ../w, g: v}\n");
}

TEST(a_quoted_value_reads_back) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf value = {0};
    AUTO(buf_free) Buf text = {0};
    Error error;
    for (char byte = 1; byte < 127; byte++)
        buf_putc(&value, byte);
    buf_puts(&text, "a: ");
    yaml_add_quoted(&text, buf_str(&value));
    assert_string_equal(yaml_get(yaml_parse(&arena, "f", buf_str(&text), &error), "a")->text,
                        value.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_joins_a_list_in_its_own_style),
        cmocka_unit_test(a_missing_empty_or_single_value_becomes_a_list),
        cmocka_unit_test(a_key_goes_after_a_last_value_that_is_an_alias),
        cmocka_unit_test(a_copied_list_keeps_its_comments_and_its_paths_lead_back),
        cmocka_unit_test(a_quoted_value_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
