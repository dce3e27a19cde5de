"""Each way of judging that a problem file can ask for, with real programs."""

import json

import pytest
from harness import SUM_C

ECHO = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n"
HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"


def c(body):
    return HEADERS + "int main(int argc, char **argv) {\n" + body + "\n}\n"


def run(judge, yaml, source, pairs=(("1 2\n", "3\n"),), name="a.c", **more):
    judge.write("p/problem.yaml", yaml)
    judge.tests(pairs, name="p/testdata")
    judge.write(name, source)
    return judge.json("run", "p", name, "--all-tests", "--no-explain", **more)["submissions"][0]


def verdicts(judge, yaml, cases):
    """Judges each (output, expected, verdict) with a program that prints its input."""
    result = run(judge, yaml, ECHO, [(output + "\n", answer + "\n") for output, answer, _ in cases])
    assert [(*case[:2], test["verdict"]) for case, test in zip(cases, result["tests"])] == cases


def test_one_tolerance_is_absolute_or_relative(judge):
    cases = [
        ("0.0009", "0", "AC"),
        ("0.0011", "0", "WA"),
        ("1000900", "1000000.0", "AC"),
        ("1001100", "1000000.0", "WA"),
        ("-0.0", "0", "AC"),
        ("1.5e0", "1.5", "AC"),
        ("x 1.0001", "x 1", "AC"),
        ("y 1", "x 1", "WA"),
        ("1 1", "1", "WA"),
        ("1.0x", "1.0", "WA"),
    ]
    verdicts(judge, "tolerance: 1e-3", cases)


def test_nan_and_inf_match_only_themselves(judge):
    cases = [
        ("nan", "nan", "AC"),
        ("inf", "inf", "AC"),
        ("nan", "1.0", "WA"),
        ("1.0", "nan", "WA"),
        ("inf", "1e308", "WA"),
        ("1e308", "inf", "WA"),
        ("-inf", "inf", "WA"),
        ("inf", "nan", "WA"),
        ("1e999", "1", "WA"),
    ]
    verdicts(judge, "tolerance: 0.5", cases)


@pytest.mark.parametrize("kind, near_zero, large", [("absolute", "AC", "WA"), ("relative", "WA", "AC")])
def test_one_kind_of_tolerance_leaves_the_other_out(judge, kind, near_zero, large):
    verdicts(judge, f"tolerance: {{{kind}: 0.01}}", [("0.006", "0.001", near_zero), ("1005", "1000.0", large)])


# Accepts an output that is the expected number plus the last argument.
CHECKER = """int given, answer;
FILE *output = %s, *expected = fopen(argv[%d], "r");
if (argc != 5 || !fopen(argv[1], "r") || fscanf(expected, "%%d", &answer) != 1) abort();
return fscanf(output, "%%d", &given) == 1 && given == answer + atoi(argv[4]) ? %d : %d;"""


@pytest.mark.parametrize(
    "convention, blanks",
    [
        ("testlib", ('fopen(argv[2], "r")', 3, 0, 1)),
        ("hustoj", ('fopen(argv[3], "r")', 2, 0, 1)),
        ("kattis", ("stdin", 2, 42, 43)),
    ],
)
def test_each_convention_passes_its_files_and_arguments(judge, convention, blanks):
    judge.write("p/check.c", c(CHECKER % blanks))
    yaml = f"checker: {{source: check.c, convention: {convention}, arguments: [10]}}"
    verdicts(judge, yaml, [("13", "3", "AC"), ("3", "3", "WA"), ("13" + " " * 9000, "3", "AC")])


def test_a_testlib_checker_can_give_pe(judge):
    judge.write("p/check.py", "raise SystemExit(2)")
    assert run(judge, "checker: check.py", SUM_C)["verdict"] == "PE"


def test_a_testlib_checker_can_give_part_of_a_test(judge):
    judge.write("p/check.c", c('fputs("points 0.25", stderr); return 7;'))
    assert run(judge, "{checker: check.c, rules: noip}", SUM_C)["score"] == 25


@pytest.mark.parametrize(
    "convention, body",
    [("hustoj", "abort();"), ("testlib", "return 3;"), ("kattis", "return 0;"), ("testlib", "for (;;) pause();")],
)
def test_a_checker_that_fails_is_never_the_student_s_zero(judge, convention, body):
    judge.write("p/check.c", "#include <unistd.h>\n" + c(body))
    result = run(judge, f"checker: {{source: check.c, convention: {convention}}}", SUM_C, status=3)
    assert (result["status"], result["verdict"], result["score"]) == ("error", "JE", None)


def test_a_kattis_checker_under_another_convention_is_recognised(judge):
    judge.write("p/check.c", c("return 42;"))
    assert "convention: kattis" in run(judge, "checker: check.c", SUM_C, status=3)["reason"]


def test_flags_that_the_compiler_refuses_are_the_problem_s_fault(judge):
    assert run(judge, "rules: {flags: {C: -O1}}", SUM_C, status=0)["verdict"] == "AC"
    judge.write("p/problem.yaml", "rules: {flags: {C: -std=c91}}")
    refusal = judge("run", "p", "a.c", status=2).stderr
    assert "p/problem.yaml: " in refusal and "`flags`" in refusal and "c91" in refusal


def test_answers_that_are_all_empty_are_a_mistake_in_the_problem(judge):
    source = judge.write("mine/a.c", c(""))
    tests = judge.tests([("1", ""), ("2", "\ufeff \r\n")])
    for command in [("run", tests, source), ("check", tests, "--solutions", "mine"),
                    ("grade", tests, "mine", "--out", "out")]:
        assert "every expected output is empty" in judge(*command, status=2).stderr
    assert not judge("run", judge.tests([("1", ""), ("2", "2")]), source, "--no-explain", status=1).stderr


def test_empty_answers_stand_only_if_each_is_stated_or_a_checker_judges(judge):
    source = judge.write("p/silent.c", c(""))
    stated = "reference: silent.c\ntests: [{group: a, cases: [{input: '1', output: ''}%s]}]"
    judge.write("p/problem.yaml", stated % ", '2'")
    assert "p/problem.yaml: every expected output" in judge("run", "p", source, status=2).stderr
    judge.write("p/problem.yaml", stated % "")
    assert not judge("run", "p", source, status=0).stderr
    judge.write("p/check.c", c("return 1;"))
    judge.write("p/problem.yaml", "checker: check.c\n" + stated % ", '2'")
    judge("run", "p", source, "--no-explain", status=1)


def test_a_checker_is_stopped_at_its_limit_of_time(judge):
    """It would accept the right output after 12 seconds. It refuses the judge's trial output at once."""
    refuse = "if (fgetc(fopen(argv[2], \"r\")) != '3') return 1;"
    judge.write("p/check.c", "#include <time.h>\n" + c(refuse + "while (clock() < 12 * CLOCKS_PER_SEC); return 0;"))
    result = run(judge, "checker: check.c", SUM_C, status=3, memory_mb=300)
    assert result["verdict"] == "JE" and "ran too long" in result["reason"]


ASK = 'int sum; puts("1 2"); fflush(stdout); return scanf("%d", &sum) == 1 && sum == 3 ? ACCEPT : REJECT;'
TESTLIB = "enum { ACCEPT, REJECT };" + ASK
DOZING = 'int usleep(unsigned); for (int query; scanf("%d", &query) == 1;) usleep(20000); return 1;'


@pytest.mark.parametrize(
    "interactor, source, verdict",
    [
        (TESTLIB, SUM_C, "AC"),
        (TESTLIB, c('puts("4");'), "WA"),
        (TESTLIB, c(""), "WA"),
        (TESTLIB, c("abort();"), "RE"),
        (TESTLIB, c("for (volatile int i = 0;; i = 1);"), "TLE"),
        (TESTLIB, c('puts("3"); fflush(stdout); abort();'), "RE"),
        # The interactor has said WA and gone: what then befalls the submission is not the cause.
        (TESTLIB, c('for (;;) puts("4"), fflush(stdout);'), "WA"),
        (TESTLIB, c('puts("4"); fflush(stdout); while (getchar() != EOF); abort();'), "WA"),
        # It has far more queries to answer than it has time for, and that is no fault of its own.
        (DOZING, c('for (int i = 0; i < 9999; i++) puts("1"); fflush(stdout); for (;;);'), "TLE"),
        ("abort();", SUM_C, "JE"),
        ("abort();", c("while (getchar() != EOF); abort();"), "JE"),
    ],
)
def test_the_side_that_ends_an_interaction_is_blamed(judge, interactor, source, verdict):
    judge.write("p/talk.c", c(interactor))
    assert run(judge, "{interactor: talk.c, time_limit: 300ms}", source)["verdict"] == verdict


@pytest.mark.parametrize("source, verdict", [(SUM_C, "AC"), (c('puts("4");'), "WA")])
def test_a_kattis_interactor(judge, source, verdict):
    judge.write("p/talk.c", c("enum { ACCEPT = 42, REJECT };" + ASK))
    assert run(judge, "interactor: {source: talk.c, convention: kattis}", source)["verdict"] == verdict


def sum_with(reopen):
    return c(reopen + 'int a = 0, b = 0; scanf("%d %d", &a, &b); printf("%d\\n", a + b);')


READS, WRITES = 'freopen("sum.in", "r", stdin);', 'freopen("sum.out", "w", stdout);'


@pytest.mark.parametrize(
    "files, reopen, verdict",
    [
        ("sum", READS + WRITES, "AC"),
        ("sum", READS, "WA"),
        ("sum", WRITES, "WA"),
        ("other", READS + WRITES, "WA"),
        ("{input: sum.in}", READS, "AC"),
        ("{output: sum.out}", WRITES, "AC"),
    ],
)
def test_files_replace_the_standard_streams(judge, files, reopen, verdict):
    assert run(judge, f"files: {files}", sum_with(reopen))["verdict"] == verdict


def test_one_test_s_output_file_is_not_left_for_the_next(judge):
    source = c(READS + "if (getchar() == '1') {" + WRITES + 'puts("3"); }')
    result = run(judge, "files: sum", source, [("1\n", "3\n")] + [("2\n", "3\n")] * 4)
    assert [test["verdict"] for test in result["tests"]] == ["AC"] + ["WA"] * 4


SUBTASKS = """
rules: noip
tests:
  - {group: a, points: 20, stored: [1, 2]}
  - {group: b, points: 30, stored: [3, 4], all_or_nothing: true}
  - {group: c, points: 50, stored: [5, 6], needs: b}
"""


@pytest.mark.parametrize("failing, score", [(0, 100), (1, 90), (3, 20), (5, 75)])
def test_points_go_by_test_by_whole_group_and_by_need(judge, failing, score):
    pairs = [(f"{n}\n", f"{n + (n == failing)}\n") for n in range(1, 7)]
    assert run(judge, SUBTASKS, ECHO, pairs)["score"] == score


def test_a_file_s_name_can_give_its_weight(judge):
    for name, answer in (("easy[30]", "1\n"), ("hard[70]", "2\n")):
        judge.write(f"p/testdata/{name}.in", "1\n")
        judge.write(f"p/testdata/{name}.out", answer)
    assert run(judge, "rules: noip", ECHO, [])["score"] == 30


WRAP = "wrap: {C: {before: head.c, after: main.c}, Python: {after: main.py}}"


@pytest.fixture
def wrapped(judge):
    judge.write("p/head.c", "#include <stdio.h>\n\n\n\n\ntypedef int Number;")
    judge.write("p/main.c", 'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }')
    judge.write("p/main.py", "print(add(*map(int, input().split())))\n")
    return judge


@pytest.mark.parametrize(
    "name, source",
    [("a.c", "Number add(int a, int b) { return a + b; } // done"), ("a.py", "def add(a, b):\n    return a + b")],
)
def test_a_function_is_judged_inside_the_problem_s_code(wrapped, name, source):
    assert run(wrapped, WRAP, source, name=name)["verdict"] == "AC"


def test_line_numbers_stay_the_student_s(wrapped):
    result = run(wrapped, WRAP, "Number add(int a, int b) {\n    return a + c;\n}\n")
    assert result["verdict"] == "CE"
    assert "a.c:2:" in json.dumps(result)


def test_the_reference_is_wrapped_and_uses_the_files(wrapped):
    wrapped.write("p/main.c", sum_with(READS + WRITES).replace("a + b", "add(a, b)"))
    wrapped.write("p/add.c", "int add(int a, int b) { return a + b; }")
    wrapped.write("p/problem.yaml", WRAP + "\nfiles: sum\nreference: add.c\ntests: [{group: a, cases: [4 5]}]")
    wrapped("gen", "p", status=0)
    assert (wrapped.folder / "p/testdata/a-1.out").read_text() == "9\n"
