"""Rosters as schools, spreadsheets and platforms save them."""

import pytest
from classes import HALF, RIGHT, grade, read_csv, refusal, workbook, zipped

FILES = {"00123456.c": RIGHT, "202301020304050607.c": HALF}
CLASS = [("202301020304050607", "学生乙", "50"), ("00123456", "学生甲", "100")]
PLAIN = "学号,姓名\n202301020304050607,学生乙\n00123456,学生甲\n"
ZEROS = '<numFmts><numFmt numFmtId="164" formatCode="00000000"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs>'

ROSTERS = {
    "bom": PLAIN.encode("utf-8-sig"),
    "gbk": PLAIN.replace("\n", "\r\n").encode("gbk"),
    "utf-16 tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "semicolons": "sep=;\n" + PLAIN.replace(",", ";"),
    "spaces": PLAIN.replace(",", "  "),
    "no headings": PLAIN.split("\n", 1)[1],
    "furniture": "名单,,\n\n,,\n序号,学号（必填）,姓 名\n1,202301020304050607 ,学生乙\n,,\n"
    "序号,学号（必填）,姓 名\n2,'00123456,学生甲\n3,00123456,学生甲\n,合计,2\n,---,\n,教师签字：,\n",
    "two names": 'ID,Last name,First name,Student ID\r1,学,生乙,202301020304050607\r2,学,生甲,"=""00123456"""',
    "two tables": "学号,姓名\n202301020304050607,学生乙\n\n姓名,学号\n学生甲,00123456\n",
    "headings in the title": "Name,Lab 3,ID,CS101\n" + PLAIN,
    "side by side": "学号,姓名,学号,姓名\n202301020304050607,学生乙,00123456,学生甲\n",
    "xlsx": workbook(
        {
            "notes": [["nothing here"]],
            "dropped": [["学号", "姓名"], ["1", "x"]],
            "one": [["名单"], [], [None, "学号", ('t="s"', 0)], [None, CLASS[0][0], ('t="s"', 1)]],
            "two": [["姓名", "学号"], ["学生甲", ('s="1"', 123456)]],
        },
        strings=["<t>姓名</t>", "<r><t>学生</t></r><r><t>乙</t></r><rPh><t>yi</t></rPh>"],
        styles=ZEROS,
        hidden=["dropped"],
    ),
}


@pytest.mark.parametrize("kind", ROSTERS)
def test_roster_is_read(judge, kind):
    rows = grade(judge, FILES, roster=ROSTERS[kind], status=0).rows
    assert [(row["number"], row["name"], row["score"]) for row in rows] == CLASS


@pytest.mark.parametrize(
    "roster",
    [
        "ID\n20230100.0\n",
        "ID\n2.0230100E+07\n",
        'ID\n"20,230,100"\n',
        workbook({"a": [["ID"], [("", "2.02301E7")]]}),
        workbook({"a": [["ID"], [20230100]]}),
    ],
)
def test_what_a_spreadsheet_did_to_a_number_is_undone(judge, roster):
    assert grade(judge, {"20230100.c": RIGHT}, roster=roster).outcomes == [("20230100", 100)]


def test_cell_that_reads_like_a_heading_is_none(judge):
    graded = grade(judge, {"00123456.c": RIGHT}, roster="ID,Role\n00123456,Student\n", status=0)
    assert graded.totals == {"00123456": 100}


def test_lost_leading_zeros_still_match(judge):
    assert grade(judge, {"00123456.c": RIGHT}, roster="ID\n123456\n").outcomes == [("123456", 100)]


@pytest.mark.parametrize(
    "roster, message",
    [
        ("ID,Name\n2.02301E+11,A\n", "roster:2: a spreadsheet has cut digits off"),
        (workbook({"a": [["ID"], [("", "2.02301020304051E+17")]]}), "roster[a]:2: a spreadsheet"),
        ("ID,Name\n1,A\n1,B\n", "roster:3: B has the number 1, and so has A on line 2"),
        ('ID;Name\n1;A\n2;"B\n3;C\n', "roster:3: a quote opens here"),
        ("colour,size\nred,big\n", "needs a row of headings"),
        ("", "lists no students"),
        (b"\xd0\xcf\x11\xe0", "save it as xlsx or CSV"),
        (zipped({"a": "b"}), "not a whole xlsx"),
        (workbook({"a": [[('t="s"', 5)]]}), "a string that is not there"),
        (zipped({"xl/workbook.xml": "<!DOCTYPE a><a/>"}), "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "binary",
)
def test_bad_roster_is_refused_with_its_place(judge, roster, message):
    assert message in refusal(judge, FILES, roster=roster)


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: ("," * 9999 + "\n") * 201, "at most 2000000 cells"),
        (lambda: "ID\n" + "".join(f"{n}\n" for n in range(100001)), "at most 100000 students"),
        (lambda: "x" * (33 << 20), "the limit is"),
        (lambda: zipped({"xl/workbook.xml": "<a>" + " " * (65 << 20)}), "more than 64MB"),
        (lambda: zipped({"xl/workbook.xml": "<a>" * 100}), "nested more than 64"),
        (lambda: workbook({f"s{n}": [] for n in range(257)}), "more than 256 sheets"),
        (lambda: workbook({"a": [[None] * 25 + ["x"]] * 77000}), "more than 2,000,000 cells"),
    ],
)
def test_roster_past_a_limit_is_refused(judge, make, message):
    assert message in refusal(judge, FILES, roster=make(), memory_mb=512)


MOODLE = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
    '"Participant 11","Ann Example",a@example.org,"Submitted for grading",,20.00,Yes,'
    '"Wednesday, 4 March 2026, 9:15 PM",-,"Good, ""so"" far"\n'
    '"Participant 12","Ann Example",b@example.org,"Submitted for grading - 1 day 2 hours late",,'
    '20.00,Yes,"Friday, 6 March 2026, 12:05 AM",-,\n'
    '"Participant 13","Cyd Test",c@example.org,"No submission",7.00,20.00,Yes,-,-,\n'
)


def test_moodle_worksheet_is_filled_in(judge):
    files = {f"Ann Example_{n}_assignsubmission_file/a.c": s for n, s in ((11, HALF), (12, RIGHT))}
    graded = grade(judge, files, "--late-penalty", "10%/day", roster=MOODLE, status=1)
    given, filled = read_csv(judge.folder / "roster"), read_csv(graded.folder / "moodle-upload.csv")
    for row in filled:
        row["Feedback comments"] = row["Feedback comments"].split("[judge: ")[0].removesuffix(" <br>")
    assert filled == [{**row, "Grade": mark} for row, mark in zip(given, ("10", "16", "7.00"))]
    options = ("--late-penalty", "10%/day", "--deadline", "2026-03-04 22:00")
    rows = grade(judge, files, *options, roster=MOODLE).rows
    assert [(row["raw_score"], row["late_penalty"], row["score"]) for row in rows[:2]] == [
        ("50", "", "50"),
        ("100", "20", "80"),
    ]


CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (71),Lab 2 (72),Lab 3 (73),Final Score\n"
    ",,,,,,Manual Posting,,\n"
    "    Points Possible,,,,,10.00,5.00,5.00,(read only)\n"
    '"Example, Ann",4021,00123,ann,S1,9.00,,,90\n'
    '"Example, Ann",4022,00124,ann2,S1,8.00,,,80\n'
    '"Student, Test",4099,,0f3a,S1,,,,\n'
)
CANVAS_FILES = {"exampleann_4022_881_a.c": RIGHT, "exampleann_LATE_4021_882_a-1.c": HALF}


def test_canvas_gradebook_is_filled_in(judge):
    options = ("--column", "Lab 2", "--late-penalty", "50%")
    graded = grade(judge, CANVAS_FILES, *options, roster=CANVAS, status=0)
    assert graded.totals == {"00123": 25, "00124": 100}
    marks = ("Manual Posting", "5.00", "1.25", "5", "")
    assert read_csv(graded.folder / "canvas-upload.csv") == [
        {**row, "Lab 2 (72)": mark} for row, mark in zip(read_csv(judge.folder / "roster"), marks)
    ]
    assert "`Lab 1 (71)`" in refusal(judge, CANVAS_FILES, "--column", "Lab", roster=CANVAS)


def test_canvas_column_is_never_guessed_over_other_grades(judge):
    graded = grade(judge, CANVAS_FILES, roster=CANVAS)
    rows = read_csv(graded.folder / "canvas-upload.csv")
    assert [row.pop("sum") for row in rows] == ["", "100", "50", "100", ""]
    assert rows == read_csv(judge.folder / "roster") and "--column" in graded.done.stderr


def test_platform_files_that_went_through_a_spreadsheet(judge):
    roster = CANVAS.replace(",4021,", ",4021.0,").replace("(72)", "(72) ")
    assert grade(judge, CANVAS_FILES, "--column", "Lab 2", roster=roster).totals == {"00123": 50, "00124": 100}
    roster = "Full name,Grade,Identifier,Maximum Grade\n,points,,\nAnn Example,,Participant 11,20\n"
    graded = grade(judge, zipped({"Ann Example_11_assignsubmission_file/a.c": HALF}), roster=roster, status=0)
    assert read_csv(graded.folder / "moodle-upload.csv")[1]["Grade"] == "10"


def test_time_in_a_spreadsheets_own_form(judge):
    roster = workbook({"a": [["学号", "提交时间"], ["00123456", 46085.885416666664], [CLASS[0][0], "4/3/2026"]]})
    graded = grade(judge, FILES, "--deadline", "2026-03-04 21:00", roster=roster, env={"TZ": "CST-8"})
    assert [(row["submitted"], row["late"]) for row in graded.rows] == [("2026-03-04 21:15:00", "late"), ("", "")]
    assert "cannot tell from `4/3/2026` whether it is late" in graded.attention[0]


@pytest.mark.parametrize("name", ["Jan Müller", "Éléa Müller", "Renée Roy", "Ida Hämäläinen", "Ana Núñez", "Öz"])
def test_western_encoding_that_is_also_gbk_is_named(judge, name):
    roster = f"Student ID,Name\n00123456,{name}\n".encode("cp1252")
    assert "Windows-1252" in refusal(judge, FILES, roster=roster)


def test_gbk_beside_latin_letters_is_read(judge):
    roster = "Student ID,Name,Class\n00123456,张三Tom,A班b\n".encode("gbk")
    assert grade(judge, {"00123456.c": RIGHT}, roster=roster, status=0).rows[0]["name"] == "张三Tom"
