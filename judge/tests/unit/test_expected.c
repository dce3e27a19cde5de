#include "unit.h"

#include "config/expected.h"
#include "model/expectation.h"

static void assert_verdicts(unsigned expected, const char *codes) {
    AUTO(buf_free) Buf text = {0};
    if (expected)
        add_expected(&text, expected);
    assert_string_equal(buf_str(&text).data, codes);
}

TEST(comments_state_verdicts) {
    static const char *const cases[][2] = {
        {"// expected: WA", "WA"},
        {"int a; //EXPECT=tle\r\n", "TLE"},
        {"/*\n * Too slow.\n * Expected verdict: Time Limit Exceeded, since it searches\n */",
         "TLE"},
        {"// verdict: WA|RE / mle or OLE", "WA/MLE/OLE/RE"},
        {"// @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR", "WA/RE"},
        {"// 预期结果：答案错误或时间超限", "WA/TLE"},
        {"// expected: 17\n// expected: CE", "CE"},
        {"// expected: WAIT", ""},
        {"// expected: JE", ""},
        {"// the expected: WA", ""},
        {"// expected WA on large inputs", ""},
        {"puts(\"// expected: WA\");", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_verdicts(expected_by_comment(str_of(cases[i][0]), true), cases[i][1]);
    assert_verdicts(expected_by_comment(STR("import sys\n# expected: RE\n"), false), "RE");
    assert_verdicts(expected_by_comment(STR("{ expected: PE }\nbegin end."), false), "PE");
    assert_verdicts(expected_by_comment(STR("{\n  expected: PE\n}\nbegin end."), false), "PE");
    assert_verdicts(expected_by_comment(STR("print(1) # expected = WA"), false), "WA");
    assert_verdicts(expected_by_comment(STR("\"\"\"Expected: TLE\"\"\""), false), "TLE");
    assert_verdicts(expected_by_comment(STR("expected = WA\n"), false), "");
}

TEST(the_nearest_folder_inside_the_root_decides) {
    assert_verdicts(expected_by_folder("none/s", "none/s/wa/x/a.c"), "WA");
    assert_verdicts(expected_by_folder("none/s/", "none/s/wa/TLE/a.c"), "TLE");
    assert_verdicts(expected_by_folder("none/s", "none/s/run_time_error/a.c"), "RE");
    assert_verdicts(expected_by_folder("none/wa", "none/wa/a.c"), "WA");
    assert_verdicts(expected_by_folder("wa/none", "wa/none/a.c"), "");
    assert_verdicts(expected_by_folder("none", "none/re-written/wa.c"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_state_verdicts),
        cmocka_unit_test(the_nearest_folder_inside_the_root_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
