"""Where the evidence conflicts or a setting cannot be honoured, the judge asks or refuses."""

import json

import pytest
from classes import RIGHT, WRONG, grade

PENALTY = ("--late-penalty", "20%")


def stamped(*times):
    return {f"Lab_s100000{i}_attempt_2026-03-04-{time}-00_a.c": RIGHT for i, time in enumerate(times)}


def grouped(judge, groups, *names):
    judge.write("p/problem.yaml", f"rules: classroom\ntests: {groups}\n")
    for number, name in enumerate(names):
        judge.write(f"p/testdata/{name}.in", f"{number} 1\n")
        judge.write(f"p/testdata/{name}.out", f"{number + 1}\n")
    return "p"


@pytest.mark.parametrize(
    "groups, chosen",
    [
        ("[{group: a, stored: [a]}, {group: b, stored: [b], points: 0}]", "a"),
        ("[{group: a, stored: [a]}, {group: b, points: 0}]", "a"),
        ("[{group: a, stored: [a]}, {group: b, stored: [b], weight: 0}]", "a"),
        ("[{group: a, stored: [a], hidden: true}, {group: b, stored: [b]}]", "a"),
        ("[{group: a, stored: [a]}, {group: b, stored: [b]}]", "b"),
    ],
)
def test_an_added_test_counts_and_is_rather_hidden(judge, groups, chosen):
    judge.write("a.c", RIGHT)
    (problem,) = judge.json("run", grouped(judge, groups, "a", "b", "extra"), "a.c", "--no-explain")["problems"]
    (extra,) = (test for test in problem["tests"] if test["name"] == "extra")
    assert problem["groups"][extra["group_index"]]["name"] == chosen


def test_an_added_test_that_cannot_count_is_refused(judge):
    judge.write("a.c", RIGHT)
    problem = grouped(judge, "[{group: a, stored: [a], points: 0}]", "a", "extra")
    assert "extra.in fits no group" in judge("run", problem, "a.c", status=2).stderr


def test_shards_of_different_time_zones_are_not_merged(judge):
    options = ("--deadline", "2026-03-04T22:00+08:00", *PENALTY)
    for part, zone in [(1, "UTC"), (2, "CST-8")]:
        grade(judge, stamped("21-15", "21-15"), *options, "--shard", f"{part}/2", out=f"p{part}", env={"TZ": zone})
    assert "different submissions" in judge("merge", "p1", "p2", "--out", "whole", status=2).stderr


@pytest.mark.parametrize(
    "options",
    [
        "--rule classroom --format gradescope",
        "--rules clasroom --format=gradescope",
        "--fromat gradescope",
        "--format gradscope",
        "--format gradescope --input x",
    ],
)
def test_gradescope_gets_json_after_a_mistyped_option(judge, options):
    judge.write("mine/a.c", WRONG)
    report = json.loads(judge("run", judge.tests(), "mine", *options.split(), status=2).stdout)
    assert "score" not in report and "could not run" in report["output"]
