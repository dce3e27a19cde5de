#include "unit.h"

#include <unistd.h>

#include "base/file.h"
#include "markup/html_filter.h"
#include "markup/inline_images.h"
#include "markup/markdown.h"

typedef struct {
    const char *given, *wanted;
} Case;

static void filter(Buf *out, Str html) {
    html_filter(out, html, HTML_FOR_PAGE);
}

static void statement_to_html(Buf *out, Str markdown) {
    markdown_to_html(out, markdown, HTML_FOR_PAGE);
}

static void check(void (*convert)(Buf *, Str), const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        AUTO(buf_free) Buf out = {0};
        convert(&out, str_of(cases[i].given));
        assert_string_equal(buf_str(&out).data, cases[i].wanted);
    }
}

TEST(documents_keep_their_structure) {
    static const Case cases[] = {
        {"<P ALIGN=center>a<BR/>b&hellip;</P>", "<p align=\"center\">a<br>b&hellip;</p>"},
        {"1<=n<20, a>b", "1&lt;=n&lt;20, a&gt;b"},
        {"vector<int> a<b and c>d <x>y</x>",
         "vector&lt;int&gt; a&lt;b and c&gt;d &lt;x&gt;y&lt;/x&gt;"},
        {"<p><a> <title> set<P></p>", "<p>&lt;a&gt; &lt;title&gt; set&lt;P&gt;</p>"},
        {"<span style='color:red'><font size=7>x</font></span><o:p></o:p>", "x"},
        {"<table><tr><td colspan = '2'>x", "<table><tr><td colspan=\"2\">x</td></tr></table>"},
        {"<a href='https://a.example/?b=\"'>x</a>",
         "<a href=\"https://a.example/?b=&quot;\" rel=\"noreferrer\">x</a>"},
        {"<img src=\"data:image/png;base64,AA\">", "<img src=\"data:image/png;base64,AA\">"},
    };
    check(filter, cases, COUNT_OF(cases));
}

TEST(nothing_runs_loads_or_leaves_the_statement) {
    static const Case cases[] = {
        {"a<script>x<b>y</b></SCRIPT >b<style media=all>*{}", "ab"},
        {"<b onmouseover=x id=status class=AC style=y>z</b>", "<b>z</b>"},
        {"<a href=\" javascript:x\">z</a>", "<a rel=\"noreferrer\">z</a>"},
        {"<a href=\"&#106;avascript:x\">z</a>", "<a rel=\"noreferrer\">z</a>"},
        {"<a href=\"data:text/html,x\">z</a>", "<a rel=\"noreferrer\">z</a>"},
        {"<img src=//a.example/b.png onerror=x>",
         "<span class=\"lost-image\">//a.example/b.png</span>"},
        {"<img alt='<b>' src=b.png>", "<span class=\"lost-image\">&lt;b&gt;</span>"},
        {"<meta http-equiv='refresh'><link href='x'><svg/onload=x>", ""},
        {"<base href=x>", "&lt;base href=x&gt;"},
        {"</div></article></section>x<!-- y", "x"},
        {"<b><i>x</b>y</i>", "<b><i>x</i></b>y"},
        {"<b title=\"", "&lt;b title=&quot;"},
    };
    check(filter, cases, COUNT_OF(cases));
}

#define FORMULA(typed) FORMULA_TAG typed "</span>"

TEST(formulas_are_told_from_markdown_and_dollars) {
    static const Case cases[] = {
        {"*a* `<b>`", "<p><em>a</em> <code>&lt;b&gt;</code></p>\n"},
        {"[a](javascript:x)", "<p><a rel=\"noreferrer\">a</a></p>\n"},
        {"$a*b<c$$\\{d*e\\}$", "<p>" FORMULA("$a*b&lt;c$") FORMULA("$\\{d*e\\}$") "</p>\n"},
        {"$$\na\n- b\n$$", "<p>" FORMULA("$$\na\n- b\n$$") "</p>\n"},
        {"<p>$a &lt; b$</p>", "<p>" FORMULA("$a &lt; b$") "</p>\n"},
        {"$\\text{if $x$}$", "<p>" FORMULA("$\\text{if $x$}$") "</p>\n"},
        {"$ n $, $1 \\le n $.", "<p>" FORMULA("$ n $") ", " FORMULA("$1 \\le n $") ".</p>\n"},
        {"$5, *or* $n$", "<p>$5, <em>or</em> " FORMULA("$n$") "</p>\n"},
        {"costs $5 and the other $10", "<p>costs $5 and the other $10</p>\n"},
        {"$5 < a, $\\pi$", "<p>$5 &lt; a, " FORMULA("$\\pi$") "</p>\n"},
        {"$5，求$n$", "<p>$5，求" FORMULA("$n$") "</p>\n"},
        {"    $.\n    .$", "<pre><code>$.\n.$\n</code></pre>\n"},
        {"> $$\n> a$$", "<blockquote>\n<p>" FORMULA("$$\n a$$") "</p>\n</blockquote>\n"},
        {"$5-$10", "<p>$5-$10</p>\n"},
        {"5$ or 10$", "<p>5$ or 10$</p>\n"},
        {"\\$a\\$", "<p>$a$</p>\n"},
        {"`$a&lt;$` `$` `$`", "<p><code>$a&amp;lt;$</code> <code>$</code> <code>$</code></p>\n"},
        {"```\n$.\n.$\n```", "<pre><code>$.\n.$\n</code></pre>\n"},
        {"[a](http://a.example/$\"$)",
         "<p><a href=\"http://a.example/$&quot;$\" rel=\"noreferrer\">a</a></p>\n"},
        {"\xFF", "<p>\xEF\xBF\xBD</p>\n"},
    };
    check(statement_to_html, cases, COUNT_OF(cases));
}

TEST(what_follows_the_text_in_memory_is_not_read) {
    static const struct {
        const char *memory, *wanted;
    } cases[] = {
        {"[a](b)", "<p>[a](b</p>\n"},
        {"12.", "<p>12</p>\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(buf_free) Buf out = {0};
        statement_to_html(&out, (Str){cases[i].memory, strlen(cases[i].memory) - 1});
        assert_string_equal(buf_str(&out).data, cases[i].wanted);
    }
}

TEST(deep_nesting_keeps_its_text) {
    static const char *const shapes[][3] = {
        {"", "<div>", "deep"}, {"$", "{", "deep$"}, {"", "${", "deep"}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        AUTO(buf_free) Buf given = {0}, out = {0};
        buf_puts(&given, shapes[i][0]);
        for (int depth = 0; depth < 200000; depth++)
            buf_puts(&given, shapes[i][1]);
        buf_puts(&given, shapes[i][2]);
        statement_to_html(&out, buf_str(&given));
        assert_contains(out.data, "eep");
        assert_true(out.len < 12 * given.len);
    }
}

TEST(only_images_under_the_folder_are_inlined) {
    char top[] = "/tmp/images-XXXXXX";
    assert_non_null(mkdtemp(top));
    AUTO_FREE char *folder = path_join(top, "p"), *inside = path_join(top, "p/a b.png");
    AUTO_FREE char *outside = path_join(top, "out.png"), *link = path_join(top, "p/link.png");
    AUTO_FREE char *huge = path_join(top, "p/huge.png");
    Error error;
    assert_true(folder_make(folder, &error) && file_write(inside, STR("abc"), &error) &&
                file_write(outside, STR("abc"), &error) && file_write(huge, STR(""), &error));
    assert_true(symlink(outside, link) == 0 && truncate(huge, 17 * MIB) == 0);
    AUTO(buf_free) Buf out = {0};
    statement_inline_images(&out,
                            STR("![](a%20b.png \"t\") <img src='./a b.png'> ![](../out.png) "
                                "![](link.png) ![](huge.png) ![](none.png) src="),
                            folder);
    tree_remove(top);
    assert_string_equal(out.data, "![](data:image/png;base64,YWJj \"t\") "
                                  "<img src='data:image/png;base64,YWJj'> ![](../out.png) "
                                  "![](link.png) ![](huge.png) ![](none.png) src=");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents_keep_their_structure),
        cmocka_unit_test(nothing_runs_loads_or_leaves_the_statement),
        cmocka_unit_test(formulas_are_told_from_markdown_and_dollars),
        cmocka_unit_test(what_follows_the_text_in_memory_is_not_read),
        cmocka_unit_test(deep_nesting_keeps_its_text),
        cmocka_unit_test(only_images_under_the_folder_are_inlined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
