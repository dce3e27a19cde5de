"""`run --watch`. Each round of a watch is one JSON document on standard output."""

import json
import os
import select
import signal
import subprocess

import pytest
from harness import JUDGE, SUM_C

WRONG_C = SUM_C.replace("a + b", "a - b")


class Watch:
    def __init__(self, judge, *arguments, command="run"):
        self.process = subprocess.Popen(
            [JUDGE, command, *arguments, "--watch", "--no-explain", "--format", "json"],
            cwd=judge.folder,
            env=judge.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.pending = ""

    def read(self, stream):
        assert select.select([stream], [], [], 120)[0], "the judge did not answer"
        more = os.read(stream.fileno(), 1 << 16)
        assert more, "the judge ended"
        return more.decode(errors="replace")

    def verdicts(self):
        while True:
            try:
                results, end = json.JSONDecoder().raw_decode(self.pending.lstrip())
            except ValueError:
                self.pending += self.read(self.process.stdout)
                continue
            self.pending = self.pending.lstrip()[end:]
            return [one["verdict"] for one in results.get("submissions", [results])]

    def says(self, words):
        said = ""
        while words not in said:
            said += self.read(self.process.stderr)

    def stop(self):
        """Gives what it printed after the rounds that were read."""
        self.process.send_signal(signal.SIGINT)
        output, _ = self.process.communicate(timeout=60)
        assert self.process.returncode == -signal.SIGINT
        return (self.pending + output.decode()).strip()


@pytest.fixture
def watch(judge):
    started = []
    judge.tests()

    def start(*arguments, **more):
        started.append(Watch(judge, *arguments, **more))
        return started[-1]

    yield start
    for one in started:
        one.process.kill()
        one.process.wait()


def save_by_rename(judge, name, content):
    judge.write(name + ".tmp", content).rename(judge.folder / name)


def test_each_kind_of_save_is_judged_once(judge, watch):
    source = judge.write("a.c", WRONG_C)
    watching = watch("tests", "a.c")
    assert watching.verdicts() == ["WA"]
    with source.open("r+") as in_place:
        in_place.write(SUM_C)
    assert watching.verdicts() == ["AC"]
    for content, verdict in [(WRONG_C, "WA"), ("oops", "CE")]:
        judge.write("notes.txt", content)
        save_by_rename(judge, "a.c", content)
        assert watching.verdicts() == [verdict]
    assert watching.stop() == ""


def test_a_header_of_a_header_and_the_tests_are_watched(judge, watch):
    judge.write("a.c", '#include "lib/outer.h"\n' + SUM_C.replace("a + b", "a OP b"))
    judge.write("lib/outer.h", '#pragma once\n#include "inner.h"\n')
    judge.write("lib/inner.h", '#include "outer.h"\n#define OP -\n')
    watching = watch("tests", "a.c")
    assert watching.verdicts() == ["WA"]
    save_by_rename(judge, "lib/inner.h", "#define OP +\n")
    assert watching.verdicts() == ["AC"]
    save_by_rename(judge, "tests/1.out", "4\n")
    assert watching.verdicts() == ["WA"]
    watching.stop()


def test_samples_beside_the_source_are_watched(judge, watch):
    for name, text in {"a.c": SUM_C, "in1.txt": "1 2\n", "ans1.txt": "3\n"}.items():
        judge.write("own/" + name, text)
    watching = watch("own/a.c")
    assert watching.verdicts() == ["AC"]
    save_by_rename(judge, "own/ans1.txt", "4\n")
    assert watching.verdicts() == ["WA"]
    watching.stop()


def test_a_hunt_watches_its_reference_but_not_what_it_saves(judge, watch):
    for name in ["a.c", "brute.c"]:
        judge.write("own/" + name, SUM_C if name == "brute.c" else SUM_C.replace("a + b", "a + b + 1"))
    judge.write("own/in1.txt", "1 2\n")
    judge.write("own/in2.txt", "3 1\n")
    watching = watch("own/a.c", "--reference", "own/brute.c", "--save", "own/test", command="hunt")
    assert watching.verdicts() == ["WA"]
    save_by_rename(judge, "own/brute.c", SUM_C.replace("a + b", "a + b + 1"))
    watching.says("wrong answer to the test test/hunt-1.in")
    assert watching.stop() == ""


def test_a_new_source_in_a_folder_is_judged(judge, watch):
    judge.write("class/a.c", SUM_C)
    watching = watch("tests", "class")
    assert watching.verdicts() == ["AC"]
    save_by_rename(judge, "class/new/b.c", WRONG_C)
    assert watching.verdicts() == ["AC", "WA"]
    watching.stop()


def test_a_source_that_is_gone_for_a_while_is_waited_for(judge, watch):
    source = judge.write("a.c", WRONG_C)
    watching = watch("tests", "a.c")
    assert watching.verdicts() == ["WA"]
    source.unlink()
    watching.says("a.c")
    save_by_rename(judge, "a.c", SUM_C)
    assert watching.verdicts() == ["AC"]
    watching.stop()


def test_a_wrong_call_ends_at_once(judge):
    judge.tests()
    assert "absent.c" in judge("run", "tests", "absent.c", "--watch", status=2).stderr
    judge.write("a.c", SUM_C)
    assert "--watch" in judge("run", "guohezu", "a.c", "--watch", "--input", "-", status=2).stderr
