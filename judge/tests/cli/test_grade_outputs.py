"""Assignments, overrides, the files that `grade` writes, `report`, and `merge`."""

import json
import shutil
import signal
import subprocess
import zipfile

import pytest
from classes import HALF, RIGHT, ROSTER, TESTS, WRONG, call_grade, grade, refusal, zipped
from harness import ROOT

CLASS = {"20230101.c": RIGHT, "20230102.c": HALF, "20230103.c": WRONG}


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def assignment(judge, more=""):
    judge.tests(TESTS, "sum")
    judge.tests((("3 2\n", "6\n"),), "product")
    problems = "problems:\n- {problem: ../sum, weight: 30}\n- {problem: ../product, weight: 70}\n"
    return judge.write("set/lab.yaml", problems + more)


def test_example_class(judge):
    example = ROOT / "docs" / "example-class"
    options = ("--roster", example / "roster.csv")
    graded = grade(judge, example / "hand-ins", *options, problem="guohezu", status=1)
    assert len(graded.attention) == 4 and len(graded.json["similarities"]["pairs"]) == 1
    options += ("--overrides", example / "overrides.yaml")
    graded = grade(judge, example / "hand-ins", *options, problem="guohezu", status=0)
    assert [row["verdict"] for row in graded.rows].count("AC") == 5


def test_assignment_weights_and_file_names(judge):
    files = {"20230101/sum.c": RIGHT, "20230101/B/main.c": HALF, "20230101/report.pdf": "x"}
    files |= {"20230102_A.c": HALF, "20230103/p2.c": HALF, "20230103/main.c": RIGHT}
    graded = grade(judge, files, problem=assignment(judge), roster=ROSTER, status=1)
    assert [outcome for _, outcome in graded.outcomes] == [100, 100, 50, "missing", "ambiguous", 100]
    assert [row["total"] for row in graded.rows] == ["100", "15", ""]
    judge.write("out/overrides.yaml", "- {file: 20230103/main.c, problem: A}\n")
    assert grade(judge, files, problem=assignment(judge), roster=ROSTER).totals["20230103"] == 100


def test_one_folder_for_each_problem(judge):
    files = {"sum/ann.c": RIGHT, "sum/bob.c": HALF, "product/ann.c": HALF, "bob_product.c": WRONG}
    assert grade(judge, files, problem=assignment(judge), status=0).totals == {"ann": 100, "bob": 15}


def test_group_to_skip_need_not_be_in_every_problem(judge):
    lab, files = assignment(judge, "- a-plus-b\n"), {"ann/a-plus-b.c": RIGHT}
    problems = grade(judge, files, "--skip-group", "large", problem=lab).json["problems"]
    assert [group["name"] for group in problems[2]["groups"] if group.get("skipped")] == ["large"]
    assert "huge" in refusal(judge, files, "--skip-group", "huge", problem=lab)


def test_one_problem_can_be_set_twice_under_two_names(judge):
    lab = assignment(judge, "- {problem: ../sum, name: again, weight: 10}\n")
    row = grade(judge, {"ann/sum.c": RIGHT, "ann/again.c": HALF}, problem=lab).rows[0]
    assert (row["sum.score"], row["again.score"], row["total"]) == ("100", "50", "35")


def test_late_penalty_and_extension(judge):
    terms = "deadline: 2026-03-04T14:00Z\nlate_penalty: 10% per hour\n"
    stamps = {"ann": "14-00-00", "bob": "14-00-01", "cyd": "15-00-01", "dan": "20-00-00"}
    files = {f"L_{user}_attempt_2026-03-04-{at}_sum.c": RIGHT for user, at in stamps.items()}
    judge.write("out/overrides.yaml", "- {student: dan, deadline: 2026-03-05}\n")
    rows = grade(judge, files, problem=assignment(judge, terms)).rows
    assert [(r["sum.raw_score"], r["sum.late_penalty"], r["total"]) for r in rows] == [
        ("100", "", "30"),
        ("100", "10", "27"),
        ("100", "20", "24"),
        ("100", "", "30"),
    ]


@pytest.mark.parametrize(
    "more, message",
    [
        ("deadline: 04/03/2026\n", "lab.yaml:4:11: expected a time"),
        ("start: 2026-03-05\ndeadline: 2026-03-04\n", "after the start"),
        ("late_penalty: 10\n", "expected a penalty"),
        ("dedline: 2026-03-04\n", "deadline"),
        ("- ../sum\n", "the same name"),
        ("- {weight: 3}\n", "needs `problem:`"),
        ("- ../sum\n" * 51, "at most 52 problems"),
    ],
    ids=range(7),
)
def test_bad_assignment_is_refused(judge, more, message):
    assert message in refusal(judge, CLASS, problem=assignment(judge, more), memory_mb=300)


def test_overrides_survive_grading_again(judge):
    files = {"20230101.c": RIGHT, "who.c": HALF}
    text = "- {file: who.c, student: 学生乙}\n- {student: 20230103, score: 0, reason: absent}\n"
    for options in (("--overrides", judge.write("mine.yaml", text)), ()):
        graded = grade(judge, files, *options, roster=ROSTER, status=0)
        assert graded.totals == {"20230101": 100, "20230102": 50, "20230103": 0}
        assert graded.rows[2]["raw_score"] == "" and "absent" in graded.rows[2]["note"]
    judge.write("mine.yaml", text + "- {file: gone.c, ignore: true}\n")
    assert "line 3" in grade(judge, files, roster=ROSTER, status=1).attention[0]


@pytest.mark.parametrize(
    "entry, message",
    [
        ("{student: 20230101, score: 5}", "needs a `reason:`"),
        ("{student: 999, score: 5, reason: x}", "overrides.yaml:1:3: there is no such student"),
        ("{student: 20230101, score: 101, reason: x}", "100"),
        ("{file: a.c}", "needs either"),
        ("{file: a.c, problem: max}", "there are: sum"),
    ],
)
def test_bad_override_is_refused(judge, entry, message):
    judge.write("out/overrides.yaml", f"- {entry}\n")
    assert message in refusal(judge, CLASS, roster=ROSTER)


def test_spreadsheets_keep_text_as_text(judge):
    roster = 'ID,Name\n00123456,=1+1\n202301020304050607," @x,""y"""\n'
    graded = grade(judge, {"00123456.c": RIGHT, "-2+3.c": HALF}, roster=roster)
    assert (graded.folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfnumber,")
    assert [row["name"] for row in graded.rows[:2]] == ["'=1+1", "'@x,\"y\""]
    assert not [cell for row in graded.rows for cell in row.values() if cell[:1] in tuple("=+-@")]
    with zipfile.ZipFile(graded.folder / "grades.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
        strings = book.read("xl/sharedStrings.xml").decode()
    assert 'state="frozen"' in sheet and "<f>" not in sheet
    assert "<t>00123456</t>" in strings and "<t>202301020304050607</t>" in strings


def test_grading_again_prints_what_changed(judge):
    grade(judge, CLASS)
    assert "the same as at the last grading" in grade(judge, CLASS).done.stdout
    tests = judge.tests(TESTS + (("0 0\n", "0\n"),), "mended")
    changes = grade(judge, CLASS, problem=tests).done.stdout.split("last grading (2)\n")[1]
    assert changes.split() == "20230102 WA 50 -> WA 66.67 20230103 WA 0 -> WA 33.33".split()


def test_only_the_judges_own_stale_files_are_removed(judge):
    graded = grade(judge, CLASS)
    judge.write("out/feedback/mine.html", "mine")
    (judge.folder / "in/20230103.c").unlink()
    assert "20230103  WA 0  ->  -" in grade(judge, "in").done.stdout
    assert sorted(p.stem for p in (graded.folder / "feedback").iterdir()) == ["20230101", "20230102", "mine"]
    assert WRONG.encode() not in contents(graded.folder).values()
    judge.write("site/index.html", "mine")
    assert "not the judge's" in refusal(judge, CLASS, out="site")
    assert contents(judge.folder / "site") == {"index.html": b"mine"}


# Raises a signal just before the STOP_AT-th rename into the folder `out`.
STOPPER_C = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int rename(const char *from, const char *to) {
    static int count;
    if (strncmp(to, "out/", 4) == 0 && ++count == atoi(getenv("STOP_AT")))
        raise(atoi(getenv("STOP_WITH")));
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["interrupt", "kill"])
def test_a_stop_at_any_write_leaves_whole_outputs(judge, stop):
    library = judge.folder / "stopper.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, judge.write("stopper.c", STOPPER_C)], check=True)
    folder = grade(judge, {"ann.c": RIGHT}).folder
    before = contents(shutil.copytree(folder, judge.folder / "before"))
    (judge.folder / "in/ann.c").unlink()
    judge.write("in/bob.c", HALF)
    call = ("grade", "sum", "in", "--out", "out", "--allow-unconfined")
    judge(*call, status=0)
    after = contents(folder)
    stopping = {"LD_PRELOAD": str(library), "STOP_WITH": str(int(stop)), "ASAN_OPTIONS": "verify_asan_link_order=0"}
    outcomes = []
    for step in range(1, 100):
        shutil.rmtree(folder)
        shutil.copytree(judge.folder / "before", folder)
        env = judge.env | stopping | {"STOP_AT": str(step)}
        status = subprocess.run([*judge.command, *call], cwd=judge.folder, env=env, capture_output=True).returncode
        if status == 0:
            break
        assert status == -stop
        left = contents(folder)
        if stop == signal.SIGKILL:
            left = {name: data for name, data in left.items() if not name.startswith(".")}
            assert all(data in (before.get(name), after.get(name)) for name, data in left.items())
            assert json.loads(left["results.json"])["submissions"][0]["user"] in ("ann", "bob")
            assert "kept" not in judge(*call, status=0).stderr
            left = {name: data for name, data in contents(folder).items() if not name.startswith(".new-")}
        outcomes.append("before" if left == before else "after" if left == after else "mixed")
    assert set(outcomes) == ({"before", "after"} if stop == signal.SIGINT else {"after"}) and len(outcomes) > 10
    for leftover in judge.scratch.iterdir():
        assert stop == signal.SIGKILL
        shutil.rmtree(leftover)


def test_fault_of_the_judge_is_blank_and_exit_3(judge):
    judge.tests(TESTS, "p/tests")
    judge.write("p/check.c", "int main(void) { return 3; }\n")
    judge.write("p/problem.yaml", "testdata: tests\nchecker: check.c\n")
    done = call_grade(judge, CLASS, "--format", "json", problem="p", status=3)
    assert {(s["status"], s["score"]) for s in json.loads(done.stdout)["submissions"]} == {("error", None)}
    assert ",JE,,,," in (judge.folder / "out/grades.csv").read_text()


def test_a_tle_skips_only_the_rest_of_its_group(judge):
    judge.write(
        "p/problem.yaml",
        "time_limit: 50ms\nreference: ../right.c\ntests:\n"
        "- {group: a, cases: [0 0, 1 2]}\n- {group: b, cases: [2 2]}\n",
    )
    judge.write("right.c", RIGHT)
    files = {"ann.c": RIGHT.replace("printf", "while (*(volatile int *)&a == 0) {} printf")}
    graded = grade(judge, files, "--rules", "shuoj", problem="p")
    verdicts = {test["name"]: test["verdict"] for test in graded.submissions[0]["tests"]}
    assert (verdicts["a-1"], verdicts.get("a-2"), verdicts["b-1"]) == ("TLE", None, "AC")


def test_report_draws_the_same_files_again(judge):
    graded = grade(judge, CLASS | {"who.docx": "x"}, "--deadline", "2026-03-04", roster=ROSTER)
    before = contents(graded.folder)
    shutil.rmtree(graded.folder / "feedback")
    for name in ("index.html", "grades.csv", "grades.xlsx"):
        (graded.folder / name).unlink()
    assert judge("report", "out", status=0).stdout == graded.done.stdout
    assert contents(graded.folder) == before
    graded.json["submissions"].pop(0)
    judge.write("out/results.json", json.dumps(graded.json))
    judge("report", "out", status=2)


def test_report_draws_a_page_for_run_but_not_over_anothers(judge):
    judge("run", judge.tests(TESTS), judge.write("ann.c", RIGHT), "--no-explain", "--out", "out")
    page = judge.write("out/index.html", "mine")
    assert "not the judge's" in judge("report", "out", status=2).stderr
    page.unlink()
    for _ in range(2):
        assert "Accepted" in judge("report", "out", status=0).stdout and "ann" in page.read_text()


def shards(judge, files, count, *options, **more):
    for index in range(1, count + 1):
        call_grade(judge, files, "--shard", f"{index}/{count}", *options, out=f"s{index}", status=0, **more)
    return [f"s{index}" for index in range(1, count + 1)]


@pytest.mark.parametrize("count", [1, 3, 20])
def test_merged_shards_give_the_files_of_one_run(judge, count):
    example = ROOT / "docs" / "example-class"
    call = {"problem": "guohezu", "roster": (example / "roster.csv").read_bytes()}
    whole = grade(judge, example / "hand-ins", **call)
    parts = shards(judge, example / "hand-ins", count, **call)
    judge("merge", *reversed(parts), "--out", "merged", status=1)
    assert contents(judge.folder / "merged") == contents(whole.folder)


def test_merge_refuses_shards_that_do_not_fit(judge):
    def refused(*folders):
        return judge("merge", *folders, "--out", "merged", status=2).stderr

    shards(judge, CLASS, 2)
    assert "shard 1/2 is missing" in refused("s2")
    assert "shard 1/2 is doubled" in refused("s1", "s2", "s1")
    assert "join the shards" in judge("report", "s1", status=2).stderr
    assert "not a shard" in refused(grade(judge, CLASS).folder)
    for files, options, difference in (
        (CLASS, ("--shard", "2/3"), "numbers of shards"),
        (CLASS, ("--shard", "2/2", "--time-limit", "2s"), "limits"),
        (CLASS, ("--shard", "2/2", "--attempt", "best"), "rosters, overrides, marks or terms"),
        ({"20230104.c": RIGHT}, ("--shard", "2/2"), "submissions"),
    ):
        call_grade(judge, files, *options, out="s2", status=0)
        assert f"different {difference}" in refused("s1", "s2")
    call_grade(judge, CLASS, "--shard", "2/2", problem=judge.tests(), out="s3", status=0)
    assert "different tests" in refused("s1", "s3")
    assert not (judge.folder / "merged").exists()


def test_merge_joins_shards_of_run_and_warns_of_compilers(judge):
    for name, text in CLASS.items():
        judge.write(f"in/{name}", text)
    call = ("run", judge.tests(TESTS), "in", "--no-explain")
    whole = judge.json(*call)
    for index in (1, 2):
        judge(*call, "--shard", f"{index}/2", "--out", f"s{index}")
    assert judge.json("merge", "s2", "s1", "--out", "merged", status=1) == whole
    path = judge.folder / "s1/results.json"
    path.write_text(path.read_text().replace(whole["submissions"][0]["compiler"], "othercc 1.0"))
    assert "different compilers for C" in judge("merge", "s1", "s2", "--out", "merged").stderr


def test_override_takes_no_other_students_file_of_that_name(judge):
    files = {"homework.c": RIGHT, "20230102/homework.c": HALF, "20230103/homework.c": WRONG}
    judge.write("out/overrides.yaml", "- {file: homework.c, student: 20230101}\n")
    assert list(grade(judge, files, roster=ROSTER, status=0).totals.values()) == [100, 50, 0]
    wrapped = zipped({f"all/{name}": text for name, text in files.items()})
    assert "overrides.yaml:1:3: `homework.c` could be all/" in refusal(judge, wrapped, roster=ROSTER)


def test_override_names_a_student_whom_only_the_paths_know(judge):
    files = {"20230101_学生甲.doc": "x", "who.c": RIGHT, "Bob_7_assignsubmission_file/a.doc": "x", "it.c": HALF}
    judge.write("out/overrides.yaml", "- {file: who.c, student: 学生甲}\n- {file: it.c, student: Bob}\n")
    assert grade(judge, files, status=0).totals == {"20230101": 100, "Bob": 50}


def test_override_keeps_the_copy_marks_of_canvas(judge):
    files = {"who_41_900_a-1.c": '#include "b.h"\n', "who_41_901_b-1.h": RIGHT}
    judge.write("out/overrides.yaml", "- {file: who_41_900_a-1.c, student: 20230101}\n")
    assert grade(judge, files, roster=ROSTER).totals["20230101"] == 100


def test_feedback_does_not_name_whoever_collected_the_work(judge):
    files = {"20230101.doc": "x", "20230102/sum.c": RIGHT, "20230102/product.c": HALF, "20230102/x.c": WRONG}
    files = {f"20230103学生丙/{name}": text for name, text in files.items()}
    folder = grade(judge, files, problem=assignment(judge), roster=ROSTER).folder / "feedback"
    pages = [(folder / f"2023010{n}.html").read_text() for n in (1, 2)]
    assert "20230101.doc is a Word file" in pages[0] and "no problem: x.c" in pages[1]
    assert "学生丙" not in "".join(pages)


def test_lesser_results_never_replace_a_gradebook_or_its_shard(judge):
    shards(judge, CLASS, 1)
    grade(judge, CLASS)
    before = {name: contents(judge.folder / name) for name in ("s1", "out")}
    run = ("run", "sum", "in", "--no-explain")
    judge(*run, "--shard", "1/1", "--out", "r1", status=1)
    for call in (run, ("merge", "r1")):
        assert "s1 holds a shard of a gradebook" in judge(*call, "--out", "s1", status=2).stderr
        assert "out holds a gradebook" in judge(*call, "--out", "out", status=2).stderr
    assert "out holds a gradebook" in refusal(judge, CLASS, "--shard", "1/2")
    assert {name: contents(judge.folder / name) for name in before} == before


def test_shards_from_machines_with_other_languages_merge(judge):
    lab = assignment(judge)
    for index, lang in ((1, "en"), (2, "zh")):
        options = ("--shard", f"{index}/2", "--lang", lang)
        call_grade(judge, {"ann/sum.c": RIGHT, "ann/product.c": HALF}, *options, problem=lab, out=lang)
    merged = judge.json("merge", "en", "zh", "--out", "merged", status=0)
    assert merged["gradebook"]["students"][0]["total"] == 100
