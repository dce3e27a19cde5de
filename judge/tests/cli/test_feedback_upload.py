"""The files that take feedback back to Moodle and Canvas, read by those platforms' rules."""

import io
import zipfile

import pytest

from classes import HALF, RIGHT, TESTS, grade, read_csv, zipped

HEADINGS = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
)
UNKNOWN = ",".join(f"Ü{letter}" for letter in "abcdefghijk") + "\n"


def row(number, name, group="", comment=""):
    return f"Participant {number},{name},{number}@example.org,Sent,{group},,10.00,Yes,-,-,{comment}\n"


def members(path):
    with zipfile.ZipFile(path) as archive:
        assert archive.testzip() is None
        return {name: archive.read(name) for name in archive.namelist()}


def moodle_import(graded):
    """Moodle takes the second part of a name for the id, and the next two for a plugin."""
    found = {}
    for name, content in members(graded.folder / "moodle-feedback.zip").items():
        _, number, kind, plugin, own = name.split("_", 4)
        assert (kind, plugin, own) == ("assignsubmission", "file", "feedback.html") and name[0] not in ".~"
        found[int(number)] = content.decode()
    return found


def canvas_import(graded):
    """Canvas takes the first two numbers for the user and one of their attachments."""
    found = {}
    for name, content in members(graded.folder / "canvas-feedback.zip").items():
        parts = [part for part in name.split("_") if part != "LATE"]
        ids = parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2]
        found[tuple(ids)] = content
    return found


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_each_moodle_participant_gets_their_own_page(judge, joint):
    files = {f"Ann Example_11_assignsubmission_file{joint}a.c": RIGHT, f"学生乙_12_assignsubmission_file{joint}a.c": HALF}
    graded = grade(judge, zipped(files))
    assert moodle_import(graded) == {
        11: (graded.folder / "feedback/Ann_Example.html").read_text(),
        12: (graded.folder / "feedback/学生乙.html").read_text(),
    }
    assert "学生乙_12_assignsubmission_file_feedback.html" in members(graded.folder / "moodle-feedback.zip")
    before = (graded.folder / "moodle-feedback.zip").read_bytes()
    judge("report", "out", status=0)
    assert (graded.folder / "moodle-feedback.zip").read_bytes() == before
    assert not (graded.folder / "canvas-feedback.zip").exists()


def test_a_team_gets_one_page_without_its_members_marks(judge):
    roster = HEADINGS + row(11, "Ann Example", "Red") + row(12, "Bob Example", "Red") + row(7, "Cy Example", "Blue")
    judge.write("out/overrides.yaml", "- {student: Ann Example, take: 5, comment: private matter}")
    files = {"Red_7_assignsubmission_file/a.c": HALF, "Blue_8_assignsubmission_file/a.c": RIGHT}
    pages = moodle_import(grade(judge, files, roster=roster))
    assert set(pages) == {7, 8} and "Wrong Answer" in pages[7] and "Cy Example" in pages[8]
    assert "private matter" not in pages[7] and "Example" not in pages[7]


def test_work_sent_from_another_account_is_not_answered_there(judge):
    judge.write("out/overrides.yaml", "- {file: Bob Example_12_assignsubmission_file, student: Cy Example}")
    files = {"Ann Example_11_assignsubmission_file/a.c": RIGHT, "Bob Example_12_assignsubmission_file/a.c": HALF}
    roster = HEADINGS + row(11, "Ann Example") + row(12, "Bob Example") + row(13, "Cy Example")
    graded = grade(judge, files, roster=roster)
    assert set(moodle_import(graded)) == {11} and "It cannot reach Cy Example" in graded.done.stdout


@pytest.mark.parametrize("headings", [HEADINGS, UNKNOWN])
def test_moodles_comment_gets_a_summary_and_keeps_what_was_typed(judge, headings):
    judge.write("out/overrides.yaml", "- {student: Ann Example, add: 5, comment: 'a[i] < b & c'}")
    files = {"Ann Example_11_assignsubmission_file/a.c": RIGHT}
    roster = headings + row(11, "Ann Example", comment="See me.") + row(12, "Bob Example", comment="Ill")
    upload = grade(judge, files, roster=roster).folder / "moodle-upload.csv"
    ann, bob = (list(each.values()) for each in read_csv(upload))
    assert ann[5] == "10" and bob[5:] == ["", "10.00", "Yes", "-", "-", "Ill"]
    assert ann[10].startswith("See me. <br>[judge: Total: 105 / 100") and "a(i) &lt; b &amp; c" in ann[10]
    judge.write("out/overrides.yaml", "[]")
    again = grade(judge, files, roster=headings + row(11, "Ann Example", comment=f'"{ann[10]} Later."'))
    assert list(read_csv(again.folder / "moodle-upload.csv")[0].values())[10] == (
        "See me. <br>[judge: Total: 100 / 100 <br>sum: 100 / 100 (Accepted, 100 of 100)] Later."
    )


def test_canvas_files_open_under_the_hand_ins_name(judge):
    judge.tests((*TESTS, ("777 5\n", "782\n")), "sum/testdata")
    judge.write("sum/problem.yaml", "tests:\n- {group: open, stored: ['1', '2']}\n- {group: secret, hidden: true}\n")
    files = {
        "exampleann_LATE_4021_88213_lab_3_sum.c": HALF,
        "examplebob_4022_88214_sum.zip": zipped({"sum.c": RIGHT}),
        "anon_aB3xZ_88215_sum.c": RIGHT,
        "examplecy_4023_text.html": "<p>sorry</p>",
    }
    graded = grade(judge, files, problem="sum")
    found = canvas_import(graded)
    assert set(found) == {("4021", "88213"), ("4022", "88214"), ("aB3xZ", "88215")}
    text = found["4021", "88213"].decode("utf-8-sig")
    assert "Total: 33.33 / 100" in text and "1 2" in text and "777" not in text and "<" not in text
    assert b"Accepted" in members(io.BytesIO(found["4022", "88214"]))["feedback.html"]
    assert "It cannot reach examplecy" in graded.done.stdout
