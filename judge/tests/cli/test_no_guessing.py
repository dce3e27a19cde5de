"""Where the evidence conflicts or a setting cannot be honoured, the judge asks or refuses."""

import json
import re

import pytest
from classes import HALF, RIGHT, WRONG, grade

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
    assert "time zones" in judge("merge", "p1", "p2", "--out", "whole", status=2).stderr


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


@pytest.mark.parametrize("named, other, outcome", [(WRONG, RIGHT, "ambiguous"), (RIGHT, WRONG, 100), (HALF, WRONG, 50)])
def test_the_program_named_after_the_problem_does_not_hide_a_better_one(judge, named, other, outcome):
    graded = grade(judge, {"20260102/sum.c": named, "20260102/main.c": other})
    assert graded.outcomes == [("20260102", outcome)]
    report = json.loads(judge("run", "sum", "in/20260102", "--rules", "classroom", "--format", "gradescope").stdout)
    assert report.get("score", "ambiguous") == outcome
    if outcome == "ambiguous":
        assert "main.c" in graded.attention[0] and "main.c" in report["output"]
        judge("report", "out")
        judge.write("out/overrides.yaml", "- {file: 20260102/main.c, use: true}")
        assert grade(judge, "in", status=0).totals == {"20260102": 100}


@pytest.mark.parametrize("more, outcomes", [("", ["unreadable"] * 2), (", C++: {}", [0, 100])])
def test_a_language_that_is_not_wrapped_gets_no_score(judge, more, outcomes):
    add = "int add(int a, int b) { return a + b; }\n"
    judge.write("sum/main.c", RIGHT.replace("a + b", "add(a, b)"))
    judge.write("sum/problem.yaml", f"wrap: {{C: {{after: main.c}}{more}}}")
    graded = grade(judge, {"20260101.c": add, "20260102.cpp": add, "20260103.cpp": RIGHT})
    assert [outcome for _, outcome in graded.outcomes] == [100, *outcomes]
    assert len(graded.attention) == outcomes.count("unreadable")


@pytest.mark.parametrize("form", ["junit", "markdown", "gradescope", "table"])
def test_ci_reports_leave_out_hidden_tests(judge, form):
    judge.write("p/problem.yaml", "tests: [{group: a, hidden: true, cases: [{input: 4000 321, output: 4321}]}]")
    judge.write("a.c", WRONG)
    summary = judge.write("summary.md", "")
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    done = judge("run", "p", "a.c", "--format", form, env=github, status=1)
    shown = re.sub("[0-9a-f]{32}", "", done.stdout + done.stderr + summary.read_text())
    assert "Wrong Answer" in shown and not re.search("4321|4000|3679", shown)
    assert ("4321" in judge("run", "p", "a.c", "--format", form).stdout) == (form == "table")


PASSES_ON_C = r"""#include <stdio.h>
int main(int argc, char **argv) {
    int said;
    puts("1 2");
    fflush(stdout);
    if (scanf(FORMAT, &said) != 1) return 2;
    fprintf(fopen(argv[2], "w"), "%d\n", said);
    return 0;
}
"""


@pytest.mark.parametrize("prefix, status", [("", 2), ("= ", 3)])
def test_an_interactor_that_leaves_judging_to_a_checker_needs_one(judge, prefix, status):
    judge.write("tests/talk.c", PASSES_ON_C.replace("FORMAT", f'"{prefix}%d"'))
    judge.write("tests/problem.yaml", "interactor: talk.c")
    judge.write("a.c", WRONG.replace('printf("', f'printf("{prefix}'))
    assert "add the `checker`" in judge("run", judge.tests(), "a.c", status=status).stderr
    judge.write("tests/problem.yaml", "interactor: {source: talk.c, ignore_output: true}")
    judge("run", "tests", "a.c", status=0)


def test_a_hand_in_with_no_time_is_not_taken_to_be_on_time(judge):
    files = {"20260101.c": RIGHT, "late/20260102.c": RIGHT} | stamped("21-15")
    options = ("--deadline", "2020-01-01", *PENALTY)
    graded = grade(judge, files, *options, status=1)
    assert graded.totals == {"20260101": None, "20260102": None, "s1000000": 80} and len(graded.attention) == 2
    judge.write("out/overrides.yaml", "- {student: 20260102, late: 1 day}\n- {student: '*', late: no}\n")
    assert grade(judge, files, *options, status=0).totals == {"20260101": 100, "20260102": 80, "s1000000": 80}


def test_a_penalty_needs_a_deadline_where_the_platform_marks_nothing(judge):
    graded = grade(judge, stamped("21-15"), *PENALTY, status=1)
    assert graded.totals == {"s1000000": None} and "--deadline" in graded.attention[0]


@pytest.mark.parametrize("where", ["option", "assignment", "extension"])
def test_a_deadline_in_another_zone_is_asked_about_where_it_decides(judge, where):
    deadline = "2026-03-04T22:00+08:00"
    options, problem = ("--deadline", deadline) if where == "option" else (), judge.tests()
    if where == "assignment":
        problem = judge.write("lab.yaml", f"deadline: {deadline}\nproblems: [tests]")
    if where == "extension":
        judge.write("out/overrides.yaml", "".join(f"- student: s100000{i}\n  deadline: {deadline}\n" for i in range(3)))
    files = stamped("13-00", "21-15", "23-00")
    graded = grade(judge, files, *options, *PENALTY, problem=problem, status=1)
    assert list(graded.totals.values()) == [100, None, 80] and "TZ" in graded.attention[0]
    graded = grade(judge, files, *options, *PENALTY, problem=problem, env={"TZ": "CST-8"}, status=0)
    assert list(graded.totals.values()) == [100, 100, 80]


def test_a_time_with_its_own_offset_is_not_in_doubt(judge):
    roster = "ID,Submitted\n20260101,2026-03-04T21:15+08:00\n20260102,2026-03-04T15:00Z\n"
    files = {"20260101.c": RIGHT, "20260102.c": RIGHT}
    graded = grade(judge, files, "--deadline", "2026-03-04T22:00+08:00", *PENALTY, roster=roster, status=0)
    assert list(graded.totals.values()) == [100, 80]
