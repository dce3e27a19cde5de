"""A third language is one new file, and no language needs a locale.

The pseudo-language `xx` of judge/po/pseudo.py gives every vowel an accent, so a word with a plain
vowel is either data or was never translated.
"""

import copy
import html
import re
import zipfile

import pytest

from harness import JUDGE, SUM_C

PSEUDO = JUDGE.parent / "pseudo" / "judge"
# It prints the difference, and nothing if that is 0. `scanf` lacks an `&` where it is never reached.
WRONG_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b);\nif (a > 99) scanf("%d", a);\n' \
    'if (a != b) printf("%d\\n", a - b); }\n'
FPS = """<fps version="1.2"><item><title>x</title><time_limit unit="s">1</time_limit>
<sample_input>1</sample_input><sample_output>1</sample_output></item></fps>"""


@pytest.fixture
def pseudo(judge):
    if not PSEUDO.exists():
        pytest.skip(f"needs `make {PSEUDO}`")
    other = copy.copy(judge)
    other.command = [PSEUDO]
    return lambda *arguments, **more: other(*arguments, "--lang", "xx", **more)


@pytest.fixture
def hand_ins(judge):
    judge.tests([("2 2\n", "4\n"), ("1 2\n", "3\n")], name="t")
    judge.write("h/20260001.c", SUM_C)
    judge.write("h/20260002.c", WRONG_C)
    judge.write("h/20260003.zip", "damaged")


def english(text):
    """Each run of two or more words that have a plain vowel and no accent."""
    word = r"[A-Za-z]*[aeiouyAEIOUY][a-z]*"
    return set(re.findall(rf"(?<![\w./-]){word}(?: {word})+(?![\w/-])", text))


def assert_translated(text):
    assert re.search("[àéîöü]", text)
    assert not english(text)


def words_of(page):
    """With the attributes that people read, but without code and what programs wrote."""
    page = re.sub(r"<(script|style|pre|ol)>.*?</\1>", "\n", page.read_text(), flags=re.S)
    labels = re.findall(r'(?:title|placeholder|aria-label|data-all)="([^"]*)"', page)
    return html.unescape("\n".join([re.sub(r"<[^>]*>", "\n", page), *labels]))


def without_code(text):
    return re.sub(r"(?m)^ *\d* \|.*$", "", text)


@pytest.mark.parametrize("form", ["table", "markdown"])
@pytest.mark.parametrize("sources", [["h/20260002.c"], ["h/20260001.c", "h/20260002.c"]])
def test_the_report_of_a_run_and_its_notes(judge, pseudo, hand_ins, sources, form):
    assert judge.json("run", "t", *sources)["submissions"][-1]["notes"]
    assert_translated(without_code(pseudo("run", "t", *sources, "--format", form, status=1).stdout))


@pytest.mark.parametrize("command", ["", *"run hunt grade report merge new gen check harden import export".split()])
def test_help(pseudo, command):
    text = pseudo(*command.split(), "--help", status=0).stdout
    text = re.sub(r"(?m)^ *(\S+: )?judge [a-z].*$", "", text)  # usage and examples
    assert_translated(re.sub(r"--[\w-]+ [A-Z]+", "", text))


@pytest.mark.parametrize("arguments", [["run", "p", "a.c"], ["run", "--nonsense"], ["report", "p"]])
def test_errors(judge, pseudo, arguments):
    judge.write("p/problem.yaml", "time_limt: 1s\n")
    judge.write("a.c", SUM_C)
    assert_translated(re.sub(r"`[^`]*`", "", pseudo(*arguments, status=2).stderr))
    chinese = judge(*arguments, status=2, env={"LANG": "zh_CN.UTF-8", "LOCPATH": "/nonexistent"}).stderr
    assert re.search("[一-鿿]{2}", chinese)
    assert not english(re.sub(r"`[^`]*`", "", chinese))


def test_import_notes(judge, pseudo):
    judge.write("x.xml", FPS)
    plain = judge("import", "x.xml", "--out", "a")
    assert re.search("memory", plain.stdout + plain.stderr)
    done = pseudo("import", "x.xml", "--out", "b")
    assert_translated(re.sub(r"`[^`]*`", "", done.stdout + done.stderr))


def test_results_of_a_judge_without_the_language_are_worded_in_it(judge, pseudo, hand_ins):
    judge("grade", "t", "h", "--out", "o", status=1)
    assert_translated(pseudo("report", "o").stdout)
    pages = [judge.folder / "o/index.html", *(judge.folder / "o/feedback").glob("*.html")]
    assert len(pages) == 4
    for page in pages:
        assert '<html lang="xx">' in page.read_text()
        assert_translated(re.sub(r"(?m)^(gcc|cc|clang|.*clang version|-std).*$", "", words_of(page)))
    with zipfile.ZipFile(judge.folder / "o/grades.xlsx") as book:
        assert_translated(re.sub(r"<[^>]*>", "\n", book.read("xl/sharedStrings.xml").decode()))


def test_a_translation_on_a_page_may_be_whatever_msgfmt_accepts(judge, pseudo, hand_ins):
    """See data/unusual.po."""
    pseudo("grade", "t", "h", "--out", "o", status=1)
    page = (judge.folder / "o/index.html").read_text()
    assert "128 MB → 1 s" in page
    assert "<b>№ 3</b>" in page
    assert "(∅ " in page


def test_the_judge_s_own_compile_errors_are_translated(judge):
    judge.write("p/problem.yaml", "forbid: [goto]\ntests: [{group: g, cases: [{input: 1, output: 1}]}]\n")
    source = judge.write("a.c", "int main(void) { goto end; end: return 0; }\n")
    shown = judge("run", "p", source, "--lang", "zh", status=1).stdout
    [line] = [line for line in shown.splitlines() if "error:" in line]
    assert not line.isascii()
