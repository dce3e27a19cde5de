"""The fix: the smallest change that makes a failing program pass."""

import json

import pytest
from harness import Judge

DIVISORS = [(f"{n}\n", f"{sum(n % i == 0 for i in range(1, n + 1))}\n") for n in (1, 6, 7, 12, 16, 36, 97, 100)]
ROWS = [(f"{n}\n", " ".join(map(str, range(1, n + 1))) + "\nend\n") for n in (1, 3, 4, 7)]
MEANS = [(f"{a} {b}\n", f"Mean: {(a + b) / 2:.2f}\n") for a, b in ((1, 2), (4, 8), (7, 10), (0, 5))]
PRODUCTS = [(f"{a} {b}\n", f"{a * b}\n") for a, b in ((2, 3), (7, 9), (100000, 300000), (2000000, 4000))]

C = """#include <stdio.h>
int main(void) {
    int n, i, count = 0;
    scanf("%d", &n);
    for (i = 1; i <= n; i++) {
        if (n % i == 0)
            count++;
    }
    printf("%d\\n", count);
    return 0;
}
"""
ROW = """#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++)
        printf(i < n ? "%d " : "%d", i);
    printf("\\nend\\n");
}
"""
MEAN = """#include <stdio.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    double mean = (double)(a + b) / 2;
    printf("Mean: %.2f\\n", mean);
}
"""
PRODUCT = """#include <stdio.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    int product = a * b;
    printf("%d\\n", product);
}
"""
CPP = """#include <iostream>
#include <vector>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<int> found;
    for (int i = 1; i <= n; i++)
        if (n % i == 0)
            found.push_back(i);
    cout << found.size() << endl;
}
"""
PYTHON = """n = int(input())
count = 0
for i in range(1, n + 1):
    if n % i == 0:
        count += 1
print(count)
"""

# A right program, its tests, and the mistakes that are put into it. The fix must undo just those.
MISTAKES = {
    "boundary.c": (C, DIVISORS, [("i <= n", "i < n")]),
    "relation.c": (C, DIVISORS, [("== 0", "!= 0")]),
    "address.c": (C, DIVISORS, [("&n", "n")]),
    "initialiser.c": (C, DIVISORS, [("count = 0", "count")]),
    "constant.c": (C, DIVISORS, [("i = 1", "i = 0")]),
    "variable.c": (C, DIVISORS, [('n", count', 'n", i')]),
    "operator.c": (C, DIVISORS, [("n % i", "n / i")]),
    "semicolon.c": (C, DIVISORS, [("== 0)", "== 0);")]),
    "endless.c": (C, DIVISORS, [("i <= n; i++", "i <= n; n++")]),
    "three.c": (C, DIVISORS, [("&n", "n"), ("count = 0", "count"), ('"%d\\n"', '"Divisors: %d\\n"')]),
    "separator.c": (ROW, ROWS, [('i < n ? "%d " : "%d"', '"%d "')]),
    "text.c": (MEAN, MEANS, [("Mean: ", "mean = ")]),
    "format.c": (MEAN, MEANS, [("%.2f", "%f")]),
    "cast.c": (MEAN, MEANS, [("(double)(a", "(a")]),
    "relation.cpp": (CPP, DIVISORS, [("== 0", "!= 0")]),
    "boundary.py": (PYTHON, DIVISORS, [("n + 1", "n")]),
    "two.py": (PYTHON, DIVISORS, [("input()", 'input("n? ")'), ("== 0", "== 1")]),
    "indent.py": (PYTHON, DIVISORS, [("print", "    print")]),
}


def spoiled(source, changes):
    for right, wrong in changes:
        assert right in source
        source = source.replace(right, wrong)
    return source


def fix_of(submission):
    return [note for note in submission["notes"] if note["kind"] == "fix"]


def applied(source, fix):
    lines = source.split("\n")
    for note in fix:
        assert lines[note["line"] - 1] == note["before"]
        lines[note["line"] - 1] = note["after"]
    return "\n".join(lines)


def run(judge: Judge, name, source, problem="tests"):
    judge.write(name, source)
    return judge.json("run", problem, name)["submissions"][0]


@pytest.mark.parametrize("name", MISTAKES)
def test_the_fix_undoes_the_mistake(judge, name):
    right, tests, changes = MISTAKES[name]
    judge.tests(tests)
    source = spoiled(right, changes)
    submission = run(judge, name, source)
    assert submission["verdict"] != "AC"
    assert applied(source, fix_of(submission)) == right
    assert f"passes all {len(tests)} tests" in fix_of(submission)[0]["text"]


def test_a_wider_type_comes_with_its_formats(judge):
    judge.tests(PRODUCTS)
    fixed = applied(PRODUCT, fix_of(run(judge, "a.c", PRODUCT)))
    assert "long long product" in fixed and "%lld\\n" in fixed
    assert run(judge, "b.c", fixed)["verdict"] == "AC"


def test_an_array_that_is_too_small(judge):
    judge.tests([(f"{n}\n", f"{n * (n - 1) // 2}\n") for n in (3, 5, 8, 5000)])
    source = (
        '#include <stdio.h>\nint a[500];\nint main(void) {\nint n, s = 0;\nscanf("%d", &n);\n'
        'for (int i = 0; i < n; i++) a[i] = i;\nfor (int i = 0; i < n; i++) s += a[i];\nprintf("%d\\n", s);\n}\n'
    )
    assert [note["after"] for note in fix_of(run(judge, "a.c", source))] == ["int a[5000];"]


@pytest.mark.parametrize("answers", [["42\n"], ["42\n"] * 3, ["yes\n"] * 3])
@pytest.mark.parametrize("printed", ['"%d\\n", 41', '"41\\n"', '"no\\n"'])
def test_a_constant_answer_is_no_fix(judge, answers, printed):
    judge.tests([(f"{n}\n", answer) for n, answer in enumerate(answers)])
    assert fix_of(run(judge, "a.c", f"#include <stdio.h>\nint main(void) {{ printf({printed}); }}\n")) == []


def test_a_change_that_only_fits_the_tests_fails_the_hunt(judge):
    """On these few inputs, several small changes pass that are wrong for larger numbers."""
    judge.write("p/reference.c", C)
    judge.tests([("2\n", "2\n"), ("3\n", "2\n"), ("4\n", "3\n"), ("9\n", "3\n"), ("1\n", "1\n")], "p/testdata")
    source = spoiled(C, [("i <= n; i++", "i < 4; i++")])
    judge.write("p/problem.yaml", "reference: reference.c\ninput: {lines: [n], values: {n: 1..60}}\n")
    fixed = applied(source, fix_of(run(judge, "a.c", source, "p")))
    judge.tests(DIVISORS)
    assert run(judge, "b.c", fixed)["verdict"] == "AC"


def test_the_fix_is_the_same_each_time_and_changes_no_verdict(judge):
    judge.tests(DIVISORS)
    judge.write("a.c", spoiled(C, MISTAKES["three.c"][2]))
    runs = [judge.json("run", "tests", "a.c", *more) for more in (["--no-cache"], [], [])]
    first, second, cached = (results["submissions"][0] for results in runs)
    assert fix_of(first) and fix_of(first) == fix_of(second) == fix_of(cached)
    assert first["verdict"] == judge.judged("tests", "a.c")["a"]["verdict"] == "RE"


def test_the_terminal_shows_the_line_a_mark_and_the_replacement(judge):
    judge.tests(DIVISORS)
    judge.write("a.c", spoiled(C, [("== 0", "!= 0")]))
    assert (
        "a.c:6: With this change it passes all 8 tests.\n"
        "       6 | if (n % i != 0)\n"
        "         |           ^~\n"
        "         | if (n % i == 0)\n"
    ) in judge("run", "tests", "a.c").stdout


def graded(judge, problem, sources):
    for number, source in enumerate(sources):
        judge.write(f"class/2026000{number}.c", source)
    judge("grade", problem, "class", "--out", "out")
    pages = [page.read_text() for page in sorted((judge.folder / "out/feedback").rglob("*.html"))]
    assert len(pages) == len(sources)
    return (judge.folder / "out/index.html").read_text(), pages


def test_the_class_is_grouped_by_fix(judge):
    judge.tests(DIVISORS)
    wrong = spoiled(C, [("== 0", "!= 0")])
    report, pages = graded(judge, "tests", [wrong, wrong.replace("count", "found"), C])
    assert "2 students</b>: <code>==</code> in place of <code>!=</code>, in an <code>if</code>" in report
    assert "<ins>==</ins>" in pages[0] and "<ins>" not in pages[2]


def test_an_assignment_can_show_students_only_the_line(judge):
    judge.tests(DIVISORS)
    judge.write("lab.yaml", "fixes: line\nproblems: [./tests]\n")
    report, [page] = graded(judge, "lab.yaml", [spoiled(C, [("== 0", "!= 0")])])
    assert "line 6" in page and "Look at this line" in page and "<ins>" not in page and "== 0" not in page
    assert "<code>==</code> in place of" in report
    judge("report", "out", status=0)
    assert "<ins>" not in next((judge.folder / "out/feedback").rglob("*.html")).read_text()


def test_text_from_a_hidden_answer_stays_off_the_students_page(judge):
    judge.tests([(given, answer.replace("Mean", "Sesame")) for given, answer in MEANS], "p/testdata")
    judge.write("p/problem.yaml", "tests:\n  - {group: all, stored: [1, 2, 3, 4], hidden: true}\n")
    _, [page] = graded(judge, "p", [MEAN])
    [submission] = json.loads((judge.folder / "out/results.json").read_text())["submissions"]
    assert "Sesame" in fix_of(submission)[0]["after"] and "Sesame" not in page
