#include "unit.h"

#include "base/rng.h"
#include "report/compile_error.h"
#include "report/terminal/block.h"

TEST(wrapping_keeps_every_word_and_fits_the_width) {
    static const char *const pieces[] = {"a ", "longer ", "`--option` ", "过河", "卒，", "。"};
    for (uint64_t seed = 0; seed < 200; seed++) {
        Rng rng = {seed};
        AUTO(buf_free) Buf text = {0};
        AUTO(buf_free) Buf shown = {0};
        for (size_t i = 0; i < 40; i++)
            buf_puts(&text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        Terminal term = terminal_into(&shown, LANG_EN);
        term.width = 30 + rng_below(&rng, 50);
        term_print(&term, STYLE_PLAIN, "    ");
        term_wrap(&term, 4, STYLE_PLAIN, text.data);
        fclose(term.out);
        for (Str rest = buf_str(&shown), line; str_next(&rest, '\n', &line);)
            assert_true(str_starts(line, "    ") && text_width(line) <= term.width);
        buf_replace(&text, " ", "");
        buf_replace(&shown, " ", "");
        buf_replace(&shown, "\n", "");
        assert_string_equal(shown.data, text.data);
    }
}

TEST(blocks_show_what_would_be_invisible) {
    static const struct {
        const char *text;
        Blanks blanks;
        const char *shown;
    } cases[] = {
        {"", BLANKS_PLAIN, "  T\n  | (nothing)\n"},
        {"1 \t2\r\n\n3", BLANKS_VISIBLE, "  T\n  | 1·→2␍↵\n  | ↵\n  | 3\n"},
        {"1\u00A02\r\n", BLANKS_PLAIN, "  T\n  | 1\\u00A02\n"},
        {"\xC7\xEB\xCA\xE4\xC8\xEB\n", BLANKS_PLAIN, "  T (GBK)\n  | 请输入\n"},
        {"\033[2J\xFF", BLANKS_PLAIN, "  T\n  | \\x1B[2J\\xFF\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(buf_free) Buf shown = {0};
        const Terminal term = terminal_into(&shown, LANG_EN);
        block_print(&term, "T", &(Block){.text = str_of(cases[i].text), .blanks = cases[i].blanks});
        fclose(term.out);
        assert_string_equal(shown.data, cases[i].shown);
    }
}

TEST(the_first_compile_error_is_found) {
    static const struct {
        const char *messages, *file;
        unsigned line, column;
        const char *text;
    } cases[] = {
        {"a.c:2:1: warning: x\n    2 | puts(\": error: no\");\na.c:3:5: error: y\na.c:4:1: error: "
         "z\n",
         "a.c", 3, 5, "y"},
        {"b(1).c:1:10: fatal error: conio.h: No such file\n", "b(1).c", 1, 10,
         "conio.h: No such file"},
        {"ld: a.o: in function `main':\na.c:(.text+0x5): undefined reference to `f'\n"
         "collect2: error: ld returned 1 exit status\n",
         "", 0, 0, "undefined reference to `f'"},
        {"a.pas(3,14) Error: Identifier not found\n", "a.pas", 3, 14, "Identifier not found"},
        {"  File \"a.py\", line 7\n    x =\n       ^\nSyntaxError: invalid syntax\n", "a.py", 7, 0,
         "SyntaxError: invalid syntax"},
        {"the source is too long\nmore\n", "", 0, 0, "the source is too long"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const CompileError found = first_compile_error(cases[i].messages);
        assert_true(str_is(found.file, cases[i].file));
        assert_true(str_is(found.text, cases[i].text));
        assert_int_equal(found.line, cases[i].line);
        assert_int_equal(found.column, cases[i].column);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrapping_keeps_every_word_and_fits_the_width),
        cmocka_unit_test(blocks_show_what_would_be_invisible),
        cmocka_unit_test(the_first_compile_error_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
