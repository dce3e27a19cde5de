"""`judge check`, with its warnings and --changed-since."""

import shutil
import subprocess

import pytest
from programs import AC, CE, TLE, WA, busy_for

PROBLEM = """\
time_limit: 200ms
reference: reference.c
tests:
  - group: samples
    cases: [{input: 1 2}]
"""


def make_problem(judge, name="sum", spec=PROBLEM, solutions=None):
    judge.write(f"{name}/problem.yaml", spec)
    judge.write(f"{name}/reference.c", AC)
    for path, source in (solutions or {"ac/right.c": AC, "wa/minus.c": WA}).items():
        judge.write(f"{name}/solutions/{path}", source)
    judge("gen", name, status=0)


def judged(judge, *arguments, status=0, **more):
    results = judge.json("check", *arguments, status=status, **more)["submissions"]
    return {result["source"]: result for result in results}


def findings(judge, *arguments, status=0):
    document = judge.json("check", *arguments, status=status)
    return [(finding["kind"], finding["file"]) for finding in document["findings"]]


def test_every_problem_under_the_folder_is_checked(judge):
    make_problem(judge, "week1/sum")
    make_problem(judge, "week2/sum", solutions={"ce/typo.c": CE})
    judge.write(".cache/problem.yaml", "not: a problem")
    output = judge("check", status=0).stdout
    assert output.count("Rules: shuoj") == 2 and output.endswith("\n5 of 5 as expected.\n")
    assert list(judged(judge, "week2")) == ["week2/sum/solutions/ce/typo.c", "week2/sum/reference.c"]


def test_a_group_to_skip_need_be_in_only_one_problem(judge):
    make_problem(judge, "one")
    make_problem(judge, "two", PROBLEM + "  - {group: more, cases: [{input: 2 2}]}\n")
    assert judge("check", "--skip-group", "more", status=0).stdout.count("Skipped: more") == 1
    assert "`more`" in judge("check", "--skip-group", "mroe", status=2).stderr


def test_an_unexpected_verdict_fails_and_is_explained(judge):
    make_problem(judge, solutions={"ac/minus.c": WA, "wa/minus.c": WA, "tle/right.c": AC})
    output = judge("check", "sum", status=1).stdout
    assert "FAIL sum/solutions/ac/minus.c: expected AC, got Wrong Answer" in output
    assert "FAIL sum/solutions/tle/right.c: expected TLE, got Accepted" in output
    assert output.count("Actual output") == 1 and "2 of 4 as expected." in output


def test_the_reference_must_be_accepted(judge):
    make_problem(judge)
    judge.write("sum/reference.c", busy_for(300))
    assert judged(judge, status=1)["sum/reference.c"]["verdict"] == "TLE"


def test_stale_data_fails_and_stays_as_it_is(judge):
    make_problem(judge)
    judge.write("sum/problem.yaml", PROBLEM.replace("1 2", "2 2"))
    assert findings(judge, status=1) == [("stale-data", "sum/problem.yaml")]
    assert "Run `judge gen sum/problem.yaml`" in judge("check", status=1).stdout
    assert (judge.folder / "sum/testdata/samples-1.out").read_text() == "3\n"


def test_a_wrongly_edited_answer_fails_the_reference(judge):
    make_problem(judge)
    judge.write("sum/testdata/samples-1.out", "4\n")
    assert judged(judge, status=1)["sum/reference.c"]["verdict"] == "WA"


def test_folders_and_comments_state_the_verdict(judge):
    judge.tests()
    expectations = {
        "WA/deep/a.c": (WA, ["WA"]),
        "wrong_answer/b.c": ("// expected: AC\n" + WA, ["WA"]),
        "tle/h.c": ("// expected: TLE or WA\n" + WA, ["WA", "TLE"]),
        "other/c.c": ("/* Expected: TLE or wa */\n" + WA, ["WA", "TLE"]),
        "d.c": (("// 预期：答案错误\r\n" + WA).encode("gbk"), ["WA"]),
        "e.c": (("// expected: WA\n" + WA).encode("utf-16"), ["WA"]),
        "g.c": (WA.replace("int main", "// expected: WA\nint main").replace("\n", "\r"), ["WA"]),
        "f.c": (AC + 'const char *text = "// expected: WA"; // expected: 17\n', ["AC"]),
    }
    for path, (source, _) in expectations.items():
        judge.write(f"re/mine/{path}", source)
    results = judged(judge, "tests", "--solutions", "re/mine/")
    assert {path: results[f"re/mine/{path}"]["expected"] for path in expectations} == {
        path: expected for path, (_, expected) in expectations.items()
    }
    assert len(judged(judge, "../../../tests", "--solutions=.", cwd=judge.folder / "re/mine/WA")) == 1


def test_judging_nothing_fails(judge):
    assert "no problem.yaml" in judge("check", status=2).stderr
    judge.tests()
    assert "nothing to judge" in judge("check", "tests", status=2).stderr
    make_problem(judge)
    (judge.folder / "empty").mkdir()
    assert "nothing to judge" in judge("check", "sum", "--solutions", "empty", status=2).stderr
    assert "nowhere" in judge("check", "sum", "--solutions", "nowhere", status=2).stderr


def test_a_sound_problem_gets_no_warning(judge):
    make_problem(judge, solutions={"ac/right.c": AC, "tle/loop.c": TLE, "ac/util.h": ""})
    assert findings(judge) == []


@pytest.mark.timed
def test_thin_margins_are_warnings(judge):
    solutions = {"ac/slow.c": busy_for(250), "tle/close.c": busy_for(480)}
    make_problem(judge, spec=PROBLEM.replace("200ms", "400ms"), solutions=solutions)
    assert findings(judge) == [
        ("near-limit", "sum/solutions/ac/slow.c"),
        ("barely-over-limit", "sum/solutions/tle/close.c"),
    ]


def test_duplicate_tests_and_unknown_languages_are_warnings(judge):
    judge.tests([("1 2\n", "3\n"), ("2 2\n", "4\n"), ("1 2\r\n", "3\n")])
    judge.write("mine/ac/a.c", AC)
    judge.write("mine/ac/main.rb", "puts 3")
    output = judge("check", "tests", "--solutions", "mine", status=0).stdout
    assert "same input: 1 = 3." in output and "warning mine/ac/main.rb" in output
    assert output.endswith("1 of 1 as expected, 2 warnings.\n")


def test_tests_that_one_output_passes_are_reported(judge):
    judge.tests([("1 2\n", "3\n"), ("2 1\n", "3\n")])
    judge.write("mine/a.c", AC)
    assert findings(judge, "tests", "--solutions", "mine", status=0) == [("one-answer", "tests")]


def test_subtasks_may_share_a_test(judge):
    judge.tests([("1 2\n", "3\n"), ("1 2\n", "3\n"), ("2 2\n", "4\n")], "p/testdata")
    judge.write("p/solutions/a.c", AC)
    for whole, kinds in [("true", []), ("false", ["duplicate-tests"])]:
        judge.write("p/problem.yaml", f"tests: [{{group: a, stored: [1]}}, {{group: b, stored: [2, 3], all_or_nothing: {whole}}}]")
        assert [kind for kind, _ in findings(judge, "p")] == kinds


def test_a_problem_named_twice_is_checked_once(judge):
    make_problem(judge)
    assert judge("check", "sum", "sum/", "./sum/problem.yaml", ".", status=0).stdout.endswith("3 of 3 as expected.\n")


@pytest.fixture
def git(judge):
    if not shutil.which("git"):
        pytest.skip("needs git")

    def call(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, *arguments]
        subprocess.run(command, cwd=judge.folder, env=judge.env, check=True, capture_output=True)

    judge.write("README.md", "A course.\n")
    judge.write("common/base.yaml", "time_limit: 200ms\n")
    make_problem(judge, "sum")
    make_problem(judge, "加法", PROBLEM + "extends: ../common/base.yaml\n")
    call("init", "-b", "main")
    call("add", ".")
    call("commit", "-m", "Start")
    return call


def whole(name):
    return [f"{name}/solutions/ac/right.c", f"{name}/solutions/wa/minus.c", f"{name}/reference.c"]


@pytest.mark.parametrize(
    "path, addition, expected",
    [
        ("README.md", "More.", []),
        ("sum/NOTES.md", "More.", []),
        ("sum/solutions/wa/minus.c", "\n", ["sum/solutions/wa/minus.c"]),
        ("加法/solutions/ac/new one.c", AC, ["加法/solutions/ac/new one.c"]),
        ("sum/solutions/ac/util.h", "\n", ["sum/solutions/ac/right.c"]),
        ("sum/problem.yaml", "# more\n", whole("sum")),
        ("sum/reference.c", "\n", whole("sum")),
        ("common/base.yaml", "# more\n", whole("加法")),
    ],
)
def test_changed_since_judges_what_is_touched(judge, git, path, addition, expected):
    with open(judge.folder / path, "a") as file:
        file.write(addition)
    assert list(judged(judge, "--changed-since", "HEAD")) == expected
    git("add", ".")
    git("commit", "-m", "Change")
    assert list(judged(judge, "--changed-since", "HEAD~1")) == expected


def test_changed_since_sees_deleted_data_from_a_subfolder(judge, git):
    shutil.rmtree(judge.folder / "sum" / "testdata")
    done = judge("check", "--changed-since", "HEAD", cwd=judge.folder / "sum", status=1)
    assert "stale" in done.stdout


def test_changed_since_ignores_what_the_other_branch_did(judge, git):
    git("branch", "mine")
    judge.write("sum/solutions/wa/minus.c", WA + "\n")
    git("commit", "-am", "Elsewhere")
    git("checkout", "mine")
    assert "Nothing to check" in judge("check", "--changed-since", "main", status=0).stdout


def test_changed_since_before_the_first_commit_checks_everything(judge, git):
    git("update-ref", "-d", "HEAD")
    assert len(judged(judge, "--changed-since", "HEAD")) == 6


def test_a_revision_that_the_clone_lacks_is_a_wrong_call(judge, git):
    git("commit", "--allow-empty", "-m", "Second")
    git("clone", "--depth=1", judge.folder.as_uri(), ".shallow")
    done = judge("check", "--changed-since", "HEAD~1", cwd=judge.folder / ".shallow", status=2)
    assert "shallow" in done.stderr and "fetch-depth: 0" in done.stderr
    assert "no commit" in judge("check", "--changed-since=--output=x", status=2).stderr


def test_changed_since_needs_a_repository(judge, git):
    shutil.rmtree(judge.folder / ".git")
    env = {"GIT_CEILING_DIRECTORIES": str(judge.folder.parent)}
    assert "not a git repository" in judge("check", "--changed-since=HEAD", env=env, status=2).stderr
