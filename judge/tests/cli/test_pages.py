"""index.html and the feedback files, as a browser shows them."""

import base64
import json
import re
import shutil

import pytest
from harness import Judge

DOT = base64.b64decode("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=")
ATTACK = "</script><img src=x onerror=window.broken=1>"
STATEMENT = f"""Add $a_1 \\le 10^9$ to b. ![dot](dot.gif) ![far](http://far.invalid/a.png)

<p style="background:url(http://far.invalid/b)">1<=b <a href="javascript:window.broken=1">go</a>
</article></section><script>window.broken=1</script>{ATTACK}
"""
PROBLEM = """title: Sum <b>&
statement: statement.md
testdata: data
rules: classroom
tests:
  - {group: small, cases: [{input: 1 2, output: 3}, {input: 2 2, output: 4}]}
  - group: large
    hint: Use `long long`.
    cases: [{input: 2000000000 2000000000, output: 4000000000}]
  - {group: secret, hidden: true, cases: [{input: -7351 -2, output: -7353}]}
"""
ASSIGNMENT = """title: Lab <3
start: 2026-03-04 08:00
deadline: 2026-03-04 12:00
late_penalty: 20%
problems: [sum]
"""
LONG_WAY = """#include <stdio.h>
static long long NAME(long long P, long long Q) { /* COMMENT */
    while (Q != 0) {
        unsigned long long carry = (unsigned long long)(P & Q) << 1;
        P = P ^ Q;
        Q = (long long)carry;
    }
    return P;
}
int main(void) {
    long long P[2] = {0, 0}, total = 0;
    for (int Q = 0; Q < 2; Q++)
        if (scanf("%lld", &P[Q]) == 1 && P[Q] != 0) total = NAME(total, P[Q]);
    printf("%lld\\n", total);
}
"""


def adder(statement, kind="long long"):
    return f"""#include <stdio.h>
int main(void) {{ long long x, y; scanf("%lld %lld", &x, &y); {kind} a = x, b = y; {statement} }}
"""


def renamed(*names):
    return re.sub(r"\b(NAME|P|Q|COMMENT)\b", lambda word: names["NPQC".index(word[0][0])], LONG_WAY)


RIGHT = adder('printf("%lld\\n", a + b);')
NARROW = adder('printf("%d\\n", a + b);', "int")
ECHO = adder('printf("said %lld\\n", a); fprintf(stderr, "%lld", a);')
HOSTILE = adder(f'puts("{ATTACK}<!--\\x1b\\xff"); /* {ATTACK} \u202e */')
# Number, name, and the hour and source of each attempt.
CLASS = [
    ("9001", "Student A", {"09": renamed("add", "x", "y", "mine")}),
    ("9002", "Student B", {"10": renamed("plus", "left", "right", "two\nlines")}),
    ("9003", "学生甲", {"09": NARROW}),
    ("9004", "学生乙", {"09": NARROW}),
    ("9005", "Student Late", {"09": ECHO, "13": RIGHT}),
    ("9006", ATTACK, {"09": HOSTILE}),
    ("9007", "Student Gone", {}),
    ("9008", "Student Excused", {"09": "int main(void) { <b> }"}),
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    judge = Judge(*map(tmp_path_factory.mktemp, ["course", "cache", "scratch"]))
    judge.write("sum/problem.yaml", PROBLEM)
    judge.write("sum/statement.md", STATEMENT)
    judge.write("sum/dot.gif", DOT)
    judge.write("lab.yaml", ASSIGNMENT)
    judge.write("roster.csv", "Student ID,Name\n" + "".join(f"{c[0]},{c[1]}\n" for c in CLASS))
    judge.write("overrides.yaml", "- {student: 9008, score: 55, reason: worked with Student A}\n")
    for number, _, attempts in CLASS:
        for hour, source in attempts.items():
            judge.write(f"in/Lab_{number}_attempt_2026-03-04-{hour}-30-00_sum.c", source)
    return judge


def grade(course, out, *options):
    course("grade", "lab.yaml", "in", "--roster", "roster.csv", "--overrides", "overrides.yaml",
           "--out", out, *options, status=1)
    return course.folder / out


@pytest.fixture(scope="module")
def out(course):
    return grade(course, "out")


def column(browser, number):
    return browser.texts(f"tbody td:nth-child({number})")


def row_of(browser, user):
    return browser.texts(f"tbody tr:nth-child({[c[0] for c in CLASS].index(user) + 1}) td")


def open_run(browser, out, number, **size):
    browser.open(out / "index.html", "status", **size)
    browser.act(f"#status tbody tr:nth-child({number}) a", "click()")


def test_overview_says_what_to_do_and_what_to_teach(browser, out):
    browser.open(out / "index.html")
    assert browser.texts(".missing a") == ["9007 Student Gone"]
    assert browser.texts(".histogram b") == list("10000102102")
    assert browser.texts(".headline")[0] == "2 students fail only large"
    assert browser.texts(".mistake .aside")[0] == "Use long long."
    assert browser.texts(".mistake .names a")[:2] == ["9003 学生甲", "9004 学生乙"]
    assert "2 students: wraps-32-bits" in browser.texts(".headline")


def test_statement_reads_well_and_is_harmless(browser, out):
    browser.open(out / "index.html", "problem")
    assert browser.texts("h2") == ["Sum <b>&"]
    assert browser.texts(".statement semantics > mrow") == ["a1≤109"]
    assert "1<=b go" in browser.texts(".statement")[0]
    assert browser.texts(".lost-image") == ["far", "x"]
    assert browser.run("[...document.images].map(image => image.naturalWidth)") == [1]
    browser.act(".statement a", "click()")


def test_status_is_sorted_and_filtered_from_the_keyboard(browser, out):
    browser.open(out / "index.html", "status")
    assert column(browser, 5)[:3] == ["*Accepted (100%)", "*Accepted (100%)", "Wrong Answer"]
    assert column(browser, 5)[4:6] == ["Wrong Answer not counted", "Accepted late"]
    browser.act("#status th:nth-child(6) button", "focus()")
    browser.press("Enter", 13, "\r")
    assert column(browser, 6) == ["0", "0", "0", "75", "75", "100", "100", "100", ""]
    browser.press("Enter", 13, "\r")
    assert column(browser, 6) == ["100", "100", "100", "75", "75", "0", "0", "0", ""]
    browser.act("#status select:not([hidden])", "focus()")
    browser.press("ArrowDown", 40)
    assert column(browser, 2) == ["9001", "9002", "9005"]
    browser.type("#status input", "student LATE")
    assert column(browser, 2) == ["9005"]

    browser.act("#status tbody a", "focus()")
    browser.press("Enter", 13, "\r")
    assert browser.texts(".figures li")[1:4] == ["100raw score", "-20late penalty", "80score"]
    browser.run("history.back()")
    browser.wait_for("#status.shown")
    assert column(browser, 2) == ["9005"]
    assert browser.run("document.activeElement.textContent") == "Accepted"


def test_penalties_and_overrides_stand_apart(browser, out):
    browser.open(out / "index.html", "grades")
    assert row_of(browser, "9005")[4:] == ["2", "100", "-20 late", "", "80", "80"]
    assert row_of(browser, "9007")[3:] == ["Missing", "0", "", "", "", "", ""]
    assert row_of(browser, "9008")[5:] == ["0", "", "55 worked with Student A", "55", "55"]


def test_a_submission_shows_what_defends_its_grade(browser, out):
    open_run(browser, out, 3)
    results = json.loads((out / "results.json").read_text())
    saved = results["submissions"][2]
    assert browser.texts("[open] pre") == ["2000000000 2000000000", "4000000000", "-294967296"]
    assert browser.texts(".tests td:nth-child(2)") == ["AC", "AC", "WA", "AC"]
    record = " ".join(browser.texts("dd"))
    for fact in (saved["compiler"], saved["flags"], saved["files"][0]["hash"], "1s, 128MB"):
        assert fact in record
    assert results["problems"][0]["tests_hash"] in record


def test_hostile_names_sources_and_outputs_stay_text(browser, out):
    open_run(browser, out, 7)
    assert ATTACK in browser.texts("h2")[0]
    assert browser.texts("details[open] pre")[2] == ATTACK + "<!--\\x1B\\xFF"
    assert browser.texts(".source li") == HOSTILE.replace("\u202e", "\\u202E").splitlines()
    for view in ("overview", "status", "grades", "ranklist", "map"):
        browser.act(f'nav [href="#{view}"]', "click()")
        assert any(ATTACK in text for text in browser.texts(":is(td, a)")), view
    for view in ("run-99", "pair-0", "pair-of-3", "detail", "%"):
        browser.run(f"location.hash = '{view}'")
        assert browser.run("document.querySelector('.shown').id") == "overview"


def test_map_has_a_cell_for_each_student_and_test(browser, out):
    browser.open(out / "index.html", "map")
    assert "".join(browser.texts("td[data-letter]")) == "AAAA" * 2 + "AAWA" * 2 + "AAAAWWWWCCCC"
    browser.act("#map th:nth-child(6) button", "click()")
    assert "".join(column(browser, 6)) == "AAACWWW"


def test_a_marked_result_leads_to_the_pair(browser, out):
    browser.open(out / "index.html", "status")
    browser.act("#status .similar", "click()")
    assert [text[:14] for text in browser.texts("h2")] == ["9001 Student A", "9002 Student B"]
    assert browser.texts(".comment") == ["/* mine */", "/* two", "lines */"]
    browser.act("[data-passage]", "click()")
    assert {"x = x ^ y;", "left = left ^ right;"} <= set(browser.texts(".twin"))


def test_starter_code_is_no_sign_of_copying(course, out):
    course.write("given.c", LONG_WAY.replace("\n", "\r\n").encode("utf-16"))
    assert "*Accepted" in (out / "index.html").read_text()
    page = (grade(course, "given", "--starter", "given.c") / "index.html").read_text()
    assert "*Accepted" not in page and "No similar programs" in page


def test_huge_starter_code_is_refused(course):
    course.write("huge.c", " " * (5 << 20))
    options = ("--out", "refused", "--starter", "huge.c")
    assert "huge.c" in course("grade", "lab.yaml", "in", *options, status=2, memory_mb=200).stderr


def test_icpc_ranklist_in_chinese(browser, course):
    out = grade(course, "zh", "--ranklist", "icpc", "--lang", "zh")
    browser.open(out / "index.html", "ranklist")
    assert browser.texts("th") == ["名次", "用户", "姓名", "解决", "罚时", "A"]
    assert column(browser, 6)[:3] == ["01:30:00", "02:30:00", "(-1)"]
    assert browser.texts(".first-solver") == ["01:30:00"]
    browser.act("nav a", "click()")
    assert browser.texts(".headline")[0] == "2 名学生仅未通过 large"


def test_no_view_is_wider_than_a_phone(browser, out):
    open_run(browser, out, 7, width=360)
    links = browser.run("[location.hash, document.querySelector('.pairs td:last-child a').hash]")
    for view in "overview problem status grades ranklist map copying".split() + links:
        browser.run(f"location.hash = '{view}'")
        assert browser.run("document.documentElement.scrollWidth") <= 360, view


def multiplied(course, out, students):
    """The page of a class that has this many students like the third."""
    folder = shutil.copytree(out, course.folder / f"class-of-{students}")
    results = json.loads((folder / "results.json").read_text())
    student, submission = results["gradebook"]["students"][2], results["submissions"][2]
    results["gradebook"]["students"] = [{**student, "user": str(n)} for n in range(students)]
    results["submissions"] = [
        {**submission, "user": str(n), "attempt": {**submission["attempt"], "student": n}}
        for n in range(students)
    ]
    results["similarities"]["pairs"] = []
    (folder / "results.json").write_text(json.dumps(results))
    course("report", folder, memory_mb=200)
    return folder / "index.html"


def test_a_large_class_is_paged_on_screen_and_whole_on_paper(browser, course, out):
    small, large = multiplied(course, out, 250), multiplied(course, out, 1000)
    assert large.stat().st_size < 4 * small.stat().st_size < 4 * 250 * 6000
    browser.open(small, "status")
    for _ in range(3):
        browser.act('#status [data-step="1"]', "click()")
    assert column(browser, 2) == [str(n) for n in range(200, 250)]
    rows = "document.querySelector('#status tbody').rows.length"
    browser.run(f"addEventListener('beforeprint', () => window.printed = {rows})")
    browser.call("Page.printToPDF")
    assert browser.run("window.printed") == 250
    assert browser.texts("output") == ["201–250 / 250"]
    assert len(column(browser, 2)) == 50


def test_feedback_is_about_one_student_and_keeps_hidden_data_back(out):
    assert sorted(path.stem for path in (out / "feedback").iterdir()) == [c[0] for c in CLASS]
    assert "said -7351" in (out / "index.html").read_text()
    for number, _, _ in CLASS:
        text = (out / "feedback" / f"{number}.html").read_text()
        text = re.sub("[0-9a-f]{64}", "", text)
        for other, name, _ in CLASS:
            assert other == number or (other not in text and name not in text)
        assert not re.search(r"-735[13]|<script|\*Accepted|similar", text)


def test_feedback_reads_without_scripts(browser, out):
    browser.open(out / "feedback" / "9005.html")
    text = browser.run("document.body.innerText")
    assert "Total: 80 / 100" in text and "attempt 1 of 2" in text and "late penalty" in text
    browser.open(out / "feedback" / "9006.html")
    assert browser.run("document.querySelector('h1').textContent") == f"9006 {ATTACK}"
