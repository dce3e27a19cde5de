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


def test_the_second_run_leaves_a_header_for_the_third(edit):
    assert edit("int first;", "AC") < HEADER_BYTES
    size = edit("int second;", "AC")
    assert size > HEADER_BYTES
    assert edit("return 0;", "WA") < size + HEADER_BYTES


def test_nothing_is_left_running_in_ci(edit):
    for body in "int first;", "int second;":
        assert edit(body, "AC", CI="true") < HEADER_BYTES
