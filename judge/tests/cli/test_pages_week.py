"""The pages of an assignment with long tests, an interactive problem and hand-ins in doubt."""

import base64
import json
import re
import shutil

import pytest
from harness import Judge

LINES = [(n, 1) for n in range(1, 501)]
LINES[343] = (1900000000, 1900000000)
NEAR = LINES[200:400]  # The wrong sum is inside the first kilobyte of the output.
HIDDEN = [(-7351, n) for n in range(400)] + [LINES[343]]
SMALL = "".join(f"      - {{input: 1900000000 {1900000000 + n}, output: {3800000000 + n}}}\n"
                for n in range(12))
SUMS = f"""rules: classroom
testdata: data
tests:
  - {{group: plain, cases: [{{input: 1 2, output: 3}}]}}
  - {{group: long, stored: [long]}}
  - group: small
    hint: A sum can exceed 32 bits, so the type that holds it must be wider than the inputs' type.
    cases:
{SMALL}  - {{group: near, stored: [near]}}
  - {{group: secret, hidden: true, stored: [secret]}}
"""
ECHO = """rules: classroom
testdata: data
interactor: talk.c
tests:
  - {group: open, cases: [{input: 7, output: 0}]}
  - {group: odd, disputed: The statement is silent on zero., cases: [{input: 0, output: 0}]}
"""
TALK = """#include <stdio.h>
int main(int count, char **words) {
    int n, reply;
    fscanf(fopen(words[1], "r"), "%d", &n);
    for (int i = 0; i < 2; i++) {
        printf("%d\\n", n + i);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != n + i) return 1;
    }
}
"""
LONG_NAME = "Hubert Blaine Wolfeschlegelsteinhausenbergerdorff " * 3 + "Senior"
NAMES = {"8001": "Jörg Müller", "8002": "Łukasz Żak", "8003": LONG_NAME, "8004": "Two Drafts",
         "8005": "Set By Hand", **{str(8100 + n): f"Absent {n}" for n in range(10)}}


def sums(body, before=""):
    loop = f'while (scanf("%lld %lld", &a, &b) == 2) printf("%lld\\n", {body});'
    return f"#include <stdio.h>\n{before}int main(void) {{ long long a, b; {loop} }}\n"


def echo(reply):
    loop = f'while (scanf("%d", &n) == 1) printf("%d\\n", {reply}), fflush(stdout);'
    return f"#include <stdio.h>\nint main(void) {{ int n; {loop} }}\n"


STEPS = ["x += x / 3;", "if (x & 1) x ^= 5;", "while (x > 9) x >>= 1;", "x = x * x - 1;", "x = -x;"]
COPIED = "int work(int x) {\n" + "".join(f"{STEPS[n * n // 7 % 5]}\n" for n in range(90)) + "return x; }\n"
HAND_INS = {
    "8001_attempt_2026-03-04-09-00-00_sums.c": sums("a + b > 3700000000 ? 0 : a + b"),
    "8001_attempt_2026-03-04-09-00-00_echo.c": echo("n == 8 ? 99 : n"),
    "8002_attempt_2026-03-04-09-10-00_sums.c": sums("a + b", COPIED),
    "8002_attempt_2026-03-04-09-10-00_echo.c": echo("n ? n : 5"),
    "8003_attempt_2026-03-04-09-20-00_sums.c": sums("(int)(a + b)", "// Notes.\n" * 150 + COPIED),
    "8004_attempt_2026-03-04-09-30-00_one.c": sums("a + b /* first draft */"),
    "8004_attempt_2026-03-04-09-30-00_two.c": sums("a - b /* second draft */"),
    "8005_attempt_2026-03-04-09-40-00_what.c": sums("b + a"),
    "9999_attempt_2026-03-04-09-50-00_sums.c": sums("a + b /* by a stranger */"),
}


def input_of(pairs):
    return "".join(f"{a} {b}\n" for a, b in pairs)


def answer_of(pairs):
    return "".join(f"{a + b}\n" for a, b in pairs)


def grade(week, out, *options):
    week("grade", "week.yaml", "in", "--roster", "roster.csv", "--overrides", "overrides.yaml",
         "--out", out, *options)
    return week.folder / out


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    judge = Judge(*map(tmp_path_factory.mktemp, ["week", "cache", "scratch"]))
    judge.write("sums/problem.yaml", SUMS)
    for name, pairs in (("long", LINES), ("near", NEAR), ("secret", HIDDEN)):
        judge.write(f"sums/data/{name}.in", input_of(pairs))
        judge.write(f"sums/data/{name}.out", answer_of(pairs))
    judge.write("echo/problem.yaml", ECHO)
    judge.write("echo/talk.c", TALK)
    judge.write("week.yaml", "problems: [sums, echo]\n")
    judge.write("roster.csv", "Student ID,Name\n" + "".join(f"{k},{v}\n" for k, v in NAMES.items()))
    judge.write("overrides.yaml", "".join(
        f"- {{student: 8005, problem: {name}, score: 70, reason: seen}}\n" for name in ("sums", "echo")))
    for name, source in HAND_INS.items():
        judge.write(f"in/Week_{name}", source)
    return judge


@pytest.fixture(scope="module")
def out(week):
    """Drawn again from the saved results, which must hold all that the pages need."""
    folder = grade(week, "out")
    drawn = {path: path.read_bytes() for path in folder.rglob("*.html")}
    week("report", folder)
    assert drawn == {path: path.read_bytes() for path in drawn}
    return folder


def open_run(browser, out, words, **size):
    browser.open(out / "index.html", f"status?search={words}", **size)
    browser.act("#status tbody a", "click()")


def each(browser, selector, value):
    return browser.run(f"[...document.querySelectorAll({json.dumps(selector)})].map(node => {value})")


def box(browser, selector):
    return browser.run(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")


def test_excerpts_of_a_long_test_are_numbered_cut_and_set_apart(browser, out):
    open_run(browser, out, "8001+A")
    assert each(browser, "[open] pre", "node.style.counterReset") == ["line 0", "line 343", "line 343"]
    assert browser.texts("[open] .differs") == ["3800000000", "0"]
    assert [text[2:] for text in browser.texts("[open] .cut")] == [
        f"the {end} is not shown" for end in ("rest", "start", "rest", "start", "rest")]
    assert input_of(LINES).startswith(browser.texts("[open] pre")[0] + "\n")
    assert box(browser, "[open] .apart")["bottom"] <= box(browser, "[open] .differs")["top"]
    links = each(browser, "[open] figcaption a", "node.getAttribute('href')")
    assert [(out / link).read_text() for link in links] == [input_of(LINES), answer_of(LINES)]
    browser.open(out / links[0])
    assert browser.run("document.body.textContent") == input_of(LINES)


def test_the_instructor_sees_every_failure_and_each_shows_its_difference(browser, out):
    browser.open(out / "feedback" / "8001.html")
    for_student = each(browser, "#run-1 .failure summary code", "node.textContent")
    open_run(browser, out, "8001+A")
    assert len(for_student) == 14
    assert browser.texts(".failure summary code") == for_student + ["secret"]
    assert browser.texts(".differs") == ["3800000000", "0"] * 3


def test_a_student_gets_the_whole_of_visible_tests_alone(browser, out):
    browser.open(out / "feedback" / "8001.html")
    files = dict(each(browser, "a[download]", "[node.download, node.href.split(',')[1]]"))
    files = {name: base64.b64decode(data).decode() for name, data in files.items()}
    assert files == {"long.in": input_of(LINES), "long.out": answer_of(LINES),
                     "near.in": input_of(NEAR), "near.out": answer_of(NEAR)}
    for page in (out / "feedback").iterdir():
        assert not re.search("-735|texts/", page.read_text())


def test_merged_shards_keep_the_whole_tests(week, out):
    parts = [grade(week, f"part{n}", "--shard", f"{n}/3", "--no-explain") for n in (1, 2, 3)]
    week("merge", *parts, "--out", "merged")
    assert {path.name for path in (week.folder / "merged" / "texts").iterdir()} == {
        path.name for path in (out / "texts").iterdir()}


def test_results_that_do_not_place_an_excerpt_get_no_invented_numbers(browser, week, out):
    old = shutil.copytree(out, week.folder / "old", ignore=shutil.ignore_patterns("texts"))
    results = json.loads((old / "results.json").read_text())
    for test in results["submissions"][0]["tests"]:
        for key in ("output_start", "expected_start", "expected_line"):
            test.pop(key, None)
    (old / "results.json").write_text(json.dumps(results))
    week("report", old)
    open_run(browser, old, "8001+A")
    assert each(browser, "[open] pre", "node.style.counterReset") == ["line 0", "", "line 343"]
    assert browser.texts("[open] figcaption a") == []


def test_an_interactive_failure_shows_the_exchange(browser, out):
    open_run(browser, out, "8001+B")
    assert browser.texts("[open] pre") == ["7", "< 7\n> 7\n< 8\n> 99"]


def test_the_terminal_shows_the_exchange_too(week):
    printed = week("run", "echo", "in/Week_8001_attempt_2026-03-04-09-00-00_echo.c", "--no-explain").stdout
    assert "    < 8\n    > 99\n" in printed


def test_hand_ins_in_doubt_show_their_sources_to_the_instructor_alone(browser, out):
    open_run(browser, out, "8004")
    assert re.findall(r"\w+ draft", " ".join(browser.texts(".source"))) == ["first draft", "second draft"]
    open_run(browser, out, "unmatched")
    assert "by a stranger" in browser.texts(".source")[0]
    assert not any(re.search("draft \\*|stranger", page.read_text()) for page in (out / "feedback").iterdir())


def test_a_score_set_by_hand_is_not_called_ungraded(browser, out):
    browser.open(out / "feedback" / "8005.html")
    text = browser.run("document.body.innerText")
    assert "set by the instructor" in text and not re.search("not graded|Ambiguous", text)


def test_overview_keeps_decisions_apart_and_sums_up_each_problem(browser, out):
    browser.open(out / "index.html")
    assert browser.texts(".attention[open] td:nth-child(2)") == ["Ambiguous", "Ambiguous", "Unmatched"]
    assert len(browser.texts(".missing a")) == 21
    assert browser.texts(".problems tr:last-child td") == ["B · echo", "3", "0", "56.67"]
    assert browser.run("document.body.innerText").count("silent on zero") == 1


def test_the_ranklists_agree_with_the_grades_and_the_clock(browser, week, out):
    browser.open(out / "index.html", "ranklist")
    assert browser.texts("tbody td:first-child")[:5] == ["1", "2", "3", "4", ""]
    assert browser.texts("tbody td:nth-child(5)")[:2] == ["150", "140"]
    contest = shutil.copytree(out, week.folder / "contest")
    results = json.loads((contest / "results.json").read_text())
    solved = next(each for each in results["submissions"] if each["verdict"] == "AC")
    handed_in = solved["submitted"]
    for start, stamp, shown, first in ((-60, handed_in, "00:01:00", 1), (60, handed_in, "", 0),
                                       (-60, 0, "no time", 0)):
        results["gradebook"].update(ranklist="icpc", start=handed_in + start)
        solved["submitted"] = stamp
        (contest / "results.json").write_text(json.dumps(results))
        week("report", contest)
        browser.open(contest / "index.html", "ranklist?search=8002")
        assert browser.texts("tbody td:nth-child(6)") == [shown]
        assert len(browser.texts(".first-solver")) == first


@pytest.mark.parametrize("typed, user", [("muller", "8001"), ("MÜLLER jorg", "8001"), ("lukasz zak", "8002")])
def test_search_passes_over_accents(browser, out, typed, user):
    browser.open(out / "index.html", "ranklist")
    browser.type("#ranklist input", typed)
    assert browser.texts("tbody td:nth-child(2)") == [user]


def test_a_long_name_pushes_no_column_out(browser, out):
    browser.open(out / "index.html")
    for view in ("status", "grades", "ranklist", "copying"):
        browser.run(f"location.hash = '{view}'")
        assert each(browser, ".shown .scroll", "node.scrollWidth - node.clientWidth") == [0], view


def test_the_address_holds_filters_and_order(browser, out):
    browser.open(out / "index.html", "status")
    browser.type("#status input", "800")
    browser.act("#status select", "focus()")
    browser.press("ArrowDown", 40)
    for _ in range(2):
        browser.act("#status th:nth-child(2) button", "click()")
    browser.open(out / "index.html", browser.run("location.hash")[1:])
    assert browser.texts("tbody td:nth-child(2)") == ["8005", "8004", "8003", "8002", "8001"]
    browser.run("location.hash = 'status?only5=Gone&sort=99&page=7'")
    assert browser.texts("tbody tr") == []


def test_links_outlast_a_regrade_and_a_dead_one_says_so(browser, week, out):
    links = {}
    for user in ("8001", "8003"):
        open_run(browser, out, f"{user}+A")
        links[user] = browser.run("location.hash")[1:]
    browser.act("#detail .similar", "click()")
    pair = browser.run("location.hash")[1:]
    shutil.copytree(week.folder / "in", week.folder / "later", ignore=shutil.ignore_patterns("*_8001_*"))
    week.write("later/Week_8002_attempt_2026-03-04-08-00-00_sums.c", "nothing yet")
    week("grade", "week.yaml", "later", "--roster", "roster.csv", "--out", "again", "--no-explain")
    for link, users in ((links["8003"], ["8003"]), (pair, ["8002", "8003"])):
        browser.open(week.folder / "again" / "index.html", link)
        assert [text[:4] for text in browser.texts("h2")] == users
        assert each(browser, "#dead-link", "node.checkVisibility()") == [False]
    for dead in (links["8001"], "run-3", "pair-1", "sum-0"):
        browser.run(f"location.hash = '{dead}'")
        assert each(browser, "#dead-link, #overview", "node.checkVisibility()") == [True, True]


@pytest.mark.parametrize("width", [1280, 390])
def test_both_copies_of_a_passage_stay_in_sight(browser, out, width):
    browser.open(out / "index.html", "copying", width=width)
    browser.act(".pairs td:last-child a", "click()")
    facts = browser.texts(".pair-facts")
    assert re.match("Accepted.*09:10", facts[0]) and re.match("Wrong Answer.*09:20", facts[1])
    browser.act("[data-passage]", "click()")
    on_top = """(() => { const line = node.querySelector('.twin'), at = line.getBoundingClientRect();
        return line.contains(document.elementFromPoint(at.x + 20, at.y + at.height / 2)); })()"""
    assert each(browser, ".pane", on_top) == [True, True]


def test_feedback_suits_a_phone(browser, out):
    browser.open(out / "feedback" / "8001.html", width=390)
    assert each(browser, ".contents li", "node.textContent") == ["sums Wrong Answer", "echo Wrong Answer"]
    assert max(each(browser, ".groups td", "node.getBoundingClientRect().right")) <= 390
    assert browser.run("document.documentElement.scrollWidth") <= 390


def test_pages_follow_a_dark_scheme_and_print_light_and_unfolded(browser, out):
    paper = "getComputedStyle(document.body).backgroundColor"
    dark = [{"name": "prefers-color-scheme", "value": "dark"}]
    try:
        browser.call("Emulation.setEmulatedMedia", features=dark)
        for page in ("index.html", "feedback/8001.html"):
            browser.open(out / page)
            assert max(map(int, re.findall(r"\d+", browser.run(paper)))) < 50
        assert not all(each(browser, "details pre", "node.checkVisibility()"))
        browser.call("Emulation.setEmulatedMedia", media="print", features=dark)
        assert browser.run(paper) == "rgb(255, 255, 255)"
        assert all(each(browser, "details :is(pre, table)", "node.checkVisibility()"))
    finally:
        browser.call("Emulation.setEmulatedMedia")
