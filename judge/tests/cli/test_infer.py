"""`judge infer`, and hunts in problems that declare no input."""

import itertools
import random

import pytest

TESTS = [("3\n1 -2 3\n", "3\n"), ("4\n-1 2 2 1\n", "2\n"), ("2\n3 0\n", "3\n")]
DECLARATION = "input:\n  lines:\n    - n\n    - a[n]\n  values:\n    n: 2..4\n    a: -2..3\n"


def greatest(start="-99", more=""):
    return (
        "#include <stdio.h>\n#include <stdlib.h>\n"
        f'int main(void) {{ int n, x, best = {start}; scanf("%d", &n);\n'
        'while (n--) { scanf("%d", &x); if (x > best) best = x; }\n'
        f'{more}\nprintf("%d\\n", best); return 0; }}\n'
    )


def problem(judge, tests=TESTS, reference=greatest(), more=""):
    judge.tests(tests, "max/testdata")
    judge.write("max/reference.c", reference)
    judge.write("mine.c", greatest("0"))
    return judge.write("max/problem.yaml", "reference: reference.c\n" + more)


def hunt(judge, status):
    return judge.json("hunt", "max", "mine.c", "--no-explain", status=status)


def test_the_declaration_is_printed_and_nothing_is_written(judge):
    folder = judge.tests(TESTS)
    assert judge("infer", folder, status=0).stdout.endswith("\n" + DECLARATION)
    assert judge.json("infer", folder)["declaration"] == DECLARATION
    assert not (folder / "problem.yaml").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tests_saved_on_windows_give_the_same_declaration(judge, encoding):
    saved = [(given.replace("\n", "\r\n").encode(encoding), answer) for given, answer in TESTS]
    assert judge.json("infer", judge.tests(saved))["declaration"] == DECLARATION


def test_a_bare_folder_gets_a_problem_file_and_keeps_its_tests(judge):
    folder = judge.tests(TESTS)
    judge("infer", folder, "--write", status=0)
    assert (folder / "problem.yaml").read_text() == DECLARATION
    assert judge.judged(folder, judge.write("a.c", greatest()))["a"]["verdict"] == "AC"
    assert "already has an `input`" in judge("infer", folder, "--write", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_writing_keeps_the_file_as_it_was_saved(judge, encoding):
    file = problem(judge)
    text = "# 最大值\r\nreference: reference.c"
    file.write_bytes(text.encode(encoding))
    judge("infer", "max", "--write", status=0)
    assert file.read_bytes() == (text + ("\n" + DECLARATION).replace("\n", "\r\n")).encode(encoding)


def test_a_file_that_cannot_take_the_declaration_is_unchanged(judge):
    file = problem(judge)
    file.write_text("{reference: reference.c}\n")
    assert "is unchanged" in judge("infer", "max", "--write", status=2).stderr
    assert file.read_text() == "{reference: reference.c}\n"


def test_a_hunt_says_what_it_assumed(judge):
    problem(judge)
    found = hunt(judge, 1)
    assert found["smallest"]["input"] == "2\n-1 -1\n"
    assert found["assumed"] == "Assumed from the tests: n; a[n]; n: 2..4; a: -2..3"
    assert found["assumed"] in judge("hunt", "max", "mine.c", "--no-explain").stdout


def test_a_written_declaration_is_no_assumption(judge):
    problem(judge, more=DECLARATION)
    assert hunt(judge, 1)["assumed"] is None


@pytest.mark.parametrize("fault", ["abort();", "{ volatile int t[2] = {0}; x = t[1 - best]; }"])
def test_inputs_on_which_the_reference_misbehaves_blame_nobody(judge, fault):
    problem(judge, reference=greatest(more=f"if (best < 0) {fault}"))
    found = hunt(judge, 0)
    assert found["smallest"] is None and found["tried"] > 10


def test_the_validator_has_the_last_word(judge):
    problem(judge, more="validator: validator.c\n")
    judge.write(
        "max/validator.c",
        '#include <stdio.h>\nint main(void) { int n, a;\n'
        'scanf("%d %d", &n, &a); return a == -1; }\n',
    )
    assert hunt(judge, 1)["smallest"]["input"] == "2\n-2 -1\n"


def test_harden_adds_a_test_without_a_declaration(judge):
    problem(judge)
    report = judge.json("harden", "max", "mine.c", "--write", status=0)
    assert report["assumed"].startswith("Assumed") and len(report["tests"]) == 1
    assert judge.judged("max", "mine.c")["mine"]["verdict"] == "WA"


def test_tests_without_a_structure_get_an_example_of_a_declaration(judge):
    problem(judge, [("8 + 1\n", "9\n"), ("9 - 3 + 2\n", "8\n"), ("1 + 1 + 1\n", "3\n")])
    for command in (["infer", "max"], ["hunt", "max", "mine.c"]):
        message = judge(*command, status=2).stderr
        assert "follows a pattern" in message and "values: {n: 1..100" in message


def test_an_import_can_be_hunted_in_at_once(judge):
    judge.write("package/problem.yaml", "name: Max\n")
    judge.write("package/.timelimit", "1\n")
    for number, (given, answer) in enumerate(TESTS):
        judge.write(f"package/data/secret/{number}.in", given)
        judge.write(f"package/data/secret/{number}.ans", answer)
    judge.write("package/submissions/accepted/a.py", "input()\nprint(max(input().split()))\n")
    judge.write("package/submissions/accepted/b.c", greatest())
    judge("import", "package", "--out", "imported", status=0)
    (file,) = judge.folder.glob("imported/*/problem.yaml")
    assert "solutions/ac/b.c" in file.read_text()
    source = judge.write("mine.c", greatest("0"))
    found = judge.json("hunt", file, source, "--no-explain", status=1)
    assert found["smallest"]["input"] == "2\n-1 -1\n"


LEFT_OUT = "left out as probably invalid"


def answered(inputs):
    return [(given, f"{max(map(int, given.split()[1:]))}\n") for given in inputs]


def short_hunt(judge, status):
    """On a busy machine, a second may pass before the first telling input."""
    for budget in "1s", "15s":
        done = judge("hunt", "max", "mine.c", "--for", budget, "--no-explain")
        said = " ".join(done.stdout.split())
        if done.returncode or LEFT_OUT in said:
            break
    assert done.returncode == status, done.stdout + done.stderr
    return said


def test_an_input_on_which_accepted_solutions_disagree_blames_nobody(judge):
    problem(judge)
    judge.write("max/solutions/ac/other.c", greatest("0", "/* another author */"))
    assert LEFT_OUT in short_hunt(judge, 0)


@pytest.mark.parametrize(
    "name, source",
    [
        ("ac/same.c", greatest("0")),
        ("ac/broken.c", "int main(void) { return 1; }"),
        ("ac/unbuilt.c", "?"),
        ("wa/other.c", greatest("0", ";")),
    ],
)
def test_only_another_working_accepted_solution_is_asked(judge, name, source):
    problem(judge)
    judge.write("max/solutions/" + name, source)
    assert hunt(judge, 1)["smallest"]["expected"] == "-1\n"


def test_times_that_are_always_in_order_stay_so(judge):
    times = [f"{hour:02}:{hour * 7 % 60:02}\n" for hour in range(24)]
    folder = judge.tests([(f"{24 // k}\n" + "".join(times[::k]), "0\n") for k in (1, 2, 3, 4)])
    assert "sorted: ascending" in judge.json("infer", folder)["declaration"]


def test_a_failing_test_is_cut_and_keeps_its_values(judge):
    problem(judge, answered(["2\n90 7\n", "5\n-41 -17 -63 -25 -58\n", "3\n4 -99 12\n"]))
    count, *values = hunt(judge, 1)["smallest"]["input"].split()
    assert count == "2" and set(values) < {"-41", "-17", "-63", "-25", "-58"}


def with_sums_of(divisor, count):
    """A promise that no declaration states."""
    rows = [[1 + (i * i + 3 * n) % 9 for i in range(2 + n % 7)] for n in range(count)]
    rows = [[*row, divisor - sum(row) % divisor] for row in rows]
    return answered(f"{len(row)}\n{' '.join(map(str, row))}\n" for row in rows)


RELIES_ON_SUM = greatest(more="best += sum % 7;").replace("n, x,", "n, x, sum = 0,")
RELIES_ON_SUM = RELIES_ON_SUM.replace("if (x > best)", "sum += x; if (x > best)")


@pytest.mark.parametrize("tests, blamed", [(12, False), (4, True)])
def test_a_program_that_passes_many_tests_and_fails_most_guesses_is_not_blamed(
    judge, tests, blamed
):
    problem(judge, with_sums_of(7, tests))
    judge.write("mine.c", RELIES_ON_SUM)
    assert hunt(judge, int(blamed))["guess_failed"] != blamed
    judge.write("class/mine.c", RELIES_ON_SUM)
    (result,) = judge.json("grade", "max", "class", "--out", "graded")["submissions"]
    assert ("counterexample" in result) == blamed


def test_a_program_that_fails_a_real_test_has_no_say_on_the_guess(judge):
    """It is right on the forty shortest tests, like a solution for the small subtasks."""
    problem(judge, with_sums_of(7, 40) + answered(["12\n" + "1 " * 11 + "2\n"]))
    judge.write("mine.c", RELIES_ON_SUM)
    assert not hunt(judge, 1)["guess_failed"]
    judge.write("max/solutions/ac/other.c", RELIES_ON_SUM)
    judge.write("mine.c", greatest(more="best++;"))
    assert not hunt(judge, 1)["guess_failed"]


def test_accepted_solutions_that_often_disagree_leave_only_the_tests(judge):
    problem(judge, with_sums_of(7, 4))
    judge.write("max/solutions/ac/other.c", RELIES_ON_SUM)
    judge.write("mine.c", greatest(more="best += best == 1;"))
    assert "Only the visible tests were tried" in short_hunt(judge, 0)
    judge.write("mine.c", greatest(more="best++;"))
    assert hunt(judge, 1)["smallest"]["input"] in dict(with_sums_of(7, 4))


def test_intervals_that_overlap_in_no_test_blame_nobody(judge):
    starts = [[(7 * i + 5 * n) % 13 * 7 + n % 3 for i in range(2 + n % 5)] for n in range(12)]
    rows = [[f"{at} {at + 1 + (at + i) % 5}\n" for i, at in enumerate(row)] for row in starts]
    source = (
        '#include <stdio.h>\nint main(void) { int n, a, b, total = 0, marks[200] = {0};\n'
        'scanf("%d", &n); while (n--) { scanf("%d %d", &a, &b);\n'
        'while (a < b) total += !marks[a++]++ || TWICE; } printf("%d\\n", total); return 0; }\n'
    )
    problem(judge, [(f"{len(r)}\n{''.join(r)}", "0\n") for r in rows], source.replace("TWICE", "0"))
    judge.write("mine.c", source.replace("TWICE", "1"))
    assert_only_a_written_declaration_blames(judge)


def assert_only_a_written_declaration_blames(judge):
    found = judge.json("hunt", "max", "mine.c", "--for", "1s", "--no-explain", status=0)
    assert found["tried"] and not found["guess_failed"]
    judge("infer", "max", "--write", status=0)
    assert hunt(judge, 1)["smallest"]["verdict"] == "WA"


def brackets(draw, count):
    row = []
    for _ in range(count // 2 + 1):
        at = draw.randint(0, len(row))
        row[at:at] = b"()"
    return row


def without_doubles(draw, count):
    return [total % 4 for total in itertools.accumulate(draw.choices((1, 2, 3), k=count))]


def at_most_twice(draw, count):
    return draw.sample([*range(12)] * 2, count)


@pytest.mark.parametrize(
    "make, broken",
    [(brackets, "seen[41] > seen[40]"), (without_doubles, "x == last"), (at_most_twice, "seen[x] > 2")],
)
def test_a_promise_about_a_list_that_all_tests_keep_is_kept(judge, make, broken):
    source = (
        '#include <stdio.h>\nint seen[42], n, x, last = -1, bad;\nint main(void) { scanf("%d", &n);\n'
        'for (; n--; last = x) { scanf("%d", &x); seen[x]++; bad |= BROKEN; } printf("%d\\n", bad); return 0; }\n'
    )
    rows = [make(random.Random(seed), 3 + seed % 9) for seed in range(30)]
    tests = [(f"{len(row)}\n{' '.join(map(str, row))}\n", "0\n") for row in rows]
    problem(judge, tests, source.replace("BROKEN", "0"))
    judge.write("mine.c", source.replace("BROKEN", broken))
    assert_only_a_written_declaration_blames(judge)


@pytest.mark.parametrize("aborts, status", [("right < 0", 0), ("1", 3)])
def test_a_checker_may_give_up_on_a_guessed_input_but_not_on_a_test(judge, aborts, status):
    problem(judge, more="checker: checker.c\n")
    judge.write(
        "max/checker.c",
        "#include <stdio.h>\n#include <stdlib.h>\n"
        "int main(int argc, char **argv) { int given = 99, right;\n"
        'fscanf(fopen(argv[2], "r"), "%d", &given); fscanf(fopen(argv[3], "r"), "%d", &right);\n'
        f"if ({aborts}) abort();\nreturn given != right; }}\n",
    )
    assert (LEFT_OUT in short_hunt(judge, status)) == (status == 0)
