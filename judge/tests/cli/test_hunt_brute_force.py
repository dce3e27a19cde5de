"""`judge hunt` with --reference, --generator and --save, and what the failures share."""

import json
import re

import pytest
from harness import ROOT
from hunting import HEADERS, doubling, program


def on_list(body):
    """Prints the largest of n values, after running `body`."""
    return HEADERS + """int main(void) {
    static int a[1000];
    int n, best = -2000000000;
    scanf("%%d", &n);
    for (int i = 0; i < n; i++) { scanf("%%d", &a[i]); if (a[i] > best) best = a[i]; }
    %s
    printf("%%d\\n", best);
}
""" % body


def generator(n, low):
    return HEADERS + """int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = %s;
    printf("%%d\\n", n);
    while (n--) printf("%%d ", %d + rand() %% 50);
}
""" % (n, low)


def hunt(judge, mine, *options, brute="", status=1):
    judge.write("sol.c", on_list(mine))
    judge.write("brute.c", on_list(brute))
    done = judge("hunt", "sol.c", "--reference", "brute.c", "--format", "json", *options, status=status)
    return json.loads(done.stdout) if done.stdout else done.stderr


def samples(judge):
    for name, given, answer in [("1", "3\n-9 40 7\n", "40\n"), ("2", "1\n5\n", "5\n")]:
        judge.write(f"in{name}.txt", given)
        judge.write(f"ans{name}.txt", answer)


STARTS_AT_ZERO = "if (best < 0) best = 0;"
EXPONENTIAL = "for (volatile double step = 0; step < 1LL << (n < 11 ? n : 40); step++) {}"


def test_a_failure_is_found_from_the_samples_and_saved_once(judge):
    samples(judge)
    for _ in range(2):
        found = hunt(judge, STARTS_AT_ZERO, "--save", "test", "--no-explain", "--for", "60")
        assert (found["smallest"]["input"], found["saved"]) == ("1\n-1\n", "test/hunt-1.in")
    assert sorted(path.name for path in (judge.folder / "test").iterdir()) == ["hunt-1.in", "hunt-1.out"]
    judge("run", "test", "brute.c", status=0)
    judge("run", "sol.c", "--no-explain", status=1)


def test_a_generators_failure_is_shrunk_within_its_inputs(judge):
    judge.write("gen.c", generator("2 + rand() % 7", 10))
    found = hunt(judge, "best = a[0];", "--generator", "gen.c", "--no-explain", "--for", "60")
    assert found["smallest"]["input"] == "2\n10 11\n" and found["seed"] >= 1
    assert "generator's inputs" in found["assumed"]


def test_a_slow_brute_force_gets_smaller_inputs(judge):
    judge.write("gen.c", generator("40 + rand() % 40", -20))
    found = hunt(judge, STARTS_AT_ZERO, "--generator", "gen.c", "--no-explain", brute=EXPONENTIAL)
    assert found["reference_slow"] and not found["least"] and int(found["smallest"]["expected"]) < 0


def test_a_wrong_brute_force_blames_nobody(judge):
    samples(judge)
    assert "brute.c gives a wrong answer to the test in1.txt" in hunt(judge, "", brute="best = a[0];", status=2)


@pytest.mark.parametrize(
    "source, words",
    [
        ("int main(void) { return 3; }", r"gen\.c \d+ failed"),
        ("int main(void) { return 0; }", r"gen\.c \d+ printed nothing"),
    ],
)
def test_a_broken_generator_is_named_with_its_seed(judge, source, words):
    judge.write("gen.c", source)
    assert re.search(words, hunt(judge, "", "--generator", "gen.c", status=2))


def test_what_is_missing_is_named(judge):
    assert "--generator" in hunt(judge, "", status=2)
    assert "--reference" in judge("hunt", "sol.c", status=2).stderr


@pytest.mark.parametrize(
    "fails, pattern",
    [
        ("n >= 200", "n >= 200"),
        ("n % 7 == 3", "n % 7 == 3"),
        ("n > 100 && n % 2", "n >= 100 and n % 2 == 1"),
        ("(n * 2654435761u >> 13) % 5 == 0", None),
        ("n == 17", None),
        ("1", None),
    ],
)
def test_the_pattern_is_the_true_condition_or_nothing(judge, fails, pattern):
    doubling(judge)
    judge.write("mine.c", program(f"answer += {fails};"))
    found = judge.json("hunt", "double", "mine.c", "--all", status=1)
    assert found["pattern"] == pattern
    counts = {"failing": found["failed"], "passing": 300 - found["failed"], "passing_met": 0, "one_case": False}
    assert found["pattern_counts"] == (pattern and counts)


def test_a_search_tries_more_inputs_for_its_pattern(judge):
    judge.write("gen.c", generator("1 + rand() % 12", -25))
    repeats = "for (int i = 0; i < n; i++) for (int k = 0; k < i; k++) best += a[i] == a[k];"
    assert hunt(judge, repeats, "--generator", "gen.c", "--for", "60")["pattern"] == "two values of a are equal"


def test_an_overflow_is_shrunk_to_its_positive_side(judge):
    source = ROOT / "solutions/a-plus-b/wa/int-sum.c"
    found = judge.json("hunt", ROOT / "problems/a-plus-b", source, "--no-explain", "--for", "60", status=1)
    assert found["smallest"]["input"] == "147483648 2000000000\n"
