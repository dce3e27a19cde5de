"""The shipped problems, their solutions, and the problem that `judge new` makes."""

import subprocess

import pytest
from harness import ROOT

PROBLEMS = sorted(path.parent.name for path in ROOT.glob("problems/*/problem.yaml"))
PAWN = ROOT / "problems/guohezu"
SOLUTIONS = ROOT / "solutions/guohezu"
STRICT = ["-O2", "-Wall", "-Wextra", "-Werror"]

# Runs the reference's own `main` on every input, and counts again by binomials.
CROSS_CHECK = r"""
#include <stdio.h>
static int given[4];
static long long printed;
#define scanf(format, n, m, x, y) (*(n) = given[0], *(m) = given[1], *(x) = given[2], *(y) = given[3], 4)
#define printf(format, count) (printed = (count))
#define main reference
#include "reference.c"
#undef main
#define main binomials
#include "binomials.c"
#undef main
#undef printf

int main(void) {
    long long differ = 0, zero = 0, past31 = 0, past32 = 0, most = 0, sum = 0;
    for (int k = 0; k < 20 * 20 * 21 * 21; k++) {
        given[0] = k % 20 + 1, given[1] = k / 20 % 20 + 1, given[2] = k / 400 % 21, given[3] = k / 8400;
        reference();
        const long long count = printed;
        binomials();
        differ += printed != count, zero += count == 0, sum += count;
        past31 += count >= 1LL << 31, past32 += count >= 1LL << 32;
        most = count > most ? count : most;
    }
    printf("%lld %lld %lld %lld %lld %lld\n", differ, zero, past31, past32, most, sum);
}
"""


def output_of(judge, source, *flags, given=""):
    program = judge.folder / "program"
    subprocess.run(["gcc", *STRICT, *flags, source, "-o", program], check=True)
    return subprocess.run([program], input=given, capture_output=True, encoding="utf-8", check=True).stdout


def inputs_of(problem):
    files = (ROOT / "testdata" / problem).glob("*.in")
    return {file.stem: tuple(map(int, file.read_text().split())) for file in files}


@pytest.mark.plain
@pytest.mark.parametrize("problem", PROBLEMS)
def test_data_is_current_and_each_solution_gets_its_folder_s_verdict(judge, problem):
    results = judge.json("check", problem, status=0)["submissions"]
    verdicts = {"/".join(result["source"].split(f"/{problem}/")[-1].split("/")[:2]): result["verdict"] for result in results}
    sources = list((ROOT / "solutions" / problem).glob("*/*"))
    assert sources
    for source in sources:
        assert verdicts[f"{source.parent.name}/{source.name}"] == source.parent.name.upper()


def test_right_programs_have_no_warnings():
    for source in [*ROOT.glob("solutions/*/ac/*.c"), *ROOT.glob("problems/*/*.c")]:
        subprocess.run(["gcc", *STRICT, "-std=c99", "-S", "-o", "-", source], check=True, stdout=subprocess.PIPE)


def test_the_reference_agrees_with_binomials_on_every_input(judge):
    totals = output_of(judge, judge.write("cross.c", CROSS_CHECK), f"-I{PAWN}", f"-I{SOLUTIONS}/ac")
    assert totals == "0 8118 7894 5498 137846521561 150559210325312\n"


def test_only_the_disputed_group_has_a_controlled_start():
    tests = inputs_of("guohezu")
    assert len(set(tests.values())) == len(tests) <= 60
    for name, (_, _, x, y) in tests.items():
        assert (x * y == 2) == name.startswith("blocked-start")


def test_the_luogu_version_puts_the_knight_on_both_corners():
    tests = inputs_of("guohezu-luogu").values()
    assert any((x, y) == (0, 0) for _, _, x, y in tests)
    assert any((x, y) == (n, m) for n, m, x, y in tests)


def test_skipping_the_disputed_group_lets_only_that_mistake_pass(judge):
    results = judge.json("run", "guohezu", SOLUTIONS / "wa", "--skip-group", "blocked-start", "--no-explain")
    passing = [result["source"] for result in results["submissions"] if result["verdict"] == "AC"]
    assert passing == [str(SOLUTIONS / "wa/start-always-counted.c")]


@pytest.mark.parametrize(
    "given, rows",
    [
        ("2 3 1 2", ["    0  1  2  3", " 0 A*  .  .  .", " 1  .  .  C  .", " 2  *  .  .  B"]),
        ("1 1 3 2", ["    0  1  2", " 0  A  .", " 1  . B*", " 2", " 3        C"]),
        ("1 1 0 3", ["    0  1  2  3", " 0  A  .     C", " 1  . B*"]),
        ("1 1 9 9", ["    0  1", " 0  A  .", " 1  .  B"]),
    ],
)
def test_the_drawer_shows_the_board(judge, given, rows):
    *board, legend = output_of(judge, PAWN / "draw.c", given=given).splitlines()
    assert board == rows
    assert "(%s,%s)" % tuple(given.split()[2:]) in legend


def test_a_32_bit_solution_earns_the_small_subtask(judge):
    source = ROOT / "solutions/factor-pair/wa/32-bits.c"
    assert judge.json("run", "factor-pair", source, "--no-explain")["submissions"][0]["score"] == 40


@pytest.mark.parametrize("name", ["sum", "week 3/it's: 求和 #1/"])
def test_a_new_problem_passes_check_as_it_stands(judge, name):
    judge("new", name, status=0)
    done = judge("check", name, status=0)
    assert name.strip("/").split("/")[-1] in done.stdout
    assert "warning" not in done.stdout + done.stderr


def test_new_leaves_an_existing_folder_alone(judge):
    mine = judge.write("sum/reference.c", "mine")
    assert "exists already" in judge("new", "sum", status=2).stderr
    assert list(mine.parent.iterdir()) == [mine] and mine.read_text() == "mine"


def test_new_leaves_nothing_when_it_fails(judge):
    languages = judge.write("languages.yaml", "{{{")
    judge("new", "sum", status=2, env={"JUDGE_LANGUAGES": str(languages)})
    assert not (judge.folder / "sum").exists()
