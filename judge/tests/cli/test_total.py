"""`judge total` joins gradebooks."""

import zipfile

import pytest

from classes import RIGHT, TESTS, grade, read_csv


def gradebook(judge, out, scores, roster=None, more=""):
    """`scores` maps a student to a score, or to None if they handed in nothing."""
    judge.tests(TESTS, "sum")
    judge.write(f"{out}.yaml", f"problems: [{{problem: sum, weight: {more or 100}}}]")
    roster = roster or "number,name\n" + "".join(f"{number},\n" for number in scores)
    given = {who: score for who, score in scores.items() if score is not None}
    entries = (f"- {{student: '{who}', score: {score}, reason: r}}\n" for who, score in given.items())
    judge.write(f"{out}/overrides.yaml", "".join(entries))
    judge.write(f"{out}-in/{next(iter(given))}.c", RIGHT)
    return grade(judge, f"{out}-in", problem=f"{out}.yaml", roster=roster, out=out)


def total(judge, *arguments, status=0):
    judge("total", *arguments, "--out", "course", status=status)
    return {row["number"] or row["name"]: row for row in read_csv(judge.folder / "course/grades.csv")}


def column(rows, name):
    return [row[name] for row in rows.values()]


@pytest.fixture
def labs(judge):
    gradebook(judge, "a", {"01001": 100, "1002": 0, "1003": None, "1004": None})
    gradebook(judge, "b", {"1001": 50, "1002": 80, "1003": 60, "1004": None})
    gradebook(judge, "c", {"1002": 40, "1001": 80, "1005": 100}, more="50")
    return "a", "b", "c"


def test_the_sum_keeps_blank_apart_from_zero(judge, labs):
    rows = total(judge, *labs)
    assert list(rows) == ["01001", "1002", "1003", "1004", "1005"]
    assert column(rows, "a") == ["100", "0", "", "", ""]
    assert column(rows, "total") == ["190", "100", "60", "", "50"]
    assert (rows["1003"]["missing"], rows["1003"]["out_of"], rows["1003"]["percent"]) == ("a, c", "250", "24")
    assert b"01001" in zipfile.ZipFile(judge.folder / "course/grades.xlsx").read("xl/sharedStrings.xml")


def test_weights_and_dropping(judge, labs):
    assert column(total(judge, *labs, "--weights", "20,30%,50"), "total") == ["75", "44", "18", "", "50"]
    rows = total(judge, *labs, "--drop-lowest", "1")
    assert column(rows, "dropped") == ["b", "a", "a", "", "a"]
    assert column(rows, "total") == ["140", "100", "60", "", "50"] and rows["01001"]["out_of"] == "150"
    rows = total(judge, *labs, "--drop-lowest", "1", "--never-drop", "a/", "--weights", "1,1,1")
    assert column(rows, "dropped") == ["b", "c", "c", "", "b"] and rows["1002"]["percent"] == "40"


def test_a_pending_grade_is_neither_zero_nor_dropped(judge):
    gradebook(judge, "a", {"1001": 100})
    grade(judge, {"1001.doc": b"\xd0\xcf\x11\xe0", "x.c": RIGHT}, roster="number\n1001\n", out="b")
    row = total(judge, "a", "b", "--drop-lowest", "1", status=1)["1001"]
    assert (row["total"], row["pending"], row["dropped"]) == ("", "b", "")
    assert "match no student" in judge("total", "a", "b", "--out", "course").stdout


def test_an_excused_assignment_is_left_out(judge):
    gradebook(judge, "a", {"1001": 80})
    canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,,100\nAnn,7,1001,ann,A,EX\n"
    gradebook(judge, "b", {"1001": 0}, roster=canvas)
    row = total(judge, "a", "b")["1001"]
    assert (row["percent"], row["excused"], row["b"]) == ("80", "b", "")


def test_names_join_only_when_they_are_clear(judge):
    roster = "number,name\n1001,Ann Lee\n1002,Bo Wu\n1003,Bo Wu\n"
    gradebook(judge, "a", {"1001": 10, "1002": 20, "1003": 30}, roster)
    gradebook(judge, "b", {"Lee Ann": 1, "Bo Wu": 2}, "name\nLee Ann\nBo Wu\n")
    rows = total(judge, "a", "b", status=1)
    assert {who: row["total"] for who, row in rows.items()} == {"1001": "11", "1002": "", "1003": "", "Bo Wu": ""}


def test_mistakes_write_nothing(judge, labs):
    judge.write("mine/grades.csv", "my own")
    for arguments, message in [
        (("a", "b", "--weights", "1"), "a number for each of the 2 folders"),
        (("a", "b", "--weights", "1,-1"), "a number for each"),
        (("a", "b", "--drop-lowest", "2"), "from 0 to 1"),
        (("a", "b", "--never-drop", "c"), "not one of the folders"),
        (("a", "./a/"), "named twice"),
        (("a", "sum"), "results.json"),
    ]:
        assert message in judge("total", *arguments, "--out", "course", status=2).stderr
    assert not (judge.folder / "course").exists()
    assert "holds other results" in judge("total", "a", "--out", "b", status=2).stderr
    assert "is not the judge's" in judge("total", "a", "--out", "mine", status=2).stderr
