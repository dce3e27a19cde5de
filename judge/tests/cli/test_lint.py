"""The checks of structure in judge/lint find what they are for, and nothing else."""

import subprocess
import sys

import pytest
from harness import ROOT, write


def lint(script, folder, files, *more):
    for name, text in files.items():
        write(folder / name, text)
    command = [sys.executable, "-B", ROOT / "judge/lint" / script, folder, *more]
    done = subprocess.run(command, capture_output=True, text=True)
    assert not done.stderr and done.returncode == bool(done.stdout)
    return done.stdout


def test_a_source_and_its_header_are_one_file(tmp_path):
    files = {"a/b/x.h": "", "a/b/x.c": '#include "a/b/x.h"\n#include "a/y.h"\n', "a/y.h": "", "a/y.c": ""}
    assert not lint("cycles.py", tmp_path, files)
    assert "a/y.c includes a/b/x.h" in lint("cycles.py", tmp_path, {"a/y.c": '#include "a/b/x.h"\n'})


@pytest.mark.parametrize("two, found", [("2", ""), ("one()", "a/y.c uses one of x.c")])
def test_a_shared_header_hides_no_cycle(tmp_path, two, found):
    write(tmp_path / "both.h", "int one(void), two(void);")
    for name, code in ("x", "int one(void) { return two(); }"), ("a/y", f"int two(void) {{ return {two}; }}"):
        source = write(tmp_path / f"{name}.c", f'#include "both.h"\n{code}')
        subprocess.run(["gcc", "-iquote", tmp_path, "-c", source, "-o", source.with_suffix(".o")], check=True)
    report = lint("cycles.py", tmp_path, {}, tmp_path)
    assert found in report and bool(report) == bool(found)


@pytest.mark.parametrize(
    "other",
    [
        "typedef enum { A } Row;",
        "typedef struct {\n    struct { int a; } b;\n} Row;",
        "struct Row { int a; };",
        "typedef VEC(int) Row;",
        "typedef bool Row(int (a), int b);",
        "typedef bool (*Row)(void);",
        "typedef char Row[4];",
    ],
)
def test_two_types_of_one_name(tmp_path, other):
    files = {"a/x.h": "typedef struct Row Row; // typedef int Row;", "a/x.c": "struct Row { int a; };"}
    assert not lint("type_names.py", tmp_path, files)
    assert "Row: a/x.c:1, b/c/y.c:1" in lint("type_names.py", tmp_path, {"b/c/y.c": other})
