"""`judge gen`, and the tests that `judge run` is given."""

import hashlib
import json
import shutil
import textwrap

import pytest
from harness import ROOT, SUM_C

INPUT = "input:\n  lines: [a b]\n  values: {a: 1..100, b: 1..100}\n"
TESTS = """
- group: samples
  cases: [{input: 1 2, output: 3}]
- group: large
  random: 3
  where: answer > 150
- group: equal
  owns: a == b
  random: 2
"""
COUNT_C = '#include <stdio.h>\nint main(void) { int n = 0; while (scanf("%*s") != EOF) n++; printf("%d\\n", n); }\n'


def problem(judge, tests=TESTS, head=INPUT, reference=SUM_C):
    """Writes the problem `p`, and gives its test data folder."""
    if reference:
        judge.write("p/reference.c", reference)
        head = "reference: reference.c\n" + head
    judge.write("p/problem.yaml", head + (f"tests:\n{textwrap.dedent(tests)}\n" if tests else ""))
    judge.write("sum.c", SUM_C)
    return judge.folder / "p/testdata"


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != ".manifest"}


def numbers(folder, pattern):
    return [list(map(int, p.read_text().split())) for p in sorted(folder.glob(pattern))]


def judged(judge, *arguments, where="p", **more):
    return judge.json("run", where, "sum.c", "--no-explain", *arguments, **more)["submissions"][0]


def placed(judge, *arguments):
    return [(test["name"], test["group"]) for test in judged(judge, *arguments, status=0)["tests"]]


def refusal(judge, *arguments, **more):
    return judge("gen", "p", *arguments, status=2, **more).stderr


def test_groups_get_the_tests_that_they_describe(judge):
    data = problem(judge)
    judge("gen", "p", status=0)
    inputs = numbers(data, "*.in")
    assert numbers(data, "*.out") == [[a + b] for a, b in inputs]
    assert len({tuple(pair) for pair in inputs}) == 6
    assert [a == b for a, b in numbers(data, "equal-*.in")] == [True] * 2
    assert [a != b and a + b > 150 for a, b in numbers(data, "large-*.in")] == [True] * 3
    names = ["samples-1", "large-1", "large-2", "large-3", "equal-1", "equal-2"]
    assert [name for name, _ in placed(judge)] == names
    for line in (data / ".manifest").read_text().splitlines()[2:]:
        digest, name = line.split()
        assert hashlib.blake2b((data / name).read_bytes(), digest_size=32).hexdigest() == digest


def test_the_bytes_depend_on_nothing_but_the_problem(judge):
    data = problem(judge)
    judge("gen", "p", "-j1", "--no-cache", status=0)
    first, manifest = files(data), (data / ".manifest").read_text()
    shutil.rmtree(data)
    for name in ["p/problem.yaml", "p/reference.c"]:
        judge.write(name, b"\xef\xbb\xbf" + (judge.folder / name).read_bytes().replace(b"\n", b"\r\n"))
    other = ["-j3", "--no-cache", "--rules", "noip", "--time-limit", "2s", "--skip-group", "large"]
    judge("gen", "../p", *other, cwd=judge.folder / "p", status=0)
    assert (files(data), (data / ".manifest").read_text()) == (first, manifest)


def test_a_change_to_one_group_leaves_the_other_tests_alone(judge):
    data = problem(judge)
    judge("gen", "p", status=0)
    before = files(data)
    problem(judge, "- {group: new, random: 2}" + TESTS.replace("random: 3", "random: 4") + "  cases: [7 7]")
    judge("gen", "p", status=0)
    assert before.items() <= files(data).items()
    assert files(data)["equal-3.in"] == "7 7\n"
    problem(judge, TESTS + "  seed: 5")
    judge("gen", "p", status=0)
    assert {name[:5] for name, text in files(data).items() if before[name] != text} == {"equal"}


def test_check_names_each_drift_and_gen_mends_only_its_own_files(judge):
    data = problem(judge)
    assert "missing p/testdata/samples-1.in" in judge("gen", "p", "--check", status=1).stdout
    assert not data.exists()
    judge("gen", "p", status=0)
    judge("gen", "p", "--check", status=0)
    kept = {"notes.txt": "mine", "own.in": "1 1\n", "own.out": "2\n", "large-2.out": "edited\n"}
    for name, text in kept.items():
        (data / name).write_text(text)
    (data / "equal-2.in").unlink()
    problem(judge, TESTS.replace("random: 3", "random: 2").replace("1 2, output: 3", "2 1"))
    report = json.loads(judge("gen", "p", "--check", "--format", "json", status=1).stdout)
    assert {file["path"][11:]: file["was"] for file in report["files"]} == {
        "samples-1.in": "stale",
        "equal-2.in": "missing",
        "large-3.in": "extra",
        "large-3.out": "extra",
    }
    assert report["edited"] == ["p/testdata/large-2.out"]
    judge("gen", "p", status=0)
    judge("gen", "p", "--check", status=0)
    assert kept.items() <= files(data).items() and "large-3.in" not in files(data)


def test_gen_neither_replaces_nor_removes_what_it_did_not_write(judge):
    data = problem(judge)
    judge.write("p/testdata/large-1.in", "mine")
    assert "large-1.in is in the way" in refusal(judge)
    assert files(data) == {"large-1.in": "mine"}
    outside = judge.write("p/outside.in", "mine")
    (data / "large-1.in").unlink()
    digest = hashlib.blake2b(b"mine", digest_size=32).hexdigest()
    judge.write("p/testdata/.manifest", f"<<<<<<< damaged\n{digest}  ../outside.in\n")
    judge("gen", "p", status=0)
    assert outside.exists()


@pytest.mark.parametrize("harm", ["none", "line ends", "lost", "manifest", "all"])
def test_run_never_judges_with_wrong_data_and_never_writes_it(judge, harm):
    data = problem(judge)
    judge("gen", "p", status=0)
    if harm in ["line ends", "manifest"]:
        (data / "large-2.out").write_text((data / "large-2.out").read_text(), newline="\r\n")
    for pattern in {"lost": ["large-2.out"], "manifest": [".manifest"], "all": ["*"]}.get(harm, []):
        for path in data.glob(pattern):
            path.unlink()
    before = files(data)
    assert len(placed(judge)) == len(placed(judge, "--no-cache")) == 6
    assert files(data) == before


def test_a_changed_reference_or_header_makes_the_data_stale(judge):
    problem(judge, reference='#include "more.h"\n' + SUM_C.replace("a + b", "a + b + (a > 1) * MORE"))
    judge.write("p/more.h", "#define MORE 0\n")
    judge("gen", "p", status=0)
    judge.write("p/more.h", "#define MORE 0 /* the same answers */\n")
    judge("gen", "p", "--check", status=0)
    judge.write("p/more.h", "#define MORE 1\n")
    judge("gen", "p", "--check", status=1)
    assert judged(judge, status=1)["verdict"] == "WA"


def test_current_data_needs_no_reference_and_stale_data_is_made_once(judge):
    data = problem(judge)
    cache = {"JUDGE_CACHE": str(judge.folder / "cache")}
    judge("gen", "p", "--no-cache", status=0)
    counts = []
    for lost in [None, "large-1.in", "large-2.in"]:
        if lost:
            (data / lost).unlink()
        judged(judge, env=cache, status=0)
        counts.append(sum(path.is_file() for path in (judge.folder / "cache").rglob("*")))
    assert counts[0] + 12 < counts[1] == counts[2]


@pytest.mark.parametrize(
    "group, message",
    [
        ("cases: [1 101]", "problem.yaml:6:22: test g-1: g-1.in:1:3: `b` is 101, outside 1..100"),
        ("cases: [{input: 1 2, output: 4}]", "the stated output is `4`, but the reference prints `3`"),
        ("cases: [1 2], owns: a == b", "does not meet the `owns` of its group"),
        ("cases: [2 2]}\n- {group: h, owns: a == b", "group `h` owns g-1.in"),
        ("cases: [{input: 1 2, name: ../x}]", "cannot name a test's files"),
        ("cases: [{input: 1 2, name: g-2}, 2 3]", "two tests are named `g-2`"),
        ("cases: [1 2], where: a > 1", "`where` steers drawn tests"),
        ("cases: [1 2]}\n- {group: h", "group `h` has no tests"),
        ("random: 1, where: a > 100", "found 0 of 1 inputs: no other input meets"),
        ("random: 1, where: answer < 0, tries: 20", "20 tries were in vain"),
        ("random: 1, where: answer < 0 and a + b < 6", "no other input meets"),
        ("random: 3, values: {a: 1, b: 1..2}", "found 2 of 3 inputs"),
        ("random: 1, where: a / (b - b)", "divides by zero"),
        ("random: 1, where: anwser > 1", "did you mean `answer`?"),
        ("random: 1, values: {c: 1}", "unknown key `c`"),
        ("random: 1, values: {a: {decimals: 1}}", "a group can only narrow `a`"),
        ("random: 1, where: a[1] == 1", "quote text that has brackets"),
        ("random: 1, where: ! (a == b)", "quote text that starts with `!`"),
        ("random: 1, size: big", "expected `min`, `max`, or a size"),
        ("generator: absent.c", "absent.c is not there"),
        ("files: hand/*.in", "no file is or matches"),
        ("stored: [x]", "is or matches `x`"),
    ],
)
def test_a_wrong_group_is_refused_and_nothing_is_written(judge, group, message):
    data = problem(judge, f"- {{group: g, {group}}}")
    assert message in refusal(judge)
    assert not data.exists()


def test_a_reference_that_fails_is_shown_with_its_input(judge):
    problem(judge, "- {group: g, random: 1, values: {a: 4, b: 2}}", reference="int main() { return 1; }")
    assert "on the input `4 2`" in refusal(judge)


def test_rare_conditions_are_met(judge):
    head = "input:\n  lines: [a b]\n  values: {a: 1..500, b: 1..400}\n"
    tests = """
    - {group: one, random: 1, where: a == 377 and b == 123}
    - {group: top, random: 1, where: answer == 900}
    """
    data = problem(judge, tests, head)
    judge("gen", "p", status=0)
    assert numbers(data, "*.in") == [[377, 123], [500, 400]]


def test_extremes_sizes_shapes_and_narrowed_values(judge):
    head = """input:
      lines: [n, 'a[n]', {tree: n, lines: u v}]
      values: {n: 1..50, a: -9..9}\n"""
    tests = """
    - {group: ends, extremes: 3}
    - {group: sized, random: 1, size: [2, 10, max]}
    - group: narrow
      values: {n: 5..1000}
      random:
        - {values: {n: min, a: {range: 0..99, sorted: true}}, shape: star}
        - {count: 2, where: sum(a) == 0}
    """
    data = problem(judge, tests, head, COUNT_C)
    judge("gen", "p", status=0)
    assert [test[: test[0] + 1] for test in numbers(data, "ends-*.in")] == [
        [1, -9],
        [50] + [9] * 50,
        [50] + [-9] * 50,
    ]
    assert [test[0] for test in numbers(data, "sized-*.in")] == [2, 10, 50]
    star, *balanced = numbers(data, "narrow-*.in")
    assert star[0] == 5 and 0 <= star[1] and star[1:6] == sorted(star[1:6]) and star[6:].count(1) == 4
    assert [5 <= n <= 50 and sum(rest[:n]) == 0 for n, *rest in balanced] == [True] * 2


def test_generators_validators_and_hand_written_files(judge):
    tests = """
    - group: g
      generator: [gen.c 5 6, [gen.c, 7, 8]]
      files: hand/*.in
    """
    data = problem(judge, tests, "validator: valid.c\n")
    judge.write("p/gen.c", '#include <stdio.h>\nint main(int n, char **v) { printf("%s %s\\n", v[1], v[2]); }')
    judge.write("p/valid.c", '#include <stdio.h>\nint main() { int a; scanf("%d", &a); if (a > 9) return fputs("too big", stderr), 1; return 42; }')
    judge.write("p/hand/2.in", "1\r\n2".encode("utf-16"))
    judge.write("p/hand/10.in", "3 4\r")
    judge("gen", "p", status=0)
    assert [files(data)[f"g-{i}.in"] for i in range(1, 5)] == ["5 6\n", "7 8\n", "1\n2\n", "3 4\n"]
    assert numbers(data, "*.out") == [[11], [15], [3], [7]]
    judge.write("p/hand/10.ans", "8\n")
    assert "the stated output is `8`" in refusal(judge)
    judge.write("p/hand/10.in", "10 4\n")
    assert all(part in refusal(judge) for part in ["hand/10.in is not valid", "too big"])
    problem(judge, "- {group: g, random: 4}", INPUT + "validator: valid.c\n")
    judge("gen", "p", status=0)
    assert [a <= 9 for a, _ in numbers(data, "*.in")] == [True] * 4


@pytest.mark.parametrize("key, without", [("reference", {"reference": None}), ("input", {"head": ""})])
def test_a_problem_without_its_means_is_judged_with_the_stored_files(judge, key, without):
    data = problem(judge)
    judge("gen", "p", status=0)
    before = placed(judge)
    problem(judge, **without)
    assert placed(judge) == before
    assert f"without `{key}`" in refusal(judge) and f"without `{key}`" in refusal(judge, "--check")
    (data / "large-1.out").write_text("0\n")
    assert judged(judge, status=1)["verdict"] == "WA"
    (data / "large-1.out").unlink()
    assert "large-1.out is missing" in judge("run", "p", "sum.c", status=2).stderr


def test_cases_with_outputs_need_nothing_else(judge):
    problem(judge, "- {group: g, cases: [{input: 1 2, output: 3, name: one}]}", "", None)
    assert placed(judge) == [("one", "g")]


def store(judge, *stems, answer="3\n"):
    for stem in stems:
        judge.write(f"p/testdata/{stem}.in", "1 2\n")
        judge.write(f"p/testdata/{stem}.out", answer)


def test_a_bare_folder_runs_in_natural_order(judge):
    judge.write("sum.c", SUM_C)
    for name in ["10.in", "2.in", "X.IN", "._2.in"]:
        judge.write(f"t/{name}", "1 2\n")
    for name in ["10.ans", "2.out", "2.ans", "X.OUT"]:
        judge.write(f"t/{name}", "3\n")
    assert [test["name"] for test in judged(judge, where="t", status=0)["tests"]] == ["2", "10", "X"]
    assert "without `reference`" in judge("gen", "t", status=2).stderr
    judge.write("t/2.ans", "4\n")
    assert "differ" in judge("run", "t", "sum.c", status=2).stderr
    judge.write("t/1.in", "")
    assert "t/1.in has no answer" in judge("run", "t", "sum.c", status=2).stderr


def test_stored_tests_fall_into_groups(judge):
    tests = """
    - {group: first, stored: [b, "a[1]", "x*"]}
    - {group: big}
    - {group: again, stored: b}
    - {group: rest}
    """
    problem(judge, tests, "", None)
    store(judge, "a[1]", "b", "x10", "x9", "big_1", "bigger", "c")
    assert placed(judge) == [
        *[(name, "first") for name in ["b", "a[1]", "x9", "x10"]],
        ("big_1", "big"),
        ("b@again", "again"),
        ("bigger", "rest"),
        ("c", "rest"),
    ]


def test_weights_come_from_names_and_keys(judge):
    problem(judge, None, "rules: noip\n", None)
    store(judge, "a[30]")
    store(judge, "b", answer="4\n")
    assert judged(judge, status=1)["score"] == 75
    tests = '- {group: g, weight: 9, stored: [{name: "a[30]", weight: 1}, b]}'
    problem(judge, tests, "rules: noip\n", None)
    assert judged(judge, status=1)["score"] == 10


def test_stored_inputs_are_validated(judge):
    problem(judge, "- {group: g, cases: [1 1], stored: old}")
    store(judge, "old")
    judge("gen", "p", status=0)
    judge.write("p/testdata/old.in", "1 0\n")
    assert "old.in:1:3: `b` is 0" in refusal(judge, "--check")


def declaring(lines, values, more=""):
    return f"input:\n  lines: {lines}\n  values: {{{values}}}\n{more}"


@pytest.mark.parametrize(
    "head, group, message",
    [
        (declaring("[n, 'a[n]']", "n: 1..10**12, a: 1..9"), "random: 1", "at most 30,000,000 values"),
        (declaring("[n, 'a[n]']", "n: 1..10**12, a: 1..9"), "cases: [99999999999]", "at most 30,000,000"),
        (declaring("[n, {tree: n, lines: u v}]", "n: 1..10**9"), "extremes: 2", "at most 30,000,000"),
        (declaring("[s]", "s: {chars: a, length: 10**9}"), "random: 1", "at most 30,000,000"),
        (declaring("[" + "{repeat: 1, lines: [" * 5 + "a" + "]}" * 5 + "]", "a: 1"), "random: 1", "more than 4 nested"),
        (declaring(" ".join(f"v{i}" for i in range(64)), ", ".join(f"v{i}: 1" for i in range(64))), "random: 1", "more than 63 names"),
        (declaring("a", f"a: {list(range(1001))}"), "random: 1", "1 to 1000 choices"),
        (declaring("a", "a: 1", "  require: " + "(" * 10**6 + "\n"), "random: 1", "more than 200 levels"),
        (declaring("a", "a: 1..10**31"), "random: 1", "more than 30 digits"),
        (INPUT, "random: [10000, 1]", "at most 10000 tests"),
    ],
    ids=["values", "stated", "vertices", "letters", "nesting", "names", "choices", "depth", "digits", "tests"],
)
def test_past_a_limit_comes_a_refusal(judge, head, group, message):
    problem(judge, f"- {{group: g, {group}}}", head, COUNT_C)
    assert message in refusal(judge, memory_mb=400)


def test_a_huge_hand_written_file_is_refused_unread(judge):
    problem(judge, "- {group: g, files: big.in}")
    with judge.write("p/big.in", "").open("wb") as big:
        big.truncate((512 << 20) + 1)
    assert "the limit is 536870912" in refusal(judge, memory_mb=200)


def test_the_manual_s_example_works(judge):
    example = (ROOT / "docs/test-data.md").read_text().split("```yaml\n")[1].split("```")[0]
    reference = """#include <stdio.h>
    long long s[100001];
    int main(void) {
        int n, q, l, r;
        scanf("%d %d", &n, &q);
        for (int i = 1; i <= n; i++) scanf("%lld", &s[i]), s[i] += s[i - 1];
        while (q--) scanf("%d %d", &l, &r), printf("%lld\\n", s[r] - s[l - 1]);
    }"""
    data = problem(judge, None, example, reference)
    assert judge.json("gen", "p", status=0)["made"] == 11
    assert (data / "large-5.in").read_text().startswith("100000 100000\n")
