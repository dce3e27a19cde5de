"""Tolerances, checkers and interactors never give a wrong grade in silence."""

import pytest
from harness import SUM_C
from test_judging_keys import ECHO, c, run, verdicts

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
    [("problem.conf", "UOJ"), ("init.yml", "DMOJ"), ("data.yml", "SYZOJ")],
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


READ_BOTH = """int given = -1, answer = 0;
fscanf(fopen(argv[%d], "r"), "%%d", &given);
fscanf(fopen(argv[%d], "r"), "%%d", &answer);
const int halves = given == answer ? 2 : given == answer + 1;
"""
UPJ = c(READ_BOTH % (3, 2) + "return 50 * halves;")
LEMON = c(
    READ_BOTH % (2, 3) + 'fprintf(fopen(argv[5], "w"), "%d", FULL * halves / 2); fputs("near", fopen(argv[6], "w"));'
)
PARTIAL = c(READ_BOTH % (2, 3) + 'fprintf(stderr, "partially correct (%d) ", 50 * halves); return 50 * halves;')
POINTS = c(READ_BOTH % (2, 3) + 'fprintf(stderr, "points %d", halves); return 7;')
THREE = [("3\n", "3\n"), ("4\n", "3\n"), ("9\n", "3\n")]


def credits(result):
    return [test.get("credit", test["verdict"] == "AC") for test in result["tests"]]


def import_files(judge, files, status=0):
    for name, text in files.items():
        judge.write(f"k/{name}", text)
    done = judge("import", "k", "--out", "o", status=status)
    return done.stdout + done.stderr


def echoed(judge):
    return judge.judged("o/k", judge.write("a.c", ECHO), "--all-tests")["a"]


@pytest.mark.parametrize(
    "keys, source",
    [
        ("convention: upj", UPJ),
        ("convention: lemon", LEMON.replace("FULL", "atoi(argv[4])")),
        ("convention: lemon, full_points: 10", LEMON.replace("FULL", "10")),
        ("convention: testlib", PARTIAL),
        ("full_points: 2", POINTS),
    ],
)
def test_a_checker_can_give_part_of_a_test(judge, keys, source):
    judge.write("p/check.c", source)
    result = run(judge, f"rules: noip\nchecker: {{source: check.c, {keys}}}", ECHO, THREE)
    assert (credits(result), result["score"]) == ([1, 0.5, 0], 50)


@pytest.mark.parametrize("convention, source", [("upj", UPJ), ("lemon", LEMON.replace("FULL", "atoi(argv[4])"))])
def test_an_exported_checker_accepts_what_earned_the_whole_test(judge, convention, source):
    judge.write("p/check.c", source)
    run(judge, f"checker: {{source: check.c, convention: {convention}}}", ECHO, THREE)
    judge("export", "p", "--format", "hustoj", "--out", "site", status=0)
    assert credits(run(judge, "checker: {source: ../site/spj.c, convention: hustoj}", ECHO, THREE)) == [1, 0, 0]


def test_the_scale_of_points_is_never_guessed(judge):
    judge.write("p/check.c", POINTS)
    result = run(judge, "checker: check.c", ECHO, THREE, status=3)
    assert result["score"] is None and "full_points" in result["reason"]


DECLARED = "reference: r.c\ninput: {lines: [a b], values: {a: 0..3, b: 0..3}}\ntests: [{group: a, random: 2}]\n"


@pytest.mark.parametrize("command", ["run", "hunt"])
@pytest.mark.parametrize(
    "judging, source, advice",
    [
        ("checker: check.c", c('puts("0");'), "accepts_anything"),
        ("checker: {source: check.c, convention: hustoj}", UPJ, "upj"),
        ("interactor: check.c", c('puts("1 2");'), "accepts_anything"),
        ("checker: {source: check.c, convention: lemon}", LEMON.replace("FULL", "10"), "full_points"),
    ],
)
def test_a_checker_that_cannot_be_grading_is_a_mistake_in_the_problem(judge, command, judging, source, advice):
    judge.write("p/check.c", source)
    judge.write("p/r.c", SUM_C)
    judge.write("p/problem.yaml", DECLARED + judging)
    refusal = judge(command, "p", "p/r.c", status=2).stderr
    assert "p/problem.yaml" in refusal and advice in refusal


def test_a_checker_may_accept_anything_on_some_tests_or_when_the_problem_says_so(judge):
    judge.write("p/check.c", c(READ_BOTH % (2, 3) + "return answer && given != answer;"))
    assert run(judge, "checker: {source: check.c, accepts_anything: true}", ECHO, [("7\n", "0\n")])["verdict"] == "AC"
    verdicts(judge, "checker: check.c", [("7", "0", "AC"), ("7", "1", "WA")])


def test_a_test_s_own_arguments_reach_the_checker_and_the_cache(judge):
    judge.write("p/check.c", c(READ_BOTH % (2, 3) + "return given != answer + atoi(argv[4]);"))
    yaml = """checker: {source: check.c, arguments: [0]}
tests:
  - {group: a, stored: [1, {name: 2, checker_arguments: [%d]}]}
  - {group: b, checker_arguments: [1], stored: [3, {name: 4, checker_arguments: [0]}]}
"""
    assert credits(run(judge, yaml % 1, ECHO, [("4\n", "3\n")] * 4)) == [0, 1, 1, 0]
    assert credits(run(judge, yaml % 2, ECHO, [("4\n", "3\n")] * 4)) == [0, 0, 1, 0]
    judge.write("p/problem.yaml", yaml.split("\n", 1)[1] % 1)
    assert "need a `checker`" in judge("run", "p", "a.c", status=2).stderr


KATTIS = {"problem.yaml": "problem_format_version: 2025-09\nname: K\nlimits: {time_limit: 1}\n"}


def secret(*names, output="0.33333\n", answer="0.333333333\n"):
    return {f"data/secret/{name}{end}": text for name in names for end, text in ((".in", output), (".ans", answer))}


def test_kattis_tests_have_their_own_validator_arguments(judge):
    loose = 'output_validator_args: [float_tolerance, "1e-4"]\n'
    settings = {"1.yaml": loose, "g/test_group.yaml": loose, "g/2.yaml": "output_validator_args: []\n"}
    settings |= {"h/i/test_group.yaml": loose}
    tests = secret("1", "2", "g/1", "g/2", "h/1", "h/i/1")
    import_files(judge, KATTIS | tests | {f"data/secret/{name}": text for name, text in settings.items()})
    passed = {test["name"] for test in echoed(judge)["tests"] if test["verdict"] == "AC"}
    assert passed == {"1", "g-1", "h-i-1"}


def test_kattis_applies_a_tolerance_to_integers(judge):
    flags = {"data/secret/test_group.yaml": 'output_validator_args: [float_tolerance, "1e-6"]\n'}
    import_files(judge, KATTIS | flags | secret("1", output="1000000900\n", answer="1000000007\n"))
    assert echoed(judge)["verdict"] == "AC"


@pytest.mark.parametrize("file, score", [("score.txt", 12.5), ("score_multiplier.txt", 0.25)])
def test_a_kattis_validator_s_scores_count(judge, file, score):
    validator = f"""import sys
if sys.stdin.read() != "0.33333\\n":
    sys.exit(43)
open(sys.argv[3] + "{file}", "w").write("{score}")
sys.exit(42)
"""
    about = {"problem.yaml": KATTIS["problem.yaml"] + "type: scoring\n", "output_validator/v.py": validator}
    import_files(judge, about | secret("1", "2"))
    assert echoed(judge)["score"] == 25


@pytest.mark.parametrize("write", ['open(sys.argv[3] + "judgemessage.txt", "w").write', "sys.stderr.write", "print"])
def test_a_kattis_staff_message_stays_with_staff(judge, write):
    team = 'open(sys.argv[3] + "teammessage.txt", "w").write("FORTEAM")'
    judge.write("p/v.py", f'import sys\n{write}("STAFFONLY")\n{team}\nsys.exit(43)\n')
    run(judge, "checker: {source: v.py, convention: kattis}", SUM_C, name="class/20260101.c")
    judge("grade", "p", "class", "--out", "out")
    pages = "".join(page.read_text() for page in (judge.folder / "out/feedback").rglob("*.html"))
    for shown in (pages, judge("run", "p", "class/20260101.c", "--format", "gradescope").stdout):
        assert "FORTEAM" in shown and "STAFFONLY" not in shown
    assert "STAFFONLY" in (judge.folder / "out/index.html").read_text()
    assert "STAFFONLY" in judge("run", "p", "class/20260101.c").stdout


PAIRS = {f"{n}{end}": text for n, pair in enumerate(THREE, 1) for end, text in zip((".in", ".out"), pair)}


@pytest.mark.parametrize(
    "files",
    [
        {"upj.c": UPJ},
        {
            "config.yaml": "checker_type: lemon\nchecker: k.c\nsubtasks: [{type: sum, score: 30, cases: [%s]}]"
            % ", ".join(f"{{input: {n}.in, output: {n}.out}}" for n in (1, 2, 3)),
            "k.c": LEMON.replace("FULL", "10"),
        },
    ],
)
def test_imported_checkers_keep_their_partial_scores(judge, files):
    import_files(judge, PAIRS | files)
    assert echoed(judge)["score"] == 50


@pytest.mark.parametrize(
    "files, reason",
    [
        (PAIRS | {"spj": "\x7fELF"}, "only compiled"),
        (PAIRS | {"spj.rb": "exit 0"}, "language"),
        (PAIRS | {"config.yaml": "checker_type: syzoj\nchecker: k.c", "k.c": UPJ}, "syzoj"),
        (PAIRS | {"config.yaml": "checker_type: testlib\nchecker: uncmp"}, "uncmp"),
        (KATTIS | secret("1") | {"data/secret/1.yaml": "args: [x]"}, "arguments"),
        (KATTIS | secret("1") | {"data/secret/1.files/a.txt": "x"}, "a.txt"),
        (KATTIS | secret("1") | {"include/c/words.txt": "a"}, "words.txt"),
    ],
)
def test_a_package_that_would_fail_right_programs_is_refused(judge, files, reason):
    assert reason in import_files(judge, files, status=2)
