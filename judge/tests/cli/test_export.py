"""judge export, read back by an independent XML parser, by import, and as HUSTOJ would call it."""

import base64
import random
import subprocess
from xml.etree import ElementTree

import pytest
from harness import SUM_C
from test_import import CHECKERS, PNG, WRONG_C, judged, printing, tree

AWKWARD = {
    "cdata": b"a]]>b]]]>]]",
    "returns": b"a\r\nb\rc\r",
    "markup": b"<item>&amp;<![CDATA[</fps>",
    "empty": b"",
    "blanks": b" \n\n\t",
    "unicode": "过河卒😀".encode() * 30000,
    "split": b"x" * ((3 << 16) - 1) + b"]]>",
}
BINARY = {
    "controls": bytes(range(32)),
    "gbk": "过河卒".encode("gbk"),
    "noise": random.Random(1).randbytes(500001),
}


def problem(judge, yaml="", pairs=(("1 2\n", "3\n"),), **files):
    judge.tests(pairs, "p/testdata")
    for name, content in files.items():
        judge.write(f"p/{name}", content)
    return judge.write("p/problem.yaml", yaml or "title: Sum\n").parent


def export(judge, folder, form="fps", *more):
    """The exported file or folder, and what the command said."""
    path = judge.folder / ("p.xml" if form == "fps" else "data")
    return path, judge("export", folder, "--format", form, "--out", path, *more, status=0).stdout


def back(judge, path):
    return (
        judge.folder
        / judge.json("import", path, "--out", "back", status=0)["problems"][0]["folder"]
    )


def with_data(judge, data):
    for name, content in data.items():
        judge.write(f"p/{name}.in", content)
        judge.write(f"p/{name}.out", content[::-1] if name == "cdata" else content)
    return judge.folder / "p"


@pytest.mark.parametrize("form", ["fps", "hustoj"])
def test_a_round_trip_keeps_every_byte(judge, form):
    folder = with_data(judge, AWKWARD | BINARY | {"bom": b"\xef\xbb\xbf1\n"})
    path, _ = export(judge, folder, form)
    assert tree(back(judge, path) / "testdata") == tree(folder)


def test_another_parser_reads_the_same_tests_and_is_spared_the_binary_ones(judge):
    path, said = export(judge, with_data(judge, AWKWARD | BINARY))
    inputs = ElementTree.parse(path).findall("item/test_input")
    assert {node.get("name"): (node.text or "").encode() for node in inputs} == AWKWARD
    assert all(f"HUSTOJ will not see the test {name}" in said for name in BINARY)
    assert "CRLF" in said


def test_the_shipped_problem_survives_a_round_trip(judge):
    path, _ = export(judge, "guohezu", "fps", "--lang", "zh")
    item = ElementTree.parse(path).find("item")
    assert item.findtext("title") == "过河卒"
    assert (item.findtext("sample_input"), item.findtext("sample_output")) == ("6 6 3 2\n", "17\n")
    data, _ = export(judge, "guohezu", "hustoj")
    tests = {name: text for name, text in tree(data).items() if not name.startswith("Main.")}
    assert tree(back(judge, path) / "testdata") == tests


def test_the_statement_goes_into_its_fields_with_its_images(judge):
    statement = (
        "# Sum\n\nAdd <a> $a_1 < b_1$. ![](pics/a.png) ![](../private.png)\n\n## Input\n\n`a b`\n\n"
        "## Output\n\nOne.\n\n## Sample\n\nInput:\n\n```\n1 2\n```\n\n```\n3\n```\n\nAs 1 + 2 = 3.\n"
    )
    judge.write("private.png", PNG)
    yaml = "statement: s.md\ntime_limit: 1500ms\ntests: [{group: samples, stored: ['1']}]\n"
    path, said = export(judge, problem(judge, yaml, **{"s.md": statement, "pics/a.png": PNG}))
    item = ElementTree.parse(path).find("item")
    (image,) = item.findall("img")
    assert base64.b64decode(image.findtext("base64")) == PNG and "../private.png" in said
    assert item.findtext("description").startswith(
        f'<p>Add &lt;a&gt; $a_1 &lt; b_1$. <img src="{image.findtext("src")}"'
    )
    fields = [item.findtext(tag).strip() for tag in ("input", "output", "hint", "time_limit")]
    assert fields == ["<p><code>a b</code></p>", "<p>One.</p>", "<p>As 1 + 2 = 3.</p>", "1.5"]


STATEMENT = "# Sum\n\nAdd.\n\n<Input>\n\nTwo.\n\n<Output>\n\nOne.\n\n<Sample>\n\n@Input\n```\n1 2\n```\n@Output\n```\n3\n```\n\n<Hint>\n\nThink.\n"


def fields_of(judge, statement, **files):
    yaml = "statement: s.md\ntests: [{group: samples, stored: ['1']}]\n"
    path, said = export(judge, problem(judge, yaml, **{"s.md": statement}, **files))
    item = ElementTree.parse(path).find("item")
    return [item.findtext(tag).strip() for tag in ("description", "input", "output", "hint")], said


@pytest.mark.parametrize(
    "before, after, label, end",
    [
        ("## ", "", "### ", "\n"),
        ("## ", "", "", "\r"),
        ("## ", " ##", "", "\r\n"),
        ("##\u00a0", ":", "", "\n"),
        ("##", "：", "", "\n"),
        ("", "\n-----", "", "\n"),
        ("**", ":**", "**", "\n"),
        ("【", "】", "", "\n"),
    ],
)
def test_headings_choose_the_fields_however_they_are_typed(judge, before, after, label, end):
    text = STATEMENT.replace("<", before).replace(">", after).replace("@", label).replace("\n", end)
    assert fields_of(judge, text)[0] == ["<p>Add.</p>", "<p>Two.</p>", "<p>One.</p>", "<p>Think.</p>"]


def test_an_example_may_come_before_the_input(judge):
    fields, _ = fields_of(judge, "Add.\n\n## Example\n\nSo.\n\n## Input\n\nTwo.\n")
    assert fields[1] == "<p>Two.</p>" and "<p>So.</p>" in fields[3]


def test_a_statement_keeps_defined_images_and_simple_tags(judge):
    (judge.folder / "p").mkdir()
    (judge.folder / "p/link.png").symlink_to(judge.write("private.png", PNG))
    text = (
        "![][f] 10<sup>9</sup> `<br>` <script>\n\n## Hint\n\n![](link.png) ![](C:\\me\\b.png)\n\n[f]: a.png\n"
    )
    fields, said = fields_of(judge, text, **{"a.png": PNG})
    assert fields[0] == '<p><img src="figure-001.png"> 10<sup>9</sup> <code>&lt;br&gt;</code> &lt;script&gt;</p>'
    assert "left out: link.png" in said and "left out: C:" in said


@pytest.mark.parametrize("form", ["fps", "hustoj"])
def test_points_become_weights_and_subtasks(judge, form):
    yaml = """rules: noip
tests:
  - {group: small, points: 25, stored: ['1', '2']}
  - {group: large, points: 75, all_or_nothing: true, stored: ['3', '4']}
"""
    folder = problem(judge, yaml, [(f"{a} 1\n", f"{a + 1}\n") for a in (1, 2, 3, 5)])
    again = back(judge, export(judge, folder, form)[0])
    assert {p.stem for p in again.glob("testdata/*")} == {
        "1[25]",
        "2[25]",
        "large.3[75]",
        "large.4[75]",
    }
    assert judged(judge, again, WRONG_C)["score"] == judged(judge, folder, WRONG_C)["score"] == 25


def built(source, compiler):
    subprocess.run([compiler, "-O2", "-o", source.with_suffix(""), source], check=True)
    return source.with_suffix("")


def spj_accepts(judge, spj, output):
    files = [spj.parent / "1.in", spj.parent / "1.out", judge.write("user.out", output)]
    return subprocess.run([spj, *files], cwd=judge.folder, stdin=subprocess.DEVNULL).returncode == 0


@pytest.mark.parametrize("convention", CHECKERS)
@pytest.mark.parametrize("given, written, compiler", [("c", "c", "gcc"), ("cpp", "cc", "g++")])
def test_a_checker_answers_as_hustoj_calls_it(judge, convention, given, written, compiler):
    yaml = f"checker: {{source: check.{given}, convention: {convention}, arguments: ['a\"b']}}\n"
    files = {
        f"check.{given}": '#include "all.h"\n#include "all.h"\n',
        "all.h": "#pragma once\n" + CHECKERS[convention],
    }
    folder = problem(judge, yaml, [("3\n", "1 2\n")], **files)
    spj = built(export(judge, folder, "hustoj")[0] / f"spj.{written}", compiler)
    assert [spj_accepts(judge, spj, o) for o in ("0 3", "-1 4", "")] == [True, False, False]
    again = back(judge, export(judge, folder)[0])
    assert [judged(judge, again, printing(o))["verdict"] for o in ("0 3", "-1 4")] == ["AC", "WA"]


def test_a_tolerance_becomes_a_checker(judge):
    folder = problem(judge, "tolerance: {absolute: 0.01}\n", [("", "x 0.3 nan\n")])
    spj = built(export(judge, folder, "hustoj")[0] / "spj.c", "gcc")
    right = ["x 0.31 nan", "x\n2.9e-1 nan\n"]
    wrong = [
        "x 0.32 nan",
        "X 0.3 nan",
        "x nan nan",
        "x 0.3 1",
        "x 0.3 nan 1",
        "x 0.3",
        "x 0.3a nan",
    ]
    assert [o for o in right + wrong if spj_accepts(judge, spj, o)] == right


def test_an_interactor_survives_a_round_trip(judge):
    interactor = """#include <stdio.h>
int main(int argc, char **argv) {
    int a, b, wanted, sum;
    if (fscanf(fopen(argv[1], "r"), "%d %d", &a, &b) + fscanf(fopen(argv[2], "r"), "%d", &wanted) != 3)
        return 1;
    printf("%d %d\\n", a, b);
    fflush(stdout);
    return scanf("%d", &sum) == 1 && sum == wanted ? 42 : 43;
}
"""
    yaml = "interactor: {source: i.c, convention: kattis}\n"
    folder = problem(judge, yaml, [("5 1\n", "6\n")], **{"i.c": interactor})
    again = back(judge, export(judge, folder)[0])
    assert [judged(judge, again, s)["verdict"] for s in (SUM_C, WRONG_C)] == ["AC", "WA"]


@pytest.mark.parametrize("form", ["fps", "hustoj"])
def test_wrappers_and_solutions_are_carried(judge, form):
    files = {
        "head.c": "#include <stdio.h>\n",
        "main.c": SUM_C.replace("a + b", "f(a, b)"),
        "solutions/ac/f.c": "int f(int a, int b) { return a + b; }",
        "solutions/wa/f.c": "int f(int a, int b) { return a; }",
    }
    folder = problem(judge, "wrap: {C: {before: head.c, after: main.c}}\n", **files)
    path, said = export(judge, folder, form)
    assert "not meant to pass" in said
    checked = judge.json("check", back(judge, path), status=0)
    assert [s["verdict"] for s in checked["submissions"]] == ["AC"]


def test_the_solutions_carried_are_those_that_check_wants_accepted(judge):
    files = {f"solutions/{name}": f"// {name}\n{SUM_C}" for name in ("accepted/a.c", "b.c", "WA/c.c")}
    files |= {"solutions/d.c": "// expected: WA\n", "r.c": SUM_C, "solutions/ac/copy.c": SUM_C}
    path, _ = export(judge, problem(judge, "reference: r.c\n", **files))
    carried = [solution.text.split("\n")[0] for solution in ElementTree.parse(path).iter("solution")]
    assert carried == ["#include <stdio.h>", "// accepted/a.c", "// b.c"]


def test_what_cannot_be_carried_is_listed(judge):
    _, said = export(
        judge, problem(judge, "checker: c.py\nfiles: s\nrules: noip\n", **{"c.py": "pass"})
    )
    assert all(part in said for part in ("left out: c.py", "file I/O", "the rules (noip)"))


def test_other_files_are_never_replaced(judge):
    folder = problem(judge)
    for form in ("fps", "hustoj", "fps", "hustoj"):
        export(judge, folder, form)
    mine = [judge.write("p.xml", "my notes"), judge.write("data/1.in", "my notes")]
    for form, path in [("fps", "p.xml"), ("hustoj", "data/"), ("fps", "data"), ("hustoj", "p.xml")]:
        assert "exists" in judge("export", folder, "--format", form, "--out", path, status=2).stderr
    assert [file.read_text() for file in mine] == ["my notes"] * 2
    assert not list(judge.folder.glob(".*"))
