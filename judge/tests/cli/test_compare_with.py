"""`--compare-with` finds copies of earlier classes' work."""

import pytest

from classes import RIGHT, grade, refusal, zipped
from harness import ROOT

LONG = next((ROOT / "docs/example-class/hand-ins").rglob("20260105*")).read_text()
LAST_YEAR = {"20220107_Old Author.c": "// EARLIER\n" + LONG, "20220108.c": "/* UNPAIRED */" + RIGHT}
FILES = {"20230101.c": LONG, "20230102.c": RIGHT}


@pytest.mark.parametrize("path", ["old.zip", "old", "old/results.json"])
def test_an_earlier_author_is_a_source_and_no_student(judge, path):
    judge.write("old.zip", zipped(LAST_YEAR))
    grade(judge, "old.zip", out="old")
    graded = grade(judge, FILES, "--compare-with", path, status=0)
    found = graded.json["similarities"]
    assert [(row["number"], row["similarity"]) for row in graded.rows] == [("20230101", "100"), ("20230102", "")]
    assert not found["pairs"] and len(found["earlier"]) == 1
    assert [pair["users"] for pair in found["earlier_pairs"]] == [["20230101", f"20220107 ({path.split('/')[0]})"]]
    for page in (graded.folder / "feedback").iterdir():
        assert page.stem.startswith("2023") and "20220107" not in page.read_text()
    index = (graded.folder / "index.html").read_text()
    assert "EARLIER" in index and "UNPAIRED" not in index
    judge("report", "out", status=0)
    assert (graded.folder / "index.html").read_text() == index


def test_pairs_within_each_class(judge):
    judge.write("old.zip", zipped({f"2022010{n}.c": LONG for n in range(7)}))
    files = {**FILES, "20230103.c": LONG}
    alone = grade(judge, files, out="alone").json["similarities"]["pairs"]
    found = grade(judge, files, "--compare-with", "old.zip").json["similarities"]
    assert found["pairs"] == alone and len(alone) == 1
    assert {pair["users"][0] for pair in found["earlier_pairs"]} == {"20230101", "20230103"}


def test_merge_compares_with_what_the_shards_were_given(judge):
    judge.write("old.zip", zipped(LAST_YEAR))
    whole = grade(judge, FILES, "--compare-with", "old.zip")
    for shard in "12":
        grade(judge, FILES, "--compare-with", "old.zip", "--shard", f"{shard}/2", out=f"part{shard}")
    grade(judge, FILES, "--shard", "2/2", out="bare")
    (judge.folder / "old.zip").unlink()
    assert judge.json("merge", "part1", "part2", "--out", "joined")["similarities"] == whole.json["similarities"]
    assert "different work to compare" in judge("merge", "part1", "bare", "--out", "x", status=2).stderr


def test_nothing_to_compare_with_is_a_mistake(judge):
    judge.write("old/20220101.doc", b"\xd0\xcf\x11\xe0")
    assert "has no programs" in refusal(judge, FILES, "--compare-with", "old")
    assert "this class's own work" in refusal(judge, FILES, "--compare-with", "in")
    assert "cannot read gone" in refusal(judge, FILES, "--compare-with", "gone")
