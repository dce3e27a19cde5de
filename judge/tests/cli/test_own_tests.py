"""A test that the user edited, added or put in a subfolder is judged, and never overwritten."""

import pytest
from harness import SUM_C
from test_gen import INPUT, files, judged, placed, problem, refusal

RANDOM = "- {group: g, random: 3, values: {a: 1..50}}"
FAILS_ON_200 = SUM_C.replace("a + b", "a + b - (a + b == 200)")


def generated(judge, tests=RANDOM):
    data = problem(judge, tests)
    judge("gen", "p", status=0)
    return data


def failures(judge, source, where="p"):
    (result,) = judge.judged(where, judge.write("a.c", source), "--rules", "classroom").values()
    return [test["name"] for test in result["tests"] if test["verdict"] != "AC"]


@pytest.mark.parametrize("edit", [{"g-2.in": "100 100\n"}, {"g-2.in": "100 100\n", "g-2.out": "200\n"}])
def test_an_edited_test_is_judged_and_kept(judge, edit):
    data = generated(judge)
    original = files(data)
    for name, text in edit.items():
        (data / name).write_text(text)
    for tests in [RANDOM, RANDOM, RANDOM.replace("random: 3", "random: 3, seed: 7")]:
        problem(judge, tests)
        assert (failures(judge, SUM_C), failures(judge, FAILS_ON_200)) == ([], ["g-2"])
        assert "g-2.in was edited" in judge("gen", "p", status=0).stdout
        assert (files(data)["g-2.in"], files(data)["g-2.out"]) == ("100 100\n", "200\n")
        judge("gen", "p", "--check", status=0)
    problem(judge, RANDOM)
    for name in edit:
        (data / name).unlink()
    assert failures(judge, SUM_C) == []
    judge("gen", "p", status=0)
    assert files(data) == original


def test_an_edited_answer_stays_with_its_input_while_the_rest_goes_stale(judge):
    data = generated(judge)
    before = files(data)
    (data / "g-1.out").write_text("0\n")
    problem(judge, RANDOM.replace("1..50", "51..99"))
    for _ in range(2):
        assert failures(judge, SUM_C) == ["g-1"]
        judge("gen", "p", status=0)
        assert (files(data)["g-1.in"], files(data)["g-1.out"]) == (before["g-1.in"], "0\n")
    assert files(data)["g-2.in"] != before["g-2.in"]


def test_other_line_ends_are_no_edit(judge):
    data = generated(judge)
    for path in data.iterdir():
        path.write_text(path.read_text(), newline="\r\n")
    problem(judge, RANDOM.replace("3", "2"), reference=SUM_C.replace("a + b", "a + b + 1"))
    assert failures(judge, SUM_C.replace("a + b", "a + b + 1")) == []
    assert judge.json("gen", "p", status=0)["edited"] == [] and len(files(data)) == 4


def test_an_edit_never_hides_a_newly_stated_test(judge):
    data = generated(judge, "- {group: g, cases: [1 2]}")
    (data / "g-1.in").write_text("100 100\n")
    problem(judge, "- {group: g, cases: [5 5, 1 2]}")
    assert "g-1.in is in the way" in refusal(judge)
    assert "g-1.in is in the way" in judge("run", "p", "sum.c", status=2).stderr
    assert files(data)["g-1.in"] == "100 100\n"


def test_without_a_manifest_a_differing_file_is_asked_about(judge):
    data = generated(judge)
    (data / ".manifest").unlink()
    (data / "g-1.out").write_text("0\n")
    assert "g-1.out is in the way" in judge("run", "p", "sum.c", status=2).stderr


def test_an_invalid_edit_is_named(judge):
    (generated(judge) / "g-1.in").write_text("1 101\n")
    assert "g-1.in:1:3: `b` is 101" in judge("run", "p", "sum.c", status=2).stderr


def test_an_edited_test_outlives_its_recipe(judge):
    data = generated(judge)
    (data / "g-3.in").write_text("100 100\n")
    problem(judge, RANDOM.replace("3", "1"))
    assert "no longer makes its answer" in refusal(judge)
    (data / "g-3.out").write_text("200\n")
    for _ in range(2):
        assert failures(judge, FAILS_ON_200) == ["g-3"]
        judge("gen", "p", status=0)
    assert sorted(files(data)) == ["g-1.in", "g-1.out", "g-3.in", "g-3.out"]


def test_harden_keeps_an_edited_test(judge):
    data = generated(judge)
    (data / "g-1.in").write_text("7 7\n")
    judge("harden", "p", judge.write("a.c", FAILS_ON_200), "--write", status=0)
    assert (files(data)["g-1.in"], files(data)["g-1.out"]) == ("7 7\n", "14\n")
    assert failures(judge, FAILS_ON_200) == ["hardened-1"]


def test_added_tests_find_their_groups(judge):
    generated(judge, "- {group: f, cases: [1 2]}\n- {group: g, cases: [2 1]}\n- {group: h, owns: a == b}")
    for stem, given in {"extra": "1 3", "f-9": "3 1", "f/1": "3 1", "same": "2 2"}.items():
        judge.write(f"p/testdata/{stem}.in", given + "\n")
        judge.write(f"p/testdata/{stem}.out", "4\n")
    expected = {"f-1": "f", "f-9": "f", "f/1": "f", "g-1": "g", "extra": "g", "same": "h"}
    assert dict(placed(judge)) == expected
    assert judge.json("gen", "p", status=0)["stored"] == 4


def test_tests_in_subfolders_are_judged(judge):
    judge.write("sum.c", SUM_C)
    for name in ["t/sub 10", "t/sub 2/deep", "elsewhere", "t/.git", "t/solutions", "t/other"]:
        judge.tests(name=name)
    for name in ["t/other/problem.yaml", "t/sub 10/gen.py", "t/mine/a.c", "t/mine/Makefile.in"]:
        judge.write(name, "")
    (judge.folder / "t/linked").symlink_to("../elsewhere")
    (judge.folder / "t/sub 2/loop").symlink_to("..")
    names = [test["name"] for test in judged(judge, where="t", status=0)["tests"]]
    assert names == ["linked/1", "sub 2/deep/1", "sub 10/1"]
    judge("export", "t", "--format", "hustoj", "--out", "data", status=0)
    assert len(list((judge.folder / "data").glob("*.in"))) == 3


def test_a_students_tests_are_not_the_problems(judge):
    judge.tests(name="t")
    judge.tests((("1 2\n", "5\n"),), "t/class/ann/tests")
    judge.write("t/class/ann/a.c", SUM_C)
    assert "t/class holds tests and also programs" in judge("run", "t", "t/class/ann/a.c", status=2).stderr


def test_hand_written_sources_in_a_subfolder_count_once(judge):
    problem(judge, "- {group: g, files: testdata/hand/*.in}", INPUT)
    judge.write("p/testdata/hand/1.in", "1 2\n")
    assert placed(judge) == [("g-1", "g")]


@pytest.mark.parametrize("head", ["", "reference: ../sum.c\n"])
def test_subfolders_beside_the_problem_file_fill_their_groups(judge, head):
    judge.write("sum.c", SUM_C)
    judge.write("p/problem.yaml", head + "tests: [{group: small}, {group: large}]\n")
    for name in ["p/large", "p/small"]:
        judge.tests(name=name)
    assert placed(judge) == [("small/1", "small"), ("large/1", "large")]


def test_a_bare_folder_keeps_its_tests_once_it_makes_some(judge):
    judge.tests((("100 100\n", "200\n"), ("1 2\n", "3\n")), "p")
    judge.write("p/notes.in", "no test")
    problem(judge, "- {group: g, random: 1, files: 2.in}")
    for _ in range(2):
        assert [name for name, _ in placed(judge)] == ["g-1", "g-2", "../1"]
        assert failures(judge, FAILS_ON_200) == ["../1"]
        judge("gen", "p", status=0)
    judge("export", "p", "--format", "hustoj", "--out", "data", status=0)
    assert len(list((judge.folder / "data").glob("[!.]*.in"))) == 3


def test_a_test_that_notepad_saved_is_judged(judge):
    judge.tests(name="t")
    judge.write("t/2.in.txt", "100 100\r\n")
    judge.write("t/2.out.TXT", "200\r\n")
    assert (failures(judge, SUM_C, "t"), failures(judge, FAILS_ON_200, "t")) == ([], ["2"])


def test_another_judges_settings_in_a_subfolder_are_not_ignored(judge):
    judge.tests(name="t/data")
    judge.write("t/data/problem.conf", "")
    assert "UOJ" in judge("run", "t", judge.write("a.c", SUM_C), status=2).stderr
