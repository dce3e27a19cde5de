"""Usage: bench.py BUILD [NAME...]

Measures each speed target beside its baseline, and fails if a Must is missed. docs/performance.md
describes the rows. Run it with nothing else running.
"""

import itertools
import json
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import first_year
from workbench import ENDLESS, SOLUTIONS, Timing, Workbench, medians

C_FLAGS = "-std=c99 -fno-asm -Wall -DONLINE_JUDGE"
CXX_FLAGS = "-std=c++11 -fno-asm -Wall -DONLINE_JUDGE"
JSON = ("--format", "json")
LAYER_CALLS = "landlock_create_ruleset,seccomp,ptrace"


@dataclass(frozen=True)
class Row:
    work: str
    value: float
    unit: str
    must: float
    aim: float | None
    detail: str
    more_is_better: bool = False

    def reaches(self, target: float | None) -> bool:
        return target is not None and (self.value >= target if self.more_is_better else self.value <= target)

    def __str__(self) -> str:
        grade = "aim" if self.reaches(self.aim) else "must" if self.reaches(self.must) else "MISSED"
        targets = f"{'>=' if self.more_is_better else '<='} {self.must:g}" + (f", aim {self.aim:g}" if self.aim else "")
        return f"{self.work:<46}{self.value:8.2f} {self.unit:<3} {grade:<7}{targets:<18}{self.detail}"


def against(ours: float, baseline: float) -> str:
    return f"{ours:.3f} s against {baseline:.3f} s"


def hand_in(bench: Workbench, folder: str, students: list[first_year.Student]) -> str:
    """Writes the class and its problem, `marks`, whose tests are made at once."""
    bench.write("marks/problem.yaml", first_year.PROBLEM)
    bench.write("marks/reference.c", first_year.reference())
    bench.judge("gen", "marks")
    for number, student in enumerate(students):
        bench.write(f"{folder}/{20260000 + number}.c", student.source)
    return folder


def grade_marks(bench: Workbench, folder: str, *options: str, cold: bool = True) -> Timing:
    if cold:
        shutil.rmtree(bench.folder / "graded", ignore_errors=True)
    return (bench.judge_cold if cold else bench.judge)("grade", "marks", folder, "--out", "graded", *options)


def compile_class(bench: Workbench, folder: str) -> Timing:
    return bench.for_each(folder, f'gcc {C_FLAGS} "$0" -o "${{0##*/}}.exe" -lm')


def mixed(bench: Workbench) -> Iterator[Row]:
    students = first_year.students(100)
    folder = hand_in(bench, "class", students)
    ours, gcc = medians(5, lambda: grade_marks(bench, folder, "--no-explain"), lambda: compile_class(bench, folder))
    found = [row["verdict"] for row in json.loads((bench.folder / "graded" / "results.json").read_text())["submissions"]]
    if [verdict.replace("PE", "WA") for verdict in found] != [student.verdict.replace("PE", "WA") for student in students]:
        raise SystemExit(f"the class did not get the verdicts that it was made for: {found}")
    floor = gcc + found.count("TLE") / bench.jobs
    yield Row("a mixed class, --no-explain / its floor", ours / floor, "x", 1.2, 0.9, against(ours, floor))


def ending(count: int) -> list[first_year.Student]:
    return [student for student in first_year.students(count) if student.verdict != "TLE"]


def explained(bench: Workbench) -> Iterator[Row]:
    students = ending(100)
    folder = hand_in(bench, "class", students)
    first, gcc = medians(3, lambda: grade_marks(bench, folder), lambda: compile_class(bench, folder))
    yield Row("a mixed class, explained / only compiling", first / gcc, "x", 6, 3, against(first, gcc))
    [again] = medians(9, lambda: grade_marks(bench, folder, cold=False))
    yield Row("again, nothing changed / first run", 100 * again / first, "%", 3, 1, against(again, first))
    newcomers = enumerate(student for student in ending(200)[len(students):] if student.verdict == "WA")

    def resubmit() -> Timing:
        number, student = next(newcomers)
        bench.write(f"{folder}/{20260000 + number}.c", student.source)
        return grade_marks(bench, folder, cold=False)

    [one] = medians(9, resubmit)
    yield Row("again, one new wrong program / first run", 100 * one / first, "%", 6, 3, against(one, first))


def thousand(bench: Workbench) -> Iterator[Row]:
    small, large = (grade_marks(bench, hand_in(bench, f"class{count}", first_year.students(count))) for count in (100, 1000))
    yield Row("1,000 mixed students / 10 x 100", large.seconds / (10 * small.seconds), "x", 1.1, None, against(large.seconds, 10 * small.seconds))
    yield Row("memory for 1,000 mixed students", large.peak_mb, "MB", 300, None, "")


WRONG_IDEA = """\
#include <bits/stdc++.h>
using namespace std;
long long c[45][45];
long long paths(int a, int b) { return a < 0 || b < 0 ? 0 : c[a + b][a]; }
int main() {
    int n, m, x, y;
    cin >> n >> m >> x >> y;
    for (int i = 0; i <= 42; i++)
        for (int j = 0; j <= i; j++)
            c[i][j] = j ? c[i - 1][j - 1] + c[i - 1][j] : 1;
    cout << paths(n, m) - paths(x, y) * paths(n - x, m - y) << endl;
}
"""


def edit(bench: Workbench) -> Iterator[Row]:
    """Ten runs from an empty cache, each on a changed source. The student reads for as long as the
    judge precompiles. The three mistakes take the judge different ways: the first has an evident fix,
    the second one that the search finds, and the third none."""
    right = (SOLUTIONS / "ac/shifted-table.cpp").read_text()
    models = {
        "accepted": right,
        "overflow": (SOLUTIONS / "wa/int-table.cpp").read_text(),
        "off by one": right.replace("k < 9", "k < 8"),
        "wrong idea": WRONG_IDEA,
    }
    for name, model in models.items():
        shutil.rmtree(bench.cache, ignore_errors=True)
        runs, plain, pauses = [], [], []
        for number in range(10):
            source = bench.write("mine.cpp", f"{model}int edit_number = {number};\n")
            plain.append(bench.time("g++", "-O2", source, "-o", "mine").seconds)
            runs.append(bench.judge("run", "guohezu", source, status=int(name != "accepted"), env={"CI": ""}).seconds)
            pauses.append(bench.wait_for_background())
        later, slowest, gcc = statistics.median(runs[2:]), max(runs), statistics.median(plain)
        yield Row(f"edited, {name}: runs 3 to 10 / g++ -O2", later / gcc, "x", 0.6, 0.35,
                  f"{against(later, gcc)}, after a pause of {max(pauses):.0f} s")
        yield Row("the slowest of the ten / g++ -O2", slowest / gcc, "x", 2, 1.3, f"{against(slowest, gcc)}, run {runs.index(slowest) + 1}")


GENERATOR = """\
import random
n = random.randint(1, 100)
print(n)
print(*(random.randint(0, 100) for _ in range(n)))
"""


def oj_inputs_a_second(bench: Workbench, seconds: int = 10) -> float:
    """It never finds a failure, so it is stopped, and its attempts are counted."""
    # A recent record of its versions keeps oj from asking the network for updates.
    checked = {"time": int(time.time()), "version": "0"}
    bench.write("oj/online-judge-tools/pypi.json", json.dumps(dict.fromkeys(("online-judge-tools", "online-judge-api-client"), checked)))
    hacking = ["generate-input", "--hack-actual", "./mine", "--hack-expected", "./brute", "-j", str(bench.jobs), f"{sys.executable} gen.py"]
    run = bench.time("timeout", seconds, "oj", *hacking, status=124, env={"XDG_CACHE_HOME": str(bench.folder / "oj")})
    return run.output.read_text().count("-th attempt\n") / run.seconds


def brute(bench: Workbench) -> Iterator[Row]:
    """Both programs are right, so neither search ends early. The hunt's time includes its builds."""
    count = 200
    mine = next(student for student in first_year.students(100) if student.verdict == "AC")
    hand_in(bench, "work", [mine])
    shutil.copytree(bench.folder / "marks" / "data", bench.folder / "work" / "test")
    bench.write("gen.py", GENERATOR)
    for name, source in ("mine", "work/20260000.c"), ("brute", "marks/reference.c"):
        bench.time("gcc", "-O2", source, "-o", name)
    script = f'for s in $(seq {count}); do "$0" gen.py >in; ./mine <in >a; ./brute <in >b; cmp a b || exit 1; done'
    loop = count / bench.time("sh", "-c", script, sys.executable).seconds
    hunted = bench.judge_cold("hunt", "work/20260000.c", "--reference", "marks/reference.c", *JSON)
    ours = json.loads(hunted.output.read_text())["tried"] / hunted.seconds
    yield Row("inputs a second: hunt / a shell loop", ours / loop, "x", 100, 500, f"{ours:.0f} against {loop:.0f}", True)
    if not shutil.which("oj"):
        print("The row against oj is skipped: it needs `oj`, of online-judge-tools, on PATH.")
        return
    oj = oj_inputs_a_second(bench)
    yield Row("inputs a second: hunt / oj --hack-actual", ours / oj, "x", 100, 500, f"{ours:.0f} against {oj:.0f}", True)


def batch(bench: Workbench) -> Iterator[Row]:
    call = ["run", bench.tests("tests", 20), bench.c_sources("class", 100), *JSON]
    (bench.folder / "bin").mkdir()
    compiling = f'exe=bin/${{0##*/}}.exe; gcc {C_FLAGS} "$0" -o "$exe" -lm'
    judging = 'for t in tests/*.in; do timeout 1 "$exe" <"$t" | cmp -s - "${t%.in}.out" || exit 1; done'
    first, gcc, loop = medians(
        9,
        lambda: bench.judge_cold(*call),
        lambda: bench.for_each("class", compiling),
        lambda: bench.for_each("class", f"{compiling} && {judging}"),
    )
    yield Row("100 C x 20 tests / only compiling", first / gcc, "x", 1.25, 1.0, against(first, gcc))
    yield Row("shell loop / the same", loop / first, "x", 1.6, 2, against(first, loop), True)
    [again] = medians(9, lambda: bench.judge(*call))
    yield Row("again, nothing changed / first run", 100 * again / first, "%", 3, 1, against(again, first))
    counts = itertools.count(21)
    [added] = medians(5, lambda: bench.judge("run", bench.tests("tests", next(counts)), *call[2:]))
    yield Row("one test added / first run", 100 * added / first, "%", 10, 5, against(added, first))

    for number in range(0, 100, 10):
        bench.write(f"class/{20260000 + number}.c", f"{ENDLESS}int student_number = {number};\n")
    call[1] = bench.tests("twenty", 20)
    first = bench.judge_cold(*call, status=1).seconds
    [again] = medians(9, lambda: bench.judge(*call, status=1))
    yield Row("again, a tenth of them TLE / first run", 100 * again / first, "%", 3, 1, against(again, first))


def cxx(bench: Workbench) -> Iterator[Row]:
    models = [path for path in sorted((SOLUTIONS / "ac").glob("*.cpp")) if "bits/stdc++.h" in path.read_text()]
    sources = bench.sources("class", 60, models)
    call = ["run", bench.tests("tests", 20), sources, *JSON]
    compiling = f'g++ {CXX_FLAGS} "$0" -o "${{0##*/}}.exe" -lm'
    ours, gcc = medians(3, lambda: bench.judge_cold(*call), lambda: bench.for_each(sources, compiling))
    yield Row("only compiling 60 C++ / judging them", gcc / ours, "x", 3.5, 5, against(ours, gcc), True)


JAVA_SUM = """import java.util.Scanner;

public class Main {
    static int studentNumber = %d;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long a = in.nextLong(), b = in.nextLong();
        System.out.println(a + " + " + b + " = " + (a + b));
    }
}
"""


def java(bench: Workbench, sources: int = 60, tests: int = 20) -> Iterator[Row]:
    """One round. The loop does the same work for each source, so it is timed on a sample that gives
    each core three of them, before and after the judge, and scaled up."""
    if not shutil.which("javac"):
        print("The Java row is skipped: it needs javac.")
        return
    sample = min(3 * bench.jobs, sources)
    for folder, count in ("class", sources), ("sample", sample):
        for number in range(count):
            bench.write(f"{folder}/{20260000 + number}.java", JAVA_SUM % number)
    for number in range(tests):
        bench.write(f"tests/{number}.in", f"{number} 1\n")
        bench.write(f"tests/{number}.out", f"{number} + 1 = {number + 1}\n")
    compiling = 'to=built/${0##*/}; mkdir -p "$to" && cp "$0" "$to/Main.java" && javac "$to/Main.java"'
    judging = 'for t in tests/*.in; do java -cp "$to" Main <"$t" | cmp -s - "${t%.in}.out" || exit 1; done'
    before = bench.for_each("sample", f"{compiling} && {judging}").seconds
    ours = bench.judge_cold("run", "tests", "class", *JSON).seconds
    after = bench.for_each("sample", f"{compiling} && {judging}").seconds
    loop = (before + after) / 2 * sources / sample
    yield Row(f"{sources} Java x {tests} tests / javac and java loop", ours / loop, "x", 1.1, 0.6,
              f"{against(ours, loop)}, scaled up from {sample} sources")


def one_test(bench: Workbench) -> Iterator[Row]:
    """From the difference between many tests and one. A new time limit keeps the cached build, but
    not the results."""
    count = 2000
    source = bench.write("sum.c", '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n')
    for folder, size in ("many", count + 1), ("one", 1):
        for number in range(size):
            bench.write(f"{folder}/{number}.in", f"{number} 1\n")
            bench.write(f"{folder}/{number}.out", f"{number + 1}\n")
    bench.time("gcc", *C_FLAGS.split(), "-no-pie", source, "-o", "sum", "-lm")
    limits = itertools.count(1000)

    def run(tests: str, *prefix: str | Path) -> Callable[[], Timing]:
        command = [*prefix, bench.build / "judge", "run", tests, source, "-j1", "--no-explain"]
        return lambda: bench.time(*command, "--time-limit", f"{next(limits)}ms")

    deny = (bench.build / "tools" / "deny", LAYER_CALLS)
    run("one")()
    many, one, open_many, open_one, bare = medians(
        7,
        run("many"),
        run("one"),
        run("many", *deny),
        run("one", *deny),
        lambda: bench.time(bench.build / "tools" / "floor", "spawn", "./sum", "one/0.in", count),
    )
    confined, unconfined, floor = (1000 * seconds / count for seconds in (many - one, open_many - open_one, bare))
    yield Row("one more test / vfork + execve + wait4", confined / floor, "x", 1.7, 1.2, f"{confined:.3f} ms against {floor:.3f} ms")
    yield Row("what confinement adds to a test", confined - unconfined, "ms", 0.15, None, f"{confined:.3f} ms against {unconfined:.3f} ms")


def endless(bench: Workbench) -> Iterator[Row]:
    call = ["run", bench.tests("tests", 20), bench.write("loop.c", ENDLESS), "--no-explain"]
    bench.judge(*call, status=1)
    limits = itertools.count(1001)
    [ours] = medians(5, lambda: bench.judge(*call, "--time-limit", f"{next(limits)}ms", status=1))
    yield Row("an endless loop / the time limit", ours / 1.003, "x", 1.1, 1.02, against(ours, 1.003))


def hunt(bench: Workbench) -> Iterator[Row]:
    def sweep(source: Path) -> Callable[[], Timing]:
        return lambda: bench.judge("hunt", "guohezu", source, "--all")

    plain = SOLUTIONS / "ac" / "table.c"
    streams = next(path for path in sorted((SOLUTIONS / "ac").glob("*.cpp")) if "cin" in path.read_text())
    unsynced = bench.write("unsynced.cpp", streams.read_text().replace("main() {", "main() { std::ios::sync_with_stdio(false);"))
    sweep(plain)()
    ours, with_streams, without_stdio = medians(3, sweep(plain), sweep(streams), sweep(unsynced))
    part = bench.judge("hunt", "guohezu", plain, "--all", "--fresh", "--for", "10s", *JSON)
    found = json.loads(part.output.read_text())
    fresh = part.seconds * found["domain"] / found["tried"]
    yield Row("a process for each input / hunt --all", fresh / ours, "x", 10, 20, against(ours, fresh), True)
    yield Row("hunt --all, C", ours, "s", 2, None, "")
    yield Row("hunt --all, iostreams", with_streams, "s", 5, None, "")
    yield Row("hunt --all, sync_with_stdio(false)", without_stdio, "s", 5, None, "")


def compare(bench: Workbench) -> Iterator[Row]:
    numbers = random.Random(1)
    block = "".join(f"{numbers.randrange(10**9):09d}\n" for _ in range(100_000))
    files = [bench.write(name, block * 100) for name in ("answer", "given")]
    ours, cmp = medians(9, lambda: bench.time(bench.build / "tools" / "floor", "compare", *files), lambda: bench.time("cmp", *files))
    yield Row("comparing 100 MB / cmp", ours / cmp, "x", 2, 1.2, against(ours, cmp))


MILLIONS = {
    "integers": 'lines: [n, "a[n]"], values: {n: 10**6, a: 0..10**9}',
    "64-bit integers": 'lines: [n, "a[n]"], values: {n: 10**6, a: -10**18..10**18}',
    "decimals": 'lines: [n, "a[n]"], values: {n: 10**6, a: -1000.000..1000.000}',
    "sorted": 'lines: [n, "a[n]"], values: {n: 10**6, a: {range: 0..10**9, sorted: true}}',
    "distinct": 'lines: [n, "a[n]"], values: {n: 10**6, a: {range: 0..10**9, distinct: true}}',
    "a permutation": 'lines: [n, "a[n]"], values: {n: 10**6, a: permutation}',
    "pairs with l <= r": "lines: [n, {repeat: n, lines: l r}], values: {n: 500000, l: 1..n, r: 1..n}, require: l <= r",
    "a tree": "lines: [n, {tree: n, lines: u v}], values: {n: 500001}",
    "a graph": "lines: [n m, {graph: n, edges: m, connected: true, lines: u v}], values: {n: 10**5, m: 500000}",
}


def generate(bench: Workbench) -> Iterator[Row]:
    """The whole of `gen`, with a reference that reads nothing. A new seed keeps the cached build,
    but not the data."""
    bench.write("big/reference.c", "int main(void) { return 0; }\n")
    seeds = itertools.count()

    def making(declaration: str) -> Callable[[], Timing]:
        def make() -> Timing:
            shutil.rmtree(bench.folder / "big" / "data", ignore_errors=True)
            group = f"{{group: big, random: 1, seed: {next(seeds)}}}"
            bench.write("big/problem.yaml", f"title: t\nreference: reference.c\ntestdata: data\ninput: {{{declaration}}}\ntests: [{group}]\n")
            return bench.judge("gen", "big")

        return make

    for kind, seconds in zip(MILLIONS, medians(5, *map(making, MILLIONS.values()))):
        yield Row(f"a million numbers: {kind}", seconds, "s", 0.3, None, "")


def grade(bench: Workbench) -> Iterator[Row]:
    tests, small = bench.tests("tests", 20), bench.c_sources("small", 300)

    def grading(sources: str) -> Timing:
        shutil.rmtree(bench.folder / "graded", ignore_errors=True)
        return bench.judge_cold("grade", tests, sources, "--out", "graded", "--no-explain")

    ours, run = medians(3, lambda: grading(small), lambda: bench.judge_cold("run", tests, small, "--all-tests", "--no-explain"))
    yield Row("grading 300 / run --all-tests", ours / run, "x", 1.15, None, against(ours, run))
    large = grading(bench.c_sources("large", 3000))
    yield Row("grading 3,000 / 10 x grading 300", large.seconds / (10 * ours), "x", 1.1, None, against(large.seconds, 10 * ours))
    yield Row("memory for grading 3,000", large.peak_mb, "MB", 200, None, "")
    # A merge of the one shard finds the copies again, and also reads and draws everything.
    call = ["grade", tests, "large", "--out", "shard", "--no-explain", "--shard", "1/1"]
    bench.judge(*call)
    merge = bench.judge("merge", "shard", "--out", "merged").seconds
    yield Row("copies and reports / grading 3,000", 100 * merge / large.seconds, "%", 10, None, against(merge, large.seconds))


def scale(bench: Workbench) -> Iterator[Row]:
    tests = bench.tests("tests", 20)
    small, large = (bench.judge_cold("run", tests, bench.c_sources(f"class{count}", count), *JSON) for count in (1000, 10000))
    yield Row("10,000 submissions / 10 x 1,000", large.seconds / (10 * small.seconds), "x", 1.1, None, against(large.seconds, 10 * small.seconds))
    yield Row("memory for 10,000 submissions", large.peak_mb, "MB", 200, None, "")


def main(build: str, *wanted: str) -> int:
    parts = (mixed, explained, edit, brute, batch, cxx, java, one_test, endless, hunt, compare, generate, grade, scale, thousand)
    known = {part.__name__: part for part in parts}
    if not set(wanted) <= known.keys():
        raise SystemExit(f"expected some of: {' '.join(known)}")
    missed = False
    for name in wanted or known:
        started = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            for row in known[name](Workbench(Path(build), Path(folder))):
                print(row, flush=True)
                missed |= not row.reaches(row.must)
        print(f"({name} took {time.perf_counter() - started:.0f} s)", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
