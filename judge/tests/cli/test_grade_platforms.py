"""Moodle's, Canvas's and Gradescope's files, as those platforms write them."""

import csv
import io

import pytest

from classes import HALF, RIGHT, WRONG, grade, read_csv, refusal, workbook, zipped

ENGLISH = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
).split(",")
UNKNOWN = [f"Ü{letter}" for letter in "abcdefghij"]  # headings of no language that we know
DEADLINE = ("--deadline", "2026-03-04 22:00")
THURSDAY = "Thursday, 5 March 2026, 9:15 PM"


def sheet(*rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def folder(name, number):
    return f"{name}_{number}_assignsubmission_file"


def uploaded(graded, column=4):
    with open(graded.folder / "moodle-upload.csv", encoding="utf-8-sig", newline="") as file:
        return [row[column] for row in csv.reader(file)][1:]


def grade_ann(judge, remark, time, *options, headings=UNKNOWN, **more):
    row = ["Teilnehmer/in11", "Ann Example", "a@example.org", f"Sent{remark}", "", "100,00", "Ja", time, "-", ""]
    return grade(judge, {f"{folder('Ann Example', 11)}/a.c": RIGHT}, *options, roster=sheet(headings, row), **more)


@pytest.mark.parametrize("word", ["Participant ", "Teilnehmer/in", "参加者", "Участник ", "Người tham gia"])
@pytest.mark.parametrize("save", [sheet, lambda *rows: workbook({"a": rows})])
def test_moodle_worksheet_in_any_language(judge, word, save):
    roster = save(
        [*UNKNOWN, "Ük", "Ül", "Üm"],
        [f"{word}11", "Ann Example", "007", "a@example.org", "Maths", "Sent", "", "20,00", "New", "Ja", "-", "-", ""],
        [f"{word}12", "Ann Example", "008", "b@example.org", "Maths", "Sent", "", "20,00", "New", "Ja", "-", "-", ""],
    )
    files = {f"{folder('Ann Example', 11)}/a.c": HALF, f"{folder('Ann Example', 12)}/a.c": RIGHT}
    graded = grade(judge, files, roster=roster, status=0)
    assert graded.totals == {"007": 50, "008": 100} and uploaded(graded, 6) == ["10", "20"]


@pytest.mark.parametrize("number", ["CS2023001", "stu2023001", "Group 1"])
def test_class_list_is_not_taken_for_a_worksheet(judge, number):
    roster = f"ID,Name,Class,Grade,Out of,Term\n{number},Ann Example,A,,100,Spring\n".replace(
        "ID,Name", "ID,Name" if number != "Group 1" else "Student ID,Name"
    )
    graded = grade(judge, {"Ann Example.c": RIGHT}, roster=roster)
    assert graded.totals == {number: 100} and not (graded.folder / "moodle-upload.csv").exists()


@pytest.mark.parametrize(
    "time",
    [
        THURSDAY,
        "Thursday, March 5, 2026, 9:15 PM",
        "Donnerstag, 5. März 2026, 21:15",
        "jeudi 5 mars 2026, 21:15",
        "jueves, 5 de marzo de 2026, 21:15",
        "quinta-feira, 5 de março de 2026 às 21:15",
        "четверг, 5 марта 2026, 21:15",
        "2026年03月5日 星期四 21:15",
        "2026年 03月 5日(木曜日) 21:15",
    ],
)
def test_moodle_times_in_other_languages(judge, time):
    graded = grade_ann(judge, "", time, *DEADLINE, "--late-penalty", "10%/day", status=0)
    assert graded.rows[0]["submitted"] == "2026-03-05 21:15:00" and uploaded(graded) == ["90"]


@pytest.mark.parametrize(
    "remark, score",
    [
        (" - Bewertet -  - ", "100"),
        (" - 5 mins 3 secs late - Graded", "90"),
        (" - 2 days late", "70"),  # and less than an hour, which Moodle leaves out
        (" - 3 Tage 10 Stunden zu spät -  - ", "60"),
        (" - 1 jour 2 heures en retard", "80"),
        (" - 迟1 天 2 小时", "80"),
    ],
)
def test_moodle_says_how_late(judge, remark, score):
    assert uploaded(grade_ann(judge, remark, "-", "--late-penalty", "10%/day", status=0)) == [score]


@pytest.mark.parametrize(
    "remark, score",
    [
        (" - Extension granted until: Friday, 6 March 2026, 11:59 PM", "100"),
        (" - Verlängertes Abgabeende bis: Freitag, 6. März 2026, 23:59 -  - ", "100"),
        (" - 宽延截止日期到：2026年03月6日 星期五 23:59", "100"),
        (" - 15 mins late - Extension granted until: Thursday, 5 March 2026, 9:00 PM", "99"),
    ],
)
def test_moodle_extension(judge, remark, score):
    assert uploaded(grade_ann(judge, remark, THURSDAY, *DEADLINE, "--late-penalty", "1%/hour", status=0)) == [score]


@pytest.mark.parametrize(
    "remark, time, options, ruling, score",
    [
        (" - 2 óra késés", "-", (), "late: 2 hours", "90"),
        (" - ۲ ساعت تأخیر", "-", (), "late: no", "100"),
        ("", "2026. március 5., csütörtök, 21:15", DEADLINE, "late: 2 days", "80"),
        ("", "5 March 2026, 9:15 μμ", DEADLINE, "late: 23h", "90"),
        (" - Haladék eddig: 2026. március 6., 23:59", THURSDAY, DEADLINE, "deadline: 2026-03-06", "100"),
        (" - Extension granted until: 06/03/26", THURSDAY, DEADLINE, "deadline: 2026-03-05 12:00", "90"),
        (" - 1 year late", "-", (), "score: 5, reason: asked", "5"),
    ],
)
def test_lateness_that_cannot_be_read_waits_for_the_instructor(judge, remark, time, options, ruling, score):
    options += ("--late-penalty", "10%/day")
    graded = grade_ann(judge, remark, time, *options, status=1)
    assert uploaded(graded) == [""] and "in the overrides" in graded.attention[0]
    assert [graded.rows[0][key] for key in ("raw_score", "late_penalty", "score")] == ["100", "", ""]
    judge("report", "out", status=0)
    assert uploaded(graded) == [""]
    judge.write("out/overrides.yaml", f"- {{student: Ann Example, {ruling}}}\n")
    assert uploaded(grade_ann(judge, remark, time, *options, status=0)) == [score]


def test_lateness_that_decides_nothing_needs_no_attention(judge):
    assert uploaded(grade_ann(judge, " - 2 óra késés", "2026. március 5., 21:15", status=0)) == ["100"]


def test_late_penalty_needs_moodles_worksheet(judge):
    graded = grade(judge, {f"{folder('Ann Example', 11)}/a.c": RIGHT}, "--late-penalty", "20%", status=1)
    assert "does not say who was late" in graded.attention[0]


def test_gradescope_number_under_another_name(judge):
    files = {"submission_metadata.yml": METADATA, "submission_200000002/a.c": RIGHT}
    assert grade(judge, files, roster="SID,Name\n009,Di Trial\n", status=1).totals == {"009": None}


def test_moodle_student_with_a_due_date_of_their_own(judge):
    roster = sheet(
        ENGLISH,
        ["Participant 11", "Ann Example", "", "Sent - 1 hour late", "", "100", "Yes", "4 March 2026, 11:00 PM", "-"],
        ["Participant 12", "Bo Sample", "", "Sent", "", "100", "Yes", THURSDAY, "-"],
    )
    files = {f"{folder('Ann Example', 11)}/a.c": RIGHT, f"{folder('Bo Sample', 12)}/a.c": RIGHT}
    graded = grade(judge, files, *DEADLINE, "--late-penalty", "20%", roster=roster, status=1)
    assert uploaded(graded) == ["80", ""] and "later due date" in graded.attention[0]


def long_program(step):
    lines = "".join(f"    if (a == {n} * b + {n * step}) b += a % {n} - (a < b ? {step} : b);\n" for n in range(3, 20))
    return RIGHT + f"int unused(int a, int b) {{\n{lines}    return b;\n}}\n"


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("anonymous", [True, False])
def test_moodle_teams(judge, known, anonymous):
    headings = ["Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade", "Grade can be changed"]
    people = ("Ann Example", "R&D_1"), ("Bo Sample", "R&D_1"), ("Cyd Test", "Blue"), ("Di Trial", "Default group")
    rows = [headings if known else UNKNOWN[:7]]
    rows += [[f"Participant {11 + n}", name, "Sent", team, "", "10.00", "Yes"] for n, (name, team) in enumerate(people)]
    files = {
        f"{folder('RD 1', 13)}/Bo Sample.c": long_program(7),
        f"{folder('Blue', 11)}_a.c": HALF,
        "Default group_assignsubmission_file/a.c": WRONG,
        f"{folder('Renamed', 12)}/a.c": WRONG,
    }
    graded = grade(judge, zipped(files), roster=sheet(*(row[:1] + row[1 + anonymous:] for row in rows)), status=1)
    assert uploaded(graded, 4 - anonymous) == ["10", "10", "5", "0"]
    assert len(graded.attention) == 1 and "Renamed" in graded.attention[0]
    assert not graded.json["similarities"]["pairs"]


def test_moodle_id_under_another_name_is_nobodys(judge):
    roster = sheet(ENGLISH, ["Participant 12", "Fred Sample", "", "Sent", "", "10", "Yes", "-", "-"])
    assert uploaded(grade(judge, {f"{folder('Red team', 12)}/a.c": RIGHT}, roster=roster, status=1)) == [""]


@pytest.mark.parametrize("word", ["Participant", "Partaidea"])
def test_moodle_anonymous_marking(judge, word):
    files = {f"{folder(word, 2300011)}/a.c": HALF, f"{folder(word, 2300012)}/a.c": RIGHT}
    rows = [[f"{word} {number}", "Sent", "", "10.00", "Yes", "-", "-"] for number in (2300011, 2300012)]
    graded = grade(judge, files, roster=sheet(UNKNOWN[:7], *rows), status=0)
    assert graded.totals == {f"{word} 2300011": 50, f"{word} 2300012": 100} and uploaded(graded, 2) == ["5", "10"]
    revealed = [[row[0], name, *row[1:]] for row, name in zip(rows, ("Ann Example", "Bo Sample"))]
    graded = grade(judge, files, roster=sheet(UNKNOWN[:8], *revealed), status=0)
    assert graded.totals == {"Ann Example": 50, "Bo Sample": 100}


@pytest.mark.parametrize("words", ["Not yet\nFair\nGood", "Not yet    Fair    Good"])
def test_moodle_scale(judge, words):
    names = "Ann Example", "Bo Sample", "Cyd Test"
    rows = [[f"Participant {n}", name, "", "Sent", "", words, "Yes", "-", "-", ""] for n, name in enumerate(names, 1)]
    rows[0][4] = "Fair"
    files = {f"{folder(name, n)}/a.c": code for n, (name, code) in enumerate(zip(names, (RIGHT, HALF, WRONG)), 1)}
    roster = sheet(UNKNOWN, *rows)
    graded = grade(judge, files, roster=roster, status=1)
    assert "--scale" in graded.attention[0] and not (graded.folder / "moodle-upload.csv").exists()
    graded = grade(judge, files, "--scale", "Good=90, Not yet=0, Fair=50", roster=roster, status=0)
    (graded.folder / "moodle-upload.csv").unlink()
    judge("report", "out", status=0)
    assert uploaded(graded) == ["Good", "Fair", "Not yet"]
    for steps in ("Fair=50", "Fair=0,good=50", "Fair=0,Good=0", "Fair", "Fair=0,Good=101", ""):
        assert "--scale" in refusal(judge, files, "--scale", steps, roster=roster)


def test_full_marks_are_never_guessed(judge):
    def roster(*marks):
        return sheet(ENGLISH, ["", "", "", "", "points"], *(
            [f"Participant {n}", "Ann Example", "", "Sent", "", mark] for n, mark in enumerate(marks, 1)
        ))

    files = {f"{folder('Ann Example', 1)}/a.c": RIGHT}
    assert uploaded(grade(judge, files, roster=roster("", "20.00"))) == ["points", "20", ""]
    assert "no full marks" in grade(judge, files, roster=roster(""), status=1).attention[0]
    assert "`#VALUE!`" in refusal(judge, files, roster=roster("#VALUE!", "20.00"))
    assert "`10.00`" in refusal(judge, files, roster=roster("20.00", "10.00"))
    assert "`n/a`" in refusal(judge, files, roster=canvas("Lab (1)", "n/a", ""))


def canvas(headings, points, marks):
    return f'Student,ID,Section,{headings}\n  Points Possible,,,{points}\n"Example, Ann",4021,S,{marks}\n'


@pytest.mark.parametrize(
    "roster, marks, status",
    [
        (canvas("Midterm (1)", "50", "41"), {"Midterm (1)": "41", "sum": "100"}, 0),
        (canvas("Lab (1)", '"1.000,00"', ""), {"Lab (1)": "1000"}, 0),
        (canvas("Midterm (1),Sum (2)", "50,5", "41,1"), {"Midterm (1)": "41", "Sum (2)": "5"}, 0),
        (canvas("Midterm (1),Lab (2)", "50,5", "41,"), {"Midterm (1)": "41", "Lab (2)": "5"}, 1),
    ],
)
def test_canvas_column(judge, roster, marks, status):
    upload = grade(judge, {"exampleann_4021_881_a.c": RIGHT}, roster=roster, status=status).folder / "canvas-upload.csv"
    assert read_csv(upload)[1] == {"Student": "Example, Ann", "ID": "4021", "Section": "S", **marks}
    assert upload.read_bytes().startswith(b"Student,")
    assert "must name" in refusal(judge, "in", "--column", "Section", roster=roster)


def test_canvas_anonymous_names(judge):
    files = {"anon_aB3xZ_901_a.c": RIGHT, "LATE_anon_Ab3Xz_902_a.c": RIGHT, "anon_04021_903_a.c": HALF}
    graded = grade(judge, files, "--late-penalty", "20%", status=0)
    assert graded.totals == {"anon_aB3xZ": 100, "anon_Ab3Xz": 80, "anon_04021": 50}
    graded = grade(judge, files, roster="Student ID,Name\n04021,Anon Example\n", status=1)
    assert graded.totals == {"04021": None}


def test_canvas_late_mark_does_not_say_how_late(judge):
    graded = grade(judge, {"exampleann_LATE_4021_881_a.c": RIGHT}, "--late-penalty", "10%/day", status=1)
    assert graded.totals == {"exampleann": None} and "`late:`" in graded.attention[0]


UUID = "-3f2b8c1e-9a4d-4e6f-8b7a-0c1d2e3f4a5b"
USES_TWO = "int add(int, int), same(int);\n" + RIGHT.replace("a + b", "same(add(a, b))")
ADD, SAME = "int add(int a, int b) { return a + b; }\n", "int same(int a) { return a; }\n"
IMPORTS = "from helper import add\nprint(add(*map(int, input().split())))\n"


@pytest.mark.parametrize(
    "files",
    [
        {"main-1.py": IMPORTS, "helper-2.py": "def add(a, b): return a + b\n"},
        {f"sum{UUID}.py": IMPORTS, f"helper{UUID}.py": "def add(a, b): return a + b\n"},
        {"main (1)-1.c": '#include "add.h"\n' + USES_TWO, f"add{UUID}.h": ADD, "same-7.c": SAME},
        {"main.c": USES_TWO, "part-1.c": ADD, "part-2.c": SAME},
        {"all-1.zip": zipped({"main.c": '#include "v-1.h"\n' + USES_TWO, "v-1.h": ADD, "v-2.c": SAME})},
    ],
)
def test_canvas_renames_files_that_are_handed_in_again(judge, files):
    named = {f"exampleann_4021_{881 + n}_{name}": code for n, (name, code) in enumerate(files.items())}
    assert grade(judge, named, status=0).totals == {"exampleann": 100}


METADATA = """---
submission_200000001:
  :submitters:
  - :name: Ann Example
    :sid: '007'
    :email: ann@example.org
  - :name: Bo Sample
    :sid:
    :email: bo@example.org
  :created_at: 2026-03-04 21:59:00.861687000 Z
  :results:
    output: "a\\0b"
  :history:
  - :submitters:
    - :name: Cyd Test
    :created_at: 2026-03-09 10:00:00.000000000 Z
...
submission_200000002:
  :created_at: 2026-03-04 14:01:00.000000000 -08:00
  :submitters:
  - :name: Cyd Test
    :sid: 009
    :email: cyd@example.org
"""


@pytest.mark.parametrize("pack", [dict, zipped, lambda files: {"export.zip": zipped(files), "notes/README": "x"}])
@pytest.mark.parametrize("roster", [None, "SID,Name,Email\n007,Ann Example,\n008,Robert,bo@example.org\n009,Cyd Test,"])
def test_gradescope_export(judge, pack, roster):
    files = {
        "assignment_1_export/submission_metadata.yml": METADATA,
        "assignment_1_export/submission_200000001/a.c": long_program(7),
        "assignment_1_export/submission_200000002/src/a.c": RIGHT,
    }
    graded = grade(judge, pack(files), *DEADLINE, "--late-penalty", "20%", roster=roster)
    totals = {user: total for user, total in graded.totals.items() if user != "notes"}
    assert totals == {"007": 100, "008" if roster else "Bo Sample": 100, "009": 80}
    assert not graded.json["similarities"]["pairs"]


def test_gradescope_metadata_that_is_damaged(judge):
    files = {"submission_metadata.yml": METADATA.replace("'007'", "'007"), "submission_200000001/a.c": RIGHT}
    assert "submission_metadata.yml:2" in refusal(judge, files)


def test_canvas_group_hand_in_is_asked_about(judge):
    roster = canvas("Sum (1)", "100", "")
    graded = grade(judge, {"redteam_4021_881_a.c": RIGHT}, roster=roster, status=1)
    assert list(graded.totals.values()) == [100] and "may be a group's" in graded.attention[0]
    judge.write("out/overrides.yaml", "- {file: redteam_4021_881_a.c, student: Ann Example}\n")
    grade(judge, "in", roster=roster, status=0)
