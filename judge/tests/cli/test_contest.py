"""LemonLime contests, graded as they stand and imported, and the ranks of any class."""

import csv
import json
import struct
import zipfile
import zlib

import pytest
from harness import SUM_C

SUM_PY = "print(sum(map(int, input().split())))\n"
SMALL_PY = "a, b = map(int, input().split())\nprint(a + b if a < 5 else 0)\n"
DATA = {"sum/1.in": "1 2\n", "sum/1.ans": "3\n", "sum/2.in": "5 5\n", "sum/2.ans": "10\n"}
DATA |= {"sum/3.in": "2 2\r\n", "sum/3.ans": "4\r\n"}


def case(points, *tests, needs=(), **more):
    inputs = [f"sum/{test}.in" for test in tests] + [f"{n}_lemon_SUbtaskDEPENDENCE_fLAg" for n in needs]
    files = {"inputFiles": inputs, "outputFiles": [f"sum/{test}.ans" for test in tests]}
    return {"fullScore": points, "timeLimit": 2000, "memoryLimit": 256, **files, **more}


def task(name="sum", cases=None, **more):
    return {
        "problemTitle": name.title(),
        "sourceFileName": name,
        "inputFileName": f"{name}.in",
        "outputFileName": f"{name}.out",
        "standardInputCheck": True,
        "standardOutputCheck": True,
        "subFolderCheck": False,
        "taskType": 0,
        "comparisonMode": 1,
        "realPrecision": 3,
        "specialJudge": "",
        "compilerConfiguration": {"gcc": "default", "g++": "C++14 O2"},
        "testCases": cases or [case(30, 1), case(70, 2)],
        **more,
    }


def contest(judge, tasks, sources, data=None):
    judge.write("day1/day1.cdf", json.dumps({"version": "1.0", "contestTitle": "Day 1", "tasks": tasks}))
    for name, content in (DATA | (data or {})).items():
        judge.write(f"day1/data/{name}", content)
    for name, content in sources.items():
        judge.write(f"day1/source/{name}", content)


def ranks(judge):
    with open(judge.folder / "o/ranklist.csv", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def totals(judge, *more, status=0):
    judge("grade", "day1", "--out", "o", "--no-explain", *more, status=status)
    return {row[1] or row[2]: row[3] for row in ranks(judge)[1:]}


def test_contest_is_ranked_in_the_terminal_the_csv_and_the_workbook(judge):
    sources = {"ann/sum.py": SUM_PY, "ann/big/big.py": SMALL_PY, "bob/big/big.py": SUM_PY}
    sources |= {"=cy/sum.py": SMALL_PY, "=cy/big/big.py": SMALL_PY, "dee/sum.py": SUM_PY, "dee/big/big.py": SMALL_PY}
    big = task("big", [case(100, 1), case(200, 2)], subFolderCheck=True)
    contest(judge, [task(), big], sources)
    (judge.folder / "day1/source/eve").mkdir()
    shown = judge("grade", "day1", "--out", "o", status=0).stdout
    assert ranks(judge) == [
        ["rank", "number", "name", "total", "sum.points", "big.points"],
        ["1", "", "bob", "300", "", "300"],
        ["2", "", "ann", "200", "100", "100"],
        ["2", "", "dee", "200", "100", "100"],
        ["4", "", "'=cy", "130", "30", "100"],
        ["", "", "eve", "", "", ""],
    ]
    assert ["2", "dee", "200", "100", "100"] in [line.split() for line in shown.splitlines()]
    with zipfile.ZipFile(judge.folder / "o/grades.xlsx") as book:
        assert b'name="Ranklist"' in book.read("xl/workbook.xml")
    (judge.folder / "o/ranklist.csv").unlink()
    assert "Rank" in judge("report", "o", status=0).stdout and len(ranks(judge)) == 6


def test_every_folder_is_one_contestant(judge):
    names = ["std", "std2", "A", "sum", "张三", "张三(1)", "GD-0001", "GD-0002", "01", "1", "Li Lei", "Lei Li"]
    contest(judge, [task()], {f"{name}/sum.py": SUM_PY for name in names} | {"late.zip": "x"})
    assert totals(judge, status=1) == dict.fromkeys(names, "100")
    assert "late.zip" in judge("report", "o").stdout


def test_roster_names_the_contestants(judge):
    contest(judge, [task()], {"GD-0001/sum.py": SMALL_PY, "Bob Wu/sum.py": SUM_PY})
    judge.write("roster.csv", "number,name\nGD-0001,Ann Li\nGD-0002,Bob Wu\n")
    assert totals(judge, "--roster", "roster.csv") == {"GD-0001": "30", "GD-0002": "100"}


def test_misnamed_file_scores_nothing_until_the_coach_says_so(judge):
    sources = {"typo/smu.py": SUM_PY, "deep/sum/sum.py": SMALL_PY, "twice/sum.py.txt": SUM_PY}
    sources |= {"case/Sum.py": SUM_PY, "draft/sum.py": SMALL_PY, "draft/sum2.py": SUM_PY, "empty/sum.c": ""}
    contest(judge, [task(), task("other")], sources)
    assert totals(judge) == {"typo": "0", "deep": "0", "twice": "0", "case": "100", "draft": "30", "empty": "0"}
    shown = " ".join(judge("report", "o", status=0).stdout.split())
    assert "sum/sum.py scores 0, because the contest looks only for sum.py" in shown
    assert "would have scored 30" in shown
    assert "looks only for sum.py" in (judge.folder / "o/feedback/typo.html").read_text()
    assert "looks only for sum.py" in (judge.folder / "o/grades.csv").read_text()
    judge.write("o/overrides.yaml", "- {file: typo/smu.py, problem: sum}\n")
    assert totals(judge)["typo"] == "100"


def test_two_sources_for_one_task_are_left_to_the_coach(judge):
    contest(judge, [task()], {"ann/sum.c": SUM_C, "ann/sum.py": SMALL_PY})
    assert "may be set to prefer ann/sum.py" in " ".join(judge("grade", "day1", "--out", "o", status=1).stdout.split())


def test_subtasks_dependencies_and_their_own_limits(judge):
    cases = [case(10, 1), case(20, 1, 2), case(30, 3, needs=[2]), case(40, 3, needs=[1], memoryLimit=32)]
    hungry = "kept = bytearray(64 << 20)\n" + SUM_PY
    contest(judge, [task(cases=cases)], {"ann/sum.py": SMALL_PY, "bob/sum.py": hungry})
    assert totals(judge) == {"ann": "50", "bob": "60"}


def test_files_are_opened_since_online_judge_is_not_defined(judge):
    opens = '#ifndef ONLINE_JUDGE\nfreopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);\n#endif\n'
    sources = {"ann/sum.c": SUM_C.replace("int a", f"\n{opens}int a"), "bob/sum.c": SUM_C, "cy/sum.py": SUM_PY}
    on_files = task(standardInputCheck=False, standardOutputCheck=False, compilerConfiguration={"python": "disable"})
    contest(judge, [on_files], sources)
    assert totals(judge) == {"ann": "100", "bob": "0", "cy": "0"}


@pytest.mark.parametrize(
    "mode, passing",
    [(0, "same crlf"), (1, "same crlf wide trailing"), (3, "same crlf wide trailing joined near")],
)
def test_comparison_modes(judge, mode, passing):
    outputs = {"same": "1 2\n3\n", "crlf": "1 2\r\n3", "wide": " 1  2\n3\n", "trailing": "1 2\n3 \n"}
    outputs |= {"joined": "1 2 3\n", "near": "1 2\n3.002\n", "far": "1 2\n3.004\n"}
    sources = {f"{name}/sum.py": f"print(end={text!r})\n" for name, text in outputs.items()}
    contest(judge, [task(cases=[case(100, 1)], comparisonMode=mode)], sources, {"sum/1.ans": "1 2\n3\n"})
    assert {name for name, total in totals(judge).items() if total == "100"} == set(passing.split())


def test_checker_is_built_from_its_source_and_a_dependency_caps_the_share(judge):
    checker = """import sys
right = open(sys.argv[2]).read().split() == open(sys.argv[3]).read().split()
half = open(sys.argv[2]).read().split() == ["0"]
print(int(sys.argv[4]) * (2 * right or half) // 2, file=open(sys.argv[5], "w"))
"""
    special = task(cases=[case(40, 2), case(60, 1, needs=[1])], comparisonMode=4, specialJudge="sum\\SPJ.exe")
    contest(judge, [special], {"ann/sum.py": SMALL_PY, "bob/sum.py": SUM_PY}, {"sum/spj.py": checker})
    assert totals(judge) == {"ann": "50", "bob": "100"}


def test_interaction_is_built_with_its_grader(judge):
    grader = '#include <cstdio>\n#include "sum.h"\n'
    grader += 'int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n'
    library = task(taskType=2, interactor="sum/lib.h", interactorName="sum.h", grader="sum/g.cpp")
    source = '#include "sum.h"\nint add(int a, int b) { return a + b; }\n'
    contest(judge, [library], {"ann/sum.cpp": source}, {"sum/lib.h": "int add(int, int);\n", "sum/g.cpp": grader})
    assert totals(judge) == {"ann": "100"}


@pytest.mark.parametrize(
    "setting, named",
    [
        ({"taskType": 1}, "answers only"),
        ({"taskType": 4}, "communication"),
        ({"comparisonMode": 2}, "diff"),
        ({"comparisonMode": 9}, "comparisonMode"),
        ({"comparisonMode": 3, "realPrecision": 0}, "realPrecision"),
        ({"comparisonMode": 4, "specialJudge": "sum/spj.exe"}, "data/sum/spj.cpp"),
        ({"compilerConfiguration": {"g++": "C++14 UB Catching"}}, "UB Catching"),
        ({"testCases": [case(10, 7)]}, "data/sum/7.in"),
        ({"testCases": [case(10, "../../source/ann/x")]}, "x.in"),
        ({"testCases": [case(10, 1, needs=[1])]}, "depends"),
        ({"testCases": [{"fullScore": 10}]}, "timeLimit"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(judge, setting, named):
    contest(judge, [task(**setting)], {"ann/sum.py": SUM_PY, "ann/x.in": "1 1", "ann/x.ans": "2"})
    for command in ("grade", "import"):
        assert named in judge(command, "day1", "--out", "o", status=2).stderr
    assert not (judge.folder / "o").exists()


def qt(*values):
    """Values as Qt's data stream has them."""
    data = b""
    for value in values:
        if isinstance(value, str):
            data += qt(2 * len(value)) + value.encode("utf-16-be")
        elif isinstance(value, list):
            data += qt(len(value), *value)
        else:
            data += struct.pack(">?" if isinstance(value, bool) else ">i", value)
    return data


def test_binary_file_of_older_versions(judge):
    contest(judge, [], {"ann/sum/sum.py": SMALL_PY})
    raw = qt("模拟赛", 1, "求和", "sum", "", "", True, True, 1 << 8, 1, "", 3, -1, 1, "g++", "default", "out", 2)
    raw += qt(25, 1000, 256, ["sum/1.in"], ["sum/1.ans"], 75, 1000, 256, ["sum/2.in"], ["sum/2.ans"], 0)
    packed = qt(len(raw)) + zlib.compress(raw)
    saved = qt(0x20111127) + b"\0\0" + qt(len(packed)) + packed
    judge.write("day1/day1.cdf", saved)
    assert totals(judge) == {"ann": "25"}
    judge.write("day1/day1.cdf", saved[:-9])
    assert "damaged" in judge("grade", "day1", "--out", "o", status=2).stderr


def test_import_makes_a_problem_of_each_task(judge):
    contest(judge, [task(), task("big", [case(50, 1, 2), case(100, 3)]), task("guess", taskType=1)], {})
    assert "worth 150" in judge("import", "day1", "--out", "o", status=1).stdout
    judge.write("a.py", SMALL_PY)
    scores = [judge.json("run", f"o/{name}", "a.py")["submissions"][0]["score"] for name in ("sum", "big")]
    assert scores == [30, 66.67]


def test_folder_must_name_one_contest(judge):
    judge.tests()
    assert "name the hand-ins" in judge("grade", "tests", "--out", "o", status=2).stderr
    contest(judge, [task()], {"ann/sum.py": SUM_PY})
    judge.write("day1/old.cdf", "{}")
    assert "old.cdf" in judge("grade", "day1", "--out", "o", status=2).stderr
    judge("grade", "day1/day1.cdf", "--out", "day1/o", status=0)


def test_icpc_ranks_of_a_class(judge):
    judge.tests()
    for number, time, source in [(1, "10-30", "print(0)"), (1, "10-40", SUM_PY), (2, "10-50", SUM_PY)]:
        judge.write(f"in/Cup_2023010{number}_attempt_2026-03-04-{time}-00_sum.py", source)
    judge.write("cup.yaml", "problems: [{problem: tests, name: sum}]\nstart: 2026-03-04 10:00\nranklist: icpc\n")
    assert "40 (-1)" in judge("grade", "cup.yaml", "in", "--out", "o", status=0).stdout
    assert ranks(judge) == [
        ["rank", "number", "name", "solved", "penalty", "sum.minutes", "sum.failed"],
        ["1", "20230102", "", "1", "50", "50", "0"],
        ["2", "20230101", "", "1", "60", "40", "1"],
    ]


def test_check_wants_a_part_of_the_score_from_partially_accepted(judge):
    files = {"problem.yaml": "type: scoring\nlimits: {time_limit: 2}\n", "submissions/accepted/a.py": SUM_PY}
    for name, content in DATA.items():
        files[f"data/secret/{name[4]}/{name[4:]}"] = content
    for name, source in {"some": SMALL_PY, "all": SUM_PY, "none": "print(0)\n"}.items():
        files[f"submissions/partially_accepted/{name}.py"] = source
    for name, content in files.items():
        judge.write(f"sum/{name}", content)
    judge("import", "sum", "--out", "o", status=0)
    checked = judge.json("check", "o/sum", status=1)["submissions"]
    found = {each["source"].split("/")[-1]: each["as_expected"] for each in checked if each["expected"] == ["PARTIAL"]}
    assert found == {"some.py": True, "all.py": False, "none.py": False}
