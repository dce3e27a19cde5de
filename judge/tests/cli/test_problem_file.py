"""Finding a problem, and what a mistake in its file is told."""

import shutil

import pytest
from harness import JUDGE, ROOT, SUM_C

TABLE = ROOT / "solutions/guohezu/ac/table.c"


def refusal(judge, yaml, *options, **more):
    judge.write("p/problem.yaml", yaml)
    judge.write("p/reference.c", SUM_C)
    return judge("run", "p", "p/reference.c", *options, status=2, **more).stderr


@pytest.mark.parametrize(
    "yaml, place, words",
    [
        ("id: 1\ntime_limt: 1s", "2:1", "did you mean `time_limit`"),
        ("id: 1\ntitle: a\nid: 2", "3:1", "duplicate key `id`"),
        ("time_limit: 1 parsec", "1:13", "such as 1s"),
        ("time_limit: 1000", "1:13", "needs a unit"),
        ("memory_limit: 128 bits", "1:15", "such as 128MB"),
        ("memory_limit: 131072", "1:15", "needs a unit"),
        ("memory_limit: 128KB", "1:15", "at least 1MB"),
        ("tests: &a [*a]", "1:12", "alias loop"),
        ("reference: referense.c", "1:12", "did you mean `reference.c`"),
        ("statement: {zh: gone.md}", "1:17", "does not exist"),
        ("statement: |\n  Add\n  them.\n", "1:12", "put this text in a file"),
        ("testdata: gone", "1:11", "folder of tests"),
        ("title: {cn: 求和}", "1:9", "en, zh"),
        ("format: 2\nnovelty: 1", "1:9", "format 1 only"),
        ("rules: nopi", "1:8", "did you mean `noip`"),
        ("rules: {comparer: tokens}", "1:9", "did you mean `compare`"),
        ("rules: {flags: {Pyton: -O}}", "1:17", "did you mean `Python"),
        ("rules: {min_source: 2MB}", "1:8", "more than `max_source`"),
        ("tolerance: 6", "1:12", "from 0 to 0.5"),
        ("checker: {convention: kattis}", "1:10", "expected `source`"),
        ("checker: reference.c\ntolerance: 1e-6", "2:12", "cannot be used with `checker`"),
        ("files: sum.in", "1:8", "a stem"),
        ("files: {output: ../x}", "1:17", "no folder"),
        ("files: {input: a, output: a}", "1:8", "different files"),
        ("wrap: {C: {}, c: {}}", "1:15", "wrapped twice"),
        ("tests: {group: a}", "1:8", "a list of groups"),
        ("tests: [{hint: a}]", "1:9", "`group: NAME`"),
        ("tests: [{group: a/b}]", "1:17", "letters, digits"),
        ("tests: [{group: a}, {group: a}]", "1:29", "second group"),
        ("tests: [{group: a, randon: 3}]", "1:20", "did you mean `random`"),
        ("tests: [{group: a, needs: b}, {group: b}]", "1:27", "listed above"),
        ("extends: .", "1:10", "loop"),
        ("extends: guohezo", "1:10", "did you mean `guohezu`"),
        ("id: 1\ntime_limit:", "2:1", "has no value"),
        ("id:\u00a01\ntitle: a", "2:6", "no-break space"),
        ("```yaml\nid: 1\n```", "1:1", "Markdown fence"),
        ("", "1:1", "`key: value`"),
    ],
)
def test_a_mistake_is_placed_and_explained(judge, yaml, place, words):
    message = refusal(judge, yaml)
    assert f"p/problem.yaml:{place}: " in message
    assert words in message


def test_a_mistake_in_an_extended_file_names_that_file(judge):
    judge.write("base/problem.yaml", "\nreference: gone.c")
    assert "base/problem.yaml:2:12: " in refusal(judge, "extends: ../base")


def test_a_loop_through_a_link_is_refused(judge):
    (judge.folder / "link").symlink_to("p")
    judge.write("q/problem.yaml", "extends: ../link")
    assert "loop" in refusal(judge, "extends: ../q")


def test_a_long_chain_is_refused(judge):
    for number in range(20):
        judge.write(f"p/{number}.yaml", f"extends: {number + 1}.yaml")
    assert "more than 16 files" in refusal(judge, "extends: 0.yaml", memory_mb=400)


def test_too_many_groups_are_refused(judge):
    yaml = "tests:\n" + "".join(f"- group: g{number}\n" for number in range(50000))
    assert "more than 1000 groups" in refusal(judge, yaml, memory_mb=400)


def test_merging_huge_maps_is_refused(judge):
    values = "input:\n values:\n" + "".join(f"  v{number}: 1\n" for number in range(50000))
    judge.write("p/base.yaml", values)
    assert "more than 1000 keys" in refusal(judge, "extends: base.yaml\n" + values, memory_mb=400)


def test_a_huge_wrapper_is_refused(judge):
    with judge.write("p/main.c", "").open("wb") as file:
        file.truncate(1 << 30)
    message = refusal(judge, "wrap: {C: {after: main.c}}", memory_mb=400)
    assert "problem.yaml:1:19: " in message and "the limit is 1048576" in message


def test_an_unknown_group_to_skip_names_the_nearest(judge):
    done = judge("run", "guohezu", TABLE, "--skip-group", "blocked-strat", status=2)
    assert "did you mean `blocked-start`" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(judge, encoding):
    judge.write("p/problem.yaml", "id: 7\r\ntitle: 两数之和\r\ntime_limit: 2 秒\r\n".encode(encoding))
    judge.tests(name="p/testdata")
    shown = judge("run", "p", judge.write("a.c", SUM_C), status=0).stdout
    assert "7: 两数之和" in shown and "2 Sec" in shown


@pytest.mark.parametrize(
    "name, found",
    [("guohezu", "guohezu"), ("1013", "guohezu"), ("过河卒", "guohezu"), ("p1002", "guohezu-luogu")],
)
def test_a_shipped_problem_is_found_from_anywhere(judge, name, found):
    assert judge.json("run", name, TABLE, status=0)["submissions"][0]["problem"] == found


def test_a_student_s_own_files_do_not_hide_a_shipped_problem(judge):
    judge.write("1013", b"\x7fELF")
    source = judge.write("guohezu/mine.c", TABLE.read_bytes())
    judge("run", "1013", source, status=0)
    judge("run", "guohezu", source, status=0)


def test_a_bare_folder_keeps_its_tests_when_it_gains_a_problem_file(judge):
    judge.write(judge.tests() / "problem.yaml", "time_limit: 2s")
    assert "2 Sec" in judge("run", "tests", judge.write("a.c", SUM_C), status=0).stdout


def test_a_problem_here_comes_before_a_shipped_one(judge):
    judge.tests(name="guohezu")
    judge("run", "guohezu", judge.write("a.c", SUM_C), status=0)


@pytest.mark.parametrize(
    "name, words",
    [
        ("guohezhu", "did you mean `guohezu`"),
        ("week3/smu", "did you mean `week3/sum`"),
        ("a.c", "before any source"),
        ("week3", "no problem.yaml and no tests"),
        ("week3/sum", "rename problem.yaml.txt"),
    ],
)
def test_what_is_no_problem_is_told_why(judge, name, words):
    judge.write("week3/sum/problem.yaml.txt", "id: 1")
    assert words in judge("run", name, judge.write("a.c", SUM_C), status=2).stderr


def test_an_installed_copy_finds_its_problems_and_reads_only_the_one_named(judge):
    judge.write("prefix/share/judge/problems/sum/problem.yaml", "id: 1")
    judge.write("prefix/share/judge/problems/broken/problem.yaml", "{{{")
    judge.tests(name="prefix/share/judge/problems/sum/testdata")
    (judge.folder / "prefix/bin").mkdir()
    judge.command = [shutil.copy(JUDGE, judge.folder / "prefix/bin")]
    for name in ("sum", "1"):
        judge("run", name, judge.write("a.c", SUM_C), status=0)
