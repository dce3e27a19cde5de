"""`grade` finds each student's work in a download, and says so when it cannot."""

import unicodedata

import pytest
from classes import HALF, RIGHT, ROSTER, WRONG, grade, refusal, tarred, zipped

NAMES = "Student ID,Name\n20230101,Ann Example\n20230102,Bob Sample\n"
BOTH = [("20230101", 100), ("20230102", 50)]
STAMP = "_attempt_2026-03-04-21-15-09"

# Each: the paths of two students' sources, and their users when there is no roster.
LAYOUTS = {
    "moodle": (
        "Ann Example_48213_assignsubmission_file/sum.c",
        "Bob Sample_48214_assignsubmission_file_/sum.c",
        ["Ann Example", "Bob Sample"],
    ),
    "moodle flat, with the other's number as the participant's": (
        "Ann Example_20230102_assignsubmission_file_sum.c",
        "Bob Sample_20230101_assignsubmission_file_sum.c",
        ["Ann Example", "Bob Sample"],
    ),
    "canvas": (
        "exampleann_4021_88213_sum.c",
        "samplebob_LATE_4022_88214_sum-1.c",
        ["exampleann", "samplebob"],
    ),
    "blackboard": (f"Lab 3_20230101{STAMP}_sum.c", f"Lab 3_20230102{STAMP}_sum.c", None),
    "noi": ("source/20230101/sum/sum.c", "source/20230102/sum.c", None),
    "github": ("lab-3-20230101/src/main.c", "lab-3-20230102/main.c", None),
    "by hand": ("20230101_Ann Example(1).c", "Bob Sample 20230102.C", None),
    "text ending": ("20230101.c.txt", "20230102.C.TXT", None),
    "wrapped": ("export/lab 3/20230101/a.c", "export/lab 3/20230102/b.c", None),
    "date on the wrapper": ("作业20260304/20230101.c", "作业20260304/20230102.c", None),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_is_recognised(judge, layout):
    first, second, users = LAYOUTS[layout]
    files = {first: RIGHT, second: HALF}
    assert grade(judge, zipped(files), roster=NAMES, status=0).outcomes == BOTH
    expected = list(zip(users, (100, 50))) if users else BOTH
    assert grade(judge, files, status=0).outcomes == expected


def test_zip_of_zips_with_gbk_names(judge):
    inner = {"20230101-学生甲.zip": zipped({"作业/求和.c": RIGHT}, "gbk")}
    inner["学生乙.tar.gz"] = tarred({"a.zip": zipped({"main.c": HALF})})
    graded = grade(judge, zipped({"一班.zip": zipped(inner, "gbk")}, "gbk"), roster=ROSTER)
    assert graded.outcomes == BOTH + [("20230103", "missing")]
    assert graded.submissions[0]["source"] == "一班.zip/20230101-学生甲.zip/作业/求和.c"


def test_gbk_name_that_is_also_valid_utf8(judge):
    download = zipped({"郑伟.c": RIGHT}, "gbk")
    assert grade(judge, download, roster="学号,姓名\n007,郑伟\n").outcomes == [("007", 100)]
    assert grade(judge, download).outcomes == [("郑伟", 100)]


@pytest.mark.parametrize("charset", [None, "utf-8", "cp437"])
def test_accented_name(judge, charset):
    name = "Zoë Müller" if charset == "cp437" else unicodedata.normalize("NFD", "Zoë Müller")
    graded = grade(judge, zipped({f"{name}.c": RIGHT}, charset), roster="ID,Name\n7,Zoë Müller\n")
    assert graded.outcomes == [("7", 100)]


def test_sections_and_a_monitors_name_on_the_wrapper(judge):
    files = {"20230103学生丙/1班/20230101.c": RIGHT, "20230103学生丙/2班/学生乙/a.c": HALF}
    files["20230103学生丙/2班/学生丙.c"] = WRONG
    assert grade(judge, files, roster=ROSTER, status=0).outcomes == BOTH + [("20230103", 0)]


def test_monitors_name_around_a_single_folder(judge):
    files = {"学生丙收/source/20230101/a.c": RIGHT, "学生丙收/source/20230102/a.c": HALF}
    assert grade(judge, files, roster=ROSTER).outcomes == BOTH + [("20230103", "missing")]


def test_date_around_hand_ins_of_which_half_have_numbers(judge):
    files = {f"作业20260304/{name}.c": RIGHT for name in ("20230101", "20230102", "ann", "bob")}
    assert list(grade(judge, files, status=0).totals) == ["20230101", "20230102", "ann", "bob"]


def test_github_logins(judge):
    files = {"lab-3-ann-x/sum.c": RIGHT, "lab-3-bob/sum.c": HALF, "lab-3-bob/.git/x.c": WRONG}
    assert grade(judge, files).outcomes == [("ann-x", 100), ("bob", 50)]
    roster = "identifier,github_username,github_id,name\n20230101,ann-x,1,\n20230102,bob,2,\n"
    assert grade(judge, files, roster=roster, status=0).outcomes == BOTH


def test_lemonlime_contest_folder(judge):
    files = {"day1.cdf": "{}", "data/sum/1.in": "1 2", "source/GD-0001/sum/sum.c": RIGHT}
    files |= {"source/GD-0001/max/max.c": WRONG, "source/GD-0002/sum.c": HALF}
    graded = grade(judge, files, status=0)
    assert graded.outcomes == [("GD-0001", 100), ("GD-0002", 50)]
    assert graded.submissions[0]["notes"][0]["kind"] == "chosen-source"


def test_number_that_the_whole_class_has_is_nobodys(judge):
    files = {f"{name}_20260304.c": RIGHT for name in ("ann", "bob", "cyd")}
    assert len(grade(judge, files, status=0).totals) == 3
    files = {f"20260304_2023010{n}.c": RIGHT for n in (1, 2, 3)}
    assert list(grade(judge, zipped(files)).totals) == ["20230101", "20230102", "20230103"]


def test_pattern(judge):
    files = {"hw3.7.ann@20260304_2100/a.c": RIGHT, "hw3.8.bob@20260305_0900/a.c": HALF}
    options = ("--pattern", "hw*.{number}.{name}@{time}/*.c", "--deadline", "2026-03-04")
    rows = grade(judge, files, *options).rows
    assert [(r["number"], r["name"], r["late"]) for r in rows] == [
        ("7", "ann", ""),
        ("8", "bob", "late"),
    ]
    assert "{number} or {name}" in refusal(judge, files, "--pattern", "*.c")
    assert "`{id}" in refusal(judge, files, "--pattern", "{id}.c")


def test_number_inside_another_number_is_no_match(judge):
    roster = "ID,Name\n2023010,Short One\n20230101,Long One\n"
    graded = grade(judge, {"20230101.c": RIGHT, "120230101.c": HALF}, roster=roster, status=1)
    assert graded.outcomes == [("2023010", "missing"), ("20230101", 100), ("120230101", "unmatched")]


def test_short_numbers_count_only_in_front(judge):
    roster = "ID,Name\n1,Ann Example\n2,Bob Sample\n"
    graded = grade(judge, {"1_lab2.c": RIGHT, "lab1-Bob Sample/1.c": HALF}, roster=roster, status=0)
    assert graded.outcomes == [("1", 100), ("2", 50)]


def test_namesakes_are_never_guessed(judge):
    roster = "学号,姓名\n20230101,学生甲\n20230102,学生甲\n"
    graded = grade(judge, {"学生甲.c": RIGHT}, roster=roster, status=1)
    assert [outcome for _, outcome in graded.outcomes] == ["ambiguous"] * 3
    assert "20230101 学生甲, 20230102 学生甲" in graded.reason("学生甲")
    files = {"学生甲20230101.c": RIGHT, "学生甲_5_assignsubmission_file/20230102.c": HALF}
    assert grade(judge, zipped(files), roster=roster, status=0).outcomes == BOTH


def test_namesakes_without_a_roster_stay_apart(judge):
    files = {f"Ann Example_{n}_assignsubmission_file/a.c": RIGHT for n in (11, 12)}
    assert list(grade(judge, files).totals) == ["Ann Example (11)", "Ann Example (12)"]
    judge.write("out/overrides.yaml", "- {student: Ann Example (12), score: 5, reason: x}\n")
    assert list(grade(judge, files).totals.values()) == [100, 5]


@pytest.mark.parametrize(
    "name, outcome, remark",
    [
        ("20230101_学生乙.c", "ambiguous", "matches several students"),
        ("学生甲丰.c", "missing", "matches no student"),
        ("学生甲求和.c", "ambiguous", "a part of its name"),
        ("20230199_学生甲.c", "ambiguous", "another number"),
        ("新建文件夹/a/20230101.c", 100, "nothing was handed in"),
    ],
)
def test_doubtful_names(judge, name, outcome, remark):
    graded = grade(judge, {name: RIGHT}, roster=ROSTER, status=1)
    assert graded.outcomes[0] == ("20230101", outcome)
    assert any(remark in text for text in graded.attention)


def test_work_in_another_students_folder(judge):
    files = {"20230101/sum.c": RIGHT, "20230101/20230102_学生乙.c": HALF, "20230103/a.c": WRONG}
    graded = grade(judge, files, roster=ROSTER, status=1)
    assert graded.totals == {"20230101": 100, "20230102": None, "20230103": 0}
    assert "handed in by 20230101 学生甲, but is named after 20230102" in graded.attention[-1]
    judge.write("out/overrides.yaml", "- {file: 20230102_学生乙.c, student: 20230102}\n")
    assert grade(judge, files, roster=ROSTER, status=0).outcomes == BOTH + [("20230103", 0)]


def test_each_kind_of_non_program_has_its_reason(judge):
    reasons = {
        "1.c": (" \n", "is empty"),
        "2.docx": ("x", "is a Word file"),
        "3.c": (zipped({"word/document.xml": "x"}), "is a Word file"),
        "4/shot.PNG": ("x", "screenshot"),
        "5.zip": (zipped({"a.c": RIGHT})[:-30], "is damaged"),
        "6.zip": (zipped({}), "is empty"),
        "7.zip": (zipped({"__MACOSX/._a.c": "x", ".DS_Store": "x"}), "is empty"),
        "8/a.exe": ("MZ", "executable"),
        "9.txt": (RIGHT, "ending of a source"),
        "10.rar": ("not an archive, whatever its name says", "is damaged"),
    }
    (judge.folder / "in/11").mkdir(parents=True)
    roster = "ID\n" + "".join(f"{n}\n" for n in range(1, 12))
    graded = grade(judge, {name: pair[0] for name, pair in reasons.items()}, roster=roster, status=1)
    assert graded.outcomes == [(str(n), "unreadable") for n in range(1, 12)]
    for n, (_, reason) in enumerate([*reasons.values(), ("", "is empty")], 1):
        assert reason in graded.reason(str(n))
    assert {row["score"] for row in graded.rows} == {""}
    assert graded.done.stdout.rstrip().endswith("11 is empty")


MAIN = '#include <stdio.h>\n#include "add.h"\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n'
ADD = '#include "add.h"\n/* int main() {} */\nint main(void);\nint add(int a, int b) { return a + b; }\n'
HEADER = "int add(int, int);\n"


def test_projects_are_built_whole_without_their_debris(judge):
    files = {"ann/p/main.c": MAIN, "ann/p/add.c": ADD, "ann/p/include/add.h": HEADER}
    files |= {"ann/p/backup/add.c": ADD, "ann/p/Debug/p.exe": "MZ", "ann/p/.vs/x.c": WRONG}
    files |= {"ann/build/CMakeFiles/CMakeCCompilerId.c": WRONG, "ann/tempCodeRunnerFile.c": "x"}
    files |= {"bob/main.c": MAIN.replace("add.h", "add.c"), "bob/add.c": ADD, "bob/add.h": HEADER}
    files |= {f"cyd_41_90{n}_{name}": text for n, (name, text) in enumerate(
        {"main-2.c": MAIN, "add-1.c": ADD, "add-1.h": HEADER}.items())}
    files |= {"dan_42_910_main.c": MAIN, "README.md": "x", "a.out": "x"}
    files |= {"eve/main.c": MAIN.replace("add.h", "ADD.H"), "eve/add.c": ADD, "eve/add.h": HEADER}
    graded = grade(judge, files, status=0)
    assert graded.outcomes == [("ann", 100), ("bob", 100), ("cyd", 100), ("dan", 0), ("eve", 100)]


def test_compiler_cannot_see_a_classmates_file(judge):
    graded = grade(judge, {"ann.c": RIGHT, "bob.c": '#include "ann.c"\n'})
    assert graded.submissions[1]["verdict"] == "CE"


def test_several_programs_need_a_decision(judge):
    files = {"ann/a.c": RIGHT, "ann/b.c": HALF, "bob/a.c": HALF, "bob/old/a.c": HALF}
    graded = grade(judge, files, status=1)
    assert graded.outcomes == [("ann", "ambiguous"), ("bob", 50)]
    assert "ann/a.c, ann/b.c" in graded.reason("ann")
    for ruling, score in (("ann/b.c, use: true", 50), ("ann/b.c, ignore: true", 100)):
        judge.write("out/overrides.yaml", f"- {{file: {ruling}}}\n")
        assert grade(judge, files, status=0).totals == {"ann": score, "bob": 50}


@pytest.mark.parametrize(
    "files",
    [
        {"20230101.c": RIGHT, "20230101(1).c": HALF},
        {"20230101.zip": zipped({"a.c": RIGHT}), "20230101 (2).zip": zipped({"b.c": HALF})},
        {"20230101/sum.c": RIGHT, "20230101/sum - 副本.c": HALF},
        {"ann_4021_88213_sum.c": RIGHT, "ann_4021_88299_sum-1.c": HALF},
    ],
)
def test_numbered_copies_are_attempts(judge, files):
    graded = grade(judge, files, status=1)
    assert list(graded.totals.values()) == [50] and "--attempt" in graded.attention[0]
    assert list(grade(judge, files, "--attempt", "last", status=0).totals.values()) == [50]
    assert list(grade(judge, files, "--attempt", "best", status=0).totals.values()) == [100]


def test_blackboard_attempts_and_receipts(judge):
    files = {}
    for day, text in (("03", HALF), ("04", RIGHT), ("05", WRONG)):
        prefix = f"Lab_3_a_ex_attempt_2026-03-{day}-21-15-09"
        files |= {f"{prefix}.txt": "Name: Ann Example (a_ex)\r\n", f"{prefix}_a.c": text}
    files[f"Lab_3_bob{STAMP}.txt"] = "Name: Bob Sample (bob)\n"
    graded = grade(judge, files, status=1)
    assert graded.outcomes == [("a_ex", 50), ("a_ex", 100), ("a_ex", 0), ("bob", "unreadable")]
    assert [(r["name"], r["score"], r["submitted"]) for r in graded.rows] == [
        ("Ann Example", "0", "2026-03-05 21:15:09"),
        ("Bob Sample", "", "2026-03-04 21:15:09"),
    ]
    best = grade(judge, files, "--attempt", "best", roster=NAMES)
    assert best.totals == {"20230101": 100, "20230102": None}


def test_own_files_among_the_hand_ins_are_left_out(judge):
    judge.write("in/class.csv", NAMES)
    files = {"20230101.c": RIGHT, "20230102.c": HALF}
    for out in ("in/graded", "in/graded", "in/again"):
        assert grade(judge, files, "--roster", "in/class.csv", out=out, status=0).outcomes == BOTH
    assert "own folder" in refusal(judge, files, out="in")


def test_nothing_to_grade(judge):
    assert "no hand-ins" in refusal(judge, {".DS_Store": "x"})
    assert "cannot read absent" in refusal(judge, "absent")
    assert "download it again" in refusal(judge, zipped({"a.c": RIGHT, "b.c": HALF})[:-40])
    assert "neither a folder nor an archive" in refusal(judge, judge.write("a.c", RIGHT).name)
    assert not (judge.folder / "out").exists()


def moodle(name, participant):
    return f"{name}_{participant}_assignsubmission_file"


def test_moodle_name_that_starts_with_a_dot(judge):
    files = {f"{moodle('. Ann', 3)}/a.c": RIGHT, f"._{moodle('. Ann', 3)}": "x"}
    assert grade(judge, zipped(files), status=0).outcomes == [(". Ann", 100)]


def test_two_accounts_are_never_one_student(judge):
    first, second = moodle("Ann Example", 3), moodle("Ann Example", 4)
    files = {f"{first}/a.c": RIGHT, f"{second}/sum.c": HALF}
    graded = grade(judge, files, roster=NAMES, status=1)
    assert graded.totals["20230101"] is None and "another account" in graded.attention[-1]
    ruling = f"- {{file: {first}, student: 20230101}}\n"
    judge.write("out/overrides.yaml", ruling)
    graded = grade(judge, files, roster=NAMES, status=1)
    assert graded.outcomes == [("20230101", 100), ("20230102", "missing"), ("Ann Example", "ambiguous")]
    judge.write("out/overrides.yaml", ruling + f"- {{file: {second}, student: 20230102}}\n")
    assert grade(judge, files, roster=NAMES, status=0).outcomes == BOTH


def test_one_account_has_another_number_in_each_assignment(judge):
    files = {f"sum/{moodle('Ann Example', 3)}/a.c": RIGHT, f"max/{moodle('Ann Example', 9)}/a.c": HALF}
    assert grade(judge, files, roster="ID,Name\n7,Ann Example\n").outcomes == [("7", 100)]


def test_hand_in_that_loses_by_its_name_is_pointed_out(judge):
    files = {"20230101.c": RIGHT, "late/20230101/sum.c": HALF, "20230102_sum.c": HALF, "20230102_sort.c": WRONG}
    (doubt,) = grade(judge, files, roster=NAMES, status=1).attention
    assert "20230101.c, late/20230101/sum.c" in doubt
    judge.write("out/overrides.yaml", "- {file: late, ignore: true}\n")
    assert grade(judge, files, roster=NAMES, status=0).outcomes == BOTH


def test_doubt_does_not_hide_behind_a_later_attempt(judge):
    stranger = "L_20230199_attempt_2026-03-01-10-00-00"
    files = {f"{stranger}.txt": "Name: Ann Example (20230199)\n", f"{stranger}_a.c": HALF}
    files |= {f"L_20230101{STAMP}_a.c": RIGHT, f"L_20230102{STAMP}_a.c": HALF}
    (doubt,) = grade(judge, files, roster=NAMES, status=1).attention
    assert stranger in doubt


@pytest.mark.parametrize(
    "paths, users",
    [
        (("lab-3-li-001/a.c", "lab-3-wu-001/a.c"), ["li-001", "wu-001"]),
        (("SH-001/a.c", "ZJ-001/a.c"), ["SH-001", "ZJ-001"]),
        (("HW-20230101.c", "HW-20230102.c"), ["20230101", "20230102"]),
        (("hw_03_20230101_a.c", "hw_03_20230102_a.c"), ["20230101", "20230102"]),
    ],
)
def test_number_that_is_part_of_a_name_or_not(judge, paths, users):
    assert grade(judge, dict(zip(paths, (RIGHT, HALF))), status=0).totals == dict(zip(users, (100, 50)))


def test_canvas_name_that_starts_with_a_student_number(judge):
    files = {"20230101学生甲_41_900_a.c": HALF, "20230101学生甲_41_901_a-1.c": RIGHT}
    (row,) = grade(judge, files, "--attempt", "last", status=0).rows
    assert (row["number"], row["name"], row["attempts"], row["score"]) == ("20230101", "学生甲", "2", "100")


@pytest.mark.parametrize(
    "later",
    [{"ann/sum(1).c": HALF.replace("main", "mian")}, {"ann/sum(1).c": ""}, {"ann(1).zip": zipped({"a.doc": "x"})}],
)
def test_later_copy_without_a_program_is_pointed_out(judge, later):
    graded = grade(judge, {"ann/sum.c": RIGHT, "bob.c": HALF} | later, status=1)
    assert graded.totals == {"ann": 100, "bob": 50} and f"later {next(iter(later))}" in graded.attention[0]
    judge.write("out/overrides.yaml", "- {file: ann/sum.c, use: true}\n")
    assert grade(judge, "in", status=0).totals["ann"] == 100


@pytest.mark.parametrize("guard", ["#if 0", "#ifdef SELF_TEST", "#ifndef ONLINE_JUDGE", "#if 1\n#else"])
def test_main_that_is_not_compiled_is_no_program(judge, guard):
    tested = f"{ADD}{guard}\nint main(void) {{ return add(1, 2); }}\n#endif\n"
    files = {"20230101/a.c": MAIN, "20230101/add.c": tested, "20230101/add.h": HEADER}
    assert grade(judge, files, status=0).totals == {"20230101": 100}


def test_main_that_may_be_compiled_is_a_program(judge):
    files = {"20230101/a.c": RIGHT, "20230101/b.c": f"#if __STDC_VERSION__ > 1\n{HALF}#endif\n"}
    assert grade(judge, files, status=1).outcomes == [("20230101", "ambiguous")]


def test_draft_that_breaks_the_build_is_pointed_out(judge):
    files = {"20230101/a.c": "int zero(void);\nint (*unused)(void) = zero;\n" + RIGHT}
    files |= {"20230101/zero.c": "int zero(void) { return 0; }", "20230101/old.c": "int zero(void) { to do }"}
    assert "does not compile together with old.c" in grade(judge, files, status=1).attention[0]
    judge.write("out/overrides.yaml", "- {file: old.c, ignore: true}\n")
    assert grade(judge, files, status=0).totals == {"20230101": 100}


def test_only_a_name_tells_which_script_is_the_program(judge):
    script, module = "import add\nprint(add.add(*map(int, input().split())))\n", "def add(a, b): return a + b\n"
    files = {"ann/main.py": script, "ann/add.py": module, "bob/sum.py": script, "bob/add.py": module}
    files |= {"cyd/a.py": "print(3)\n", "cyd/test.py": "if __name__ == '__main__': pass\n"}
    files |= {"dan/a.py": "print(3)\n", "dan/b.c": HALF}
    outcomes = grade(judge, files, status=1).outcomes
    assert outcomes == [("ann", 100), ("bob", 100), ("cyd", "ambiguous"), ("dan", "ambiguous")]
