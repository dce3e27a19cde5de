"""`export --format student` hands out the same rules, and nothing secret."""

import pytest

from classes import HALF, RIGHT, grade

PROBLEM = """\
# SECRET comment
title: {en: "Sum: a # b", zh: 求和}
statement: text/statement.md
time_limit: 700ms
memory_limit: 64MB
rules: {base: shuoj, score: partial, after_failure: run-all, flags: {C: -O1 -DBONUS=0}}
reference: SECRET_reference.c
starter: starter.c
tests:
  - group: samples
    hint: read two numbers
    points: 30
    cases:
      - {input: 1 2, weight: 2}
      - {input: 2 2}
  - group: SECRET_group
    hidden: true
    hint: SECRET hint
    points: 50
    cases: [{input: 987654 111111}]
  - group: more
    points: 20
    needs: [samples, SECRET_group]
    cases: [{input: 0 0}]
"""
CHECKER = """\
#include "lib/near.h"
int main(int argc, char **argv) {
    int out = 0, answer = 0;
    fscanf(fopen(argv[2], "r"), "%d", &out);
    fscanf(fopen(argv[3], "r"), "%d", &answer);
    return !near(out, answer, argc > 4 ? atoi(argv[4]) : 0);
}
"""
NEAR = "#include <stdio.h>\n#include <stdlib.h>\nstatic int near(int a, int b, int d) { return abs(a - b) <= d; }\n"
WITH_REFERENCE = '#define main solve\n#include "SECRET_reference.c"\n#undef main\n'


@pytest.fixture
def problem(judge):
    judge.write("sum/problem.yaml", PROBLEM)
    judge.write("sum/SECRET_reference.c", "/* SECRET */\n" + RIGHT)
    judge.write("sum/solutions/ac/other.c", "/* SECRET too */\n" + RIGHT)
    judge.write("sum/notes.txt", "SECRET")
    judge.write("sum/text/statement.md", "Add two numbers.\n")
    judge.write("sum/starter.c", "int main(void) {}\n")
    return judge.folder / "sum"


def content(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def export(judge, name, *options, status=0):
    return judge("export", name, "--format", "student", "--out", "kit", *options, status=status)


def test_no_secret_byte_is_in_the_kit(judge, problem):
    judge("gen", "sum", status=0)
    assert "3 of 4 tests" in export(judge, "sum").stdout
    kit = content(judge.folder / "kit")
    assert {name for name in kit if not name.startswith("testdata/")} == {"problem.yaml", "statement.md", "starter.c"}
    everything = "".join(kit).encode() + b"".join(kit.values())
    for secret in (b"SECRET", b"987654", b"111111", b"1098765", b"scanf", str(judge.folder).encode()):
        assert secret not in everything
    export(judge, "sum")
    judge.write("kit/mine.c", RIGHT)
    assert "exists, with other content" in export(judge, "sum", status=2).stderr


@pytest.mark.parametrize("options", [(), ("--rules", "classroom", "--time-limit", "2s")])
def test_the_kit_judges_by_the_same_rules(judge, problem, options):
    export(judge, "sum", *options)
    judge.write("class/flags.c", RIGHT.replace("a + b", "a + b + BONUS"))
    judge.write("class/half.c", HALF)
    judge.write("class/spaced.c", RIGHT.replace("%d\\n", "%d \\n\\n"))
    whole = judge.json("run", "sum", "class", "--no-explain", *options)
    problem.rename(judge.folder / "gone")
    kit = judge.json("run", "kit", "class")
    own = {"name", "groups", "tests", "tests_hash"}
    assert {k: v for k, v in kit["problems"][0].items() if k not in own} == {
        k: v for k, v in whole["problems"][0].items() if k not in own
    }
    visible = [test for test in whole["problems"][0]["tests"] if "SECRET" not in test["name"]]
    for key in "name", "weight", "input_hash", "expected_hash":
        assert [test[key] for test in kit["problems"][0]["tests"]] == [test[key] for test in visible]
    assert [each["verdict"] for each in kit["submissions"]] == [each["verdict"] for each in whole["submissions"]]
    assert [each["score"] for each in kit["submissions"]][:2] == [100, 20]


def test_a_checker_comes_with_its_headers_and_arguments(judge):
    judge.tests((("1 2\n", "3\n"), ("2 2\n", "4\n")), "near/testdata")
    judge.write("near/tools/check.c", CHECKER)
    judge.write("near/tools/lib/near.h", NEAR)
    judge.write(
        "near/problem.yaml",
        "rules: classroom\nchecker: tools/check.c\ntests:\n"
        "- {group: a, checker_arguments: [1], stored: ['1', {name: '2', checker_arguments: [0]}]}\n",
    )
    said = export(judge, "near").stdout
    assert "check.c is in the kit" in said and "every test of near is in the kit" in said
    (judge.folder / "near").rename(judge.folder / "gone")
    judge.write("off.c", RIGHT.replace("a + b", "a + b + 1"))
    assert judge.judged("kit", "off.c")["off"]["score"] == 50


@pytest.mark.parametrize(
    "key, file, text",
    [
        ("starter: starter.c", "starter.c", "/* SECRET */\n" + RIGHT),
        ("starter: solutions/ac/other.c", "starter.c", ""),
        ("starter: starter.c", "text/statement.md", "Answer:\n\n/* SECRET */\n" + RIGHT),
        ("starter: starter.c", "starter.c", "987654 111111\n"),
        ("checker: check.c", "check.c", CHECKER.replace('#include "lib/near.h"', WITH_REFERENCE + NEAR)),
    ],
    ids=range(5),
)
def test_a_file_that_gives_a_secret_away_is_refused(judge, problem, key, file, text):
    judge.write("sum/problem.yaml", PROBLEM.replace("starter: starter.c", key))
    judge.write(f"sum/{file}", text)
    assert "would give away" in export(judge, "sum", status=2).stderr
    assert not (judge.folder / "kit").exists() and not list(judge.folder.glob(".export*"))


def test_an_assignment_becomes_a_folder_of_kits(judge, problem):
    judge.tests(name="bare")
    judge.write(
        "lab.yaml",
        "title: Lab\nrules: classroom\ndeadline: 2026-03-04 22:00\nmarks: {style: 10}\n"
        "problems: [{problem: sum, weight: 60, name: add}, bare]\n",
    )
    export(judge, "lab.yaml")
    assert b"SECRET" not in b"".join(content(judge.folder / "kit").values())
    judge.write("a.c", RIGHT)
    assert judge.json("run", "kit/bare", "a.c", status=0)["problems"][0]["rules"]["name"] == "classroom"
    gradebook = grade(judge, {"20230101/add.c": RIGHT}, problem="kit").json["gradebook"]
    assert [(each["name"], each["weight"]) for each in gradebook["exercises"]] == [("add", 60), ("bare", 100)]
    assert gradebook["criteria"] == [{"name": "style", "points": 10}] and gradebook["deadline"]


def test_samples_that_earn_nothing_still_score(judge):
    judge.tests((("1 2\n", "3\n"), ("5 5\n", "10\n")), "p/testdata")
    groups = "- {group: sample, points: 0, stored: ['1']%s}\n- {group: rest, hidden: true}\n"
    judge.write("p/problem.yaml", "rules: classroom\ntests:\n" + groups % ", hidden: true")
    assert "every test of p is hidden" in export(judge, "p", status=2).stderr
    judge.write("p/problem.yaml", "rules: classroom\ntests:\n" + groups % "")
    export(judge, "p")
    assert judge.judged("kit", judge.write("a.c", RIGHT))["a"]["score"] == 100


TOOL = """\
#include <stdio.h>
int main(int argc, char **argv) {
    if (argc < 3) return puts("Usage: copy IN OUT"), 1;
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
    if (!in) return 7;
    for (int c; (c = fgetc(in)) != EOF;) fputc(c + 1, out);
}
"""


def test_what_the_reference_supplies_to_a_command_is_in_the_kit(judge):
    judge.write("copy/SECRET.c", TOOL)
    judge.write("copy/data/a.txt", "abc")
    judge.write("copy/data/hidden.txt", "SECRET")
    judge.write(
        "copy/problem.yaml",
        "rules: classroom\nreference: SECRET.c\ntests:\n- group: open\n  cases:\n"
        "  - {args: [], exit: 1, output: {regex: '^[Uu]sage'}}\n"
        "  - {args: [in, out], given: {in: data/a.txt}}\n  - {args: [none, out]}\n"
        "- {group: more, hidden: true, cases: [{args: [in, out], given: {in: data/hidden.txt}}]}\n",
    )
    export(judge, "copy")
    assert b"SECRET" not in b"".join(content(judge.folder / "kit").values())
    (judge.folder / "copy").rename(judge.folder / "gone")
    edits = {"right": ("Usage", "usage"), "file": ("c + 1", "c"), "status": ("7", "0"), "text": ("Usage", "Try")}
    for name, edit in edits.items():
        judge.write(f"class/{name}.c", TOOL.replace(*edit))
    scores = {name: each["score"] for name, each in judge.judged("kit", "class").items()}
    assert scores == {"right": 100, "file": 66.67, "status": 66.67, "text": 66.67}
