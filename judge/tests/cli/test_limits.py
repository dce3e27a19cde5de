"""Limits that no other file tests: each is refused clearly, in little memory."""

import os
import resource
import zipfile

import pytest
from harness import SUM_C

pytestmark = pytest.mark.plain
CAP = 300


def sparse(path, size):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.truncate(path, size)
    return path


def problem(judge, text):
    judge.tests(name="p/data")
    return judge.write("p/problem.yaml", "title: t\ntestdata: data\n" + text).parent


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))
PROBLEM_FILES = {
    "depth": ("x: " + "[" * 1_000_000, "more than 64 levels"),
    "aliases": (ALIASES, "aliases expanded"),
    "anchors": ("".join(f"k{i}: &a{i} 1\n" for i in range(1100)), "more than 1000 anchors"),
    "group name": (f"tests: [{{group: {'g' * 101}}}]\n", "100"),
    "file name": (f"files: {{input: {'f' * 101}}}\n", "file"),
}


@pytest.mark.parametrize("name", PROBLEM_FILES)
def test_a_problem_file_past_a_limit(judge, name):
    text, message = PROBLEM_FILES[name]
    done = judge("run", problem(judge, text), judge.write("a.c", SUM_C), status=2, memory_mb=CAP)
    assert "problem.yaml:" in done.stderr and message in done.stderr


@pytest.mark.parametrize("key, name", [(None, "problem.yaml"), ("statement", "big.md"), ("checker", "big.c")])
def test_a_huge_file_of_a_problem(judge, key, name):
    folder = problem(judge, f"{key}: {name}\n" if key else "")
    sparse(folder / name, 400 << 20)
    done = judge("run", folder, judge.write("a.c", SUM_C), status=2, memory_mb=CAP)
    assert name in done.stderr and "16777216" in done.stderr


def test_a_huge_source_or_header_is_a_compile_error(judge):
    sparse(judge.folder / "class/source.c", 400 << 20)
    sparse(judge.folder / "class/big.h", 400 << 20)
    judge.write("class/header.c", '#include "big.h"\n' + SUM_C)
    judge.write("class/many.c", "".join(f'#include "{i}.h"\n' for i in range(300)) + SUM_C)
    for i in range(300):
        judge.write(f"class/{i}.h", "\n")
    found = judge.judged(judge.tests(), "class", status=1, memory_mb=CAP)
    assert "from 2 to 65536" in found["source"]["messages"]
    assert "more than 4194304 bytes" in found["header"]["messages"]
    assert "more than 256 files" in found["many"]["messages"]


def test_too_many_arguments_for_a_checker(judge):
    judge.write("p/check.c", "int main(void) { return 0; }\n")
    folder = problem(judge, f"checker: {{source: check.c, arguments: [{'x, ' * 3000}]}}\n")
    assert "2048 words" in judge("run", folder, judge.write("a.c", SUM_C), memory_mb=CAP).stderr


@pytest.mark.parametrize("option, value", [("--shard", "1/1000001"), ("--pattern", "{number}" + "x" * 200), ("-j", "1025")])
def test_an_option_past_its_limit(judge, option, value):
    judge.write("class/20260001.c", SUM_C)
    assert option in judge("grade", judge.tests(), "class", "--out", "graded", option, value, status=2, memory_mb=CAP).stderr


def test_a_roster_with_too_many_columns(judge):
    judge.write("class/20260001.c", SUM_C)
    roster = judge.write("roster.csv", "学号,姓名" + ",x" * 20000 + "\n20260001,学生甲\n")
    call = ["grade", judge.tests(), "class", "--out", "graded", "--roster", roster]
    assert "columns" in judge(*call, status=2, memory_mb=CAP).stderr


@pytest.mark.parametrize("path", ["d/" * 70 + "a.c", ("d" * 200 + "/") * 11 + "a.c"], ids=["deep", "long"])
def test_a_path_past_its_limit_costs_only_that_hand_in(judge, path):
    judge.write("class/20260001.c", SUM_C)
    if len(path) > 2048:
        with zipfile.ZipFile(judge.folder / "class/20260002.zip", "w") as archive:
            archive.writestr(path, SUM_C)
    else:
        judge.write(f"class/20260002/{path}", SUM_C)
    results = judge.json("grade", judge.tests(), "class", "--out", "graded", status=1, memory_mb=CAP)
    assert [s["status"] for s in results["submissions"]] == ["graded", "unreadable"]


def test_an_import_that_names_one_large_file_many_times(judge):
    """The cap on file size stops the copying even if the limit fails."""
    judge.write("pack/problem.yaml", "title: t\npid: P1\n")
    judge.write("pack/testdata/config.yaml", "cases:\n" + "  - {input: 1.in, output: 1.out}\n" * 90)
    judge.write("pack/testdata/1.out", "1\n")
    sparse(judge.folder / "pack/testdata/1.in", 100 << 20)
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
    done = judge("import", "pack", "--out", "problems", status=2, preexec_fn=limit)
    assert "more than 8 GB" in done.stdout + done.stderr
