"""Work goes to its author or to nobody."""

import os

import pytest
from classes import HALF, RIGHT, WRONG, grade, read_csv, zipped

ROSTER = "Student ID,Name,Login\n20260101,Ann Lee,ann\n20260102,Bob Sample,bob\n20260103,王五,\n20260104,李四,\n"
MARKED = "// SOMEBODYELSE\n" + RIGHT


def pages(graded):
    return "".join(page.read_text() for page in (graded.folder / "feedback").iterdir())


@pytest.mark.parametrize(
    "path, student, why",
    [
        ("20260103_陈七.c", "20260103", "another name"),
        ("20260103陈七第一次作业.c", "20260103", "another name"),
        ("20260103_王五六/sum.c", "20260103", "another name"),
        ("20260103/陈七.c", "20260103", "another name"),
        ("王五_陈七.c", "20260103", "another name"),
        ("20260101_Mary Smith.c", "20260101", "another name"),
        ("20260101_mary_smith_lab3.c", "20260101", "another name"),
        ("20260101-MarySmith.c", "20260101", "another name"),
        ("20260101_Mary Lee.c", "20260101", "another name"),
        ("20260101_sample.c", "20260101", "another name"),
        ("20260199_王五.c", "20260103", "another number"),
        ("王五/20269999.c", "20260103", "another number"),
        ("20260103_20269999.c", "20260103", "another number"),
        ("Mary Ann Lee.c", "20260101", "a part of its name"),
        ("mary_ann_lee.c", "20260101", "a part of its name"),
        ("Ann Lee-Smith/sum.c", "20260101", "a part of its name"),
        ("lab-3-ann-marie/sum.c", "20260101", "a part of its name"),
        ("lab-3-ann2/sum.c", "20260101", "a part of its name"),
        ("Ann Lee-Test_3_assignsubmission_file/sum.c", "20260101", "a part of its name"),
        ("陈七/20260103.c", "20260103", "only a file in it"),
        ("20269999/20260103_王五.c", "20260103", "only a file in it"),
        ("Mary Smith_3_assignsubmission_file/20260101.c", "20260101", "only a file in it"),
        ("20260103_李四/20260103.c", "20260103", "several students"),
        ("20260103/20260103_李四.c", "20260103", "another name"),
        ("20260101/20260101_Bob Sample.c", "20260101", "another name"),
        ("20260101_mary.c", "20260101", "another name"),
        ("20260101/Mary Smith.c", "20260101", "another name"),
        ("20260101_김민수.c", "20260101", "another name"),
        ("20260103_Chen Qi.c", "20260103", "another name"),
        ("20260101_kofi.c", "20260101", "another name"),
        ("bo-20260101-lab3/sum.c", "20260101", "another name"),
        ("20260101_kylee.c", "20260101", "another name"),
        ("20260103_chenqi.c", "20260103", "another name"),
    ],
)
def test_conflicting_evidence_gives_the_work_to_nobody(judge, path, student, why):
    graded = grade(judge, {path: MARKED, "20260102.c": HALF}, roster=ROSTER, status=1)
    assert {user: total for user, total in graded.totals.items() if total is not None} == {"20260102": 50}
    assert (student, "ambiguous") in graded.outcomes
    assert any(why in text for text in graded.attention)
    for private in ("SOMEBODYELSE", "陈七", "smith", "20269999"):
        assert private.lower() not in pages(graded).lower()
    judge.write("out/overrides.yaml", f"- {{file: {path}, student: {student}}}\n")
    assert grade(judge, "in", roster=ROSTER).totals[student] == 100


@pytest.mark.parametrize(
    "path, student",
    [
        ("20260103_王五_两数之和.c", "20260103"),
        ("20260103_第一次作业最终版.c", "20260103"),
        ("20260103_求和.c", "20260103"),
        ("20260103_wangwu.c", "20260103"),
        ("20260103_Wang Wu.c", "20260103"),
        ("计科1班-20260103-王 五.c", "20260103"),
        ("20260103/程序设计.c", "20260103"),
        ("王五的作业.c", "20260103"),
        ("王五实验3/高精度.c", "20260103"),
        ("20260101_Final Version.c", "20260101"),
        ("20260101_adder.c", "20260101"),
        ("20260101_annl.c", "20260101"),
        ("CS101_HW2_20260101_ALee.c", "20260101"),
        ("20260101_Ann Marie Lee.c", "20260101"),
        ("20260101_20260304.c", "20260101"),
        ("20260101/Linked Cells.c", "20260101"),
        ("Ann Lee lab 3.c", "20260101"),
        ("Lee, Ann - Carry Adder.c", "20260101"),
        ("Ann Lee_adder.c", "20260101"),
        ("Section A/20260101.c", "20260101"),
    ],
)
def test_other_words_in_a_name_are_no_conflict(judge, path, student):
    assert grade(judge, {path: RIGHT, "20260102.c": HALF}, roster=ROSTER).totals[student] == 100


def test_words_that_the_class_shares_are_nobodys_name(judge):
    names = ("20260101 Carry Adder.c", "Bob Sample Carry Adder 20260304.c", "王五 Carry Adder 20260304.c",
             "李四 20260304.c")
    assert set(grade(judge, dict.fromkeys(names, RIGHT), roster=ROSTER, status=0).totals.values()) == {100}


def test_sure_work_is_graded_beside_a_doubtful_one(judge):
    graded = grade(judge, {"Ann Lee.c": HALF, "Mary Ann Lee.c": MARKED}, roster=ROSTER, status=1)
    assert graded.totals["20260101"] == 50 and "SOMEBODYELSE" not in pages(graded)


def test_doubtful_work_is_in_no_upload_file(judge):
    roster = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 11,Ann Lee,Submitted,,20\n"
    graded = grade(judge, {"Mary Ann Lee.c": RIGHT}, roster=roster, status=1)
    assert [row["Grade"] for row in read_csv(graded.folder / "moodle-upload.csv")] in ([""], [])


@pytest.mark.parametrize(
    "roster, first, second",
    [
        ("ID,Login\n1,ann-lee\n2,annlee\n", "lab-ann-lee/a.c", "lab-annlee/a.c"),
        ("ID,Name,Login\n1,Ann Lee,ann-lee\n2,Ann Lee,AnnLee\n", "heaps-ann-lee/a.c", "heaps-annlee/a.c"),
        ("ID,Login\n1,ann\n2,ann-lee\n", "lab-ann/a.c", "lab-ann-lee/a.c"),
        ("ID,Name\n1,Li Na\n2,Lina\n", "li_na_lab3.c", "lina_lab3.c"),
        ("ID,Name\n1,Zoë Roy\n2,Zoe Roy\n", "Roy Zoë_3_assignsubmission_file/a.c", "Zoe Roy.c"),
        ("ID,Name\n1,王林\n2,林王\n", "王林_作业1.c", "lab1-林王.c"),
    ],
)
def test_exact_match_beats_a_loose_one(judge, roster, first, second):
    assert grade(judge, {first: RIGHT, second: HALF}, roster=roster, status=0).totals == {"1": 100, "2": 50}


def test_logins_that_differ_by_a_hyphen_are_two_students_without_a_roster(judge):
    files = {"lab-ann-lee/sum.c": RIGHT, "lab-annlee/main.c": HALF}
    assert grade(judge, files, status=0).totals == {"ann-lee": 100, "annlee": 50}
    judge.write("out/overrides.yaml", "- {student: annlee, score: 5, reason: x}\n")
    assert grade(judge, files, status=0).totals == {"ann-lee": 100, "annlee": 5}


@pytest.mark.parametrize(
    "one, two",
    [
        ("1班", "2班"),
        ("计算机科学一班", "软件2301班"),
        ("Section A", "section-02"),
        ("Monday", "Tue 10am"),
        ("2026-03-01", "2026-03-02"),
        ("3月1日", "补交"),
        ("March 1", "late"),
    ],
)
@pytest.mark.parametrize("names", [("张三/sum.c", "李四/main.c", "王五.c"), ("ann.c", "bob_sum.c", "cyd/a.c")])
def test_sections_are_no_students(judge, one, two, names):
    files = {f"{one}/{names[0]}": RIGHT, f"{one}/{names[1]}": WRONG, f"{two}/{names[2]}": HALF}
    users = ("ann", "bob", "cyd") if "ann.c" in names else ("张三", "李四", "王五")
    assert grade(judge, files, status=0).totals == dict(zip(users, (100, 0, 50)))


@pytest.mark.parametrize(
    "paths, users",
    [
        (("20260301/20231101_张三.c", "20260302/20231102_李四.c"), ["20231101", "20231102"]),
        (("20260301/20231101.c", "作业20260302/20231102/a.c"), ["20231101", "20231102"]),
        (("20260301/张三.c", "20260302/李四.c", "20260302/王五.c"), ["张三", "李四", "王五"]),
        (("2026-03-01/20231101.c", "2026-03-02/20231102.c"), ["20231101", "20231102"]),
        (("A/alice/sum.c", "A/bob/main.c", "B/carol/a.c", "B/dan/a.c"), ["alice", "bob", "carol", "dan"]),
        (("smith/Ann Lee/sum.c", "smith/Bob Roy/main.c", "Cyd Ito.c"), ["Ann Lee", "Bob Roy", "Cyd Ito"]),
        (("01/kofi/sum.c", "01/ines/main.c", "02/yusuf/sum.c"), ["kofi", "ines", "yusuf"]),
        (("计科2301/张三.c", "计科2301/李四.c", "计科2302/王五.c"), ["张三", "李四", "王五"]),
        (("王老师/sum/张三.c", "王老师/sum/李四.c", "刘老师/sum/王五.c"), ["张三", "李四", "王五"]),
        (("260301/231101_张三.c", "260302/231102_李四.c"), ["231101", "231102"]),
        (("20260301/alice.c", "20260302/bob/a.c", "20260302/carol.c"), ["alice", "bob", "carol"]),
        (("1班/张三/sum.c", "补交/张三/sum.c", "2班/李四.c"), ["张三", "李四"]),
        (("ex1-stu_002-sub_013.c", "ex1-stu_013-sub_002.c", "ex1-stu_007-sub_002.c"), ["002", "007", "013"]),
        (("ex1-stu_002-sub_001/a.c", "ex1-stu_002-sub_001.c", "ex1-stu_007-sub_001/a.c"), ["002", "007"]),
        (("group1/queue.c", "group2/adder.c"), ["group1", "group2"]),
        (("1班/张三/sum.c", "2班/张三/main.c"), ["张三 (1班)", "张三 (2班)"]),
        (("1班张三/adder.c", "1班_李四/adder.c"), ["1班_李四", "1班张三"]),
        (("group1/main.c", "group2/sum.c"), ["group1", "group2"]),
        (("20260101/张三.c", "20260102/lab_20260304.c"), ["20260101", "20260102"]),
    ],
)
def test_who_the_students_are_without_a_roster(judge, paths, users):
    assert grade(judge, dict.fromkeys(paths, RIGHT), status=0).totals == dict.fromkeys(users, 100)


def test_students_projects_are_no_students(judge):
    files = {"20260101/adder/main.c": RIGHT, "20260102/calc/main.c": HALF, "20260102/plus/main.c": RIGHT}
    assert grade(judge, files, status=1).totals == {"20260101": 100, "20260102": None}


def test_two_names_under_a_number_that_the_roster_gives_no_name(judge):
    files = {"20260101_Ann Lee.c": RIGHT, "20260101_Mary Smith_sum.c": MARKED}
    graded = grade(judge, files, roster="ID\n20260101\n", status=1)
    assert graded.totals == {"20260101": None} and "SOMEBODYELSE" not in pages(graded)


def test_sections_in_archives(judge):
    files = {"1班.zip": zipped({"张三/sum.c": RIGHT, "李四/main.c": HALF})}
    files["20260302.zip"] = zipped({"20231103_王五.c": WRONG})
    assert grade(judge, files, status=0).totals == {"20231103": 0, "张三": 100, "李四": 50}


def test_student_with_a_classmates_file_is_no_date(judge):
    graded = grade(judge, {"20260101/20260102_李四.c": RIGHT, "20260102/a.c": HALF}, status=1)
    assert graded.totals == {"20260101": None, "20260102": 50}


@pytest.mark.parametrize("paths", [("kofi/sum.c", "ines/main.c"), ("kofi_sum.c", "ines.c"), ("s1/sum.c", "s2/a.c")])
def test_folder_that_may_be_a_section_is_asked_about(judge, paths):
    files = {f"smith/{paths[0]}": RIGHT, f"smith/{paths[1]}": HALF, "cyd/adder/sum.c": RIGHT}
    graded = grade(judge, files, status=1)
    assert graded.totals == {"cyd": 100, "smith": None} and "several students" in graded.attention[-1]


@pytest.mark.parametrize("first, second", [("张三", "李四"), ("张三", "张三丰"), ("Ann Lee", "Bob Roy")])
def test_two_names_under_one_number_get_nothing(judge, first, second):
    files = {f"20260101_{first}/sum.c": RIGHT, f"20260101_{second}/main.c": MARKED, "20260109.c": HALF}
    graded = grade(judge, files, status=1)
    assert graded.totals == {"20260101": None, "20260109": 50}
    assert not any(text in pages(graded) for text in (first, second, "SOMEBODYELSE"))
    judge.write("out/overrides.yaml", f"- {{file: 20260101_{second}, student: 20260102}}\n")
    assert grade(judge, files, status=0).totals == {"20260101": 100, "20260102": 100, "20260109": 50}


def test_program_is_not_graded_under_the_name_on_a_report(judge):
    files = {"20260145_张三.doc": "x", "20260145_李四.c": RIGHT}
    assert grade(judge, files, status=1).totals == {"20260145": None}


def test_one_name_in_two_spellings_under_one_number(judge):
    files = {"20260101_Ann Lee.c": RIGHT, "20260101_lee_ann_final.c": RIGHT, "20260102.c": HALF}
    assert grade(judge, files, status=0).totals == {"20260101": 100, "20260102": 50}


@pytest.mark.parametrize(
    "row",
    ["合计;2;", "总人数：;2;", "Total;2;", "Grand Total;40520203;", "Sum;2;", "Average;10130101.5;", "2;Total;",
     "共2人;2;", "Number of students;2;", ";2;小计", "2人;2;合计"],
)
def test_total_row_is_no_student(judge, row):
    roster = f"姓名;学号;班级\nSum;20260101;1\nMax Count;20260102;1\n{row}\n"
    assert grade(judge, {"20260101.c": RIGHT}, roster=roster).totals == {"20260101": 100, "20260102": None}


@pytest.mark.parametrize("name", ["张三", "José", "Иван"])
def test_zip_names_keep_their_utf8_flag(judge, name):
    download = zipped({f"20260101_{name}/a.c": RIGHT, "20260102_QQQQ/a.c": RIGHT})
    rows = grade(judge, download.replace(b"QQQQ", "李四".encode("gbk")), status=0).rows
    assert [row["name"] for row in rows] == [name, "李四"]


def test_folder_with_names_in_two_charsets(judge):
    in_gbk = os.fsdecode("李四".encode("gbk"))
    rows = grade(judge, {"作业/20260101_张三.c": RIGHT, f"作业/20260102_{in_gbk}.c": RIGHT}, status=0).rows
    assert [row["source"] for row in rows] == ["作业/20260101_张三.c", "作业/20260102_李四.c"]


def with_method(method):
    data = bytearray(zipped({"20260101.c": RIGHT}))
    data[8] = data[data.index(b"PK\1\2") + 10] = method
    return bytes(data)


@pytest.mark.parametrize("method, name", [(9, "Deflate64"), (6, "Implode"), (1, "Shrink"), (96, "rare compression")])
def test_zip_method_that_cannot_be_read_is_named(judge, method, name):
    for download in (with_method(method), {"20260101.zip": with_method(method), "20260102.c": RIGHT}):
        (text,) = grade(judge, download, status=1).attention
        assert name in text and "damaged" not in text


def test_copy_in_an_earlier_attempt_marks_both_students(judge):
    steps = "".join(f"    if (a {op} {n} && b > a * {n}) spare[{n}] = spare[b % 9] {op} a;\n"
                    f"    while (spare[{n}] {op} b && a < -{n}) spare[{n}] = a-- {op} spare[1] + b;\n"
                    for n, op in enumerate(("+", "-", "*", "^", "|", "&"), 2))
    copied = ('#include <stdio.h>\nint spare[9];\nint main(void) {\n    int a, b;\n    scanf("%d %d", &a, &b);\n'
              f'    printf("%d\\n", a + b);\n{steps}}}\n')
    files = {"20260101.c": copied, "20260102.c": copied, "20260102(1).c": RIGHT, "20260103.c": HALF}
    graded = grade(judge, files, "--attempt", "last", status=0)
    assert [row["similarity"] for row in graded.rows] == ["100", "100", ""]
    assert graded.done.stdout.count("*Accepted") == 2


@pytest.mark.parametrize(
    "paths, users",
    [
        (("张三_20260301.c", "李四_20260302.c"), ["张三", "李四"]),
        (("张三_20260301.c", "李四_20260301.c"), ["张三", "李四"]),
        (("Ann Lee 20260301_235901.c", "Bob Roy 20260302090000.c"), ["Ann Lee", "Bob Roy"]),
        (("张三_20260301.c", "20230102_李四.c"), ["20230102", "张三"]),
        (("20260101_张三_20260301.c", "20260101_张三_20260302.c"), ["20260101"]),
        (("ann/lab_20260301.c", "bob/lab_20260302.c"), ["ann", "bob"]),
        (("张三_20230101.c", "李四_20230145.c"), ["20230101", "20230145"]),
        (("张三_学号20230101.c", "adder_20230102.c"), ["20230101", "20230102"]),
        (("kofi_20260301.c", "ines_20260302.c"), ["ines", "kofi"]),
        (("knapsack_20230101.c", "knapsack_20230102.c"), ["20230101", "20230102"]),
        (("20260301_张三.c", "20260301_李四.c", "20260302_kofi.c"), ["kofi", "张三", "李四"]),
        (("20260301_张三.c", "20260302_张三.c", "20260303_李四.c"), ["张三", "李四"]),
        (("20260301_张三.c", "20230102_李四.c"), ["20230102", "张三"]),
        (("20260301_20231101.c", "20260302_20261199.c"), ["20231101", "20261199"]),
        (("202603011530_张三.c", "李四_202603020915.c", "20260302_091500_王五.c"), ["张三", "李四", "王五"]),
        ([f"张{c}_20230101010{n}.c" for n, c in enumerate("一二三", 1)], [f"20230101010{n}" for n in (1, 2, 3)]),
        (("2026-03-01_张三.c", "李四 2026年3月2日.c", "kofi 3.3.2026.c", "ines_260304.c"), ["ines", "kofi", "张三", "李四"]),
        (("ann/20260301.c", "bob/20260302.c"), ["ann", "bob"]),
        ([f"张{c}_2023010{n}.c" for n, c in enumerate("一二三四五六七八", 1)], [f"2023010{n}" for n in range(1, 9)]),
    ],
)
def test_date_in_a_name_is_no_student_number(judge, paths, users):
    assert grade(judge, dict.fromkeys(paths, RIGHT), status=0).totals == dict.fromkeys(users, 100)


@pytest.mark.parametrize("name", ["20260301_sum.c", "202603011530.c", "20231001_20231105.c"])
def test_number_that_may_be_a_date_and_has_no_name_is_asked_about(judge, name):
    graded = grade(judge, {name: MARKED, "20230145.c": HALF}, status=1)
    assert graded.totals == {"20230145": 50} and "may be a date" in graded.attention[0]
    judge.write("out/overrides.yaml", f"- {{file: {name}, student: 20231105}}\n")
    assert grade(judge, "in", status=0).totals == {"20230145": 50, "20231105": 100}


def test_one_name_with_two_dates_is_asked_about(judge):
    graded = grade(judge, {"张三_20260301.c": HALF, "张三_20260302.c": RIGHT}, status=1)
    assert graded.outcomes == [("张三", "ambiguous")] and "taken for dates" in graded.done.stderr
