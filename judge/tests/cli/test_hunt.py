"""`judge hunt`, the short hunt of `judge run`, and `run --input`."""

import shutil

import pytest
from hunting import HEADERS, doubling, hunt, program

LARGEST = HEADERS + """int main(void) {
    int n, a, best = %s;
    for (scanf("%%d", &n); n--;) { scanf("%%d", &a); %s if (a > best) best = a; }
    printf("%%d\\n", best);
}
"""
RIGHT_LARGEST = LARGEST % ("-2000000000", "")


def largest(judge):
    judge.write("largest/reference.c", RIGHT_LARGEST)
    judge.write(
        "largest/problem.yaml",
        "reference: reference.c\ninput:\n  lines:\n    - n\n    - a[n]\n"
        "  values: {n: 1..10000, a: -10**9..10**9}\n",
    )


@pytest.mark.parametrize(
    "start, step, smallest, verdict",
    [
        ("0", "", "1\n-1\n", "WA"),
        ("-2000000000", "assert(a < 123456789);", "1\n123456789\n", "RE"),
        ("-2000000000", "while (n == 2) {}", "3\n0 0 0\n", "TLE"),
    ],
)
def test_a_failure_is_shrunk(judge, start, step, smallest, verdict):
    largest(judge)
    source = LARGEST % (start, step)
    found = hunt(judge, source, "--time-limit", "30ms", "--for", "60", problem="largest", status=1)
    assert (found["smallest"]["input"], found["smallest"]["verdict"]) == (smallest, verdict)
    assert not found["exhaustive"] and 1 <= found["failed"] <= found["tried"]


def test_no_failure_in_a_large_domain_claims_no_proof(judge):
    largest(judge)
    found = hunt(judge, RIGHT_LARGEST, "--for", "500ms", problem="largest", status=0)
    assert (found["exhaustive"], found["smallest"], found["stopped"]) == (False, None, "budget")


def test_a_small_domain_is_finished_and_no_input_counts_twice(judge):
    doubling(judge)
    found = hunt(judge, program(), status=0)
    assert (found["tried"], found["exhaustive"], found["stopped"]) == (300, True, None)


def test_the_least_of_scattered_failures_is_found(judge):
    doubling(judge, most=5000)
    found = hunt(judge, program("answer += n == 1777 || n > 4000;"), status=1)
    assert found["least"]
    assert found["smallest"].items() >= {
        "input": "1777\n", "expected": "3554\n", "output": "3555\n", "verdict": "WA"
    }.items()


def test_the_seed_decides_the_result(judge):
    doubling(judge, most=10**9)
    source = program("answer += n > 10000000 && n * 2654435761u % 1009 < 100;")
    found = [
        hunt(judge, source, "--seed", seed, "-j", jobs, "--for", "60")["smallest"]["input"]
        for seed, jobs in [(1, 1), (1, 3), (2, 3)]
    ]
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize("hidden, smallest", [("false", "987654321\n"), ("true", None)])
def test_the_problems_own_tests_are_tried_unless_hidden(judge, hidden, smallest):
    tests = f"tests:\n  - {{group: odd, hidden: {hidden}, cases: [987654321]}}\n"
    doubling(judge, most=10**9, tests=tests)
    found = hunt(judge, program("answer += n == 987654321;"), "--for", "5" if smallest else "1")
    assert (found["smallest"] and found["smallest"]["input"]) == smallest


def test_a_skipped_group_takes_its_inputs_out(judge):
    doubling(judge, tests="tests:\n  - {group: a, cases: [7]}\n  - {group: tens, owns: answer % 20 == 0, cases: [20]}\n")
    source = program("answer += n % 10 == 0;")
    assert hunt(judge, source, "--all", status=1)["failed"] == 30
    assert hunt(judge, source, "--all", "--skip-group", "tens", status=0)["tried"] == 270


def test_inputs_that_the_validator_refuses_reach_no_program(judge):
    doubling(judge, most=60, more="validator: odd.c\n")
    judge.write("double/odd.c", program("return n % 2 == 0;"))
    judge.write("double/reference.c", program("assert(n % 2);"))
    assert hunt(judge, program("answer += n % 2 == 0;"), "--all", status=0)["tried"] == 30


def test_tolerance(judge):
    doubling(judge, more="tolerance: {absolute: 0.25}\n")
    source = program('printf("%.4f\\n", answer + n / 1000.0 - 0.0004); return 0;')
    found = hunt(judge, source, "--all", status=1)
    assert (found["failed"], found["smallest"]["input"]) == (50, "251\n")


def test_checker(judge):
    doubling(judge, most=40, more="checker: {source: even.c, convention: hustoj}\n")
    judge.write(
        "double/even.c",
        HEADERS + 'int main(int c, char **v) { int x = 1; fscanf(fopen(v[3], "r"), "%d", &x); return x % 2; }',
    )
    found = hunt(judge, program("answer += 2 + (n == 31);"), "--all", status=1)
    assert (found["failed"], found["smallest"]["input"]) == (1, "31\n")


def test_file_input_and_output(judge):
    doubling(judge, most=40, more="files: double\n")
    opener = (
        "__attribute__((constructor)) void up(void) {"
        'freopen("double.in", "r", stdin); freopen("double.out", "w", stdout); }'
    )
    judge.write("double/reference.c", program("", opener))
    found = hunt(judge, program("answer += n == 31;", opener), "--all", status=1)
    assert (found["failed"], found["smallest"]["output"], found["method_reason"]) == (1, "63\n", "files")


def test_wrapped_function(judge):
    doubling(judge, more="wrap: {C: {after: main.c}}\n")
    judge.write("double/main.c", program("answer = twice(n);"))
    judge.write("double/reference.c", "int twice(int n) { return n + n; }\n")
    found = hunt(judge, "int twice(int n) { return (char)(2 * n) & 255; }\n", "--all", status=1)
    assert (found["smallest"]["input"], found["method"]) == ("128\n", "in-process")


def test_interactive(judge):
    doubling(judge, most=40, more="interactor: talk.c\n")
    judge.write(
        "double/talk.c",
        HEADERS + 'int main(int c, char **v) { int n, x = 0; fscanf(fopen(v[1], "r"), "%d", &n);'
        'printf("%d\\n", n); fflush(stdout); scanf("%d", &x); return x != 2 * n; }',
    )
    found = hunt(judge, program("answer += n == 31;"), "--all", status=1)
    assert (found["failed"], found["smallest"]["input"]) == (1, "31\n")
    assert found["method_reason"] == "interactive"


@pytest.mark.parametrize(
    "tool, name, source",
    [
        ("python3", "mine.py", "n = int(input())\nprint(2 * n + (n >= 5))\n"),
        ("fpc", "mine.pas", "var n: longint; begin read(n); writeln(2 * n + ord(n >= 5)) end.\n"),
    ],
)
def test_other_languages(judge, tool, name, source):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    doubling(judge, most=8)
    found = hunt(judge, source, "--all", name=name, status=1)
    assert (found["failed"], found["smallest"]["input"]) == (4, "5\n")
    assert found["method_reason"] == "language"


def test_the_report_has_the_drawing_and_notes_in_both_languages(judge):
    doubling(judge, more="drawer: draw.c\n")
    judge.write("double/draw.c", program('printf("picture of %d\\n", n); return 0;'))
    judge.write("mine.c", program("answer += 0 * (n / (n - 12)) + 24 % (n - 12) * (n == 12);"))
    text = judge("hunt", "double", "mine.c", status=1).stdout
    assert "The smallest failing input" in text and "picture of 12" in text
    assert "最小" in judge("hunt", "double", "mine.c", "--lang", "zh", status=1).stdout
    notes = judge.json("hunt", "double", "mine.c")["notes"]
    assert "division-by-zero" in [note["kind"] for note in notes]


def test_a_source_that_does_not_compile(judge):
    doubling(judge)
    found = hunt(judge, "int main( {", status=1)
    assert (found["verdict"], found["tried"]) == ("CE", 0) and "error" in found["messages"]
    assert "Compile Error" in judge("hunt", "double", "mine.c", status=1).stdout


def test_what_is_missing_is_named(judge):
    judge.write("mine.c", program())
    assert "`reference`" in judge("hunt", judge.tests(), "mine.c", status=2).stderr
    file = doubling(judge)
    file.write_text(file.read_text().replace("reference: reference.c\n", ""))
    assert "`reference`" in judge("hunt", "double", "mine.c", status=2).stderr


def test_a_reference_that_crashes_is_not_the_students_failure(judge):
    doubling(judge)
    judge.write("double/reference.c", program("assert(n != 200);"))
    judge.write("mine.c", program())
    assert "`200`" in judge("hunt", "double", "mine.c", "--all", status=2).stderr


def test_run_hunts_by_itself_for_one_failing_source(judge):
    doubling(judge)
    judge.write("mine.c", program("answer += n > 1;"))
    smallest = judge.json("run", "double", "mine.c", status=1)["submissions"][0]["smallest"]
    assert (smallest["input"], smallest["output"]) == ("2\n", "5\n")
    quiet = judge.json("run", "double", "mine.c", "--no-explain", status=1)["submissions"][0]
    assert not quiet.get("smallest")


@pytest.mark.parametrize("hidden, smallest", [("false", "987654321\n"), ("true", None)])
def test_the_short_hunt_starts_from_the_failing_test_unless_hidden(judge, hidden, smallest):
    doubling(judge, most=10**9, tests=f"tests:\n  - {{group: odd, hidden: {hidden}, cases: [987654321]}}\n")
    judge.write("mine.c", program("answer += n == 987654321;"))
    found = judge.json("run", "double", "mine.c", status=1)["submissions"][0].get("smallest")
    assert (found and found["input"]) == smallest


def test_the_short_hunt_claims_no_timeout_that_it_did_not_wait_for(judge):
    doubling(judge)
    judge.write("mine.c", program("answer += n == 7; while (n < 7 && clock() < 200000) {}"))
    smallest = judge.json("run", "double", "mine.c", status=1)["submissions"][0].get("smallest")
    assert not smallest or smallest["verdict"] == "WA"


def test_the_short_hunt_names_a_small_input_that_is_already_slow(judge):
    doubling(judge, tests="tests:\n  - {group: samples, cases: [1, 250]}\n")
    judge.write("mine.c", program("while (n > 1) {}"))
    for _ in range(5):  # on a busy machine its time may run out first
        one = judge.json("run", "double", "mine.c", "--time-limit", "200ms", status=1)["submissions"][0]
        assert (one["verdict"], one.get("smallest")) == ("TLE", None)
        if one["notes"]:
            break
    assert one["notes"][0]["kind"] == "slow" and "on `2`," in one["notes"][0]["text"]


def test_a_timeout_gets_its_notes(judge):
    doubling(judge)
    judge.write("mine.c", program('while (scanf("%d", &n)) {}'))
    found = judge.json("hunt", "double", "mine.c", "--time-limit", "30ms", status=1)
    assert (found["verdict"], [note["kind"] for note in found["notes"]]) == ("TLE", ["end-of-input"])


def test_a_note_on_one_input_claims_nothing_of_the_tests(judge):
    doubling(judge)
    judge.write("mine.c", program('if (n == 1) putchar(10); answer += n == 7;'))
    [note] = [note for note in judge.json("hunt", "double", "mine.c", status=1)["notes"] if note["kind"] != "fix"]
    assert note["kind"] == "passes-under-classroom" and note["text"].startswith("On this input")


@pytest.mark.parametrize("saved", [b"21\r", b"21", b"\xef\xbb\xbf21\r\n", "21\r\n".encode("utf-16")])
def test_own_input_as_editors_save_it(judge, saved):
    doubling(judge)
    judge.write("mine.c", program())
    judge.write("own.txt", saved)
    run = judge.json("run", "double", "mine.c", "--input", "own.txt", "--no-explain", status=0)
    assert [run[key] for key in ("input", "expected", "output", "verdict")] == ["21\n", "42\n", "42\n", "AC"]


def test_own_input_side_by_side(judge):
    doubling(judge)
    judge.write("mine.c", program('puts("\\033[2J");'))
    text = judge("run", "double", "mine.c", "--input", "-", input="21\n", status=1).stdout
    rows = [line.split() for line in text.splitlines()]
    assert "Wrong Answer" in text and ["1", "42", "≠", "\\x1B[2J"] in rows and ["2", "≠", "42"] in rows


def test_own_input_is_validated_and_bounded(judge):
    doubling(judge)
    judge.write("mine.c", program())
    run = ("run", "double", "mine.c", "--input")
    assert "standard input:1:1" in judge(*run, "-", input="301\n", status=2).stderr
    assert "gone.txt" in judge(*run, "gone.txt", status=2).stderr
    with judge.write("huge.txt", "").open("wb") as huge:
        huge.truncate(2 << 30)
    assert "64MB" in judge(*run, "huge.txt", status=2, memory_mb=300).stderr
    with open(judge.folder / "huge.txt") as huge:
        assert "64MB" in judge(*run, "-", stdin=huge, status=2, memory_mb=300).stderr
