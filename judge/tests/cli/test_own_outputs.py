"""An output that the user edited is kept, and another assignment's folder is not reused."""

import shutil

import pytest
from classes import HALF, RIGHT, TESTS, call_grade, grade, refusal
from harness import ROOT
from test_grade_outputs import CLASS, assignment, contents, shards

PRODUCT = (("2 2\n", "4\n"), ("2 3\n", "6\n"))


def edit(path):
    path.write_bytes(path.read_bytes() + b"\n")
    return path.read_bytes()


@pytest.mark.parametrize("command", ["grade", "report", "merge"])
def test_edited_outputs_are_kept_aside(judge, command):
    folder = grade(judge, CLASS).folder
    clean = contents(folder)
    call = {
        "grade": ["grade", "sum", "in", "--out", "out", "--allow-unconfined", "--rules", "classroom", "--no-explain"],
        "report": ["report", "out"],
        "merge": ["merge", *shards(judge, CLASS, 1), "--out", "out"],
    }[command]
    names = ["grades.csv", "grades.xlsx", "index.html", "feedback/20230101.html"]
    kept = {}
    for number in (1, 2):
        kept |= {f"kept/{number}/{name}": edit(folder / name) for name in names}
        said = judge(*call, status=0).stderr
        assert all(f"your version is kept as out/kept/{number}/{name}" in said for name in names)
        assert contents(folder) == clean | kept
    assert "kept" not in judge(*call, "--lang", "zh", status=0).stderr


def test_edited_results_and_a_page_that_would_go_are_kept(judge):
    folder = grade(judge, CLASS).folder
    kept = {name: edit(folder / name) for name in ["results.json", "feedback/20230103.html"]}
    (judge.folder / "in/20230103.c").unlink()
    grade(judge, "in")
    assert contents(folder / "kept/1") == kept and not (folder / "feedback/20230103.html").exists()


def test_a_regrade_writes_only_what_changes_and_mends_a_damaged_text(judge):
    folder = grade(judge, CLASS).folder
    clean = contents(folder)
    damaged, *texts = sorted((folder / "texts").iterdir())
    unchanged = [*texts, folder / "results.json", folder / "feedback/20230101.html"]
    before = [(path.stat().st_ino, path.stat().st_mtime_ns) for path in unchanged]
    edit(damaged)
    grade(judge, "in")
    assert [(path.stat().st_ino, path.stat().st_mtime_ns) for path in unchanged] == before
    assert contents(folder) == clean


def test_outputs_of_the_first_release_are_kept_once(judge):
    folder = shutil.copytree(ROOT / "judge/tests/data/format-1/graded", judge.folder / "out")
    judge.write("out/grades.csv", "mine")
    assert "kept in out/kept/1" in judge("report", "out", status=0).stderr
    assert "kept" not in judge("report", "out", "--lang", "zh", status=0).stderr
    assert contents(folder / "kept") == {"1/grades.csv": b"mine"}


def test_outputs_that_lost_their_list_are_kept(judge):
    folder = grade(judge, CLASS).folder
    (folder / ".judge-outputs").unlink()
    mine = edit(folder / "grades.csv")
    grade(judge, CLASS)
    assert contents(folder / "kept") == {"1/grades.csv": mine}


@pytest.mark.parametrize("first, second", [("sum", "product"), ("week1/tests", "week2/tests")])
def test_another_problems_gradebook_is_not_replaced(judge, first, second):
    folder = grade(judge, CLASS, problem=judge.tests(TESTS, first)).folder
    before = contents(folder)
    other = judge.tests(PRODUCT if first == "sum" else PRODUCT[1:], second)
    assert "out holds the gradebook of other work" in refusal(judge, CLASS, problem=other)
    call_grade(judge, CLASS, "--shard", "1/1", problem=other, out="s1", status=0)
    assert "other work" in judge("merge", "s1", "--out", "out", status=2).stderr
    assert contents(folder) == before


def test_one_problem_in_common_is_enough(judge):
    files = {"ann/sum.c": RIGHT, "ann/product.c": HALF}
    grade(judge, files, problem=assignment(judge), status=0)
    grade(judge, files, problem=judge.tests((("5 5\n", "25\n"),), "new/product"), status=0)


def test_export_replaces_only_what_it_wrote(judge):
    def export(pairs):
        return judge("export", judge.tests(pairs), "--format", "fps", "--out", "site/a.xml", status=0).stdout

    assert "kept" not in export(TESTS) + export(PRODUCT)
    written = (judge.folder / "site/a.xml").read_bytes()
    kept = {"a.kept-1.xml": written.replace(b"2 3", b"3 2"), "a.kept-2.xml": b"<fps><item/></fps>"}
    for name, content in kept.items():
        judge.write("site/a.xml", content)
        assert f"kept as site/{name}" in export(PRODUCT)
    assert contents(judge.folder / "site") == kept | {"a.xml": written}


def test_overrides_that_were_moved_away_are_asked_for(judge):
    mine = judge.write("mine.yaml", "- {student: 20230103, score: 60, reason: shown in the lab}\n")
    grade(judge, CLASS, "--overrides", mine)
    mine.unlink()
    assert "mine.yaml, which is gone" in refusal(judge, CLASS)
    assert grade(judge, CLASS, "--overrides", judge.write("none.yaml", "[]")).totals["20230103"] == 0
