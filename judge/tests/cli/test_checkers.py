"""Tolerances, checkers and interactors never give a wrong grade in silence."""

import pytest
from harness import SUM_C
from test_judging_keys import c, run, verdicts

BIG = "123456789012345678901234567890"


def test_two_integers_must_be_equal_under_a_tolerance(judge):
    cases = [
        ("1000000900", "1000000007", "WA"),
        (BIG + "1", BIG + "2", "WA"),
        ("-7", "7", "WA"),
        ("+007", "7", "AC"),
        ("-0", "0", "AC"),
        ("1000000900", "1000000007.0", "AC"),
        ("1.9999999", "2", "AC"),
    ]
    verdicts(judge, "tolerance: 1e-6", cases)
    verdicts(judge, "tolerance: {relative: 1e-6, integers: true}", [("1000000900", "1000000007", "AC")])


def test_an_exported_tolerance_keeps_integers_exact(judge):
    cases = [("1000000900", "1000000007", "WA"), ("-0", "0", "AC"), ("1000000900.0", "1000000007", "AC")]
    verdicts(judge, "tolerance: 1e-6", cases)
    judge("export", "p", "--format", "hustoj", "--out", "site", status=0)
    verdicts(judge, "checker: {source: ../site/spj.c, convention: hustoj}", cases)


ENDS_INPUT = 'int sum; puts("1 2 3"); fclose(stdout); return scanf("%d", &sum) != 1 || sum != 6;'
READS_ALL = 'int sum = 0; for (int x; scanf("%d", &x) == 1;) sum += x;'


@pytest.mark.parametrize(
    "ending, verdict", [('printf("%d", sum);', "AC"), ('puts("7");', "WA"), ("", "WA"), ("abort();", "RE")]
)
def test_an_interactor_can_end_the_input(judge, ending, verdict):
    judge.write("p/talk.c", c(ENDS_INPUT))
    assert run(judge, "interactor: talk.c", c(READS_ALL + ending))["verdict"] == verdict


@pytest.mark.parametrize(
    "file, name",
    [("problem.conf", "UOJ"), ("init.yml", "DMOJ"), ("data.yml", "SYZOJ"), ("Day 1.cdf", "LemonLime")],
)
def test_settings_that_are_not_read_are_refused_by_name(judge, file, name):
    judge.tests()
    judge.write(f"tests/{file}", "time_limit: 3\n")
    judge.write("tests/checker.cpp", "int main() {}\n")
    judge.write("a.c", SUM_C)
    for command in (("import", "tests", "--out", "o"), ("run", "tests", "a.c")):
        done = judge(*command, status=2)
        assert name in done.stdout + done.stderr and "problem.yaml" in done.stdout + done.stderr
    assert not (judge.folder / "o").exists()
    judge.write("tests/problem.yaml", "time_limit: 3\n")
    judge("run", "tests", "a.c", status=0)


@pytest.mark.parametrize("file", ["config.yaml", "spj.cc", "input.name"])
def test_data_that_needs_importing_is_not_judged_as_bare_tests(judge, file):
    judge.write(f"tests/{file}", "x\n")
    assert "judge import" in judge("run", judge.tests(), judge.write("a.c", SUM_C), status=2).stderr
