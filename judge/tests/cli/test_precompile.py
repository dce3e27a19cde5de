"""A lone source's headers are precompiled after the run, by a process that is left behind."""

import fcntl
import os

import pytest

from snippets import cxx

HEADER_BYTES = 5 << 20


@pytest.fixture
def edit(judge):
    """Judges a changed source, and gives the size of the cache once nothing works on it."""
    cache = judge.folder / "cache"
    judge.env.update(JUDGE_CACHE=str(cache), CI="")
    tests = judge.tests()

    def run(body, verdict, **env):
        judge.env.update(env)
        assert judge.judged(tests, judge.write("a.cpp", cxx(body)))["a"]["verdict"] == verdict
        folder = os.open(cache, os.O_RDONLY)
        fcntl.flock(folder, fcntl.LOCK_EX)
        os.close(folder)
        return judge.json("cache")["bytes"]

    return run


def test_the_first_run_leaves_a_header_that_later_runs_check(edit, judge):
    size = edit("int first;", "AC")
    assert size > HEADER_BYTES
    assert edit("int second;", "AC") < size + HEADER_BYTES
    for entry in (judge.folder / "cache" / "entries").glob("*/*"):
        if entry.stat().st_size > HEADER_BYTES:
            with entry.open("r+b") as damaged:
                damaged.seek(HEADER_BYTES // 2)
                damaged.write(bytes(HEADER_BYTES // 2))
    edit("int third;", "AC", CI="true")


def test_nothing_is_left_running_in_ci(edit):
    for body in "int first;", "int second;":
        assert edit(body, "AC", CI="true") < HEADER_BYTES


def test_the_short_header_changes_no_verdict(judge):
    bits = "#include <bits/stdc++.h>\nusing namespace std;\n"
    cases = {
        "usual": (bits + cxx("vector<int> path(2);"), "AC"),
        "uses_more": (bits + cxx("valarray<int> v(2); smatch m;"), "AC"),
        "clashes": (bits + "int smatch;\n" + cxx("smatch = 1;"), "CE"),
        "pastes": (bits + "#define NAME(a) a##ch\nint NAME(laun);\n" + cxx("NAME(laun) = 1;"), "CE"),
    }
    for name, (source, _) in cases.items():
        judge.write(f"class/{name}.cpp", source)
    found = judge.judged(judge.tests(), "class", "--no-explain", status=1)
    assert {name: found[name]["verdict"] for name in cases} == {name: case[1] for name, case in cases.items()}
