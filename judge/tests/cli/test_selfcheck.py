"""`grade` tries a class on further inputs."""

import html
import json
import re
import shlex

import pytest

TESTS = [("1 2 9\n", "9\n"), ("9 1 3\n", "9\n"), ("4 9 1\n", "9\n"), ("2 5 3\n", "5\n")]
DECLARED = 'input:\n  lines: ["a b c"]\n  values: {a: 1..9, b: 1..9, c: 1..9}\n'
RIGHT = [
    "m = a; if (b > m) m = b; if (c > m) m = c;",
    "m = a > b ? a : b; m = m > c ? m : c;",
    "if (a >= b && a >= c) m = a; else if (b >= c) m = b; else m = c;",
    "for (m = 0; m < a || m < b || m < c; m++) {}",
    "m = c; while (m < a) m++; while (m < b) m++;",
    "m = 9; while (m != a && m != b && m != c) m--;",
]
TIES = "if (a > b && a > c) m = a; else if (b > a && b > c) m = b; else m = c;"
FIRST_TWO = "m = a > b ? a : b;"


def program(body, shown='"%d\\n", m'):
    start = '#include <stdio.h>\nint main(void) { int a, b, c, m; scanf("%d %d %d", &a, &b, &c);'
    return f"{start}\n{body}\nprintf({shown}); return 0; }}\n"


def hand_in(judge, right=RIGHT, **others):
    for number, body in enumerate(right):
        judge.write(f"class/right{number}.c", program(body))
    for name, body in others.items():
        judge.write(f"class/{name}.c", body if "main" in body else program(body))


def problem(judge, text, tests=TESTS):
    judge.tests(tests, "max/testdata")
    judge.write("max/right.c", program(RIGHT[0]))
    judge.write("max/problem.yaml", text)
    return "max"


def saved(judge, out="out"):
    results = json.loads((judge.folder / out / "results.json").read_text())
    return {each["user"]: each for each in results["submissions"]}


def graded(judge, name, *options):
    judge("grade", name, "class", "--out", "out", *options, status=0)
    return saved(judge)


def blamed(submissions):
    return sorted(user for user, each in submissions.items() if "counterexample" in each)


def page(judge, name):
    return html.unescape((judge.folder / "out" / name).read_text())


def test_a_majority_exposes_an_accepted_program_and_one_command_adds_the_test(judge):
    judge.tests(TESTS, "my tests")
    hand_in(judge, ties=TIES, twin=TIES + " /* mine */", short=FIRST_TWO)
    printed = judge("grade", "my tests", "class", "--out", "out", status=0).stdout
    found = saved(judge)
    assert blamed(found) == ["ties", "twin"]
    example = found["ties"]["counterexample"]
    assert (example["input"], example["expected"], example["output"]) == ("2 2 1\n", "2\n", "1\n")
    assert (example["basis"], found["ties"]["score"]) == ("majority", 100)
    assert found["short"]["smallest"]["input"] == "1 1 2\n"
    for text in (printed, page(judge, "index.html")):
        assert "2 accepted programs are wrong on this input" in text
        assert "majority" in text and "Assumed from the tests" in text and "--write" in text
    assert "majority" in page(judge, "feedback/ties.html")
    assert "Smallest failing input" in page(judge, "feedback/short.html")
    assert "majority" not in page(judge, "feedback/right0.html")

    before = page(judge, "index.html")
    judge("report", "out", status=0)
    assert page(judge, "index.html") == before

    command = next(shlex.split(line) for line in printed.splitlines() if "judge harden" in line)
    for _ in range(2):
        judge(*command[1:], status=0)
        assert len(list((judge.folder / "my tests").iterdir())) == 2 * len(TESTS) + 2
    found = graded(judge, "my tests")
    assert found["ties"]["verdict"] == "WA" and found["right0"]["verdict"] == "AC"


@pytest.mark.parametrize("declaration", ["", DECLARED])
def test_a_reference_outweighs_the_class(judge, declaration):
    hand_in(judge, RIGHT[:1], ties=TIES, twin=TIES)
    found = graded(judge, problem(judge, "reference: right.c\n" + declaration))
    assert blamed(found) == ["ties", "twin"]
    assert found["ties"]["counterexample"]["basis"] == "reference"
    assert "majority" not in page(judge, "feedback/ties.html")
    judge("harden", "max", "out", "--write", status=0)
    assert graded(judge, "max")["ties"]["verdict"] == "WA"


def test_a_guessed_input_on_which_accepted_solutions_disagree_blames_nobody(judge):
    hand_in(judge, RIGHT[:1], ties=TIES)
    assert blamed(graded(judge, problem(judge, "reference: right.c\n"))) == ["ties"]
    judge.write("max/solutions/ac/other.c", program(TIES + " /* another author */"))
    assert blamed(graded(judge, "max")) == []


def test_no_explain_turns_it_off(judge):
    hand_in(judge, ties=TIES, short=FIRST_TWO)
    found = graded(judge, judge.tests(TESTS), "--no-explain")
    assert not blamed(found) and "smallest" not in found["short"]


def test_copies_count_once(judge):
    copies = {f"copy{n}": re.sub(r"\bm\b", f"most{n}", program(RIGHT[0])) for n in range(4)}
    hand_in(judge, RIGHT[:4], ties=TIES, **copies)
    found = graded(judge, judge.tests(TESTS))
    assert all(each["verdict"] == "AC" for each in found.values())
    assert not blamed(found)


def test_a_divided_class_blames_nobody(judge):
    others = {f"odd{n}": body + " if (a == b) m = 0;" for n, body in enumerate(RIGHT[:4])}
    hand_in(judge, RIGHT[:5], **others)
    assert not blamed(graded(judge, judge.tests(TESTS)))


def test_a_majority_that_overflows_blames_nobody(judge):
    for number, body in enumerate(RIGHT[:5]):
        judge.write(f"class/int{number}.c", program(body, '"%d\\n", m * 500000000'))
    judge.write("class/wide.c", program(RIGHT[5], '"%lld\\n", m * 500000000LL'))
    found = graded(judge, problem(judge, DECLARED, [("1 2 1\n", "1000000000\n")]))
    assert found["wide"]["verdict"] == "AC" and not blamed(found)


def test_another_last_digit_is_no_failure(judge):
    judge.write("class/near.c", program(RIGHT[0], '"%.2f\\n", m == 7 ? 7.01 : m'))
    judge.write("class/far.c", program(RIGHT[0], '"%.2f\\n", m == 7 ? 7.03 : m'))
    name = problem(judge, "reference: right.c\n" + DECLARED, [("1 2 9\n", "9.00\n")])
    judge.write("max/right.c", program(RIGHT[0], '"%d.00\\n", m'))
    assert blamed(graded(judge, name)) == ["far"]


def test_the_checker_decides_among_several_right_answers(judge):
    """The answer is the place of a largest number."""
    first, last = "m = m == a ? 1 : m == b ? 2 : 3;", "m = m == c ? 3 : m == b ? 2 : 1;"
    hand_in(judge, [body + first for body in RIGHT], last=RIGHT[0] + last, ties=TIES + first)
    judge.write(
        "max/check.c",
        "#include <stdio.h>\nint main(int argc, char **argv) { int v[3], at = 0;\n"
        'fscanf(fopen(argv[1], "r"), "%d %d %d", v, v + 1, v + 2);\n'
        'if (fscanf(fopen(argv[2], "r"), "%d", &at) != 1 || at < 1 || at > 3) return 1;\n'
        "return v[at - 1] < v[0] || v[at - 1] < v[1] || v[at - 1] < v[2]; }\n",
    )
    tests = [("1 2 9\n", "3\n"), ("9 1 3\n", "1\n")]
    assert blamed(graded(judge, problem(judge, "checker: check.c\n" + DECLARED, tests))) == ["ties"]


def test_the_input_of_a_hidden_test_is_passed_over(judge):
    groups = 'tests:\n  - {group: open, cases: ["3 2 1"]}\n'
    groups += '  - {group: secret, hidden: true, cases: ["1 1 2"]}\n'
    hand_in(judge, [], short=FIRST_TWO)
    found = graded(judge, problem(judge, "reference: right.c\n" + DECLARED + groups, []))
    assert found["short"]["smallest"]["input"] == "1 1 3\n"
    feedback = page(judge, "feedback/short.html")
    assert "1 1 3" in feedback and "1 1 2" not in feedback


def test_what_was_read_off_hidden_tests_stays_with_the_instructor(judge):
    groups = 'tests:\n  - {group: open, cases: ["3 2 1", "1 3 2"]}\n'
    groups += '  - {group: secret, hidden: true, cases: ["7771 1 7774", "1 7773 3"]}\n'
    hand_in(judge, [], large=RIGHT[0] + " if (a > 7000 && b > 7000) m = 0;", short=FIRST_TWO)
    found = graded(judge, problem(judge, "reference: right.c\n" + groups, []))
    secret = found["large"]["counterexample"]["input"].strip()
    assert secret in page(judge, "index.html")
    assert secret not in page(judge, "feedback/large.html")
    for user in found:
        assert "7774" not in page(judge, f"feedback/{user}.html")


def test_inputs_end_as_the_tests_do(judge):
    hand_in(judge, exact=RIGHT[0] + " if (getchar() != EOF) m = 0;", ties=TIES)
    found = graded(judge, judge.tests([(given.strip(), answer) for given, answer in TESTS]))
    assert blamed(found) == ["ties"]


def test_shards_find_what_one_machine_does(judge):
    hand_in(judge, ties=TIES, short=FIRST_TWO)
    whole = graded(judge, judge.tests(TESTS))
    for part in "123":
        judge("grade", "tests", "class", "--shard", f"{part}/3", "--out", part, status=0)
    printed = judge("merge", "1", "2", "3", "--out", "merged", status=0).stdout
    assert "1 accepted program is wrong on this input" in printed
    merged = saved(judge, "merged")
    for key in ("smallest", "counterexample"):
        assert [each.get(key) for each in merged.values()] == [
            each.get(key) for each in whole.values()
        ]


def test_an_endless_loop_and_a_crash_are_found(judge):
    hand_in(
        judge,
        [],
        endless=RIGHT[0] + " for (volatile int stuck = a == b; stuck;) {}",
        crash=RIGHT[0] + " if (a == 7) *(volatile int *)0 = 1;",
    )
    found = graded(judge, problem(judge, "reference: right.c\ntime_limit: 200ms\n" + DECLARED))
    examples = [found[user]["counterexample"] for user in ("endless", "crash")]
    assert [(each["verdict"], each["input"]) for each in examples] == [
        ("TLE", "1 1 1\n"),
        ("RE", "7 1 1\n"),
    ]


def test_a_reference_that_fails_the_tests_blames_nobody(judge):
    hand_in(judge, RIGHT[:1])
    name = problem(judge, "reference: right.c\n")
    judge.write("max/right.c", program(FIRST_TWO))
    assert "fails the test" in judge("grade", name, "class", "--out", "out", status=0).stderr
    assert not blamed(saved(judge))


def test_harden_takes_a_majority_of_sources_and_refuses_other_results(judge):
    hand_in(judge, ties=TIES)
    graded(judge, judge.tests(TESTS))
    other = judge.tests(name="other")
    assert "other tests" in judge("harden", other, "out", "--write", status=2).stderr
    assert "five different" in judge("harden", "tests", "class/ties.c", status=2).stderr
    report = judge.json("harden", "tests", "class", "--write", status=0)
    assert [test["input"] for test in report["tests"]] == ["2 2 1\n"]
    assert (judge.folder / "tests/hunt-1.out").read_text() == "2\n"


def test_a_fix_that_only_fits_the_tests_is_refused_by_the_class(judge):
    """Where `c` is the answer to a test, it happens to be 9."""
    lucky = "m = a > b ? a : b; if (c > 9) m = c;"
    tests = [*TESTS, ("3 7 2\n", "7\n"), ("6 2 1\n", "6\n"), ("8 3 4\n", "8\n")]
    name = problem(judge, DECLARED, tests)
    hand_in(judge, lucky=lucky)

    def fix(submission):
        return [note["after"] for note in submission["notes"] if note["kind"] == "fix"]

    alone = json.loads(judge("run", name, "class/lucky.c", "--format", "json", status=1).stdout)["submissions"][0]
    assert fix(alone) == [lucky.replace("c > 9", "c >= 9")]
    assert fix(graded(judge, name)["lucky"]) == [lucky.replace("9", "m")]
