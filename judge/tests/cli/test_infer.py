"""`judge infer`, and hunts in problems that declare no input."""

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
