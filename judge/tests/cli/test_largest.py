"""`size: max` gives inputs near the largest that are valid, or says why it cannot."""

import math

import pytest

GRID = '[n m, {repeat: n, lines: ["a[m]"]}]'
CASES = '[t, {repeat: t, lines: [n, "a[n]"]}]'
WIDE = "n: 1..10**4, m: 1..10**4"
# The lines, values and requirements, and the most words that a valid input has.
LARGEST = {
    "product": (GRID, WIDE, "n*m <= 10**4", 10_002),
    "sum": (GRID, WIDE, "n + m <= 200", 10_002),
    "square": (GRID, WIDE, "n == m, n*m <= 10**4", 10_002),
    "ordered": (GRID, WIDE, "n < m, n*m <= 10**4", 10_002),
    "multiples": (GRID, WIDE, "n % 10 == 0, m % 2 == 1, n*m <= 10**4", 10_002),
    "with a value": ('[n m k, {repeat: n, lines: ["a[m]"]}]', WIDE + ", k: 1..9", "n*m <= 10**4 and k != 3", 10_003),
    "two arrays": ('[n m, "a[n]", "b[m]"]', WIDE + ", b: 0..9", "n*m <= 10**4", 10_003),
    "one size": ('[n, "a[n]"]', "n: 1..10**6", "n*n <= 10**7", 3163),
    "each case": (f"[t, {{repeat: t, lines: {GRID}}}]", WIDE + ", t: 1..10", "n*m <= 1000", 10_021),
    "all cases": (CASES, "t: 1..50, n: 1..5000", "sum(n) <= 5000", 5051),
    "bounded by a value": ('[k n, "a[n]"]', "k: 1..10**4, n: 1..k", "", 10_002),
    "divided by a value": ('[k n, "a[n]"]', "k: 1..10**4, n: 1..10**4 // k", "", 10_002),
    "tied to a value": ('[n k, "a[n]"]', "k: 1..10**4, n: 1..10**4", "n*k <= 10**5", 10_002),
    "distinct": ('[n, "a[n]", "b[n]"]', "n: 1..10**5, b: {range: 1..1000, distinct: true}", "", 2001),
}


def declare(judge, lines, values, require, tests="random: 4, size: max"):
    judge.write("p/r.c", "int main(void) { return 0; }\n")
    judge.write(
        "p/problem.yaml",
        f"reference: r.c\ninput:\n  lines: {lines}\n  values: {{{values}}}\n  require: [{require}]\n"
        f"tests: [{{group: g, {tests}}}]\n",
    )


def inputs(judge):
    judge("gen", "p", status=0)
    return [path.read_text() for path in sorted(judge.folder.glob("p/testdata/*.in"))]


@pytest.mark.parametrize("name", LARGEST)
def test_the_largest_inputs_are_near_the_maximum(judge, name):
    lines, values, require, most = LARGEST[name]
    declare(judge, lines, values + ", a: 0..9", require)
    sizes = [len(text.split()) for text in inputs(judge)]
    assert len(sizes) == 4 and 0.85 * most <= min(sizes) <= max(sizes) <= most


def test_the_largest_inputs_differ_in_shape(judge):
    declare(judge, GRID, WIDE + ", a: 0..9", "n*m <= 10**4")
    assert {"100 100", "1 10000", "10000 1"} <= {text.partition("\n")[0] for text in inputs(judge)}


def test_lengths_of_strings_are_sizes(judge):
    word = "{chars: a-z, length: 1..1000}"
    declare(judge, "[s, t]", f"s: {word}, t: {word}", "len(s) * len(t) <= 10**4")
    assert all(math.prod(map(len, text.split())) >= 9000 for text in inputs(judge))


def test_the_greatest_extreme_is_large_too(judge):
    declare(judge, GRID, WIDE + ", a: 0..9", "n*m <= 10**4", "extremes: 3")
    assert [len(text.split()) > 9000 for text in inputs(judge)] == [False, True, True]


def test_values_that_keep_an_input_small_are_named(judge):
    declare(judge, '[n, "a[n]"]', "n: 1..10**4, a: 1..1000", "sum(a) <= 10**5")
    said = judge("gen", "p", status=2).stderr
    assert "largest size" in said and "`sum(a) <= 10**5` does not hold" in said
    declare(judge, '[n, "a[n]"]', "n: 1..10**4, a: 1..1000", "sum(a) <= 10**5",
            "random: 1, size: max, values: {a: 1..10}")
    assert len(inputs(judge)[0].split()) == 10_001


@pytest.mark.parametrize(
    "chars, drawn",
    [
        ("!-~", "".join(map(chr, range(33, 127)))), (" -~", "".join(map(chr, range(32, 127)))),
        (":-@", ":;<=>?@"), ("+-*/", "+-*/"), ("+-/", "+-/"), ("a-c.-_", "abc.-_"), ("-0-2", "-012"),
        ("#&-", "#&-"), ("a-c[]", "abc[]"), ("S..T", "S.T"),
        ("#-&", "#-&"), ("+-~", "+-~"), ("0-2 -/", "012 -/"), ("x-~", "xyz{|}~"), ("Y-b", "YZ[\\]^_`ab"),
    ],
)
def test_a_range_of_characters_is_spelled_out(judge, chars, drawn):
    declare(judge, "[s]", f's: {{chars: "{chars}", length: 3000}}', "", "random: 1")
    assert set(inputs(judge)[0][:-1]) == set(drawn)


@pytest.mark.parametrize("chars, drawn", [("z-a", "z-a"), ("a-Z", "a-Z"), ("a..z", "a.z"), ("[a-c]", "[abc]")])
def test_what_only_resembles_a_range_is_listed_characters_with_a_warning(judge, chars, drawn):
    declare(judge, "[s]", f's: {{chars: "{chars}", length: 300}}', "", "random: 1")
    assert "stands for the characters" in judge("gen", "p", status=0).stderr
    assert set(inputs(judge)[0][:-1]) == set(drawn)


def test_a_range_of_signs_leaves_out_the_letters_of_once(judge):
    declare(judge, "[s]", 's: {chars: "!-~", once: S, length: 3000}', "", "random: 1")
    assert inputs(judge)[0].count("S") == 1


@pytest.mark.parametrize(
    "chars, require, tests, released_key, current",
    [
        ("a-z", "n*n < 900", "random: 3", "dee430fe36c5fa49", True),
        ("a-z", "", "random: 3, size: max", "d83263f00eed0a39", True),
        ("a-z", "", "extremes: 5", "c3eed9a4bd4219c7", True),
        ("a-z", "n*n < 900", "random: 3, size: max", "7d57159a039d1252", False),
        ("!-~", "", "random: 2", "4039610a09932a85", False),
    ],
)
def test_data_of_the_last_release_is_stale_only_where_it_changes(judge, chars, require, tests, released_key, current):
    declare(judge, '[n, "a[n]", s]', f'n: 1..100, a: 1..999, s: {{chars: "{chars}", length: 1..9}}', require, tests)
    judge.write("p/r.c", "int main(){return 0;}\n")
    judge("gen", "p", status=0)
    assert (f"made from {released_key}" in (judge.folder / "p/testdata/.manifest").read_text()) == current
