#include "diagnose/output_match.h"
#include "diagnose/rerun/sanitizer_report.h"
#include "source/code.h"
#include "unit.h"

/* What becomes of the word `here`: 'y' compiled, 'n' dropped, '?' unknown. */
static char fate_in(const char *source) {
    AUTO(arena_free) Arena arena = {0};
    const SourceRecord file = {.name = "a.c", .text = str_of(source)};
    const Code code = code_scan(&arena, &file, 1, false, "-DFLAGGED");
    if (code_find(code.first, "here"))
        return 'y';
    return code_has(code.first, NULL, "here") ? '?' : 'n';
}

TEST(branches_are_followed_as_on_a_judge) {
    static const struct {
        const char *source;
        char fate;
    } cases[] = {
        {"#ifdef _WIN32\nhere\n#endif", 'n'},
        {"#ifdef _WIN32\n#else\nhere\n#endif", 'y'},
        {"#ifndef ONLINE_JUDGE\nhere\n#endif", 'n'},
        {"#ifndef ONLINE_JUDGE\n#endif\nhere", 'y'},
        {"#if !ONLINE_JUDGE\nhere", 'n'},
        {"#if LOCAL\nhere", 'n'},
        {"#define LOCAL\n#ifdef LOCAL\nhere", 'y'},
        {"#define LOCAL 0\n#if LOCAL\nhere", '?'},
        {"#define LOCAL\n#undef LOCAL\n#ifdef LOCAL\nhere", 'n'},
        {"#if 0\n#define LOCAL\n#endif\n#ifdef LOCAL\nhere", 'n'},
        {"#if 0\n#if 1\n#else\n#endif\nhere", 'n'},
        {"#if 1\n#elif 1\nhere", 'n'},
        {"#if defined(_WIN32) || (defined __linux__ && !defined(X))\nhere", 'y'},
        {"#if __GNUC__ > 4\n#else\nhere", '?'},
        {"#ifdef __SSE2__\nhere", '?'},
        {"#ifdef FLAGGED\nhere", '?'},
        {"#ifdef __cplusplus\nhere", 'n'},
        {"#define QUOTE(x) #if\n#endif\n#else\nhere", 'y'},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (fate_in(cases[i].source) != cases[i].fate)
            fail_msg("%s", cases[i].source);
}

TEST(only_a_cut_to_32_bits_is_a_wrap) {
    static const struct {
        const char *output, *answer;
        Wrap wrap;
    } cases[] = {
        {"1 -2128889396", "1 2166077900\n", WRAP_NARROW},
        {"39152819", "4334120115", WRAP_NARROW},
        {"18446744071580662220", "2166077900", WRAP_NARROW},
        {"-1705032704", "-6000000000", WRAP_NARROW},
        {"4334120115", "39152819", WRAP_WIDE},
        {"4294967295", "-1", WRAP_NONE},
        {"39152819 1", "4334120115 2", WRAP_NONE},
        {"39152819", "4334120115 2", WRAP_NONE},
        {"8629087411", "4334120115", WRAP_NONE},
        {"0", "18446744073709551616", WRAP_NONE},
        {"007", "7", WRAP_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Str output = str_of(cases[i].output), answer = str_of(cases[i].answer);
        Str printed, expected;
        if (wrap_between((Excerpt){output, .total_bytes = output.len},
                         (Excerpt){answer, .total_bytes = answer.len}, &printed,
                         &expected) != cases[i].wrap)
            fail_msg("%s for %s", cases[i].output, cases[i].answer);
    }
}

static SanitizerReport outside(const char *placement) {
    AUTO_FREE char *report = xasprintf("==1==ERROR: AddressSanitizer: heap-buffer-overflow on 0x1\n"
                                       "READ of size 4 at 0x1 thread T0\n@@ main.c:7 @@ main\n\n"
                                       "0x1 is located %s\n",
                                       placement);
    Str rest = str_of(report);
    SanitizerReport finding;
    assert_true(sanitizer_report_next(&rest, &finding));
    assert_int_equal(finding.frames[0].position.line, 7);
    return (SanitizerReport){.offset = finding.offset, .size = finding.size};
}

TEST(older_and_newer_reports_place_an_access_alike) {
    assert_int_equal(outside("4 bytes to the right of 16-byte region [0x1,0x2)").offset, 20);
    assert_int_equal(outside("4 bytes after 16-byte region [0x1,0x2)").offset, 20);
    assert_int_equal(outside("4 bytes to the left of 16-byte region [0x1,0x2)").offset, -4);
    assert_int_equal(outside("4 bytes before 16-byte region [0x1,0x2)").offset, -4);
    assert_int_equal(
        outside("0 bytes after global variable 'g' defined in 'main.c:1:5' (0x1) of size 40").size,
        40);
}

TEST(a_far_access_is_pinned_on_no_object) {
    assert_int_equal(outside("400 bytes after 16-byte region [0x1,0x2)").size, UNKNOWN_SIZE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(branches_are_followed_as_on_a_judge),
        cmocka_unit_test(only_a_cut_to_32_bits_is_a_wrap),
        cmocka_unit_test(older_and_newer_reports_place_an_access_alike),
        cmocka_unit_test(a_far_access_is_pinned_on_no_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
