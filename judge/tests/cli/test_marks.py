"""Marks and comments given by hand, and the sum that the pages show."""

import html
import re

import pytest

from classes import HALF, RIGHT, ROSTER, TESTS, grade, read_csv, refusal, workbook

FILES = {"20230101.c": RIGHT, "20230102.c": HALF}
TOTALS = {"20230101": 97.5, "20230102": 40, "20230103": None}


@pytest.fixture
def lab(judge):
    judge.tests(TESTS, "sum")
    judge.write("lab.yaml", "title: Lab\nproblems: [{problem: sum, weight: 80}]\nmarks: {style: 20}\n")
    return {"problem": "lab.yaml", "roster": ROSTER}


def marked(judge, lab, sheet, *options, files=FILES, run=grade):
    return run(judge, files, "--marks", judge.write("sheet", sheet).name, *options, **lab)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def page(graded, user):
    return words((graded.folder / "feedback" / f"{user}.html").read_text())


def test_the_sheet_is_written_filled_in_and_read(judge, lab):
    first = grade(judge, FILES, status=1, **lab)
    sheet = first.folder / "marks.csv"
    assert read_csv(sheet)[0] == {"number": "20230101", "name": "学生甲", "style": "", "comment": ""}
    assert set(first.totals.values()) == {None} and first.rows[0]["total"] == ""
    assert "20230101 and 1 more have no mark for `style` yet, and so no total" in first.attention
    assert "not marked yet" in page(first, "20230101")

    filled = sheet.read_bytes().replace("甲,,".encode(), "甲,17.5,<b>tidy</b>".encode())
    sheet.write_bytes(filled)
    second = grade(judge, FILES, **lab)
    assert second.totals == {**TOTALS, "20230102": None} and "total 97.5" in second.done.stdout
    assert list(second.rows[0])[-3:] == ["note", "style", "comment"]
    assert "<b>tidy</b>" in page(second, "20230101") and "tidy" not in page(second, "20230102")
    judge("report", "out", status=0)
    assert sheet.read_bytes() == filled and not (second.folder / "kept").exists()
    assert second.rows[0]["total"] == "97.5"


def test_a_new_student_gets_a_row_after_the_filled_ones(judge, lab):
    filled = b"Lab 3\nstyle;number;mine\n17,5;20230101;ask about line 3"
    sheet = judge.write("out/marks.csv", filled)
    graded = grade(judge, FILES, **lab)
    assert graded.totals["20230101"] == 97.5
    assert sheet.read_bytes() == filled + b"\r\n;20230102;\r\n;20230103;\r\n"


@pytest.mark.parametrize(
    "sheet",
    [
        "number,style,comment\n20230101,17.5,\n20230102,0,\n",
        "Lab 3 marks\n\nStudent ID;Style (20)\n20230102;0\n\n20230101;17,5\nAverage;8,75\n",
        "学号\t姓名\tstyle\t评语\n20230101\t学生甲\t１７．５\t好\n20230102\t学生乙\t0\t\n".encode("utf-16"),
        "姓名,STYLE /20\n学生甲,17.5/20\n学生乙,0\n学生丙,-\n".encode("gbk"),
        "number,name,style\n2.02E+07,学生甲,17.5\n20230102.0,,0\n",
        "number,style\n20230101,17.5\nstyle,number\n0,20230102\n",
        workbook({"a": [["number", "style"], [20230101, 17.499999999999]], "b": [["number", "style"], [20230102, 0]]}),
    ],
    ids=range(7),
)
def test_a_sheet_as_people_save_it(judge, lab, sheet):
    graded = marked(judge, lab, sheet)
    assert graded.totals == TOTALS and graded.attention == ["nothing was handed in"]


@pytest.mark.parametrize(
    "sheet, message",
    [
        ("number,style\n20230101,21\n", "sheet:2: expected points from 0 to 20 for `style`, not `21`"),
        ("number,style\n20230101,-1\n", "not `-1`"),
        ("number,style\n20230101,9/10\n", "not `9/10`"),
        ("number,style\n20230101,B+\n", "not `B+`"),
        ("number,style\n20230101,17,5\n", "more cells than there are headings"),
        ("number,style,comment\n20230101,17,5\n", "write 17.5, not 17,5"),
        ("number,style\n20230101,3\n20230101,4\n", "sheet:3: an earlier row gives 20230101 another mark"),
        ("number,name,style\n20230101,学生乙,3\n", "was one column sorted alone?"),
        ("number,style\n2.02E+07,3\n", "cut digits off"),
        ("number,stlye\n20230101,3\n", "and with `style`"),
        ("number,style (10)\n20230101,3\n", "and with `style`"),
        ("number,style,Style\n20230101,3,4\n", "two columns"),
    ],
)
def test_a_doubtful_mark_is_refused(judge, lab, sheet, message):
    assert message in marked(judge, lab, sheet, run=refusal)
    assert not (judge.folder / "out").exists()


def test_a_row_for_nobody_needs_attention(judge, lab):
    graded = marked(judge, lab, "number,name,style\n20230199,学生甲,3\n")
    assert graded.totals["20230101"] is None
    assert "line 2 of the marks is for `20230199`, who is not in the class" in graded.attention


def test_a_number_beside_an_outsiders_name_gives_no_mark(judge, lab):
    graded = marked(judge, lab, "number,name,style\n20230101,Mary Smith,3\n20230102,xuesheng yi,0\n")
    assert graded.totals == {"20230101": None, "20230102": 40, "20230103": None}
    assert "line 2 of the marks is for `Mary Smith`, who is not in the class" in graded.attention


def test_a_chinese_name_in_two_columns_keeps_its_order(judge, lab):
    lab["roster"] = "学号,姓名\n20230101,王林\n20230102,林王\n"
    assert marked(judge, lab, "姓,名,style\n王,林,17.5\n林,王,0\n").totals == {"20230101": 97.5, "20230102": 40}


def test_the_named_sheet_is_remembered(judge, lab):
    grade(judge, FILES, **lab)
    marked(judge, lab, "number,style\n20230101,17.5\n20230102,0\n")
    assert grade(judge, FILES, **lab).totals == TOTALS
    (judge.folder / "sheet").unlink()
    assert "which is gone" in refusal(judge, FILES, **lab)


def test_the_sheet_saved_as_a_workbook_is_read(judge, lab):
    grade(judge, FILES, **lab)
    judge.write("out/marks.xlsx", workbook({"a": [["number", "style"], [20230101, 17.5], [20230102, 0]]}))
    assert grade(judge, FILES, **lab).totals == TOTALS


def test_a_zero_for_missing_work_waits_for_no_mark(judge, lab):
    judge.write("out/overrides.yaml", "- {student: 20230103, score: 0, reason: absent}")
    graded = marked(judge, lab, "number,style\n20230101,17.5\n20230102,0\n")
    assert graded.totals == {**TOTALS, "20230103": 0}


def test_overrides_add_and_take_points(judge):
    judge.write(
        "out/overrides.yaml",
        "- {student: 20230101, add: 5, comment: found a fault in the tests}\n"
        "- {student: 20230101, take: 1.5, comment: no name}\n"
        "- {student: 20230102, add: -60, comment: copied}\n"
        "- {student: 20230103, score: 10, reason: private, comment: come and see me}\n",
    )
    graded = grade(judge, FILES, roster=ROSTER, status=0)
    assert graded.totals == {"20230101": 103.5, "20230102": 0, "20230103": 10}
    assert list(graded.rows[0])[:3] == ["number", "name", "status"]
    assert [(row["score"], row["adjustment"], row["total"]) for row in graded.rows[:2]] == [
        ("100", "3.5", "103.5"),
        ("50", "-60", "0"),
    ]
    assert "found a fault in the tests +5 Points taken no name -1.5" in page(graded, "20230101")
    assert "a total is never below 0 +10" in page(graded, "20230102")
    assert "come and see me" in page(graded, "20230103") and "private" not in page(graded, "20230103")
    judge.write("out/overrides.yaml", "- {student: 20230101, add: 5}")
    assert "need a `comment:`" in refusal(judge, FILES, roster=ROSTER)


def test_both_pages_show_the_whole_sum(judge, lab):
    files = {"Lab_20230101_attempt_2026-03-06-01-05-00_sum.c": RIGHT}
    terms = ("--deadline", "2026-03-04 22:00", "--late-penalty", "10%/day")
    graded = marked(judge, lab, "number,style\n20230101,15\n", *terms, files=files)
    for shown in page(graded, "20230101"), words((graded.folder / "index.html").read_text()):
        assert (
            "Accepted, 100 of 100 deadline 2026-03-04 22:00:00 handed in 2026-03-06 01:05:00 "
            "1 day 3 h 5 min late late penalty, 2 days at 10% a day: 100 - 20 = 80 "
            "80% of the weight 80 64 / 80 style marked by hand 15 / 20 Total 79 / 100"
        ) in shown


def test_shards_and_merge_keep_marks(judge, lab):
    sheet = "number,style,comment\n20230101,17.5,good\n20230102,0,\n20230199,1,\n"
    whole = marked(judge, lab, sheet)
    for shard in "12":
        marked(judge, {**lab, "out": f"part{shard}"}, sheet, "--shard", f"{shard}/2")
        grade(judge, FILES, "--shard", f"{shard}/2", out=f"bare{shard}", **lab)
    judge("merge", "part1", "part2", "--out", "joined", status=1)
    assert read_csv(judge.folder / "joined/grades.csv") == whole.rows
    assert "different rosters, overrides, marks" in judge("merge", "part1", "bare2", "--out", "x", status=2).stderr
    judge("merge", "bare1", "bare2", "--out", "later", status=1)
    assert len(read_csv(judge.folder / "later/marks.csv")) == 3
    judge.write("later/marks.csv", sheet)
    judge("merge", "bare1", "bare2", "--out", "later", status=1)
    assert read_csv(judge.folder / "later/grades.csv") == whole.rows


@pytest.mark.parametrize("marks, message", [("{Total: 5}", "another name"), ("[style]", "{style: 20}")])
def test_mistaken_marks_key(judge, lab, marks, message):
    judge.write("lab.yaml", f"problems: [sum]\nmarks: {marks}\n")
    assert message in refusal(judge, FILES, **lab)


def test_a_file_of_that_name_is_left_alone_without_marks(judge):
    sheet = judge.write("out/marks.csv", "number,comment\n20230101,my own note\n")
    graded = grade(judge, FILES, status=0)
    assert "my own note" not in page(graded, "20230101") and sheet.read_text().count("\n") == 2


def test_a_total_opens_its_sum_in_a_browser(judge, lab, browser):
    graded = marked(judge, lab, "number,style,comment\n20230101,17.5,</script> tidy\n20230102,0,\n")
    browser.open(graded.folder / "index.html", "grades")
    browser.act(".totals tbody a", "click()")
    assert browser.texts(".sum td:last-child") == ["80 / 80", "17.5 / 20", "97.5 / 100"]
    assert browser.texts(".comment") == ["</script> tidy"]
    browser.open(graded.folder / "feedback/20230101.html", width=390)
    assert browser.run("document.querySelector('.sum td:last-child').getBoundingClientRect().right") <= 390
