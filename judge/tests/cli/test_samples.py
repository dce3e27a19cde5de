"""`judge run SOURCE`, with the samples that lie beside the source."""

import json

import pytest

SUM = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
PROB = "_0123456789abcdef0123456789abcdef.prob"


def cph(*tests, **more):
    cases = [{"id": 1700000000000, "input": i, "output": o} for i, o in tests]
    return json.dumps({"name": "A", "interactive": False, "tests": cases, **more})


def judged(judge, files, status=0):
    """The names of the tests that sol.c was judged on."""
    judge.write("a/sol.c", SUM)
    for name, text in files.items():
        judge.write("a/" + name, text)
    done = judge("run", "a/sol.c", "--format", "json", "--no-explain", status=status)
    return [test["name"] for test in json.loads(done.stdout)["submissions"][0]["tests"]]


@pytest.mark.parametrize(
    "given, answer",
    [
        ("test/sample-1.in", "test/sample-1.out"),  # online-judge-tools
        ("sol_1.in", "sol_1.ans"),  # CP Editor
        ("in1.txt", "ans1.txt"),  # cf-tool
        ("input1.txt", "output1.txt"),
        ("Input 1.TXT", "Expected_Output 1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("Samples/1.in.txt", "Samples/1.out.txt"),
        ("sol.in", "sol.ans"),
        ("sum1.in", "sum1.ans"),
        ("in1", "out1"),
        ("input.txt", "output.txt"),
    ],
)
def test_samples_are_found_as_they_are_saved(judge, given, answer):
    assert judged(judge, {given: "1 2\r\n", answer: "3"}) == [given]
    judge.write("a/" + answer, "4\n")
    assert given in judge("run", "a/sol.c", "--no-explain", status=1).stdout


@pytest.mark.parametrize("dot", ["", "."])
def test_cph_gives_its_samples_and_limits(judge, dot):
    files = {
        f".cph/{dot}sol.c{PROB}": cph(("1 2", "3"), ("", ""), ("2 2\n", "4\n"), timeLimit=3000),
        f".cph/{dot}sol.cpp{PROB}": cph(("1 2", "9")),
    }
    assert judged(judge, files) == ["cph-1", "cph-3"]
    shown = judge("run", "a/sol.c").stdout
    assert "3 Sec" in shown and f".cph/{dot}sol.c{PROB}" in shown


def test_the_samples_of_other_sources_stay_out(judge):
    other = {"sol2.c": SUM, "sol2_1.in": "1 1", "sol2_1.ans": "7", "1.in": "1 1", "1.out": "7"}
    assert judged(judge, {"sol_1.in": "1 2", "sol_1.ans": "3", **other}) == ["sol_1.in"]


def test_what_a_program_printed_is_no_answer(judge):
    printed = {"out1.txt": "7", "input.txt": "1 1", "output.txt": "7", "a.in": "1 1", "a.out": "\177ELF"}
    assert judged(judge, {"in1.txt": "1 2", "ans1.txt": "3", **printed}) == ["in1.txt"]


@pytest.mark.parametrize(
    "files, words",
    [
        ({}, "no samples lie beside a/sol.c"),
        ({"sol_1.in": "1 2", "sol_1.ans": ""}, "sol_1.in has no answer"),
        ({"a1.in": "1", "a1.out": "1", "b1.in": "1", "b1.out": "1"}, "different problems"),
        ({".cph/sol.c" + PROB: "{"}, "is not as cph saves it"),
        ({".cph/sol.c" + PROB: cph(("1", "1"), interactive=True)}, "interactive"),
    ],
)
def test_no_usable_samples_is_the_users_error(judge, files, words):
    for name, text in {"sol.c": SUM, **files}.items():
        judge.write("a/" + name, text)
    assert words in judge("run", "a/sol.c", status=2).stderr


def test_rounded_answers_get_a_tolerance(judge):
    assert judged(judge, {"1.in": "1 2", "1.out": "3.000000001"}) == ["1.in"]
    judged(judge, {"1.out": "3.000100001"}, status=1)


def test_a_problem_file_beside_the_source_is_used_with_the_tests_beside_it(judge):
    files = {"problem.yaml": "reference: ref.c\n", "ref.c": SUM, "1.in": "1 2\n", "1.out": "3\n"}
    assert judged(judge, files) == ["1"]
