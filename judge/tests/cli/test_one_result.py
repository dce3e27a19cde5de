"""One program has one result, whichever command judges it."""

import io
import json
import xml.etree.ElementTree as xml
import zipfile

import pytest
from classes import grade
from programs import AC, WA, program

CALLS = program('printf("%d\\n", add(a, b));')
DECLARES = "int add(int, int);\n" + CALLS
INCLUDES = '#include "add.h"\n' + CALLS
ADD = "int add(int a, int b) { return a + b; }\n"
ADD_PY = "def add(a, b):\n    return a + b\n"
USE_PY = "\nprint(add(*map(int, input().split())))\n"
SUM_PY = "print(sum(map(int, input().split())))\n"
NUMBER_H = "struct Number { int n; };\nNumber operator+(Number, Number);\n"

# In each, the first file is the one to run.
PROJECTS = {
    "header": {"main.c": INCLUDES, "add.h": "int add(int, int);\n", "add.c": ADD},
    "prototype": {"hw.c": DECLARES, "lib/add.c": ADD},
    "undeclared": {"hw.c": CALLS, "add.c": ADD},
    "chain": {
        "hw.c": DECLARES,
        "a.c": "extern int zero;\nint add(int a, int b) { return a + b + zero; }",
        "b.c": "int zero = 0;",
    },
    "pointer": {"hw.c": "int sum(int, int);\nint (*add)(int, int) = sum;\n" + CALLS, "b.c": ADD.replace("add", "sum")},
    "folders": {"src/main.c": INCLUDES, "include/Add.h": "int add(int, int);\n", "src/add.c": ADD},
    "climbing": {"src/hw.c": '#include "../inc/add.h"\n' + CALLS, "inc/add.h": ADD},
    "included source": {"hw.c": '#include "add.c"\n' + CALLS, "add.c": ADD},
    "draft": {"main.c": DECLARES, "add.c": ADD, "notes.c": "to do: ask"},
    "operator": {
        "hw.cpp": '#include "number.h"\n' + program('printf("%d\\n", (Number{a} + Number{b}).n);'),
        "number.h": NUMBER_H,
        "number.cpp": '#include "number.h"\nNumber operator+(Number a, Number b) { return {a.n + b.n}; }',
    },
    "cmake": {"hw.c": AC, "build/CMakeFiles/id.c": WA, "build/_deps/lib-src/main.c": WA},
    "module": {"hw.py": "from helper import add" + USE_PY, "helper.py": ADD_PY},
    "line ends": {"hw.py": "# sum\rfrom helper \\\r\n import add" + USE_PY, "helper.py": ADD_PY},
    "package": {
        "hw.py": "from pkg import (  # both\n    other,\n    core,\n)\nadd = core.add" + USE_PY,
        "pkg/__init__.py": "",
        "pkg/other.py": "x = 1\n",
        "pkg/core.py": "from .deep import add\n",
        "pkg/deep.py": ADD_PY,
    },
    "path": {
        "hw.py": "import sys\nsys.path.append(sys.path[0] + '/lib')\nfrom m import add" + USE_PY,
        "lib/m.py": ADD_PY,
    },
    "environment": {
        "hw.py": SUM_PY,
        "any name/pyvenv.cfg": "home = /usr/bin\n",
        "any name/bin/activate_this.py": "x = 1\n",
        "any name/lib/python3.11/site-packages/some/main.py": "x = 1\n",
    },
    "environment in place": {"hw.py": SUM_PY, "pyvenv.cfg": "", "Scripts/main.py": "x = 1\n"},
    "conda": {"hw.py": SUM_PY, "env/conda-meta/history": "", "env/lib/python3.11/unittest/main.py": "x = 1\n"},
}


def put(judge, folder, files):
    for name, content in files.items():
        judge.write(f"{folder}/{name}", content)


def scores(judge, *paths, problem="tests"):
    results = judge.json("run", problem, *paths, "--rules", "classroom", "--no-explain")
    return [(each["source"], each["score"]) for each in results["submissions"]]


def gradescope(judge, *arguments, **more):
    return json.loads(judge("run", *arguments, "--no-explain", "--format", "gradescope", **more).stdout)


@pytest.mark.parametrize("name", PROJECTS)
def test_every_way_to_name_a_program_gives_one_result(judge, name):
    files = PROJECTS[name]
    main = f"class/20260101/{next(iter(files))}"
    judge.tests()
    put(judge, "class/20260101", files)
    assert scores(judge, main) == scores(judge, "class/20260101") == [(main, 100)]
    assert gradescope(judge, "tests", "class/20260101", "--rules", "classroom")["score"] == 100
    assert grade(judge, "class", problem="tests", status=0).totals == {"20260101": 100}


def test_a_folder_of_projects_gives_each_its_own_files(judge):
    judge.tests()
    for name in "header", "folders", "module", "package":
        put(judge, f"class/{name}", PROJECTS[name])
    put(judge, "class/lacking", {"main.c": INCLUDES})
    assert [score for _, score in scores(judge, "class")] == [100, 100, 0, 100, 100]


def test_a_folder_of_many_programs_stays_many(judge):
    judge.tests()
    files = {"a.c": AC, "b.c": WA, "c.c": AC.replace("main", "mian"), "d.py": SUM_PY, "main.py": "print(0)\n"}
    put(judge, "class", files)
    assert scores(judge, "class") == list(zip((f"class/{name}" for name in files), (100, 0, 0, 100, 0)))


def test_no_program_gets_the_function_of_a_neighbour(judge):
    judge.tests()
    put(judge, "class", {"a.c": DECLARES, "b.c": AC, "c.c": ADD})
    assert [score for _, score in scores(judge, "class")] == [0, 100, 0]
    assert scores(judge, "class/a.c") == [("class/a.c", 0)]
    assert scores(judge, "class/a.c", "class/c.c") == [("class/a.c", 100)]


def test_programs_may_share_a_source_through_its_header(judge):
    judge.tests()
    files = {"a.c": INCLUDES, "b.c": INCLUDES, "add.h": "int add(int, int);\n", "add.c": '#include "add.h"\n' + ADD}
    put(judge, "mine", files)
    assert scores(judge, "mine") == [("mine/a.c", 100), ("mine/b.c", 100)]


def test_named_parts_are_one_program(judge):
    judge.tests()
    put(judge, ".", PROJECTS["header"])
    assert scores(judge, "add.c", "add.h", "./main.c") == [("./main.c", 100)]


def test_a_syntax_error_in_a_part_is_shown(judge):
    judge.tests()
    put(judge, "mine", {"hw.c": DECLARES, "add.c": "int add(int a, int b { return a + b; }"})
    assert "add.c:1" in judge("run", "tests", "mine", "--no-explain", status=1).stdout
    put(judge, "ide", PROJECTS["folders"] | {"src/add.c": "int add(int a, int b) { return c; }"})
    done = judge("run", "tests", "ide", "--no-explain", status=1, env={"GITHUB_ACTIONS": "true"})
    assert "::error file=ide/src/add.c,line=1" in done.stdout


def test_a_link_is_never_a_part(judge):
    judge.tests()
    judge.write("elsewhere/add.c", ADD)
    judge.write("mine/hw.c", DECLARES)
    (judge.folder / "mine/add.c").symlink_to("../elsewhere/add.c")
    assert scores(judge, "mine/hw.c") == [("mine/hw.c", 0)]


def test_a_program_is_not_taken_for_a_module_of_its_tests(judge):
    files = {"ann/hw.py": SUM_PY, "ann/test_hw.py": "import hw\n"}
    files |= {"bob/main.py": SUM_PY, "bob/draft.py": "def (:\n"}
    assert grade(judge, files, status=1).outcomes == [("ann", "ambiguous"), ("bob", 100)]


def test_packages_do_not_count_against_an_archive(judge):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in PROJECTS["environment"].items():
            archive.writestr(name, content)
        for number in range(10001):
            archive.writestr(f"node_modules/{number}.js", "")
    assert grade(judge, {"20260101.zip": packed.getvalue()}, status=0).totals == {"20260101": 100}


@pytest.mark.parametrize("after_failure", ["run-all", "stop", "until-tle"])
def test_a_timeout_costs_only_its_own_test(judge, after_failure):
    judge.tests([(f"{a} 2\n", f"{a + 2}\n") for a in range(1, 5)], "sum")
    judge.write("sum/problem.yaml", f"time_limit: 100ms\nrules: {{after_failure: {after_failure}}}\n")
    judge.write("class/20260101.c", program('for (volatile int z = a; z == 1;);\nprintf("%d\\n", a + b);'))
    assert scores(judge, "class", problem="sum") == [("class/20260101.c", 75)]
    assert grade(judge, "class", problem="sum").totals == {"20260101": 75}


def test_check_and_hunt_build_several_files(judge):
    judge.write("p/reference.c", AC)
    judge.write(
        "p/problem.yaml",
        "reference: reference.c\ninput: {lines: [a b], values: {a: 0..4, b: 0..4}}\n"
        "tests: [{group: all, cases: [{input: 1 2}]}]\n",
    )
    put(judge, "p/solutions/ac/split", PROJECTS["header"])
    put(judge, "p/solutions/ac", PROJECTS["module"])
    judge.write("p/solutions/ce/no-main.c", ADD.replace("add", "other"))
    judge("gen", "p", status=0)
    assert len(judge.json("check", "p", status=0)["submissions"]) == 4
    put(judge, "mine", PROJECTS["header"] | {"add.c": "int add(int a, int b) { return a == 4 ? 0 : a + b; }"})
    assert judge.json("hunt", "p", "mine", "--all", "--no-explain", status=1)["verdict"] == "WA"


def test_gradescope_scores_a_hand_in_as_grade_does(judge):
    judge.tests(name="sum")
    put(judge, "named", {"sum.c": AC, "old.c": WA})
    assert gradescope(judge, "sum", "named", status=0)["score"] == 100
    put(judge, "two", {"a.c": AC, "b.c": WA})
    document = gradescope(judge, "sum", "two", status=1)
    assert "score" not in document and "a.c, b.c" in document["output"]


@pytest.mark.parametrize("name, reason", [("report.docx", "Word file"), ("a.c", "is empty"), (".git/x", "is empty")])
def test_gradescope_tells_a_student_who_sent_no_program(judge, name, reason):
    judge.tests()
    judge.write(f"mine/{name}", "")
    document = gradescope(judge, "tests", "mine", status=2)
    assert document["score"] == 0 and reason in document["output"]


@pytest.mark.parametrize("problem, source", [("broken", "mine"), ("absent", "mine"), ("tests", "absent")])
def test_gradescope_gets_json_and_no_score_after_a_mistake_of_the_instructor(judge, problem, source):
    judge.tests()
    judge.write("broken/problem.yaml", "secret: [")
    judge.write("mine/a.c", AC)
    document = gradescope(judge, problem, source, status=2)
    assert "score" not in document and "instructor" in document["output"]


@pytest.mark.parametrize("mistake", ["title: no tests\n", "title: [", "checker: absent.c\n"])
def test_check_goes_on_past_a_broken_problem(judge, mistake):
    judge.write("set/a/problem.yaml", mistake)
    judge.tests(name="set/b")
    put(judge, "set/b", {"problem.yaml": "title: B\n", "solutions/ac/fine.c": AC})
    done = judge("check", "set", "--out", "out", status=2)
    assert "fine.c" in done.stdout and "set/a" in done.stderr
    root = xml.fromstring(judge("report", "out", "--format", "junit").stdout)
    assert (root.get("tests"), root.get("failures")) == ("2", "1")


def test_junit_always_has_a_case(judge):
    judge.tests()
    judge.write("a.c", AC)
    reports = [judge("run", "tests", "a.c", "--shard", f"{n}/2", "--format", "junit").stdout for n in (1, 2)]
    assert [len(xml.fromstring(report).findall("*/testcase")) for report in reports] == [1, 1]
