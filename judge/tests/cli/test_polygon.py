"""judge import, on Polygon packages. Their programs are Python, which needs no testlib.h."""

import json

import pytest

SUM = "print(sum(map(int, input().split())))\n"
SMALL = "a, b = map(int, input().split())\nprint(a + b if a < 5 else 0)\n"
CHECK = "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n"
FILES = {
    "tests/01": "1 2\r\n",
    "files/gen.py": "import sys\nprint(*sys.argv[1:])\n",
    "files/many.py": "for n in (3, 4):\n    print(n, n, file=open(str(n), 'w'), flush=True)\n",
    "files/check.py": CHECK,
    "solutions/main.py": SUM,
    "solutions/small.py": SMALL,
    "statement-sections/english/legend.tex": "Add \\textbf{two} numbers, $a$ and $b$.",
    "statement-sections/english/example.01": "1 2\n",
    "statement-sections/english/example.01.a": "3\n",
    "statements/chinese/problem-properties.json": json.dumps({"legend": "求和。", "input": "两个数"}),
}
TESTS = '<test method="manual" sample="true"/><test cmd="gen 5 6" method="generated"/>'
CHECKER = '<checker type="testlib"><source path="files/check.py" type="python.3"/></checker>'


def package(judge, tests=TESTS, groups="", judging="", assets=CHECKER, tag="wrong-answer", files=None, more=""):
    programs = "".join(f'<executable><source path="files/{name}.py"/></executable>' for name in ("gen", "many"))
    xml = f"""<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="sum">
<names><name language="chinese" value="求和"/><name language="english" value="A &amp; B"/></names>
<judging {judging}><testset name="tests">
<time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>{tests}</tests><groups>{groups}</groups></testset></judging>
<files>{more}<executables>{programs}</executables></files>
<assets>{assets}<solutions><solution tag="{tag}"><source path="solutions/small.py"/></solution>
<solution tag="main"><source path="solutions/main.py"/></solution></solutions></assets></problem>"""
    for name, content in ({"problem.xml": xml} | FILES | (files or {})).items():
        judge.write(f"package/{name}", content)
    return judge.folder / "o/sum"


def test_missing_inputs_and_answers_are_made_by_the_packages_programs(judge):
    folder = package(judge, TESTS + '<test cmd="many" from-file="3"/><test cmd="many" from-file="4"/>')
    assert "3 inputs and 4 answers" in judge("import", "package", "--out", "o", status=0).stdout
    data = [(folder / f"testdata/0{n}.{side}").read_bytes() for n in (1, 2, 3, 4) for side in ("in", "out")]
    assert data == [b"1 2\n", b"3\n", b"5 6\n", b"11\n", b"3 3\n", b"6\n", b"4 4\n", b"8\n"]
    assert "Add **two** numbers, $a$ and $b$." in (folder / "statement.md").read_text()
    assert "1 2" in (folder / "statement.md").read_text() and "两个数" in (folder / "statement.zh.md").read_text()
    assert "2 of 2 as expected" in judge("check", "o/sum", status=0).stdout
    assert judge.json("run", "o/sum", "package/solutions/small.py")["submissions"][0]["score"] == 0


def test_groups_points_and_dependencies(judge):
    rows = [("1 2", "late", 10), ("1 1", "each", 0.5), ("7 1", "each", 19.5), ("2 1", "whole", 30), ("8 1", "whole", 0)]
    rows += [("3 1", "free", 40)]
    tests = "".join(f'<test cmd="gen {given}" group="{group}" points="{points}"/>' for given, group, points in rows)
    groups = """<group name="late" points-policy="complete-group" points="10">
<dependencies><dependency group="each"/></dependencies></group><group name="each" points-policy="each-test"/>
<group name="whole" points-policy="complete-group" points="30"/><group name="free" points-policy="complete-group"/>"""
    package(judge, tests, groups)
    judge("import", "package", "--out", "o", status=0)
    assert judge.json("run", "o/sum", "package/solutions/small.py")["submissions"][0]["score"] == 40.5


@pytest.mark.parametrize(
    "call, said, judging, score",
    [
        ("quitp", "points 10", "", 20),
        ("quitp", "points 10", 'treat-points-from-checker-as-percent="true"', 10),
        ("_pc", "partially correct (50)", "", 25),
    ],
)
def test_a_checkers_score_has_polygons_scale(judge, call, said, judging, score):
    check = f"import sys\n{call} = print\n{call}({said!r}, file=sys.stderr)\n"
    package(judge, '<test points="50"/>', judging=judging, files={"files/check.py": check})
    judge("import", "package", "--out", "o", status=0)
    assert judge.json("run", "o/sum", "package/solutions/main.py")["submissions"][0]["score"] == score


@pytest.mark.parametrize("tag, status", [("rejected", 0), ("time-limit-exceeded-or-accepted", 1), ("do-not-run", 0)])
def test_tags_say_what_check_expects(judge, tag, status):
    package(judge, tag=tag)
    judge("import", "package", "--out", "o", status=0)
    assert ("small.py" in judge("check", "o/sum", status=status).stdout) == (tag != "do-not-run")


def test_checker_judges_what_the_interactor_writes(judge):
    talk = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n"
    talk += "with open(sys.argv[2], 'w') as tout:\n    tout.write(input())\n"
    files = {"files/talk.py": talk, "tests/01.a": "3\n", "tests/02.a": "11\n"}
    package(judge, assets=CHECKER + '<interactor><source path="files/talk.py"/></interactor>', files=files)
    judge("import", "package", "--out", "o", status=0)
    assert "2 of 2 as expected" in judge("check", "o/sum", status=0).stdout


def test_grader_is_built_with_the_main_solution(judge):
    use = '<stages><stage name="compile"/></stages><assets><asset name="solution"/></assets>'
    files = {"files/main.py": "import add\nprint(add.add(*map(int, input().split())))\n"}
    folder = package(judge, more=f'<resources><file path="files/main.py">{use}</file></resources>', files=files)
    xml = judge.folder / "package/problem.xml"
    xml.write_text(xml.read_text().replace("solutions/main.py", "solutions/add.py"))
    judge.write("package/solutions/add.py", "def add(a, b):\n    return a + b\n")
    judge("import", "package", "--out", "o", status=0)
    assert (folder / "testdata/02.out").read_text() == "11\n"


@pytest.mark.parametrize(
    "change, named",
    [
        ({"judging": 'run-count="2"'}, "run-count"),
        ({"tests": '<test/><test cmd="lost 1"/>'}, "`lost`"),
        ({"tests": "<test/><test/>"}, "test 2"),
        ({"groups": '<group name="tests" points-policy="best"/>'}, "points-policy"),
        ({"groups": '<group name="tests"><dependencies><dependency group="tests"/></dependencies></group>'}, "itself"),
        ({"files": {"files/gen.py": "raise SystemExit(5)\n"}}, "test 02: gen.py"),
        ({"files": {"files/check.py": "quitp = print\n" + CHECK}}, "scores"),
        ({"files": {"files/check.py": "quitp = _pc = print\n" + CHECK}}, "both"),
        ({"assets": CHECKER.replace("files/check.py", "../secret.py")}, "not in the package"),
        ({"tests": "<test>"}, "problem.xml:7"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(judge, change, named):
    package(judge, **change)
    assert named in judge("import", "package", "--out", "o", status=2).stderr
    assert not (judge.folder / "o").exists()
