"""`judge harden`."""

import pytest
from hunting import doubling, program

TESTS = """tests:
  # 样例
  - group: samples
    cases: [7]   # from the statement

  # Disputed, so last.
  - group: hundreds
    owns: n % 100 == 0
    cases:
      - input: |
          300
"""


def hand_in(judge, **conditions):
    for name, condition in conditions.items():
        judge.write(f"class/{name}.c", program(f"answer += {condition};"))


def verdicts(judge, problem="double"):
    run = judge.json("run", problem, "class", "--no-explain")
    return {each["user"]: each["verdict"] for each in run["submissions"]}


def is_subsequence(lines, of):
    rest = iter(of)
    return all(line in rest for line in lines)


def test_the_fewest_tests_are_proposed_and_nothing_is_written(judge):
    file = doubling(judge)
    before = file.read_bytes()
    hand_in(judge, right="0", rejected="1", a="n % 6 == 0", b="n % 10 == 0", c="n > 250", d="n == 11")
    report = judge.json("harden", "double", "class", status=1)
    assert (report["sources"], report["accepted"], report["proven"]) == (6, 5, 1)
    assert [each["smallest"]["input"] for each in report["faulty"]] == ["6\n", "10\n", "251\n", "11\n"]
    assert [(test["input"], test["expected"], len(test["fails"])) for test in report["tests"]] == [
        ("11\n", "22\n", 1),
        ("270\n", "540\n", 3),
    ]
    assert file.read_bytes() == before and not (file.parent / "testdata").exists()


@pytest.mark.parametrize(
    "encoding, newline",
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("gbk", "\r\n"), ("utf-16", "\r\n")],
)
def test_write_keeps_the_file_as_it_was_saved(judge, encoding, newline):
    file = doubling(judge, tests=TESTS)
    before = file.read_text().replace("\n", newline)
    file.write_bytes(before.encode(encoding))
    file.chmod(0o640)
    hand_in(judge, right="0", a="n == 11", b="n == 200")
    judge("harden", "double", "class", "--write", status=0)

    after = file.read_bytes().decode(encoding)
    assert after.encode(encoding) == file.read_bytes() and file.stat().st_mode & 0o777 == 0o640
    assert is_subsequence(before.split(newline), after.split(newline))
    assert after.count("\n") == after.count(newline)
    assert after.index("hardened") < after.index("# Disputed") < after.index('"200"')
    assert verdicts(judge) == {"right": "AC", "a": "WA", "b": "WA"}
    judge("gen", "double", "--check", status=0)
    assert judge.json("harden", "double", "class", status=0)["tests"] == []


@pytest.mark.parametrize(
    "tests",
    [
        "tests: [{group: samples, cases: [7]}, {group: big, owns: n > 100, random: 1, values: {n: 300}}]",
        "tests:\n- group: hardened\n  cases: 7\n- group: big\n  owns: n > 100\n  cases:\n  - 300",
        "tests:\n    -   group: hardened\n        cases: [\n            7,\n        ]\n...\n",
    ],
)
def test_write_follows_the_files_style(judge, tests):
    doubling(judge, tests=tests)
    hand_in(judge, a="n == 11", b="n == 200")
    judge("harden", "double", "class", "--write", status=0)
    assert verdicts(judge) == {"a": "WA", "b": "WA"}


def test_write_beside_stored_tests(judge):
    doubling(judge, tests="")
    judge.tests([("7\n", "14\n")], name="double/testdata")
    hand_in(judge, a="n == 11", b="n == 7")
    judge("harden", "double", "class", "--write", status=0)
    assert verdicts(judge) == {"a": "WA", "b": "WA"}


def test_write_copies_inherited_groups_and_leaves_their_file_alone(judge):
    parent = doubling(judge, tests=TESTS + "  - {group: hand, files: hand/*.in}\n")
    judge.write("double/hand/x.in", "13\n")
    before = parent.read_bytes()
    child = judge.write("week2/again/problem.yaml", "extends: ../../double  # as before\n")
    hand_in(judge, a="n == 11", b="n == 13", c="n == 300")
    judge("harden", child, "class", "--write", status=0)
    assert parent.read_bytes() == before and "# Disputed" in child.read_text()
    assert verdicts(judge, child) == {"a": "WA", "b": "WA", "c": "WA"}


def long_inputs(judge):
    judge.write("list/reference.c", program())
    hand_in(judge, a="n >= 150")
    return judge.write(
        "list/problem.yaml",
        'reference: reference.c\ninput:\n  lines: [n, "a[n]"]\n  values: {n: 1..200, a: 0..9}\n'
        'tests:\n  - {group: samples, cases: ["1\\n5"]}\n',
    )


def test_a_long_input_gets_a_file(judge):
    file = long_inputs(judge)
    judge("harden", "list", "class", "--write", "--for", "60", status=0)
    (saved,) = (file.parent / "hardened").iterdir()
    assert saved.read_text().split() == ["150"] + ["0"] * 150 and saved.name in file.read_text()
    assert verdicts(judge, "list") == {"a": "WA"}


def test_a_failure_leaves_the_problem_untouched(judge):
    file = long_inputs(judge)
    judge.write("list/testdata/hardened-1.in", "1\n1\n")
    judge.write("list/testdata/hardened-1.out", "2\n")
    before = {path: path.is_file() and path.read_bytes() for path in file.parent.rglob("*")}
    done = judge("harden", "list", "class", "--write", "--for", "60", status=2)
    assert "is unchanged" in done.stderr and "New test 1" in done.stdout
    assert {path: path.is_file() and path.read_bytes() for path in file.parent.rglob("*")} == before


def test_a_skipped_groups_inputs_are_not_proposed(judge):
    doubling(judge, tests=TESTS)
    hand_in(judge, a="n == 200")
    assert judge.json("harden", "double", "class", "--skip-group", "hundreds", status=0)["proven"] == 1


@pytest.mark.timed
def test_a_timeout_must_be_clear_of_the_limit(judge):
    doubling(judge, most=12)
    judge.write("class/slow.c", program("while (n == 9 && clock() < 130000) {} while (n == 11) {}"))
    report = judge.json("harden", "double", "class", "--time-limit", "100ms", status=1)
    assert [test["input"] for test in report["tests"]] == ["11\n"]
